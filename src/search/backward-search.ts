import { Dijkstra } from '../field/dijkstra.js';
import { Sources } from '../field/sources.js';
import { RowSweep, suitsSweeps } from '../field/square/row-sweep.js';
import { squareWave } from '../field/square/wave.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { Heuristic } from '../graph/heuristic.js';
import { ABOVE, type Meter } from './a-star.js';

/** Whether a heuristic would be so far off between two nodes that A* would save less than it costs. */
export function isMostlyExpensive(graph: GridGraph, start: number, target: number): boolean {
  const [from, to] = [graph.pointOf(start), graph.pointOf(target)];
  let votes = 0;
  for (let share = 1 / 32; share < 1; share += 1 / 16) {
    const node = graph.nodeAt(
      Math.round(from.x + (to.x - from.x) * share),
      Math.round(from.y + (to.y - from.y) * share),
    );
    if (graph.fits(node)) votes += graph.costAt(node) >= 2 * graph.leastCost ? 1 : -1;
  }
  return votes > 0;
}

/**
 * Dijkstra's algorithm from a query's targets back to its start. It expands a node in a third of the time that A* does,
 * and gives exact distances along every cheapest route, not only along one.
 */
export class BackwardSearch {
  readonly dijkstra: Dijkstra;
  #start = 0;
  /** If it is set, it fills in the distances instead of `dijkstra`. */
  #sweep: RowSweep | undefined;

  constructor(graph: GridGraph) {
    this.dijkstra = new Dijkstra(graph);
  }

  /** Begins a search that ends once the start's distance is known, or is known to be above `maxCost`. */
  begin(start: number, targets: readonly number[], maxCost: number): void {
    const { dijkstra } = this;
    this.#sweep?.erase();
    this.#sweep = dijkstra.estimator = undefined;
    this.#start = start;
    dijkstra.limit = Math.min(maxCost * ABOVE, Number.MAX_VALUE);
    dijkstra.restart(Sources.of(new Map(targets.map((node) => [node, 0]))));
  }

  /**
   * Tells a search that has just begun that its `maxCost` is the cost of a cheapest route, which rules out most nodes.
   */
  narrow(graph: GridGraph): void {
    const { dijkstra } = this;
    const fromStart = graph.links.all.length > 0 ? undefined : new Heuristic(graph, [this.#start]);
    if (graph.geometry.hex || !suitsSweeps(graph)) dijkstra.estimator = fromStart;
    else this.#sweep = new RowSweep(graph, dijkstra.distances, dijkstra.sources, dijkstra.limit, fromStart);
  }

  /** The cost of a cheapest route once the search is over, or Infinity. */
  get cost(): number {
    return this.dijkstra.distances[this.#start];
  }

  /** Works until the search is over, which gives true, or until the meter says to pause. */
  advance(graph: GridGraph, meter: Meter): boolean {
    const { dijkstra } = this;
    const worker = this.#sweep ?? dijkstra;
    const before = worker.work;
    const until = before + meter.until - meter.work;
    worker.graph = graph;
    dijkstra.fastPath = squareWave(graph);
    const over = this.#sweep?.run(until) ?? dijkstra.run(this.#start, until);
    meter.work += worker.work - before;
    return over;
  }
}
