import type { Point, Rect } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Geometry } from '../grid/layout.js';
import type { Mover } from './mover.js';

/** The lowest bit of each of a word's four bytes. */
export const ONES = 0x01010101;

// The bits of `flags`. On a square grid, a node with none has plain steps that can all be taken back.

/** A thin wall, a one-way cell or a seam lies within one step. */
export const SPECIAL = 1;
/** A link ends here. */
export const LINKED = 2;
/** It lies on a side of the map that wraps. */
export const SEAM = 4;
/** It is in a shifted row or column of hexes. The value is also the place of its steps in `offsets`. */
export const SHIFTED = 8;
/** A step from here crosses a thin wall that adds to its cost. */
export const TOLLED = 16;

/** Four nodes from `node` on, as bytes: 1 where the body fits, else 0. */
export function fitsAt(ground: DataView, node: number): number {
  const word = ground.getInt32(node, true);
  return ((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >> 7) & ONES;
}

/** Room for the last word of a row to run past the end. */
const SPARE_BYTES = 16;

/**
 * The arrays in which a mover's graph is stored. A node is a position of the body's top-left cell. Rows have a blocked
 * border one cell wide, so a neighbour needs no check for the edge of the map.
 */
export class GridTables {
  readonly grid: Grid;
  readonly geometry: Geometry;
  readonly mover: Mover;
  readonly stride: number;
  /**
   * Slightly more than 1 / `stride`. A node times this, rounded down, is its row, and comes faster than by dividing.
   */
  readonly rowsPerNode: number;
  readonly nodeCount: number;
  /** What a step in each direction adds to a node, away from a seam. Shifted hexes use the second eight. */
  readonly offsets = new Int32Array(16);
  /** 0 where the body does not fit, else 1 + the code of the costliest terrain under it. */
  readonly ground: Uint8Array;
  /** Bit `d` is set where a step in direction `d` is legal. */
  readonly exits: Uint8Array;
  readonly flags: Uint8Array;
  /** The same three, to be read four nodes at a time. */
  readonly groundWords: DataView;
  readonly exitWords: DataView;
  readonly flagWords: DataView;
  /** By `ground`: its cost, and the number of nodes that have it. */
  readonly costs = new Float64Array(256).fill(Infinity);
  readonly counts = new Int32Array(256);
  /** The cost of entering each node with its layers added, if the mover weighs any. */
  readonly layeredCosts: Float64Array | undefined;
  /** By 8 × node + direction: what a thin wall adds to that step. */
  tolls = new Map<number, number>();
  /** The number of nodes that are `SPECIAL`. */
  specialCount = 0;

  constructor(grid: Grid, mover: Mover) {
    const { geometry } = grid;
    this.grid = grid;
    this.geometry = geometry;
    this.mover = mover;
    this.stride = grid.width + 2;
    this.rowsPerNode = (1 + 1e-12) / this.stride;
    this.nodeCount = this.stride * (grid.height + 2);
    const shiftedLine = geometry.left(0, 1) + geometry.top(1, 0) > 0 ? 1 : 0;
    for (let place = 0; place < 16; place++) {
      const line = place < SHIFTED ? 1 - shiftedLine : shiftedLine;
      this.offsets[place] = geometry.stepX(line, place & 7) + geometry.stepY(line, place & 7) * this.stride;
    }
    const words = (): DataView => new DataView(new ArrayBuffer(this.nodeCount + SPARE_BYTES));
    this.groundWords = words();
    this.exitWords = words();
    this.flagWords = words();
    this.ground = new Uint8Array(this.groundWords.buffer, 0, this.nodeCount);
    this.exits = new Uint8Array(this.exitWords.buffer, 0, this.nodeCount);
    this.flags = new Uint8Array(this.flagWords.buffer, 0, this.nodeCount);
    this.layeredCosts = mover.layers.length > 0 ? new Float64Array(this.nodeCount) : undefined;
  }

  /** The node of a cell of the map. It is the same for every mover on a grid. */
  nodeAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  xOf(node: number): number {
    return node - ((node * this.rowsPerNode) | 0) * this.stride - 1;
  }

  yOf(node: number): number {
    return ((node * this.rowsPerNode) | 0) - 1;
  }

  pointOf(node: number): Point {
    const row = (node * this.rowsPerNode) | 0;
    return { x: node - row * this.stride - 1, y: row - 1 };
  }

  /** The index of a node's cell, rows first. */
  cellOf(node: number): number {
    return node - this.stride + 1 - 2 * ((node * this.rowsPerNode) | 0);
  }

  fits(node: number): boolean {
    return this.ground[node] !== 0;
  }

  /** The cost of entering a node at which the body fits. */
  costAt(node: number): number {
    return this.layeredCosts === undefined ? this.costs[this.ground[node]] : this.layeredCosts[node];
  }

  /** The node one step away. Off the map it is one at which nothing fits. */
  neighbor(node: number, direction: number): number {
    const flags = this.flags[node];
    const next = node + this.offsets[(flags & SHIFTED) + direction];
    if ((flags & SEAM) === 0) return next;
    return this.nodeAt(this.geometry.wrapX(this.xOf(next)), this.geometry.wrapY(this.yOf(next)));
  }

  /** Whether a step leaves the map on one side and comes back on the other. */
  crossesSeam(node: number, direction: number): boolean {
    const flags = this.flags[node];
    return (
      (flags & SEAM) !== 0 && this.neighbor(node, direction) !== node + this.offsets[(flags & SHIFTED) + direction]
    );
  }

  /** The parts of the map that a block covers once it has grown: clipped at the sides, or continued past a seam. */
  around({ x, y, width, height }: Rect, left: number, up: number, right: number, down: number): Rect[] {
    const { geometry } = this;
    const blocks: Rect[] = [];
    const columns = spans(x - left, x + width + right, geometry.width, geometry.wrapsX);
    const rows = spans(y - up, y + height + down, geometry.height, geometry.wrapsY);
    for (let row = 0; row < rows.length; row += 2) {
      for (let column = 0; column < columns.length; column += 2) {
        blocks.push({ x: columns[column], y: rows[row], width: columns[column + 1], height: rows[row + 1] });
      }
    }
    return blocks;
  }

  /** Visits the nodes of some blocks, rows first. */
  forEachIn(blocks: readonly Rect[], visit: (node: number, x: number, y: number) => void): void {
    for (const { x, y, width, height } of blocks) {
      for (let row = y; row < y + height; row++) {
        for (let column = x; column < x + width; column++) visit(this.nodeAt(column, row), column, row);
      }
    }
  }
}

/** The starts and lengths of the stretches of one axis that a range covers. */
function spans(start: number, end: number, length: number, wraps: boolean): number[] {
  if (wraps && end - start >= length) return [0, length];
  if (wraps && start < 0) return spans(start + length, end + length, length, wraps);
  if (wraps && end > length)
    return start < length ? [0, end - length, start, length - start] : [start - length, end - start];
  const first = Math.max(0, start);
  return end > first && first < length ? [first, Math.min(end, length) - first] : [];
}
