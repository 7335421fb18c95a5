import { Arcs } from '../../graph/graph.js';
import type { GridGraph } from '../../graph/grid-graph.js';
import type { Heuristic } from '../../graph/heuristic.js';
import { Heap } from '../../heap.js';
import type { Sources } from '../sources.js';

// The bits of a node's `exits`. They are not shared with other files, since engines are slower to read an import.
const RIGHT = 1;
const DOWN = 2;
const LEFT = 4;
const UP = 8;
const DOWN_RIGHT = 16;
const DOWN_LEFT = 32;
const UP_LEFT = 64;
const UP_RIGHT = 128;
/** Spans that are less than this many steps beyond the nearest one are taken in any order. */
const BAND = 24;
/** Sweeps pay while there are this many nodes on open and even ground for each that is not. */
const MOST_ROUGH = 10;

/**
 * Distances on a square grid, by a scanline flood fill (A. R. Smith, "Tint Fill", SIGGRAPH 1979) that corrects its
 * labels.
 *
 * A *span* is a stretch of one row whose distances have just fallen. Sweeping it offers them to the row below or above,
 * where they make new spans. It ends when no step improves any node, and so on the same bits as Dijkstra's algorithm.
 * Spans are taken roughly nearest first, so on a game map few nodes are written twice. Rows are read in the order of
 * memory and need no queue for each node, which makes it about twice as fast as a wave. It does badly where walls or
 * costs change every few cells, and no distance is known to be final before all are.
 */
export class RowSweep {
  /** The number of spans swept so far. */
  work = 0;
  graph: GridGraph;
  /** If there is a limit: the first and the last node of each stretch that has been written. */
  readonly #written: number[] = [];
  readonly #distances: Float64Array;
  readonly #sources: Sources;
  readonly #limit: number;
  readonly #estimator: Heuristic | undefined;
  /** 1 if the mover has diagonals, else 0. */
  readonly #slants: number;
  /** The cost of every node if the graph is uniform, else 0. */
  readonly #evenCost: number;
  readonly #arcs = new Arcs();
  /** Three numbers for each span: its first node, its last, and what leads to the next row, or 0 for a flagged node. */
  readonly #due: number[] = [];
  /** The same for spans beyond the horizon, and a heap of their places. */
  readonly #waiting: number[] = [];
  readonly #heap = new Heap();
  #horizon = -Infinity;
  /** The first bin of the sources that has not been started. */
  #bin = 0;
  /** The part of the current span that may improve the row that it came from. Its end is 0 if there is none. */
  #backFirst = 0;
  #backLast = 0;

  /** `distances` must all be Infinity. Only nodes whose distance plus estimate is within the limit come out right. */
  constructor(graph: GridGraph, distances: Float64Array, sources: Sources, limit = Infinity, estimator?: Heuristic) {
    this.graph = graph;
    this.#distances = distances;
    this.#sources = sources;
    this.#limit = limit;
    this.#estimator = estimator;
    this.#slants = +(graph.diagonals !== 'never');
    this.#evenCost = graph.uniform ? graph.leastCost : 0;
  }

