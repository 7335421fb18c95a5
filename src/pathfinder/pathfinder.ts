import { checkOptions, refuse } from '../arguments.js';
import { checkCell, type Point } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import { MoveMap, type MoverOptions } from '../grid/move-map.js';
import type { Path } from '../search/path.js';
import type { PathOptions } from '../search/query.js';
import { type Search, startSearch } from '../search/search.js';

/** A kind of mover, and how to search for it. */
export interface PathfinderOptions extends MoverOptions {
  /** Spend time on the first query, and again after edits, to answer faster. For levels that rarely change. */
  readonly precompute?: boolean;
}

/** Finds cheapest routes on a grid for one kind of mover. It follows the grid's edits by itself. */
export class Pathfinder {
  /** The grid that it searches. */
  readonly grid: Grid;
  /** @internal */
  readonly map: MoveMap;

  constructor(grid: Grid, options: PathfinderOptions = {}) {
    checkOptions('Pathfinder', options, ['diagonals', 'size', 'costs', 'precompute']);
    this.grid = grid;
    this.map = new MoveMap(grid, options);
  }

  /** A cheapest route to a goal, or to the nearest of several. */
  findPath(from: Point, to: Point | readonly Point[], options: PathOptions = {}): Path {
    return this.startSearch(from, to, options).advance(Infinity) as Path;
  }

  /** The same as `findPath`, a little at a time. */
  startSearch(from: Point, to: Point | readonly Point[], options: PathOptions = {}): Search {
    checkCell('from', from, this.grid);
    const goals: readonly Point[] = Array.isArray(to) ? to : [to];
    if (goals.length === 0) refuse('to', to, 'at least one goal');
    for (const goal of goals) checkCell('to', goal, this.grid);
    return startSearch(this.map, from, goals, options);
  }

  /** Whether the body fits with its top-left cell here. */
  fits(point: Point): boolean {
    checkCell('point', point, this.grid);
    this.map.refresh();
    return this.map.ground[this.map.indexOf(point.x, point.y)] !== 0;
  }

  /** Whether there is a route. */
  canReach(from: Point, to: Point): boolean {
    return this.findPath(from, to).status === 'found';
  }

  /** A number shared by the cells that are connected, one-way rules aside; -1 where the body does not fit. */
  regionAt(point: Point): number {
    if (!this.fits(point)) return -1;
    const { exits, offsets } = this.map;
    const seen = new Set([this.map.indexOf(point.x, point.y)]);
    let first = Infinity;
    for (const index of seen) {
      first = Math.min(first, index);
      offsets.forEach((offset, direction) => {
        if (exits[index] & (1 << direction) || exits[index + offset] & (1 << (direction ^ 2))) seen.add(index + offset);
      });
    }
    return first;
  }
}
