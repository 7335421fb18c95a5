import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { forEachNear, nearestOf, nearestPositions, squaredGap } from '../grid/nearness.js';
import type { Frontier } from './frontier.js';
import { bendOf, isClear } from './jump-shape.js';
import { BOTTOM_RIGHT, END, JUMPS, type Jumps, NO_HEADING, TOP_LEFT } from './jumps.js';
import type { Landmarks } from './landmarks.js';
import { extendLine, type NoRoute, type Path, type Route, TurnRoute } from './path.js';
import type { Query } from './query.js';
import { smooth } from './smooth.js';
import type { Workshop } from './workshop.js';

/** A node's marks: the direction of its last step, and whether the search may stop at its position. */
const HEADING = 15;
const TARGET = 16;

/** Costs this close, relatively, differ only by the order in which they were added up. */
const BELOW = 1 - 1e-11;
const ABOVE = 1 + 1e-11;

/** `Math.max(integer, 0)` without a branch, which the processor would guess wrongly half the time. */
const positive = (integer: number): number => integer & ~(integer >> 31);

/**
 * A* for one query. It moves by jumps where every step costs the same and no option tells one cell from another, and
 * otherwise by steps. It can pause after any node, so a whole search and a sliced one are the same loop.
 */
export class AStar {
  /** The nodes expanded so far. */
  work = 0;
  /** Its own until `release`. */
  readonly frontier: Frontier;
  #map: MoveMap;
  readonly #workshop: Workshop;
  readonly #query: Query;
  /** The answer if a target is reached, and if none is. */
  #success: Route['status'] = 'found';
  #failure: NoRoute['status'] = 'goal-blocked';
  #targets: number[] = [];
  /** The box round the targets, counting the border. */
  #left = 0x10000;
  #top = 0x10000;
  #right = 0;
  #bottom = 0;
  #jumping = false;
  #landmarks: Landmarks | undefined;
  #ranges: readonly number[] = this.#targets;
  /** What a diagonal step saves on two straight ones. */
  readonly #saving: number;
  /** No route dearer than this is of use: `maxCost` at first, then the best route so far. */
  #limit: number;
  /** Until a target is reached, `closest` may end anywhere that `maxCost` allows. */
  #wandering: boolean;
  /** For `fewestTurns`, by node: its turns, and an equally good node of that position with another heading. */
  readonly #turns: number[] = [];
  readonly #twins: number[] = [];

