import type { Bot } from '../../bodies/contract/bot.js';
import { Arcs } from '../../graph/graph.js';
import type { Point } from '../../grid/geometry.js';
import type { Goal } from '../../routing/goal.js';
import { blockOf, cellsOf } from '../../senses/spacing.js';
import type { MovementParts } from '../movement.js';
import type { Moves } from './moves.js';

/** A bot goes round others that could move if that adds no more than this to its cost. */
const SHORT_DETOUR = 4;
/** The extra cost that it accepts to reach a free place at a goal that it shares with others. */
const SURROUNDING_DETOUR = 12;
/** A detour avoids the bodies within this many cells. */
const LOOKAHEAD = 8;
/** The most bots that one push may move. */
const LONGEST_PUSH = 16;
/** The turns for which a bot is held up before it reports that it is stuck. */
const PATIENCE = 4;

/**
 * Gets a bot past the solid bodies in its way, in a turn-based world. It goes round them if that is short, and
 * otherwise pushes them, for which they spend moves of their own. A bot that cannot be pushed further gains priority
 * over its pusher, and so can push its way out of a dead end.
 */
export class Passing {
  readonly priority = new Int32Array(0);
  /** The turns for which it has been held up. */
  readonly held = new Uint8Array(0);
  readonly #parts: MovementParts;
  readonly #moves: Moves;
  readonly #arcs = new Arcs();

  constructor(parts: MovementParts, moves: Moves) {
    parts.bodies.columns.numbers(this, 'passing');
    this.#parts = parts;
    this.#moves = moves;
  }

  restart(slot: number): void {
    this.priority[slot] = this.held[slot] = 0;
  }

