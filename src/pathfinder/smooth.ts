import type { Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { forEachNear } from '../grid/nearness.js';

/**
 * Any-angle waypoints for a path, given as its cells. A shortcut is taken where the whole body clears every wall and
 * avoided cell, and where it would be no dearer than the steps it replaces even if all of it were as dear as the worst
 * cell that it touches. A diagonal step that cuts a corner is kept as it is.
 */
export function smooth(map: MoveMap, cells: readonly Point[], avoid: readonly Point[] = []): Point[] {
  map.refresh();
  const avoided = new Set<number>();
  for (const cell of avoid) forEachNear(map, cell, 0, map.size, (index) => avoided.add(index));
  let cost = 0;
  let stops = cells.map(({ x, y }, place) => {
    if (place > 0) cost += map.costs[map.ground[map.indexOf(x, y)]] * lengthOf(cells[place - 1], { x, y });
    return { x, y, cost };
  });
  // Doubling and halving the stride finds a long shortcut in few tries. It can miss one, which the next pass takes.
  for (let before = Infinity; stops.length < before; ) {
    before = stops.length;
    const kept = stops.slice(0, 1);
    for (let anchor = 0; anchor < before - 1; ) {
      const from = stops[anchor++];
      for (let stride = 1, growing = true; stride >= 1; stride *= growing ? 2 : 0.5) {
        const to = stops[anchor + stride];
        const clear = to && sweepCost(map, from, to, avoided) <= (to.cost - from.cost) * (1 + 1e-9);
        if (clear) anchor += stride;
        else growing = false;
      }
      kept.push(stops[anchor]);
    }
    stops = kept;
  }
  return stops
    .filter(({ x, y }, place) => {
      const [last, next] = [stops[place - 1], stops[place + 1]];
      return !last || !next || (x - last.x) * (next.y - y) !== (y - last.y) * (next.x - x);
    })
    .map(({ x, y }) => ({ x, y }));
}

function lengthOf(from: Point, to: Point): number {
  return Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

/** The length of a straight move times the dearest position that the body overlaps on the way; Infinity if barred. */
function sweepCost(map: MoveMap, from: Point, to: Point, avoided: ReadonlySet<number>): number {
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
      if ((exits[index] & needed) !== needed || avoided.has(index)) return Infinity;
      dearest = Math.max(dearest, costs[ground[index]]);
    }
  }
  return dearest * lengthOf(from, to);
}
