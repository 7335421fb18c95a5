import type { Geometry } from '../grid/layout.js';
import type { Columns } from '../state/columns.js';

/**
 * The squares of the finest level have a side of 4 cells, and each level's are four times as wide as the last one's.
 */
const shiftOf = (level: number): number => 2 + 2 * level;
const LEVELS = 8;

/**
 * Finds bodies by place: a loose grid with several levels. A body is filed under one point, in the finest level whose
 * squares are twice as wide as its reach. So a large or fast body costs only itself, and only while it is there.
 */
export class PlaceIndex {
  /** 1 + its place in `#heads`, or 0 for none, and the slots beside it in that square's list. */
  readonly square = new Int32Array(0);
  readonly next = new Int32Array(0);
  readonly previous = new Int32Array(0);
  readonly level = new Uint8Array(0);
  readonly #geometry: Geometry;
  /** The first slot in each square. The levels lie one after another. */
  readonly #heads: Int32Array;
  readonly #offsets = [0];
  readonly #counts = new Int32Array(LEVELS);

  constructor(columns: Columns, geometry: Geometry) {
    columns.numbers(this, 'index', ['square', 'next', 'previous', 'level']);
    this.#geometry = geometry;
    for (let level = 0; level < LEVELS; level++) {
      const shift = shiftOf(level);
      this.#offsets.push(this.#offsets[level] + ((geometry.width >> shift) + 1) * ((geometry.height >> shift) + 1));
    }
    this.#heads = new Int32Array(this.#offsets[LEVELS] + 1);
  }

  /** Files a body, no part of which is further than `reach` from (x, y) along either axis. */
  file(slot: number, x: number, y: number, reach: number): void {
    const { width, height } = this.#geometry;
    let level = 0;
    while (level < LEVELS - 1 && 2 * reach > 1 << shiftOf(level)) level++;
    const shift = shiftOf(level);
    const row = this.#clamp(this.#geometry.wrapY(y), height) >> shift;
    const column = this.#clamp(this.#geometry.wrapX(x), width) >> shift;
    const square = 1 + this.#offsets[level] + row * ((width >> shift) + 1) + column;
    if (square === this.square[slot]) return;
    this.remove(slot);
    const first = this.#heads[square];
    this.square[slot] = square;
    this.level[slot] = level;
    this.next[slot] = first;
    this.previous[slot] = 0;
    if (first !== 0) this.previous[first] = slot;
    this.#heads[square] = slot;
    this.#counts[level]++;
  }

  remove(slot: number): void {
    const { next, previous, square } = this;
    if (square[slot] === 0) return;
    if (previous[slot] === 0) this.#heads[square[slot]] = next[slot];
    else next[previous[slot]] = next[slot];
    if (next[slot] !== 0) previous[next[slot]] = previous[slot];
    square[slot] = 0;
    this.#counts[this.level[slot]]--;
  }

  /** Visits once, in no set order, at least those bodies that reach into a block of map positions. */
  visit(left: number, top: number, right: number, bottom: number, visit: (slot: number) => void): void {
    const geometry = this.#geometry;
    const { width, height, wrapsX, wrapsY } = geometry;
    for (let level = 0; level < LEVELS; level++) {
      if (this.#counts[level] === 0) continue;
      const shift = shiftOf(level);
      const reach = 1 << (shift - 1);
      const columns = (width >> shift) + 1;
      const rows = (height >> shift) + 1;
      const firstX = this.#clamp(geometry.wrapX(left - reach), width) >> shift;
      const firstY = this.#clamp(geometry.wrapY(top - reach), height) >> shift;
      const lastX = this.#clamp(geometry.wrapX(right + reach), width) >> shift;
      const lastY = this.#clamp(geometry.wrapY(bottom + reach), height) >> shift;
      const across = wrapsX && right - left + 4 * reach >= width ? columns : ((lastX - firstX + columns) % columns) + 1;
      const down = wrapsY && bottom - top + 4 * reach >= height ? rows : ((lastY - firstY + rows) % rows) + 1;
      for (let y = 0; y < down; y++) {
        const row = 1 + this.#offsets[level] + ((firstY + y) % rows) * columns;
        for (let x = 0, column = firstX; x < across; x++, column = column + 1 < columns ? column + 1 : 0) {
          for (let slot = this.#heads[row + column]; slot !== 0; slot = this.next[slot]) visit(slot);
        }
      }
    }
  }

  /** A body off the map is filed at its edge. */
  #clamp(place: number, cells: number): number {
    return Math.max(0, Math.min(cells, place));
  }
}
