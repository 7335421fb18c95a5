import type { Bodies } from '../bodies/bodies.js';
import type { Body } from '../bodies/contract/body.js';
import type { Destination } from '../bodies/contract/intent.js';
import { ARRIVED, GATHERED, type Status } from '../bodies/status.js';
import { downhillOf } from '../field/downhill.js';
import type { Field } from '../field/field.js';
import { Arcs, LINK } from '../graph/graph.js';
import type { Point } from '../grid/geometry.js';
import type { Goal } from './goal.js';
import { Goals } from './goals.js';
import { Requests } from './requests.js';
import { findArc, rejoin, trimToWalkable } from './route.js';
import { SearchQueue } from './search-queue.js';
import { directionTowards } from './straight-line.js';
import { ASKED, FIELD, NONE, PENDING, ROUTE } from './way-columns.js';

/** Of the directions whose bits are set, straight on if that is one, and otherwise the first. -1 for none. */
export function chooseDirection(directions: number, heading: number): number {
  return (directions >> heading) & 1 ? heading : 31 - Math.clz32(directions & -directions);
}

/**
 * Turns each bot's destination into a way: down a shared field where that pays, and otherwise along a route of its own.
 * A bot whose route is out of date keeps walking it while it waits for a new one.
 */
export class Routes {
  readonly way = new Uint8Array(0);
  /** The cost that is left from its node, as of the last `locate`. Infinity while it has no way. */
  readonly remaining = new Float64Array(0);
  /** Its goal's signature when last seen. */
  readonly signature = new Int32Array(0);
  /** 1 if it goes as near as it can to a destination that is cut off. */
  readonly closest = new Uint8Array(0);
  readonly detoured = new Uint8Array(0);
  /** What `downhill` gave in the last `plan`, where that was worked out and still holds; else 0. */
  readonly planned = new Uint16Array(0);
  readonly goal: (Goal | undefined)[];
  /**
   * Its own route, as in route.ts. It is empty where there is no way. A reader of a field may have one for a stretch.
   */
  readonly route: (number[] | undefined)[];
  /** The cells that its searches go round. */
  readonly avoid: (Point[] | undefined)[];
  readonly goals: Goals;
  readonly queue: SearchQueue;
  readonly #bodies: Bodies;
  readonly #status: Status;
  readonly #requests: Requests;
  readonly #arcs = new Arcs();

