import { checkBoolean, checkNumber, checkOptions, refuse } from '../arguments.js';
import { checkCell, type Point, type Size } from '../grid/geometry.js';
import { ONE_CELL, squaredGap } from '../grid/nearness.js';

/** What one query may ask for. Every option combines with every other. */
export interface PathOptions {
  /** Where no goal can be reached, give a `'partial'` route to the reachable cell nearest to one in a straight line. */
  readonly closest?: boolean;
  /** Stop once the nearest cell of the body is this many cells from a goal, in a straight line. The goal may be solid. */
  readonly within?: number;
  /** Take no route that costs more than this. */
  readonly maxCost?: number;
  /** Cells that are walls for this query only. Those under the body at its start are left open. */
  readonly avoid?: readonly Point[];
  /** Among the cheapest routes, take one with the fewest turns. */
  readonly fewestTurns?: boolean;
  /** Make `waypoints` an any-angle line. `cost` and `cells()` stay those of the route on the grid. */
  readonly smooth?: boolean;
}

/** A checked query. It shares nothing with the caller, who may go on to move its points. */
export interface Query extends Required<PathOptions> {
  readonly from: Point;
  /** With none, `closest` visits every position that `maxCost` allows. */
  readonly goals: readonly Point[];
  /** The part of the body, from its top-left cell, that is measured against a goal. */
  readonly block: Size;
}

const OPTION_NAMES: readonly string[] = ['closest', 'within', 'maxCost', 'avoid', 'fewestTurns', 'smooth'];

function readCell(name: string, point: Point, grid: Size): Point {
  checkCell(name, point, grid);
  return { x: point.x | 0, y: point.y | 0 };
}

function readCells(name: string, points: readonly Point[], grid: Size): Point[] {
  if (!Array.isArray(points)) refuse(name, points, 'a list of points');
  return [...points].map((point, index) => readCell(`${name}[${index}]`, point, grid));
}

/** Checks the arguments of a query and fills in the defaults. */
export function readQuery(
  grid: Size,
  body: Size,
  from: Point,
  to: Point | readonly Point[],
  options: PathOptions,
): Query {
  checkOptions('the query', options, OPTION_NAMES);
  const { closest = false, within = 0, maxCost = Infinity, avoid = [], fewestTurns = false, smooth = false } = options;
  const start = readCell('from', from, grid);
  const goals = Array.isArray(to) ? readCells('to', to, grid) : [readCell('to', to as Point, grid)];
  if (goals.length === 0) refuse('to', to, 'at least one goal');
  return {
    from: start,
    goals,
    block: options.within === undefined ? ONE_CELL : body,
    within: checkNumber('within', within, 0),
    maxCost: checkNumber('maxCost', maxCost, 0),
    avoid: readCells('avoid', avoid, grid).filter((cell) => squaredGap(cell, start.x, start.y, body) > 0),
    closest: checkBoolean('closest', closest),
    fewestTurns: checkBoolean('fewestTurns', fewestTurns),
    smooth: checkBoolean('smooth', smooth),
  };
}
