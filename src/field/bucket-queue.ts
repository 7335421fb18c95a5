import { Heap } from '../heap.js';
import { resized } from '../resized.js';

const MOST_BUCKETS = 32;

/**
 * The priority queue of Dijkstra's algorithm, as buckets (R. Dial, "Algorithm 360", CACM 12(11), 1969). A *level* is a
 * range of distances no wider than the cheapest step, so no step from a node in it can improve another node in it, and
 * its order does not matter. The next few levels are plain lists in a ring; whatever lies further ahead waits in a
 * heap.
 */
export class BucketQueue {
  /** Levels per unit of distance: a power of two, so that no rounding can put a distance in the wrong level. */
  scale = 1;
  /** The level being expanded, and how much of its list has been. */
  level = -Infinity;
  taken = 0;
  /** Level `n` is the first `counts[n & mask]` items of `lists[n & mask]`. */
  mask = 0;
  readonly lists: Int32Array[] = [];
  readonly counts = new Int32Array(MOST_BUCKETS);
  readonly heap = new Heap();
  readonly #distances: Float64Array;

  constructor(distances: Float64Array) {
    this.#distances = distances;
  }

  /** Suits the levels to the costs of the steps. */
  fit(leastCost: number, mostCost: number): void {
    let scale = 1024;
    while (leastCost * scale >= 2 && leastCost < Infinity) scale /= 2;
    let size = 4;
    while (size < MOST_BUCKETS && size < mostCost * scale * 1.5 + 2) size *= 2;
    if (scale === this.scale && size === this.mask + 1) return;
    this.rewind();
    this.scale = scale;
    this.mask = size - 1;
    while (this.lists.length < size) this.lists.push(new Int32Array(16));
  }

  /** The list in a slot of the ring, with room for this many more. */
  listWithRoom(slot: number, more: number): Int32Array {
    const needed = this.counts[slot] + more;
    if (needed > this.lists[slot].length) this.lists[slot] = resized(this.lists[slot], 2 * needed);
    return this.lists[slot];
  }

  /** Adds a node. To add one behind the level being expanded, `rewind` first. */
  add(node: number, distance: number): void {
    const level = Math.floor(distance * this.scale);
    if (level - this.level > this.mask) {
      this.heap.push(node, distance);
      return;
    }
    const slot = level & this.mask;
    this.listWithRoom(slot, 1)[this.counts[slot]++] = node;
  }

  /**
   * Moves to the lowest level that has nodes left, or to the level of `stop` if that is lower. False if there is none.
   */
  seek(stop: number): boolean {
    const { counts, mask, scale, heap } = this;
    if (this.taken < counts[this.level & mask]) return true;
    counts[this.level & mask] = this.taken = 0;
    let level = this.level + 1;
    const end = level + mask;
    while (level < end && counts[level & mask] === 0) level++;
    if (level === end) level = Infinity;
    level = Math.min(level, Math.floor(Math.min(stop, heap.size > 0 ? heap.leastKey : Infinity) * scale));
    if (level === Infinity) return false;
    this.level = level;
    while (heap.size > 0 && heap.leastKey * scale < level + 1) {
      const distance = heap.leastKey;
      const node = heap.pop();
      if (this.#distances[node] === distance) this.add(node, distance);
    }
    return true;
  }

  /** Empties the ring into the heap, so that the search can go on from any distance. */
  rewind(): void {
    if (this.level !== -Infinity) this.#emptyRing((node) => this.heap.push(node, this.#distances[node]));
  }

  /** Takes every node out, in no order. */
  drain(visit: (node: number) => void): void {
    this.#emptyRing(visit);
    this.heap.drain(visit);
  }

  #emptyRing(visit: (node: number) => void): void {
    for (let slot = 0; slot <= this.mask; slot++) {
      const first = slot === (this.level & this.mask) ? this.taken : 0;
      for (let item = first; item < this.counts[slot]; item++) visit(this.lists[slot][item]);
      this.counts[slot] = 0;
    }
    this.taken = 0;
    this.level = -Infinity;
  }
}
