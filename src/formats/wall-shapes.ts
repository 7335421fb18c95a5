import type { Point, Size } from '../grid/geometry.js';
import { LevelError } from './level-error.js';
import { boxAround, fillPolygon, type Outline, type SpanVisitor, traceLine } from './shapes.js';

/** In steps of about one edge tested against one row. A few lines of a file can describe hours of filling. */
const MAX_WORK = 1 << 26;
const CELLS_A_STEP = 64;

/** The mean thickness, in cells, under which a polygon may run between the centres. A whole cell has 0.5. */
const THIN = 0.4;

const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});
const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

/** The line down the middle of a rectangle less than a cell thick, stopping short of the cells that it only nicks. */
function spineOf([a, b, c, d]: readonly Point[]): Point[] {
  if (Math.min(distance(a, b), distance(b, c)) > 0.999) return [];
  const [start, end] =
    distance(a, b) > distance(b, c)
      ? [between(a, d, 0.5), between(b, c, 0.5)]
      : [between(a, b, 0.5), between(d, c, 0.5)];
  const inset = 0.5 / Math.max(1, distance(start, end));
  return [between(start, end, inset), between(end, start, inset)];
}

/** The edge of a thin polygon, drawn in a hair so that it stays out of the cells that it only touches. */
function rimOf(corners: readonly Point[]): Point[] {
  let [doubleArea, perimeter] = [0, 0];
  corners.forEach((to, index) => {
    const from = corners.at(index - 1) as Point;
    doubleArea += from.x * to.y - to.x * from.y;
    perimeter += distance(from, to);
  });
  if (Math.abs(doubleArea) > THIN * perimeter) return [];
  const { left, top, right, bottom } = boxAround(corners);
  const centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  return [...corners, corners[0]].map((corner) => between(corner, centre, 1e-6));
}

/** Finds the cells that shapes block: those whose centres they cover, and those along any part too thin for that. */
export class WallShapes {
  readonly #file: string;
  readonly #size: Size;
  #work = 0;

  constructor(file: string, size: Size) {
    this.#file = file;
    this.#size = size;
  }

  /** Sets the blocked cells to `value`. */
  paint({ shape, corners }: Outline, cells: Uint8Array, value: number): void {
    const size = this.#size;
    const visit: SpanVisitor = (y, left, right) => {
      this.spend(1 + (right - left) / CELLS_A_STEP);
      cells.fill(value, y * size.width + left, y * size.width + right);
    };
    const { top, bottom } = boxAround(corners);
    this.spend(corners.length * Math.min(size.height, bottom - top + 1));
    const open = shape === 'point' || shape === 'polyline';
    if (!open) fillPolygon(corners, size, visit);
    const line = open ? corners : shape === 'rectangle' ? spineOf(corners) : rimOf(corners);
    for (const [index, to] of line.entries()) traceLine(line[Math.max(0, index - 1)], to, size, visit);
  }

  /** Counts work against the limit. */
  spend(steps: number): void {
    this.#work += steps;
    if (this.#work > MAX_WORK) throw new LevelError(this.#file, 'its shapes cover the map too many times over');
  }
}
