import { checkOptions } from '../arguments.js';
import { checkCell, checkRect, type Point } from '../grid/geometry.js';
import type { Random } from '../random.js';
import type { Placement } from './contract.js';
import type { Mover } from './navigation.js';

const RANDOM_TRIES = 64;

/** Finds a cell for a new body. `isFree` says whether one is clear of walls and other bodies. */
export function findPlace(
  placement: Placement,
  mover: Mover,
  isFree: (cell: Point) => boolean,
  random: Random,
): Point | undefined {
  const { grid, size } = mover.map;
  checkOptions('at', placement, ['near', 'inside', 'reachableFrom']);
  const { near, inside = { x: 0, y: 0, width: grid.width, height: grid.height }, reachableFrom } = placement;
  checkRect('inside', inside, grid);
  if (near) checkCell('near', near, grid);
  if (reachableFrom) checkCell('reachableFrom', reachableFrom, grid);
  // A place near a cell is no use if it is on the other side of a wall.
  const anchor = reachableFrom ?? near;
  const source = anchor && mover.finder.nearestOpen(anchor);
  const right = inside.x + inside.width - size.width;
  const bottom = inside.y + inside.height - size.height;
  const suits = (cell: Point): boolean => isFree(cell) && (!source || mover.finder.canReach(source, cell));
  const suitable = (left: number, top: number, lastX: number, lastY: number): Point[] => {
    const cells: Point[] = [];
    for (let y = Math.max(top, inside.y); y <= Math.min(lastY, bottom); y++) {
      for (let x = Math.max(left, inside.x); x <= Math.min(lastX, right); x++)
        if (suits({ x, y })) cells.push({ x, y });
    }
    return cells;
  };
  if (right < inside.x || bottom < inside.y) return undefined;

  if (near) {
    const distance = ({ x, y }: Point): number => (x - near.x) * (x - near.x) + (y - near.y) * (y - near.y);
    for (let radius = 1; ; radius *= 2) {
      const cells = suitable(near.x - radius, near.y - radius, near.x + radius, near.y + radius);
      const best = cells.reduce((one, other) => (distance(other) < distance(one) ? other : one), cells[0]);
      if (radius > grid.width + grid.height || (best && distance(best) <= radius * radius)) return best;
    }
  }
  for (let tries = 0; tries < RANDOM_TRIES; tries++) {
    const cell = { x: random.integer(inside.x, right), y: random.integer(inside.y, bottom) };
    if (suits(cell)) return cell;
  }
  const cells = suitable(0, 0, right, bottom);
  return cells.length > 0 ? random.pick(cells) : undefined;
}
