import type { Point } from '../grid/geometry.js';
import { Agenda } from './agenda.js';
import type { Clock } from './clock.js';
import type { BotState, StuckReason } from './contract.js';
import type { EventQueue } from './event-queue.js';
import type { Journey } from './journey.js';
import type { Presence } from './presence.js';
import type { Roster } from './roster.js';
import type { Road } from './traffic/road.js';
import type { Walker } from './walker.js';

/** The seconds on its goal after which a bot's trouble in getting there is forgotten. */
const SETTLED_AFTER = 2;

/** Carries out what has been decided for a bot: a step, a wait or a rest. Each sets when it next decides. */
export class Legs {
  readonly agenda: Agenda;
  /** The bots whose present step may be their last. Their arrival is reported in the tick that the step ends with. */
  readonly finishing = new Set<Walker>();
  /** The cells that a bot's detour avoids. */
  obstaclesFor: (bot: Walker) => Point[] = () => [];
  readonly #clock: Clock;
  readonly #roster: Roster;
  readonly #road: Road;
  readonly #events: EventQueue;

  constructor(clock: Clock, roster: Roster, road: Road, events: EventQueue) {
    this.agenda = new Agenda(clock);
    this.#clock = clock;
    this.#roster = roster;
    this.#road = road;
    this.#events = events;
  }

  step(bot: Walker, direction: number, state: BotState = 'moving'): void {
    const { motion } = bot;
    const { toX, toY } = motion;
    const { bodies } = this.#road;
    if (bot.solid) bodies.delete(motion, toX, toY);
    bot.markTrail();
    motion.set(toX, toY, direction, this.#clock.now, bot.pace);
    if (bot.solid) bodies.add(motion, toX, toY);
    this.#roster.file(bot);
    bot.heading = direction;
    bot.state = state;
    bot.moves++;
    bot.blocked = false;
    bot.bumpId = 0;
    if (state === 'moving') bot.blockerId = 0;
    this.agenda.schedule(bot, motion.end);
    this.wakeQueue(bot);
    bot.finishing = bot.journey !== undefined && bot.journey.remaining < bot.mover.map.mostCost * 1.5;
    if (bot.finishing) this.finishing.add(bot);
  }

  /** Has a bot sleep until the one ahead of it moves, or until it is next due. */
  queue(bot: Walker, ahead: Walker): void {
    bot.queuedOn = ahead.id;
    bot.nextInQueue = ahead.firstInQueue;
    ahead.firstInQueue = bot;
  }

  leaveQueue(bot: Walker): void {
    if (bot.queuedOn === 0) return;
    const ahead = this.#roster.byId.get(bot.queuedOn) as Walker;
    let before = ahead.firstInQueue as Walker;
    if (before === bot) ahead.firstInQueue = bot.nextInQueue;
    else {
      while (before.nextInQueue !== bot) before = before.nextInQueue as Walker;
      before.nextInQueue = bot.nextInQueue;
    }
    bot.queuedOn = 0;
    bot.nextInQueue = undefined;
  }

  wakeQueue(ahead: Walker): void {
    for (let bot = ahead.firstInQueue; bot; bot = ahead.firstInQueue) {
      ahead.firstInQueue = bot.nextInQueue;
      bot.queuedOn = 0;
      bot.nextInQueue = undefined;
      this.agenda.wake(bot);
    }
  }

  /** Takes a body out of the indexes, so that its motion may change. */
  lift(body: Presence): void {
    if (body.solid) this.#road.bodies.delete(body.motion);
  }

  put(body: Presence): void {
    if (body.solid) this.#road.bodies.add(body.motion);
    this.#roster.file(body);
  }

  wait(bot: Walker, state: BotState, until: number): void {
    bot.state = bot.stuckReason ? 'stuck' : state;
    this.agenda.schedule(bot, until);
  }

  /** For a bot with no step to take: it decides again in the next tick. */
  rest(bot: Walker): void {
    if (!bot.stuckReason) bot.blockerId = 0;
    bot.bumpId = 0;
    this.wait(bot, bot.journey?.remaining === 0 ? 'arrived' : 'idle', this.#clock.tick + 1);
  }

  /** For a bot whose one step was refused, by a body or by the map. */
  fail(bot: Walker, by?: Presence): void {
    bot.heading = bot.wantedStep;
    bot.blocked = true;
    bot.blockerId = by?.id ?? 0;
    this.wait(bot, 'waiting', this.#clock.tick + 1);
  }

  gather(bot: Walker): void {
    const journey = bot.journey as Journey;
    bot.state = 'gathered';
    bot.stuckReason = '';
    if (journey.reported === 0) this.#events.emit({ type: 'gathered', bot });
    journey.reported ||= 1;
  }

  report(bot: Walker, reason: StuckReason, by?: Presence): void {
    if (bot.stuckReason !== reason) this.#events.emit({ type: 'stuck', bot, reason, by });
    bot.stuckReason = reason;
    bot.blockerId = by?.id ?? 0;
  }

  /** Finds how far a bot has left to go, and reports its arrival. */
  locate(bot: Walker, journey: Journey): void {
    const { now } = this.#clock;
    const { signature } = journey;
    journey.locate(bot, now, this.obstaclesFor);
    if (journey.remaining > 0 && journey.signature !== signature) journey.reported = 0;
    if (journey.progressAt === now && journey.remaining < Infinity) bot.stuckReason = '';
    if (journey.remaining !== 0) return;
    // Right of way starts afresh for a bot that is pushed off its goal, or whose target moves on.
    journey.since = now;
    // One that is pushed off again at once has got nowhere: two bots may be taking turns to oust each other.
    if (now - bot.motion.end > SETTLED_AFTER * this.#clock.tickRate) {
      journey.progressAt = now;
      journey.best = Infinity;
    }
    if (journey.reported < 2) this.#events.emit({ type: 'arrived', bot });
    journey.reported = 2;
  }
}
