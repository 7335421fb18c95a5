import type { Field } from '../../../field/field.js';
import { Arcs, LINK } from '../../../graph/graph.js';
import { Heuristic } from '../../../graph/heuristic.js';
import type { Goal } from '../../../routing/goal.js';
import { directionOf, straighten } from '../../../routing/straighten.js';
import { FIELD } from '../../../routing/way-columns.js';
import { AStar, DIRECTION, type Estimator, EXPANDED, type Expander } from '../../../search/a-star.js';
import { OpenList } from '../../../search/open-list.js';
import type { CrowdCosts } from './crowd-costs.js';
import type { Flows } from './flows.js';
import type { TrafficParts } from './parts.js';

/** A way round an obstacle is taken at once if it adds no more steps than this. */
const SMALL_DETOUR = 8;
/** The steps that a settled bot will walk out of its way for each step that it ends nearer to its goal. */
const DETOUR_PER_GAIN = 4;
/** The steps that are planned ahead on the way to a goal that moves. */
const HORIZON = 8;
/** Bots that stand more steps away than this will have moved by the time that the bot gets there. */
const NEARBY = 40;
/** The nodes that a search is expected to expand for each step of the old route that it replaces. */
const WORK_PER_STEP_AHEAD = 16;
/** Without a field, the estimate is multiplied by this (weighted A*), or the search would cover the whole map. */
const WEIGHT = 1.5;

/** Why a bot wants another way: it has been held up, it stands at an obstacle, or it has settled short of its goal. */
export type Need = 'crowd' | 'obstacle' | 'place';

/**
 * Steers the common `AStar` with the prices of `CrowdCosts`. A search always ends within its tick: if it runs out of
 * work, the new route leads as far as it got, and the bot's old route or field leads on from there.
 */
export class CrowdSearch implements Estimator, Expander {
  /** The nodes that have been expanded. */
  work = 0;
  readonly #parts: TrafficParts;
  readonly #costs: CrowdCosts;
  readonly #flows: Flows;
  readonly #arcs = new Arcs();
  readonly #meter = { work: 0, until: 0 };
  #open: OpenList | undefined;
  // The search in hand.
  #slot = 0;
  #need: Need = 'crowd';
  /** The cost from the start within which bodies count. */
  #reach = Infinity;
  #weight = WEIGHT;
  /** A bot that follows a field has that for its estimate. The search ends where the field has fallen to `#enough`. */
  #field: Field | undefined;
  #enough = Infinity;
  /** Any other heads for a node of its old route, or for any node of a goal that has several. */
  #heuristic: Heuristic | undefined;
  #target = 0;
  #wideGoal: Goal | undefined;
  /** The record at which the new route would end if the search stopped now, and the field's distance there. */
  #end = 0;
  #least = Infinity;

  constructor(parts: TrafficParts, costs: CrowdCosts, flows: Flows) {
    this.#parts = parts;
    this.#costs = costs;
    this.#flows = flows;
  }

  /** A route that is better than the way that a bot has, if there is one. */
  find(slot: number, goal: Goal, need: Need, mostWork: number): number[] | undefined {
    const { routes } = this.#parts;
    this.#slot = slot;
    this.#need = need;
    this.#reach = need === 'crowd' && !routes.detoured[slot] ? NEARBY * goal.mover.graph.usualCost : Infinity;
    this.#flows.prepare(goal.mover);
    this.#open ??= new OpenList(goal.mover.graph.nodeCount);
    goal.refresh();
    const route =
      routes.way[slot] === FIELD
        ? this.#findOnField(goal, mostWork)
        : this.#findAlong(routes.route[slot] ?? [], goal, mostWork);
    this.#open.clear();
    this.#field = this.#heuristic = this.#wideGoal = undefined;
    return route;
  }

  estimate(node: number): number {
    return this.#weight * (this.#field ? this.#field.distanceOf(node) : (this.#heuristic as Heuristic).estimate(node));
  }

  expand(search: AStar, record: number, node: number): void {
    const { open, arcs } = search;
    const { graph } = this.#parts.bodies.mover[this.#slot];
    if (this.#isEnd(record, node)) {
      this.#meter.until = 0;
      return;
    }
    const count = graph.successors(node, arcs);
    const cost = open.costs[record];
    const heading = open.marks[record] & DIRECTION;
    const isNear = cost < this.#reach;
    const barred = isNear ? this.#costs.barredDiagonals(this.#slot, node) : 0;
    for (let arc = count - 1; arc >= 0; arc--) {
      const to = arcs.nodes[arc];
      const direction = arcs.directions[arc];
      const best = open.best[to];
      // Most arcs lead to nodes that are done with or have a better way, and need no price.
      if (open.marks[best] & EXPANDED || cost + arcs.costs[arc] >= open.costs[best] || (barred >> direction) & 1)
        continue;
      open.offer[0] = cost + arcs.costs[arc] + graph.usualCost * this.#surcharge(node, to, direction, heading, isNear);
      if (open.offer[0] < open.costs[best]) search.reach(to, record, direction);
    }
  }

