import { ASIDE, type Bodies, ON_LINK } from '../../bodies/bodies.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { Events } from '../../bodies/events.js';
import { FOREVER } from '../../bodies/motions.js';
import type { Status } from '../../bodies/status.js';
import { SEAM } from '../../graph/grid-tables.js';
import type { Link } from '../../grid/links.js';
import type { Routes } from '../../routing/routes.js';
import type { MovementParts } from '../movement.js';
import type { Occupancy } from './occupancy.js';

/** Seven steps of 60/7 ticks end on the tick, not a rounding error after it. */
function rounded(time: number): number {
  const whole = Math.round(time);
  return Math.abs(time - whole) < 1e-10 ? whole : time;
}

/**
 * Carries out what has been decided for a bot: a step, a link, a wait or a rest. Each keeps the motion, the indexes and
 * the status right, and sets when the bot next decides. None of them checks that the way is free.
 */
export class Steps {
  /** The steps and links begun, for tests and benchmarks. */
  total = 0;
  readonly #bodies: Bodies;
  readonly #status: Status;
  readonly #routes: Routes;
  readonly #events: Events;
  readonly #occupancy: Occupancy;

  constructor({ bodies, status, routes, events }: MovementParts, occupancy: Occupancy) {
    this.#bodies = bodies;
    this.#status = status;
    this.#routes = routes;
    this.#events = events;
    this.#occupancy = occupancy;
  }

  /** Whether a body is a bot that stands on the centre of its node at a time, and so could begin a step. */
  isStanding(slot: number, time: number): boolean {
    const { tracked, round, offLane, motions, node, lastNode } = this.#bodies;
    return (
      !(tracked[slot] | round[slot]) &&
      offLane[slot] === 0 &&
      motions.end[slot] <= time &&
      node[slot] === lastNode[slot]
    );
  }

  /** The node beside a bot's own. The step there need not be legal, since a bot may have to get out of a wall. */
  neighbor(slot: number, direction: number): number {
    const { mover, node, geometry } = this.#bodies;
    const { graph } = mover[slot];
    if (!geometry.hex && geometry.wrap === undefined) return node[slot] + graph.offsets[direction];
    if ((graph.exits[node[slot]] >> direction) & 1) return graph.neighbor(node[slot], direction);
    const { x, y } = geometry.cellAt(geometry.neighbor(graph.xOf(node[slot]), graph.yOf(node[slot]), direction));
    return graph.nodeAt(x, y);
  }

