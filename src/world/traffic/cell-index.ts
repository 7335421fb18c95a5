import type { Size } from '../../grid/geometry.js';
import { type Motion, SLACK } from '../motion.js';

/** Motions by the cells that they pass over: a linked list for each cell, kept in one pool of links. */
export class CellIndex<Owner> {
  /** What the last `collect` found, in no set order and with repeats. Only as many as it returned are valid. */
  readonly found: Motion<Owner>[] = [];
  /** The number of motions in the index. */
  size = 0;
  readonly #map: Size;
  /** Each cell's first link. Link 0 ends a list. */
  #heads = new Int32Array(0);
  readonly #next: number[] = [0];
  readonly #motions: (Motion<Owner> | undefined)[] = [undefined];
  #free = 0;
  // The block of cells that `#frame` last took.
  #first = 0;
  #columns = 0;
  #rows = 0;

  constructor(map: Size) {
    this.#map = map;
  }

  /** The motion must not change until it is deleted. */
  add(motion: Motion<Owner>): void {
    const { width, height } = this.#map;
    if (this.#heads.length === 0) this.#heads = new Int32Array(width * height);
    const heads = this.#heads;
    const next = this.#next;
    this.size++;
    this.#frame(motion);
    for (let row = 0; row < this.#rows; row++) {
      for (let cell = this.#first + row * width, end = cell + this.#columns; cell < end; cell++) {
        const link = this.#free || next.length;
        if (this.#free) this.#free = next[link];
        next[link] = heads[cell];
        this.#motions[link] = motion;
        heads[cell] = link;
      }
    }
  }

  delete(motion: Motion<Owner>): void {
    const heads = this.#heads;
    const next = this.#next;
    this.size--;
    this.#frame(motion);
    for (let row = 0; row < this.#rows; row++) {
      for (let cell = this.#first + row * this.#map.width, end = cell + this.#columns; cell < end; cell++) {
        let before = 0;
        let link = heads[cell];
        for (; this.#motions[link] !== motion; link = next[link]) before = link;
        if (before === 0) heads[cell] = next[link];
        else next[before] = next[link];
        this.#motions[link] = undefined;
        next[link] = this.#free;
        this.#free = link;
      }
    }
  }

  /** Fills `found` with the motions of other owners that share a cell with this one, and returns how many. */
  collect(motion: Motion): number {
    if (this.size === 0) return 0;
    const { found } = this;
    let count = 0;
    this.#frame(motion);
    for (let row = 0; row < this.#rows; row++) {
      for (let cell = this.#first + row * this.#map.width, end = cell + this.#columns; cell < end; cell++) {
        for (let link = this.#heads[cell]; link !== 0; link = this.#next[link]) {
          const other = this.#motions[link] as Motion<Owner>;
          if (other.owner !== motion.owner) found[count++] = other;
        }
      }
    }
    return count;
  }

  /** Reads the rows round a motion into the processor's cache. */
  warm({ toX, toY }: Motion): number {
    const heads = this.#heads;
    const { width } = this.#map;
    const cell = (toY * width + toX) | 0;
    return cell >= width && cell + width < heads.length ? heads[cell - width] + heads[cell] + heads[cell + width] : 0;
  }

  #frame({ fromX, fromY, toX, toY, width, height }: Motion): void {
    const map = this.#map;
    const left = Math.max(0, Math.min(fromX, toX, map.width) + SLACK) | 0;
    const top = Math.max(0, Math.min(fromY, toY, map.height) + SLACK) | 0;
    this.#first = top * map.width + left;
    this.#columns = Math.ceil(Math.min(map.width, Math.max(fromX, toX, -width) + width - SLACK)) - left;
    this.#rows = Math.ceil(Math.min(map.height, Math.max(fromY, toY, -height) + height - SLACK)) - top;
  }
}
