import type { Point } from '../../grid/geometry.js';
import type { Journey } from '../journey.js';
import type { Legs } from '../legs.js';
import { overlaps, SLACK } from '../motion.js';
import type { Presence } from '../presence.js';
import type { Roster } from '../roster.js';
import type { Walker } from '../walker.js';
import { hasFirmPlan, isFrozen, outranks, seeks } from './right-of-way.js';
import { isMovable, type Road } from './road.js';
import { untangle } from './untangle.js';

// Times in seconds.
export const RETRY_AFTER = 0.5;
export const STALLED_AFTER = 2;
const DESPERATE_AFTER = 8;
const JAMMED_AFTER = 20;
const LARGEST_TANGLE = 4;

/** Whether a bot has got nowhere for so long that it may get past at the others' cost. */
export function isDesperate(bot: Walker): boolean {
  const { journey, clock } = bot;
  return journey !== undefined && (clock.now - journey.progressAt > DESPERATE_AFTER * clock.tickRate || isFrozen(bot));
}

/** The dear ways on, for a bot that planning has got nowhere: round what will not move, or by a sliding puzzle. */
export class Jams {
  readonly #road: Road;
  readonly #legs: Legs;
  readonly #roster: Roster;

  constructor(road: Road, legs: Legs, roster: Roster) {
    this.#road = road;
    this.#legs = legs;
    this.#roster = roster;
  }

  /** The cells under the solid bodies that will not make way for a bot, leaving out those that it is after. */
  obstaclesFor(bot: Walker): Point[] {
    const { grid } = bot.mover.map;
    const cells: Point[] = [];
    for (const body of this.#roster.byId.values()) {
      if (!body.solid || body === bot || isMovable(body) || seeks(bot, body)) continue;
      const { toX, toY, width, height } = body.motion;
      for (let y = Math.max(0, Math.floor(toY + SLACK)); y < Math.min(grid.height, toY + height - SLACK); y++) {
        for (let x = Math.max(0, Math.floor(toX + SLACK)); x < Math.min(grid.width, toX + width - SLACK); x++)
          cells.push({ x, y });
      }
    }
    return cells;
  }

  /** Gives a bot a detour or a firm plan, or reports that it is stuck, or leaves it to wait. */
  clear(bot: Walker, journey: Journey): void {
    const road = this.#road;
    const { now, tickRate } = road.clock;
    const stalledFor = (other: Walker): number => (now - (other.journey?.progressAt ?? -Infinity)) / tickRate;
    const gap = ({ motion }: Presence): number =>
      Math.abs(2 * (motion.toX - bot.motion.toX) + motion.width - bot.size.width) +
      Math.abs(2 * (motion.toY - bot.motion.toY) + motion.height - bot.size.height);
    const around: Presence[] = [];
    const block = { x: bot.cellX - 4, y: bot.cellY - 4, width: bot.size.width + 8, height: bot.size.height + 8 };
    this.#roster.visit(block, undefined, (body) => {
      const { toX, toY } = body.motion;
      if (body.solid && body !== bot && overlaps(block, body.size, block.x - toX, block.y - toY)) around.push(body);
    });
    around.sort((one, other) => gap(one) - gap(other) || one.id - other.id);
    bot.retryAt = now + RETRY_AFTER * tickRate;

    const fixture = around.find((body) => !isMovable(body) && !seeks(bot, body));
    if (fixture && this.#goRound(bot, journey, fixture)) return;
    if (stalledFor(bot) < STALLED_AFTER) return;
    bot.retryAt = now + STALLED_AFTER * tickRate;

    const others = around
      .filter((body): body is Walker => isMovable(body) && !seeks(bot, body))
      .slice(0, LARGEST_TANGLE - 1);
    if (others.some((other) => hasFirmPlan(other) || (outranks(other, bot) && stalledFor(other) < STALLED_AFTER)))
      return;
    // A column is coming through a corridor, and waiting is the way on.
    const passing = (other: Presence): boolean =>
      isMovable(other) && (other.journey?.depth ?? 0) > journey.depth + 2 && stalledFor(other) < DESPERATE_AFTER;
    if (around.some(passing)) return;
    let hopeless = false;
    for (let count = 1; count <= others.length && !hopeless; count++) {
      const group = [bot, ...others.slice(0, count)];
      const plans = untangle(group, road, isDesperate(bot));
      hopeless = plans === 'hopeless';
      if (typeof plans !== 'object') continue;
      for (const [at, member] of group.entries()) {
        road.reserve(member, plans[at]);
        member.planKind = 'firm';
        if (member !== bot) this.#legs.agenda.wake(member);
      }
      return;
    }
    if (hopeless || stalledFor(bot) > JAMMED_AFTER) this.#legs.report(bot, 'jammed', around[0]);
  }

  /** Routes a bot round the bodies that will not move. Returns whether that settled the matter, for good or ill. */
  #goRound(bot: Walker, journey: Journey, fixture: Presence): boolean {
    const before = journey.detour ? journey.remaining : -1;
    const { best } = journey;
    journey.detour = true;
    journey.reset();
    this.#legs.locate(bot, journey);
    if (journey.remaining === Infinity) {
      journey.detour = false;
      journey.reset();
      this.#legs.locate(bot, journey);
      this.#legs.report(bot, 'blocked', fixture);
      return true;
    }
    if (bot.stuckReason === 'blocked') bot.stuckReason = '';
    if (Math.abs(journey.remaining - before) > SLACK) return true;
    journey.best = best;
    return false;
  }
}