  /** The ticks that a bot takes for each cell of its way onto a node. The slowest terrain under it there counts. */
  pace(slot: number, node: number): number {
    const { clock, mover } = this.#bodies;
    return Math.min(clock.tickRate / (this.#bodies.paceOf(slot) * mover[slot].speedAt(node)), FOREVER);
  }

  /** When a bot that leaves its place at `time` would come to (x, y), which is on its way onto a node. */
  endOfSlide(slot: number, x: number, y: number, node: number, time: number): number {
    const { geometry, motions } = this.#bodies;
    const across = geometry.shortX(x - motions.xAt(slot, time));
    const down = geometry.shortY(y - motions.yAt(slot, time));
    return rounded(time + geometry.length(across, down) * this.pace(slot, node));
  }

  /** The ticks that a step from a bot's node takes. */
  duration(slot: number, direction: number): number {
    const { geometry } = this.#bodies;
    const length = geometry.length(geometry.moveX[direction], geometry.moveY[direction]);
    return length * this.pace(slot, this.neighbor(slot, direction));
  }

  /** The oldest body that a solid bot would hit if it began a step at `time`; or 0. Each is put in `all`. */
  blockerOf(slot: number, direction: number, time: number, all?: number[]): number {
    const mover = this.#bodies.mover[slot];
    const next = this.neighbor(slot, direction);
    if (this.#isPlain(slot, direction, time)) {
      const end = rounded(time + this.pace(slot, next));
      return this.#occupancy.blockerOfStep(slot, direction, next, time, end, all);
    }
    const x = mover.centerX(next);
    const y = mover.centerY(next);
    return this.#occupancy.blockerOfSlide(slot, x, y, time, this.endOfSlide(slot, x, y, next, time), all);
  }

  /** The oldest body that keeps a solid bot from taking a link at `time`; or 0. */
  blockerOfLink(slot: number, exit: number, time: number, all?: number[]): number {
    const { mover, size } = this.#bodies;
    const x = mover[slot].centerX(exit);
    return this.#occupancy.occupantOf(x, mover[slot].centerY(exit), size[slot], slot, time, all);
  }

  /** Starts a step to a neighbour. */
  begin(slot: number, direction: number, time: number, yielding = false): void {
    const bodies = this.#bodies;
    const { motions } = bodies;
    const next = this.neighbor(slot, direction);
    const across = bodies.geometry.moveX[direction];
    const down = bodies.geometry.moveY[direction];
    if (this.#isPlain(slot, direction, time) && (!bodies.solid[slot] || this.#occupancy.noteStep(slot, across, down))) {
      const end = rounded(time + this.pace(slot, next));
      this.#setMotion(slot, motions.toX[slot] + across, motions.toY[slot] + down, time, end, next);
    } else {
      const x = bodies.mover[slot].centerX(next);
      const y = bodies.mover[slot].centerY(next);
      // On a map that wraps after one cell, a step leads to the same place. It must still take time, or the tick never
      // ends.
      const least = next === bodies.node[slot] ? time + this.pace(slot, next) : time;
      this.slide(slot, x, y, time, Math.max(least, this.endOfSlide(slot, x, y, next, time)), next, 0);
    }
    bodies.heading[slot] = direction;
    this.#setOff(slot, yielding);
  }

  /** Starts along a link, which takes as long as walking as many cells as it costs. */
  beginLink(slot: number, exit: number, time: number, yielding = false): void {
    const { mover, node, motions, handle, clock, speed } = this.#bodies;
    const { graph } = mover[slot];
    const link = graph.linkBetween(node[slot], exit) as Link;
    const seconds = link.cost / speed[slot];
    const [from, to] = [graph.pointOf(node[slot]), graph.pointOf(exit)];
    this.slide(
      slot,
      motions.toX[slot],
      motions.toY[slot],
      time,
      rounded(time + seconds * clock.tickRate),
      exit,
      ON_LINK,
    );
    this.#setOff(slot, yielding);
    this.#events.emit({ type: 'link', bot: handle[slot] as Bot, from, to, link, seconds });
  }

  /** Starts a slide that keeps a bot on its node: to a place beside its centre, or back to that. */
  slideAside(slot: number, x: number, y: number, start: number, end: number): void {
    const { node, mover } = this.#bodies;
    const isCenter = x === mover[slot].centerX(node[slot]) && y === mover[slot].centerY(node[slot]);
    this.slide(slot, x, y, start, end, node[slot], isCenter ? 0 : ASIDE);
  }

  /** Replaces a bot's motion, and has it decide when that ends. */
  slide(slot: number, x: number, y: number, start: number, end: number, node: number, offLane: number): void {
    const bodies = this.#bodies;
    const solid = bodies.solid[slot];
    if (solid) this.#occupancy.remove(slot);
    bodies.offLane[slot] = offLane;
    this.#setMotion(slot, x, y, start, end, node);
    if (solid) this.#occupancy.add(slot);
  }

  /** Has a bot stand until a later time, held up by the body in the slot `by` if that is not 0. */
  wait(slot: number, until: number, by = 0): void {
    this.#status.wait(slot, by);
    this.#bodies.schedule.set(slot, until);
  }

  /** For a bot with no step to take: it decides again in the next tick. */
  rest(slot: number): void {
    const { goal, remaining } = this.#routes;
    if (!goal[slot] || (remaining[slot] > 0 && this.#bodies.speed[slot] === 0)) this.#status.rest(slot);
    else if (remaining[slot] > 0) this.#status.wait(slot);
    this.#bodies.schedule.set(slot, this.#bodies.clock.tick + 1);
  }

  /** For a bot whose one step was refused, by a body or by the map. */
  fail(slot: number, by = 0): void {
    const bodies = this.#bodies;
    bodies.heading[slot] = bodies.wantedStep[slot] - 1;
    this.#status.failStep(slot, by);
    bodies.schedule.set(slot, bodies.clock.tick + 1);
  }

  /** Whether a step is a plain one, as `Occupancy.leaveBehind` explains it. Nearly all of a horde's are. */
  #isPlain(slot: number, direction: number, time: number): boolean {
    const { mover, node, offLane, motions, geometry } = this.#bodies;
    const { takesPlainSteps, graph } = mover[slot];
    if (direction > 3 || !takesPlainSteps) return false;
    return offLane[slot] === 0 && motions.end[slot] <= time && !(geometry.wrap && graph.flags[node[slot]] & SEAM);
  }

  #setMotion(slot: number, x: number, y: number, start: number, end: number, node: number): void {
    const bodies = this.#bodies;
    bodies.motions.slide(slot, x, y, start, end);
    bodies.node[slot] = node;
    bodies.file(slot);
    bodies.schedule.set(slot, end);
  }

  #setOff(slot: number, yielding: boolean): void {
    this.#bodies.moves[slot]++;
    this.total++;
    this.#status.move(slot, yielding);
  }
}
