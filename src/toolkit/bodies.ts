// Measurements of bodies that allow for hexes and for maps that wrap.
import type { Body } from '../bodies/contract/body.js';
import { isInRange } from '../graph/nearness.js';
import type { Point } from '../grid/geometry.js';
import { checkGrid, type Grid } from '../grid/grid.js';
import { blockOf, cellsOf } from '../senses/spacing.js';

/**
 * Whether a body on the cell `from` would have a target within range, with a clear line. That is what `within` asks
 * for.
 */
export function hasShot(grid: Grid, body: Body, from: Point, target: Body, range: number): boolean {
  const own = blockOf(body);
  return cellsOf(grid, blockOf(target)).some((cell) => isInRange(grid, own, from, cell, range, false));
}

/** How far a body is from where its `bounds` were earlier, in cells in a straight line. */
export function distanceMoved(grid: Grid, body: Body, earlier: Point): number {
  const { bounds } = body;
  const { geometry } = checkGrid(grid);
  return geometry.length(geometry.shortX(bounds.x - earlier.x), geometry.shortY(bounds.y - earlier.y));
}

/** The share of its step to `next` that a body has yet to walk, from 0 to 1. */
export function restOfStep(grid: Grid, body: Body): number {
  const { next, bounds, size } = body;
  const { geometry } = checkGrid(grid);
  const across = geometry.left(next.x, next.y) + (Math.ceil(size.width) - size.width) / 2 - bounds.x;
  const down = geometry.top(next.x, next.y) + (Math.ceil(size.height) - size.height) / 2 - bounds.y;
  return Math.min(1, Math.max(Math.abs(geometry.shortX(across)), Math.abs(geometry.shortY(down))));
}
