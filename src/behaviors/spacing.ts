import type { Point, Rect } from '../grid/geometry.js';
import type { Body } from '../world/contract.js';

/** The whole cells that a body is on. A tracked object's may reach past the map's edge. */
export function blockOf({ cell, size }: Body): Rect {
  return { x: cell.x, y: cell.y, width: Math.ceil(size.width), height: Math.ceil(size.height) };
}

/** The cell of a block that is nearest to a point. */
export function nearestCell({ x, y, width, height }: Rect, to: Point): Point {
  return { x: Math.max(x, Math.min(x + width - 1, to.x)), y: Math.max(y, Math.min(y + height - 1, to.y)) };
}

/** The offset between the nearest cells of two blocks: nothing where they overlap. */
export function gapBetween(one: Rect, other: Rect): Point {
  const from = nearestCell(one, other);
  const to = nearestCell(other, from);
  return { x: to.x - from.x, y: to.y - from.y };
}

/** The straight-line distance between two points, or the length of an offset. */
export function distance(one: Point, other: Point = { x: 0, y: 0 }): number {
  const x = one.x - other.x;
  const y = one.y - other.y;
  return Math.sqrt(x * x + y * y);
}
