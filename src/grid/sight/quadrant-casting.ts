// A fast path of shadow casting, for fog of war on squares. It gives the same cells as `ShadowCaster`.
//
// A view is four quadrants. In a quadrant, a cell is `across` and `down` steps from the viewer, and a ray is known by
// its slope, across / down. A beam is a range of slopes that is still lit, both ends included. It is followed down the
// map's rows, which lie together in memory, and each row is read as runs of floor and of wall. A slope is kept as two
// integers, in halves of a cell, so that a ray which touches a corner is judged exactly.
//
//     +-------H    A wall hides the rays that pass strictly between its corners L and H.
//     |       |    L has the slope (2 × across - 1) / (2 × down + 1),
//     L-------+    and H has (2 × across + 1) / (2 × down - 1).
import type { Grid } from '../grid.js';
import { squaredRadius } from './obstacles.js';

/** Marks the cells that viewers see in an array with a byte for each cell. */
export class QuadrantCaster {
  readonly #grid: Grid;
  readonly #codes: Uint8Array;
  readonly #opaque: Uint8Array;
  readonly #marks: Uint8Array;
  readonly #mark: number;
  /** Five numbers for each beam that waits: its next row, and the two parts of its lowest and of its highest slope. */
  readonly #beams: number[] = [];
  /** By row, the last column that is within `#radius`. */
  #widths = new Int32Array(0);
  #radius = -1;
  /** The quadrant: what a step across and a step down add to a cell's index, and how many of each stay on the map. */
  #stepX = 0;
  #stepY = 0;
  #lastColumn = 0;
  #lastRow = 0;
  /** Each cell's thin walls, unless the quadrant's rows have none. */
  #edges: Uint8Array | undefined;

  /** It writes `mark` into `marks` for each cell that is seen. */
  constructor(grid: Grid, marks: Uint8Array, mark: number) {
    this.#grid = grid;
    this.#codes = grid.codes;
    this.#opaque = grid.opaque;
    this.#marks = marks;
    this.#mark = mark;
  }

  /**
   * Marks a viewer's view. Returns false if that needs `ShadowCaster`: it is on hexes, starts in an opaque cell, or
   * meets a seam or a thin wall. A part of the view may have been marked by then.
   */
  markView(x: number, y: number, radius: number): boolean {
    const { width, height, codes, opaque, geometry } = this.#grid;
    const viewer = y * width + x;
    const reach = Math.min(radius, width + height);
    if (geometry.hex || opaque[codes[viewer]] !== 0) return false;
    if (geometry.wrapsX && (x < reach || x + reach > width - 1)) return false;
    if (geometry.wrapsY && (y < reach || y + reach > height - 1)) return false;
    if (reach !== this.#radius) this.#setRadius(reach);
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      this.#stepX = quadrant & 1 ? -1 : 1;
      this.#stepY = quadrant & 2 ? -width : width;
      this.#lastColumn = quadrant & 1 ? x : width - 1 - x;
      this.#lastRow = Math.min(reach | 0, quadrant & 2 ? y : height - 1 - y);
      this.#edges = this.#edgesIn(quadrant & 2 ? y - this.#lastRow : y, this.#lastRow + 1);
      if (!this.#markQuadrant(viewer)) return false;
    }
    return true;
  }

  #edgesIn(top: number, rows: number): Uint8Array | undefined {
    const { edgeTable } = this.#grid;
    for (let y = top; edgeTable && y < top + rows; y++) if (edgeTable.rowCounts[y] !== 0) return edgeTable.sides;
    return undefined;
  }

  #setRadius(radius: number): void {
    const range = squaredRadius(radius);
    const rows = Math.min(radius | 0, this.#grid.height) + 1;
    if (this.#widths.length < rows) this.#widths = new Int32Array(rows);
    for (let down = 0; down < rows; down++) this.#widths[down] = Math.sqrt(range - down * down);
    this.#radius = radius;
  }

  /** The last column of a row that is on the map and in range, or -1 if there is no such row. */
  #widthAt(down: number): number {
    return down > this.#lastRow ? -1 : Math.min(this.#widths[down], this.#lastColumn);
  }

  #markQuadrant(viewer: number): boolean {
    const beams = this.#beams;
    const openRows = this.#markOpenRows(viewer);
    if (openRows > this.#lastRow) return true;
    // The beam starts from the last open row or, if there is none, from the floor beside the viewer.
    const start = Math.max(0, openRows - 1);
    const row = viewer + start * this.#stepY;
    const end = openRows > 0 ? this.#widthAt(start) + 1 : this.#endOfRun(row, 0, this.#widthAt(0), 0);
    let isPlain = end >= 0 && this.#markFloor(row, start, 0, end - 1);
    isPlain &&= this.#follow(viewer, start + 1, 0, 1, 2 * end - 1, 1);
    while (beams.length > 0) {
      const highDown = beams.pop() as number;
      const high = beams.pop() as number;
      const lowDown = beams.pop() as number;
      const low = beams.pop() as number;
      const down = beams.pop() as number;
      isPlain &&= this.#follow(viewer, down, low, lowDown, high, highDown);
    }
    return isPlain;
  }

