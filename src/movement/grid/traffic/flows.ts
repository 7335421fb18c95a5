import type { Bodies } from '../../../bodies/bodies.js';
import type { Mover } from '../../../bodies/mover.js';
import { LINK } from '../../../graph/graph.js';
import { directionOf } from '../../../routing/straighten.js';
import { listCells } from './parts.js';

/** Each node has five counters: the routes that enter its cell in each of four directions, and those that end there. */
const COUNTERS = 5;
const ENDS = 4;

/**
 * Counts the announced routes that pass over each cell. A diagonal step counts half for each of the two straight
 * directions that it lies between, so a straight step is stored as 2.
 */
export class Flows {
  /**
   * What is left of each bot's announced route, with its end first. Each step is 8 × the node entered + its direction.
   */
  readonly #announced: (number[] | undefined)[];
  readonly #bodies: Bodies;
  readonly #cells: number[] = [];
  /** Empty until `prepare` is called. */
  #counts = new Uint16Array(0);

  constructor(bodies: Bodies) {
    this.#announced = bodies.columns.values('crowd.route');
    this.#bodies = bodies;
  }

  /** Makes the table, which a world with no crowds never needs. */
  prepare({ graph }: Mover): void {
    if (this.#counts.length === 0) this.#counts = new Uint16Array(COUNTERS * graph.nodeCount);
  }

  /** The routes that pass over the cell of a node. */
  visits(node: number): number {
    const counts = this.#counts;
    const first = COUNTERS * node;
    if (counts.length === 0) return 0;
    return (counts[first] + counts[first + 1] + counts[first + 2] + counts[first + 3]) / 2;
  }

  /** The routes that come the other way along a step from the cell of a node. */
  oncoming(from: number, direction: number): number {
    const counts = this.#counts;
    const first = COUNTERS * from;
    if (direction < 4) return counts[first + (direction ^ 2)] / 2;
    return direction === LINK ? 0 : (counts[first + ((direction ^ 2) & 3)] + counts[first + ((direction + 3) & 3)]) / 2;
  }

  isEndOfRoute(node: number): boolean {
    return this.#counts[COUNTERS * node + ENDS] > 0;
  }

  has(slot: number): boolean {
    return slot < this.#announced.length && this.#announced[slot] !== undefined;
  }

  /** Announces the route of a bot that has none announced. */
  announce(slot: number, route: readonly number[]): void {
    const { graph } = this.#bodies.mover[slot];
    const steps: number[] = [];
    for (let place = 1; place < route.length; place++) {
      const direction = directionOf(graph, route[place], route[place - 1]);
      if (direction >= 0) steps.push(8 * route[place - 1] + direction);
    }
    if (steps.length > 0) this.#announced[slot] = steps;
    this.add(slot);
  }

  /** Counts the route that a bot has, as after a restore. */
  add(slot: number): void {
    const mover = this.#bodies.mover[slot];
    if (!this.has(slot)) return;
    const steps = this.#announced[slot] as number[];
    this.prepare(mover);
    for (const step of steps) this.#count(mover, step, 1);
    this.#counts[COUNTERS * (steps[0] >> 3) + ENDS]++;
  }

  /** Shortens a bot's announced route to its last `length` steps. */
  trim(slot: number, length: number): void {
    if (!this.has(slot)) return;
    const steps = this.#announced[slot] as number[];
    const mover = this.#bodies.mover[slot];
    const end = steps[0] >> 3;
    while (steps.length > length) this.#count(mover, steps.pop() as number, -1);
    if (length > 0) return;
    this.#announced[slot] = undefined;
    this.#counts[COUNTERS * end + ENDS]--;
  }

  #count(mover: Mover, step: number, change: number): void {
    const counts = this.#counts;
    const direction = step & 7;
    for (let count = listCells(mover, step >> 3, this.#cells); count-- > 0; ) {
      const first = COUNTERS * this.#cells[count];
      counts[first + (direction & 3)] += change;
      counts[first + ((direction + (direction >> 2)) & 3)] += change;
    }
  }
}
