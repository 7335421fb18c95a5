import type { GridGraph, Hold } from '../graph/grid-graph.js';
import { Heuristic } from '../graph/heuristic.js';
import { nearestNodes } from '../graph/nearness.js';
import { ABOVE, AStar, type Estimator, type Meter } from './a-star.js';
import { type BackwardSearch, isMostlyExpensive } from './backward-search.js';
import type { LandmarkBound } from './landmark-bound.js';
import type { Landmarks } from './landmarks.js';
import type { OpenList } from './open-list.js';
import type { NoRoute, Path } from './path.js';
import type { Query } from './query.js';
import type { Scratch, SearchCache } from './search-cache.js';
import { smooth } from './smooth.js';
import { findTargets, type Targets } from './targets.js';
import { Trace } from './trace.js';

/** Work that yields whenever its meter says to pause. */
export type Job<Result> = Generator<undefined, Result>;

/** The heuristic of a search that has no targets. */
export const NO_ESTIMATE: Estimator = { estimate: () => 0 };

/**
 * One query on one graph, from its targets to its path. All that needs the grid itself is done when it is made. The
 * rest reads only the graph, so a search that holds the graph can finish on a frozen copy.
 */
export class RouteSearch {
  /** Where the route may end, or why there is none. */
  readonly targets: Targets | NoRoute['status'];
  /** The route that was found, if any. */
  trace: Trace | undefined;
  readonly #cache: SearchCache;
  readonly #scratch: Scratch;
  readonly #query: Query;
  readonly #start: number;
  #hold: Hold | undefined;
  #heuristic: Heuristic | undefined;
  readonly #bound: LandmarkBound | undefined;
  #aStar: AStar | undefined;
  /** Scratch memory, which is its own until `release`. */
  #open: OpenList | undefined;
  #backward: BackwardSearch | undefined;

