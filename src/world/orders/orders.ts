import { checkBoolean, checkChoice, checkOptions } from '../../arguments.js';
import type { Bot } from '../../bodies/contract/bot.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { OrderOptions } from '../../bodies/contract/orders.js';
import type { Mover } from '../../bodies/mover.js';
import type { Field } from '../../field/field.js';
import type { Point } from '../../grid/geometry.js';
import type { MovementParts } from '../../movement/movement.js';
import { distance, isSameCell } from '../../senses/spacing.js';
import { FORMATIONS } from './formation.js';
import { keepTogether, planOrder, steer } from './marching.js';
import type { Duty, Member, Order, Plan } from './order.js';
import { LAST_RETRY, Placing, swapPlaces } from './placing.js';

const UPDATES_A_SECOND = 5;
/** A bot that is further than this from its place chooses again once a second, as others overtake it. */
const COMMITTED = 3;
/**
 * The seconds, or the steps if those take longer, after which a bot that comes no nearer to its place takes another.
 */
const PATIENCE = 0.7;
const PATIENT_STEPS = 2;
/**
 * After this multiple of its patience, a bot no longer keeps the rest waiting. It may be walled in, or busy fighting.
 */
const GIVING_UP = 7;

/**
 * Takes groups to their formations. A place is given out only as a bot comes up to the formation, deepest first,
 * because doors and crowds change the order in which bots arrive. So nobody has to cross those that are already in
 * place.
 */
export class Orders {
  readonly #duties: (Duty | undefined)[];
  readonly #state: { count: number; orders: Order[] };
  readonly #parts: MovementParts;

  constructor(parts: MovementParts) {
    this.#duties = parts.bodies.columns.values('orders.duty');
    this.#state = parts.bodies.columns.record('orders', { count: 0, orders: [] });
    this.#parts = parts;
  }

