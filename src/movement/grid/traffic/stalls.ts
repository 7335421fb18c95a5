import type { Bodies } from '../../../bodies/bodies.js';
import { SLACK } from '../../../bodies/overlap.js';
import { STUCK_REASONS } from '../../../bodies/status.js';
import type { Point } from '../../../grid/geometry.js';
import { ASKED, BLOCKED, FOUND } from '../../../routing/way-columns.js';
import type { Move, TrafficParts } from './parts.js';
import type { Ways } from './ways.js';

/** The seconds that a bot stands at an obstacle before it looks for another way, and between two such searches. */
const LOOK_AFTER = 0.5;
const LOOK_AGAIN_AFTER = 2;
/** It then waits for this share of the time that the other way would add, up to a limit in seconds. */
const PATIENCE = 0.25;
const MOST_PATIENCE = 4;
/** A bot is jammed when it has got no nearer for 20 seconds, and for the time of 40 steps. */
const JAMMED_SECONDS = 20;
const JAMMED_STEPS = 40;
/** The seconds without progress after which a bot starts to choose at random, and after which it does so fully. */
const CONFUSED_FROM = 3;
const CONFUSED_AT = 12;
/**
 * The bodies that may be looked through for obstacles in a tick. Past that, a bot asks for its detour at a later turn.
 */
const WORK_PER_TICK = 10_000;

/** A number from 0 to 1 that looks random, and stays the same for a bot and a `purpose` until the bot moves. */
export function dice({ id, moves }: Bodies, slot: number, purpose: number): number {
  const mixed = Math.imul(Math.imul(id[slot], 0x9e3779b1) ^ (moves[slot] * 16 + purpose), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 16) / 65536;
}

/** Notices that a bot is getting nowhere: it sends the bot round what will not move, or reports that it is stuck. */
export class Stalls {
  /** The least cost that it has had left when held up, and the tick at which that last fell. */
  readonly best = new Float32Array(0);
  readonly progressAt = new Int32Array(0);
  /** The tick at which it was last held up, plus 1. */
  readonly heldAt = new Int32Array(0);
  /** While it waits at an obstacle: the node that it would have stepped to. */
  readonly barred = new Int32Array(0);
  /** The bodies that have been looked through in this tick. */
  work = 0;
  readonly #parts: TrafficParts;
  readonly #ways: Ways;

  constructor(parts: TrafficParts, ways: Ways) {
    parts.bodies.columns.numbers(this, 'stall');
    this.#parts = parts;
    this.#ways = ways;
  }

  /** Whether a bot has been held up within the last `seconds`. */
  wasHeld(slot: number, seconds: number): boolean {
    const { tick, tickRate } = this.#parts.bodies.clock;
    return this.heldAt[slot] > Math.max(0, tick - seconds * tickRate);
  }

  /** From 0 to 1: how far a bot should choose at random, since its best choices have led it round in circles. */
  confusion(slot: number): number {
    const { bodies, routes } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    if (!(Math.fround(routes.remaining[slot]) >= this.best[slot]) || this.best[slot] === 0) return 0;
    const seconds = (Math.min(tick, this.heldAt[slot]) - this.progressAt[slot]) / tickRate;
    return Math.max(0, Math.min(1, (seconds - CONFUSED_FROM) / (CONFUSED_AT - CONFUSED_FROM)));
  }

  /** Takes a bot's present way for the measure of its progress. */
  restart(slot: number): void {
    this.best[slot] = this.barred[slot] = 0;
  }

  /** A bot takes a step of its own. */
  noteStep(slot: number): void {
    const { status, routes } = this.#parts;
    this.barred[slot] = 0;
    if (status.stuck[slot] === 0) return;
    status.unstick(slot, 'blocked');
    if (routes.remaining[slot] <= this.best[slot] - SLACK || routes.goal[slot]?.moves) status.unstick(slot, 'jammed');
  }

