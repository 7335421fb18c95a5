import { checkBoolean, checkInteger, checkNumber, checkOptions, MOST_SEED, refuse } from '../arguments.js';
import { Field, type FieldGoal, type FieldOptions } from '../field/field.js';
import { checkCell, type Point } from '../grid/geometry.js';
import { Grid } from '../grid/grid.js';
import { MoveMap, type MoverOptions } from '../grid/move-map.js';
import { nearestPositions, ONE_CELL } from '../grid/nearness.js';
import type { Random } from '../random.js';
import { AStar } from '../search/a-star.js';
import type { Path } from '../search/path.js';
import { type PathOptions, readQuery } from '../search/query.js';
import { Search } from '../search/search.js';
import { Workshop } from '../search/workshop.js';

/** A kind of mover, and how to search for it. */
export interface PathfinderOptions extends MoverOptions {
  /** Spend time on the first query, and again after edits, to answer faster. For levels that rarely change. */
  readonly precompute?: boolean;
}

/** A cell, and the cost of walking to it. */
export interface ReachedCell extends Point {
  readonly cost: number;
}

/** Draws whole numbers below a count. Making a `Random` of a seed would add its generator to every user's bundle. */
function drawFrom(seed: number | Random): (count: number) => number {
  if (typeof seed === 'object' && seed?.integer) return (count) => seed.integer(0, count - 1);
  let bits = checkInteger('seed', seed, -MOST_SEED, MOST_SEED);
  return (count) => {
    for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 16), 0x2c1b3c6d) + 1;
    return (bits >>> 0) % count;
  };
}

/** Finds cheapest routes on a grid for one kind of mover. It follows the grid's edits by itself. */
export class Pathfinder {
  /** The grid that it searches. */
  readonly grid: Grid;
  /** @internal */
  readonly map: MoveMap;
  readonly #workshop: Workshop;

  constructor(grid: Grid, options: PathfinderOptions = {}) {
    if (!(grid instanceof Grid)) refuse('grid', grid, 'a Grid');
    checkOptions('Pathfinder', options, ['diagonals', 'size', 'costs', 'precompute']);
    const { precompute = false } = options;
    this.grid = grid;
    this.map = new MoveMap(grid, options);
    this.#workshop = new Workshop(this.map, checkBoolean('precompute', precompute) ? () => this.field([]) : undefined);
  }

  /** A cheapest route to a goal, or to the nearest of several. */
  findPath(from: Point, to: Point | readonly Point[], options: PathOptions = {}): Path {
    const aStar = this.#aStar(from, to, options);
    const path = aStar.advance(this.map, Infinity) as Path;
    aStar.release();
    return path;
  }

  /** The same as `findPath`, a little at a time. Several may be under way at once. */
  startSearch(from: Point, to: Point | readonly Point[], options: PathOptions = {}): Search {
    return new Search(this.map, this.#aStar(from, to, options));
  }

  /** The cost of walking from every cell to the nearest of the goals. */
  field(goals: FieldGoal | readonly FieldGoal[], options?: FieldOptions): Field {
    return new Field(this.map, goals, options);
  }

  /** Whether the body fits with its top-left cell here. */
  fits(point: Point): boolean {
    return this.map.ground[this.#indexOf('point', point)] !== 0;
  }

  /** Whether there is a route. It takes no search unless the map has one-way cells. */
  canReach(from: Point, to: Point): boolean {
    const start = this.#indexOf('from', from);
    const end = this.#indexOf('to', to);
    const regions = this.#workshop.regions();
    const connected = regions.at(start) !== 0 && regions.at(start) === regions.at(end);
    return connected && (!this.map.oneWay || this.findPath(from, to).status === 'found');
  }

  /** A number shared by the cells that are connected, one-way rules aside; -1 where the body does not fit. */
  regionAt(point: Point): number {
    return this.fits(point) ? this.#workshop.regions().firstOf(this.#indexOf('point', point)) : -1;
  }

  /** The cell nearest in a straight line at which the body fits, if there is one: the first by rows on a tie. */
  nearestOpen(point: Point): Point | undefined {
    const { map } = this;
    this.#indexOf('point', point);
    const [nearest] = nearestPositions(map, [point], ONE_CELL, (index) => map.ground[index] !== 0);
    return nearest ? map.pointAt(nearest) : undefined;
  }

  /** One of the cells that can be reached, each as likely as any other; undefined if the body does not fit at `from`. */
  randomReachable(from: Point, seed: number | Random): Point | undefined {
    const { map } = this;
    const start = this.#indexOf('from', from);
    const draw = drawFrom(seed);
    if (map.ground[start] === 0) return undefined;
    const regions = this.#workshop.regions();
    // A few draws from the whole map soon hit a large region. A small one is listed instead.
    for (let tries = Math.sqrt(map.ground.length); tries > 0; tries--) {
      const index = draw(map.ground.length);
      const cell = map.pointAt(index);
      if (regions.at(index) === regions.at(start) && this.canReach(from, cell)) return cell;
    }
    const cells = this.cellsWithin(from, Infinity);
    const { x, y } = cells[draw(cells.length)];
    return { x, y };
  }

  /** Every cell that can be reached at a cost of at most `budget`, cheapest first. `avoid` is as for `findPath`. */
  cellsWithin(from: Point, budget: number, options: Pick<PathOptions, 'avoid'> = {}): ReachedCell[] {
    checkOptions('the query', options, ['avoid']);
    const { map } = this;
    map.refresh();
    const query = readQuery(this.grid, map.size, from, from, {
      ...options,
      closest: true,
      maxCost: checkNumber('budget', budget, 0),
    });
    // With no goal to come near, `closest` goes everywhere that it can afford.
    const aStar = new AStar(map, this.#workshop, { ...query, goals: [] });
    aStar.advance(map, Infinity);
    const { best, costs } = aStar.frontier;
    const cells = aStar.frontier.reached().map((index) => {
      const { x, y } = map.pointAt(index);
      return { x, y, cost: costs[best[index]] };
    });
    aStar.release();
    return cells.sort((one, other) => one.cost - other.cost || one.y - other.y || one.x - other.x);
  }

  #aStar(from: Point, to: Point | readonly Point[], options: PathOptions): AStar {
    const { map } = this;
    map.refresh();
    return new AStar(map, this.#workshop, readQuery(this.grid, map.size, from, to, options));
  }

  #indexOf(name: string, point: Point): number {
    checkCell(name, point, this.grid);
    this.map.refresh();
    return this.map.indexOf(point.x, point.y);
  }
}
