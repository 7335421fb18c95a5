import { checkNumber, checkOptions, refuse } from '../arguments.js';
import type { EditLog } from '../grid/edit-log.js';
import { checkCell, checkCoordinates, type Point, type Rect } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { forEachNear, ONE_CELL } from '../grid/nearness.js';
import { type Arrival, Wave } from './wave.js';

/** A cell that a field leads to. */
export interface FieldGoal extends Point {
  /** Taken off the cost of every walk to this goal, so that it draws from further away. 0 by default. */
  readonly headStart?: number;
}

/** How far a field reaches, and what counts as arriving. */
export interface FieldOptions {
  /** Cells with a greater distance read as Infinity, and cost no work. */
  readonly maxCost?: number;
  /** Arrive this near to a goal, in a straight line from it to the nearest cell of the body. The goal may be solid. */
  readonly within?: number;
}

const MOST_HEAD_START = 1e9;
/** Sums of the same steps in another order differ by less than this share. */
const ROUNDING = 1e-12;
/** How many times `advance` goes back for edits before it leaves the latest ones to the next read. */
const MOST_CATCH_UPS = 3;

/**
 * The cost of walking from every cell to the nearest goal. It follows the grid's edits, and a read works out only as
 * much as it needs.
 */
export class Field {
  readonly #map: MoveMap;
  readonly #gridEdits: EditLog;
  readonly #wave: Wave;
  readonly #distances: Float64Array;
  readonly #within: number | undefined;
  #goals: readonly FieldGoal[] = [];
  #latestStart = 0;
  /** The grid's version when the wave was last told of every edit, and the map's when `#changes` was last filled. */
  #gridVersion = -1;
  #mapVersion = 0;
  #changes: Rect[] = [];
  #catchUps = 0;
  /** By position, `#ownerBase` + its goal. Lower values are out of date. */
  #owners: Float64Array | undefined;
  #ownerBase = 1;

  /** @internal */
  constructor(map: MoveMap, goals: FieldGoal | readonly FieldGoal[], options: FieldOptions = {}) {
    checkOptions('options', options, ['maxCost', 'within']);
    const { maxCost = Infinity, within } = options;
    this.#map = map;
    this.#gridEdits = map.grid.edits;
    this.#within = within === undefined ? within : checkNumber('within', within, 0);
    this.#wave = new Wave(map, checkNumber('maxCost', maxCost, 0) * (1 + ROUNDING));
    this.#distances = this.#wave.distances;
    this.setGoals(goals);
  }

  /** The goals, in the order given. */
  get goals(): readonly FieldGoal[] {
    return this.#goals;
  }

  /** The number of cells that the field has looked at since it was made: the unit of `advance`. */
  get work(): number {
    return this.#wave.work;
  }

