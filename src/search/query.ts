import { checkBoolean, checkNumber, checkOptions, refuse } from '../arguments.js';
import { checkCell, type Point, type Size } from '../grid/geometry.js';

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
  readonly goals: readonly Point[];
  /** How far right of, and below, its top-left cell the body counts as being at a goal. */
  readonly extent: Point;
}

const OPTION_NAMES: readonly string[] = ['closest', 'within', 'maxCost', 'avoid', 'fewestTurns', 'smooth'];

function readCell(name: string, point: Point, grid: Size): Point {
  checkCell(name, point, grid);
  return { x: point.x | 0, y: point.y | 0 };
}

function readCells(name: string, points: readonly Point[], grid: Size): Point[] {
  if (!Array.isArray(points)) refuse(name, points, 'a list of points');
  return Array.from(points, (point, index) => readCell(`${name}[${index}]`, point, grid));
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
  const { closest, within, maxCost, avoid, fewestTurns, smooth } = options;
  const start = readCell('from', from, grid);
  const goals = Array.isArray(to) ? readCells('to', to, grid) : [readCell('to', to as Point, grid)];
  if (goals.length === 0) refuse('to', to, 'at least one goal');
  const isClear = ({ x, y }: Point): boolean =>
    x < start.x || y < start.y || x >= start.x + body.width || y >= start.y + body.height;
  return {
    from: start,
    goals,
    extent: within === undefined ? { x: 0, y: 0 } : { x: body.width - 1, y: body.height - 1 },
    within: within === undefined ? 0 : checkNumber('within', within, 0),
    maxCost: maxCost === undefined ? Infinity : checkNumber('maxCost', maxCost, 0),
    avoid: avoid === undefined ? [] : readCells('avoid', avoid, grid).filter(isClear),
    closest: closest !== undefined && checkBoolean('closest', closest),
    fewestTurns: fewestTurns !== undefined && checkBoolean('fewestTurns', fewestTurns),
    smooth: smooth !== undefined && checkBoolean('smooth', smooth),
  };
}
