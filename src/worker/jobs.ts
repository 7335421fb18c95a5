import type { Field, FieldOptions } from '../field/field.js';
import type { FieldGoal } from '../field/field-sources.js';
import type { Point } from '../grid/geometry.js';
import { fieldOfView, type ViewOptions } from '../grid/sight/field-of-view.js';
import { lineOfSight } from '../grid/sight/ray.js';
import { type Viewer, visibilityMap } from '../grid/sight/visibility-map.js';
import type { Pathfinder } from '../pathfinder/pathfinder.js';
import type { RangeOptions, ReachedCell } from '../search/movement-range.js';
import type { Path } from '../search/path.js';
import type { PathOptions } from '../search/query.js';
import type { FieldCells } from './field-snapshot.js';
import {
  type PackedPaths,
  type PackedQueries,
  PathPacker,
  packCells,
  type SentQuery,
  unpackQueries,
} from './packing.js';
import type { PackedRange, RangeTree } from './range-snapshot.js';

/** One query of a batch: the arguments of `findPath`, with the options beside them. */
export interface PathQuery extends PathOptions {
  readonly from: Point;
  readonly to: Point | readonly Point[];
}

/** Work that yields wherever it may be stopped. */
export type Job<Result> = Generator<undefined, Result>;

/** Cells of work between yields. */
const SLICE = 20_000;
/**
 * On a map of up to this many cells a search or a field takes a few milliseconds at most, and slicing it would only
 * slow it.
 */
const MOST_UNSLICED = 1 << 19;
/** Viewers between yields. */
const VIEWERS = 16;

function* slicedPath(finder: Pathfinder, { from, to, options }: SentQuery): Job<Path> {
  const search = finder.startSearch(from, to, options);
  let path: Path | undefined;
  try {
    for (path = search.advance(SLICE); !path; path = search.advance(SLICE)) yield;
    return path;
  } finally {
    if (!path) search.cancel();
  }
}

function* findPaths(finder: Pathfinder, queries: PackedQueries): Job<PackedPaths> {
  const { width, height } = finder.grid;
  const packer = new PathPacker(width);
  for (const { from, to, options } of unpackQueries(finder.grid.geometry, queries)) {
    yield;
    const isShort = width * height <= MOST_UNSLICED && !options.fewestTurns;
    const path = isShort ? finder.findPath(from, to, options) : yield* slicedPath(finder, { from, to, options });
    packer.add(path, options.smooth === true);
  }
  return packer.finish();
}

function* readWhole({ graph, grid }: Pathfinder, field: Field): Job<FieldCells> {
  while (!field.advance(grid.width * grid.height <= MOST_UNSLICED ? Infinity : SLICE)) yield;
  const distances = field.distances();
  const nexts = new Int32Array(distances.length);
  const readRow = (y: number): void => {
    for (let x = 0, cell = y * grid.width; x < grid.width; x++, cell++) {
      if (distances[cell] === Infinity) continue;
      const next = field.nextNode(graph.nodeAt(x, y));
      nexts[cell] = next >= 0 ? 1 + graph.cellOf(next) : -1 - field.goalAt(x, y);
    }
  };
  for (let y = 0; y < grid.height; y++) {
    readRow(y);
    yield;
  }
  return { distances, nexts };
}

function* field(finder: Pathfinder, goals: readonly FieldGoal[], options: FieldOptions): Job<FieldCells> {
  yield;
  return yield* readWhole(finder, finder.field(goals, options));
}

function* fieldFrom(finder: Pathfinder, values: ArrayLike<number>, options: FieldOptions): Job<FieldCells> {
  yield;
  return yield* readWhole(finder, finder.fieldFrom(values, options));
}

function* visibility({ grid }: Pathfinder, viewers: readonly Viewer[]): Job<{ seen: Uint8Array }> {
  const into = new Uint8Array(grid.width * grid.height);
  for (let first = 0; first < viewers.length; first += VIEWERS) {
    yield;
    visibilityMap(grid, viewers.slice(first, first + VIEWERS), { into, keep: true });
  }
  return { seen: into };
}

function packRange({ grid }: Pathfinder, cells: readonly ReachedCell[]): PackedRange {
  const costs = new Float64Array(cells.length);
  for (let place = 0; place < cells.length; place++) costs[place] = cells[place].cost;
  return { ends: packCells(grid.geometry, cells), costs };
}

function movementRange(finder: Pathfinder, from: Point, budget: number, options: RangeOptions): RangeTree {
  const range = finder.movementRange(from, budget, options);
  const { graph } = finder;
  const { tree } = range;
  const steps = new Int32Array(tree.steps);
  tree.nodes.forEach((node, place) => {
    const before = steps[3 * place + 1];
    steps[3 * place] = graph.cellOf(node);
    steps[3 * place + 1] = before === 0 ? -1 : graph.cellOf(before);
  });
  const links = new Map(Array.from(tree.links, ([node, link]) => [graph.cellOf(node), link]));
  return { ...packRange(finder, range.cells), steps, links, work: tree.work };
}

/** A query with no slices: it can be stopped before it starts, but not after. */
function inOnePiece<Arguments extends unknown[], Result>(query: (finder: Pathfinder, ...values: Arguments) => Result) {
  return function* (finder: Pathfinder, ...values: Arguments): Job<Result> {
    yield;
    return query(finder, ...values);
  };
}

/** What a thread can be asked. */
export const JOBS = {
  findPaths,
  field,
  fieldFrom,
  visibility,
  movementRange: inOnePiece(movementRange),
  cellsWithin: inOnePiece((finder, from: Point, budget: number, options: RangeOptions) =>
    packRange(finder, finder.cellsWithin(from, budget, options)),
  ),
  fits: inOnePiece((finder, point: Point) => finder.fits(point)),
  regionAt: inOnePiece((finder, point: Point) => finder.regionAt(point)),
  canReach: inOnePiece((finder, from: Point, to: Point) => finder.canReach(from, to)),
  wouldBlock: inOnePiece((finder, cells: Point[], from: Point[], to: Point[]) => finder.wouldBlock(cells, from, to)),
  nearestOpen: inOnePiece((finder, point: Point) => finder.nearestOpen(point)),
  randomReachable: inOnePiece((finder, from: Point, seed: number) => finder.randomReachable(from, seed)),
  lineOfSight: inOnePiece(({ grid }, from: Point, to: Point) => lineOfSight(grid, from, to)),
  fieldOfView: inOnePiece(({ grid }, from: Point, options: ViewOptions) => ({
    cells: packCells(grid.geometry, fieldOfView(grid, from, options)),
  })),
} as const;

export type JobName = keyof typeof JOBS;
export type JobArguments<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [Pathfinder, ...infer Rest] ? Rest : never;
export type JobResult<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Job<infer Result> ? Result : never;