  /** The graph must be fresh. Landmarks may be those of a graph that has more arcs. */
  constructor(cache: SearchCache, scratch: Scratch, query: Query, landmarks?: Landmarks) {
    const { graph } = cache;
    const start = graph.nodeAt(query.from.x, query.from.y);
    this.#cache = cache;
    this.#scratch = scratch;
    this.#query = query;
    this.#start = start;
    this.targets = findTargets(cache, query);
    if (typeof this.targets === 'string') return;
    const { nodes } = this.targets;
    if (nodes.length === 1 && nodes[0] === start) {
      this.#beginAStar(NO_ESTIMATE, nodes, 1);
      return;
    }
    const jumps = cache.jumps();
    const isExpensive = !jumps && isMostlyExpensive(graph, start, nodes[0]);
    if (isExpensive && !landmarks && !graph.geometry.hex) {
      this.#beginBackward(nodes, query.maxCost);
      return;
    }
    this.#heuristic = new Heuristic(graph, nodes, cache.regions(), start);
    this.#bound = landmarks?.boundFor(nodes);
    const bucketWidth = jumps?.bucketWidth ?? graph.leastCost / 4;
    // On expensive ground the heuristic adds nothing to the landmarks.
    if (isExpensive && this.#bound) this.#beginAStar(this.#bound, nodes, bucketWidth);
    else this.#beginAStar(this.#heuristic, nodes, bucketWidth, this.#bound);
  }

  /** The graph as it was when the search was made, provided that it was held if it has been edited since. */
  get graph(): GridGraph {
    this.#hold?.graph.refresh();
    return this.#hold?.graph ?? this.#cache.graph;
  }

  /** Lets the search go on after edits. */
  hold(): void {
    this.#hold = this.#cache.graph.hold();
  }

  /** The nodes that it has reached, or undefined if it has no search under way. */
  reached(): number[] | undefined {
    return this.#open?.reached() ?? this.#backward?.dijkstra.reached();
  }

  *run(meter: Meter): Job<Path> {
    const { targets } = this;
    const { maxCost, closest, fewestTurns, goals, arrival } = this.#query;
    if (typeof targets === 'string') return { status: targets, work: meter.work };
    let { status, nodes } = targets;
    while (!this.#advance(meter)) yield;
    let last = this.#aStar?.found ?? 0;
    let cost = this.#backward?.cost ?? (this.#open as OpenList).costs[last];
    if (cost === Infinity) {
      if (!closest) return { status: 'too-far', work: meter.work };
      // No target is within `maxCost`, so the route may end at any node that is.
      const { open } = this.#beginAStar(NO_ESTIMATE, [], this.graph.leastCost);
      this.#heuristic = undefined;
      while (!this.#advance(meter)) yield;
      status = 'partial';
      nodes = nearestNodes(this.graph, goals, arrival.block, (node) => open.best[node] !== 0, open.reached());
      for (const node of nodes) if (open.costs[open.best[node]] < open.costs[last]) last = open.best[node];
      cost = open.costs[last];
    }
    if (this.#aStar && !fewestTurns) this.trace = Trace.of(this.graph, this.#aStar.open, last);
    else this.trace = yield* this.#straighten(nodes, Math.min(cost, maxCost) * ABOVE, meter);
    const route = this.trace.toRoute(status, cost, meter.work);
    if (this.#query.smooth) route.waypoints = smooth(this.graph, this.trace.legs());
    return route;
  }

  /** Gives back its memory and its hold. It may be called more than once. */
  release(): void {
    if (this.#hold) this.#hold.holders--;
    this.#open?.clear();
    if (this.#open) this.#scratch.openLists.giveBack(this.#open);
    if (this.#backward) this.#scratch.backwardSearches.giveBack(this.#backward);
    this.#hold = this.#open = this.#backward = undefined;
  }

  #beginAStar(estimator: Estimator, targets: readonly number[], bucketWidth: number, second?: Estimator): AStar {
    this.#open?.clear();
    this.#open ??= this.#scratch.openLists.take();
    this.#aStar = new AStar(this.#open, this.#scratch.arcs, estimator, targets, this.#query.maxCost);
    this.#aStar.begin(this.#start, bucketWidth, second);
    return this.#aStar;
  }

  #beginBackward(targets: readonly number[], maxCost: number): BackwardSearch {
    this.#aStar = undefined;
    this.#backward ??= this.#scratch.backwardSearches.take();
    this.#backward.begin(this.#start, targets, maxCost);
    return this.#backward;
  }

  /** Runs the current search until it is over, which gives true, or until the meter says to pause. */
  #advance(meter: Meter): boolean {
    const { graph } = this;
    const heuristic = this.#heuristic;
    if (!this.#aStar) return (this.#backward as BackwardSearch).advance(graph, meter);
    const cache = this.#cache.for(graph);
    if (!heuristic) return this.#aStar.advance(graph, cache.steps, meter);
    const jumps = cache.jumps(this.#bound !== undefined);
    jumps?.aimAt(heuristic);
    if (this.#bound) this.#bound.graph = graph;
    if (graph.links.all.length > 0) heuristic.regions = cache.regions();
    return this.#aStar.advance(graph, jumps ?? cache.steps, meter);
  }

  /** Finds a route of this cost with the fewest turns. That takes distances to the targets, which A* does not give. */
  *#straighten(targets: readonly number[], cost: number, meter: Meter): Job<Trace> {
    if (this.#aStar) {
      this.#beginBackward(targets, cost).narrow(this.graph);
      while (!this.#advance(meter)) yield;
    }
    const { distances } = (this.#backward as BackwardSearch).dijkstra;
    const turns = this.#scratch.turnSearches.take();
    turns.begin(distances, this.#start);
    try {
      for (;;) {
        const trace = turns.advance(this.graph, meter);
        if (trace) return trace;
        yield;
      }
    } finally {
      this.#scratch.turnSearches.giveBack(turns);
    }
  }
}
