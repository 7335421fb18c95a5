import { checkBoolean, checkName, checkOptions, refuse } from '../arguments.js';
import type { FieldOptions } from '../field/field.js';
import { type FieldGoal, readGoals } from '../field/field-sources.js';
import { MOVER_OPTIONS, readMover } from '../graph/mover.js';
import { checkCell, type Point, readCell, readCells } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import { readPlace } from '../grid/places.js';
import { VIEW_OPTIONS, type ViewOptions } from '../grid/sight/field-of-view.js';
import { readVisibility, type Viewer, type VisibilityOptions } from '../grid/sight/visibility-map.js';
import type { PathfinderOptions } from '../pathfinder/pathfinder.js';
import { Random } from '../random.js';
import type { RangeOptions, ReachedCell } from '../search/movement-range.js';
import type { Path } from '../search/path.js';
import { type PathOptions, readOneOrMore, readQuery } from '../search/query.js';
import { Caller, type CallOptions, type Connect } from './caller.js';
import { FieldSnapshot } from './field-snapshot.js';
import type { PathQuery } from './jobs.js';
import { packQueries, type SentQuery, unpackCells, unpackPaths } from './packing.js';
import { RangeSnapshot, unpackRange } from './range-snapshot.js';

/** The options of a `Pathfinder`, and where its thread's code is. */
export interface WorkerPathfinderOptions extends PathfinderOptions {
  /**
   * The address of your copy of `gridwits/worker-thread.js`. Needed only if your bundler does not include that file.
   */
  readonly url?: string | URL;
}

/** The options that are lists of cells. */
const CELL_LISTS = ['avoid', 'stopAt', 'passThrough'];

/**
 * A pathfinder's queries, and sight, as promises that another thread answers in order. Each is answered for the grid as
 * it was when the call was made.
 */
export class RemotePathfinder {
  /** The grid that it searches. Edit it as usual: the changes go along with the next call. */
  readonly grid: Grid;
  readonly #caller: Caller;

  /** @internal */
  protected constructor(grid: Grid, allOptions: WorkerPathfinderOptions, connect: Connect) {
    if (!Array.isArray(grid?.terrains)) refuse('grid', grid, 'a Grid');
    checkOptions('options', allOptions, [...MOVER_OPTIONS, 'precompute', 'url']);
    const { url, ...options } = allOptions;
    if (url !== undefined && !(url instanceof URL)) checkName('url', url);
    // Bad options throw before there is a thread to end.
    const { size } = readMover(grid, options);
    checkBoolean('precompute', options.precompute ?? false);
    this.grid = grid;
    this.#caller = new Caller(grid, { ...options, size }, connect, url);
  }

