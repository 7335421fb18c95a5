import type { Rect } from './geometry.js';
import type { Geometry } from './layout.js';

/**
 * The terrains on the edges between cells. An edge is stored with the cell from which it lies in direction 0, 1, 4 or
 * 5, so a square has two and a hex three.
 */
export class EdgeTable {
  /** For each cell and each of its edges: 0 for none, or 1 + a terrain's code. */
  readonly codes: Uint8Array;
  /** For each cell: bit d is set if there is an edge in direction d. */
  readonly sides: Uint8Array;
  /** For each row: the number of its cells that have an edge. */
  readonly rowCounts: Int32Array;
  /** The number of edges that are set. */
  count = 0;
  readonly #geometry: Geometry;
  readonly #directions: readonly number[];

  constructor(geometry: Geometry) {
    this.#geometry = geometry;
    this.#directions = geometry.sides.filter((side) => (side & 2) === 0);
    this.codes = new Uint8Array(geometry.width * geometry.height * this.#directions.length);
    this.sides = new Uint8Array(geometry.width * geometry.height);
    this.rowCounts = new Int32Array(geometry.height);
  }

  /** The terrain code of the edge on one side of a cell, or -1. */
  get(x: number, y: number, direction: number): number {
    const slot = this.#slotOf(x, y, direction);
    return slot < 0 ? -1 : this.codes[slot] - 1;
  }

  /** Puts a terrain on an edge that has a cell on both sides. A code of -1 clears it. */
  set(x: number, y: number, direction: number, code: number): void {
    const slot = this.#slotOf(x, y, direction);
    this.count += Math.sign(code + 1) - Math.sign(this.codes[slot]);
    this.codes[slot] = code + 1;
    this.#markSide(y * this.#geometry.width + x, direction, code >= 0);
    this.#markSide(this.#geometry.neighbor(x, y, direction), direction ^ 2, code >= 0);
  }

  /** Visits, rows first, the edges that are stored with the cells of a block. */
  forEachIn(block: Rect, visit: (x: number, y: number, direction: number, code: number) => void): void {
    const { codes } = this;
    const each = this.#directions.length;
    for (let y = block.y; y < block.y + block.height && this.count > 0; y++) {
      const first = (y * this.#geometry.width + block.x) * each;
      for (let slot = 0, end = block.width * each; slot < end; slot++) {
        const code = codes[first + slot];
        if (code !== 0) visit(block.x + ((slot / each) | 0), y, this.#directions[slot % each], code - 1);
      }
    }
  }

  #markSide(cell: number, direction: number, set: boolean): void {
    const before = this.sides[cell];
    this.sides[cell] = (before & ~(1 << direction)) | (+set << direction);
    this.rowCounts[(cell / this.#geometry.width) | 0] += Math.sign(this.sides[cell]) - Math.sign(before);
  }

  #slotOf(x: number, y: number, direction: number): number {
    const geometry = this.#geometry;
    const cell = direction & 2 ? geometry.neighbor(x, y, direction) : y * geometry.width + x;
    if (cell < 0) return -1;
    return geometry.hex ? 3 * cell + (direction < 4 ? 0 : 1 + (direction & 1)) : 2 * cell + (direction & 1);
  }
}
