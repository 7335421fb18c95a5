import { FOUND, ROUTE } from '../../../routing/way-columns.js';
import { CrowdCosts } from './crowd-costs.js';
import { CrowdSearch, type Need } from './crowd-search.js';
import { Flows } from './flows.js';
import type { TrafficParts } from './parts.js';
import type { Ways } from './ways.js';

// Work is counted in nodes expanded.
/**
 * The work of a tick, less what the tick has already spent on other things. Past it, bots keep their old ways for
 * longer.
 */
const WORK_PER_TICK = 4000;
/** However busy the ticks are, each allows this much. */
const LEAST_WORK_PER_TICK = 500;
/** The most work of one search: for a new route, for the next stretch of a route, and for what is close by. */
const LONG_SEARCH = 4000;
const STRETCH_SEARCH = 500;
const SHORT_SEARCH = 200;
/** The work of starting a search. Each node of the route that is then announced counts as one more. */
const WORK_PER_SEARCH = 40;
/** Work counts this many times where there are diagonal steps, since each node has more arcs. */
const PRICE_OF_DIAGONALS = 2;
/** It counts once more for each 64 bots that share the goal, up to 32 times. That keeps a horde cheap. */
const SHARERS = 64;
const HIGHEST_PRICE = 32;
/** A bot keeps a route for the time of this many steps before it asks again. */
const LEAST_REST = 3;
/** One that has been pushed off its route may ask this many steps early. */
const EARLY_STEPS = 5;
/** After a long search a bot rests for longer, so that it does no more than this work in the time of one step. */
const WORK_PER_STEP = 11;
/** In a world with fewer bodies than this, each may do more work: four times as much if there are half as many. */
const MANY_BODIES = 640;
/** Among this few, searches cost so little that a bot which has been held up once keeps renewing its route. */
const FEW_BODIES = 100;
/** The value of `askAt` while a bot waits for its search. */
const QUEUED = -1;

/**
 * Gives bots routes that allow for crowds, in turn and within a budget. Only a bot that has been held up asks for one,
 * so a bot with room walks a cheapest way and costs nothing here.
 */
export class Guidance {
  /** The tick from which a bot may ask again. */
  readonly askAt = new Int32Array(0);
  readonly flows: Flows;
  readonly costs: CrowdCosts;
  readonly search: CrowdSearch;
  readonly #parts: TrafficParts;
  readonly #ways: Ways;
  /** The slots that have asked, and the work that has been done in advance of the budget. */
  readonly #state: { queue: number[]; debt: number };

  constructor(parts: TrafficParts, ways: Ways) {
    parts.bodies.columns.numbers(this, 'guidance');
    this.#state = parts.bodies.columns.record('guidance', { queue: [], debt: 0 });
    this.flows = new Flows(parts.bodies);
    this.costs = new CrowdCosts(parts, ways, this.flows);
    this.search = new CrowdSearch(parts, this.costs, this.flows);
    this.#parts = parts;
    this.#ways = ways;
  }

  /** Queues a search for a bot, unless it has had one lately. */
  ask(slot: number, isPushed = false): void {
    if (this.askAt[slot] === QUEUED) return;
    const { bodies, steps } = this.#parts;
    const early = isPushed ? EARLY_STEPS * steps.pace(slot, bodies.node[slot]) : 0;
    if (this.askAt[slot] - bodies.clock.tick > early) return;
    this.askAt[slot] = QUEUED;
    this.#state.queue.push(slot);
  }

  /** Takes back the part of a bot's route that it is about to have walked. */
  noteStep(slot: number): void {
    if (!this.flows.has(slot)) return;
    const { bodies, routes } = this.#parts;
    this.flows.trim(slot, Math.max(0, (routes.route[slot]?.length ?? 0) - 2));
    // A free bot whose route keeps changing may dither in a gate.
    if (bodies.count <= FEW_BODIES && !bodies.round[slot] && !routes.goal[slot]?.moves) this.ask(slot);
  }

  /** A bot has a new destination, or none. */
  forget(slot: number): void {
    this.flows.trim(slot, 0);
    if (this.askAt[slot] !== QUEUED) this.askAt[slot] = 0;
  }

  /** Serves those that have asked, with what is left of the tick's budget after the work that is `spent` elsewhere. */
  run(spent: number): void {
    const state = this.#state;
    let left = Math.max(LEAST_WORK_PER_TICK, WORK_PER_TICK - spent) - state.debt;
    for (let turns = state.queue.length; turns > 0 && left > 0; turns--, left--) {
      const slot = state.queue.shift() as number;
      if (this.askAt[slot] !== QUEUED) continue;
      // A bot that still waits for its plain route goes to the back.
      if (this.#parts.routes.queue.isUrgent(slot)) state.queue.push(slot);
      else left -= this.#serve(slot);
    }
    state.debt = Math.max(0, -left);
  }

  /** Returns what it has cost. */
  #serve(slot: number): number {
    const { bodies, routes, steps, status } = this.#parts;
    const ways = this.#ways;
    const goal = routes.goal[slot];
    this.askAt[slot] = 0;
    if (!goal || !ways.isUnderWay(slot) || !bodies.solid[slot]) return 0;
    // The prices know nothing of round bodies, so they would lead a free bot back to the one that it is going round.
    if (bodies.round[slot] && routes.detoured[slot] === FOUND) return 0;
    const blocker = bodies.slotOf(status.blocker[slot]);
    const isBarred = blocker !== 0 && ways.holdsGround(blocker) && !goal.seeks(blocker);
    const need: Need = ways.isSettled(slot) ? 'place' : isBarred ? 'obstacle' : 'crowd';
    const least = goal.mover.graph.diagonals === 'never' ? 1 : PRICE_OF_DIAGONALS;
    const price = Math.min(HIGHEST_PRICE, Math.max(least, 1 + Math.floor(goal.users / SHARERS)));
    const { work } = this.search;
    const share = Math.max(1, MANY_BODIES / bodies.count);
    // Without a field to guide it a long search is costly, so a route is improved a stretch at a time. The first is
    // longer.
    const stretch = STRETCH_SEARCH * share * (this.flows.has(slot) ? 1 : 2 * share);
    const long = routes.way[slot] === ROUTE ? Math.min(stretch, LONG_SEARCH) : LONG_SEARCH;
    this.flows.trim(slot, 0);
    const route = this.search.find(slot, goal, need, need === 'crowd' && !goal.moves ? long / price : SHORT_SEARCH);
    if (route) {
      routes.follow(slot, route);
      if (need !== 'crowd') bodies.schedule.wake(slot, bodies.clock.tick + 1);
    }
    const ahead = routes.route[slot] ?? [];
    this.flows.announce(slot, ahead);
    const done = this.search.work - work + WORK_PER_SEARCH;
    const rest = Math.max(LEAST_REST, done / (WORK_PER_STEP * share * share));
    this.askAt[slot] = bodies.clock.tick + Math.min(Math.ceil(rest * steps.pace(slot, bodies.node[slot])), 1e6);
    return done * price + ahead.length;
  }
}
