import type { Bot } from '../../bodies/contract/bot.js';
import type { Point } from '../../grid/geometry.js';
import { cellSeesCell } from '../../toolkit/index.js';

/**
 * The cells that someone could have walked to from `origin` and that cannot be seen from any of some lookouts, nearest
 * first. No way leads through a cell of `stopAt`.
 */
export function hidingPlaces(
  { finder }: Bot,
  origin: Point,
  range: number,
  sight: number,
  lookouts: readonly Point[],
  stopAt: readonly Point[] = [],
): Point[] {
  const { grid } = finder;
  const isSeen = (cell: Point): boolean =>
    lookouts.some((lookout) => grid.distance(lookout, cell) <= sight && cellSeesCell(grid, lookout, cell));
  return finder
    .cellsWithin(origin, range, { stopAt })
    .filter((cell) => !isSeen(cell))
    .map(({ x, y }) => ({ x, y }));
}
