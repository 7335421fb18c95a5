// Keeping a direction for a number of moves, as the tanks of Battle City do.

import type { Decision } from '../../bodies/contract/behavior.js';
import type { Direction } from '../../grid/geometry.js';

/** A direction that is kept for a number of moves. */
export interface Course {
  direction: Direction | null;
  /** The moves that are left. */
  counter: number;
  /** `bot.moves` at the last decision. */
  moves: number;
}

export const newCourse = (): Course => ({ direction: null, counter: 0, moves: -1 });

/**
 * Counts down the moves made since the last decision, and says whether there were any. A failed move ends the count.
 */
export function countMoves({ bot, blocked }: Decision, course: Course): boolean {
  const made = bot.moves - course.moves;
  course.moves = bot.moves;
  course.counter = blocked ? 0 : Math.max(0, course.counter - made);
  return made > 0;
}

/** A fresh number of moves. The default span suits the map's size. */
export function drawCount({ world: { grid }, random }: Decision, span?: readonly number[]): number {
  const [least, most] = span ?? [2, Math.max(4, Math.min(24, grid.width >> 1, grid.height >> 1))];
  return random.integer(least, most);
}
