import { Arcs, type Graph } from '../graph/graph.js';
import type { GridTables } from '../graph/grid-tables.js';
import type { Heuristic } from '../graph/heuristic.js';
import type { Rect } from '../grid/geometry.js';
import { resized } from '../resized.js';
import { BucketQueue } from './bucket-queue.js';
import { Sources } from './sources.js';

/** Faster ways to do what Dijkstra's algorithm does, on some kinds of graph. */
export interface FastPath {
  /** Expands part of a level. It hands the nodes that it cannot take back to `Dijkstra.expand`. */
  expand(dijkstra: Dijkstra, list: Int32Array, start: number, end: number): void;
  /** Does a whole search that has not begun, if it can within `work`. Gives the work that it did, or else 0. */
  fill(dijkstra: Dijkstra, work: number): number;
}

/**
 * Dijkstra's algorithm (Numerische Mathematik 1, 1959), run backwards from the goals over any graph. It can stop
 * anywhere, and can be repaired after edits (G. Ramalingam and T. Reps, Journal of Algorithms 21(2), 1996).
 *
 * A node's distance is the least of its own start and, over its successors, the successor's distance plus the arc.
 * Rounded addition keeps order, so those equations have one solution even in floating point, and every order of work
 * ends on the same bits. A repair forgets the distances that no successor supports any more, then spreads into the gap
 * from its rim. It does badly where one door carries most of the map, and there it starts again instead.
 */
export class Dijkstra {
  graph: Graph;
  fastPath: FastPath | undefined;
  /**
   * If it is set, a node is expanded only if its distance plus its estimate is within the limit. That rules out
   * repairs.
   */
  estimator: Heuristic | undefined;
  /** No distance above this is recorded. */
  limit = Number.MAX_VALUE;
  /** By node. Those up to `settled` are final; the rest are too high or Infinity. */
  readonly distances: Float64Array;
  settled = -Infinity;
  /** Nodes looked at so far. */
  work = 0;
  sources = Sources.of(new Map());
  readonly queue: BucketQueue;
  readonly #arcs = new Arcs();
  /** The first bin of the sources that the queue has not had. */
  #bin = 0;
  /** Whether no distance has been written since the start. */
  #isNew = true;
  /** Nodes whose distance may have lost its support, and those that may have a better one to gain. */
  #suspects: number[] = [];
  #gaps: number[] = [];
  /** Nodes expanded since the start, and how many more a repair may forget before starting again is cheaper. */
  #expanded = 0;
  #patience = 0;
  /** The nodes that have been expanded or forgotten. Once they are many, the count is -1 and no more are noted. */
  #trail = new Int32Array(16);
  #trailCount = 0;
  /** Whether `takeChanges` has been called, after which the trail no longer holds all that was written. */
  #trailTaken = false;

  constructor(graph: Graph, fastPath?: FastPath) {
    this.graph = graph;
    this.fastPath = fastPath;
    this.distances = new Float64Array(graph.nodeCount).fill(Infinity);
    this.queue = new BucketQueue(this.distances);
  }

