import type { Point, Size } from '../../grid/geometry.js';
import type { Clock } from '../clock.js';
import { clash, hits, Motion, overlaps, SLACK } from '../motion.js';
import type { Presence } from '../presence.js';
import { NO_PLAN, Walker } from '../walker.js';
import { CellIndex } from './cell-index.js';

/** Whether a body can be asked to make way. */
export function isMovable(body: Presence): body is Walker {
  return body instanceof Walker && !body.holding && body.ownSpeed > 0;
}

/**
 * Where solid bodies are, and where they mean to be.
 *
 * Safety rests on one rule: a step is granted only if it hits nobody, supposing that everyone finishes the step they
 * are in and then stands for ever. Plans are only advice, so any of them may be dropped at any time.
 */
export class Road {
  readonly bodies: CellIndex<Presence>;
  readonly plans: CellIndex<Presence>;
  readonly clock: Clock;
  /** The search nodes that traffic has spent in this tick. */
  work = 0;
  /** The nodes spent on plans among fellows, less an allowance for each tick since. */
  debt = 0;
  /** Keeps the reads of `warm` from being optimised away. */
  sink = 0;

  constructor(map: Size, clock: Clock) {
    this.bodies = new CellIndex(map);
    this.plans = new CellIndex(map);
    this.clock = clock;
  }

  /**
   * Reads what some bots' decisions are about to. A horde does not fit in the processor's cache, and a decision is a
   * chain of misses, each waiting for the last. These loops miss for many bots at once, which saves a tenth of the tick.
   */
  warm(bots: readonly Walker[]): void {
    let sum = 0;
    for (const bot of bots)
      sum += bot.id + bot.cellX + bot.square + bot.moves + bot.wantedStep + bot.bumpId + bot.queuedOn;
    for (const { motion, journey, mind } of bots) {
      sum += motion.width + motion.direction + mind.answered.length + (journey ? journey.since + journey.reported : 0);
    }
    for (const { journey, index, motion, mover } of bots) {
      sum += mover.map.exits[index] + mover.map.ground[index] + this.bodies.warm(motion) + this.plans.warm(motion);
      sum += journey?.guide.warm(index) ?? 0;
    }
    this.sink = sum;
  }

  /** The step that a standing bot would take now. */
  stepOf(bot: Walker, direction: number): Motion<Presence> {
    return bot.mover.probe.set(bot.motion.toX, bot.motion.toY, direction, this.clock.now, bot.pace).own(bot);
  }

  /** Collects what a step may meet. Nobody is ever granted a way through a standing bot, so its own cells are safe. */
  ahead(index: CellIndex<Presence>, step: Motion): number {
    return step.direction < 0 ? index.collect(step) : index.collect(step, step.fromX, step.fromY);
  }

  /** The oldest body that a step would hit. */
  blockerOf(step: Motion<Presence>): Presence | undefined {
    let blocker: Presence | undefined;
    for (let count = this.ahead(this.bodies, step); count-- > 0; ) {
      const other = this.bodies.found[count];
      if ((!blocker || other.owner.id < blocker.id) && obstructs(other, step)) blocker = other.owner;
    }
    return blocker;
  }

  /** The oldest bot whose plan a step would cross. */
  reserverOf(step: Motion<Presence>): Presence | undefined {
    let reserver: Presence | undefined;
    for (let count = this.ahead(this.plans, step); count-- > 0; ) {
      const other = this.plans.found[count];
      if ((!reserver || other.owner.id < reserver.id) && clash(step, other)) reserver = other.owner;
    }
    return reserver;
  }

  /** The oldest body that is on a place, or is stepping onto it or off it. */
  occupantOf({ x, y }: Point, size: Size, except?: Presence): Presence | undefined {
    return this.blockerOf(new Motion(except as Presence, size).set(x, y, -1, this.clock.now, 0));
  }

  /** Replaces a bot's plan with one given in order of time. */
  reserve(bot: Walker, plan: Motion<Presence>[]): void {
    this.release(bot);
    bot.plan = plan.reverse();
    for (const motion of plan) this.plans.add(motion);
  }

  /** Drops the next `count` motions of a bot's plan. */
  release(bot: Walker, count = bot.plan.length): void {
    for (let left = count; left > 0; left--) this.plans.delete(bot.plan.pop() as Motion<Presence>);
    if (count > 0 && bot.plan.length === 0) bot.plan = NO_PLAN;
  }
}

/** Whether a body stops a step. The game may put a tracked object on top of a bot, which is then free to move away. */
export function obstructs(body: Motion<Presence>, step: Motion): boolean {
  if (!hits(step, body)) return false;
  if (body.direction >= 0 || step.direction < 0 || body.owner instanceof Walker) return true;
  const x = step.fromX - body.toX;
  const y = step.fromY - body.toY;
  if (!overlaps(step, body, x, y)) return true;
  const outwards =
    (step.toX - step.fromX) * (2 * x + step.width - body.width) +
    (step.toY - step.fromY) * (2 * y + step.height - body.height);
  return outwards < -SLACK;
}
