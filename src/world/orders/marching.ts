// The first part of an order: the group walks up to its formation, side by side and at one pace.
import type { Field } from '../../field/field.js';
import type { MovementParts } from '../../movement/movement.js';
import { distance } from '../../senses/spacing.js';
import { layOut } from './formation.js';
import { cellOnGate, GATE_SPACING, type Gate, gatesAlong, rightOf } from './lanes.js';
import type { Member, Order, Plan } from './order.js';

/** The cells short of the formation at which a bot is given its place. */
const APPROACH = 3;
/** The width of a group on the march, over that of a packed square of it. */
const LOOSENESS = 1.6;
/** The cells short of a gate at which a bot turns to the next. */
const NEAR_GATE = 4;
/**
 * The share of a group that is behind its rear. Those are not waited for: they are mostly stuck in the crowd, and
 * slowing the crowd down would only keep them there for longer.
 */
const STRAGGLERS = 0.25;
/** A group of up to this many bots makes no crowd, and waits for all. */
const SMALL_GROUP = 12;
/** A bot that is ahead of the rear by this share of the group's width goes at the speed of the slowest. */
const LEAD = 0.8;
/** At twice that lead, it goes at this share of the speed of the slowest. */
const HOLDING_BACK = 0.7;

/** Plans an order along the way of one of its smallest bots from the middle of the group. */
export function planOrder({ bodies, routes }: MovementParts, order: Order, members: readonly Member[]): Plan {
  const { mover, handle, grid } = bodies;
  const areaOf = (slot: number): number => mover[slot].size.width * mover[slot].size.height;
  const slots = members.map(({ slot }) => slot);
  const [x, y] = (['x', 'y'] as const).map(
    (axis) => slots.map((slot) => handle[slot].cell[axis]).sort((one, other) => one - other)[slots.length >> 1],
  );
  const gapOf = (slot: number): number => distance(grid, handle[slot].cell, { x, y });
  const scout = slots.reduce((best, slot) =>
    (areaOf(slot) - areaOf(best) || gapOf(slot) - gapOf(best)) < 0 ? slot : best,
  );
  const start = handle[scout].cell;
  const path = mover[scout].finder.findPath(start, order.cell, { closest: true });
  const way = 'cells' in path ? path.cells() : [start];
  const sizes = order.ids.map((id) => mover[bodies.slotOf(id)].size);
  const width = LOOSENESS * Math.sqrt(sizes.reduce((sum, size) => sum + size.width * size.height, 0));
  const middle = way[way.length - 1];
  const origin = way[Math.max(0, way.length - 1 - Math.ceil(2 * width + APPROACH))];
  const spots = mover[scout].fits(middle.x, middle.y)
    ? layOut(mover[scout], middle, origin, order.formation, sizes)
    : [];
  const { field } = routes.goalFor(scout, { to: middle });
  const costs = spots.map(([spotX, spotY, depth]) => (depth < 0 ? 0 : field.distanceAt(spotX, spotY)));
  const reach = APPROACH + costs.reduce((most, cost) => (cost < Infinity ? Math.max(most, cost) : most), 0);

  const gates = members.length > 2 ? gatesAlong(mover[scout], way, width) : [];
  return {
    middle,
    origin: { ...origin },
    right: rightOf(mover[scout], way, Math.max(0, way.length - 1 - GATE_SPACING)),
    gates,
    spots,
    width,
    reach,
  };
}

/**
 * A bot's place across a gate among those who are abreast of it, from 0 on the left to 1 on the right. So no lanes
 * cross.
 */
function laneOf(
  { bodies }: MovementParts,
  [leftX, leftY, rightX, rightY]: Gate,
  member: Member,
  marching: readonly Member[],
): number {
  const { motions, geometry } = bodies;
  let [toLeft, abreast] = [0, 0];
  for (const { slot, left } of marching) {
    if (Math.abs(left - member.left) > GATE_SPACING) continue;
    const across = geometry.shortX(motions.toX[slot] - motions.toX[member.slot]) * (rightX - leftX);
    const down = geometry.shortY(motions.toY[slot] - motions.toY[member.slot]) * (rightY - leftY);
    toLeft += (1 - Math.sign(across + down)) / 2;
    abreast++;
  }
  return abreast > 0 ? toLeft / abreast : 0.5;
}

/**
 * Points a bot at its lane in the next gate. One that is not with the group, or has passed them all, makes for the
 * middle.
 */
export function steer(
  parts: MovementParts,
  plan: Plan,
  member: Member,
  marching: readonly Member[],
  field: Field,
): void {
  const { bodies } = parts;
  const { gates, middle, width } = plan;
  const { slot, duty, left } = member;
  const { cell } = bodies.handle[slot];
  duty.to = { ...middle };
  for (; duty.gate < gates.length; duty.gate++, duty.lane = -1) {
    if (duty.lane < 0) duty.lane = laneOf(parts, gates[duty.gate], member, marching);
    const to = cellOnGate(bodies.mover[slot], gates[duty.gate], duty.lane);
    const gain = to ? left - field.distanceAt(to.x, to.y) : -Infinity;
    const gap = to ? distance(bodies.grid, cell, to) : 0;
    if (!to || gain < NEAR_GATE || gap <= NEAR_GATE) continue;
    if (gap <= Math.min(gain + width / 2, 2 * width + 3 * GATE_SPACING)) duty.to = to;
    return;
  }
}

/** Holds those that are well ahead of the rear to the speed of the slowest, and those that are far ahead to less. */
export function keepTogether(
  { bodies }: MovementParts,
  { width }: Plan,
  marching: readonly Member[],
  slowest: number,
): void {
  const lefts = marching.map(({ left }) => left).sort((one, other) => other - one);
  const rear = lefts[Math.floor(Math.max(0, marching.length - SMALL_GROUP) * STRAGGLERS)];
  for (const { slot, duty, left } of marching) {
    const lead = (rear - left) / (width + APPROACH);
    const limit = lead > 2 * LEAD ? slowest * HOLDING_BACK : lead > LEAD ? slowest : Infinity;
    duty.speed = limit < bodies.speed[slot] ? Math.max(0.001, limit) : 0;
  }
}
