import type { Point } from '../grid/geometry.js';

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
