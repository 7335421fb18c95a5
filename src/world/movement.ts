import { checkOptions, refuse } from '../arguments.js';
import type { Clock } from './clock.js';
import type { Intent } from './contract.js';
import { waysOut } from './escape.js';
import { chooseDirection, Journey } from './journey.js';
import type { Legs } from './legs.js';
import { Motion } from './motion.js';
import type { Navigation } from './navigation.js';
import type { Presence } from './presence.js';
import type { Roster } from './roster.js';
import type { Road } from './traffic/road.js';
import type { Traffic } from './traffic/traffic.js';
import { directionNumber, NOT_DRIVEN, type Walker } from './walker.js';

const STAND: Readonly<Intent> = Object.freeze({ doing: 'idle' });

const INTENT_KEYS = 'to toBody toTeam within closest step hold push face doing target'.split(' ');

/** So many solid bots may set off in one tick; a larger horde takes up to so many ticks. */
const MOST_STARTS = 500;
const STARTING_TICKS = 12;

/** The parts of a world that movement works with. */
export interface Machinery {
  readonly clock: Clock;
  readonly roster: Roster;
  readonly navigation: Navigation;
  readonly road: Road;
  readonly legs: Legs;
  readonly traffic: Traffic;
}

/**
 * Moves the bots through one tick. Time runs on within it: a bot decides at the very moment that its step ends, and
 * bots decide in order of time and then of id. So a fast bot takes several steps in a tick, and none overshoots.
 */
export class Movement {
  readonly #parts: Machinery;
  readonly #deferred: Walker[] = [];
  /** The solid bots that have set off from idle in this tick. */
  #starts = 0;

  constructor(parts: Machinery) {
    this.#parts = parts;
  }

  run(): void {
    const { clock, legs, road } = this.#parts;
    this.#starts = 0;
    legs.agenda.run(
      (bot) => this.#act(bot),
      (bots) => road.warm(bots),
    );
    clock.now = clock.tick + 1;
    const landed = [...legs.finishing].filter((bot) => bot.removed || bot.motion.end <= clock.now);
    for (const bot of landed.sort((one, other) => one.id - other.id)) {
      legs.finishing.delete(bot);
      if (!bot.removed && bot.finishing) this.#land(bot);
    }
  }

  /** Has a bot take a changed map into account. One that is stepping into a new wall turns back if it can. */
  noticeEdits(bot: Walker): void {
    const { clock, road, legs } = this.#parts;
    const { motion, mover } = bot;
    bot.journey?.reset();
    if (mover.fits(motion.toX, motion.toY)) return;
    legs.report(bot, 'in-wall');
    road.release(bot);
    legs.agenda.wake(bot);
    if (motion.end <= clock.now || motion.direction < 0 || !mover.fits(motion.fromX, motion.fromY)) return;
    const back = new Motion<Presence>(bot, bot.size).set(
      motion.fromX,
      motion.fromY,
      -1,
      clock.now,
      clock.now - motion.start,
    );
    back.fromX = motion.xAt(clock.now);
    back.fromY = motion.yAt(clock.now);
    if (bot.solid && road.blockerOf(back)) return;
    legs.lift(bot);
    bot.heading = motion.direction ^ 2;
    Object.assign(motion, back);
    legs.put(bot);
    legs.agenda.schedule(bot, motion.end);
  }

  /** Sends a bot on a journey, or on none. */
  setJourney(bot: Walker, journey: Journey | undefined): void {
    if (bot.journey) bot.journey.guide.users--;
    if (journey) journey.guide.users++;
    bot.journey = journey;
  }

