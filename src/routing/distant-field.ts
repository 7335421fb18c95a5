import type { Clock } from '../bodies/clock.js';
import type { Field } from '../field/field.js';
import type { GridGraph } from '../graph/grid-graph.js';
import type { Point } from '../grid/geometry.js';

/** On a map with fewer cells, a whole field fits into any tick. */
const FEWEST_CELLS = 1 << 16;
/** Bots count as distant beyond this share of the map's side, and beyond this many steps. */
const DISTANT_SHARE = 1 / 12;
const DISTANT_STEPS = 32;
/**
 * The next field is given a second for this many cells of the map's side, and is begun at least this often, in seconds.
 */
const SIDE_PER_SECOND = 1500;
const LONGEST_PAUSE = 0.5;
/** It is begun sooner if the targets have moved by this share of the distance at which bots count as distant. */
const MOVED_SHARE = 1 / 6;

/** What is saved of a distant field. The distances follow from it. */
export interface DistantState {
  /** Where the targets were for the field in use, and for the one that is being worked out, if there is one. */
  cells: Point[];
  next: Point[] | null;
  /** The tick at which the field in use was taken up, or at which the next was begun. */
  since: number;
  /** The greatest distance that a bot has had. It fades with each new field. */
  farthest: number;
}

/**
 * Leads the bots that are far from some moving targets to where those were a moment ago.
 *
 * Each step of a target changes every distance, and on a large map a whole field takes longer than a tick should. But a
 * few cells make little difference from far away. So only the bots near the targets read the exact field, which is
 * worked out no further than they are. The others read this one, whose successor is worked out over many ticks.
 *
 * It is not used while the targets are far from where it leads, as after a teleport. That tick pays for a whole field.
 */
export class DistantField {
  readonly state: DistantState;
  field: Field;
  /** The distance beyond which a bot is distant, in steps. */
  readonly #steps: number;
  readonly #ticksToBuild: number;
  readonly #graph: GridGraph;
  readonly #clock: Clock;
  readonly #create: (cells: Point[]) => Field;
  #next: Field | undefined;
  #isUsable = false;

  constructor(graph: GridGraph, clock: Clock, state: DistantState, create: (cells: Point[]) => Field) {
    this.state = state;
    this.#steps = distantSteps(graph);
    this.#ticksToBuild = ticksToBuild(graph, clock);
    this.#graph = graph;
    this.#clock = clock;
    this.#create = create;
    this.field = create(state.cells);
    if (state.next) this.#next = create(state.next);
  }

  /** The distance of a bot from which on it pays to have a distant field. It never does on a small map, or in turns. */
  static paysFrom(graph: GridGraph, clock: Clock): number {
    const pays = graph.grid.codes.length >= FEWEST_CELLS && ticksToBuild(graph, clock) > 1;
    return pays ? 2 * distantSteps(graph) * graph.usualCost : Infinity;
  }

  /** This field, if a bot on a node is distant. */
  at(node: number): Field | undefined {
    const field = this.field;
    return this.#isUsable && field.distanceOf(node) > this.#steps * this.#graph.usualCost ? field : undefined;
  }

  /** Takes in where the targets are now. */
  follow(cells: readonly Point[]): void {
    this.#isUsable = this.#gapTo(cells) <= this.#steps / 2;
  }

  /** Does a tick's share of the work. Returns false once no bot is distant any more. */
  update(cells: Point[]): boolean {
    const { state } = this;
    const { tick, tickRate } = this.#clock;
    if (state.next && tick - state.since >= this.#ticksToBuild) {
      if (state.farthest <= this.#steps * this.#graph.usualCost) return false;
      [this.field, this.#next] = [this.#next as Field, this.field];
      const farthest = state.farthest - (this.#steps / 4) * this.#graph.usualCost;
      Object.assign(state, { cells: state.next, next: null, since: tick, farthest });
      this.follow(cells);
    }
    const allowed = tick - state.since < LONGEST_PAUSE * tickRate ? this.#steps * MOVED_SHARE : 0;
    if (!state.next && this.#gapTo(cells) > allowed) {
      Object.assign(state, { next: cells, since: tick });
      if (this.#next) this.#next.setGoals(cells);
      else this.#next = this.#create(cells);
    }
    // This changes no distance. It only does now what the first reads would do all at once.
    if (state.next && (this.#next as Field).reach < state.farthest + this.#steps * this.#graph.usualCost)
      this.#next?.advance(Math.ceil((1.25 * this.#graph.openCount) / this.#ticksToBuild));
    return true;
  }

  /** How far the targets have moved from where this field leads. */
  #gapTo(cells: readonly Point[]): number {
    const old = this.state.cells;
    const { geometry } = this.#graph;
    if (old.length !== cells.length) return Infinity;
    return cells.reduce((most, { x, y }, at) => Math.max(most, geometry.between(x, y, old[at].x, old[at].y)), 0);
  }
}

function distantSteps({ grid }: GridGraph): number {
  return Math.max(DISTANT_STEPS, Math.sqrt(grid.codes.length) * DISTANT_SHARE);
}

function ticksToBuild({ grid }: GridGraph, { tickRate }: Clock): number {
  return Math.floor((Math.sqrt(grid.codes.length) / SIDE_PER_SECOND) * tickRate);
}
