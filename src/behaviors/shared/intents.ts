import type { Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { Point } from '../../grid/geometry.js';
import { blockOf, directionTo, isSameCell, nearestCell } from '../../toolkit/index.js';

// Each is a new object, since the `ended` event names the behaviour that made it.
export const success = (): Intent => ({ outcome: 'success', doing: 'idle' });
export const failure = (): Intent => ({ outcome: 'failure', doing: 'idle' });

/** A copy of an intent with some changes. V8 takes twenty times as long over a spread that is followed by a new key. */
export function amended(intent: Intent | undefined, changes: Intent): Intent {
  return Object.assign({}, intent, changes);
}

/** The intent of a part that may have ended, for a behaviour that goes on. */
export function ongoing(intent: Intent): Intent {
  return intent.outcome === undefined ? intent : { ...intent, outcome: undefined };
}

/** The intent to stand and face a body. */
export function facing({ bot, world: { grid } }: Decision, target: Body, doing: string): Intent {
  const to = nearestCell(grid, blockOf(target), bot.cell);
  return { face: directionTo(grid, nearestCell(grid, blockOf(bot), to), to), target, doing };
}

/** Whether a bot that is heading for a cell is on it, is as near as others allow, or is stuck. */
export function isDoneWalking({ bot, reached }: Decision, to: Point): boolean {
  return isSameCell(bot.cell, to) || reached({ to }) || bot.state === 'stuck';
}
