import type { Pair } from '../contacts.js';
import type { Body } from '../contract.js';
import { chooseDirection, type Journey } from '../journey.js';
import type { Legs } from '../legs.js';
import { Motion, overlaps, SLACK } from '../motion.js';
import type { Presence } from '../presence.js';
import type { Roster } from '../roster.js';
import { Walker } from '../walker.js';
import { Bypasses } from './bypass.js';
import { isDesperate, Jams, RETRY_AFTER, STALLED_AFTER } from './jams.js';
import { Planner, WINDOW } from './planner.js';
import { areFellows, isSettled, isStarving, outranks, seeks } from './right-of-way.js';
import { isMovable, type Road } from './road.js';

/** The seconds for which a bot plans ahead after it has met a stranger. */
const ALERT_FOR = 3;
// Search nodes a tick. Past them a bot waits its turn, which bounds the cost of a tick whatever the jam.
const BYPASS_BUDGET = 200;
const PLAN_BUDGET = 6000;
// Fellows can always queue instead, so their plans are on credit: so many nodes a tick, and letting one in counts more.
const FELLOWS_ALLOWANCE = 120;
const MOST_DEBT = 6000;
const MERGING_PRICE = 3;

/**
 * Grants solid bots their steps, with as little work as the situation allows:
 *
 * 1. A bot with a clear way takes it.
 * 2. One behind a fellow, bound for the same place, queues, and now and then looks for a bypass.
 * 3. One that meets a stranger plans ahead for a while, and may push.
 * 4. One that still gets nowhere goes round whatever will not move, or is untangled from its neighbours.
 */
export class Traffic {
  /** The solid bodies that ran into each other in this tick. */
  bumps: Pair[] = [];
  readonly jams: Jams;
  readonly #road: Road;
  readonly #legs: Legs;
  readonly #bypasses: Bypasses;
  #planner: Planner | undefined;

  constructor(road: Road, legs: Legs, roster: Roster) {
    this.#road = road;
    this.#legs = legs;
    this.jams = new Jams(road, legs, roster);
    this.#bypasses = new Bypasses(road);
  }

  beginTick(): void {
    this.bumps = [];
    this.#road.work = 0;
    this.#road.debt = Math.max(0, this.#road.debt - FELLOWS_ALLOWANCE);
  }

  /**
   * Starts a standing bot's next step or wait. If it is up against a bot that has yet to decide at this same moment,
   * nothing is done and that bot is returned, to go first: this is what lets a column walk with no gaps.
   */
  steer(bot: Walker): Walker | undefined {
    if (bot.plan.length > 0 && this.#planStands(bot)) {
      const blocker = this.#followPlan(bot);
      if (!blocker || this.#goesFirst(blocker)) return blocker as Walker | undefined;
    }
    this.#road.release(bot);
    const { journey } = bot;
    if (bot.wantedStep >= 0) return this.#stepOnce(bot, bot.wantedStep);
    if (journey && journey.remaining > 0 && journey.remaining < Infinity) return this.#travel(bot, journey);
    this.#legs.rest(bot);
    return undefined;
  }

  #goesFirst(body: Presence | undefined): body is Walker {
    return body instanceof Walker && body.due <= this.#road.clock.now && !body.deferring;
  }

  #planStands(bot: Walker): boolean {
    const { plan, planKind, inTraffic, retryAt } = bot;
    if (planKind === 'firm') return true;
    if (isDesperate(bot) && this.#road.clock.now >= retryAt) return false;
    return (
      plan.some(({ direction }) => direction >= 0) && (plan.length > WINDOW / 2 || !(inTraffic && planKind === 'own'))
    );
  }

