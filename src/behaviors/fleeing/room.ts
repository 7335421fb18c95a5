// What a lead over pursuers is worth at a place: there may be a loop to run round, or open ground to dodge on.

import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Field } from '../../field/field.js';
import type { Point } from '../../grid/geometry.js';
import type { Pathfinder } from '../../pathfinder/pathfinder.js';
import { DIRECTIONS, neighborOf, stepFrom } from '../../toolkit/index.js';
import { sidesClockwise } from '../shared/sides.js';

type Threatened = Point & { readonly threat: number };

/** The lead that wholly open ground is good for. */
export const MOST_ROOM = 4;
/** The most cells whose room is kept for one finder. */
const MOST_KEPT = 1 << 18;

/**
 * Half the length of the loop on which a cell is the far point: where the ways of one pursuer round the two sides of an
 * obstacle meet. There the neighbours that are nearer to the pursuer form two arcs, not one. Elsewhere it is 0.
 */
export function halfLoopAt(pursuer: Pathfinder, threats: Field, place: Threatened): number {
  const { grid } = pursuer;
  const ring = sidesClockwise(grid);
  const ifNearer = (from: Threatened, cell: Point | undefined): Threatened | undefined => {
    if (!cell) return undefined;
    const { x, y } = cell;
    const threat = threats.distanceAt(x, y);
    // Ties go by reading order, so that of two cells in a dead heat just one is the meeting place.
    return threat + Math.sign(y - from.y || x - from.x) * 1e-9 < from.threat ? { x, y, threat } : undefined;
  };
  const sidesOf = (from: Threatened) => ring.map((side) => ifNearer(from, stepFrom(pursuer, from, side)));
  const sides = sidesOf(place);
  // On squares, two sides are in one arc only if the corner between them is too.
  const goesOn = (at: number): unknown =>
    sides[(at + 1) % ring.length] &&
    (grid.layout !== 'square' || ifNearer(place, neighborOf(grid, place, DIRECTIONS[at + 4])));
  let [one, other] = sides.filter((side, at) => side && !goesOn(at));
  // Each way is followed back as near to the other as it can keep. Ways that never join lead to two pursuers.
  while (one && other) {
    if (one.threat < other.threat) [one, other] = [other, one];
    const near = other;
    const apart = (cell?: Point): number => (cell ? grid.distance(cell, near) : Infinity);
    if (apart(one) === 0) return place.threat - one.threat;
    one = sidesOf(one).reduce((best, side) => (apart(side) < apart(best) ? side : best));
  }
  return 0;
}

/**
 * The lead that open ground round a cell is good for: there a runner can draw pursuers aside and go round them. It is
 * measured along lines that each take two kinds of step, so a corridor has none.
 */
function measureRoom(finder: Pathfinder, place: Point): number {
  const ring = sidesClockwise(finder.grid);
  let open = 0;
  for (const [at, one] of ring.entries()) {
    const other = ring[(at + 1) % ring.length];
    let cell: Point | undefined = place;
    for (let reach = 0; cell && reach < MOST_ROOM; reach++) {
      const beside: Point | undefined = stepFrom(finder, cell, other) && stepFrom(finder, cell, one);
      cell = beside && stepFrom(finder, beside, other);
      if (cell) open++;
    }
  }
  return Math.sqrt((open * MOST_ROOM) / ring.length);
}

/**
 * Gives `measureRoom` for any cell. A runner asks about the same cells at every step, so the answers are kept until an
 * edit.
 */
export function roomsFor(world: WorldView, finder: Pathfinder): (place: Point) => number {
  const { version, width } = world.grid;
  const byFinder = world.cache(
    'rooms',
    () => new WeakMap<Pathfinder, { version: number; rooms: Map<number, number> }>(),
  );
  const last = byFinder.get(finder);
  const rooms = last?.version === version && last.rooms.size < MOST_KEPT ? last.rooms : new Map<number, number>();
  byFinder.set(finder, { version, rooms });
  return (place) => {
    const cell = place.y * width + place.x;
    let room = rooms.get(cell);
    if (room === undefined) {
      room = measureRoom(finder, place);
      rooms.set(cell, room);
    }
    return room;
  };
}
