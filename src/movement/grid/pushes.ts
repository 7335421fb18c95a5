import { ASIDE, ON_LINK } from '../../bodies/bodies.js';
import type { Bot } from '../../bodies/contract/bot.js';
import { sweep } from '../../bodies/overlap.js';
import type { Point } from '../../grid/geometry.js';
import type { TrafficParts } from './traffic/parts.js';
import type { Traffic } from './traffic/traffic.js';
import { wallAt } from './walls.js';

/** In cells: how far apart the places are at which a push is tried. */
const INCREMENT = 0.125;

/** A push that has yet to begin; or one that has, with the time at which it ends and what it then hits. */
type Push = { x: number; y: number; ticks: number } | { until: number; body: number; wall?: Point };

/**
 * Knocks grid bots off their lanes. A push is one straight slide, cut short at the first wall or solid body. Like any
 * other move it keeps a node that nobody else is bound for, and the bot walks to that afterwards.
 */
export class Pushes {
  readonly #parts: TrafficParts;
  readonly #traffic: Traffic;
  readonly #pushes: (Push | undefined)[];
  /** The slots that have one. */
  readonly #slots = new Set<number>();

  constructor(parts: TrafficParts, traffic: Traffic) {
    this.#parts = parts;
    this.#traffic = traffic;
    this.#pushes = parts.bodies.columns.values('push');
  }

