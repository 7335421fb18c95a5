import { ASIDE, ON_LINK } from '../../bodies/bodies.js';
import { ARRIVED, IDLE } from '../../bodies/status.js';
import { LINK } from '../../graph/graph.js';
import type { Size } from '../../grid/geometry.js';
import { chooseDirection } from '../../routing/routes.js';
import type { Movement, MovementParts } from '../movement.js';
import { ClosingIn } from './closing-in.js';
import { Occupancy } from './occupancy.js';
import { Pushes } from './pushes.js';
import { Retiming } from './retiming.js';
import { Steps } from './steps.js';
import type { TrafficParts } from './traffic/parts.js';
import { Traffic } from './traffic/traffic.js';
import { waysOut } from './ways-out.js';

/** The solid bots that may set off in one tick. More may if the horde would otherwise need over `STARTING_TICKS`. */
const MOST_STARTS = 500;
const STARTING_TICKS = 12;

/**
 * Moves bots from cell to cell. Time runs on within a tick: a bot takes its next step at the very moment that its last
 * one ends. So a fast bot takes several steps in a tick, and none overshoots. Solid bots get their steps from
 * `Traffic`.
 *
 * Solid tracked objects are added too, as obstacles.
 */
export class GridMovement implements Movement {
  /** 1 for a bot that stood when it was given its destination, and has not yet set off. */
  readonly starting = new Uint8Array(0);
  readonly parts: TrafficParts;
  readonly traffic: Traffic;
  readonly #retiming: Retiming;
  readonly #pushes: Pushes;
  /** The solid bots that have set off from a stand in this tick. */
  #starts = 0;

  constructor(parts: MovementParts) {
    const { bodies, status, routes, events } = parts;
    const occupancy = new Occupancy(bodies);
    const steps = new Steps(parts, occupancy);
    bodies.columns.numbers(this, 'grid');
    this.parts = {
      bodies,
      status,
      routes,
      events,
      steps,
      occupancy,
      closingIn: new ClosingIn(parts, steps, occupancy),
    };
    this.traffic = new Traffic(this.parts);
    this.#retiming = new Retiming(bodies, steps, occupancy);
    this.#pushes = new Pushes(this.parts, this.traffic);
  }

  add(slot: number): void {
    this.#pushes.add(slot);
    this.#retiming.add(slot);
    if (!this.parts.bodies.solid[slot]) return;
    this.parts.occupancy.add(slot);
    this.traffic.add(slot);
  }

  remove(slot: number): void {
    if (!this.parts.bodies.solid[slot]) return;
    this.traffic.remove(slot);
    this.parts.occupancy.remove(slot);
  }

  beginTick(): void {
    this.#starts = 0;
    this.#retiming.apply();
    this.#pushes.beginTick();
  }

  land(slot: number): void {
    const { bodies, occupancy } = this.parts;
    if (bodies.offLane[slot] !== ON_LINK) {
      bodies.lastNode[slot] = bodies.node[slot];
      return;
    }
    const time = bodies.motions.end[slot];
    // Grid bots keep off the exit meanwhile, but a wall may have been built there, or a free bot walked onto it.
    const [x, y] = [bodies.mover[slot].centerX(bodies.node[slot]), bodies.mover[slot].centerY(bodies.node[slot])];
    const isTaken =
      !bodies.mover[slot].graph.fits(bodies.node[slot]) ||
      (bodies.solid[slot] && occupancy.hasRoundBodyAt(slot, x, y, time));
    if (bodies.solid[slot]) occupancy.remove(slot);
    bodies.place(slot, isTaken ? bodies.lastNode[slot] : bodies.node[slot], time);
    if (!isTaken) bodies.placedAt[slot] = bodies.clock.tick;
    if (bodies.solid[slot]) occupancy.add(slot);
  }

