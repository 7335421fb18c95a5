import { SLACK } from '../../../bodies/overlap.js';
import { Arcs, LINK } from '../../../graph/graph.js';
import { MAX_BODY_SIDE } from '../../../grid/geometry.js';
import { Heap } from '../../../heap.js';
import { type ChainMove, isIn, isInTheWay, type Outcome, type Push } from './chain.js';
import { type Corridors, isNarrow } from './corridors.js';
import { blockerOf, type Move, type TrafficParts } from './parts.js';
import { LEAVING, type Priorities } from './priorities.js';
import { dice } from './stalls.js';
import type { Ways } from './ways.js';

// The costs of a chain, roughly in steps of delay. A pair has the cost for small bodies, and then for full-size ones.
/** For each step that a move adds to a bot's way. */
const PER_STEP_LOST = 0.25;
/** For each bot that is pushed. */
const PER_PUSH = 0.25;
/** For a corner in the chain, where a full-size bot has to wait until the one in front is clear. */
const CORNER = [0, 1.5];
/** For pushing a bot to where it is still in front of the pusher. */
const IN_FRONT = [0.5, 3.5];
/** For each further push that a large bot needs before it is out of the way. */
const PUSHED_AGAIN = 3;
/** For waiting in a queue or at a corridor. */
const QUEUEING = 2;
/** For waiting on a bot that is coming to the same node, or has a better claim to it. */
const GIVING_WAY = 4;
/** For a move that settles nothing, and that is likely to be undone. */
const FUTILE = 10;
/** For an outcome that leads nowhere: it is chosen only if there is no chain. */
const LAST_RESORT = 1000;
/** The most that is added to each move at random, to break ties. */
const TIE = 0.06;
/** The same for a bot that has long been getting nowhere. */
const MOST_NOISE = 8;

/** The steps for which a slower bot is expected to stay in front. */
const STEPS_BEHIND = 8;
/** With fewer steps than this to a goal, there is no room left to get past a bot that is pushed ahead. */
const NEAR_GOAL = 3;
/** The bots that one search may ask to move, and the same once the tick's budget is spent. */
const MOST_PUSHED = 64;
const FEW_PUSHED = 2;
/**
 * The budget of a tick, in moves looked at. Bots with a high priority search first, so it is the others that go short.
 */
const WORK_PER_TICK = 1500;

/**
 * Finds the cheapest way to make room for one bot's next move: a chain in which each bot moves into the place of the
 * next, and the last into a place that is free or is being left. It is Dijkstra's search over bots. A move is first
 * queued at what it costs the bot that takes it, and again at what it costs in all once the search has looked at what
 * it runs into.
 */
export class ChainSearch {
  /** The moves that have been looked at in this tick. */
  work = 0;
  /** The bots whose moves the latest search listed, in order. */
  readonly pushed: number[] = [];
  readonly #parts: TrafficParts;
  readonly #ways: Ways;
  readonly #priorities: Priorities;
  readonly #corridors: Corridors;
  readonly #isBusy: (slot: number) => boolean;
  readonly #arcs = new Arcs();
  readonly #open = new Heap();
  #moves: ChainMove[] = [];
  /**
   * The bot whose turn it is, and whether it is leaving a corridor for another and so has no goal of its own in mind.
   */
  #root = 0;
  #isLeaving = false;
  #backer = 0;
  #time = 0;
  #noise = TIE;
  #mostPushed = 0;

  /** `isBusy` names the bots that are in the middle of their own turns. */
  constructor(
    parts: TrafficParts,
    ways: Ways,
    priorities: Priorities,
    corridors: Corridors,
    isBusy: (slot: number) => boolean,
  ) {
    this.#parts = parts;
    this.#ways = ways;
    this.#priorities = priorities;
    this.#corridors = corridors;
    this.#isBusy = isBusy;
  }

  /** Whether the latest search stopped before it had tried every chain. */
  get gaveUp(): boolean {
    return this.pushed.length >= this.#mostPushed;
  }

  /** Gives the last move of the cheapest chain for a bot's way on or, with `only`, for that one move. */
  find(slot: number, backer: number, time: number, confusion: number, only?: Move): ChainMove | undefined {
    const open = this.#open;
    this.#moves = [];
    this.#root = slot;
    this.#isLeaving = this.#priorities.rightOfWay[slot] === LEAVING;
    this.#backer = backer;
    this.#time = time;
    this.#noise = TIE + confusion * MOST_NOISE;
    this.#mostPushed = this.work < WORK_PER_TICK ? MOST_PUSHED : FEW_PUSHED;
    open.size = 0;
    if (this.pushed.length > 0) this.pushed.length = 0;
    if (only) this.#add(slot, only.node, only.direction, 0);
    else this.#listOwnMoves(-1);
    while (open.size > 0) {
      const index = open.pop();
      const move = this.#moves[index];
      if (move.outcome === undefined) {
        move.cost += this.#lookAt(move);
        if (move.outcome === 'free' && !move.pushes && move.cost < Infinity) return move;
        if (move.cost < Infinity && !move.overtakes) open.push(index, move.cost);
      } else if (!move.pushes) return move;
      else if (!this.gaveUp) this.#listMovesAside(move, move.pushes);
    }
    return undefined;
  }

