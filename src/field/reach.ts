import { checkNumber } from '../arguments.js';
import { checkCell, type Point } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { Heap } from '../heap.js';

/** A cell, and the cost of walking to it. */
export interface ReachedCell extends Point {
  readonly cost: number;
}

/** Every cell that a walk from `from` reaches for at most `budget`, cheapest first. None if the body does not fit there. */
export function cellsWithin(map: MoveMap, from: Point, budget: number): ReachedCell[] {
  checkCell('from', from, map.grid);
  // A cell whose cost is the budget stays in, however its sum was rounded.
  const limit = checkNumber('budget', budget, 0) * (1 + 1e-12);
  map.refresh();
  const { exits, offsets, costs, ground } = map;
  const start = map.indexOf(from.x, from.y);
  const best = new Map([[start, 0]]);
  const open = new Heap();
  const cells: ReachedCell[] = [];
  if (ground[start] !== 0) open.push(start, 0);
  while (open.size > 0) {
    const cost = open.leastKey;
    const index = open.pop();
    if (cost !== best.get(index)) continue;
    const { x, y } = map.pointAt(index);
    cells.push({ x, y, cost });
    for (let direction = 0; direction < 8; direction++) {
      if (((exits[index] >> direction) & 1) === 0) continue;
      const next = index + offsets[direction];
      const total = cost + costs[ground[next]] * (direction < 4 ? 1 : Math.SQRT2);
      if (total > limit || total >= (best.get(next) ?? Infinity)) continue;
      best.set(next, total);
      open.push(next, total);
    }
  }
  return cells;
}
