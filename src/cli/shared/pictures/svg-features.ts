// The path data of hexes, thin walls and seams.

import { type CellShape, forEachThinWall, type Pen } from '../../../debug/cell-shape.js';
import type { Point } from '../../../grid/geometry.js';
import type { Grid } from '../../../grid/grid.js';
import type { Geometry } from '../../../grid/layout.js';
import { round, runsByColor } from './svg-parts.js';

/** Gathers path data in pixels, from lines that are given in map positions. */
export class SvgPen implements Pen {
  data = '';
  readonly #toPixels: (place: Point) => Point;

  constructor(toPixels: (place: Point) => Point) {
    this.#toPixels = toPixels;
  }

  moveTo(x: number, y: number): void {
    this.#add('M', x, y);
  }

  lineTo(x: number, y: number): void {
    this.#add('L', x, y);
  }

  #add(command: string, u: number, v: number): void {
    const { x, y } = this.#toPixels({ x: u, y: v });
    this.data += `${command}${round(x)} ${round(y)}`;
  }
}

/** The map position of the bottom-right corner of a map's picture. */
export function farCorner({ hex, pointed, width, height }: Geometry): Point {
  // Shifted hexes reach half a cell further, and the tips of the last line a sixth.
  const [moreX, moreY] = !hex ? [0, 0] : pointed ? [1 / 2, 1 / 6] : [1 / 6, 1 / 2];
  return { x: width + moreX, y: height + moreY };
}

/** The transform from the units of `hexRuns` to map positions. */
export const hexUnits = ({ pointed }: Geometry): string =>
  pointed ? `scale(0.5 ${1 / 3})` : `matrix(0 0.5 ${1 / 3} 0 0 0)`;

/**
 * For each colour, the outlines of the runs of hexes that have it along a row or, with flat tops, down a column. A hex
 * is 2 units along its line, and lines are 3 apart. `tips` false draws bricks, which is enough where hexes are tiny.
 */
export function hexRuns(
  geometry: Geometry,
  colorAt: (cell: number) => string | undefined,
  tips: boolean,
): Map<string, string> {
  const { pointed, width, height } = geometry;
  const draw = (line: number, start: number, end: number): string => {
    const from = 2 * (start + (pointed ? geometry.left(0, line) : geometry.top(line, 0)));
    const count = end - start;
    return tips
      ? `M${from} ${3 * line}.5l${'1-1 1 1 '.repeat(count)}v2l${'-1 1-1-1'.repeat(count)}z`
      : `M${from} ${3 * line}h${2 * count}v3h-${2 * count}z`;
  };
  return pointed
    ? runsByColor(height, width, (y, x) => colorAt(y * width + x), draw)
    : runsByColor(width, height, (x, y) => colorAt(y * width + x), draw);
}

/** The thin walls of each terrain, by its code. */
export function thinWallPaths(grid: Grid, shape: CellShape, toPixels: (place: Point) => Point): Map<number, SvgPen> {
  const pens = new Map<number, SvgPen>();
  forEachThinWall(grid, { x: 0, y: 0, width: grid.width, height: grid.height }, (x, y, direction, { name }) => {
    const code = grid.codeOf(name);
    if (!pens.has(code)) pens.set(code, new SvgPen(toPixels));
    shape.side(pens.get(code) as SvgPen, x, y, direction);
  });
  return pens;
}