  /** Finds a cheapest route to a goal. With several goals, it leads to the one that is cheapest to reach. */
  async findPath(from: Point, to: Point | readonly Point[], options: PathOptions & CallOptions = {}): Promise<Path> {
    checkOptions('options', options);
    const { signal, ...rest } = options;
    return (await this.#findPaths([this.#readQuery(from, to, rest)], { signal }))[0];
  }

  /** Finds many routes with one message each way, and returns them in the order of the queries. */
  async findPaths(queries: readonly PathQuery[], options: CallOptions = {}): Promise<Path[]> {
    if (!Array.isArray(queries)) refuse('queries', queries, 'a list of { from, to }');
    const copies = Array.from(queries, (query: PathQuery, place) => {
      checkOptions(`queries[${place}]`, query);
      const { from, to, ...rest } = query;
      try {
        return this.#readQuery(from, to, rest);
      } catch (error) {
        throw new RangeError(`queries[${place}]: ${(error as Error).message}`);
      }
    });
    return this.#findPaths(copies, options);
  }

  /** Makes a field, which holds the cost of walking from every cell to the nearest of the goals. */
  async field(
    goals: FieldGoal | readonly FieldGoal[],
    options: FieldOptions & CallOptions = {},
  ): Promise<FieldSnapshot> {
    const [call, rest] = this.#split(options, ['maxCost', 'within', 'throughWalls', 'avoid']);
    const cells = await this.#caller.call(call, 'field', readGoals(goals, this.grid), rest);
    return new FieldSnapshot(this.grid.geometry, cells);
  }

  /** Makes a field from a starting value for each cell, given row by row. See `Pathfinder.fieldFrom`. */
  async fieldFrom(
    values: ArrayLike<number>,
    options: Pick<FieldOptions, 'maxCost' | 'avoid'> & CallOptions = {},
  ): Promise<FieldSnapshot> {
    const [call, rest] = this.#split(options, ['maxCost', 'avoid']);
    return new FieldSnapshot(this.grid.geometry, await this.#caller.call(call, 'fieldFrom', values, rest));
  }

  /** Whether the body fits with its top-left cell here. */
  async fits(point: Point, options: CallOptions = {}): Promise<boolean> {
    return this.#caller.call(options, 'fits', this.#copy('point', point));
  }

  /** Whether there is a route. */
  async canReach(from: Point, to: Point, options: CallOptions = {}): Promise<boolean> {
    return this.#caller.call(options, 'canReach', this.#copy('from', from), readCell('to', to, this.grid));
  }

  /** Whether there would be no route if these cells were walls. See `Pathfinder.wouldBlock`. */
  async wouldBlock(
    cells: Point | readonly Point[],
    from: Point | readonly Point[],
    to: Point | readonly Point[],
    options: CallOptions = {},
  ): Promise<boolean> {
    const { grid } = this;
    const walls = Array.isArray(cells) ? readCells('cells', cells, grid) : readOneOrMore('cells', cells, grid);
    const [starts, goals] = [readOneOrMore('from', from, grid), readOneOrMore('to', to, grid)];
    return this.#caller.call(options, 'wouldBlock', walls, starts, goals);
  }

  /** A number that is the same for connected cells, ignoring one-way rules, or -1 where the body does not fit. */
  async regionAt(point: Point, options: CallOptions = {}): Promise<number> {
    return this.#caller.call(options, 'regionAt', this.#copy('point', point));
  }

  /** The cell nearest in a straight line at which the body fits, if there is one. */
  async nearestOpen(point: Point, options: CallOptions = {}): Promise<Point | undefined> {
    return this.#caller.call(options, 'nearestOpen', this.#copy('point', point));
  }

  /**
   * A random cell that can be reached, with equal chances for all. One number is drawn from a `Random`, as the seed.
   */
  async randomReachable(from: Point, seed: number | Random, options: CallOptions = {}): Promise<Point | undefined> {
    const start = this.#copy('from', from);
    const number = seed instanceof Random ? seed.integer(0, 0xffffffff) : seed;
    return this.#caller.call(options, 'randomReachable', start, number);
  }

  /** Every cell that can be reached at a cost of at most `budget`, cheapest first. */
  async cellsWithin(from: Point, budget: number, options: RangeOptions & CallOptions = {}): Promise<ReachedCell[]> {
    const [call, rest] = this.#split(options, CELL_LISTS);
    const range = await this.#caller.call(call, 'cellsWithin', readCell('from', from, this.grid), budget, rest);
    return unpackRange(this.grid.geometry, range);
  }

  /** The cells of `cellsWithin`, with the path to any of them. Reading a path takes no further call. */
  async movementRange(from: Point, budget: number, options: RangeOptions & CallOptions = {}): Promise<RangeSnapshot> {
    const [call, rest] = this.#split(options, CELL_LISTS);
    const tree = await this.#caller.call(call, 'movementRange', readCell('from', from, this.grid), budget, rest);
    return new RangeSnapshot(this.grid.geometry, tree);
  }

  /** Whether two cells, which may have fractions, see each other. See the function `lineOfSight`. */
  async lineOfSight(from: Point, to: Point, options: CallOptions = {}): Promise<boolean> {
    readPlace('from', from, this.grid);
    readPlace('to', to, this.grid);
    return this.#caller.call(options, 'lineOfSight', { x: from.x, y: from.y }, { x: to.x, y: to.y });
  }

  /** The cells that are seen from a cell, in reading order. See the function `fieldOfView`. */
  async fieldOfView(from: Point, options: ViewOptions & CallOptions = {}): Promise<Point[]> {
    const [call, rest] = this.#split(options, VIEW_OPTIONS);
    const { cells } = await this.#caller.call(call, 'fieldOfView', this.#copy('from', from), copyView(rest, {}));
    return unpackCells(this.grid.geometry, cells);
  }

  /**
   * What any of the viewers sees, a byte for each cell. `into` is filled when the answer comes. See `visibilityMap`.
   */
  async visibilityMap(viewers: readonly Viewer[], options: VisibilityOptions & CallOptions = {}): Promise<Uint8Array> {
    checkOptions('options', options);
    const { signal, ...rest } = options;
    const { keep, value } = readVisibility(this.grid, viewers, rest);
    const copies = viewers.map((viewer) => ({ x: viewer.x, y: viewer.y, ...copyView(viewer, rest) }));
    const { seen } = await this.#caller.call({ signal }, 'visibility', copies);
    if (!rest.into && value === 1) return seen;
    const { into = new Uint8Array(seen.length) } = rest;
    if (!keep) into.fill(0);
    for (let start = seen.indexOf(1), end = 0; start >= 0; start = seen.indexOf(1, end)) {
      for (end = start; end < seen.length && seen[end] === 1; end++) into[end] = value;
    }
    return into;
  }

  /** Ends the thread and frees its memory. Waiting and later calls reject. */
  close(): void {
    this.#caller.end(new Error('The pathfinding worker was closed'));
  }

  /** A game's own objects may hold methods and getters, which cannot be sent. */
  #copy(name: string, point: Point): Point {
    checkCell(name, point, this.grid);
    return { x: point.x, y: point.y };
  }

  /** Parts the options of the call from those of its query, whose lists of cells are copied. */
  #split<Options extends CallOptions>(
    options: Options,
    names: readonly string[],
  ): [CallOptions, Omit<Options, 'signal'>] {
    checkOptions('options', options, [...names, 'signal']);
    const { signal, ...rest } = options;
    const lists = rest as Record<string, readonly Point[] | undefined>;
    for (const name of CELL_LISTS) if (lists[name] !== undefined) lists[name] = readCells(name, lists[name], this.grid);
    return [{ signal }, rest];
  }

  #readQuery(from: Point, to: Point | readonly Point[], options: PathOptions): SentQuery {
    const query = readQuery(this.grid, { width: 1, height: 1 }, from, to, options);
    const copy = options.avoid === undefined ? options : { ...options, avoid: query.avoid };
    return { from: query.from, to: query.goals, options: copy };
  }

  async #findPaths(queries: readonly SentQuery[], options: CallOptions): Promise<Path[]> {
    const { geometry } = this.grid;
    return unpackPaths(geometry, await this.#caller.call(options, 'findPaths', packQueries(geometry, queries)));
  }
}

/** A viewer's own options, or else the usual ones, as plain data. */
function copyView(own: ViewOptions, usual: ViewOptions): ViewOptions {
  const facing = own.facing ?? usual.facing;
  const vector = typeof facing === 'object' && facing !== null ? { x: facing.x, y: facing.y } : facing;
  return { radius: own.radius ?? usual.radius, facing: vector, cone: own.cone ?? usual.cone };
}