  /** Lists a first move, or one that sees to the first of the pushes of the move `before` it. */
  #add(slot: number, node: number, direction: number, cost: number, before?: ChainMove, overtakes = false): ChainMove {
    const move: ChainMove = {
      slot,
      node,
      direction,
      pusher: before?.pushes?.move,
      before,
      pushes: before?.pushes?.next,
      cost: cost + this.#noise * dice(this.#parts.bodies, slot, direction),
      outcome: undefined,
      blocker: 0,
      overtakes,
    };
    this.#open.push(this.#moves.push(move) - 1, move.cost);
    return move;
  }

  /** Lists the moves that bring the root nearer or, given the direction of a slower bot, those that go round it. */
  #listOwnMoves(overtaken: number): void {
    const { bodies, routes } = this.#parts;
    const slot = this.#root;
    const { graph } = bodies.mover[slot];
    const { nodes, costs, directions } = this.#arcs;
    const unit = graph.costAt(bodies.node[slot]);
    const onRoute = routes.route[slot]?.at(-2);
    for (let arc = graph.successors(bodies.node[slot], this.#arcs); arc-- > 0; ) {
      const change = this.#ways.change(slot, nodes[arc]);
      const lost = Math.max(0, costs[arc] + change) / unit;
      let isWanted = change < -SLACK && lost < 2;
      if (this.#isLeaving) isWanted = nodes[arc] !== this.#corridors.behind[slot] && lost < Infinity;
      else if (overtaken >= 0) isWanted = !isWanted && lost < 2 + SLACK && directions[arc] !== (overtaken ^ 2);
      const cost = lost * PER_STEP_LOST + (nodes[arc] === onRoute ? 0 : 2 * TIE);
      if (isWanted) this.#add(slot, nodes[arc], directions[arc], cost, undefined, overtaken >= 0);
    }
  }

  /** Lists the moves by which a bot can make room for another's. */
  #listMovesAside(before: ChainMove, { slot, move: push, next }: Push): void {
    // In a chain with no branches, the cheapest way to push a bot is the only one that matters.
    if (push === before && !next && this.pushed.includes(slot)) return;
    const { bodies, routes } = this.#parts;
    const ways = this.#ways;
    const { graph } = bodies.mover[slot];
    const { nodes, costs, directions } = this.#arcs;
    const unit = graph.costAt(bodies.node[slot]);
    const keepsPlace = !this.#isLeaving && ways.queuesBehind(this.#root, slot);
    const fullSize = Number(bodies.size[slot].width + bodies.size[push.slot].width > 1);
    const isNearGoal = Math.min(routes.remaining[push.slot], routes.remaining[slot]) < NEAR_GOAL * unit;
    this.pushed.push(slot);
    for (let arc = graph.successors(bodies.node[slot], this.#arcs); arc-- > 0; ) {
      const node = nodes[arc];
      const direction = directions[arc];
      const change =
        node === bodies.node[push.slot] && graph === bodies.mover[push.slot].graph ? Infinity : ways.change(slot, node);
      if (change === Infinity || (keepsPlace && change > SLACK)) continue;
      let cost =
        (Math.max(0, costs[arc] + change) / unit) * PER_STEP_LOST +
        (direction === push.direction ? 0 : CORNER[fullSize]);
      const more = this.#stepsToClear(slot, node, direction, push);
      if (more > 0) cost += more * PUSHED_AGAIN;
      else if (!push.pusher && change > -SLACK && this.#staysInFront(slot, node, direction, push)) {
        const entersCorridor = isNarrow(graph, node) && !isNarrow(graph, bodies.node[slot]);
        cost += isNearGoal || entersCorridor ? FUTILE : IN_FRONT[fullSize];
      }
      if (cost < Infinity) this.#add(slot, node, direction, before.cost + cost, before);
    }
  }

  /**
   * The further steps in one direction that take a bot on a node out of the way of a move. Infinity if a wall comes
   * first.
   */
  #stepsToClear(slot: number, node: number, direction: number, move: Move): number {
    const { bodies } = this.#parts;
    const { graph } = bodies.mover[slot];
    let steps = 0;
    for (let at = node; steps < MAX_BODY_SIDE && isInTheWay(bodies, slot, at, move); steps++) {
      if (((graph.exits[at] >> direction) & 1) === 0) return Infinity;
      at = graph.neighbor(at, direction);
    }
    return steps;
  }

  /** Whether a bot that is pushed to a node would still have to get past the pusher, or the pusher past it. */
  #staysInFront(slot: number, node: number, direction: number, push: Move): boolean {
    const { bodies, routes } = this.#parts;
    const ways = this.#ways;
    if (direction === push.direction && ways.isHeading(slot, direction ^ 2, this.#time)) return true;
    const isKnown =
      routes.goal[push.slot] && bodies.node[slot] === push.node && bodies.mover[push.slot].graph.fits(node);
    return isKnown ? ways.change(push.slot, node) < ways.change(push.slot, push.node) : direction === push.direction;
  }

  /** Finds what a move runs into, and gives what that adds to the cost. */
  #lookAt(move: ChainMove): number {
    const { bodies, routes, steps } = this.#parts;
    const { slot, node, before } = move;
    const { end } = bodies.motions;
    const ways = this.#ways;
    const time = this.#time;
    this.work++;
    for (let earlier = before; earlier; earlier = earlier.before) {
      if (earlier !== move.pusher && isInTheWay(bodies, slot, node, earlier)) return this.#stop(move, 'give-way', 0, 0);
    }
    if (!before && !this.#isLeaving && !bodies.wantedStep[slot] && this.#corridors.isClosed(move, time)) {
      return this.#stop(move, 'give-way', 0, QUEUEING);
    }
    const blockers: number[] = [];
    blockerOf(steps, move, time, blockers);
    if (blockers.length > 1) blockers.sort((one, other) => one - other);
    let { pushes } = move;
    let count = 0;
    let standing = 0;
    let moving = 0;
    for (const other of blockers) {
      if (!this.#isLeaving && routes.goal[this.#root]?.seeks(other)) return this.#stop(move, 'target', other, 1);
      if (!bodies.tracked[other] && bodies.speed[other] > 0 && end[other] > time) {
        if (moving === 0 || end[other] > end[moving]) moving = other;
        continue;
      }
      if (ways.holdsGround(other)) return this.#stop(move, 'obstacle', other, 2 * LAST_RESORT);
      if (this.#isBusy(other) || isIn(before, other)) return this.#stop(move, 'give-way', other, LAST_RESORT / 2);
      if (!before && !this.#isLeaving && ways.queuesBehind(slot, other)) {
        const wait = ways.isSettled(other) ? LAST_RESORT : QUEUEING;
        if (routes.remaining[other] > 0) return this.#stop(move, 'queue', other, wait);
        // One that has arrived may be able to move up, and if not the root queues after all.
        this.#stop(this.#add(slot, node, move.direction, move.cost + wait), 'queue', other, 0);
      }
      if (this.#priorities.isProtected(other, this.#backer)) return this.#stop(move, 'give-way', other, GIVING_WAY);
      // It stands aside from the centre of its node, and has to go back there first.
      if (!steps.isStanding(other, time)) return this.#stop(move, 'follow', other, QUEUEING);
      standing ||= other;
      let listed = pushes;
      while (listed && listed.slot !== other) listed = listed.next;
      if (!listed) pushes = { slot: other, move, next: pushes };
      count += listed ? 0 : 1;
    }
    const rival = this.#priorities.rivalFor(slot, node, this.#backer);
    if (rival) return this.#stop(move, 'give-way', rival, GIVING_WAY);
    // A diagonal step through a crowd needs several chains where a straight one needs one, and would use up the search.
    const isCrowdedDiagonal = count > 1 && move.direction > 3 && move.direction !== LINK && !bodies.geometry.hex;
    if (isCrowdedDiagonal && before) return Infinity;
    move.pushes = pushes;
    move.blocker = standing || moving;
    move.outcome = standing ? 'push' : moving ? 'follow' : 'free';
    const cost = PER_PUSH * count + (isCrowdedDiagonal ? 2 * FUTILE : 0);
    return moving ? cost + this.#costOfFollowing(move, moving) : cost;
  }

  /** Ends a chain with a wait. That is of use only to the root: a bot that is pushed has to move. */
  #stop(move: ChainMove, outcome: Outcome, blocker: number, cost: number): number {
    move.outcome = outcome;
    move.blocker = blocker;
    return move.before ? Infinity : cost;
  }

  #costOfFollowing(move: ChainMove, other: number): number {
    const { bodies, steps } = this.#parts;
    const { slot, node, direction, before } = move;
    const pace = steps.pace(slot, node);
    const slowness = steps.pace(other, bodies.node[other]) / pace - 1;
    const wait = Math.min(STEPS_BEHIND, (bodies.motions.end[other] - this.#time) / pace);
    const isComing = isInTheWay(bodies, other, bodies.node[other], move);
    const cost = wait + (isComing ? (before ? FUTILE : GIVING_WAY) : 0);
    if (before || move.overtakes || slowness < 0.1 || bodies.heading[other] !== direction) return cost;
    if (!bodies.wantedStep[slot] && !this.#isLeaving) this.#listOwnMoves(direction);
    return cost + Math.min(slowness, 1) * STEPS_BEHIND;
  }
}
