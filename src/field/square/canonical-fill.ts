import type { GridGraph } from '../../graph/grid-graph.js';
import type { Sources } from '../sources.js';

const RIGHT = 1;
const DOWN = 2;
const LEFT = 4;
const UP = 8;

/**
 * Fills in a whole field at once, on a square grid where all four steps cost 1. This is canonical Dijkstra
 * (N. Sturtevant and S. Rabin, "Canonical Orderings on Grids", IJCAI 2016), which prunes as jump point search does.
 *
 * Of the equally short walks from a goal it follows those that go up or down first and then along a row, and that turn
 * back into a column only round the corner of a wall. Only those corners are queued. A cell may be written a few times,
 * but rows are written in the order of memory, which makes it two to four times as fast as a wave.
 */
export function canonicalFill(graph: GridGraph, distances: Float64Array, sources: Sources): void {
  const { exits, stride } = graph;
  const { nodes, ends, leasts } = sources;
  const corners = new Corners(graph.grid.width + graph.grid.height);
  const begin = (first: number, end: number): void => {
    const better: number[] = [];
    for (let place = first; place < end; place++) {
      const node = nodes[place];
      const start = sources.startOf(node);
      if (start >= distances[node] || !graph.fits(node)) continue;
      distances[node] = start;
      better.push(node);
    }
    for (const node of better) {
      corners.add(node, UP | DOWN, Math.floor(distances[node]));
      fillRow(distances, exits, node, RIGHT, 1, corners);
      fillRow(distances, exits, node, LEFT, -1, corners);
    }
  };
  for (let level = 0, bin = 0; corners.count > 0 || leasts[bin] < Infinity; level++) {
    if (corners.count === 0) level = Math.floor(leasts[bin]);
    const first = bin;
    while (leasts[bin] < level + 1) bin++;
    if (bin > first) begin(first > 0 ? ends[first - 1] : 0, ends[bin - 1]);
    for (let corner = corners.take(level); corner !== 0; corner = corners.take(level)) {
      // One that was improved after it was queued has been gone on from by whatever improved it.
      if (distances[corner >> 4] < level) continue;
      for (let exit = DOWN; exit <= UP; exit <<= 2) {
        const step = exit === DOWN ? stride : -stride;
        for (
          let node = corner >> 4;
          (corner & exits[node] & exit) !== 0 && distances[node] + 1 < distances[node + step];
        ) {
          distances[node + step] = distances[node] + 1;
          node += step;
          fillRow(distances, exits, node, RIGHT, 1, corners);
          fillRow(distances, exits, node, LEFT, -1, corners);
        }
      }
    }
  }
}

/** Goes along a row for as long as that improves it, and queues each node at which a way up or down opens. */
function fillRow(
  distances: Float64Array,
  exits: Uint8Array,
  node: number,
  exit: number,
  step: number,
  corners: Corners,
): void {
  for (let before = exits[node], distance = distances[node] + 1; (before & exit) !== 0; distance++) {
    node += step;
    if (distance >= distances[node]) return;
    distances[node] = distance;
    const open = exits[node];
    if ((open & ~before & (UP | DOWN)) !== 0) corners.add(node, open & ~before, Math.floor(distance) | 0);
    before = open;
  }
}

/** A ring of buckets, one for each whole distance. An item is 16 × a node + the exits by which to go on from it. */
class Corners {
  count = 0;
  readonly #heads: Int32Array;
  /** Pairs of an item and the place of the next pair in its bucket, or 0. Pairs that are free are chained likewise. */
  readonly #pairs = [0, 0];
  #free = 0;

  /** An item that is more than `reach` beyond the distance being taken may be taken too soon, which only costs time. */
  constructor(reach: number) {
    this.#heads = new Int32Array(2 << (31 - Math.clz32(reach)));
  }

  add(node: number, exits: number, distance: number): void {
    const bucket = distance & (this.#heads.length - 1);
    const place = this.#free || this.#pairs.push(0, 0) - 2;
    this.#free = this.#pairs[place + 1];
    this.#pairs[place] = (node << 4) | exits;
    this.#pairs[place + 1] = this.#heads[bucket];
    this.#heads[bucket] = place;
    this.count++;
  }

  /** One of the items at a distance, or 0. */
  take(distance: number): number {
    const bucket = distance & (this.#heads.length - 1);
    const place = this.#heads[bucket];
    if (place === 0) return 0;
    this.#heads[bucket] = this.#pairs[place + 1];
    this.#pairs[place + 1] = this.#free;
    this.#free = place;
    this.count--;
    return this.#pairs[place];
  }
}
