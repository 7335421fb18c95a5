import { LINK } from '../graph/graph.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { LINKED, SHIFTED, SPECIAL } from '../graph/grid-tables.js';
import { type AStar, BELOW, DIRECTION, type Expander } from './a-star.js';

/**
 * The fast path of A* where it cannot jump. It never steps straight back, and on hexes it tries only the three steps
 * that lead onwards. Each of the others ends on a neighbour of the hex before, and going there directly was cheaper.
 */
export class OnwardSteps implements Expander {
  readonly #graph: GridGraph;
  /** By heading: the directions that are worth trying, as bits. */
  readonly #onwards = new Uint8Array(LINK + 1).fill(255);

  constructor(graph: GridGraph) {
    const { geometry } = graph;
    const { sides, moveX, moveY } = geometry;
    this.#graph = graph;
    for (let heading = 0; heading < 8; heading++) {
      this.#onwards[heading] ^= 1 << (heading ^ 2);
      for (const side of geometry.hex ? sides : []) {
        const gained = geometry.distance(moveX[heading] + moveX[side], moveY[heading] + moveY[side]);
        if (gained < 2) this.#onwards[heading] &= ~(1 << side);
      }
    }
  }

  expand(search: AStar, record: number, node: number): void {
    const isPlain = (this.#graph.flags[node] & (SPECIAL | LINKED)) === 0;
    takeSteps(this.#graph, search, record, node, isPlain ? this.#onwards[search.open.marks[record] & DIRECTION] : 255);
  }
}

/** Relaxes a node's links, and those of its steps whose directions are among the bits of `steps`. */
export function takeSteps(graph: GridGraph, search: AStar, record: number, node: number, steps: number): void {
  const { open, arcs } = search;
  const flags = graph.flags[node];
  if (flags & (SPECIAL | LINKED)) {
    const count = graph.successors(node, arcs);
    for (let arc = 0; arc < count; arc++) {
      if ((((1 << LINK) | steps) & (1 << arcs.directions[arc])) === 0) arcs.costs[arc] = Infinity;
    }
    search.relax(record, count);
    return;
  }
  const here = open.costs[record];
  // The highest direction comes first, as it does in `AStar.relax`.
  for (steps &= graph.exits[node]; steps !== 0; ) {
    const direction = 31 - Math.clz32(steps);
    const next = node + graph.offsets[(flags & SHIFTED) + direction];
    const cost = here + graph.costAt(next) * graph.stepFactors[direction];
    steps ^= 1 << direction;
    if (cost >= open.costs[open.best[next]] * BELOW) continue;
    open.offer[0] = cost;
    search.reach(next, record, direction);
  }
}
