import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';

// Between two cells a jump takes its diagonal steps first or, in four directions, its horizontal ones.

/** Where a jump turns, unless it is one straight line. */
export function bendOf(map: MoveMap, from: Point, to: Point): Point | undefined {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  const steps = Math.min(across, down);
  if (steps === 0) return undefined;
  if (map.diagonals === 'never') return { x: to.x, y: from.y };
  if (across === down) return undefined;
  return { x: from.x + steps * Math.sign(to.x - from.x), y: from.y + steps * Math.sign(to.y - from.y) };
}

/** Whether every step of a jump is legal. */
export function isClear(map: MoveMap, from: Point, to: Point): boolean {
  const bend = bendOf(map, from, to);
  if (bend) return isClear(map, from, bend) && isClear(map, bend, to);
  const { exits, offsets, stride } = map;
  const step = Math.sign(to.x - from.x) + Math.sign(to.y - from.y) * stride;
  const exit = 1 << offsets.indexOf(step);
  const end = map.indexOf(to.x, to.y);
  let index = map.indexOf(from.x, from.y);
  while (index !== end && exits[index] & exit) index += step;
  return index === end;
}