  #act(first: Walker): void {
    const stack = this.#deferred;
    let bot: Walker | undefined = first;
    try {
      while (bot) {
        const resumed: boolean = bot.deferring;
        bot.deferring = true;
        const before: Walker | undefined = resumed || this.#decide(bot) ? this.#go(bot) : undefined;
        if (before) stack.push(bot);
        else bot.deferring = false;
        bot = before ?? stack.pop();
      }
    } finally {
      // Only a behaviour that throws leaves any behind.
      for (; bot; bot = stack.pop()) bot.deferring = false;
    }
  }

  #land(bot: Walker): void {
    const { journey, finishing } = bot;
    bot.cellX = bot.motion.toX | 0;
    bot.cellY = bot.motion.toY | 0;
    bot.finishing = false;
    if (!finishing || !journey || !bot.mover.fits(bot.cellX, bot.cellY)) return;
    this.#parts.legs.locate(bot, journey);
    if (journey.remaining === 0) bot.state = 'arrived';
  }

  /** Finds out what a standing bot wants. Returns false if its behaviour removed it. */
  #decide(bot: Walker): boolean {
    const { legs, road } = this.#parts;
    if (bot.removed) return false;
    legs.leaveQueue(bot);
    this.#land(bot);
    if (!bot.mover.fits(bot.cellX, bot.cellY)) {
      legs.report(bot, 'in-wall');
      this.#escape(bot);
      return true;
    }
    if (bot.stuckReason === 'in-wall') bot.stuckReason = '';
    const driven = bot.driven !== NOT_DRIVEN;
    const intent = driven ? STAND : (bot.mind.decide() ?? STAND);
    if (bot.removed) return false;
    if (typeof intent !== 'object' || intent instanceof Promise)
      refuse(`what ${bot.mind.answered} decided`, intent, 'an intent or undefined');
    bot.wantedStep = driven ? bot.driven : intent.step === undefined ? -1 : directionNumber('step', intent.step);
    bot.holding = driven || intent.hold === true;
    bot.pushing = driven || intent.push === true;
    bot.doing = driven ? 'driven' : (intent.doing ?? bot.mind.answered);
    bot.targetId = (intent.target ?? intent.toBody)?.id ?? 0;
    bot.blocked = false;
    if (intent.face !== undefined) bot.heading = directionNumber('face', intent.face);
    if (bot.holding && !bot.journey) road.release(bot);
    this.#aim(bot, intent);
    return true;
  }

  #aim(bot: Walker, intent: Intent): void {
    const { clock, navigation, legs, road } = this.#parts;
    const going = intent.to !== undefined || intent.toBody !== undefined || intent.toTeam !== undefined;
    const closest = intent.closest === true;
    // Only an intent to stand is looked through, as a misspelt one would pass for that.
    if (!going && bot.wantedStep < 0) checkOptions(`the intent of ${bot.mind.answered}`, intent, INTENT_KEYS);
    if (going && bot.wantedStep >= 0)
      refuse(`what ${bot.mind.answered} decided`, intent, 'a step or a destination, not both');
    if (going ? !bot.journey?.guide.leadsTo(intent) || bot.journey.closest !== closest : bot.journey) {
      const guide = going ? navigation.guide(bot.mover, navigation.aimOf(intent)) : undefined;
      this.setJourney(bot, guide && new Journey(guide, closest, clock.now));
      bot.stuckReason = '';
      if (bot.state === 'arrived' || bot.state === 'gathered') bot.state = 'waiting';
      if (bot.planKind === 'own') road.release(bot);
    }
    const { journey } = bot;
    if (!journey) return;
    legs.locate(bot, journey);
    if (journey.remaining < Infinity) {
      if (bot.stuckReason === 'unreachable') bot.stuckReason = '';
    } else if (journey.detour) {
      journey.detour = false;
      journey.reset();
      legs.locate(bot, journey);
    } else {
      journey.progressAt = clock.now;
      legs.report(bot, 'unreachable');
    }
  }

  /** A horde that set off in one tick would decide in the same ticks ever after, and make those frames long. */
  #stagger(bot: Walker): boolean {
    const { roster, legs, clock } = this.#parts;
    if (!bot.solid || !((bot.journey?.remaining ?? Infinity) < Infinity)) return false;
    const ticks = Math.floor(this.#starts++ / Math.max(MOST_STARTS, Math.ceil(roster.byId.size / STARTING_TICKS)));
    if (ticks > 0) legs.wait(bot, 'idle', clock.tick + ticks);
    return ticks > 0;
  }

  #escape(bot: Walker): void {
    const { road } = this.#parts;
    const ways = waysOut(bot.mover.map, bot.index);
    let free = ways;
    for (let direction = 0; direction < 4 && bot.solid; direction++) {
      if ((ways >> direction) & 1 && road.blockerOf(road.stepOf(bot, direction))) free &= ~(1 << direction);
    }
    bot.wantedStep = chooseDirection(free || ways, bot.heading);
    bot.pushing = true;
    bot.doing = 'getting out of a wall';
    road.release(bot);
  }

  /** Starts a bot's step or wait, or returns a bot that has to go first. */
  #go(bot: Walker): Walker | undefined {
    const { legs, traffic, road, clock } = this.#parts;
    if (bot.removed) return undefined;
    const { journey, wantedStep, index } = bot;
    const { map } = bot.mover;
    map.refresh();
    const walledIn = bot.stuckReason === 'in-wall';
    const refused = wantedStep >= 0 && !walledIn && !((map.exits[index] >> wantedStep) & 1);
    if (walledIn && (wantedStep < 0 || bot.ownSpeed === 0)) legs.wait(bot, 'stuck', clock.now + clock.tickRate);
    else if (bot.ownSpeed === 0) legs.rest(bot);
    else if (bot.state === 'idle' && this.#stagger(bot)) return undefined;
    else if (bot.solid && !(refused && bot.plan.length === 0)) {
      if (refused) bot.wantedStep = -1;
      return traffic.steer(bot);
    } else if (refused) {
      road.release(bot);
      legs.fail(bot);
    } else {
      const direction = wantedStep < 0 && journey ? chooseDirection(journey.downhill(index), bot.heading) : wantedStep;
      if (direction < 0) legs.rest(bot);
      else legs.step(bot, direction);
    }
    return undefined;
  }
}
