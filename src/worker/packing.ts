// Queries and answers as they cross between threads. An object takes far longer to send than its numbers do, so lists
// of cells and of paths go as lists of numbers.

import type { Point } from '../grid/geometry.js';
import type { Geometry } from '../grid/layout.js';
import { LegRoute, type Path, type TakenLink } from '../search/path.js';
import type { PathOptions } from '../search/query.js';

const STATUSES = ['found', 'partial', 'unreachable', 'start-blocked', 'goal-blocked', 'too-far'] as const;

/** A checked query for a path. */
export interface SentQuery {
  readonly from: Point;
  readonly to: readonly Point[];
  readonly options: PathOptions;
}

/** Some queries, one after another. */
export interface PackedQueries {
  /** For each, the count of its goals, and then the indexes of its start and of the goals. */
  readonly cells: number[];
  /** Those that have none are left out. */
  readonly options: ReadonlyMap<number, PathOptions>;
}

export function packQueries({ width }: Geometry, queries: readonly SentQuery[]): PackedQueries {
  const cells: number[] = [];
  const options = new Map<number, PathOptions>();
  queries.forEach((query, place) => {
    cells.push(query.to.length, query.from.y * width + query.from.x);
    for (const { x, y } of query.to) cells.push(y * width + x);
    if (Object.keys(query.options).length > 0) options.set(place, query.options);
  });
  return { cells, options };
}

export function unpackQueries(geometry: Geometry, { cells, options }: PackedQueries): SentQuery[] {
  const queries: SentQuery[] = [];
  for (let place = 0; place < cells.length; place += 2 + cells[place]) {
    const to = cells.slice(place + 2, place + 2 + cells[place]).map((cell) => geometry.cellAt(cell));
    queries.push({ from: geometry.cellAt(cells[place + 1]), to, options: options.get(queries.length) ?? {} });
  }
  return queries;
}

/** Some paths, one after another. */
export interface PackedPaths {
  /**
   * For each path, the place of its status and its work. A route goes on with its cost, the count of its links, and two
   * lists that each begin with their length: its legs, and the cells of its waypoints if it was smoothed.
   */
  readonly numbers: readonly number[];
  readonly links: readonly TakenLink[];
}

/** Gathers paths for sending. */
export class PathPacker {
  readonly #width: number;
  readonly #numbers: number[] = [];
  readonly #links: TakenLink[] = [];

  constructor(width: number) {
    this.#width = width;
  }

  add(path: Path, smooth: boolean): void {
    const numbers = this.#numbers;
    numbers.push(STATUSES.indexOf(path.status), path.work);
    if (!(path instanceof LegRoute)) return;
    numbers.push(path.cost, path.links.length, path.legs.length);
    for (const number of path.legs) numbers.push(number);
    numbers.push(smooth ? path.waypoints.length : 0);
    for (const { x, y } of smooth ? path.waypoints : []) numbers.push(y * this.#width + x);
    for (const link of path.links) this.#links.push(link);
  }

  finish(): PackedPaths {
    return { numbers: this.#numbers, links: this.#links };
  }
}

export function unpackPaths(geometry: Geometry, { numbers, links: allLinks }: PackedPaths): Path[] {
  const paths: Path[] = [];
  let place = 0;
  const list = (): number[] => {
    const items: number[] = [];
    for (let left = numbers[place++]; left > 0; left--) items.push(numbers[place++] | 0);
    return items;
  };
  for (let firstLink = 0; place < numbers.length; ) {
    const status = STATUSES[numbers[place++]];
    const work = numbers[place++];
    if (status !== 'found' && status !== 'partial') {
      paths.push({ status, work });
      continue;
    }
    const cost = numbers[place++];
    const links = allLinks.slice(firstLink, firstLink + numbers[place++]);
    firstLink += links.length;
    const route = new LegRoute(geometry, list(), { status, cost, links, work });
    const corners = list();
    if (corners.length > 0) route.waypoints = corners.map((cell) => geometry.cellAt(cell));
    paths.push(route);
  }
  return paths;
}

/** The indexes of some cells. */
export function packCells({ width }: Geometry, cells: readonly Point[]): Int32Array {
  const indexes = new Int32Array(cells.length);
  for (let place = 0; place < cells.length; place++) indexes[place] = cells[place].y * width + cells[place].x;
  return indexes;
}

export function unpackCells(geometry: Geometry, indexes: Int32Array): Point[] {
  const cells: Point[] = [];
  for (let place = 0; place < indexes.length; place++) cells.push(geometry.cellAt(indexes[place]));
  return cells;
}