  give(ids: readonly number[], cell: Point, options: OrderOptions): void {
    checkOptions('order', options, ['formation', 'queue']);
    const formation = checkChoice('formation', options.formation ?? 'block', FORMATIONS);
    const queue = checkBoolean('queue', options.queue ?? false);
    if (ids.length === 0) return;
    const number = ++this.#state.count;
    this.#state.orders.push({ number, formation, cell: { ...cell }, ids: ids.slice() });
    for (const slot of ids.map((id) => this.#parts.bodies.slotOf(id))) {
      const duty = this.#duties[slot];
      if (queue && duty?.orders.length) duty.orders.push(number);
      else this.#begin(slot, [number]);
    }
  }

  cancel(slot: number): void {
    if (this.#duties[slot]) this.#duties[slot] = undefined;
  }

  listOf(slot: number): Bot['orders'] {
    const own = this.#state.orders.filter(({ number }) => this.#duties[slot]?.orders.includes(number));
    return own.map(({ cell, formation }) => ({ cell: { ...cell }, formation }));
  }

  intentOf(slot: number): Intent | undefined {
    const duty = this.#duties[slot];
    if (!duty?.to) return duty && { doing: 'marching' };
    const to = { ...duty.to };
    if (duty.orders.length === 0) return { to, closest: true, doing: 'in formation', outcome: 'success' };
    // If those in place made way, each latecomer would set the whole formation shuffling.
    const hold = duty.placed && isSameCell(this.#parts.bodies.handle[slot].cell, to);
    return { to, closest: true, hold, speed: duty.speed || undefined, doing: duty.placed ? 'forming up' : 'marching' };
  }

  /** The phase of a tick. */
  update(): void {
    const state = this.#state;
    if (state.orders.length > 0) state.orders = state.orders.filter((order) => this.#carryOn(order));
  }

  #begin(slot: number, orders: number[]): void {
    const duty = {
      orders,
      to: null,
      placed: false,
      lane: -1,
      gate: 0,
      speed: 0,
      nearest: -1,
      held: 0,
      retries: 0,
      swaps: 0,
    };
    this.#duties[slot] = duty;
    this.#parts.bodies.schedule.wake(slot);
  }

  /** Returns false once the order is over. The bots of a group go on to their next orders together. */
  #carryOn(order: Order): boolean {
    const { bodies } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    const interval = Math.ceil(tickRate / UPDATES_A_SECOND);
    const dutyOf = (id: number): Duty | undefined => this.#duties[bodies.slotOf(id)];
    const isNew = !order.plan && dutyOf(order.ids[0])?.orders[0] === order.number;
    if ((tick + order.number) % interval !== 0 && !isNew) return true;
    order.ids = order.ids.filter((id) => bodies.slotOf(id) !== 0 && dutyOf(id)?.orders.includes(order.number));
    const members = order.ids
      .map((id): Member => ({ slot: bodies.slotOf(id), duty: dutyOf(id) as Duty, left: 0 }))
      .filter(({ duty }) => duty.orders[0] === order.number);
    if (members.length === 0) return order.ids.length > 0;
    order.plan ??= planOrder(this.#parts, order, members);
    this.#advance(order, members, interval / tickRate, (tick + order.number) % (interval * UPDATES_A_SECOND) === 0);
    if (members.length < order.ids.length || !members.every((member) => this.#isDone(member))) return true;
    const late = members.filter(({ duty, left }) => duty.orders.length === 1 && (!duty.placed || left > 0));
    for (const { duty } of late) Object.assign(duty, { placed: false, retries: LAST_RETRY });
    if (late.length > 0) this.#placing(order, members).place(late);
    for (const { slot, duty } of members) {
      duty.orders.shift();
      if (duty.orders.length > 0) this.#begin(slot, duty.orders);
    }
    return false;
  }

  #advance(order: Order, members: readonly Member[], seconds: number, choosesAgain: boolean): void {
    const parts = this.#parts;
    const { bodies, routes } = parts;
    const plan = order.plan as Plan;
    const fields = new Map<Mover, Field>();
    const marching: Member[] = [];
    const arriving: Member[] = [];
    const slowest = members.reduce((least, { slot }) => Math.min(least, bodies.speed[slot] || Infinity), Infinity);
    for (const member of members) {
      const { slot, duty } = member;
      const mover = bodies.mover[slot];
      if (duty.placed) member.left = distance(bodies.grid, bodies.handle[slot].cell, duty.to as Point);
      else {
        if (!fields.has(mover)) fields.set(mover, routes.goalFor(slot, { to: plan.middle }).field);
        member.left = (fields.get(mover) as Field).distanceOf(bodies.node[slot]);
      }
      const { left } = member;
      const isNearer = left === 0 || left < duty.nearest;
      duty.held = isNearer ? 0 : duty.held + (duty.nearest < 0 && left < Infinity ? 0 : seconds);
      if (isNearer || (duty.nearest < 0 && left < Infinity)) duty.nearest = left;
      const isWaiting = duty.placed && duty.held > 0 && (bodies.handle[slot] as Bot).state !== 'moving';
      const isHeld = this.#isHeld(member, plan);
      if ((isWaiting || (isHeld && duty.placed)) && swapPlaces(bodies, member, members, isHeld)) continue;
      if (!duty.placed && !isHeld && left > plan.reach && left < Infinity) {
        marching.push(member);
        continue;
      }
      const isFar = choosesAgain && duty.retries === 0 && left > COMMITTED && left < 2 * plan.reach && duty.held === 0;
      if (duty.placed && !isHeld && !isFar) continue;
      Object.assign(duty, { placed: false, nearest: -1, held: 0, retries: duty.retries + Number(isHeld) });
      duty.speed = 0;
      arriving.push(member);
    }
    for (const member of marching) steer(parts, plan, member, marching, fields.get(bodies.mover[member.slot]) as Field);
    keepTogether(
      parts,
      plan,
      marching.filter((member) => !this.#isDone(member)),
      slowest,
    );
    if (arriving.length === 0) return;
    this.#placing(order, members).place(arriving);
    for (const member of arriving) member.left = Infinity;
  }

  #placing(order: Order, members: readonly Member[]): Placing {
    return new Placing(this.#parts, order, members, (slot) => !this.#duties[slot]?.orders.length);
  }

  /** Whether a bot is kept from getting further by those who are at the formation. */
  #isHeld({ slot, duty, left }: Member, { reach }: Plan): boolean {
    const { bodies } = this.#parts;
    const { doing, state, waitingFor } = bodies.handle[slot] as Bot;
    if (left === 0 || left > 2 * reach || (doing !== 'forming up' && doing !== 'marching')) return false;
    const other = this.#duties[bodies.slotOf(waitingFor?.id ?? 0)];
    // One that is only in a queue, as at a door, has longer. So has one that is on its way round the others.
    const isShutOut = state !== 'moving' && other?.placed === true && other.nearest === 0;
    if (!duty.placed) return isShutOut && duty.held > this.#patience(slot);
    return duty.held > this.#patience(slot) * (isShutOut ? 1 : other ? 5 : 2.5);
  }

  #isDone({ slot, duty, left }: Member): boolean {
    const { state } = this.#parts.bodies.handle[slot] as Bot;
    return (duty.placed && left === 0 && state === 'arrived') || duty.held > GIVING_UP * this.#patience(slot);
  }

  #patience(slot: number): number {
    return Math.max(PATIENCE, PATIENT_STEPS / (this.#parts.bodies.paceOf(slot) || Infinity));
  }
}
