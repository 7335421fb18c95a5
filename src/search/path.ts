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

/** A route that is kept as its waypoints, since most callers never ask for every cell. */
export class TurnRoute implements Route {
  declare readonly status: 'found' | 'partial';
  declare readonly cost: number;
  declare waypoints: readonly Point[];
  declare readonly work: number;
  readonly #turns: readonly Point[];

  constructor(status: 'found' | 'partial', cost: number, turns: readonly Point[], work: number) {
    this.status = status;
    this.cost = cost;
    this.waypoints = turns;
    this.work = work;
    this.#turns = turns;
  }

  cells(): Point[] {
    let { x, y } = this.#turns[0];
    const cells = [{ x, y }];
    for (const turn of this.#turns) {
      const stepX = Math.sign(turn.x - x);
      const stepY = Math.sign(turn.y - y);
      while (x !== turn.x || y !== turn.y) {
        x += stepX;
        y += stepY;
        cells.push({ x, y });
      }
    }
    return cells;
  }
}