  /** The map must be fresh. */
  constructor(map: MoveMap, workshop: Workshop, query: Query) {
    this.#map = map;
    this.#workshop = workshop;
    this.#query = query;
    this.frontier = workshop.lend();
    this.#saving = map.diagonals === 'never' ? 0 : 2 - Math.SQRT2;
    this.#limit = query.maxCost * ABOVE;
    this.#wandering = query.closest;
    const start = map.indexOf(query.from.x, query.from.y);
    if (map.ground[start] === 0) {
      this.#failure = 'start-blocked';
      return;
    }
    // An avoided position gets a node with a negative cost, which no route can better.
    for (const cell of query.avoid) forEachNear(map, cell, 0, map.size, (index) => this.frontier.add(index, -1, 0, 0));
    if (query.goals.length > 0) this.#findTargets(start);
    if (this.#targets.length > 0 || query.closest) this.#begin(start);
  }

  /** Expands up to `budget` nodes, on the map that it began with or a copy of that. Gives the path once it is known. */
  advance(map: MoveMap, budget: number): Path | undefined {
    this.#map = map;
    const frontier = this.frontier;
    const jumps = this.#jumping ? this.#workshop.jumps(map) : undefined;
    for (const end = this.work + budget; this.work < end; ) {
      const node = frontier.pop(this.#wandering ? Infinity : this.#limit);
      if (node === 0) return this.#answer();
      const index = frontier.indexes[node];
      if (frontier.best[index] !== node) continue;
      this.work++;
      if (jumps) this.#jump(jumps, node, index);
      else this.#step(node, index);
    }
    return undefined;
  }

  release(): void {
    this.#workshop.takeBack(this.frontier);
  }

  /** Targets are the positions of the start's region that are in range of a goal or, for `closest`, nearest to one. */
  #findTargets(start: number): void {
    const map = this.#map;
    const { from, goals, within, block, closest } = this.#query;
    if (goals.some((goal) => Math.sqrt(squaredGap(goal, from.x, from.y, block)) <= within)) {
      this.#targets.push(start);
      return;
    }
    const { best } = this.frontier;
    const regions = this.#workshop.regions();
    const home = regions.at(start);
    const accepts = (index: number): boolean => regions.at(index) === home && best[index] === 0;
    for (const goal of goals) {
      forEachNear(map, goal, within, block, (index, squared) => {
        if (map.ground[index] !== 0 && best[index] === 0) this.#failure = 'unreachable';
        // A route comes into range by one step, so only the rim can be its end.
        if (Math.sqrt(squared) > within - 1.5 && accepts(index)) this.#targets.push(index);
      });
    }
    if (closest && this.#targets.length === 0) {
      this.#success = 'partial';
      this.#targets = nearestPositions(map, goals, block, accepts);
    }
  }

  #begin(start: number): void {
    const targets = this.#targets;
    const { stride, leastCost, costGap, uniform } = this.#map;
    const { avoid, closest, maxCost, fewestTurns } = this.#query;
    for (const target of targets) {
      const y = (target / stride) | 0;
      this.#left = Math.min(this.#left, target - y * stride);
      this.#right = Math.max(this.#right, target - y * stride);
      this.#top = Math.min(this.#top, y);
      this.#bottom = Math.max(this.#bottom, y);
      this.frontier.add(target, Infinity, 0, TARGET);
    }
    // Jumps pass over cells, so they will not do where the route may have to end at any of them.
    const mayWander = closest && (maxCost < Infinity || targets.length === 0);
    this.#jumping = uniform && avoid.length === 0 && !fewestTurns && !mayWander;
    if (targets.length > 0) this.#landmarks = this.#workshop.landmarks();
    if (this.#landmarks) this.#ranges = this.#landmarks.rangesOf(targets);
    // A bucket wider than the gap between two costs would hide it, and positions would be expanded over and over.
    const bucketWidth = fewestTurns ? leastCost * 1e-12 : this.#jumping ? leastCost : Math.min(leastCost / 4, costGap);
    this.frontier.begin(fewestTurns ? 0 : this.#estimate(start), bucketWidth);
    this.#reach(start, 0, 0, NO_HEADING);
  }

  /** A cost that no route from here to a target is below. */
  #estimate(index: number): number {
    const { stride, leastCost } = this.#map;
    const y = (index / stride) | 0;
    const x = index - y * stride;
    const across = positive(this.#left - x) + positive(x - this.#right);
    const down = positive(this.#top - y) + positive(y - this.#bottom);
    const straight = (across + down - this.#saving * (across - positive(across - down))) * leastCost;
    return this.#landmarks ? Math.max(straight, this.#landmarks.estimate(index, this.#ranges)) : straight;
  }

  /** Takes up a better way to a position. Gives its node, or 0 if it cannot lead to a route of use. */
  #reach(index: number, cost: number, parent: number, heading: number): number {
    const frontier = this.frontier;
    const { fewestTurns } = this.#query;
    const estimate = this.#estimate(index);
    if ((this.#wandering ? cost : cost + estimate) > this.#limit) {
      this.#failure = 'too-far';
      return 0;
    }
    const target = estimate > 0 ? 0 : frontier.marks[frontier.best[index]] & TARGET;
    const node = frontier.add(index, cost, parent, heading | target);
    if (target) {
      this.#wandering = false;
      this.#limit = cost * (fewestTurns ? ABOVE : BELOW);
    } else {
      // Counting turns goes best if every cheapest way into a position is known before it is expanded.
      frontier.push(node, cost + (fewestTurns ? estimate * (1 - 1e-7) : estimate));
    }
    return node;
  }

  #jump(jumps: Jumps, node: number, index: number): void {
    const frontier = this.frontier;
    const { best } = frontier;
    const { leastCost } = this.#map;
    const sweepCost = this.#saving === 0 ? leastCost : leastCost * Math.SQRT2;
    const here = frontier.costs[node];
    const heading = frontier.marks[node];
    // Nothing beats one jump straight to the only target, and trying it is far cheaper than sweeping from the start.
    if (heading === NO_HEADING && this.#targets.length === 1 && this.#jumpToTargets(node, index)) return;
    const list = jumps.listAt(index, heading);
    const { words } = jumps;
    const low = words[list + TOP_LEFT];
    const high = words[list + BOTTOM_RIGHT];
    if (
      low >>> 16 <= this.#bottom &&
      high >>> 16 >= this.#top &&
      (low & 0xffff) <= this.#right &&
      (high & 0xffff) >= this.#left
    ) {
      this.#jumpToTargets(node, index);
    }
    for (let jump = list + JUMPS, end = words[list + END]; jump < end; jump += 2) {
      const next = words[jump] >> 3;
      const cost = here + (words[jump + 1] >> 16) * sweepCost + (words[jump + 1] & 0xffff) * leastCost;
      if (cost < frontier.costs[best[next]] * BELOW) this.#reach(next, cost, node, words[jump] & 7);
    }
  }

  /** Lists know nothing of targets, so the last jump of a route is tried for itself. Gives the node, if one is made. */
  #jumpToTargets(node: number, index: number): number {
    const map = this.#map;
    const from = map.pointAt(index);
    let made = 0;
    for (const target of this.#targets) {
      const to = map.pointAt(target);
      const across = Math.abs(to.x - from.x);
      const down = Math.abs(to.y - from.y);
      const sweep = this.#saving === 0 ? 0 : Math.min(across, down);
      const cost = this.frontier.costs[node] + (across + down - 2 * sweep + sweep * Math.SQRT2) * map.leastCost;
      if (cost > this.#limit) this.#failure = 'too-far';
      else if (isClear(map, from, to)) made = this.#reach(target, cost, node, 0);
    }
    return made;
  }

  #step(node: number, index: number): void {
    const frontier = this.frontier;
    const { best } = frontier;
    const { exits, offsets, ground, costs } = this.#map;
    const { avoid, fewestTurns } = this.#query;
    const here = frontier.costs[node];
    let open = exits[index];
    if (open > 15 && avoid.length > 0) open &= this.#clearOfAvoided(index);
    for (; open !== 0; open &= open - 1) {
      const direction = 31 - Math.clz32(open & -open);
      const next = index + offsets[direction];
      const cost = here + costs[ground[next]] * (direction < 4 ? 1 : Math.SQRT2);
      if (fewestTurns) this.#reachCountingTurns(next, cost, node, direction);
      else if (cost < frontier.costs[best[next]] * BELOW) this.#reach(next, cost, node, direction);
    }
  }

  #avoids(index: number): boolean {
    return this.frontier.costs[this.frontier.best[index]] < 0;
  }

  /** The directions that the corner rule still allows once avoided positions count as walls. */
  #clearOfAvoided(index: number): number {
    const { ground, offsets } = this.#map;
    let sides = 0;
    for (let side = 0; side < 4; side++) {
      const next = index + offsets[side];
      if (ground[next] !== 0 && !this.#avoids(next)) sides |= 1 << side;
    }
    return 15 | (this.#map.passableCorners(sides) << 4);
  }

  #reachCountingTurns(index: number, cost: number, from: number, direction: number): void {
    const old = this.frontier.best[index];
    const oldCost = this.frontier.costs[old];
    if (cost > oldCost * ABOVE) return;
    const straightOn = this.#twinHeading(from, direction);
    const turns = (this.#turns[from] ?? 0) + (straightOn ? 0 : 1);
    const more = cost < oldCost * BELOW ? -1 : turns - this.#turns[old];
    if (more > 0 || (more === 0 && this.#twinHeading(old, direction))) return;
    const node = this.#reach(index, cost, straightOn || from, direction);
    this.#turns[node] = turns;
    this.#twins[node] = more === 0 ? old : 0;
  }

  #twinHeading(node: number, heading: number): number {
    while (node && (this.frontier.marks[node] & HEADING) !== heading) node = this.#twins[node] ?? 0;
    return node;
  }

  #answer(): Path {
    const { frontier, work } = this;
    const { best, costs } = frontier;
    const map = this.#map;
    const query = this.#query;
    // A search that is still wandering has been everywhere that it can, and any of its positions may be the end.
    const ends = this.#wandering ? nearestOf(map, frontier.reached(), query.goals, query.block) : this.#targets;
    let last = 0;
    for (const index of ends) {
      const node = best[index];
      const fewerTurns = query.fewestTurns && this.#turns[node] < this.#turns[last];
      if (costs[node] < costs[last] * (fewerTurns ? ABOVE : BELOW)) last = node;
    }
    if (last === 0) return { status: this.#failure, work };
    const route = new TurnRoute(this.#wandering ? 'partial' : this.#success, costs[last], this.#turnsTo(last), work);
    if (query.smooth) route.waypoints = smooth(map, route.cells(), (index) => this.#avoids(index));
    return route;
  }

  /** The ends and turns of the route to a node. */
  #turnsTo(last: number): Point[] {
    const { indexes, parents } = this.frontier;
    const map = this.#map;
    const turns = [map.pointAt(indexes[last])];
    for (let node = parents[last]; node !== 0; node = parents[node]) {
      const before = map.pointAt(indexes[node]);
      const bend = bendOf(map, before, turns[turns.length - 1]);
      if (bend) extendLine(turns, bend);
      extendLine(turns, before);
    }
    return turns.reverse();
  }
}
