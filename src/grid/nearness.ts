import type { Point, Size } from './geometry.js';
import type { MoveMap } from './move-map.js';

/** The block by which a body is measured when only its top-left cell counts. */
export const ONE_CELL: Size = { width: 1, height: 1 };

/** The straight-line distance from a cell to the nearest cell of a block whose top-left cell is (x, y). */
export function gapBetween(cell: Point, x: number, y: number, block: Size): number {
  const across = Math.max(x - cell.x, cell.x - x - block.width + 1, 0);
  const down = Math.max(y - cell.y, cell.y - y - block.height + 1, 0);
  return Math.sqrt(across * across + down * down);
}

/** Visits, rows first, every position at which a block would be at most `radius` from a cell. */
export function forEachNear(
  map: MoveMap,
  cell: Point,
  radius: number,
  block: Size,
  visit: (index: number, gap: number) => void,
): void {
  const reach = Math.floor(radius);
  for (let y = Math.max(cell.y - reach - block.height + 1, 0); y <= cell.y + reach && y < map.grid.height; y++) {
    for (let x = Math.max(cell.x - reach - block.width + 1, 0); x <= cell.x + reach && x < map.grid.width; x++) {
      const gap = gapBetween(cell, x, y, block);
      if (gap <= radius) visit(map.indexOf(x, y), gap);
    }
  }
}

/** The positions that `accepts` takes and that are nearest to any of the cells: several on a tie, or none at all. */
export function nearestPositions(
  map: MoveMap,
  cells: readonly Point[],
  block: Size,
  accepts: (index: number) => boolean,
): number[] {
  let found: number[] = [];
  for (
    let radius = 0;
    found.length === 0 && radius < 3 * (map.grid.width + map.grid.height);
    radius += 1 + (radius >> 1)
  ) {
    let nearest = radius;
    for (const cell of cells) {
      forEachNear(map, cell, nearest, block, (index, gap) => {
        if (gap > nearest || !accepts(index)) return;
        if (gap < nearest) found = [];
        nearest = gap;
        found.push(index);
      });
    }
  }
  return found;
}
