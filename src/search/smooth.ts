import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { ONE_CELL, squaredGap } from '../grid/nearness.js';
import { extendLine } from './path.js';

/**
 * Any-angle waypoints for a path, given as its cells. A shortcut is taken where the whole body clears every wall and
 * avoided cell, and where it would be no dearer than the steps it replaces even if all of it were as dear as the worst
 * cell that it touches. A diagonal step that cuts a corner is kept as it is.
 */
export function smooth(map: MoveMap, cells: readonly Point[], avoids: (index: number) => boolean): Point[] {
  let cost = 0;
  let stops = cells.map((cell, place) => {
    cost += map.costs[map.ground[map.indexOf(cell.x, cell.y)]] * lengthOf(cells[place - 1] ?? cell, cell);
    return { cell, cost };
  });
  // Doubling and halving the stride finds a long shortcut in few tries. It can miss one, which the next pass takes.
  for (let before = Infinity; stops.length < before; ) {
    before = stops.length;
    const kept = [stops[0]];
    for (let anchor = 0; anchor < before - 1; ) {
      const from = stops[anchor++];
      for (let stride = 1, growing = true; stride >= 1; stride *= growing ? 2 : 0.5) {
        const to = stops[anchor + stride];
        const clear = to && sweepCost(map, from.cell, to.cell, avoids) <= (to.cost - from.cost) * (1 + 1e-9);
        if (clear) anchor += stride;
        else growing = false;
      }
      kept.push(stops[anchor]);
    }
    stops = kept;
  }
  const line = [cells[0]];
  for (const { cell } of stops.slice(1)) extendLine(line, cell);
  return line;
}

function lengthOf(from: Point, to: Point): number {
  return Math.sqrt(squaredGap(from, to.x, to.y, ONE_CELL));
}

/** The length of a straight move times the dearest position that the body overlaps on the way; Infinity if barred. */
function sweepCost(map: MoveMap, from: Point, to: Point, avoids: (index: number) => boolean): number {
  const { offsets, exits, costs, ground } = map;
  const width = Math.abs(to.x - from.x);
  const height = Math.abs(to.y - from.y);
  const across = to.x < from.x ? 2 : 0;
  const down = to.y < from.y ? 3 : 1;
  // Between positions the body overlaps all those less than one cell away on both axes.
  const swept = (column: number, row: number): boolean =>
    column <= width && row <= height && Math.abs(column * height - row * width) < width + height;
  let dearest = 0;
  for (let column = 0, first = 0; column <= width; column++) {
    while (!swept(column, first)) first++;
    for (let row = first; swept(column, row); row++) {
      const index = map.indexOf(from.x, from.y) + column * offsets[across] + row * offsets[down];
      const needed = (swept(column + 1, row) ? 1 << across : 0) | (swept(column, row + 1) ? 1 << down : 0);
      if ((exits[index] & needed) !== needed || avoids(index)) return Infinity;
      dearest = Math.max(dearest, costs[ground[index]]);
    }
  }
  return dearest * lengthOf(from, to);
}
