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
 * The positions that `accepts` takes and that are nearest to any of the cells: several on a tie. For one cell it looks
 * at the whole map if need be. With more it gives up sooner, and finds none.
 */
export function nearestPositions(
  map: MoveMap,
  cells: readonly Point[],
  block: Size,
  accepts: (index: number) => boolean,
): number[] {
  let found: number[] = [];
  const farthest = (3 * (map.grid.width + map.grid.height)) / cells.length;
  for (let radius = 0; found.length === 0 && radius < farthest; radius += 1 + (radius >> 1)) {
    let nearest = radius * radius;
    for (const cell of cells) {
      forEachNear(map, cell, radius, block, (index, squared) => {
        if (squared > nearest || !accepts(index)) return;
        if (squared < nearest) found = [];
        nearest = squared;
        found.push(index);
      });
    }
  }
  return found;
}