  /** Returns whether the bot has made a move. If not, its turn is over. */
  getPast(slot: number, next: number, direction: number, blockers: readonly number[]): boolean {
    const { bodies, routes, status } = this.#parts;
    const goal = bodies.wantedStep[slot] ? undefined : routes.goal[slot];
    const [other] = blockers;
    const sought = blockers.find((body) => goal?.seeks(body));
    const isQueue = goal !== undefined && blockers.some((body) => routes.goal[body]?.key === goal.key);
    const isFixed = blockers.some((body) => this.#isFixed(body));
    const slack = isQueue ? SURROUNDING_DETOUR : isFixed ? Infinity : SHORT_DETOUR;
    const mayPush = !sought && !isQueue && !isFixed && (goal !== undefined || bodies.pushing[slot] === 1);
    if (goal && !sought && this.#goRound(slot, goal, slack)) return true;
    if (mayPush && blockers.every((body) => this.#push(body, slot, next, [slot]))) {
      if (this.#moves.blockersOf(slot, next).length === 0) return this.#move(slot, next, direction);
    }
    if (mayPush && goal && this.held[slot] > 1 && this.#goRound(slot, goal, Infinity)) return true;
    this.#moves.bump(slot, sought ?? other, direction);
    this.held[slot] = Math.min(PATIENCE, this.held[slot] + 1);
    if (!goal) status.failStep(slot, other);
    else {
      const isNear =
        isFixed && routes.remaining[slot] <= 2 * bodies.mover[slot].graph.costAt(next) && goal.contains(next);
      const isBehindSettled = isQueue && ['arrived', 'gathered'].includes((bodies.handle[other] as Bot).state);
      const isThere = sought !== undefined || isNear || isBehindSettled;
      if (!isThere && !isQueue && (isFixed || this.held[slot] === PATIENCE))
        status.stick(slot, isFixed ? 'blocked' : 'jammed', other);
      status.wait(slot, sought ?? other);
      if (isThere) status.gather(slot);
    }
    return false;
  }

  #isFixed(slot: number): boolean {
    const { tracked, holding, speed } = this.#parts.bodies;
    return tracked[slot] === 1 || holding[slot] === 1 || speed[slot] === 0 || !this.#moves.playing[slot];
  }

  #move(slot: number, next: number, direction: number): true {
    this.held[slot] = 0;
    this.#parts.status.unstick(slot);
    this.#moves.make(slot, next, direction);
    return true;
  }

  /** Starts a bot on a way that keeps clear of the bodies near it, if one costs no more than `slack` extra. */
  #goRound(slot: number, goal: Goal, slack: number): boolean {
    const { bodies, routes } = this.#parts;
    const { graph, finder } = bodies.mover[slot];
    const [x, y] = [bodies.motions.toX[slot], bodies.motions.toY[slot]];
    const reach = 2 * LOOKAHEAD + Math.max(graph.size.width, graph.size.height);
    const avoid: Point[] = this.#moves
      .bodiesAt(x, y, { width: reach, height: reach }, slot)
      .filter((other) => bodies.solid[other] && !goal.seeks(other))
      .flatMap((other) => cellsOf(bodies.grid, blockOf(bodies.handle[other])));
    const maxCost = routes.remaining[slot] + slack * graph.costAt(bodies.node[slot]);
    const options = { avoid, maxCost, ...goal.arrival };
    if (goal.cells.length === 0) return false;
    const path = finder.findPath(graph.pointOf(bodies.node[slot]), goal.cells, options);
    if (path.status !== 'found') return false;
    const route = path.cells().map((cell) => graph.nodeAt(cell.x, cell.y));
    const step = this.#stepsOf(slot).find(([node]) => node === route[1]);
    if (!step || this.#moves.blockersOf(slot, step[0]).length > 0) return false;
    routes.follow(slot, route.reverse());
    return this.#move(slot, ...step);
  }

  /**
   * Makes a bot step aside for `leader`, which wants the node `wanted`. It may push others in turn. `chain` holds the
   * bots that are pushing already.
   */
  #push(slot: number, leader: number, wanted: number, chain: number[]): boolean {
    const { bodies, routes, status } = this.#parts;
    const moves = this.#moves;
    if (chain.includes(slot) || chain.length > LONGEST_PUSH || this.#isFixed(slot) || !moves.canMove(slot))
      return false;
    const isUnderWay = routes.remaining[slot] > 0 && routes.remaining[slot] < Infinity;
    const lead = this.priority[leader] - this.priority[slot] || bodies.id[slot] - bodies.id[leader];
    if (routes.goal[slot]?.seeks(leader) && !bodies.driven[leader]) return false;
    if (isUnderWay && lead < 0 && !bodies.driven[leader]) return false;
    chain.push(slot);
    const { graph, finder } = bodies.mover[slot];
    const ahead = new Set([wanted, ...routes.ahead(leader, LOOKAHEAD).map(({ x, y }) => graph.nodeAt(x, y))]);
    // A free cell comes first, and of those one that is off the leader's way.
    const steps = this.#stepsOf(slot)
      .filter(([node]) => node !== wanted && finder.regions.canReach(node, bodies.node[slot]))
      .map((step) => ({ step, rank: 2 * moves.blockersOf(slot, step[0]).length + Number(ahead.has(step[0])) }))
      .sort((one, other) => one.rank - other.rank);
    for (const { step } of steps) {
      const [node, direction] = step;
      if (!moves.blockersOf(slot, node).every((other) => this.#push(other, leader, wanted, chain))) continue;
      if (moves.blockersOf(slot, node).length > 0) continue;
      moves.make(slot, node, direction, true);
      status.blocker[slot] = bodies.id[leader];
      return true;
    }
    if (isUnderWay) this.priority[slot] = this.priority[leader] + 1;
    return false;
  }

  #stepsOf(slot: number): [node: number, direction: number][] {
    const { mover, node } = this.#parts.bodies;
    const arcs = this.#arcs;
    const length = mover[slot].graph.successors(node[slot], arcs);
    return Array.from({ length }, (_, arc) => [arcs.nodes[arc], arcs.directions[arc]]);
  }
}
