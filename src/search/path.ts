import { LINK } from '../graph/graph.js';
import type { Point } from '../grid/geometry.js';
import type { Geometry } from '../grid/layout.js';

/** A link that a route takes. */
export interface TakenLink {
  /** Its ends, in the order in which they are walked. */
  readonly from: Point;
  readonly to: Point;
  readonly cost: number;
  /** The terrain that the link was made with, if any. */
  readonly terrain?: string;
  /** The index of `from` in the route's `cells()`. */
  readonly index: number;
}

/** A route to a goal if `status` is `'found'`, or to as near as the mover can get if it is `'partial'`. */
export interface Route {
  readonly status: 'found' | 'partial';
  /** The sum of the costs of the steps. */
  readonly cost: number;
  /**
   * Both ends and every turn; with `smooth`, the ends and the corners of an any-angle line. Both ends of a link, and of
   * a step over the seam of a wrapped map, are among them.
   */
  readonly waypoints: readonly Point[];
  /** The links that it takes, in order. */
  readonly links: readonly TakenLink[];
  /** The number of nodes that the search expanded. */
  readonly work: number;
  /** Every cell of the route, both ends included. */
  cells(): Point[];
}

/** Why there is no route. `'too-far'` means that there is one, but none within `maxCost`. */
export interface NoRoute {
  readonly status: 'unreachable' | 'start-blocked' | 'goal-blocked' | 'too-far';
  /** The number of nodes that the search expanded. */
  readonly work: number;
}

/** The answer to a query. Look at `status` first. */
export type Path = Route | NoRoute;

/**
 * A route as numbers: the index of its first cell, and then two for each leg. Those are 16 × its steps + its direction,
 * and the index of its last cell. A leg is a straight line, one link, or one step over a seam.
 */
export type Legs = readonly number[];

/** A route that is kept as its legs, since most callers never ask for every cell. */
export class LegRoute implements Route {
  declare readonly status: 'found' | 'partial';
  declare readonly cost: number;
  declare waypoints: readonly Point[];
  declare readonly links: readonly TakenLink[];
  declare readonly work: number;
  /** These are apart from `waypoints`, which games use up as they walk, or turn into pixels. */
  readonly #legs: Legs;
  readonly #geometry: Geometry;

  constructor(geometry: Geometry, legs: Legs, { status, cost, links, work }: Omit<Route, 'cells' | 'waypoints'>) {
    const waypoints: Point[] = [];
    for (let place = 0; place < legs.length; place += 2) waypoints.push(geometry.cellAt(legs[place]));
    this.status = status;
    this.cost = cost;
    this.waypoints = waypoints;
    this.links = links;
    this.work = work;
    this.#legs = legs;
    this.#geometry = geometry;
  }

  get legs(): Legs {
    return this.#legs;
  }

  cells(): Point[] {
    const geometry = this.#geometry;
    const legs = this.#legs;
    const cells = [geometry.cellAt(legs[0])];
    for (let place = 1; place < legs.length; place += 2) {
      const direction = legs[place] & 15;
      let { x, y } = cells[cells.length - 1];
      for (let steps = legs[place] >> 4; steps > 1 && direction !== LINK; steps--) {
        const across = geometry.stepX(y, direction);
        y += geometry.stepY(x, direction);
        x += across;
        cells.push({ x, y });
      }
      cells.push(geometry.cellAt(legs[place + 1]));
    }
    return cells;
  }
}