  /** Marks the first rows, up to one that has a wall or a thin wall, and returns the number of clear rows. */
  #markOpenRows(viewer: number): number {
    const codes = this.#codes;
    const opaque = this.#opaque;
    const edges = this.#edges;
    const marks = this.#marks;
    const mark = this.#mark;
    const stepX = this.#stepX;
    let down = 0;
    for (let row = viewer; down <= this.#lastRow; down++, row += this.#stepY) {
      for (let left = this.#widthAt(down), cell = row; left >= 0; left--, cell = (cell + stepX) | 0) {
        if (opaque[codes[cell]] !== 0 || (edges !== undefined && edges[cell] !== 0)) return down;
        marks[cell] = mark;
      }
    }
    return down;
  }

  /**
   * Follows the beam from the slope low / lowDown to high / highDown. Where walls split it, the lower parts are pushed
   * onto `#beams`. Returns false if it meets a thin wall.
   */
  #follow(viewer: number, down: number, low: number, lowDown: number, high: number, highDown: number): boolean {
    const codes = this.#codes;
    const opaque = this.#opaque;
    const stepX = this.#stepX;
    for (; down <= this.#lastRow; down++) {
      const row = (viewer + Math.imul(down, this.#stepY)) | 0;
      const top = 2 * down - 1;
      const bottom = 2 * down + 1;
      // It touches the cells from `across` to `last`, and holds the centres of those from `firstLit` to `lastLit`.
      let across = Math.max(0, ((low * top + lowDown - 1) / (2 * lowDown)) | 0);
      const last = Math.min(this.#widthAt(down), ((high * bottom + highDown - 1) / (2 * highDown)) | 0);
      const lastLit = Math.min(last, ((high * down) / highDown) | 0);
      if (across > last) return true;
      for (;;) {
        const firstLit = ((low * down + lowDown - 1) / lowDown) | 0;
        const wall = this.#endOfRun(row, across, last, 0);
        if (wall < 0 || !this.#markFloor(row, down, Math.max(across, firstLit), Math.min(wall - 1, lastLit)))
          return false;
        if (wall > last) break;
        across = this.#endOfRun(row, wall, last, 1);
        if (across < 0) return false;
        // Past the diagonal, the first wall of a run hides the centres of the others.
        const lastWall = Math.min(across - 1, lastLit, Math.max(wall, down));
        for (let place = Math.max(wall, firstLit); place <= lastWall; place++)
          this.#marks[row + place * stepX] = this.#mark;

        const shadowStart = 2 * wall - 1;
        const shadowEnd = 2 * across - 1;
        const hasLower = low * bottom <= shadowStart * lowDown;
        const spare = high * top - shadowEnd * highDown;
        // If only one ray is left above the shadow, it is stopped by two walls that meet at a corner on its way.
        const hasUpper =
          across <= last && (spare > 0 || (spare === 0 && opaque[codes[row - this.#stepY + across * stepX]] === 0));
        if (!hasUpper) {
          if (!hasLower) return true;
          high = shadowStart;
          highDown = bottom;
          break;
        }
        if (hasLower) this.#beams.push(down + 1, low, lowDown, shadowStart, bottom);
        low = shadowEnd;
        lowDown = top;
      }
    }
    return true;
  }

  /** The first column, up to one past `last`, whose opacity is not the given one. It is -1 if a thin wall is met. */
  #endOfRun(row: number, across: number, last: number, opacity: number): number {
    const codes = this.#codes;
    const opaque = this.#opaque;
    const edges = this.#edges;
    const stepX = this.#stepX;
    for (let cell = (row + Math.imul(across, stepX)) | 0; across <= last; across++, cell = (cell + stepX) | 0) {
      if (edges !== undefined && edges[cell] !== 0) return -1;
      if (opaque[codes[cell]] !== opacity) break;
    }
    return across;
  }

  /**
   * Marks a lit run of floor, the walls that face it, and the corner of a room at its end. False if a thin wall is met.
   */
  #markFloor(row: number, down: number, first: number, last: number): boolean {
    if (first > last) return true;
    const codes = this.#codes;
    const opaque = this.#opaque;
    const marks = this.#marks;
    const mark = this.#mark;
    const stepX = this.#stepX;
    const stepY = this.#stepY;
    const widthBelow = this.#widthAt(down + 1);
    let cell = (row + Math.imul(first, stepX)) | 0;
    for (let across = first; across <= last; across++, cell = (cell + stepX) | 0) {
      marks[cell] = mark;
      if (across <= widthBelow && opaque[codes[cell + stepY]] !== 0) marks[cell + stepY] = mark;
    }
    if (last === this.#widthAt(down) || opaque[codes[cell]] === 0) return true;
    marks[cell] = mark;
    const corner = cell + stepY;
    if (last >= widthBelow || opaque[codes[corner]] === 0 || opaque[codes[corner - stepX]] === 0) return true;
    if (this.#edges?.[corner]) return false;
    marks[corner] = mark;
    return true;
  }
}
