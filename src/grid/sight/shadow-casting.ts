// Shadow casting (Bergström, "FOV using recursive shadowcasting", 2001), row by row and with exact shapes, so that it
// finds just the cells to which `lineOfSight` holds.
//
// The view is cut into sectors: eight on squares and six on hexes. In a sector, a cell is `depth` steps forward and
// `offset` steps to the side, with an offset from 0 to the depth, and a ray is known by its slope, offset / depth. Each
// row takes the shadows of its opaque cells and thin walls out of the ranges of slopes that are still lit. A slope is
// one division of small integers, so equal slopes are equal numbers. A range may shrink to one ray, which touches
// corners on both hands. Only its line can tell whether it gets through, so that line is walked.

import { resized } from '../../resized.js';
import type { Point } from '../geometry.js';
import type { Grid } from '../grid.js';
import { isClearLine } from './clear-line.js';
import { LitRanges } from './lit-ranges.js';
import {
  hasOpaqueEdge,
  indexAt,
  isInFront,
  isOpaque,
  isOpenCorner,
  isRoomCorner,
  sideDirection,
  squaredRadius,
  stepU,
  stepV,
} from './obstacles.js';

/** A part of the full circle of view. Directions are differences of places. */
export interface ViewFilter {
  contains(du: number, dv: number): boolean;
  /** Whether it may contain something within 30 degrees of a direction. */
  isNear(du: number, dv: number): boolean;
}

/** Finds what viewers see. It allocates no memory once its lists have grown. */
export class ShadowCaster {
  /** The indices of the cells that the last viewer saw, some of them more than once, in the first `count` places. */
  cells = new Int32Array(16);
  count = 0;
  readonly #grid: Grid;
  readonly #marks: Uint8Array | undefined;
  readonly #mark: number;
  readonly #lit = new LitRanges();

  /** The viewer's place, and its range as the most steps on hexes or the greatest square of a distance on squares. */
  #viewerU = 0;
  #viewerV = 0;
  #range = 0;
  #filter: ViewFilter | undefined;
  /** Whether the view reaches half way round a map that wraps. */
  #goesRound = false;
  /** Where the rays start. That is beside the viewer while one in an opaque cell looks out of a face. */
  #u = 0;
  #v = 0;
  #seesWalls = true;
  /** Whether every cell in range that the rays reach is in view. */
  #seesAll = true;

  /** The sector's directions: one row deeper, one cell along a row, and both at once (on hexes). */
  #forward = 0;
  #along = 0;
  #slanted = 0;

  /** Given `marks`, it writes `mark` there for each cell that is seen, and leaves `cells` empty. */
  constructor(grid: Grid, marks?: Uint8Array, mark = 1) {
    this.#marks = marks;
    this.#mark = mark;
    this.#grid = grid;
  }

  /** Fills `cells` with what is seen from a cell, up to a radius. */
  cast(x: number, y: number, radius: number, filter?: ViewFilter): void {
    const grid = this.#grid;
    const { geometry, width, height } = grid;
    const u = (2 * geometry.left(x, y)) | 0;
    const v = (2 * geometry.top(x, y)) | 0;
    const reach = Math.min(radius, width + height);
    this.#range = geometry.hex ? Math.floor(reach) : squaredRadius(reach);
    this.#goesRound = (geometry.wrapsX && 2 * reach > width) || (geometry.wrapsY && 2 * reach > height);
    this.#filter = filter;
    this.#viewerU = u;
    this.#viewerV = v;
    this.#seesWalls = !isOpaque(grid, y * width + x);
    this.count = 0;
    if (!this.#marks) this.#reserve(Math.min(4 * reach * reach, 1024) | 0);
    this.#add(y * width + x);
    this.#castFrom(u, v);
    // A viewer in an opaque cell sees whoever sees one of that cell's faces, or sees it as the corner of a room.
    for (let direction = 0; direction < 8 && !this.#seesWalls; direction++) {
      const du = stepU(geometry, direction);
      const dv = stepV(geometry, direction);
      const shows = geometry.sides.includes(direction)
        ? !hasOpaqueEdge(grid, y * width + x, direction)
        : !geometry.hex && isRoomCorner(grid, u, v, du, dv);
      if (!shows || isOpaque(grid, indexAt(grid, u + du, v + dv))) continue;
      this.#see(u + du, v + dv);
      this.#castFrom(u + du, v + dv);
    }
    this.#filter = undefined;
  }

  #castFrom(u: number, v: number): void {
    const { geometry } = this.#grid;
    const atViewer = u === this.#viewerU && v === this.#viewerV;
    const filter = atViewer ? this.#filter : undefined;
    this.#seesAll = atViewer && !filter && !this.#goesRound;
    this.#u = u;
    this.#v = v;
    for (let sector = 0; sector < (geometry.hex ? 6 : 8); sector++) {
      const forward = sideDirection(geometry, sector);
      const along = sideDirection(geometry, sector + (geometry.hex ? 2 : sector < 4 ? 1 : -1));
      this.#forward = forward;
      this.#along = along;
      this.#slanted = sideDirection(geometry, sector + 1);
      if (!geometry.hex && sector < 4) this.#walkDiagonal();
      if (filter) {
        const middleU = 2 * stepU(geometry, forward) + stepU(geometry, along);
        const middleV = 2 * stepV(geometry, forward) + stepV(geometry, along);
        if (!filter.isNear(middleU, middleV)) continue;
      }
      this.#castSector();
    }
    this.#u = this.#viewerU;
    this.#v = this.#viewerV;
  }

