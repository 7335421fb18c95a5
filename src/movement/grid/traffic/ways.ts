import { ARRIVED, GATHERED, STUCK_REASONS } from '../../../bodies/status.js';
import { Arcs } from '../../../graph/graph.js';
import { arcCost } from '../../../routing/route.js';
import { FIELD } from '../../../routing/way-columns.js';
import type { TrafficParts } from './parts.js';

/** The nodes of its route, from where it stands, at which a bot that steps aside may join it again. */
const LOOKAHEAD = 4;
/** The most bots that are checked for waiting for each other in a circle. */
const LONGEST_CIRCLE = 32;

/** Answers what traffic asks about where bots are going. */
export class Ways {
  readonly #parts: TrafficParts;
  readonly #arcs = new Arcs();

  constructor(parts: TrafficParts) {
    this.#parts = parts;
  }

  /** Whether a bot has somewhere to go, and knows how. */
  isUnderWay(slot: number): boolean {
    const remaining = this.#parts.routes.remaining[slot];
    return remaining > 0 && remaining < Infinity;
  }

  /** Whether a body never makes way. */
  holdsGround(slot: number): boolean {
    const { tracked, round, holding, speed } = this.#parts.bodies;
    return (tracked[slot] | round[slot]) === 1 || holding[slot] === 1 || speed[slot] === 0;
  }

  /** Whether a bot has gone as far as it can. */
  isSettled(slot: number): boolean {
    const { state, stuck } = this.#parts.status;
    return (
      state[slot] === ARRIVED ||
      state[slot] === GATHERED ||
      (stuck[slot] !== 0 && STUCK_REASONS[stuck[slot]] !== 'jammed')
    );
  }

  sharesGoal(slot: number, other: number): boolean {
    const { goal } = this.#parts.routes;
    return goal[slot] !== undefined && (goal[slot] === goal[other] || goal[slot].key === goal[other]?.key);
  }

  /**
   * Whether another bot is bound for the same place, and is nearer. This is a strict order, so no queue is a circle.
   */
  isAheadInQueue(other: number, slot: number): boolean {
    if (!this.sharesGoal(slot, other)) return false;
    const lead = this.#remaining(slot) - this.#remaining(other);
    // Of two that are equally near, the one that has stood for longer is ahead.
    const { end } = this.#parts.bodies.motions;
    return (lead || end[slot] - end[other] || slot - other) > 0;
  }

  /** Whether a bot should wait behind one that stands in its way, rather than push it. */
  queuesBehind(slot: number, other: number): boolean {
    const { bodies, status } = this.#parts;
    if (this.isAheadInQueue(other, slot)) return true;
    if (!this.isSettled(other) || !this.sharesGoal(slot, other)) return false;
    // One that has settled is left in peace, unless it is only waiting for this bot.
    let ahead = other;
    for (let hops = 0; hops < LONGEST_CIRCLE && ahead !== 0 && ahead !== slot; hops++) {
      ahead = bodies.slotOf(status.blocker[ahead]);
    }
    return ahead !== slot;
  }

  /** Whether a bot is taking a step in a direction or, if it stands, would like to. */
  isHeading(slot: number, direction: number, time: number): boolean {
    const { bodies, routes, steps } = this.#parts;
    if (!steps.isStanding(slot, time)) return !bodies.tracked[slot] && bodies.heading[slot] === direction;
    routes.goal[slot]?.refresh();
    return bodies.wantedStep[slot] === direction + 1 || ((routes.downhill(slot) >> direction) & 1) === 1;
  }

  /**
   * What a standing bot would add to the cost that it has left, by being on a node near its own. That is below 0 for a
   * node that is nearer, and Infinity for one from which it could not go on or, with no way to go, come back.
   */
  change(slot: number, next: number): number {
    const { bodies, routes } = this.#parts;
    const { graph, finder } = bodies.mover[slot];
    const node = bodies.node[slot];
    const goal = routes.goal[slot];
    const route = routes.route[slot];
    goal?.refresh();
    const change = route?.length ? this.#changeOnRoute(slot, route, next) : Infinity;
    if (goal && routes.remaining[slot] === 0 && goal.contains(next)) return 0;
    if (change < Infinity) return change;
    const field = routes.way[slot] === FIELD ? goal?.fieldAt(node) : undefined;
    if (field && field.distanceOf(node) < Infinity) return field.distanceOf(next) - field.distanceOf(node);
    const canReturn = arcCost(graph, this.#arcs, next, node) < Infinity || finder.regions.canReach(next, node);
    return canReturn ? 0 : Infinity;
  }

  /** What a bot has left to go. One that sleeps in a queue has not heard that its goal has moved. */
  #remaining(slot: number): number {
    const { bodies, routes } = this.#parts;
    const goal = routes.goal[slot];
    if (!goal?.moves || routes.way[slot] !== FIELD) return routes.remaining[slot];
    goal.refresh();
    return goal.fieldAt(bodies.node[slot]).distanceOf(bodies.node[slot]);
  }

  #changeOnRoute(slot: number, route: readonly number[], next: number): number {
    const { graph } = this.#parts.bodies.mover[slot];
    const arcs = this.#arcs;
    const count = graph.successors(next, arcs);
    const here = route.length - 1;
    let change = Infinity;
    let join = here;
    for (let place = here; place >= 0 && place >= here - LOOKAHEAD && change > 0; place--) {
      const node = route[place];
      let cost = node === next ? 0 : Infinity;
      for (let arc = 0; arc < count; arc++) if (arcs.nodes[arc] === node) cost = arcs.costs[arc];
      if (cost === Infinity) continue;
      join = place;
      change = cost;
    }
    for (let place = here; place > join; place--) change -= arcCost(graph, arcs, route[place], route[place - 1]);
    // A route may have been cut by a wall that the bot has not heard of yet.
    return Number.isFinite(change) ? change : Infinity;
  }
}
