import { type Arcs, LINK } from '../graph/graph.js';
import type { GridGraph } from '../graph/grid-graph.js';
import { resized } from '../resized.js';
import type { Meter } from './a-star.js';
import { Trace } from './trace.js';

/**
 * A node's marks: a bit for each direction in which a ray has left it, then the direction of the ray that first came.
 */
const ARRIVAL_SHIFT = 8;
const REACHED = 1 << 12;
/** It was first reached by an odd number of lines. */
const ODD = 1 << 13;

const isTight = (from: number, to: number, cost: number): boolean => to + cost <= from * (1 + 1e-12) && to < from;

/**
 * Picks, among all the cheapest routes, one that is made of the fewest straight lines.
 *
 * It is given each node's exact distance to the targets. An arc is *tight* if it costs just what it takes off that
 * distance, and the cheapest routes are those made of tight arcs. A breadth-first search then goes line by line: from
 * each node that k lines reach, a ray runs along the tight arcs in every direction. This is the line search of
 * K. Mikami and K. Tabuchi (IFIP Congress, 1968). No ray goes over the same arc twice, and a link counts as a line.
 */
export class FewestTurns {
  readonly #marks: Uint16Array;
  readonly #arcs: Arcs;
  #distances: Float64Array = new Float64Array(0);
  /** The nodes reached, in the order of their number of lines. */
  #queue = new Int32Array(256);
  #count = 0;
  /** The nodes of the present number of lines that are still to be expanded, and the end of that level in the queue. */
  #first = 0;
  #next = 0;
  #end = 0;
  /** By node that a link first reached: the link's other end. */
  readonly #linkedFrom = new Map<number, number>();
  #found = 0;

  constructor(nodeCount: number, arcs: Arcs) {
    this.#marks = new Uint16Array(nodeCount);
    this.#arcs = arcs;
  }

  /** Forgets the last search, and begins another. */
  begin(distances: Float64Array, start: number): void {
    const marks = this.#marks;
    const queue = this.#queue;
    for (let place = this.#count - 1; place >= 0; place--) marks[queue[place]] = 0;
    this.#linkedFrom.clear();
    this.#distances = distances;
    this.#count = this.#first = this.#next = this.#end = 0;
    this.#reach(start, LINK, 0);
    this.#found = distances[start] === 0 ? start : 0;
  }

  /** Works until the route is known, which it returns, or until the meter says to pause. */
  advance(graph: GridGraph, meter: Meter): Trace | undefined {
    for (; this.#found === 0; meter.work++) {
      if (meter.work >= meter.until) return undefined;
      if (this.#next === this.#first) {
        this.#first = this.#end;
        this.#next = this.#end = this.#count;
      }
      // The far end of a ray comes first, because that is where a route across open ground turns.
      this.#castRays(graph, this.#queue[--this.#next]);
    }
    return this.#trace(graph);
  }

  #castRays(graph: GridGraph, origin: number): void {
    const marks = this.#marks;
    const distances = this.#distances;
    const { exits, flags, offsets, leastCost, stepFactors } = graph;
    const parity = ~marks[origin] & ODD;
    const here = distances[origin];
    const isPlain = flags[origin] === 0;
    for (let open = exits[origin] & ~marks[origin]; open !== 0; open &= open - 1) {
      const direction = 31 - Math.clz32(open & -open);
      // Most directions lose too little distance to be tight at any cost.
      if (isPlain && !isTight(here, distances[origin + offsets[direction]], leastCost * stepFactors[direction]))
        continue;
      this.#castRay(graph, origin, direction, parity);
    }
    if (graph.hasLinks(origin)) this.#takeLinks(graph, origin, parity);
  }

  #castRay(graph: GridGraph, node: number, direction: number, parity: number): void {
    const marks = this.#marks;
    const distances = this.#distances;
    const { exits, flags } = graph;
    const bit = 1 << direction;
    const offset = graph.offsets[direction];
    const factor = graph.stepFactors[direction];
    for (let here = distances[node]; (exits[node] & ~marks[node] & bit) !== 0; ) {
      const isPlain = flags[node] === 0;
      const next = isPlain ? node + offset : graph.neighbor(node, direction);
      const there = distances[next];
      if (!isTight(here, there, isPlain ? graph.costAt(next) * factor : graph.stepCost(node, direction))) return;
      marks[node] |= bit;
      if (marks[next] === 0) this.#reach(next, direction, parity);
      if (there === 0) this.#found ||= next;
      node = next;
      here = there;
    }
  }

  #takeLinks(graph: GridGraph, origin: number, parity: number): void {
    const distances = this.#distances;
    const { nodes, costs, directions } = this.#arcs;
    for (let arc = graph.successors(origin, this.#arcs) - 1; arc >= 0 && directions[arc] === LINK; arc--) {
      if (this.#marks[nodes[arc]] !== 0 || !isTight(distances[origin], distances[nodes[arc]], costs[arc])) continue;
      this.#linkedFrom.set(nodes[arc], origin);
      this.#reach(nodes[arc], LINK, parity);
      if (distances[nodes[arc]] === 0) this.#found ||= nodes[arc];
    }
  }

  #reach(node: number, direction: number, parity: number): void {
    // The way back is marked as taken, since it cannot be tight.
    this.#marks[node] = REACHED | parity | (direction << ARRIVAL_SHIFT) | ((1 << (direction ^ 2)) & 255);
    if (this.#count === this.#queue.length) this.#queue = resized(this.#queue, 2 * this.#count);
    this.#queue[this.#count++] = node;
  }

  /** Back along a ray, the nodes have the same number of lines as its end until one has a line fewer. */
  #trace(graph: GridGraph): Trace {
    const marks = this.#marks;
    const trace = new Trace(graph, this.#found);
    for (let node = this.#found; node !== this.#queue[0]; ) {
      const direction = (marks[node] >> ARRIVAL_SHIFT) & 15;
      for (const parity = marks[node] & ODD; (marks[node] & ODD) === parity; ) {
        node = direction === LINK ? (this.#linkedFrom.get(node) as number) : graph.neighbor(node, direction ^ 2);
        trace.prepend(node, direction);
      }
    }
    return trace;
  }
}
