// The second part of an order: each bot that comes up to the formation is given a place in it.
import type { Bodies } from '../../bodies/bodies.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { Mover } from '../../bodies/mover.js';
import type { Field } from '../../field/field.js';
import type { Point, Rect } from '../../grid/geometry.js';
import type { MovementParts } from '../../movement/movement.js';
import { blockOf, cellsOf, distance, isSameCell } from '../../senses/spacing.js';
import { choosePlace, roomOf, type Spot } from './formation.js';
import type { Member, Order, Plan } from './order.js';

/** A bot that could not get to its place looks for another within this walking cost. */
const FURTHEST_RETRY = 24;
// These two limits make sure that every order ends.
/** A bot that has given up this many places stays where it is. */
export const LAST_RETRY = 3;
/** The most times that a bot swaps places with another. */
const MOST_SWAPS = 6;

/** The cells of a formation's ground that are spoken for. */
export class Placing {
  readonly #bodies: Bodies;
  readonly #order: Order;
  readonly #plan: Plan;
  /** The cells of the members that stand in their places. */
  readonly #settled: Point[];
  readonly #fieldOf: (slot: number) => Field;
  readonly #isMixed: boolean;
  readonly #taken = new Set<number>();

  /** `isStranger` says whether a body that stands there is going to stay. */
  constructor(
    { bodies, routes }: MovementParts,
    order: Order,
    members: readonly Member[],
    isStranger: (slot: number) => boolean,
  ) {
    this.#bodies = bodies;
    this.#order = order;
    this.#isMixed = members.some(({ slot }) => bodies.mover[slot] !== bodies.mover[members[0].slot]);
    this.#plan = order.plan as Plan;
    this.#settled = members.flatMap(({ slot, duty, left }) =>
      duty.placed && left === 0 ? cellsOf(bodies.grid, blockOf(bodies.handle[slot])) : [],
    );
    const { middle, reach } = this.#plan;
    const { x, y } = middle;
    this.#fieldOf = (slot) => routes.goalFor(slot, { to: middle }).field;
    for (const member of members) if (member.duty.placed) this.#claim(member);
    bodies.visit(x - 2 * reach, y - 2 * reach, x + 2 * reach, y + 2 * reach, undefined, (slot) => {
      const isStill = bodies.motions.end[slot] <= bodies.clock.tick;
      if (bodies.solid[slot] && isStill && isStranger(slot)) this.#take(blockOf(bodies.handle[slot]));
    });
  }

  /** Gives places to some members. Those that are furthest on choose first, and so get the deepest. */
  place(arriving: readonly Member[]): void {
    const { grid, handle, mover } = this.#bodies;
    const { origin } = this.#plan;
    const open = new Map<Mover, Spot[]>();
    const ranked = arriving.map((member) => ({ member, depth: distance(grid, origin, handle[member.slot].cell) }));
    for (const { member } of ranked.sort((one, other) => other.depth - one.depth)) {
      const { slot, duty } = member;
      if (!open.has(mover[slot])) open.set(mover[slot], this.#openSpots(slot));
      duty.to = this.#choose(member, open.get(mover[slot]) as Spot[]) ?? handle[slot].next;
      duty.placed = true;
      this.#claim(member);
    }
  }

  /** Undefined for a bot that is to stay where it is. */
  #choose({ slot, duty }: Member, open: readonly Spot[]): Point | undefined {
    const { grid, handle, mover } = this.#bodies;
    const { middle, reach, right, spots } = this.#plan;
    const { cell } = handle[slot];
    const among = (some: readonly Spot[]): Point | undefined =>
      choosePlace(mover[slot], cell, right, some, this.#order.formation, this.#taken);
    if (duty.retries === 0 || distance(grid, cell, middle) > 2 * reach) {
      return among(open) ?? among(spots.filter(([, , depth]) => depth < 0)) ?? among(this.#spotsBeyond(slot));
    }
    return duty.retries < LAST_RETRY ? among(this.#spotsNear(slot)) : undefined;
  }

  /** The spots that a bot can get to without passing those in place, which leaves out the gaps among them. */
  #openSpots(slot: number): Spot[] {
    const { geometry, handle, mover } = this.#bodies;
    const { spots, reach } = this.#plan;
    // Among bots of one size a gap gets filled, as they move up.
    if (this.#settled.length === 0 || !this.#isMixed) return spots;
    const cells = mover[slot].finder.cellsWithin(handle[slot].cell, 2 * reach, { avoid: this.#settled });
    const reached = new Set(cells.map(({ x, y }) => geometry.indexOf(x, y)));
    return spots.filter(([x, y]) => reached.has(geometry.indexOf(x, y)));
  }

  /** For a bot that the others have shut in or out: the cells near it, those of the formation first. */
  #spotsNear(slot: number): Spot[] {
    const { geometry, handle, mover } = this.#bodies;
    const own = new Set(this.#plan.spots.map(([x, y, depth]) => (depth < 0 ? -1 : geometry.indexOf(x, y))));
    const cells = mover[slot].finder.cellsWithin(handle[slot].cell, FURTHEST_RETRY, { avoid: this.#settled });
    // By the walk to the middle, so that a place on the wrong side of a wall is not taken for a near one.
    const field = this.#fieldOf(slot);
    return cells.map(({ x, y, cost }) => [
      x,
      y,
      own.has(geometry.indexOf(x, y)) ? 0 : -1 - cost / 2 - Math.min(field.distanceAt(x, y), 1e5),
    ]);
  }

  /**
   * For a bot that fits nowhere in the formation, or cannot get to it: the cells round the nearest that it can get to.
   */
  #spotsBeyond(slot: number): Spot[] {
    const { finder } = this.#bodies.mover[slot];
    const path = finder.findPath(this.#bodies.handle[slot].cell, this.#plan.middle, { closest: true });
    if (!('waypoints' in path)) return [];
    const cells = finder.cellsWithin(path.waypoints[path.waypoints.length - 1], 2 * this.#plan.width + 4);
    return cells.map(({ x, y, cost }) => [x, y, -1 - cost]);
  }

  #claim({ slot, duty }: Member): void {
    const { x, y } = duty.to as Point;
    this.#take({ x, y, ...roomOf(this.#bodies.mover[slot].size, this.#order.formation) });
  }

  #take(block: Rect): void {
    const { grid, geometry } = this.#bodies;
    for (const { x, y } of cellsOf(grid, block)) this.#taken.add(geometry.indexOf(x, y));
  }
}

/**
 * Has a bot that is held up swap places with a mate of its size: one whose place it stands on, or one in its way that
 * is nearer to its place and can move up. Before it `givesUp` its place, any such mate beside it will do. Returns
 * whether it did.
 */
export function swapPlaces(
  { grid, handle, mover }: Bodies,
  member: Member,
  members: readonly Member[],
  givesUp: boolean,
): boolean {
  const { duty } = member;
  const { cell, waitingFor } = handle[member.slot] as Bot;
  const mate = members.find(({ slot, duty: { placed, to } }) => {
    if (slot === member.slot || !placed || mover[slot] !== mover[member.slot]) return false;
    if (isSameCell(to as Point, cell)) return true;
    const isInTheWay = handle[slot] === waitingFor || (givesUp && distance(grid, handle[slot].cell, cell) < 2);
    const isInPlace = isInTheWay && isSameCell(to as Point, handle[slot].cell);
    return isInPlace && distance(grid, to as Point, duty.to as Point) < distance(grid, cell, duty.to as Point);
  });
  if (!mate || duty.swaps === MOST_SWAPS) return false;
  duty.swaps++;
  if (givesUp) duty.held = 0;
  [duty.to, mate.duty.to] = [mate.duty.to, duty.to];
  for (const each of [member, mate]) {
    each.left = Infinity;
    each.duty.nearest = -1;
  }
  return true;
}