  add(slot: number): void {
    if (this.#pushes[slot]) this.#slots.add(slot);
  }

  has(slot: number): boolean {
    return this.#pushes[slot] !== undefined;
  }

  isUnderWay(slot: number): boolean {
    const { motions, clock, offLane } = this.#parts.bodies;
    return 'until' in (this.#pushes[slot] ?? {}) && offLane[slot] === ASIDE && motions.end[slot] > clock.tick;
  }

  /** Notes a push for the start of the next tick. It adds to what is left of an earlier one. */
  note(slot: number, x: number, y: number, ticks: number): void {
    const { motions, clock } = this.#parts.bodies;
    const old = this.#pushes[slot];
    const left = this.isUnderWay(slot)
      ? {
          x: motions.toX[slot] - motions.xAt(slot, clock.tick),
          y: motions.toY[slot] - motions.yAt(slot, clock.tick),
          ticks: Math.min(motions.end[slot], (old as { until: number }).until) - clock.tick,
        }
      : { x: 0, y: 0, ticks: 0, ...old };
    this.#pushes[slot] = { x: x + left.x, y: y + left.y, ticks: Math.max(ticks, left.ticks) };
    this.add(slot);
  }

  beginTick(): void {
    for (const slot of this.#inOrder()) this.#begin(slot);
  }

  /** Reports the hits of this tick. */
  finishTick(): void {
    const { bodies, events, status } = this.#parts;
    for (const slot of this.#inOrder()) {
      const push = this.#pushes[slot];
      if (push && !('until' in push && push.until <= bodies.clock.tick + 1)) continue;
      this.#slots.delete(slot);
      if (!push) continue;
      this.#pushes[slot] = undefined;
      const body = bodies.find(push.body);
      if (body) status.bump(slot, bodies.slotOf(push.body), push.until);
      if (body || push.wall) events.emit({ type: 'hit', bot: bodies.handle[slot] as Bot, body, wall: push.wall });
    }
  }

  #inOrder(): number[] {
    return [...this.#slots].sort((one, other) => one - other);
  }

  #begin(slot: number, depth = 0): void {
    const push = this.#pushes[slot];
    if (!push || 'until' in push) return;
    const { bodies, occupancy, steps, closingIn } = this.#parts;
    const { motions, geometry, solid } = bodies;
    const { tick } = bodies.clock;
    const outcome: Push = { until: tick, body: 0 };
    const [x, y] = [motions.xAt(slot, tick), motions.yAt(slot, tick)];
    const increment = INCREMENT / geometry.length(push.x, push.y);
    const placeAt = (share: number): [number, number] => [x + push.x * share, y + push.y * share];
    const slideTo = (share: number): [number, number, number, number] => [
      ...placeAt(share),
      tick,
      tick + push.ticks * share,
    ];
    this.#pushes[slot] = outcome;
    if (bodies.offLane[slot] === ON_LINK || increment === Infinity) return;

    // A slide takes the short way round a map that wraps, so it has to end before it is half way round.
    const most = Math.min(
      1,
      geometry.wrapsX ? (geometry.width / 2 - INCREMENT) / Math.abs(push.x) : 1,
      geometry.wrapsY ? (geometry.height / 2 - INCREMENT) / Math.abs(push.y) : 1,
    );
    // It goes on in short steps until one ends in a wall, and then finds the point of contact by bisection.
    let share = 0;
    for (let step = increment; share < most && step > 1e-9 * increment; step /= outcome.wall ? 2 : 1) {
      const next = Math.min(most, share + step);
      const wall = wallAt(bodies, slot, ...placeAt(share), ...placeAt(next));
      if (wall) outcome.wall = wall;
      else share = next;
    }
    if (solid[slot]) {
      const others: number[] = [];
      // Those in the way that are pushed too go first, so that a blast moves a whole crowd.
      occupancy.blockerOfSlide(slot, ...slideTo(share), others);
      for (const other of depth < 200 ? others.sort((one, two) => one - two) : []) this.#begin(other, depth + 1);
      this.#haltThoseBehind(slot);
      const whole = slideTo(share);
      others.length = 0;
      occupancy.blockerOfSlide(slot, ...whole, others);
      for (const other of others.sort((one, two) => one - two)) {
        const hit = (occupancy.timeOfHit(slot, ...whole, other) - tick) / push.ticks - 1e-5 * increment;
        if (hit < share) [share, outcome.body, outcome.wall] = [hit, bodies.id[other], undefined];
      }
    }
    for (; share > 1e-3 * increment; share -= increment) {
      const [toX, toY, , end] = slideTo(share);
      const node =
        solid[slot] && occupancy.blockerOfSlide(slot, toX, toY, tick, end) ? 0 : this.#nodeNear(slot, toX, toY, end);
      if (node === 0) continue;
      if (solid[slot]) this.#traffic.remove(slot);
      steps.slide(slot, geometry.wrapX(toX), geometry.wrapY(toY), tick, end, node, ASIDE);
      if (solid[slot]) this.#traffic.add(slot);
      closingIn.direction[slot] = 0;
      outcome.until = end;
      return;
    }
    // It cannot be moved at all, and so goes on as it was.
    if (solid[slot] && !outcome.wall) outcome.body ||= bodies.id[occupancy.beside(slot)[0] ?? 0];
  }

  /**
   * Stops those that count on a bot's finishing its step, and those that count on them. Each then walks on as it can.
   */
  #haltThoseBehind(first: number): void {
    const { bodies, occupancy, steps, closingIn } = this.#parts;
    const { motions, geometry, offLane } = bodies;
    const { tick } = bodies.clock;
    const slots = new Set([first]);
    for (const slot of slots) {
      const [x, y] = [motions.xAt(slot, tick), motions.yAt(slot, tick)];
      for (const other of occupancy.sharing(slot)) {
        const isWalking = motions.end[other] > tick && !bodies.tracked[other] && offLane[other] !== ON_LINK;
        if (isWalking && occupancy.timeOfHit(slot, x, y, tick, tick, other) < Infinity) slots.add(other);
      }
      if (slot === first) continue;
      steps.slide(slot, geometry.wrapX(x), geometry.wrapY(y), tick, tick, bodies.node[slot], ASIDE);
      closingIn.direction[slot] = 0;
    }
  }

  /**
   * The node nearest to a place, if a bot there can walk to it and keep it; or 0. On the way to any other node it might
   * have to pass a cell on which another bot comes to stand, and waits for it.
   */
  #nodeNear(slot: number, x: number, y: number, time: number): number {
    const { bodies, occupancy } = this.#parts;
    const mover = bodies.mover[slot];
    const { graph, size } = mover;
    const cell = bodies.cellAt(x - (size.width - 1) / 2, y - (size.height - 1) / 2);
    const node = graph.nodeAt(cell.x, cell.y);
    const [centerX, centerY] = [mover.centerX(node), mover.centerY(node)];
    const isTaken =
      bodies.solid[slot] &&
      (occupancy.occupantOf(centerX, centerY, bodies.size[slot], slot, bodies.clock.tick) ||
        occupancy.blockerOfSlide(slot, centerX, centerY, time, time));
    let isOpen = graph.fits(node) && !isTaken;
    // Two bots that are off their lanes could otherwise each be in the other's way back.
    const { geometry, motions, size: sizes, solid } = bodies;
    const [backX, backY] = [geometry.shortX(centerX - x), geometry.shortY(centerY - y)];
    bodies.visit(x - size.width, y - size.height, x + size.width, y + size.height, undefined, (other) => {
      const [across, down] = [geometry.shortX(x - motions.toX[other]), geometry.shortY(y - motions.toY[other])];
      const isInWay = other !== slot && solid[slot] & solid[other] && bodies.offLane[other] === ASIDE;
      if (isInWay && sweep(geometry, sizes[slot], sizes[other], across, down, backX, backY) < Infinity) isOpen = false;
    });
    return isOpen ? node : 0;
  }
}
