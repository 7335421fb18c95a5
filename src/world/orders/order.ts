// An order as it is saved.
import type { Formation } from '../../bodies/contract/orders.js';
import type { Point } from '../../grid/geometry.js';
import type { Spot } from './formation.js';
import type { Gate } from './lanes.js';

/** One call of `world.order`. */
export interface Order {
  readonly number: number;
  readonly formation: Formation;
  readonly cell: Point;
  ids: number[];
  /** It is made when the first of the bots sets off. */
  plan?: Plan;
}

/** The ground that a group crosses, and that it ends on. */
export interface Plan {
  /** The cell of the order or, if that is cut off, the nearest that is not. */
  readonly middle: Point;
  /** A cell of the way, a little before the formation. */
  readonly origin: Point;
  /** The unit vector to the group's right as it comes from there. */
  readonly right: Point;
  readonly gates: Gate[];
  readonly spots: Spot[];
  /** The cells that the group is wide on the march. */
  readonly width: number;
  /** The walking cost from `middle` within which a bot is given a place. */
  readonly reach: number;
}

/** One bot's part in its orders. */
export interface Duty {
  /** The numbers of its orders, the present one first. It is empty once the bot stands in the last formation. */
  orders: number[];
  /** Where it is going: a gate, the middle of the formation or, once it is `placed`, its own place. */
  to: Point | null;
  placed: boolean;
  /** From 0 on the group's left to 1 on its right, or -1 until that is chosen, and the gate that it is making for. */
  lane: number;
  gate: number;
  /** What it is held to so that the group stays together, in cells a second, or 0. */
  speed: number;
  /** The least that it has had left to go, or -1, and the seconds since that last fell. */
  nearest: number;
  held: number;
  /** How often it has given up a place that it could not get to. */
  retries: number;
  /** How often it has swapped places with another. */
  swaps: number;
}

/**
 * A bot with an order in hand, and how far it has left to go: to its place if it has one, and otherwise to the middle.
 */
export interface Member {
  readonly slot: number;
  readonly duty: Duty;
  left: number;
}
