// The steps that a bot with no goal may choose from.

import type { Decision } from '../../bodies/contract/behavior.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { Direction } from '../../grid/geometry.js';
import { costAt, directionsOf, stepFrom } from '../../toolkit/index.js';

/** Ground that costs more than this many times the ground beside it is a hazard, which a bot with no goal keeps off. */
const HAZARD_RATIO = 9;

/**
 * The most that a cell may cost for a bot with no goal to step onto it, when it could be on the cheapest of some
 * others.
 */
export const mostToPay = (costs: readonly number[]): number => HAZARD_RATIO * Math.max(1, Math.min(...costs));

/**
 * Those of some directions that do not lead onto ground that a path would keep off, such as lava. Walls are not left
 * out.
 */
export function safeDirections({ finder, cell }: Bot, among: readonly Direction[]): Direction[] {
  const costs = among.map((direction) => {
    const step = stepFrom(finder, cell, direction);
    return step ? step.cost / step.length : Infinity;
  });
  const most = mostToPay([costAt(finder, cell), ...costs]);
  return among.filter((_, place) => costs[place] <= most || costs[place] === Infinity);
}

/** The safe steps that walls allow, less one that has just run into a body, unless there is no other. */
export function openDirections(
  { bot, world, blocked }: Decision,
  among: readonly Direction[] = directionsOf(world.grid, bot.diagonals),
): Direction[] {
  const open = safeDirections(bot, among).filter((direction) => bot.canStep(direction));
  return blocked && open.length > 1 ? open.filter((direction) => direction !== bot.facing) : open;
}

/** The direction of a checkpoint under the bot, if that way is open. */
export function checkpointDirection({ bot, world }: Decision, open: readonly Direction[]): Direction | undefined {
  const direction = world.checkpoints.directionFor(bot);
  return open.find((way) => way === direction);
}