  move(slots: readonly number[]): void {
    const { bodies, routes, steps, closingIn, occupancy } = this.parts;
    const inTraffic: number[] = [];
    occupancy.leaveBehind(slots);
    for (const slot of slots) {
      const time = bodies.schedule.due[slot];
      const { graph } = bodies.mover[slot];
      const node = bodies.node[slot];
      const isWalledIn = graph.exits[node] === 0 && !graph.fits(node);
      if (isWalledIn) this.#chooseWayOut(slot, time);
      const step = bodies.wantedStep[slot] - 1;
      if (isWalledIn && (step < 0 || bodies.speed[slot] === 0)) steps.wait(slot, time + bodies.clock.tickRate);
      else if (bodies.speed[slot] === 0) steps.rest(slot);
      else if (bodies.offLane[slot] === ASIDE) closingIn.resume(slot, time);
      else if (step >= 0 && !isWalledIn && !((graph.exits[node] >> step) & 1)) steps.fail(slot);
      else if (!bodies.solid[slot]) this.#walk(slot, step < 0 ? routes.choose(slot, routes.waysOn(slot)) : step, time);
      else if (!this.starting[slot] || !this.#stagger(slot)) inTraffic.push(slot);
    }
    this.traffic.move(inTraffic);
  }

  finishTick(): void {
    this.traffic.finishTick();
    this.#pushes.finishTick();
  }

  redirect(slot: number): void {
    const state = this.parts.status.state[slot];
    this.starting[slot] = Number(this.parts.routes.goal[slot] !== undefined && (state === IDLE || state === ARRIVED));
    this.traffic.redirect(slot);
  }

  retime(slot: number, oldSpeed: number): void {
    if (!this.#pushes.isUnderWay(slot)) this.#retiming.note(slot, oldSpeed);
  }

  push(slot: number, x: number, y: number, ticks: number): void {
    this.#pushes.note(slot, x, y, ticks);
  }

  /**
   * The bot has been on its way from the node for less than a tick, and has not been drawn there. Those that were
   * following it onto the node are taken back too.
   */
  takeBack(first: number, node: number): boolean {
    const { bodies, steps } = this.parts;
    const { motions, clock, solid, tracked } = bodies;
    if (bodies.node[first] === node && bodies.offLane[first] === 0) return bodies.lastNode[first] === node;
    const backTo = new Map([[first, node]]);
    let possible = true;
    this.remove(first);
    for (const [slot, place] of solid[first] ? backTo : []) {
      while (possible) {
        const other = steps.blockerOfLink(slot, place, clock.tick);
        if (other === 0) break;
        possible =
          !(tracked[other] | bodies.round[other]) &&
          motions.start[other] > clock.tick - 1 &&
          bodies.node[other] !== bodies.lastNode[other];
        if (!possible) break;
        this.remove(other);
        backTo.set(other, bodies.lastNode[other]);
      }
    }
    // Those that are taken back were out of the way while the others were checked.
    possible &&= new Set(backTo.values()).size === backTo.size;
    for (const [slot, place] of backTo) {
      if (possible) {
        if (bodies.node[slot] !== bodies.lastNode[slot]) bodies.moves[slot]--;
        bodies.place(slot, place, clock.tick);
        bodies.schedule.set(slot, clock.tick);
      }
      this.add(slot);
    }
    return possible;
  }

  /** A bot that is stepping into a new wall turns back if it can. */
  noticeEdits(slot: number): void {
    const { bodies, status, steps, occupancy } = this.parts;
    const { motions, heading } = bodies;
    const mover = bodies.mover[slot];
    const { graph } = mover;
    const [from, to] = [bodies.lastNode[slot], bodies.node[slot]];
    const time = Math.max(bodies.clock.now, motions.start[slot]);
    bodies.schedule.wake(slot);
    if (!graph.fits(to)) status.stick(slot, 'in-wall');
    // What is left of a push is worked out afresh.
    if (this.#pushes.isUnderWay(slot)) this.push(slot, 0, 0, 0);
    if (this.#pushes.has(slot)) return;
    if (from === to || motions.end[slot] <= time || !graph.fits(from)) return;
    if (bodies.offLane[slot] === ON_LINK ? graph.fits(to) : this.#canFinish(slot, time)) return;
    const [x, y] = [mover.centerX(from), mover.centerY(from)];
    const end = steps.endOfSlide(slot, x, y, from, time);
    if (bodies.solid[slot] && occupancy.blockerOfSlide(slot, x, y, time, end) !== 0) return;
    if (bodies.offLane[slot] !== ON_LINK) heading[slot] ^= 2;
    steps.slide(slot, x, y, time, end, from, 0);
  }

  occupantOf(x: number, y: number, size: Size, except: number): number {
    const { occupancy, bodies } = this.parts;
    const other = occupancy.occupantOf(x, y, size, except, bodies.clock.tick);
    // Free movement answers for round bodies, which count as boxes here.
    return bodies.round[other] ? 0 : other;
  }

  isClear(slot: number): boolean {
    const { bodies, occupancy, steps } = this.parts;
    const { motions, clock } = bodies;
    const end = Math.max(clock.tick, motions.end[slot]);
    if (occupancy.blockerOfSlide(slot, motions.toX[slot], motions.toY[slot], clock.tick, end) !== 0) return false;
    // A slide may lead away from a round body that it starts on, but the bot is not clear of that yet.
    const [x, y] = [motions.xAt(slot, clock.tick), motions.yAt(slot, clock.tick)];
    if (occupancy.hasRoundBodyAt(slot, x, y, clock.tick)) return false;
    return bodies.offLane[slot] === 0 || steps.blockerOfLink(slot, bodies.node[slot], clock.tick) === 0;
  }

  /** Whether the step that a bot is in is still legal, or its centre is already past what now bars it. */
  #canFinish(slot: number, time: number): boolean {
    const { mover, node, lastNode, motions, geometry } = this.parts.bodies;
    const { graph } = mover[slot];
    if (!graph.fits(node[slot])) return false;
    for (let direction = 0; direction < 8; direction++) {
      const isLegal = (graph.exits[lastNode[slot]] >> direction) & 1;
      if (isLegal && graph.neighbor(lastNode[slot], direction) === node[slot]) return true;
    }
    return (
      geometry.length(motions.toX[slot] - motions.xAt(slot, time), motions.toY[slot] - motions.yAt(slot, time)) < 0.5
    );
  }

  /** Moves a bot that is not solid in a direction, unless that is -1. */
  #walk(slot: number, direction: number, time: number): void {
    const { routes, steps } = this.parts;
    if (direction < 0) steps.rest(slot);
    else if (direction === LINK) steps.beginLink(slot, routes.linkExit(slot), time);
    else steps.begin(slot, direction, time);
  }

  /** A horde that set off in one tick would decide in the same ticks ever after, and make those frames long. */
  #stagger(slot: number): boolean {
    const { bodies, routes, steps } = this.parts;
    if (routes.remaining[slot] === Infinity) return false;
    this.starting[slot] = 0;
    const ticks = Math.floor(this.#starts++ / Math.max(MOST_STARTS, Math.ceil(bodies.count / STARTING_TICKS)));
    if (ticks > 0) steps.wait(slot, bodies.clock.tick + ticks);
    return ticks > 0;
  }

  #chooseWayOut(slot: number, time: number): void {
    const { bodies, status, steps } = this.parts;
    const ways = waysOut(bodies.mover[slot], bodies.node[slot]);
    let free = ways;
    for (let direction = 0; direction < 8 && bodies.solid[slot]; direction++) {
      if ((ways >> direction) & 1 && steps.blockerOf(slot, direction, time) !== 0) free &= ~(1 << direction);
    }
    status.stick(slot, 'in-wall');
    bodies.wantedStep[slot] = chooseDirection(free || ways, bodies.heading[slot]) + 1;
    bodies.pushing[slot] = 1;
    bodies.doing[slot] = 'getting out of a wall';
  }
}
