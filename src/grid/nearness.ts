import type { Point, Size } from './geometry.js';
import type { MoveMap } from './move-map.js';

/** The block by which a body is measured when only its top-left cell counts. */
export const ONE_CELL: Size = { width: 1, height: 1 };

/** The square of the straight-line distance from a cell to the nearest cell of a block whose top-left cell is (x, y). */
export function squaredGap(cell: Point, x: number, y: number, block: Size): number {
  const across = Math.max(x - cell.x, cell.x - x - block.width + 1, 0);
  const down = Math.max(y - cell.y, cell.y - y - block.height + 1, 0);
  return across * across + down * down;
}

/** Visits, rows first, every position at which a block would be at most `radius` from a cell. */
export function forEachNear(
  map: MoveMap,
  cell: Point,
  radius: number,
  block: Size,
  visit: (index: number, squared: number) => void,
): void {
  const reach = Math.floor(radius);
  for (let y = Math.max(cell.y - reach - block.height + 1, 0); y <= cell.y + reach && y < map.grid.height; y++) {
    for (let x = Math.max(cell.x - reach - block.width + 1, 0); x <= cell.x + reach && x < map.grid.width; x++) {
      const squared = squaredGap(cell, x, y, block);
      if (Math.sqrt(squared) <= radius) visit(map.indexOf(x, y), squared);
    }
  }
}

/**
 * Those of the positions that are nearest to any of the cells: several on a tie, in the order given. In each row a cell
 * is measured only against the positions next to its column, so the time goes with rows × cells, not positions × cells.
 */
export function nearestOf(map: MoveMap, positions: number[], cells: readonly Point[], block: Size): number[] {
  if (positions.length < 2) return positions;
  const sorted = new Int32Array(positions).sort();
  const byColumn = [...cells].sort((one, other) => one.x - other.x);
  let found: number[] = [];
  let nearest = Infinity;
  for (let left = 0, row = map.pointAt(sorted[0]).y; map.indexOf(0, row) <= sorted[sorted.length - 1]; row++) {
    for (const cell of byColumn) {
      const column = map.indexOf(cell.x, row);
      while (sorted[left + 1] <= column - block.width) left++;
      for (let next = left; next < sorted.length; next++) {
        const { x, y } = map.pointAt(sorted[next]);
        const squared = squaredGap(cell, x, y, block);
        if (squared < nearest) found = [];
        nearest = Math.min(nearest, squared);
        if (squared === nearest) found.push(sorted[next]);
        if (sorted[next] > column) break;
      }
    }
  }
  const tied = new Set(found);
  return positions.filter((index) => tied.has(index));
}

/** `nearestOf` all the positions that `accepts` takes. It looks in growing discs until the whole map is less work. */
export function nearestPositions(
  map: MoveMap,
  cells: readonly Point[],
  block: Size,
  accepts: (index: number) => boolean,
): number[] {
  const found: number[] = [];
  const visit = (index: number): unknown => accepts(index) && found.push(index);
  for (let radius = 0; found.length === 0 && 4 * radius * radius * cells.length < map.ground.length; ) {
    for (const cell of cells) forEachNear(map, cell, radius, block, visit);
    radius += 1 + (radius >> 1);
  }
  if (found.length === 0) for (let index = 0; index < map.ground.length; index++) visit(index);
  return nearestOf(map, found, cells, block);
}
