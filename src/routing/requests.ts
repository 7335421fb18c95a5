import type { Bodies } from '../bodies/bodies.js';
import type { Path } from '../search/path.js';
import { DistantField } from './distant-field.js';
import type { Goal } from './goal.js';
import { type Customer, priceOfField, type Query } from './search-queue.js';
import { straighten } from './straighten.js';
import { ASKED, BLOCKED, FIELD, FOUND, PENDING, ROUTE, type WayColumns } from './way-columns.js';

/** Tells the queue what each waiting bot needs, and gives the bot the answer as its way. */
export class Requests implements Customer {
  /** The bots that have had their answers since this was last cleared. */
  readonly served = new Set<number>();
  readonly #routes: WayColumns;
  readonly #bodies: Bodies;

  constructor(routes: WayColumns, bodies: Bodies) {
    this.#routes = routes;
    this.#bodies = bodies;
  }

  need(slot: number): Query | number | undefined {
    const routes = this.#routes;
    const goal = routes.goal[slot] as Goal;
    const { graph } = goal.mover;
    const node = this.#bodies.node[slot];
    const avoid = routes.avoid[slot];
    const closest = routes.closest[slot] === 1 && !avoid;
    goal.refresh();
    if (goal.popular && !avoid && (!closest || goal.isReachableFrom(node))) {
      if (goal.readers === 0) return this.#orderField(goal, node);
      this.serve(slot);
      return undefined;
    }
    routes.signature[slot] = goal.signature;
    const to = goal.cells.length > 0 ? goal.cells : goal.aim.points;
    if (to.length > 0) return { from: graph.pointOf(node), to, options: { closest, avoid, ...goal.arrival } };
    this.serve(slot, { status: 'unreachable', work: 0 });
    return undefined;
  }

  /** A bot stands while a long search runs, or it would be far from the start of the answer. */
  delay(slot: number): void {
    const routes = this.#routes;
    if (routes.way[slot] === ROUTE && routes.route[slot]?.length) routes.setWay(slot, PENDING);
  }

  prepareField(slot: number, cells: number): void {
    const routes = this.#routes;
    const goal = routes.goal[slot] as Goal;
    (goal.distant ?? goal).field.advance(cells);
  }

  serve(slot: number, path?: Path): void {
    const routes = this.#routes;
    const { graph } = this.#bodies.mover[slot];
    const found = path?.status === 'found' || path?.status === 'partial';
    this.served.add(slot);
    if (!path) routes.setWay(slot, FIELD);
    else if (routes.avoid[slot] && !found) {
      const wasAsked = routes.detoured[slot] === ASKED;
      routes.endDetour(slot);
      if (wasAsked) routes.detoured[slot] = BLOCKED;
      if (!wasAsked || routes.way[slot] !== FIELD) routes.queue.request(slot, true);
    } else {
      routes.setWay(slot, ROUTE);
      const route = found ? path.cells().map(({ x, y }) => graph.nodeAt(x, y)) : [];
      straighten(graph, route.reverse());
      routes.route[slot] = route;
      routes.remaining[slot] = found ? path.cost : Infinity;
      if (routes.avoid[slot]) routes.detoured[slot] = FOUND;
    }
  }

  /** Gives the price of a goal's first field, which has to reach a node and all the bots that wait for it too. */
  #orderField(goal: Goal, node: number): number {
    const routes = this.#routes;
    let distance = goal.distanceFrom(node);
    const { graph } = goal.mover;
    const isLarge = DistantField.paysFrom(graph, this.#bodies.clock) < Infinity;
    for (const other of isLarge && goal.users > 1 ? routes.queue.urgent : []) {
      if (routes.goal[other] === goal) distance = Math.max(distance, goal.distanceFrom(this.#bodies.node[other]));
    }
    routes.goals.noteDistance(goal, distance * graph.usualCost);
    return priceOfField(graph.grid.codes.length, distance);
  }
}