  /** A bot is held up. That is as it should be if it `isInLine`, behind others that are getting on. */
  noteWait(slot: number, by: number, isInLine: boolean): void {
    const { bodies, routes, status, steps } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    const remaining = Math.fround(routes.remaining[slot]);
    const hasChased = routes.goal[slot]?.moves && bodies.motions.end[slot] > this.progressAt[slot] + 1;
    if (remaining < this.best[slot] || this.best[slot] === 0 || hasChased || !this.wasHeld(slot, JAMMED_SECONDS)) {
      this.best[slot] = remaining;
      this.progressAt[slot] = tick;
    }
    if (isInLine) this.progressAt[slot] = tick;
    this.heldAt[slot] = tick + 1;
    const stalled = tick - this.progressAt[slot];
    if (stalled < JAMMED_SECONDS * tickRate || status.stuck[slot]) return;
    const paceOf = (each: number): number => (this.#ways.holdsGround(each) ? 0 : steps.pace(each, bodies.node[each]));
    if (stalled > JAMMED_STEPS * Math.max(paceOf(slot), by && paceOf(by))) status.stick(slot, 'jammed', by);
  }

  /** A bot queues behind one that can go no further. */
  settleBehind(slot: number, other: number): void {
    const { bodies, status } = this.#parts;
    const reason = STUCK_REASONS[status.stuck[other]];
    if (reason === 'blocked') status.stick(slot, reason, bodies.slotOf(status.blocker[other]));
    else if (!reason) status.gather(slot);
  }

  /** A bot's move is barred by a body that holds its ground. */
  meetObstacle({ slot, node }: Move, other: number): void {
    const { bodies, routes, status } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    if (this.barred[slot] === 0) this.progressAt[slot] = tick;
    this.barred[slot] = node;
    this.best[slot] = routes.remaining[slot];
    if (routes.detoured[slot] === BLOCKED) status.stick(slot, 'blocked', other);
    const wait = (routes.detoured[slot] === BLOCKED ? LOOK_AGAIN_AFTER : LOOK_AFTER) * tickRate;
    if (routes.detoured[slot] === ASKED || tick - this.progressAt[slot] < wait || this.work >= WORK_PER_TICK) return;
    this.work += bodies.count;
    this.progressAt[slot] = tick;
    routes.detour(slot, this.#obstaclesFor(slot));
  }

  /**
   * Whether a bot that has found a way round an obstacle still waits for that to move. If it has, the bot goes back to
   * its old way.
   */
  hesitates(slot: number, time: number): boolean {
    const { bodies, routes, steps } = this.#parts;
    const node = this.barred[slot];
    if (node === 0 || routes.detoured[slot] !== FOUND) return false;
    const extra = (routes.remaining[slot] - this.best[slot]) / bodies.mover[slot].graph.usualCost;
    const patience = Math.min(PATIENCE * extra * steps.pace(slot, node), MOST_PATIENCE * bodies.clock.tickRate);
    if (time - bodies.motions.end[slot] >= patience) {
      this.restart(slot);
      return false;
    }
    const other = steps.blockerOfLink(slot, node, time);
    if (other === 0 || !this.#ways.holdsGround(other)) {
      routes.reset(slot);
      this.restart(slot);
    }
    return true;
  }

  /** The cells under the solid bodies that hold their ground, but for those that a bot is after. */
  #obstaclesFor(slot: number): Point[] {
    const { bodies, routes } = this.#parts;
    const { geometry, motions, size, solid } = bodies;
    const cells: Point[] = [];
    for (let other = 1; other < bodies.columns.count; other++) {
      if (!solid[other] || other === slot || !this.#ways.holdsGround(other) || routes.goal[slot]?.seeks(other))
        continue;
      // On hexes only the cell under its centre is taken.
      const [across, down] = geometry.hex ? [0, 0] : [size[other].width / 2 - SLACK, size[other].height / 2 - SLACK];
      const [x, y] = [motions.toX[other], motions.toY[other]];
      if (geometry.hex && bodies.isOnMap(other)) cells.push(bodies.cellAt(x, y));
      for (let row = Math.floor(y - down); row < y + down && !geometry.hex; row++) {
        for (let column = Math.floor(x - across); column < x + across; column++) {
          const index = geometry.indexOf(column, row);
          if (index >= 0) cells.push(geometry.cellAt(index));
        }
      }
    }
    return cells;
  }
}