  /** Replaces the goals, in the same memory. One at which the body does not fit is ignored until it does. */
  setGoals(goals: FieldGoal | readonly FieldGoal[]): void {
    const map = this.#map;
    const list: readonly FieldGoal[] = Array.isArray(goals) ? goals : [goals];
    const copies = list.map((goal, place): FieldGoal => {
      const name = list === goals ? `goals[${place}]` : 'goal';
      checkCell(name, goal, map.grid);
      const { x, y, headStart } = goal;
      if (headStart === undefined) return { x, y };
      return { x, y, headStart: checkNumber(`${name}.headStart`, headStart, -MOST_HEAD_START, MOST_HEAD_START) };
    });
    this.#ownerBase += this.#goals.length;
    this.#goals = copies;
    this.#latestStart = -Infinity;
    const starts = new Map<number, Arrival>();
    copies.forEach((goal, place) => {
      const start = 0 - (goal.headStart ?? 0);
      const arrival = { start, place };
      this.#latestStart = Math.max(this.#latestStart, start);
      forEachNear(map, goal, this.#within ?? 0, this.#within === undefined ? ONE_CELL : map.size, (index) => {
        if (start < (starts.get(index)?.start ?? Infinity)) starts.set(index, arrival);
      });
    });
    this.#restart(starts);
  }

  /** The cost of walking from a cell to the nearest goal, less that goal's head start. Infinity if there is no way. */
  distanceAt(x: number, y: number): number {
    return this.distanceAtIndex(this.#indexOf(x, y));
  }

  /** @internal `distanceAt` by a position of the move map. */
  distanceAtIndex(index: number): number {
    const distance = this.#distances[index];
    const known = distance <= this.#wave.settled && this.#gridVersion === this.#gridEdits.version;
    return known ? distance : this.#settle(index);
  }

  /** The neighbour to step to; undefined where the walk ends, or where no goal can be reached. */
  next(x: number, y: number): Point | undefined {
    const next = this.nextIndex(this.#indexOf(x, y));
    return next < 0 ? undefined : this.#map.pointAt(next);
  }

  /** @internal `next` by positions of the move map, with -1 for none. */
  nextIndex(index: number): number {
    const distance = this.distanceAtIndex(index);
    if (distance === Infinity) return -1;
    if (distance <= this.#latestStart && distance === this.#wave.startOf(index)) return -1;
    const tie = distance + Math.abs(distance) * ROUNDING;
    for (let direction = 0; direction < 8; direction++) {
      const next = index + this.#map.offsets[direction];
      if (this.#distances[next] < distance && this.#wave.through(index, direction) <= tie) return next;
    }
    return -1;
  }

  /** The place in `goals` of a cell's nearest goal, or -1. On a tie it is the one that `next` leads to. */
  goalAt(x: number, y: number): number {
    let index = this.#indexOf(x, y);
    if (this.distanceAtIndex(index) === Infinity) return -1;
    this.#owners ??= new Float64Array(this.#distances.length);
    const owners = this.#owners;
    const trail: number[] = [];
    while (owners[index] < this.#ownerBase) {
      trail.push(index);
      const next = this.nextIndex(index);
      if (next < 0) owners[index] = this.#ownerBase + (this.#wave.starts.get(index)?.place ?? 0);
      else index = next;
    }
    for (const passed of trail) owners[passed] = owners[index];
    return owners[index] - this.#ownerBase;
  }

  /** A copy of every cell's distance, rows first. Pass the last copy to have it filled again. */
  distances(into?: Float64Array): Float64Array {
    const { width, height } = this.#map.grid;
    const copy = into ?? new Float64Array(width * height);
    if (copy.length !== width * height) refuse('into.length', copy.length, `${width * height}`);
    this.#takeEdits();
    this.#wave.run(0, Infinity);
    for (let y = 0; y < height; y++) {
      const start = this.#map.indexOf(0, y);
      copy.set(this.#distances.subarray(start, start + width), y * width);
    }
    return copy;
  }

  /**
   * Looks at up to `work` more cells, and says whether the whole field is done. Edits made meanwhile are mended once
   * the wave has finished, so they cannot starve it.
   */
  advance(work: number): boolean {
    const wave = this.#wave;
    const until = wave.work + Math.floor(checkNumber('work', work, 1));
    this.#noteEdits();
    for (;;) {
      wave.run(0, until);
      if (wave.settled < Infinity) return false;
      if (this.#changes.length === 0 || this.#catchUps++ === MOST_CATCH_UPS) break;
      this.#takeEdits();
    }
    this.#catchUps = 0;
    return true;
  }

  /** Drops the work done so far. A later read or `advance` starts afresh. */
  cancel(): void {
    this.#restart();
  }

  #restart(starts?: ReadonlyMap<number, Arrival>): void {
    this.#map.refresh();
    this.#gridVersion = this.#gridEdits.version;
    this.#mapVersion = this.#map.edits.version;
    this.#changes = [];
    this.#catchUps = 0;
    this.#ownerBase += this.#goals.length;
    this.#wave.restart(starts);
  }

  #indexOf(x: number, y: number): number {
    checkCoordinates('the cell', x, y, this.#map.grid);
    return this.#map.indexOf(x, y);
  }

  #settle(index: number): number {
    this.#takeEdits();
    if (this.#map.ground[index] === 0) return Infinity;
    this.#wave.run(index, Infinity);
    return this.#distances[index];
  }

  #noteEdits(): void {
    const { edits } = this.#map;
    this.#map.refresh();
    this.#changes.push(...edits.since(this.#mapVersion));
    this.#mapVersion = edits.version;
  }

  #takeEdits(): void {
    if (this.#gridVersion === this.#gridEdits.version) return;
    this.#noteEdits();
    this.#gridVersion = this.#gridEdits.version;
    this.#ownerBase += this.#goals.length;
    this.#wave.mend(this.#changes);
    this.#changes = [];
  }
}