  /** Works until every distance is final, which gives true, or until `work` reaches `until`. */
  run(until: number): boolean {
    const due = this.#due;
    for (; ; this.work++) {
      while (due.length === 0) if (!this.#moveHorizon()) return true;
      if (this.work >= until) return false;
      const step = due.pop() as number;
      const last = due.pop() as number;
      const first = due.pop() as number;
      if (step === 0) this.#expandFlagged(first);
      else this.#sweep(first + step, last + step, step);
    }
  }

  /** Makes the distances all Infinity again. There must have been a limit. */
  erase(): void {
    const written = this.#written;
    for (let place = 0; place < written.length; place += 2) {
      this.#distances.fill(Infinity, written[place], written[place + 1] + 1);
    }
  }

  /** Takes up the nearest waiting span or bin of sources. False if there is neither. */
  #moveHorizon(): boolean {
    const { nodes, ends, leasts, startOf } = this.#sources;
    const heap = this.#heap;
    const nearest = Math.min(leasts[this.#bin], heap.size > 0 ? heap.leastKey : Infinity);
    this.#horizon = nearest + BAND * this.graph.leastCost;
    if (nearest === Infinity) return false;
    if (nearest < leasts[this.#bin]) {
      const place = heap.pop();
      this.#due.push(this.#waiting[place], this.#waiting[place + 1], this.#waiting[place + 2]);
      return true;
    }
    for (let place = this.#bin > 0 ? ends[this.#bin - 1] : 0, end = ends[this.#bin++]; place < end; place++) {
      if (this.graph.fits(nodes[place])) this.#seed(nodes[place], startOf(nodes[place]));
    }
    return true;
  }

  #seed(node: number, distance: number): void {
    if (distance >= this.#distances[node]) return;
    const { stride } = this.graph;
    this.#distances[node] = distance;
    this.#note(node, stride);
    this.#finish(this.#spread(node, node, -1, stride), this.#spread(node, node, 1, stride), stride);
  }

  /** Links, seams and thin walls that cost something join flagged nodes, and sweeps leave those arcs out. */
  #expandFlagged(node: number): void {
    const { nodes, costs } = this.#arcs;
    for (let arc = this.graph.predecessors(node, this.#arcs) - 1; arc >= 0; arc--) {
      if (this.graph.flags[nodes[arc]] !== 0) this.#seed(nodes[arc], this.#distances[node] + costs[arc]);
    }
  }

  /** Gives the nodes from `first` to `last`, and those beside them, what the row before has to offer. */
  #sweep(first: number, last: number, step: number): void {
    const { graph } = this;
    const { exits } = graph;
    const distances = this.#distances;
    const slants = this.#slants;
    const uniform = this.#evenCost > 0;
    for (let node = first - slants; node <= last + slants; node++) {
      const start = node;
      /** The last node that may improve the one to its left. */
      let leftward = start;
      for (; exits[node] !== 0; node++) {
        const open = uniform ? exits[node] : graph.freeExits(node);
        const parent = node - step;
        const straight = open & (step > 0 ? UP : DOWN) ? distances[parent] + this.#costAt(parent) : Infinity;
        let distance = straight;
        if (open & LEFT) distance = lesser(distance, distances[node - 1] + this.#costAt(node - 1));
        if (open & (step > 0 ? UP_LEFT : DOWN_LEFT)) distance = lesser(distance, this.#slantFrom(parent - 1));
        if (open & (step > 0 ? UP_RIGHT : DOWN_RIGHT)) distance = lesser(distance, this.#slantFrom(parent + 1));
        if (distance >= distances[node] || (node > last + 1 && node > start && this.#isTooFar(node - 1))) break;
        const cost = this.#costAt(node);
        distances[node] = distance;
        if (!uniform || distance !== straight) this.#note(node, step);
        if (distance + cost < distances[node - 1]) leftward = node;
        if (node >= last || !(uniform || (graph.costAt(parent) === cost && isPlain(graph, node, cost)))) continue;
        if (slants === 0) {
          if (distance === straight) node = sweepFourWay(graph, distances, node, step, uniform);
        } else if (uniform || graph.costAt(parent + 1) === cost) {
          node = sweepEightWay(graph, distances, node, step, uniform);
        }
      }
      if (node > start) this.#finish(this.#spread(leftward, start, -1, step), node - 1, step);
    }
  }

  #costAt(node: number): number {
    return this.#evenCost > 0 ? this.#evenCost : this.graph.costAt(node);
  }

  #slantFrom(node: number): number {
    return this.#distances[node] + this.#costAt(node) * this.graph.diagonalCost;
  }

  /** Offers distances along a row as far as `end`, and then for as long as that improves it. Gives the last node. */
  #spread(node: number, end: number, side: number, step: number): number {
    const { graph } = this;
    const distances = this.#distances;
    for (; ; node += side) {
      const next = node + side;
      const isPastEnd = side < 0 ? node <= end : node >= end;
      if (graph.exits[next] & (side < 0 ? RIGHT : LEFT)) {
        const distance = distances[node] + this.#costAt(node);
        const isFree = this.#evenCost > 0 || graph.freeExits(next) & (side < 0 ? RIGHT : LEFT);
        if (distance < distances[next] && isFree && !(isPastEnd && this.#isTooFar(node))) {
          distances[next] = distance;
          this.#note(next, step);
          continue;
        }
      }
      if (isPastEnd) return node;
    }
  }

  /** Sees to the arcs of an improved node that neither lie along its row nor lead to the next one. */
  #note(node: number, step: number): void {
    const { ground, flags } = this.graph;
    const distances = this.#distances;
    if (flags[node] !== 0) this.#queue(node, node, 0);
    const offer = distances[node] + this.#costAt(node);
    for (let behind = node - step - this.#slants; behind <= node - step + this.#slants; behind++) {
      if (ground[behind] === 0 || offer >= distances[behind]) continue;
      if (this.#backLast === 0 || node < this.#backFirst) this.#backFirst = node;
      if (node > this.#backLast) this.#backLast = node;
      return;
    }
  }

  #finish(first: number, last: number, step: number): void {
    if (this.#limit < Infinity) this.#written.push(first, last);
    if (this.#backLast !== 0) this.#queue(this.#backFirst, this.#backLast, -step);
    this.#backLast = 0;
    this.#queue(first, last, step);
  }

  #queue(first: number, last: number, step: number): void {
    const distances = this.#distances;
    while (first <= last && this.#isTooFar(first)) first++;
    if (first > last) return;
    while (this.#isTooFar(last)) last--;
    const least = lesser(lesser(distances[first], distances[last]), distances[(first + last) >> 1]);
    if (least < this.#horizon) this.#due.push(first, last, step);
    else this.#heap.push(this.#waiting.push(first, last, step) - 3, least);
  }

  #isTooFar(node: number): boolean {
    return this.#limit < Infinity && this.#distances[node] + (this.#estimator?.estimate(node) ?? 0) > this.#limit;
  }
}

/** Whether nearly all of a sample of nodes lie on open and even ground, where sweeps beat a wave. */
export function suitsSweeps(graph: GridGraph): boolean {
  const { exits, stride, nodeCount } = graph;
  let votes = 0;
  for (let sample = 0; sample < 256; sample++) {
    // Multiples of the golden ratio spread evenly, and fall in step with no pattern of the map.
    const node = Math.floor(((sample * 0.618034) % 1) * nodeCount);
    if (!graph.fits(node)) continue;
    const cost = graph.costAt(node);
    const isUneven = (other: number): boolean => graph.fits(other) && !isPlain(graph, other, cost);
    const isCorner = (exits[node] & RIGHT) !== 0 && ((exits[node] ^ exits[node + 1]) & (UP | DOWN)) !== 0;
    votes += isCorner || isUneven(node + 1) || isUneven(node + stride) ? -MOST_ROUGH : 1;
  }
  return votes > 0;
}

/** `Math.min` is slower, as it has to look out for NaN and for the sign of 0. */
// biome-ignore lint/complexity/useMathMinMax: see above.
const lesser = (one: number, other: number): number => (one < other ? one : other);

const isPlain = (graph: GridGraph, node: number, cost: number): boolean =>
  graph.flags[node] === 0 && graph.costAt(node) === cost;

/**
 * Goes on from a node for as long as the straight step from the row before improves the next one, on even ground. No
 * other step of those nodes can matter but the one to the next row. Gives the last node that it improved.
 */
function sweepFourWay(graph: GridGraph, distances: Float64Array, node: number, step: number, uniform: boolean): number {
  const { ground } = graph;
  const cost = graph.costAt(node);
  for (node++; ground[node] !== 0; node = (node + 1) | 0) {
    const parent = (node - step) | 0;
    const distance = distances[parent] + cost;
    if (distance >= distances[node] || !(uniform || (isPlain(graph, node, cost) && graph.costAt(parent) === cost)))
      break;
    distances[node] = distance;
  }
  return node - 1;
}

/** The same with diagonals. It also stops where a step along the row would be better, if only by rounding. */
function sweepEightWay(
  graph: GridGraph,
  distances: Float64Array,
  node: number,
  step: number,
  uniform: boolean,
): number {
  const { exits } = graph;
  const cost = graph.costAt(node);
  const slant = cost * graph.diagonalCost;
  let before = distances[node];
  let left = distances[node - step];
  let middle = distances[node + 1 - step];
  const behind = step > 0 ? UP_LEFT | UP | UP_RIGHT : DOWN_LEFT | DOWN | DOWN_RIGHT;
  for (node++; (exits[node] & behind) === behind; node = (node + 1) | 0) {
    const corner = (node + 1 - step) | 0;
    if (!uniform && !(isPlain(graph, node, cost) && graph.costAt(corner) === cost)) break;
    const right = distances[corner];
    let distance = lesser(left, right) + slant;
    if (middle + cost < distance) distance = middle + cost;
    if (distance >= distances[node] || before + cost < distance || distance + cost < before) break;
    distances[node] = before = distance;
    left = middle;
    middle = right;
  }
  return node - 1;
}
