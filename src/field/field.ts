import { checkNumber, checkOptions, refuse } from '../arguments.js';
import { Arcs } from '../graph/graph.js';
import { GridGraph } from '../graph/grid-graph.js';
import { type Arrival, readArrival } from '../graph/nearness.js';
import type { EditLog } from '../grid/edit-log.js';
import { checkCoordinates, type Point, type Rect, readCells } from '../grid/geometry.js';
import { Dijkstra } from './dijkstra.js';
import { type FieldGoal, findEnds, readGoals, startOfGoal } from './field-sources.js';
import { Sources } from './sources.js';
import { squareWave } from './square/wave.js';
import { StartValues } from './start-values.js';

/** How far a field reaches, and what counts as arriving. */
export interface FieldOptions {
  /** Cells with a greater distance read as `Infinity`, and the field spends no time on them. */
  readonly maxCost?: number;
  /**
   * A walk ends once a cell of the body is this near to a goal and has a line of sight to it. The goal may be solid.
   */
  readonly within?: number;
  /** Whether `within` reaches through what blocks sight. False by default. */
  readonly throughWalls?: boolean;
  /** Cells that are walls for this field only. */
  readonly avoid?: readonly Point[];
}

/** Sums of the same steps in another order differ by less than this share. */
const ROUNDING = 1e-12;
/** How many times `advance` goes back for edits before it leaves the latest ones to the next read. */
const MOST_CATCH_UPS = 3;

/**
 * The cost of walking from every cell to the nearest goal, also known as a Dijkstra map or flow field. It updates
 * automatically when the grid is edited, and works out only as much as your reads need.
 */
export class Field {
  readonly #graph: GridGraph;
  readonly #gridEdits: EditLog;
  readonly #dijkstra: Dijkstra;
  readonly #distances: Float64Array;
  readonly #arcs = new Arcs();
  readonly #arrival: Arrival;
  #goals: readonly FieldGoal[] = [];
  /** By node at which a walk may end: the place of its goal. It is empty in a field that starts from values. */
  #ends = new Map<number, number>();
  /** The starting values, for as long as the search knows only of those that matter on the unedited graph. */
  #starts: StartValues | undefined;
  /**
   * The grid's version when the search was last told of every edit, and the graph's when `#changes` was last filled.
   */
  #gridVersion = -1;
  #graphVersion = 0;
  #changes: Rect[] = [];
  #catchUps = 0;
  /** By node, `#ownerBase` + its goal. Lower values are out of date. */
  #owners: Float64Array | undefined;
  #ownerBase = 1;

  /** @internal It has no goals until it is given some. */
  constructor(shared: GridGraph, options: FieldOptions = {}) {
    checkOptions('options', options, ['maxCost', 'within', 'throughWalls', 'avoid']);
    const { maxCost = Infinity } = options;
    const avoid = options.avoid === undefined ? [] : readCells('avoid', options.avoid, shared.grid);
    const limit = Math.min(checkNumber('maxCost', maxCost, 0) * (1 + ROUNDING), Number.MAX_VALUE);
    this.#arrival = readArrival(options, shared.size);
    const graph = avoid.length > 0 ? new GridGraph(shared.grid, shared.mover) : shared;
    if (avoid.length > 0) graph.avoid(avoid);
    this.#graph = graph;
    this.#gridEdits = graph.grid.edits;
    this.#dijkstra = new Dijkstra(graph, squareWave(graph));
    this.#dijkstra.limit = limit;
    this.#distances = this.#dijkstra.distances;
  }

  /** The goals, in the order given. */
  get goals(): readonly FieldGoal[] {
    return this.#goals;
  }

  /** The number of cells that the field has processed since it was made. `advance` counts in the same unit. */
  get work(): number {
    return this.#dijkstra.work;
  }

  /** @internal The distance up to which it has been worked out. */
  get reach(): number {
    return this.#dijkstra.settled;
  }

