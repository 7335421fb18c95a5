import type { Body } from '../bodies/contract/body.js';
import type { Bot } from '../bodies/contract/bot.js';
import { DIRECTIONS, type Point, type Rect } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import { inCone } from '../grid/sight/cone.js';
import { cellSeesCell } from '../grid/sight/line-of-sight.js';
import { nearestCell, offsetBetween } from './spacing.js';

/**
 * Whether a clear line joins the blocks of a viewer and another body, between their nearest cells or any of their
 * corners, within an angle of `cone` degrees about the way that the viewer faces.
 */
export function sees(grid: Grid, viewer: Body, own: Rect, other: Rect, cone: number): boolean {
  for (let start = 0; start < countEnds(own); start++) {
    const from = endOfLine(grid, own, other, start);
    for (let end = 0; end < countEnds(other); end++) {
      const to = endOfLine(grid, other, from, end);
      if (!grid.contains(to.x, to.y) || (cone < 360 && !isInCone(grid, viewer, from, to, cone))) continue;
      if (cellSeesCell(grid, from, to)) return true;
    }
  }
  return false;
}

function isInCone(grid: Grid, viewer: Body, from: Point, to: Point, cone: number): boolean {
  const { geometry } = grid;
  const ahead = DIRECTIONS.indexOf(viewer.facing);
  // A bot that moves freely may look along any angle.
  const forward = (viewer as Bot).movement
    ? (viewer as Bot).forward
    : { x: geometry.moveX[ahead], y: geometry.moveY[ahead] };
  // Angles on hexes are those of regular hexes on the screen.
  const scaleX = geometry.length(1, 0);
  const scaleY = geometry.length(0, 1);
  const { x, y } = offsetBetween(grid, from, to);
  return inCone(forward.x * scaleX, forward.y * scaleY, x * scaleX, y * scaleY, cone);
}

const countEnds = ({ width, height }: Rect): number => (width * height > 1 ? 5 : 1);

/** A cell of a block at which a line may end. Number 0 is the one nearest to a point, and 1 to 4 are the corners. */
function endOfLine(grid: Grid, block: Rect, towards: Point, number: number): Point {
  if (number === 0) return nearestCell(grid, block, towards);
  return {
    x: grid.geometry.wrapX(block.x + (number & 1) * (block.width - 1)),
    y: grid.geometry.wrapY(block.y + ((number >> 1) & 1) * (block.height - 1)),
  };
}
