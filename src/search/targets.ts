import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import type { Regions } from '../grid/regions.js';
import type { Query } from './query.js';

function gapBetween(x: number, y: number, extent: Point, goal: Point): number {
  const across = Math.max(x - goal.x, goal.x - x - extent.x, 0);
  const down = Math.max(y - goal.y, goal.y - y - extent.y, 0);
  return Math.sqrt(across * across + down * down);
}

/** The straight-line distance from a position to the nearest goal. */
export function gapAt({ goals, extent }: Query, { x, y }: Point): number {
  let least = Infinity;
  for (const goal of goals) least = Math.min(least, gapBetween(x, y, extent, goal));
  return least;
}

/**
 * The positions at which a search may stop, or why there are none. They are those of the start's region that are in
 * range of a goal or, failing that and with `closest`, nearest to one. `avoided` is nonzero where the query blocks one.
 */
export function findTargets(
  map: MoveMap,
  regions: Regions,
  query: Query,
  avoided: Int32Array,
): number[] | 'goal-blocked' | 'unreachable' {
  const { from, goals, extent, within } = query;
  const start = map.indexOf(from.x, from.y);
  if (within > 0 && gapAt(query, from) <= within) return [start];
  const home = regions.at(start);
  let fits = false;
  for (let radius = within; ; radius = radius * 2 + 1) {
    const reach = Math.floor(radius);
    let targets: number[] = [];
    let nearest = radius;
    for (const goal of goals) {
      const right = Math.min(goal.x + reach, map.grid.width - 1);
      const bottom = Math.min(goal.y + reach, map.grid.height - 1);
      for (let y = Math.max(goal.y - reach - extent.y, 0); y <= bottom; y++) {
        for (let x = Math.max(goal.x - reach - extent.x, 0); x <= right; x++) {
          const index = map.indexOf(x, y);
          if (map.ground[index] === 0 || avoided[index] !== 0) continue;
          const connected = regions.at(index) === home;
          if (fits && !connected) continue;
          const gap = gapBetween(x, y, extent, goal);
          if (gap > nearest) continue;
          fits = true;
          if (!connected) continue;
          if (gap < nearest && gap > within) {
            nearest = gap;
            targets = [];
          }
          // A route comes into range by one step, so only the rim can be its end.
          if (gap > within - 1.5) targets.push(index);
        }
      }
    }
    if (targets.length > 0) return targets;
    if (!query.closest) return fits ? 'unreachable' : 'goal-blocked';
  }
}