  constructor(bodies: Bodies, status: Status) {
    const { columns } = bodies;
    columns.numbers(this, 'route', ['planned']);
    this.goal = columns.values<Goal>('route.goal', ({ aim }) => aim);
    this.route = columns.values('route.nodes');
    this.avoid = columns.values('route.avoid');
    this.goals = new Goals(bodies);
    this.#requests = new Requests(this, bodies);
    this.queue = new SearchQueue(bodies, this.#requests);
    this.#bodies = bodies;
    this.#status = status;
  }

  /** The goal that leads a bot like this one to a destination. */
  goalFor(slot: number, destination: Destination): Goal {
    const own = this.goal[slot];
    if (!own?.leadsTo(destination)) return this.goals.get(this.#bodies.mover[slot], this.goals.aimOf(destination));
    own.refresh();
    return own;
  }

  /**
   * Whether a bot has come to a destination. One that stays where it is counts as reached even after the bot has made
   * way.
   */
  hasReached(slot: number, destination: Destination): boolean {
    const { state, reported } = this.#status;
    const goal = this.goal[slot];
    if (reported[slot] === 0 || !goal?.leadsTo(destination)) return false;
    return !goal.moves || state[slot] === ARRIVED || state[slot] === GATHERED;
  }

  /** Whether a bot is on its way down a field: it has not arrived, got stuck or lost its way. */
  isOnField(slot: number): boolean {
    const { reported, stuck } = this.#status;
    return this.way[slot] === FIELD && (reported[slot] | stuck[slot]) === 0 && this.remaining[slot] < Infinity;
  }

  /** Sends a bot to a goal, or to none. */
  setGoal(slot: number, goal: Goal | undefined, closest = false): void {
    const old = this.goal[slot];
    this.setWay(slot, NONE);
    this.endDetour(slot);
    this.queue.cancel(slot);
    if (old) old.users--;
    if (goal) goal.users++;
    if (old?.distant && old.users === 0) this.goals.closeDistantField(old);
    this.goal[slot] = goal;
    this.closest[slot] = +closest;
    this.signature[slot] = goal?.signature ?? 0;
    this.remaining[slot] = goal ? Infinity : 0;
  }

  /** Has a bot find its way afresh, after it has been put elsewhere or been given another mover. */
  reset(slot: number): void {
    const goal = this.goal[slot];
    if (goal) this.setGoal(slot, this.goals.get(this.#bodies.mover[slot], goal.aim), this.closest[slot] === 1);
  }

  /**
   * Asks for a route that goes round some cells. Until `detoured` says how that ended, the bot keeps the way that it
   * has.
   */
  detour(slot: number, avoid: Point[]): void {
    this.queue.cancel(slot);
    this.avoid[slot] = avoid;
    this.detoured[slot] = ASKED;
    this.queue.request(slot, true);
  }

  /** Gives a bot a route that starts at its node. A reader of a field goes back to that where the route ends. */
  follow(slot: number, route: number[]): void {
    this.route[slot] = route;
    this.planned[slot] = 0;
    if (this.way[slot] === ROUTE)
      this.remaining[slot] = trimToWalkable(this.#bodies.mover[slot].graph, this.#arcs, route);
  }

  /** Finds the way on for bots that stand on their nodes, as far as the budget allows. */
  plan(slots: readonly number[]): void {
    for (let place = 0; place < slots.length; place++) {
      place = this.#followField(slots, place);
      if (place < slots.length && this.goal[slots[place]]) this.locate(slots[place]);
    }
    this.queue.run();
    const { served } = this.#requests;
    if (served.size === 0) return;
    for (const slot of slots) if (served.has(slot) && this.goal[slot]) this.locate(slot);
    served.clear();
  }

  /** Reports a bot's arrival if the node that it has just reached is the end of its way. */
  noteLanding(slot: number): void {
    const goal = this.goal[slot];
    if (!goal) return;
    const node = this.#bodies.node[slot];
    goal.refresh();
    const isThere = this.way[slot] === FIELD ? goal.contains(node) : this.route[slot]?.[0] === node;
    if (isThere) this.locate(slot);
  }

  /** Finds how far a bot has left to go from its node, and reports that it has arrived or has no way. */
  locate(slot: number): void {
    const goal = this.goal[slot] as Goal;
    const status = this.#status;
    goal.refresh();
    this.planned[slot] = 0;
    const moved = goal.signature !== this.signature[slot];
    this.signature[slot] = goal.signature;
    if (!this.#readField(slot, goal)) this.#followRoute(slot, moved);
    const remaining = this.remaining[slot];
    if (remaining === 0) {
      this.endDetour(slot);
      status.arrive(slot);
      return;
    }
    if (moved) status.fallBehind(slot);
    if (remaining < Infinity) status.unstick(slot, 'unreachable');
    // The behaviour has not been asked, and may want something else now.
    else if (this.#bodies.keeping[slot]) this.#bodies.keeping[slot] = 0;
    else if (this.way[slot] !== PENDING && goal.mover.graph.fits(this.#bodies.node[slot])) {
      status.stick(slot, 'unreachable');
    }
  }

  /** A bit for each direction that is a step along a cheapest way from a bot's node. Bit `LINK` stands for a link. */
  downhill(slot: number): number {
    const node = this.#bodies.node[slot];
    const { graph } = this.#bodies.mover[slot];
    const next = this.route[slot]?.at(-2);
    if (next !== undefined) {
      const arc = findArc(graph, this.#arcs, node, next);
      return arc < 0 ? 0 : 1 << this.#arcs.directions[arc];
    }
    if (this.way[slot] !== FIELD) return 0;
    return downhillOf(graph, (this.goal[slot] as Goal).fieldAt(node).distancesUpTo(node), node, this.#arcs);
  }

  /** `downhill` for a bot that has just been through `plan`. */
  waysOn(slot: number): number {
    return this.planned[slot] || this.downhill(slot);
  }

  /** Of some equally cheap directions, the one that keeps a bot on the straight line to its goal. -1 for none. */
  choose(slot: number, directions: number): number {
    const { node, heading, moves } = this.#bodies;
    return this.#choose(slot, node[slot], directions, heading[slot], moves[slot]);
  }

  /** The node that the link leads to, where `downhill` has one. */
  linkExit(slot: number): number {
    const node = this.#bodies.node[slot];
    return this.route[slot]?.at(-2) ?? this.#nextOnField(slot, (this.goal[slot] as Goal).fieldAt(node), node, LINK);
  }

  /** The cells ahead of a bot, as it would walk them with nobody about. */
  ahead(slot: number, limit: number): Point[] {
    const { node, lastNode, heading, mover, moves } = this.#bodies;
    const { graph } = mover[slot];
    const nodes = node[slot] === lastNode[slot] ? [] : [node[slot]];
    const route = this.route[slot] ?? [];
    const here = route.lastIndexOf(node[slot]);
    for (let place = here < 0 ? route.length : here; place-- > 0 && nodes.length < limit; ) nodes.push(route[place]);
    if (this.way[slot] === FIELD) {
      const goal = this.goal[slot] as Goal;
      goal.refresh();
      graph.refresh();
      let field: Field | undefined;
      let count = moves[slot] + nodes.length - Number(node[slot] !== lastNode[slot]);
      for (let at = route[0] ?? node[slot], direction = heading[slot]; nodes.length < limit; nodes.push(at)) {
        // The way does not go back from the exact field to the distant one, or it might go round in a circle.
        field = field === goal.field ? field : goal.fieldAt(at);
        const directions = downhillOf(graph, field.distancesUpTo(at), at, this.#arcs);
        direction = this.#choose(slot, at, directions, direction & 7, count++);
        if (direction < 0) break;
        at = this.#nextOnField(slot, field, at, direction);
      }
    }
    return nodes.slice(0, limit).map((at) => graph.pointOf(at));
  }

  /** The member of a team that is nearest to a bot on foot. */
  nearest(slot: number, team: string): Body | undefined {
    const bodies = this.#bodies;
    const goal = this.goalFor(slot, { toTeam: team });
    const { owners } = goal;
    const node = bodies.node[slot];
    // A team of one, such as the player's, needs no field.
    if (owners[0] === owners.at(-1)) return goal.isReachableFrom(node) ? bodies.find(owners[0]) : undefined;
    const { x, y } = bodies.cellOf(slot, node);
    return bodies.find(owners[goal.field.goalAt(x, y)]);
  }

  /** The body that a bot is after, or runs from. */
  targetOf(slot: number): Body | undefined {
    const target = this.#bodies.target[slot];
    const team = this.goal[slot]?.aim.team;
    return target === 0 && team ? this.nearest(slot, team) : this.#bodies.find(target);
  }

  /**
   * The fast path of `locate`, for a run of bots that are all on their way down one goal's field. Gives the place of
   * the first that is not. The loop is kept short so that the processor can fetch the distances of several bots at
   * once.
   */
  #followField(slots: readonly number[], first: number): number {
    const goal = this.goal[slots[first]];
    if (!goal || goal.readers === 0 || (goal.moves && !goal.popular)) return first;
    const { way, route, remaining, signature, planned } = this;
    const { stuck, reported } = this.#status;
    const { node } = this.#bodies;
    const { graph } = goal.mover;
    goal.refresh();
    let place = first;
    for (; place < slots.length; place++) {
      const slot = slots[place];
      if (this.goal[slot] !== goal || way[slot] !== FIELD || (stuck[slot] | reported[slot]) !== 0) break;
      if (slot < route.length && route[slot] !== undefined) break;
      const here = node[slot];
      const distances = goal.fieldAt(here).distancesUpTo(here);
      const distance = distances[here];
      if (distance === 0 || distance === Infinity) break;
      planned[slot] = downhillOf(graph, distances, here, this.#arcs);
      remaining[slot] = distance;
      signature[slot] = goal.signature;
      this.goals.noteDistance(goal, distance);
    }
    return place;
  }

  /** Has a bot follow its goal's field, if there is one that serves it. */
  #readField(slot: number, goal: Goal): boolean {
    const isReader = this.way[slot] === FIELD;
    // The field of a moving goal is worked out again and again, which a few bots are not worth.
    const pays = isReader ? !goal.moves || goal.popular : goal.readers > 0 && goal.popular && !this.avoid[slot];
    if (!pays) return false;
    const node = this.#bodies.node[slot];
    const distance = goal.fieldAt(node).distanceOf(node);
    if (distance === Infinity && this.closest[slot]) return false;
    if (!isReader) {
      this.queue.cancel(slot);
      this.setWay(slot, FIELD);
    }
    this.remaining[slot] = distance;
    this.goals.noteDistance(goal, distance);
    const route = slot < this.route.length ? this.route[slot] : undefined;
    const isOnIt = route && rejoin(goal.mover.graph, this.#arcs, route, node) < Infinity;
    if (route && (!isOnIt || route.length < 2 || distance === 0)) this.route[slot] = undefined;
    return true;
  }

  /** One of some directions from a node, for a bot that has begun `count` steps. */
  #choose(slot: number, node: number, directions: number, heading: number, count: number): number {
    const steps = directions & 255;
    const cell = steps & (steps - 1) ? this.goal[slot]?.nearestCell(node) : undefined;
    const straight = cell ? directionTowards(this.#bodies.mover[slot].graph, node, cell, steps, count) : -1;
    return straight < 0 ? chooseDirection(directions, heading) : straight;
  }

  #followRoute(slot: number, moved: boolean): void {
    const { queue } = this;
    const route = this.route[slot];
    if (moved) queue.request(slot, true);
    if (route?.length === 0 && !queue.isUrgent(slot)) return;
    const { graph } = this.#bodies.mover[slot];
    const node = this.#bodies.node[slot];
    // Traffic may have brought it to its goal at another place than the end of its route.
    if (route?.length && route[0] !== node && this.goal[slot]?.contains(node)) route.splice(0, route.length, node);
    const change = route?.length ? rejoin(graph, this.#arcs, route, node) : Infinity;
    const isAtEnd = route?.length === 1;
    if (Number.isFinite(change) && !(isAtEnd && queue.isUrgent(slot))) {
      this.remaining[slot] = isAtEnd ? 0 : this.remaining[slot] + change;
      return;
    }
    this.setWay(slot, PENDING);
    if (queue.job?.slot !== slot) queue.request(slot, true);
  }

  /** The node that the best arc in one direction leads to. Only links can be several. */
  #nextOnField(slot: number, field: Field, node: number, direction: number): number {
    const arcs = this.#arcs;
    const { mover } = this.goal[slot] as Goal;
    let [best, least] = [0, Infinity];
    for (let arc = mover.graph.successors(node, arcs); arc-- > 0; ) {
      const total = field.distanceOf(arcs.nodes[arc]) + arcs.costs[arc];
      if (arcs.directions[arc] === direction && total <= least) [best, least] = [arcs.nodes[arc], total];
    }
    return best;
  }

  /** Changes how a bot finds its way, and drops the way that it had. */
  setWay(slot: number, way: number): void {
    const goal = this.goal[slot];
    if (goal) goal.readers += Number(way === FIELD) - Number(this.way[slot] === FIELD);
    if (this.route[slot]) this.route[slot] = undefined;
    this.way[slot] = way;
    this.planned[slot] = 0;
    this.remaining[slot] = Infinity;
  }

  endDetour(slot: number): void {
    if (this.avoid[slot]) this.avoid[slot] = undefined;
    this.detoured[slot] = 0;
  }
}
