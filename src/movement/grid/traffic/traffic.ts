import { ASIDE } from '../../../bodies/bodies.js';
import { SLACK } from '../../../bodies/overlap.js';
import { GATHERED } from '../../../bodies/status.js';
import { Arcs, LINK } from '../../../graph/graph.js';
import { shifted } from '../../../routing/route.js';
import type { ChainMove } from './chain.js';
import { ChainSearch } from './chain-search.js';
import { Corridors } from './corridors.js';
import { Guidance } from './guidance.js';
import { blockerOf, type Move, type TrafficParts } from './parts.js';
import { LEAVING, Priorities } from './priorities.js';
import { dice, Stalls } from './stalls.js';
import { Ways } from './ways.js';

/** The values of the column `turn`, besides 0: it has yet to take its turn in this round, or is in the middle of it. */
const DUE = 1;
const BUSY = 2;

/** The most bots of a column that are let go first, one after the other. The limit keeps the call stack short. */
const LONGEST_COLUMN = 200;
/** The most seconds that a waiting bot lets pass before it looks again. */
const LONGEST_WAIT = 0.5;
/** For this many seconds after it was held up, a bot allows for crowds from the start of any new journey. */
const CROWD_MEMORY = 20;
/** The steps for which a bot stays beside its route when it overtakes. */
const OVERTAKING_STEPS = 12;
/** A node is in a crowd if this many routes lead over it. */
const ROUTES_IN_CROWD = 12;
/**
 * What the rest of a tick takes from the budget of `Guidance`: for a turn, a move in a chain, and a unit of routing.
 */
const WORK_PER_TURN = 6;
const WORK_PER_CHAIN_MOVE = 2;
const WORK_PER_ROUTING = 0.4;

/**
 * Grants solid bots their steps. It is priority inheritance (PIBT: K. Okumura, M. Machida, X. Défago and Y. Tamura,
 * Artificial Intelligence 310, 2022), in continuous time and for bodies of any size. Bots take turns by priority:
 *
 * 1. If the bot in its way has yet to take its turn, that one goes first. So a column walks with no gaps.
 * 2. If its way is then clear, it steps.
 * 3. If not, it finds the cheapest chain of pushes that makes room. Those of the chain that can step now do. The others
 *    claim the cells that they need, and wait until the one in front is clear.
 *
 * Why that makes progress: nobody may push the bot with the highest priority while it waits, or take a cell that is
 * claimed for it. Each step at the far end of its chain leaves a claimed, free cell one bot nearer to it, so its next
 * chain is cheaper, until it steps itself. So it arrives, and as priority grows with time, every bot does. That needs a
 * chain to exist, which is so for bodies of one cell wherever each step lies on a loop and a cell is free. `Corridors`
 * deals with the other places. Safety does not rest on any of this: every step is checked by `Occupancy`.
 */
export class Traffic {
  readonly turn = new Uint8Array(0);
  /** 1 if a bot that queues behind it has to be woken when it moves. */
  readonly awaited = new Uint8Array(0);
  readonly chains: ChainSearch;
  readonly guidance: Guidance;
  readonly #parts: TrafficParts;
  readonly #ways: Ways;
  readonly #priorities: Priorities;
  readonly #corridors: Corridors;
  readonly #stalls: Stalls;
  readonly #arcs = new Arcs();
  /** The turns given in this tick. */
  #turns = 0;

