import { checkBoolean, checkNumber } from '../arguments.js';
import type { Point, Size } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Geometry } from '../grid/layout.js';
import { cellSeesCell } from '../grid/sight/line-of-sight.js';
import { forEachVisible } from '../grid/sight/shadow-casting.js';
import type { GridTables } from './grid-tables.js';

/** The block by which a body is measured when only its top-left cell counts. */
export const ONE_CELL: Size = { width: 1, height: 1 };

/** What counts as being at a goal. */
export interface Arrival {
  /** The part of the body, from its top-left cell, that is measured against a goal. */
  readonly block: Size;
  readonly within: number;
  readonly throughWalls: boolean;
}

/**
 * Checks the options that say what counts as being at a goal. Without `within`, the body's top-left cell must be on it.
 */
export function readArrival(
  options: { readonly within?: number; readonly throughWalls?: boolean },
  body: Size,
): Arrival {
  const { within, throughWalls = false } = options;
  return {
    block: within === undefined ? ONE_CELL : body,
    within: within === undefined ? 0 : checkNumber('within', within, 0),
    throughWalls: checkBoolean('throughWalls', throughWalls),
  };
}

/** The distance from a cell to the nearest cell of a block whose top-left cell is (x, y). */
export function gapTo(geometry: Geometry, cell: Point, x: number, y: number, block: Size): number {
  if (geometry.hex) return geometry.between(x, y, cell.x, cell.y);
  const halfWidth = (block.width - 1) / 2;
  const halfHeight = (block.height - 1) / 2;
  const across = Math.max(0, Math.abs(geometry.shortX(cell.x - x - halfWidth)) - halfWidth);
  const down = Math.max(0, Math.abs(geometry.shortY(cell.y - y - halfHeight)) - halfHeight);
  return Math.sqrt(across * across + down * down);
}

/** Whether some cell of a body is at most `within` from a goal and, unless `throughWalls`, has a clear line to it. */
export function isInRange(
  grid: Grid,
  size: Size,
  at: Point,
  goal: Point,
  within: number,
  throughWalls: boolean,
): boolean {
  const { geometry } = grid;
  const gap = gapTo(geometry, goal, at.x, at.y, size);
  if (gap === 0 || gap > within || throughWalls) return gap <= within;
  for (let y = at.y; y < at.y + size.height; y++) {
    for (let x = at.x; x < at.x + size.width; x++) {
      const cell = { x: geometry.wrapX(x), y: geometry.wrapY(y) };
      const near = grid.contains(cell.x, cell.y) && geometry.between(cell.x, cell.y, goal.x, goal.y) <= within;
      if (near && cellSeesCell(grid, goal, cell)) return true;
    }
  }
  return false;
}

/** Visits every node at which a block would be at most `radius` from a cell, through any walls. */
export function forEachNear(
  tables: GridTables,
  cell: Point,
  radius: number,
  block: Size,
  visit: (node: number) => void,
): void {
  if (radius < 1 && block.width * block.height === 1) {
    visit(tables.nodeAt(cell.x, cell.y));
    return;
  }
  const reach = Math.min(Math.floor(radius), tables.nodeCount);
  const box = { x: cell.x, y: cell.y, width: 1, height: 1 };
  tables.forEachIn(
    tables.around(box, reach + block.width - 1, reach + block.height - 1, reach, reach),
    (node, x, y) => {
      if (gapTo(tables.geometry, cell, x, y, block) <= radius) visit(node);
    },
  );
}

/** Visits every node for which `isInRange` holds, some of them more than once. The body need not fit there. */
export function forEachInRange(tables: GridTables, goal: Point, arrival: Arrival, visit: (node: number) => void): void {
  const { block, within, throughWalls } = arrival;
  if (throughWalls || within < 1) forEachNear(tables, goal, within, block, visit);
  else forEachVisible(tables.grid, goal, within, (x, y) => forEachNear(tables, { x, y }, 0, block, visit));
}

/**
 * The nodes that `accepts` takes which are nearest to any of the cells: several on a tie, rows first. It looks in
 * growing discs until going through all the `candidates`, or the whole map, is less work.
 */
export function nearestNodes(
  tables: GridTables,
  cells: readonly Point[],
  block: Size,
  accepts: (node: number) => boolean,
  candidates?: readonly number[],
): number[] {
  const { geometry } = tables;
  const total = candidates?.length ?? tables.nodeCount;
  let nearest = Infinity;
  let found = new Set<number>();
  const measure = (node: number, cell: Point): void => {
    const gap = gapTo(geometry, cell, tables.xOf(node), tables.yOf(node), block);
    if (gap < nearest) found = new Set();
    if (gap <= nearest) found.add(node);
    nearest = Math.min(nearest, gap);
  };
  for (let radius = 0; found.size === 0 && 4 * radius * radius * cells.length < total; radius += 1 + (radius >> 1)) {
    for (const cell of cells) forEachNear(tables, cell, radius, block, (node) => accepts(node) && measure(node, cell));
  }
  for (let place = 0, end = found.size === 0 ? total : 0; place < end; place++) {
    const node = candidates ? candidates[place] : place;
    // A node with an accepted neighbour on every side has one that is nearer than itself.
    if (!accepts(node) || geometry.sides.every((side) => accepts(tables.neighbor(node, side)))) continue;
    for (const cell of cells) measure(node, cell);
  }
  return [...found].sort((one, other) => one - other);
}