  /**
   * A diagonal of squares meets a corner at every step, and may pass each on either side, so it belongs to no one
   * sector.
   */
  #walkDiagonal(): void {
    const grid = this.#grid;
    const edges = grid.edgeTable?.sides;
    const forward = this.#forward;
    const along = this.#along;
    const du = stepU(grid.geometry, forward) + stepU(grid.geometry, along);
    const dv = stepV(grid.geometry, forward) + stepV(grid.geometry, along);
    for (let depth = 0, u = this.#u, v = this.#v; 2 * depth * depth < this.#range; depth++) {
      const beside = indexAt(grid, u + du, v);
      const below = indexAt(grid, u, v + dv);
      if (isOpaque(grid, beside) || isOpaque(grid, below) || (edges && edges[beside] | edges[below])) {
        this.#seeWallsBeside(u, v, depth, depth, true, true);
        if (!isOpenCorner(grid, u, v, forward, along)) return;
      }
      u += du;
      v += dv;
      const cell = indexAt(grid, u, v);
      if (!this.#seesAll) this.#see(u, v);
      else if (cell >= 0 && 2 * (depth + 1) * (depth + 1) <= this.#range) this.#add(cell);
      if (isOpaque(grid, cell) || (this.#goesRound && this.#isPastHalfWay(u, v, 2))) return;
    }
  }

  /**
   * Lists the cells of a sector's first rows, as long as there is nothing in their way, and gives the depth of the row
   * that has something. It is all that a sector needs on open ground.
   */
  #seeOpenRows(deepest: number): number {
    const { geometry, codes, opaque, width, height, edgeTable } = this.#grid;
    const { hex } = geometry;
    const edges = edgeTable?.sides;
    const forwardU = stepU(geometry, this.#forward);
    const forwardV = stepV(geometry, this.#forward);
    const alongU = stepU(geometry, this.#along);
    const alongV = stepV(geometry, this.#along);
    const twoSteps = alongV * width + alongU;
    const range = this.#range;
    const marks = this.#marks;
    const mark = this.#mark;
    let depth = 1;
    for (let widest = 0, rowU = this.#u, rowV = this.#v; depth <= deepest; depth++) {
      rowU += forwardU;
      rowV += forwardV;
      widest++;
      while (!hex && depth * depth + widest * widest > range) widest--;
      const x = rowU >> 1;
      const y = rowV >> 1;
      const endX = (rowU + widest * alongU) >> 1;
      const endY = (rowV + widest * alongV) >> 1;
      if ((x | y | endX | endY) < 0 || x >= width || endX >= width || y >= height || endY >= height) break;
      const cells = marks ? this.cells : this.#reserve(widest + 1);
      let count = this.count;
      let cell = y * width + x;
      // Along a slanted row of hexes, two steps of the index take turns.
      let step = ((rowV + alongV) >> 1) * width + ((rowU + alongU) >> 1) - cell;
      for (let left = widest; left >= 0; left--, cell += step, step = twoSteps - step) {
        if (opaque[codes[cell]] !== 0 || (edges !== undefined && edges[cell] !== 0)) return depth;
        if (marks) marks[cell] = mark;
        else cells[count++] = cell;
      }
      this.count = count;
    }
    return depth;
  }

  #castSector(): void {
    const grid = this.#grid;
    const { geometry, codes, opaque, width, height } = grid;
    const { hex } = geometry;
    const edges = grid.edgeTable?.sides;
    const goesRound = this.#goesRound;
    const seesAll = this.#seesAll;
    const deepest = (hex ? this.#range : Math.sqrt(this.#range)) | 0;
    // Row 0 is the cell that the rays start in. Only its thin walls count.
    let depth = edges?.[indexAt(grid, this.#u, this.#v)] ? 0 : seesAll ? this.#seeOpenRows(deepest) : 1;
    if (depth > deepest) return;
    const forwardU = stepU(geometry, this.#forward);
    const forwardV = stepV(geometry, this.#forward);
    const alongU = stepU(geometry, this.#along);
    const alongV = stepV(geometry, this.#along);
    const lit = this.#lit;
    lit.reset();
    for (; depth <= deepest && lit.nextRow(); depth++) {
      const widest = hex ? depth : Math.min(depth, Math.sqrt(this.#range - depth * depth) | 0);
      const rowU = this.#u + depth * forwardU;
      const rowV = this.#v + depth * forwardV;
      while (lit.nextRange()) {
        const { low, high } = lit;
        // The cells from `first` to `last` may cast a shadow on the range. It holds the centres of all but the outer
        // two.
        const first = (low * depth) | 0;
        const beyond = Math.ceil(high * depth) | 0;
        const last = Math.min(widest, beyond);
        const firstSeen = first / depth < low ? first + 1 : first;
        const lastSeen = Math.min(beyond / depth > high ? beyond - 1 : beyond, last, hex ? depth : depth - 1);
        if (first > last) break;
        if (low === high && firstSeen <= lastSeen) {
          const du = depth * forwardU + firstSeen * alongU;
          const dv = depth * forwardV + firstSeen * alongV;
          if (indexAt(grid, this.#u + du, this.#v + dv) < 0 || !isClearLine(grid, this.#u, this.#v, du, dv)) continue;
        }
        // A run is a stretch of seen cells with nothing opaque. Only at its ends can a wall show a face but not its
        // centre.
        let inRun = false;
        let u = rowU + first * alongU;
        let v = rowV + first * alongV;
        for (let offset = first; offset <= last; offset++, u += alongU, v += alongV) {
          const x = u >> 1;
          const y = v >> 1;
          let cell = x >= 0 && y >= 0 && x < width && y < height ? y * width + x : indexAt(grid, u, v);
          if (goesRound && this.#isPastHalfWay(u, v, 6)) cell = -1;
          const seen = offset >= firstSeen && offset <= lastSeen && cell >= 0;
          const blocks = cell < 0 || (opaque[codes[cell]] !== 0 && depth > 0);
          const fenced = edges !== undefined && !blocks && edges[cell] !== 0;
          if (seen) {
            if (seesAll) this.#add(cell);
            else this.#see(u, v);
            if (!blocks && !fenced) {
              if (!inRun && offset > 0) this.#seeWallsBeside(u, v, depth, offset, true, false);
              inRun = true;
              continue;
            }
          }
          if (inRun && (blocks || hex)) this.#seeWallsBeside(u - alongU, v - alongV, depth, offset - 1, false, true);
          inRun = false;
          if (blocks) this.#shadeCell(depth, offset);
          else if (fenced) {
            if (seen) this.#seeWallsBeside(u, v, depth, offset, true, true);
            this.#shadeEdges(cell, depth, offset);
          }
        }
        if (inRun && last < widest) this.#seeWallsBeside(u - alongU, v - alongV, depth, last, false, true);
        if (hex || lit.low < 1) lit.keepRest();
      }
    }
  }

  /** Corners are given in halves of a cell on squares, and in thirds on hexes. */
  #shadeCell(depth: number, offset: number): void {
    if (this.#grid.geometry.hex) {
      // Which corners are the outermost changes in the middle of the sector.
      const lowIsNear = +(2 * offset <= depth);
      const highIsFar = +(2 * offset < depth);
      const d = 3 * depth;
      const o = 3 * offset;
      this.#lit.shade(d + 1 - 2 * lowIsNear, o - 1 - lowIsNear, d - 1 + 2 * highIsFar, o + 1 + highIsFar);
    } else this.#lit.shade(2 * depth + 1, 2 * offset - 1, 2 * depth - 1, 2 * offset + 1);
  }

  /** Each cell casts the shadows of its edges to the next row, and of its edge to the cell before it in its own row. */
  #shadeEdges(cell: number, depth: number, offset: number): void {
    const grid = this.#grid;
    const parts = grid.geometry.hex ? 3 : 2;
    const d = parts * depth;
    const o = parts * offset;
    if (offset > 0 && hasOpaqueEdge(grid, cell, this.#along ^ 2)) this.#lit.shade(d + 1, o - 1, d - 1, o + 1 - parts);
    if (hasOpaqueEdge(grid, cell, this.#forward)) this.#lit.shade(d + 1, o - 1, d + parts - 1, o + 1);
    if (parts === 3 && hasOpaqueEdge(grid, cell, this.#slanted)) this.#lit.shade(d + 2, o + 1, d + 1, o + 2);
  }

  /** Sees the walls that have a face to a clear, seen cell: those at lower slopes than it, or at higher ones. */
  #seeWallsBeside(u: number, v: number, depth: number, offset: number, lower: boolean, higher: boolean): void {
    if (!this.#seesWalls) return;
    const grid = this.#grid;
    const { geometry } = grid;
    if (lower) this.#seeFace(u, v, this.#forward);
    if (geometry.hex) {
      if (lower && 2 * offset <= depth + 1) this.#seeFace(u, v, this.#along ^ 2);
      if (higher && 2 * offset >= depth - 1) this.#seeFace(u, v, this.#along);
      if (higher) this.#seeFace(u, v, this.#slanted);
    } else if (higher && this.#seeFace(u, v, this.#along)) {
      const du = stepU(geometry, this.#forward) + stepU(geometry, this.#along);
      const dv = stepV(geometry, this.#forward) + stepV(geometry, this.#along);
      if (isOpaque(grid, indexAt(grid, u + du, v + dv)) && isRoomCorner(grid, u, v, du, dv)) this.#see(u + du, v + dv);
    }
  }

  /** Sees a cell's neighbour if that is opaque and no thin wall hides it, and tells whether it is so. */
  #seeFace(u: number, v: number, direction: number): boolean {
    const grid = this.#grid;
    const wallU = u + stepU(grid.geometry, direction);
    const wallV = v + stepV(grid.geometry, direction);
    const wall = indexAt(grid, wallU, wallV);
    if (wall < 0 || !isOpaque(grid, wall) || hasOpaqueEdge(grid, wall, direction ^ 2)) return false;
    this.#see(wallU, wallV);
    return true;
  }

  /** Lists a place that the rays have reached, if it is on the map and in the viewer's view. */
  #see(u: number, v: number): void {
    const grid = this.#grid;
    const { geometry } = grid;
    const cell = indexAt(grid, u, v);
    const du = u - this.#viewerU;
    const dv = v - this.#viewerV;
    const distance = geometry.hex ? geometry.distance(du, dv) / 2 : (du * du + dv * dv) / 4;
    if (cell < 0 || distance > this.#range || (this.#goesRound && this.#isPastHalfWay(u, v, 0))) return;
    if (this.#filter && !this.#filter.contains(du, dv)) return;
    const faceU = this.#u - this.#viewerU;
    const faceV = this.#v - this.#viewerV;
    if (faceU !== 0 || faceV !== 0) {
      const fromCorner = !geometry.hex && faceU !== 0 && faceV !== 0;
      const inFront = fromCorner
        ? du * faceU > 0 && dv * faceV > 0
        : isInFront(geometry, du - faceU, dv - faceV, du, dv);
      if (!inFront || isOpaque(grid, cell)) return;
    }
    this.#add(cell);
  }

  #add(cell: number): void {
    if (this.#marks) this.#marks[cell] = this.#mark;
    else this.#reserve(1)[this.count++] = cell;
  }

  #reserve(more: number): Int32Array {
    if (this.count + more > this.cells.length) this.cells = resized(this.cells, 2 * (this.count + more));
    return this.cells;
  }

  /** Whether a place lies more than a margin past half way round a map that wraps. */
  #isPastHalfWay(u: number, v: number, margin: number): boolean {
    const { wrapsX, wrapsY, width, height } = this.#grid.geometry;
    return (
      (wrapsX && Math.abs(u - this.#viewerU) > width + margin) ||
      (wrapsY && Math.abs(v - this.#viewerV) > height + margin)
    );
  }
}

/** Visits every cell up to a radius to which `lineOfSight` holds, some of them more than once. */
export function forEachVisible(grid: Grid, from: Point, radius: number, visit: (x: number, y: number) => void): void {
  const caster = new ShadowCaster(grid);
  caster.cast(from.x, from.y, radius);
  for (let place = 0; place < caster.count; place++) {
    const cell = caster.cells[place];
    visit(cell % grid.width, (cell / grid.width) | 0);
  }
}