  #findOnField(goal: Goal, mostWork: number): number[] | undefined {
    const field = goal.fieldAt(this.#parts.bodies.node[this.#slot]);
    const step = goal.mover.graph.usualCost;
    const here = field.distanceOf(this.#parts.bodies.node[this.#slot]);
    if (here === 0 || here === Infinity) return undefined;
    this.#field = field;
    this.#weight = 1;
    this.#enough = goal.moves ? Math.max(0, here - HORIZON * step) : 0;
    this.#search(mostWork);
    const found = this.#trace();
    if (found.length < 2) return undefined;
    if (this.#need !== 'crowd') {
      const gain = here - this.#least;
      const detour = this.#costOf(found, false) - gain;
      if (this.#isTooLong(detour)) return undefined;
      // A crowd comes to rest soon if nobody walks far for a place that is hardly better.
      const isHardlyBetter = gain < 1.5 * step || detour > DETOUR_PER_GAIN * gain;
      if (this.#need === 'place' && this.#least > step && isHardlyBetter) return undefined;
    }
    return this.#straighten(found);
  }

  #findAlong(old: readonly number[], goal: Goal, mostWork: number): number[] | undefined {
    const { graph } = goal.mover;
    const open = this.#open as OpenList;
    const here = old.lastIndexOf(this.#parts.bodies.node[this.#slot]);
    if (here <= 0) return undefined;
    let join = Math.max(0, here - Math.ceil(mostWork / WORK_PER_STEP_AHEAD));
    this.#target = old[join];
    this.#heuristic = new Heuristic(graph, [old[join]]);
    this.#weight = this.#need === 'crowd' ? WEIGHT : 1;
    this.#wideGoal = goal.cells.length > 1 || goal.aim.within > 0 ? goal : undefined;
    this.#search(mostWork);
    if (this.#end !== 0 && open.nodes[this.#end] !== this.#target) join = 0;
    // A search that has run out of work joins the old route at the furthest node that it has expanded.
    while (this.#end === 0 && ++join < here) {
      const record = open.best[old[join]];
      if (open.marks[record] & EXPANDED && !this.#isSpokenFor(old[join])) this.#end = record;
    }
    const found = this.#trace();
    if (found.length < 2) return undefined;
    const replaced = old.slice(join, here + 1);
    const gain = (this.#costOf(replaced, true) - open.costs[this.#end]) / graph.usualCost;
    if (!(gain > (this.#need === 'place' && join > 1 ? 1.5 : 0.5))) return undefined;
    if (this.#need === 'obstacle' && this.#isTooLong(this.#costOf(found, false) - this.#costOf(replaced, false)))
      return undefined;
    return old.slice(0, join).concat(this.#straighten(found));
  }

  #search(mostWork: number): void {
    const { mover, node } = this.#parts.bodies;
    const { graph } = mover[this.#slot];
    const search = new AStar(this.#open as OpenList, this.#arcs, this, [], Infinity);
    const meter = this.#meter;
    this.#end = meter.work = 0;
    this.#least = Infinity;
    meter.until = mostWork;
    search.begin(node[this.#slot], graph.usualCost / 2);
    search.advance(graph, this, meter);
    this.work += meter.work;
  }

  /** Notes a record at which the route could end, and says whether it is far enough. */
  #isEnd(record: number, node: number): boolean {
    if (!this.#field) {
      if (node === this.#target || this.#wideGoal?.contains(node)) this.#end = record;
      return this.#end !== 0;
    }
    const left = this.#field.distanceOf(node);
    if (left >= this.#least || (left > this.#enough && this.#isSpokenFor(node))) return false;
    this.#end = record;
    this.#least = left;
    return left <= this.#enough;
  }

  /** Whether the bot looks for a place to stand, and another is about to take this one. */
  #isSpokenFor(node: number): boolean {
    return this.#need === 'place' && this.#flows.isEndOfRoute(node);
  }

  /** Whether a way round an obstacle costs so much more that the bot should first wait for the obstacle to move. */
  #isTooLong(detour: number): boolean {
    const { bodies, status } = this.#parts;
    const limit = SMALL_DETOUR * bodies.mover[this.#slot].graph.usualCost;
    return this.#need === 'obstacle' && detour > limit && !status.stuck[this.#slot];
  }

  #trace(): number[] {
    const { nodes, parents } = this.#open as OpenList;
    const route: number[] = [];
    for (let record = this.#end; record !== 0; record = parents[record]) route.push(nodes[record]);
    return route;
  }

  /** What a step costs more, in steps, after one in the direction `heading`. */
  #surcharge(from: number, to: number, direction: number, heading: number, isNear: boolean): number {
    const slot = this.#slot;
    const { mover, size } = this.#parts.bodies;
    const cost = isNear ? this.#costs.ofBody(slot, to) : 0;
    if (this.#need === 'place') return cost;
    const turns = heading !== direction && heading !== LINK && size[slot].width > 0.5;
    return cost + this.#costs.ofRoutes(mover[slot], from, to, direction, turns);
  }

  #costOf(route: readonly number[], withCrowds: boolean): number {
    const { graph } = this.#parts.bodies.mover[this.#slot];
    let cost = 0;
    for (let place = route.length - 1, heading = LINK; place > 0; place--) {
      const from = route[place];
      const to = route[place - 1];
      const step = directionOf(graph, from, to);
      const direction = step < 0 ? LINK : step;
      const isNear = withCrowds && cost < this.#reach;
      if (isNear && (this.#costs.barredDiagonals(this.#slot, from) >> direction) & 1) return Infinity;
      if (withCrowds) cost += graph.usualCost * this.#surcharge(from, to, direction, heading, isNear);
      cost += step < 0 ? (graph.linkBetween(from, to)?.cost ?? Infinity) : graph.stepCost(from, step);
      heading = direction;
    }
    return cost;
  }

  #straighten(route: number[]): number[] {
    const slot = this.#slot;
    const mover = this.#parts.bodies.mover[slot];
    const { graph } = mover;
    const costs = this.#costs;
    // Among other routes it is better to turn seldom.
    if (route.some((node) => costs.visits(mover, node) >= 1)) return route;
    straighten(graph, route, (from, direction) => {
      if ((costs.barredDiagonals(slot, from) >> direction) & 1) return Infinity;
      const body = costs.ofBody(slot, graph.neighbor(from, direction));
      return graph.stepCost(from, direction) + costs.oncoming(mover, from, direction) + body;
    });
    return route;
  }
}
