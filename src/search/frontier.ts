import { Heap } from '../heap.js';
import { resized } from '../resized.js';

const BUCKETS = 2048;
const FIRST_CAPACITY = 256;

/**
 * The memory of one search: its nodes, and a queue of those still to be expanded.
 *
 * A node is one way of reaching a position, and never changes; a better way is a new node. Node 0 stands for none.
 *
 * The queue sorts keys into buckets, last in first out within each, so a push and a pop take a few instructions and
 * ties go to the deepest node. A search stays exact because it expands a position again if it finds a better way there,
 * and stops only at a bucket that can hold no better route. Keys beyond the last bucket wait in a heap.
 */
export class Frontier {
  /** By position: its best node. */
  readonly best: Int32Array;
  /** By node: its position, the node before it, the search's own marks, and the next node in its bucket. */
  indexes = new Int32Array(FIRST_CAPACITY);
  parents = new Int32Array(FIRST_CAPACITY);
  marks = new Int32Array(FIRST_CAPACITY);
  #links = new Int32Array(FIRST_CAPACITY);
  costs = new Float64Array(FIRST_CAPACITY).fill(Infinity);
  #count = 1;
  readonly #buckets = new Int32Array(BUCKETS);
  readonly #later = new Heap();
  /** The key at which the first bucket begins, and the buckets to one unit of key. */
  #base = 0;
  #scale = 1;
  #current = 0;
  #last = 0;

  constructor(positions: number) {
    this.best = new Int32Array(positions);
  }

  /** Lays out the buckets. */
  begin(leastKey: number, bucketWidth: number): void {
    this.#base = leastKey;
    this.#scale = 1 / bucketWidth;
  }

  /** Records the best way yet to a position. */
  add(index: number, cost: number, parent: number, marks: number): number {
    const node = this.#count++;
    if (node === this.costs.length) this.#resize(node * 2);
    this.indexes[node] = index;
    this.parents[node] = parent;
    this.marks[node] = marks;
    this.costs[node] = cost;
    this.best[index] = node;
    return node;
  }

  push(node: number, key: number): void {
    // The nudge keeps keys that differ only by rounding on the same side of a bucket's edge.
    const place = (key - this.#base) * this.#scale + 1e-7;
    if (place >= BUCKETS) {
      this.#later.push(node, key);
      return;
    }
    const bucket = place > this.#current ? place | 0 : this.#current;
    this.#links[node] = this.#buckets[bucket];
    this.#buckets[bucket] = node;
    if (bucket > this.#last) this.#last = bucket;
  }

  /** Takes a node from the lowest bucket, or gives 0 once no key can be at or below `limit`. */
  pop(limit: number): number {
    const buckets = this.#buckets;
    const later = this.#later;
    let current = this.#current;
    while (buckets[current] === 0 && current < this.#last) current++;
    if (buckets[current] === 0) {
      if (later.size === 0) return 0;
      this.#base = later.leastKey;
      this.#current = this.#last = current = 0;
      for (
        let key = this.#base;
        later.size > 0 && (key - this.#base) * this.#scale < BUCKETS - 1;
        key = later.leastKey
      ) {
        this.push(later.pop(), key);
      }
    }
    this.#current = current;
    if (current > (limit - this.#base) * this.#scale) return 0;
    const node = buckets[current];
    buckets[current] = this.#links[node];
    return node;
  }

  /** The positions to which some way is known. */
  reached(): number[] {
    const { indexes, costs, best } = this;
    const reached: number[] = [];
    for (let node = 1; node < this.#count; node++) {
      if (best[indexes[node]] === node && costs[node] >= 0 && costs[node] < Infinity) reached.push(indexes[node]);
    }
    return reached;
  }

  /** Forgets the search, in time that goes with its size and not the map's. */
  clear(): void {
    const { best } = this;
    for (let node = 1; node < this.#count; node++) best[this.indexes[node]] = 0;
    this.#buckets.fill(0, this.#current, this.#last + 1);
    this.#later.size = this.#current = this.#last = 0;
    this.#count = 1;
    // Between searches, nodes may keep up to 12 bytes a position.
    const kept = (best.length >> 1) + FIRST_CAPACITY;
    if (this.costs.length > kept) this.#resize(kept);
  }

  #resize(capacity: number): void {
    this.indexes = resized(this.indexes, capacity);
    this.parents = resized(this.parents, capacity);
    this.marks = resized(this.marks, capacity);
    this.#links = resized(this.#links, capacity);
    this.costs = resized(this.costs, capacity);
  }
}
