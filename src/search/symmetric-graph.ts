import { Arcs, type Graph } from '../graph/graph.js';
import type { GridGraph } from '../graph/grid-graph.js';

/**
 * A graph in which every arc can be taken both ways for the same cost, and whose distances bound those of a grid's.
 *
 * A step costs the node that it enters, so it differs from the step back. Moving half of each node's cost from the arcs
 * that enter it to those that leave it evens the two out, and changes the cost of a whole route only by what is moved
 * at its ends. Where a difference is left, the cheaper direction stands for both.
 */
export class SymmetricGraph implements Graph {
  readonly nodeCount: number;
  readonly #graph: GridGraph;
  readonly #arcs = new Arcs();

  constructor(graph: GridGraph) {
    this.#graph = graph;
    this.nodeCount = graph.nodeCount;
  }

  get leastCost(): number {
    return this.#graph.leastCost;
  }

  get mostCost(): number {
    return this.#graph.mostCost;
  }

  get leastArc(): number {
    return Math.min(this.#graph.leastCost / 2, this.#graph.leastArc);
  }

  fits(node: number): boolean {
    return this.#graph.fits(node);
  }

  /** An arc and its opposite are both listed, which for a search is the same as listing the cheaper. */
  successors(node: number, arcs: Arcs): number {
    const graph = this.#graph;
    const back = this.#arcs;
    const here = potentialOf(graph, node);
    let count = graph.successors(node, arcs);
    for (let arc = 0; arc < count; arc++) arcs.costs[arc] += here - potentialOf(graph, arcs.nodes[arc]);
    for (let arc = graph.predecessors(node, back) - 1; arc >= 0; arc--, count++) {
      arcs.nodes[count] = back.nodes[arc];
      arcs.costs[count] = back.costs[arc] + (potentialOf(graph, back.nodes[arc]) - here);
    }
    return count;
  }

  predecessors(node: number, arcs: Arcs): number {
    return this.successors(node, arcs);
  }
}

/** The part of a node's cost that is moved. It is 0 at the end of a link, whose cost could otherwise fall below 0. */
export function potentialOf(graph: GridGraph, node: number): number {
  return graph.hasLinks(node) ? 0 : graph.costAt(node) / 2;
}