  /** Replaces the goals, reusing the field's memory. A goal is ignored for as long as the body does not fit there. */
  setGoals(goals: FieldGoal | readonly FieldGoal[]): void {
    const copies = readGoals(goals, this.#graph.grid);
    this.#ownerBase += this.#goals.length;
    this.#goals = copies;
    this.#starts = undefined;
    this.#restart(this.#findSources());
  }

  /** Replaces the goals with a starting value for each cell, reusing the field's memory. See `Pathfinder.fieldFrom`. */
  setValues(values: ArrayLike<number>): void {
    this.#graph.refresh();
    const starts = new StartValues(this.#graph, values);
    this.#restart(starts.sources(false));
    this.#starts = starts;
    this.#goals = Object.freeze([]);
    this.#ends = new Map();
  }

  /**
   * The cost of walking from a cell to the nearest goal, minus that goal's head start. `Infinity` if there is no way.
   */
  distanceAt(x: number, y: number): number {
    return this.distanceOf(this.#nodeAt(x, y));
  }

  /** @internal `distanceAt` by a node. */
  distanceOf(node: number): number {
    const distance = this.#distances[node];
    const known = distance <= this.#dijkstra.settled && this.#gridVersion === this.#gridEdits.version;
    return known ? distance : this.#settle(node);
  }

  /** @internal The distances by node. That of `node` is final, and so is every lower one. */
  distancesUpTo(node: number): Float64Array {
    this.distanceOf(node);
    return this.#distances;
  }

  /**
   * The cell to step to, which is a neighbour or the far end of a link. It is undefined where the walk ends, or where
   * no goal can be reached.
   */
  next(x: number, y: number): Point | undefined {
    const next = this.nextNode(this.#nodeAt(x, y));
    return next < 0 ? undefined : this.#graph.pointOf(next);
  }

  /** @internal `next` by nodes, with -1 for none. */
  nextNode(node: number): number {
    const distance = this.distanceOf(node);
    const dijkstra = this.#dijkstra;
    if (distance === Infinity || (distance <= dijkstra.sources.latest && distance === dijkstra.startOf(node)))
      return -1;
    const tie = distance + Math.abs(distance) * ROUNDING;
    const graph = this.#graph;
    // The steps of a plain node are tried one by one, which spares listing those after the first that will do.
    for (let open = graph.flags[node] === 0 ? graph.exits[node] : 0; open !== 0; open &= open - 1) {
      const direction = 31 - Math.clz32(open & -open);
      const next = node + graph.offsets[direction];
      const there = this.#distances[next];
      if (there < distance && there + graph.costAt(next) * graph.stepFactors[direction] <= tie) return next;
    }
    const { nodes, costs } = this.#arcs;
    for (let arc = 0, count = graph.successors(node, this.#arcs); arc < count; arc++) {
      const there = this.#distances[nodes[arc]];
      if (there < distance && there + costs[arc] <= tie) return nodes[arc];
    }
    return -1;
  }

  /**
   * The index in `goals` of a cell's nearest goal, or -1 if it has none. On a tie it is the goal that `next` leads to.
   */
  goalAt(x: number, y: number): number {
    let node = this.#nodeAt(x, y);
    if (this.distanceOf(node) === Infinity || this.#goals.length === 0) return -1;
    if (this.#goals.length === 1) return 0;
    this.#owners ??= new Float64Array(this.#distances.length);
    const owners = this.#owners;
    const trail: number[] = [];
    while (owners[node] < this.#ownerBase) {
      trail.push(node);
      const next = this.nextNode(node);
      if (next < 0) owners[node] = this.#ownerBase + (this.#ends.get(node) ?? 0);
      else node = next;
    }
    for (const passed of trail) owners[passed] = owners[node];
    return owners[node] - this.#ownerBase;
  }

  /** Returns a copy of every cell's distance, row by row. Pass an earlier copy to reuse it. */
  distances(into?: Float64Array): Float64Array {
    const { width, height } = this.#graph.grid;
    const copy = into ?? new Float64Array(width * height);
    if (copy.length !== width * height) refuse('into.length', copy.length, `${width * height}`);
    this.#takeEdits();
    this.#dijkstra.run(0, Infinity);
    for (let y = 0; y < height; y++) {
      const start = this.#graph.nodeAt(0, y);
      copy.set(this.#distances.subarray(start, start + width), y * width);
    }
    return copy;
  }

  /**
   * Processes up to `work` more cells, and returns whether the whole field is done. Edits made meanwhile are repaired
   * after the search has finished, so constant edits cannot keep it from finishing.
   */
  advance(work: number): boolean {
    const dijkstra = this.#dijkstra;
    const until = dijkstra.work + Math.floor(checkNumber('work', work, 1));
    this.#noteEdits();
    for (;;) {
      dijkstra.run(0, until);
      if (dijkstra.settled < Infinity) return false;
      if (this.#changes.length === 0 || this.#catchUps++ === MOST_CATCH_UPS) break;
      this.#takeEdits();
    }
    this.#catchUps = 0;
    return true;
  }

  /** Discards the work done so far. The next read or `advance` starts from the beginning. */
  cancel(): void {
    this.#restart(this.#goals.length > 0 ? this.#findSources() : this.#allSources());
  }

  #findSources(): Sources {
    this.#ends = findEnds(this.#graph, this.#goals, this.#arrival);
    const starts = new Map<number, number>();
    for (const [node, place] of this.#ends) starts.set(node, startOfGoal(this.#goals[place]));
    return Sources.of(starts);
  }

  #allSources(): Sources {
    const starts = this.#starts;
    this.#starts = undefined;
    return starts?.sources(true) ?? this.#dijkstra.sources;
  }

  #restart(sources: Sources): void {
    this.#graph.refresh();
    this.#gridVersion = this.#gridEdits.version;
    this.#graphVersion = this.#graph.edits.version;
    this.#changes = [];
    this.#catchUps = 0;
    this.#ownerBase += this.#goals.length;
    this.#dijkstra.restart(sources);
  }

  #nodeAt(x: number, y: number): number {
    checkCoordinates('the cell', x, y, this.#graph.grid);
    return this.#graph.nodeAt(x, y);
  }

  #settle(node: number): number {
    this.#takeEdits();
    if (!this.#graph.fits(node)) return Infinity;
    this.#dijkstra.run(node, Infinity);
    return this.#distances[node];
  }

  #noteEdits(): void {
    const { edits } = this.#graph;
    this.#graph.refresh();
    this.#changes.push(...edits.since(this.#graphVersion));
    this.#graphVersion = edits.version;
  }

  #takeEdits(): void {
    if (this.#gridVersion === this.#gridEdits.version) return;
    this.#noteEdits();
    this.#gridVersion = this.#gridEdits.version;
    const blocks = this.#changes;
    if (blocks.length === 0) return;
    this.#changes = [];
    this.#ownerBase += this.#goals.length;
    const before = this.#dijkstra.sources;
    const after = this.#mayChangeSight(blocks) ? this.#findSources() : this.#allSources();
    const moved: number[] = [];
    for (const node of after === before || this.#goals.length === 0 ? [] : [...before.nodes, ...after.nodes]) {
      if (before.startOf(node) !== after.startOf(node)) moved.push(node);
    }
    this.#dijkstra.repair(this.#graph, blocks, after, moved);
  }

  /** Whether an edit in these blocks may change which cells have a clear line to a goal. */
  #mayChangeSight(blocks: readonly Rect[]): boolean {
    const { within, throughWalls } = this.#arrival;
    if (throughWalls || within < 1) return false;
    const { geometry } = this.#graph;
    return blocks.some(({ x, y, width, height }) =>
      this.#goals.some(
        (goal) =>
          Math.abs(geometry.shortX(goal.x - x - width / 2)) <= within + 1 + width / 2 &&
          Math.abs(geometry.shortY(goal.y - y - height / 2)) <= within + 1 + height / 2,
      ),
    );
  }
}
