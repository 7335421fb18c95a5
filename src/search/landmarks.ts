import { Dijkstra, type FastPath } from '../field/dijkstra.js';
import { Sources } from '../field/sources.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { COUNT, FARTHEST, LandmarkBound } from './landmark-bound.js';
import { SymmetricGraph } from './symmetric-graph.js';

/** The farthest node is kept for each run of this many, so that an edit needs no pass over the map. */
const RUN_BITS = 8;
/** On a map of more nodes than this, an edit starts the work again, since repairing takes 96 more bytes a node. */
const MOST_REPAIRED = 1 << 22;

/**
 * The ALT heuristic (A. Goldberg and C. Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", SODA
 * 2005): the distance from every node to a few landmarks. By the triangle inequality, a node that is 90 from a landmark
 * is at least 70 from one that is 20 from it, whatever walls lie between.
 *
 * The first landmark is the first node of the largest region, and each further one is as far as can be from those
 * before it. Distances are rounded down to 16 bits. After the first edit each landmark keeps its Dijkstra search, which
 * repairs it. The landmarks are then chosen by the same rule, so that the table is always what a new one would be.
 */
export class Landmarks {
  /** By node, and then by landmark. */
  #table: Uint16Array;
  /** Whether a sliced search is reading the table, so that an edit must leave it as it is. */
  lent = false;
  /** The cost that 1 stands for in the table, which is a power of two. */
  #unit = 0;
  /** By landmark: its node, and its search if that is kept. */
  readonly #nodes: number[] = [];
  readonly #searches: Dijkstra[] = [];
  /** By landmark and run: the node whose nearest landmark up to that one is farthest, and how far. */
  readonly #farthestNodes: Int32Array;
  readonly #farthestUnits: Int32Array;
  /** By run: the greatest distance from the first landmark. */
  readonly #extents: Float64Array;
  readonly #graph: GridGraph;
  readonly #symmetric: SymmetricGraph;
  readonly #fastPath: FastPath | undefined;
  #seen = -1;

  /** The fast path must hand back every node that has a link, or a neighbour that has one or has another cost. */
  constructor(graph: GridGraph, fastPath: FastPath | undefined) {
    const runs = (graph.nodeCount >> RUN_BITS) + 1;
    this.#graph = graph;
    this.#symmetric = new SymmetricGraph(graph);
    this.#fastPath = fastPath;
    this.#table = new Uint16Array(graph.nodeCount * COUNT);
    this.#farthestNodes = new Int32Array(runs * COUNT);
    this.#farthestUnits = new Int32Array(runs * COUNT);
    this.#extents = new Float64Array(runs);
  }

  /** Whether the graph has changed since `refresh`. */
  get outdated(): boolean {
    return this.#seen !== this.#graph.edits.version;
  }

  /** Catches up with the graph, which must itself be fresh. */
  refresh(first: number): void {
    const graph = this.#graph;
    const runs = this.#extents.length;
    const keeps = this.#seen >= 0 && graph.nodeCount <= MOST_REPAIRED;
    const blocks = graph.edits.since(this.#seen);
    if (this.lent) this.#table = this.#table.slice();
    this.lent = false;
    this.#seen = graph.edits.version;
    const changedRuns = new Set<number>();
    let search: Dijkstra | undefined;
    let newUnit = false;
    for (let landmark = 0, node = first; landmark < COUNT; node = this.#farthest(landmark++)) {
      const repairs = keeps && landmark in this.#searches && this.#nodes[landmark] === node;
      search = (keeps ? this.#searches[landmark] : search) ?? new Dijkstra(this.#symmetric, this.#fastPath);
      if (keeps) this.#searches[landmark] = search;
      this.#nodes[landmark] = node;
      if (repairs) search.repair(graph, blocks);
      else search.restart(Sources.of(new Map([[node, 0]])));
      search.run(0, Infinity);
      const changes = search.takeChanges();
      const noteAll = (): void => {
        for (let run = 0; run < runs && changedRuns.size < runs; run++) changedRuns.add(run);
      };
      if (repairs && changes) for (const changed of changes) changedRuns.add(changed >> RUN_BITS);
      else noteAll();
      if (landmark === 0) newUnit = this.#fitUnit(search.distances, changedRuns);
      if (newUnit) noteAll();
      for (const run of changedRuns) this.#copyRun(landmark, search.distances, run);
    }
  }

  /** The bound for some targets. If the graph is to be edited while it is in use, the table must be `lent`. */
  boundFor(targets: readonly number[]): LandmarkBound {
    return new LandmarkBound(this.#graph, this.#table, this.#unit, targets);
  }

  /**
   * No two nodes are more than twice as far apart as the first landmark is from the farthest. Says if the unit changed.
   */
  #fitUnit(distances: Float64Array, runs: ReadonlySet<number>): boolean {
    for (const run of runs) {
      let extent = 0;
      for (let node = run << RUN_BITS, end = Math.min(node + (1 << RUN_BITS), distances.length); node < end; node++) {
        if (distances[node] > extent && distances[node] < Infinity) extent = distances[node];
      }
      this.#extents[run] = extent;
    }
    const extent = this.#extents.reduce((most, other) => Math.max(most, other));
    const before = this.#unit;
    for (this.#unit = 1 / (1 << 20); 2 * extent >= this.#unit * (FARTHEST - 1); ) this.#unit *= 2;
    return this.#unit !== before;
  }

  #copyRun(landmark: number, distances: Float64Array, run: number): void {
    const table = this.#table;
    const scale = 1 / this.#unit;
    let farthest = 0;
    let most = -1;
    for (let node = run << RUN_BITS, end = Math.min(node + (1 << RUN_BITS), distances.length); node < end; node++) {
      const distance = distances[node];
      // A node of another region is 0 from every landmark, which bounds nothing.
      let units = distance < Infinity ? (distance * scale) | 0 : 0;
      table[node * COUNT + landmark] = units;
      for (let earlier = landmark - 1; earlier >= 0 && units > most; earlier--) {
        units = Math.min(units, table[node * COUNT + earlier]);
      }
      if (units > most) {
        most = units;
        farthest = node;
      }
    }
    this.#farthestNodes[landmark * this.#extents.length + run] = farthest;
    this.#farthestUnits[landmark * this.#extents.length + run] = most;
  }

  /** The node that is farthest from the landmarks up to this one, the first by rows on a tie. */
  #farthest(landmark: number): number {
    const runs = this.#extents.length;
    let best = landmark * runs;
    for (let place = best + 1; place < (landmark + 1) * runs; place++) {
      if (this.#farthestUnits[place] > this.#farthestUnits[best]) best = place;
    }
    return this.#farthestUnits[best] > 0 ? this.#farthestNodes[best] : this.#nodes[0];
  }
}