  /** Forgets everything, in time that goes with what was done, and begins at the given sources. */
  restart(sources = this.sources): void {
    const { distances } = this;
    this.queue.drain((node) => {
      distances[node] = Infinity;
    });
    if (this.#trailCount < 0 || this.#trailTaken) distances.fill(Infinity);
    else for (let place = 0; place < this.#trailCount; place++) distances[this.#trail[place]] = Infinity;
    this.#trailCount = this.#trailTaken ? -1 : 0;
    this.sources = sources;
    this.#suspects = [];
    this.#gaps = [];
    this.#bin = this.#expanded = 0;
    this.#isNew = true;
    this.settled = -Infinity;
  }

  /** The nodes that have been expanded, and perhaps those next to them. */
  reached(): number[] {
    if (this.#trailCount >= 0) return [...new Set(this.#trail.subarray(0, this.#trailCount))];
    const nodes: number[] = [];
    for (let node = 0; node < this.distances.length; node++) if (this.distances[node] < Infinity) nodes.push(node);
    return nodes;
  }

  /** The nodes whose distances may have changed since the last call, or undefined if those are many. */
  takeChanges(): Int32Array | undefined {
    const count = this.#trailCount;
    this.#trailTaken = true;
    this.#trailCount = 0;
    return count < 0 ? undefined : this.#trail.subarray(0, count);
  }

  /**
   * Prepares a repair after the arcs of some blocks of nodes may have changed, and the starts of those that are
   * `moved`. If they are many, it starts again. The work is done by `run`.
   */
  repair(tables: GridTables, blocks: readonly Rect[], sources = this.sources, moved: readonly number[] = []): void {
    const count = blocks.reduce((area, { width, height }) => area + width * height, moved.length);
    this.settled = -Infinity;
    this.#patience = 64 + Math.min(this.#expanded, this.distances.length) / 8;
    if (count > 4 * this.#patience) {
      this.restart(sources);
      return;
    }
    if (sources !== this.sources) this.#bin = 0;
    this.sources = sources;
    if (this.#isNew) return;
    const suspect = (node: number): void => {
      this.#suspects.push(node);
      this.#gaps.push(node);
    };
    tables.forEachIn(blocks, suspect);
    moved.forEach(suspect);
  }

  /**
   * Works until the distance of `target` is final, which gives true, or `work` reaches `until`. Node 0 is final last.
   */
  run(target: number, until: number): boolean {
    const { graph, queue, distances, estimator, limit } = this;
    for (; this.#suspects.length + this.#gaps.length > 0; this.work++) {
      if (this.work >= until) return false;
      if (this.#suspects.length > 0) this.#doubt(this.#suspects.pop() as number);
      else this.#refill(this.#gaps.pop() as number);
    }
    if (target === 0 && this.#isNew && this.#fill(until - this.work)) return true;
    this.#isNew = false;
    queue.fit(graph.leastCost, graph.mostCost);
    const width = 1 / queue.scale;
    // An arc that is cheaper than a level is wide can still improve a node of the level being expanded.
    const margin = Math.min(width, graph.leastArc);
    const { leasts } = this.sources;
    if (leasts[this.#bin] < queue.level * width) queue.rewind();
    while (queue.seek(leasts[this.#bin] <= this.limit ? leasts[this.#bin] : Infinity)) {
      const { level, taken } = queue;
      while (leasts[this.#bin] < (level + 1) * width) this.#feed(this.#bin++);
      this.settled = level * width + margin;
      // It stops only between levels, so that slices add up to the same work as a whole.
      if (taken === 0 && distances[target] <= this.settled) return true;
      if (this.work >= until) return false;
      const slot = level & queue.mask;
      const end = Math.min(queue.counts[slot], taken + until - this.work) | 0;
      const list = queue.lists[slot];
      this.#note(list, taken, end);
      for (let item = taken; estimator && item < end; item++) {
        if (distances[list[item]] + estimator.estimate(list[item]) > limit) list[item] = 0;
      }
      if (this.fastPath) this.fastPath.expand(this, list, taken, end);
      else for (let item = taken; item < end; item++) this.expand(list[item]);
      queue.taken = end;
      this.work += end - taken;
      this.#expanded += end - taken;
    }
    this.settled = Infinity;
    return true;
  }

  /** Offers a node's distance to its predecessors. */
  expand(node: number): void {
    const { distances, queue } = this;
    const here = distances[node];
    // A node that was improved after it was listed has been expanded in an earlier level.
    if (here * queue.scale < queue.level) return;
    const { nodes, costs } = this.#arcs;
    for (let arc = this.graph.predecessors(node, this.#arcs) - 1; arc >= 0; arc--) {
      const distance = here + costs[arc];
      if (distance >= distances[nodes[arc]] || distance > this.limit) continue;
      distances[nodes[arc]] = distance;
      queue.add(nodes[arc], distance);
    }
  }

  /** The distance of a node if the walk ends there. */
  startOf(node: number): number {
    return this.graph.fits(node) ? this.sources.startOf(node) : Infinity;
  }

  #fill(work: number): boolean {
    this.#expanded = this.fastPath?.fill(this, work) ?? 0;
    if (this.#expanded === 0) return false;
    this.work += this.#expanded;
    this.#bin = this.sources.leasts.length - 1;
    this.#trailCount = -1;
    this.#isNew = false;
    this.settled = Infinity;
    return true;
  }

  #feed(bin: number): void {
    const { nodes, ends, leasts } = this.sources;
    for (let place = bin > 0 ? ends[bin - 1] : 0; place < ends[bin]; place++) {
      if (this.distances[nodes[place]] > leasts[bin]) this.#seed(nodes[place], false);
    }
  }

  #seed(node: number, anywhere: boolean): void {
    const start = this.startOf(node);
    if (start >= this.distances[node] || start > this.limit) return;
    if (anywhere) this.queue.rewind();
    this.distances[node] = start;
    this.queue.add(node, start);
  }

  #note(nodes: Int32Array, start: number, end: number): void {
    const count = this.#trailCount + end - start;
    if (this.#trailCount < 0 || count > this.distances.length >> 4) {
      this.#trailCount = -1;
      return;
    }
    if (count > this.#trail.length) this.#trail = resized(this.#trail, 2 * count);
    const trail = this.#trail;
    for (let item = start; item < end; item++) trail[count - end + item] = nodes[item];
    this.#trailCount = count;
  }

  #doubt(node: number): void {
    const { distances, graph } = this;
    const { nodes, costs } = this.#arcs;
    const distance = distances[node];
    if (distance === Infinity) return;
    for (let arc = graph.successors(node, this.#arcs) - 1; arc >= 0; arc--) {
      if (distances[nodes[arc]] + costs[arc] <= distance) return;
    }
    if (this.startOf(node) <= distance) return;
    this.queue.rewind();
    distances[node] = Infinity;
    this.#gaps.push(node);
    nodes[0] = node;
    this.#note(nodes, 0, 1);
    for (let arc = graph.predecessors(node, this.#arcs) - 1; arc >= 0; arc--) {
      if (distances[nodes[arc]] > distance) this.#suspects.push(nodes[arc]);
    }
    if (--this.#patience < 0) this.restart();
  }

  /**
   * Has each successor that would improve a node expanded again, and not only the best: a later edit may take that
   * away.
   */
  #refill(node: number): void {
    const { distances, queue } = this;
    const { nodes, costs } = this.#arcs;
    this.#seed(node, true);
    for (let arc = this.graph.successors(node, this.#arcs) - 1; arc >= 0; arc--) {
      if (distances[nodes[arc]] + costs[arc] >= distances[node]) continue;
      queue.rewind();
      queue.add(nodes[arc], distances[nodes[arc]]);
    }
  }
}
