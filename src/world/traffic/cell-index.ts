import type { Size } from '../../grid/geometry.js';
import { type Motion, SLACK } from '../motion.js';

/** A corner from which a body covers no cell of the map. */
const NOWHERE = -1e6;

/**
 * Motions by the cells that they pass over: a linked list for each cell, kept in one pool of links.
 *
 * Each method can leave out the cells under the motion's body at the corner (`x`, `y`). A bot's last step and its next
 * one share those cells, so they need no change.
 */
export class CellIndex<Owner> {
  /** What the last `collect` found, in no set order and with repeats. Only as many as it returned are valid. */
  readonly found: Motion<Owner>[] = [];
  readonly #map: Size;
  /** Each cell's first link. Link 0 ends a list. */
  #heads = new Int32Array(0);
  readonly #next: number[] = [0];
  readonly #motions: (Motion<Owner> | undefined)[] = [undefined];
  #free = 0;
  /** The cells that `#cover` last listed. */
  readonly #cells: number[] = [];

  constructor(map: Size) {
    this.#map = map;
  }

  /** The motion must not change until it is deleted. */
  add(motion: Motion<Owner>, x = NOWHERE, y = NOWHERE): void {
    if (this.#heads.length === 0) this.#heads = new Int32Array(this.#map.width * this.#map.height);
    const heads = this.#heads;
    const next = this.#next;
    for (let count = this.#cover(motion, x, y); count-- > 0; ) {
      const cell = this.#cells[count];
      const link = this.#free || next.length;
      if (this.#free) this.#free = next[link];
      next[link] = heads[cell];
      this.#motions[link] = motion;
      heads[cell] = link;
    }
  }

  delete(motion: Motion<Owner>, x = NOWHERE, y = NOWHERE): void {
    const heads = this.#heads;
    const next = this.#next;
    for (let count = this.#cover(motion, x, y); count-- > 0; ) {
      const cell = this.#cells[count];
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

  /** Fills `found` with the motions of other owners that share a cell with this one, and returns how many. */
  collect(motion: Motion, x = NOWHERE, y = NOWHERE): number {
    if (this.#heads.length === 0) return 0;
    let found = 0;
    for (let count = this.#cover(motion, x, y); count-- > 0; ) {
      for (let link = this.#heads[this.#cells[count]]; link !== 0; link = this.#next[link]) {
        const other = this.#motions[link] as Motion<Owner>;
        if (other.owner !== motion.owner) this.found[found++] = other;
      }
    }
    return found;
  }

  /** Reads the rows round a motion into the processor's cache. */
  warm({ toX, toY }: Motion): number {
    const heads = this.#heads;
    const { width } = this.#map;
    const cell = (toY * width + toX) | 0;
    return cell >= width && cell + width < heads.length ? heads[cell - width] + heads[cell] + heads[cell + width] : 0;
  }

  #cover({ fromX, fromY, toX, toY, width, height, direction }: Motion, x: number, y: number): number {
    const map = this.#map;
    const cells = this.#cells;
    // The commonest case: a one-cell body's straight step, less one of its ends, is the other end.
    if (width === 1 && height === 1 && x !== NOWHERE && direction >= 0 && direction < 4) {
      cells[0] = (fromY + toY - y) * map.width + fromX + toX - x;
      return 1;
    }
    const left = Math.max(0, Math.min(fromX, toX, map.width) + SLACK) | 0;
    const top = Math.max(0, Math.min(fromY, toY, map.height) + SLACK) | 0;
    const right = Math.min(map.width, Math.max(fromX, toX) + width - SLACK);
    const bottom = Math.min(map.height, Math.max(fromY, toY) + height - SLACK);
    let count = 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (column < x || column >= x + width || row < y || row >= y + height)
          cells[count++] = row * map.width + column;
      }
    }
    return count;
  }
}
