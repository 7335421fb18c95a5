import type { Point } from '../grid/geometry.js';

/** A way through: to a goal if `'found'`, or as near to one as the mover can get if `'partial'`. */
export interface Route {
  readonly status: 'found' | 'partial';
  /** The sum of the costs of the steps. */
  readonly cost: number;
  /** Both ends and every turn; with `smooth`, the ends and the corners of an any-angle line. */
  readonly waypoints: readonly Point[];
  /** The number of nodes that the search expanded. */
  readonly work: number;
  /** Every cell of the route, both ends included. */
  cells(): Point[];
}

/** Why there is no route. `'too-far'` means that there is none within `maxCost`. */
export interface NoRoute {
  readonly status: 'unreachable' | 'start-blocked' | 'goal-blocked' | 'too-far';
  /** The number of nodes that the search expanded. */
  readonly work: number;
}

/** The answer to a query. Look at `status` first. */
export type Path = Route | NoRoute;

/** Adds a point to the end of a line, in place of the last one if that is no turn. */
export function extendLine(line: Point[], point: Point): void {
  const last = line.length - 1;
  const { x, y } = line[last];
  const straight = last > 0 && (point.x - x) * (line[last - 1].y - y) === (point.y - y) * (line[last - 1].x - x);
  line[straight ? last : last + 1] = point;
}

/** A route that is kept as its waypoints, since most callers never ask for every cell. */
export class TurnRoute implements Route {
  declare readonly status: 'found' | 'partial';
  declare readonly cost: number;
  declare waypoints: readonly Point[];
  declare readonly work: number;
  /** `y << 16 | x`. A copy, since games use up `waypoints` as they walk, or turn them into pixels. */
  readonly #turns: readonly number[];

  constructor(status: 'found' | 'partial', cost: number, turns: readonly Point[], work: number) {
    this.status = status;
    this.cost = cost;
    this.waypoints = turns;
    this.work = work;
    this.#turns = turns.map(({ x, y }) => (y << 16) | x);
  }

  cells(): Point[] {
    let here = this.#turns[0];
    const cells = [{ x: here & 0xffff, y: here >> 16 }];
    for (const turn of this.#turns) {
      const step = (Math.sign((turn >> 16) - (here >> 16)) << 16) + Math.sign((turn & 0xffff) - (here & 0xffff));
      while (here !== turn) {
        here += step;
        cells.push({ x: here & 0xffff, y: here >> 16 });
      }
    }
    return cells;
  }
}