  /** Takes the plan's next step or wait, or returns what prevents it: the bot itself for a wall or a missed time. */
  #followPlan(bot: Walker): Presence | undefined {
    const road = this.#road;
    const { now } = road.clock;
    while (bot.plan.length > 0 && bot.plan[bot.plan.length - 1].end <= now + SLACK) road.release(bot, 1);
    const next = bot.plan.at(-1);
    if (!next || next.fromX !== bot.motion.toX || next.fromY !== bot.motion.toY) return bot;
    const state = bot.planKind === 'own' ? undefined : 'yielding';
    if (next.direction < 0) {
      this.#legs.wait(bot, state ?? 'waiting', next.end);
      return undefined;
    }
    if (Math.abs(next.start - now) > SLACK || !((bot.mover.map.exits[bot.index] >> next.direction) & 1)) return bot;
    const blocker = road.blockerOf(road.stepOf(bot, next.direction));
    if (blocker) return blocker;
    road.release(bot, 1);
    this.#legs.step(bot, next.direction, state);
    return undefined;
  }

  #stepOnce(bot: Walker, direction: number): Walker | undefined {
    const road = this.#road;
    const step = road.stepOf(bot, direction);
    const blocker = road.blockerOf(step);
    if (this.#goesFirst(blocker)) return blocker;
    const other = blocker ?? (bot.holding || bot.pushing ? undefined : road.reserverOf(step));
    if (!other) {
      this.#legs.step(bot, direction);
      return undefined;
    }
    this.#bump(bot, blocker);
    if (bot.pushing && isMovable(other) && other.plan.length === 0) {
      this.#plan(bot, [
        new Motion<Presence>(bot, bot.size).set(step.fromX, step.fromY, direction, step.start, bot.pace),
      ]);
      road.release(bot);
    }
    this.#legs.fail(bot, other);
    return undefined;
  }

  #travel(bot: Walker, journey: Journey): Walker | undefined {
    const road = this.#road;
    const { now, tickRate } = road.clock;
    const careful = bot.inTraffic;
    let blocker: Presence | undefined;
    let obstacle: Presence | undefined;
    const downhill = journey.downhill(bot.index);
    for (let open = downhill; open !== 0; ) {
      const direction = chooseDirection(open, bot.heading);
      const step = road.stepOf(bot, direction);
      const body = road.blockerOf(step);
      if (this.#goesFirst(body)) return body;
      const other = body ?? road.reserverOf(step);
      if (!other && !careful) {
        this.#legs.step(bot, direction);
        return undefined;
      }
      if (
        !obstacle ||
        (body && (seeks(bot, body) || (isSettled(body) && areFellows(bot, body) && !seeks(bot, obstacle))))
      )
        [blocker, obstacle] = [body, other];
      open &= ~(1 << direction);
    }
    this.#bump(bot, blocker);
    bot.blockerId = obstacle?.id ?? 0;

    if (blocker && seeks(bot, blocker)) return this.#queue(bot, journey, blocker);
    const queueing = obstacle !== undefined && this.#queuesBehind(bot, obstacle);
    const starving = queueing && road.debt <= 0 && isStarving(bot) && !isSettled(obstacle as Walker);
    const amongFellows = !careful && obstacle !== undefined && areFellows(bot, obstacle);
    if (amongFellows && this.#sidestep(bot, journey, downhill)) return undefined;
    if (amongFellows && (queueing ? !starving : road.debt > MOST_DEBT))
      return this.#queue(bot, journey, obstacle as Walker);
    if (queueing) journey.progressAt = now;

    const patience = obstacle && !isMovable(obstacle) ? RETRY_AFTER : STALLED_AFTER;
    if (now - journey.progressAt > patience * tickRate && now >= bot.retryAt && road.work < PLAN_BUDGET) {
      this.jams.clear(bot, journey);
    }
    if (bot.plan.length === 0 && bot.plannedAt < now && bot.stuckReason !== 'blocked' && journey.remaining < Infinity) {
      const { work } = road;
      if (work < PLAN_BUDGET) this.#plan(bot);
      else bot.alertUntil = -1;
      if (amongFellows) road.debt += (road.work - work) * (starving ? MERGING_PRICE : 1);
    }
    if (bot.plan.length > 0) {
      const stopper = this.#followPlan(bot);
      if (this.#goesFirst(stopper)) return stopper;
      if (!stopper) {
        if (queueing && bot.state === 'waiting') this.#settle(bot, obstacle as Walker);
        return undefined;
      }
      road.release(bot);
    }
    this.#waitFor(bot, obstacle);
    return undefined;
  }

  /** With diagonals or costs, the cheapest ways merge into single files. Any step nearer spreads them out again. */
  #sidestep(bot: Walker, journey: Journey, tried: number): boolean {
    const { uniform, diagonals } = bot.mover.map;
    if (uniform && diagonals === 'never') return false;
    for (let open = journey.nearer(bot.index) & ~tried; open !== 0; ) {
      const direction = chooseDirection(open, bot.heading);
      const step = this.#road.stepOf(bot, direction);
      open &= ~(1 << direction);
      if (this.#road.blockerOf(step) || this.#road.reserverOf(step)) continue;
      this.#legs.step(bot, direction);
      return true;
    }
    return false;
  }

  #queuesBehind(bot: Walker, other: Presence): boolean {
    if (!areFellows(bot, other) || other.stuckReason !== '') return false;
    // Small bots on one field cannot be in each other's way both at once. Large ones can, so one must push.
    const alike =
      other.journey?.guide === bot.journey?.guide && bot.size.width * bot.size.height === 1 && !bot.journey?.route;
    if (alike || other.motion.end > this.#road.clock.now || outranks(other, bot)) return true;
    // A fellow that has settled is left in peace, unless it is only waiting for this bot in its turn.
    let ahead: Body | undefined = other;
    for (let hops = 0; hops < 16 && ahead instanceof Walker && ahead !== bot; hops++) ahead = ahead.waitingFor;
    return ahead !== bot && isSettled(other);
  }

  #queue(bot: Walker, journey: Journey, ahead: Presence): undefined {
    const road = this.#road;
    const { now, tickRate } = road.clock;
    journey.progressAt = now;
    if (bot.state !== 'moving' && now >= bot.retryAt && road.work < BYPASS_BUDGET && !seeks(bot, ahead)) {
      const bypass = this.#bypasses.find(bot);
      if (bypass) {
        road.reserve(bot, bypass);
        bot.planKind = 'own';
        if (!this.#followPlan(bot)) return;
      }
      bot.retryAt = now + RETRY_AFTER * tickRate;
    }
    if (ahead instanceof Walker && ahead.motion.end <= now && !seeks(bot, ahead)) {
      // In a large crowd most bots are queueing, so they sleep rather than look again at every step's time.
      this.#legs.queue(bot, ahead);
      this.#legs.wait(bot, 'waiting', Math.floor(now) + Math.ceil(RETRY_AFTER * tickRate) + (bot.id % 7));
    } else {
      this.#waitFor(bot, ahead);
    }
    this.#settle(bot, ahead);
  }

  /** Marks a bot as gathered if the body ahead of it is going no further. */
  #settle(bot: Walker, ahead: Presence): void {
    if (isSettled(ahead) || seeks(bot, ahead)) this.#legs.gather(bot);
  }

  #waitFor(bot: Walker, body: Presence | undefined): void {
    const { now, tickRate } = this.#road.clock;
    const latest = now + Math.min(bot.pace, RETRY_AFTER * tickRate);
    const end = body?.motion.end ?? now;
    // Behind a slower body, the best time to set off is the one that ends both steps together.
    const time =
      end - bot.pace > now + SLACK ? end - bot.pace : end > now + SLACK ? end : Math.max(latest, Math.floor(now) + 1);
    this.#legs.wait(bot, 'waiting', time);
  }

  #bump(bot: Walker, blocker: Presence | undefined): void {
    const { now } = this.#road.clock;
    const { toX, toY } = bot.motion;
    // A tracked object may stand between cells, where a bot can come no nearer and yet does not touch it.
    const touching =
      blocker &&
      (blocker.speed === 0 ||
        overlaps(bot.size, blocker.size, toX - blocker.motion.xAt(now), toY - blocker.motion.yAt(now), SLACK));
    const known = blocker?.id === bot.bumpId || (blocker as Walker)?.bumpId === bot.id;
    if (touching && !known) this.bumps.push([bot, blocker]);
    bot.bumpId = touching ? blocker.id : 0;
  }

  #plan(bot: Walker, given?: Motion<Presence>[]): void {
    const { now, tickRate } = this.#road.clock;
    const alert = (other: Walker): void => {
      other.alertUntil = now + ALERT_FOR * tickRate;
    };
    bot.plannedAt = now;
    this.#planner ??= new Planner(this.#road);
    for (const other of this.#planner.plan(bot, alert, given).slice(1)) {
      other.blockerId = bot.id;
      this.#legs.agenda.wake(other);
    }
  }
}
