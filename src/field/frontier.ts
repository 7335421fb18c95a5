import { Heap } from '../heap.js';

const MOST_LISTS = 32;

/**
 * The positions that a wave has reached but not yet spread from, sorted into levels by distance. A level is no wider
 * than the cheapest step, so nothing in it can improve anything else in it, and its order does not matter. The next
 * few levels are plain lists in a ring; whatever lies further ahead waits in a heap.
 */
export class Frontier {
  /** Levels per unit of distance: a power of two, so that no rounding can put a distance in the wrong level. */
  scale = 1;
  /** The level being spread, and how much of its list has been. */
  level = -Infinity;
  taken = 0;
  /** Level `n` is the first `counts[n & mask]` items of `lists[n & mask]`. */
  mask = 0;
  readonly lists: number[][] = [];
  readonly counts = new Int32Array(MOST_LISTS);
  readonly #heap = new Heap();
  readonly #distances: Float64Array;

  constructor(distances: Float64Array) {
    this.#distances = distances;
  }

  /** Suits the levels to the costs of the map. */
  fit(leastCost: number, mostCost: number): void {
    let scale = 1024;
    while (leastCost * scale >= 2 && leastCost < Infinity) scale /= 2;
    let size = 4;
    while (size < MOST_LISTS && size < mostCost * scale * Math.SQRT2 + 2) size *= 2;
    if (scale === this.scale && size === this.mask + 1) return;
    this.rewind();
    this.scale = scale;
    this.mask = size - 1;
    while (this.lists.length < size) this.lists.push([]);
  }

  /** Adds a position. To add one behind the level being spread, `rewind` first. */
  add(index: number, distance: number): void {
    const level = Math.floor(distance * this.scale);
    if (level - this.level > this.mask) {
      this.#heap.push(index, distance);
      return;
    }
    const slot = level & this.mask;
    this.lists[slot][this.counts[slot]++] = index;
  }

  /** Moves to the lowest level that has positions left, if there is one. */
  seek(): boolean {
    const { counts, mask, scale } = this;
    if (this.taken < counts[this.level & mask]) return true;
    const heap = this.#heap;
    counts[this.level & mask] = this.taken = 0;
    for (;;) {
      let level = this.level + 1;
      const end = level + mask;
      while (level < end && counts[level & mask] === 0) level++;
      if (level === end) level = Infinity;
      if (heap.size > 0) level = Math.min(level, Math.floor(heap.leastKey * scale));
      if (level === Infinity) return false;
      this.level = level;
      while (heap.size > 0 && heap.leastKey * scale < level + 1) {
        const distance = heap.leastKey;
        const index = heap.pop();
        if (this.#distances[index] === distance) this.add(index, distance);
      }
      if (counts[level & mask] > 0) return true;
    }
  }

  /** Empties the ring into the heap, so that the wave can go on from any distance. */
  rewind(): void {
    if (this.level === -Infinity) return;
    for (let ahead = 0; ahead <= this.mask; ahead++) {
      const slot = (this.level + ahead) & this.mask;
      for (let item = ahead === 0 ? this.taken : 0; item < this.counts[slot]; item++) {
        const index = this.lists[slot][item];
        this.#heap.push(index, this.#distances[index]);
      }
    }
    this.#emptyRing();
  }

  clear(): void {
    this.#heap.size = 0;
    this.#emptyRing();
  }

  #emptyRing(): void {
    this.counts.fill(0);
    this.taken = 0;
    this.level = -Infinity;
  }
}
