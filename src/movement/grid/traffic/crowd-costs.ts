import type { Mover } from '../../../bodies/mover.js';
import { FIELD } from '../../../routing/way-columns.js';
import type { Flows } from './flows.js';
import { listCells, type TrafficParts } from './parts.js';
import type { Ways } from './ways.js';

// The prices below are added to the cost of a step. Their unit is one ordinary step.
/**
 * For each route that takes the step the other way. Where there are few routes their bots may never meet, and can
 * easily step aside, so the price starts low. It rises with each route that enters the same node.
 */
const PER_ONCOMING = { least: 0.7, rise: 0.15, most: 3 };
/** For each route that enters the same node. It rises in the same way. */
const PER_VISIT = { least: 0.03, rise: 0.0054, most: 0.3 };
/** For a turn among other routes, since whoever follows a full-size bot round a corner has to wait. */
const TURN = 0.5;
/** For a bot that stands on the node and is held up. */
const WAITING = 3;
/** For one that has gone as far as it can. */
const SETTLED = 6;
const SETTLED_AT_SAME_GOAL = 8;

/**
 * Prices steps by the crowd. The two main prices are the contraflow and the vertex congestion of Z. Chen, D. Harabor,
 * J. Li and P. J. Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding" (AAAI 2024). The first
 * makes lanes and one-way doors, and the second spreads the load.
 */
export class CrowdCosts {
  readonly #flows: Flows;
  readonly #parts: TrafficParts;
  readonly #ways: Ways;
  readonly #cells: number[] = [];

  constructor(parts: TrafficParts, ways: Ways, flows: Flows) {
    this.#flows = flows;
    this.#parts = parts;
    this.#ways = ways;
  }

  /** The routes that a body on a node would be in the way of. One that crosses it in several cells counts once. */
  visits(mover: Mover, node: number): number {
    const { width, height } = mover.size;
    if (width * height === 1) return this.#flows.visits(node);
    let sum = 0;
    for (let count = listCells(mover, node, this.#cells); count-- > 0; ) sum += this.#flows.visits(this.#cells[count]);
    return sum / Math.max(width, height);
  }

  /** The routes that come the other way along a body's step. */
  oncoming(mover: Mover, from: number, direction: number): number {
    const { width, height } = mover.size;
    if (width * height === 1) return this.#flows.oncoming(from, direction);
    let sum = 0;
    for (let count = listCells(mover, from, this.#cells); count-- > 0; )
      sum += this.#flows.oncoming(this.#cells[count], direction);
    return sum / Math.max(width, height);
  }

  /** What others' routes add to a step, in steps. `turns` is for a body that fills its cell and changes direction. */
  ofRoutes(mover: Mover, from: number, to: number, direction: number, turns: boolean): number {
    const visits = this.visits(mover, to);
    const perVisit = Math.min(PER_VISIT.most, PER_VISIT.least + visits * PER_VISIT.rise);
    const perOncoming = Math.min(PER_ONCOMING.most, PER_ONCOMING.least + visits * PER_ONCOMING.rise);
    const cost = visits * perVisit + this.oncoming(mover, from, direction) * perOncoming;
    return turns ? cost + TURN * Math.min(1, visits) : cost;
  }

  /** What a body that stands on a node adds to a bot's step there, in steps. Infinity if it will not let the bot by. */
  ofBody(slot: number, node: number): number {
    const { routes, occupancy } = this.#parts;
    const ways = this.#ways;
    const other = occupancy.standingIn(slot, node);
    if (other === 0 || routes.goal[slot]?.seeks(other)) return 0;
    if (ways.holdsGround(other)) return Infinity;
    if (!ways.isSettled(other)) return WAITING;
    if (!ways.sharesGoal(slot, other)) return SETTLED;
    // Only a field can tell which free node is nearest. A route has to lead through the others, where they are fewest.
    return routes.way[slot] === FIELD ? Infinity : SETTLED_AT_SAME_GOAL;
  }

  /** A bit for each diagonal step from a node that would brush against a body which is going to stay where it is. */
  barredDiagonals(slot: number, node: number): number {
    const { bodies, occupancy } = this.#parts;
    const { graph } = bodies.mover[slot];
    let barred = 0;
    for (let side = 0; side < 4 && graph.exits[node] > 15 && !graph.geometry.hex; side++) {
      const diagonals = graph.exits[node] & ((16 << side) | (16 << ((side + 3) & 3)));
      const other = diagonals && occupancy.standingIn(slot, graph.neighbor(node, side));
      if (other === 0 || bodies.size[slot].width + bodies.size[other].width <= 1) continue;
      if (this.#ways.holdsGround(other) || this.#ways.isSettled(other)) barred |= diagonals;
    }
    return barred;
  }
}
