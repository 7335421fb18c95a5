import type { Point } from '../grid/geometry.js';
import type { Body, Bot, Decision } from '../world/contract.js';
import { findEscapes, HORIZON, threatField, threatOf } from './escapes.js';
import { lender } from './scratch-field.js';

/** The cell that a hunter makes for instead of the runner, if any, and the tick at which it thinks again. */
export interface Approach {
  via?: Point;
  until: number;
}

/**
 * Chooses a hunter's approach. Its mates leave the runner a tree of ways out, and it makes for the cell that shuts off
 * most of the tree for how late it would get there. A mate on the same side has shut that side already, so the pack
 * fans out.
 */
export function cutOff({ bot, world }: Decision, mates: readonly Bot[], runner: Body, approach: Approach): void {
  const { finder, cell } = bot;
  const { next, vx, vy } = runner;
  if (Math.abs(next.x - cell.x) + Math.abs(next.y - cell.y) > HORIZON / 2) return;
  const own = lender(world, 'hunter', { maxCost: HORIZON })(finder, [cell]);
  const threats = threatField(world, finder, mates.map(threatOf));
  const gap = own.distanceAt(next.x, next.y);
  // Someone has to flush a runner that stands.
  if (gap <= 2 || gap > HORIZON || (!vx && !vy && gap <= threats.distanceAt(next.x, next.y))) return;
  const ratio = Math.min(bot.speed / (world.bot(runner.id)?.speed ?? bot.speed), 10);
  let most = 0;
  let steps = 0;
  for (const { x, y, cost, from, beyond } of findEscapes(world, finder, next, threats, ratio).reverse()) {
    if (from) from.beyond += beyond;
    const walk = own.distanceAt(x, y);
    const worth = beyond / Math.max(1, walk - cost * ratio);
    if (worth > most) [most, steps, approach.via] = [worth, walk, walk > 0 && from ? { x, y } : undefined];
  }
  approach.until = world.tick + Math.floor(((steps / 4) * world.tickRate) / Math.max(bot.speed, 1));
}
