// How far apart bodies are, by the whole cells that they are on, the short way round a map that wraps.
import type { Body } from '../bodies/contract/body.js';
import { DIRECTIONS, type Direction, type Point, type Rect } from '../grid/geometry.js';
import { checkGrid, type Grid } from '../grid/grid.js';

/** The whole cells that a body is on. A tracked object's may reach past the map's edge. */
export function blockOf(body: Body): Rect {
  const { cell, size } = body;
  return { x: cell.x, y: cell.y, width: Math.ceil(size.width), height: Math.ceil(size.height) };
}

/** The cell of a block that is nearest to a point. */
export function nearestCell(grid: Grid, block: Rect, to: Point): Point {
  const { geometry } = checkGrid(grid);
  const { x, y, width, height } = block;
  const across = geometry.shortX(to.x - x - (width >> 1)) + (width >> 1);
  const down = geometry.shortY(to.y - y - (height >> 1)) + (height >> 1);
  return {
    x: geometry.wrapX(x + Math.max(0, Math.min(width - 1, across))),
    y: geometry.wrapY(y + Math.max(0, Math.min(height - 1, down))),
  };
}

/** The difference of the map positions of two cells. */
export function offsetBetween(grid: Grid, from: Point, to: Point): Point {
  const { geometry } = checkGrid(grid);
  return {
    x: geometry.shortX(geometry.left(to.x, to.y) - geometry.left(from.x, from.y)),
    y: geometry.shortY(geometry.top(to.x, to.y) - geometry.top(from.x, from.y)),
  };
}

/** The offset between the nearest cells of two blocks. It is 0 on an axis on which they overlap. */
export function gapBetween(grid: Grid, one: Rect, other: Rect): Point {
  const from = nearestCell(grid, one, nearestCell(grid, other, one));
  return offsetBetween(grid, from, nearestCell(grid, other, from));
}

/** The distance between the nearest cells of two blocks: a straight line on squares, and steps on hexes. */
export function rangeBetween(grid: Grid, one: Rect, other: Rect): number {
  if (one.width * one.height * other.width * other.height === 1) return distance(checkGrid(grid), one, other);
  const { x, y } = gapBetween(grid, one, other);
  return grid.geometry.distance(x, y);
}

/** The distance between the nearest cells of two bodies. Sight, `within` and `attack` measure ranges this way. */
export function rangeOf(grid: Grid, one: Body, other: Body): number {
  return rangeBetween(grid, blockOf(one), blockOf(other));
}

/** `grid.distance`, for cells that need not be on the map. */
export function distance(grid: Grid, one: Point, other: Point): number {
  return grid.geometry.between(one.x, one.y, other.x, other.y);
}

/** The straight steps from one cell to another on an empty map. */
export function stepsBetween(grid: Grid, one: Point, other: Point): number {
  const { x, y } = offsetBetween(grid, one, other);
  return grid.geometry.hex ? grid.geometry.distance(x, y) : Math.abs(x) + Math.abs(y);
}

/** The cells of a block that are on the map. */
export function cellsOf(grid: Grid, block: Rect): Point[] {
  const { geometry } = checkGrid(grid);
  const { x, y, width, height } = block;
  const cells: Point[] = [];
  for (let place = 0; place < width * height; place++) {
    const index = geometry.indexOf(x + (place % width), y + Math.floor(place / width));
    if (index >= 0) cells.push(geometry.cellAt(index));
  }
  return cells;
}

/** Whether two points have the same coordinates. */
export function isSameCell(one: Point, other: Point): boolean {
  return one.x === other.x && one.y === other.y;
}

/** The direction that is nearest to the line from one cell to another. Undefined if they are the same. */
export function directionTo(grid: Grid, from: Point, to: Point): Direction | undefined {
  const { geometry } = grid;
  const { x, y } = offsetBetween(grid, from, to);
  const length = geometry.length(x, y);
  let [best, least] = [-1, Infinity];
  for (const way of geometry.hex ? geometry.sides : DIRECTIONS.keys()) {
    const scale = length / geometry.length(geometry.moveX[way], geometry.moveY[way]);
    const miss = geometry.length(geometry.moveX[way] * scale - x, geometry.moveY[way] * scale - y);
    if (length > 0 && miss < least) [best, least] = [way, miss];
  }
  return DIRECTIONS[best];
}