  constructor(parts: TrafficParts) {
    parts.bodies.columns.numbers(this, 'traffic', ['turn']);
    this.#parts = parts;
    this.#ways = new Ways(parts);
    this.#priorities = new Priorities(parts);
    this.#corridors = new Corridors(parts, this.#ways, this.#priorities);
    this.#stalls = new Stalls(parts, this.#ways);
    this.guidance = new Guidance(parts, this.#ways);
    this.chains = new ChainSearch(
      parts,
      this.#ways,
      this.#priorities,
      this.#corridors,
      (slot) => this.turn[slot] === BUSY,
    );
  }

  add(slot: number): void {
    const { claim, backer } = this.#priorities;
    if (claim[slot] !== 0) this.#priorities.stake(slot, claim[slot], backer[slot]);
    this.guidance.flows.add(slot);
  }

  remove(slot: number): void {
    this.#priorities.release(slot);
    this.guidance.flows.trim(slot, 0);
    this.#wakeQueue(slot, this.#parts.bodies.clock.now);
  }

  /** A bot has a new destination, or none. */
  redirect(slot: number): void {
    this.#priorities.restart(slot);
    this.#stalls.restart(slot);
    this.guidance.forget(slot);
    if (this.#stalls.wasHeld(slot, CROWD_MEMORY)) this.guidance.ask(slot);
  }

  finishTick(): void {
    const routing = this.#parts.routes.queue.spentInTick * WORK_PER_ROUTING;
    this.guidance.run(Math.ceil(this.#turns * WORK_PER_TURN + this.chains.work * WORK_PER_CHAIN_MOVE + routing));
    this.#turns = this.chains.work = this.#stalls.work = 0;
  }

  /** Gives turns to some solid bots that stand on their nodes, each at the moment that it is due. */
  move(slots: readonly number[]): void {
    const { bodies, status } = this.#parts;
    const priorities = this.#priorities;
    this.#turns += slots.length;
    // Only those that have been in somebody's way are sorted, which leaves out most of a horde.
    const ranked: [slot: number, priority: number][] = [];
    for (const slot of slots) {
      this.turn[slot] = DUE;
      const isRanked = priorities.claim[slot] || priorities.rightOfWay[slot] || bodies.driven[slot];
      if (isRanked || status.inTrafficUntil[slot] > bodies.clock.tick) ranked.push([slot, priorities.of(slot)]);
    }
    for (const [slot] of ranked.sort((one, other) => other[1] - one[1])) this.#takeTurn(slot, slot, 0);
    for (const slot of slots) this.#takeTurn(slot, slot, 0);
  }

  #takeTurn(slot: number, backer: number, depth: number): void {
    if (this.turn[slot] !== DUE) return;
    const { bodies, steps } = this.#parts;
    const time = bodies.schedule.due[slot];
    this.turn[slot] = BUSY;
    this.#priorities.release(slot);
    if (bodies.holding[slot]) this.#priorities.rightOfWay[slot] = 0;
    if (this.#priorities.rightOfWay[slot] === LEAVING) this.#makeRoom(slot, slot, time);
    else if (bodies.wantedStep[slot]) this.#stepOnce(slot, backer, time, depth);
    else if (!this.#ways.isUnderWay(slot)) {
      this.#priorities.restart(slot);
      steps.rest(slot);
    } else if (this.#stalls.hesitates(slot, time)) steps.wait(slot, bodies.clock.tick + 1);
    else this.#travel(slot, backer, time, depth);
    this.turn[slot] = 0;
  }

  #travel(slot: number, backer: number, time: number, depth: number): void {
    const { bodies, routes, steps } = this.#parts;
    const ways = this.#ways;
    const downhill = routes.waysOn(slot);
    let ahead = 0;
    // Most of a horde is held up only by those in front, and then there is nobody to push.
    let isQueue = bodies.mover[slot].graph.diagonals === 'never' && routes.route[slot] === undefined;
    for (let open = downhill; open !== 0 && (isQueue || open === downhill); ) {
      const direction = routes.choose(slot, open);
      const node = direction === LINK ? routes.linkExit(slot) : steps.neighbor(slot, direction);
      const move = { slot, node, direction };
      const other = this.#letGoFirst(move, backer, time, depth);
      if (other === 0 && !this.#priorities.rivalFor(slot, node, backer) && !this.#corridors.isClosed(move, time)) {
        this.#begin(move, time, false);
        return;
      }
      if (other !== 0 && this.#meetInCorridor(move, other, time)) return;
      const isMoving = bodies.motions.end[other] > time;
      isQueue &&= routes.goal[other] === routes.goal[slot] && !ways.holdsGround(other) && routes.remaining[other] > 0;
      isQueue &&= isMoving
        ? bodies.paceOf(other) >= bodies.paceOf(slot) && !this.#priorities.isStarving(slot)
        : ways.isAheadInQueue(other, slot);
      if (ahead === 0 || ways.isSettled(ahead) || (isMoving && bodies.schedule.due[other] < bodies.schedule.due[ahead]))
        ahead = other;
      open &= ~(1 << direction);
    }
    if (!isQueue || ahead === 0) this.#makeRoom(slot, backer, time);
    else if (bodies.motions.end[ahead] <= time) this.#queue(slot, ahead, time);
    else this.#wait(slot, ahead, time, this.#retryTime(slot, time, bodies.motions.end[ahead]), false);
  }

  /** For a bot that asks for one step. It pushes only if it says so. */
  #stepOnce(slot: number, backer: number, time: number, depth: number): void {
    const { bodies, status, steps, closingIn } = this.#parts;
    const direction = bodies.wantedStep[slot] - 1;
    const move = { slot, node: steps.neighbor(slot, direction), direction };
    const other = this.#letGoFirst(move, backer, time, depth);
    const rival = bodies.holding[slot] || bodies.pushing[slot] ? 0 : this.#priorities.rivalFor(slot, move.node, backer);
    if (other === 0 && rival === 0) this.#begin(move, time, false);
    else if (other === 0) steps.fail(slot, rival);
    else if (!bodies.pushing[slot] || this.#ways.holdsGround(other)) closingIn.approach(slot, direction, other, time);
    else {
      status.bump(slot, other, time);
      const last = this.chains.find(slot, backer, time, 0, move);
      if (last?.outcome === 'free' || last?.outcome === 'follow') this.#carryOut(last, backer, time);
      if (steps.isStanding(slot, time)) steps.fail(slot, other);
    }
  }

  /**
   * Gives their turns to those in the way of a move that are due, with the backer's priority. Returns one that is still
   * there.
   */
  #letGoFirst(move: Move, backer: number, time: number, depth: number): number {
    const { slot } = move;
    const { bodies, routes, status, steps } = this.#parts;
    for (;;) {
      const other = blockerOf(steps, move, time);
      if (other === 0 || this.turn[other] !== DUE || bodies.schedule.due[other] > time || depth >= LONGEST_COLUMN)
        return other;
      // One that is making way for this bot would only come back, and one that is after it would only close in.
      if (status.blocker[other] === bodies.id[slot] || routes.goal[other]?.seeks(slot)) return other;
      if (status.state[other] === GATHERED) return other;
      this.#takeTurn(other, backer, depth + 1);
    }
  }

  /** Returns whether the rules for corridors have settled what a bot does about one that stands in its way. */
  #meetInCorridor(move: Move, other: number, time: number): boolean {
    const { routes, status, steps } = this.#parts;
    const { slot } = move;
    const ways = this.#ways;
    if (ways.sharesGoal(slot, other) || !steps.isStanding(other, time) || ways.holdsGround(other)) return false;
    // A bot that has long been getting nowhere tries pushing half of the time.
    const mayPush = dice(this.#parts.bodies, slot, LINK + 1) < this.#confusion(slot) / 2;
    const outcome = routes.goal[slot]?.seeks(other) ? undefined : this.#corridors.meet(move, other, time, mayPush);
    if (outcome === 'hopeless') status.stick(slot, 'jammed', other);
    if (outcome) this.#wait(slot, other, time, this.#retryTime(slot, time), false);
    return outcome !== undefined;
  }

  /** For a bot whose way is not clear. */
  #makeRoom(slot: number, backer: number, time: number): void {
    const { bodies, closingIn } = this.#parts;
    const last = this.chains.find(slot, backer, time, this.#confusion(slot));
    const other = last?.blocker ?? this.chains.pushed[0] ?? 0;
    if (last?.outcome === 'free' || last?.outcome === 'follow' || last?.outcome === 'push')
      this.#carryOut(last, backer, time);
    else if (last?.outcome === 'target' && last.direction !== LINK)
      closingIn.approach(slot, last.direction, other, time);
    else if (last?.outcome === 'queue') this.#queue(slot, other, time);
    else {
      const isCornered = last ? last.outcome === 'obstacle' : !this.chains.gaveUp;
      if (isCornered) this.#priorities.rightOfWay[slot] = 0;
      if (isCornered && !last && other !== 0) this.#priorities.promote(other, slot);
      if (last?.outcome === 'obstacle' && this.#ways.isUnderWay(slot)) {
        this.#stalls.meetObstacle(last, other);
        this.guidance.ask(slot);
      }
      const until = last && other !== 0 && !isCornered ? bodies.schedule.due[other] : time;
      this.#wait(slot, other, time, this.#retryTime(slot, time, until), last !== undefined && other === 0);
    }
  }

  /** Starts those moves of a chain that are safe now, from its far end. The other bots claim their nodes and wait. */
  #carryOut(last: ChainMove, backer: number, time: number): void {
    const { bodies, routes, status, steps, closingIn } = this.#parts;
    const { motions } = bodies;
    if (bodies.offLane[last.blocker] === ASIDE && motions.end[last.blocker] <= time)
      closingIn.stepBack(last.blocker, time);
    const route = routes.route[last.slot];
    if (last.overtakes && route) {
      routes.follow(
        last.slot,
        shifted(bodies.mover[last.slot].graph, this.#arcs, route, last.direction, OVERTAKING_STEPS),
      );
    }
    let until = 0;
    for (let move: ChainMove | undefined = last; move; move = move.before) {
      const { slot, node, direction, pusher } = move;
      const other = move === last && move.outcome === 'free' ? 0 : blockerOf(steps, move, time);
      if (pusher) this.turn[slot] = 0;
      if (pusher && !this.#ways.sharesGoal(slot, pusher.slot)) {
        status.meetTraffic(slot);
        status.meetTraffic(pusher.slot);
      }
      if (other === 0) {
        this.#begin(move, time, pusher !== undefined);
        if (pusher) status.blocker[slot] = bodies.id[pusher.slot];
        if (pusher && this.#ways.isUnderWay(slot)) this.guidance.ask(slot, true);
        continue;
      }
      // Behind a slower bot, the best time to set off is the one that ends both steps together.
      const together = motions.end[other] - (direction === LINK ? 0 : steps.duration(slot, direction));
      if (motions.end[other] > time) until = together > time + SLACK ? together : motions.end[other];
      until = this.#retryTime(slot, time, until);
      this.#priorities.stake(slot, node, backer);
      if (pusher) steps.wait(slot, until, pusher.slot);
      else this.#wait(slot, other, time, until, false);
    }
  }

  /** In a large crowd most bots queue, so they sleep until the one in front moves. */
  #queue(slot: number, other: number, time: number): void {
    const { clock } = this.#parts.bodies;
    const isLast = this.#ways.isSettled(other);
    this.awaited[other] = 1;
    this.#wait(slot, other, time, clock.tick + Math.ceil(LONGEST_WAIT * clock.tickRate) + (slot % 7), true);
    if (!isLast) return;
    this.#stalls.settleBehind(slot, other);
    this.guidance.ask(slot);
  }

  #wakeQueue(slot: number, time: number): void {
    if (!this.awaited[slot]) return;
    const { bodies, status, occupancy } = this.#parts;
    this.awaited[slot] = 0;
    for (const other of occupancy.beside(slot)) {
      if (status.blocker[other] === bodies.id[slot] && this.turn[other] === 0) bodies.schedule.wake(other, time);
    }
  }

  #begin(move: Move, time: number, isPushed: boolean): void {
    const { steps } = this.#parts;
    const { slot, node, direction } = move;
    this.#priorities.noteMove(slot);
    this.#corridors.noteMove(move, isPushed);
    if (!isPushed) this.#stalls.noteStep(slot);
    this.guidance.noteStep(slot);
    this.#wakeQueue(slot, time);
    if (direction === LINK) steps.beginLink(slot, node, time, isPushed);
    else steps.begin(slot, direction, time, isPushed);
  }

  #wait(slot: number, by: number, time: number, until: number, isInLine: boolean): void {
    const { bodies, status, steps } = this.#parts;
    if (by !== 0) status.bump(slot, by, time);
    if (by !== 0 && !this.#ways.sharesGoal(slot, by)) status.meetTraffic(slot);
    if (!bodies.wantedStep[slot] && this.#ways.isUnderWay(slot)) {
      this.#stalls.noteWait(slot, by, isInLine);
      this.guidance.ask(slot);
    }
    steps.wait(slot, until, by);
  }

  /** Random choices break the circles that a few bots go round in. In a crowd a bot is only waiting its turn. */
  #confusion(slot: number): number {
    const { mover, node } = this.#parts.bodies;
    const confusion = this.#stalls.confusion(slot);
    return confusion > 0 && this.guidance.costs.visits(mover[slot], node[slot]) >= ROUTES_IN_CROWD ? 0 : confusion;
  }

  /** When a waiting bot looks again: at `until` if that is soon, and after a step's time if that is not given. */
  #retryTime(slot: number, time: number, until = time): number {
    const { bodies, steps } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    const wanted = until > time + SLACK ? until : Math.max(tick + 1, time + steps.pace(slot, bodies.node[slot]));
    return Math.min(wanted, Math.max(tick + 1, time + LONGEST_WAIT * tickRate));
  }
}
