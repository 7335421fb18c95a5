import { Arcs } from '../../graph/graph.js';
import type { GridGraph } from '../../graph/grid-graph.js';
import type { MoverOptions } from '../../graph/mover.js';
import type { Point, Rect } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import { Pathfinder } from '../../pathfinder/pathfinder.js';

/** In `cover`: a cell that the mover cannot enter. */
export const BLOCKED = -1;
/** In `cover`: an open cell that the body cannot lie over. */
export const NARROW = -2;
/** In `cover`: a narrow cell on a way between regions. */
export const GAP = -3;

/** The most regions and gaps that are described. */
const MOST_LISTED = 1000;

/** A set of places between which a body can move, one-way rules aside. */
export interface Region {
  /** The number of places for the body's top-left cell. */
  readonly positions: number;
  /** The first of them, in reading order. */
  readonly cell: Point;
  /** The block around all cells that the body can lie over. */
  readonly rect: Rect;
}

/** A way between regions that is too narrow for the body. */
export interface Gap {
  readonly cell: Point;
  /** The regions at its ends, by their places in `regions`. */
  readonly between: readonly number[];
}

/** The separate parts of a map for one mover. */
export interface Survey {
  readonly regionCount: number;
  /** Largest first. */
  readonly regions: readonly Region[];
  readonly gaps: readonly Gap[];
  /** For each cell, the rank by size of a region in which the body can cover it, or `BLOCKED`, `NARROW` or `GAP`. */
  readonly cover: Int32Array;
}

/** Each position's region, numbered from 0 in order of size, or `BLOCKED`. */
function rankPositions(finder: Pathfinder): { ranks: Int32Array; sizes: number[] } {
  const { graph, regions } = finder;
  const { width, height } = finder.grid;
  const ranks = new Int32Array(width * height).fill(BLOCKED);
  const numbers = new Map<number, number>();
  const sizes: number[] = [];
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0, last = 0, rank = BLOCKED; x < width; x++, cell++) {
      const node = graph.nodeAt(x, y);
      if (!graph.fits(node)) continue;
      const region = regions.firstOf(node);
      if (region !== last) {
        last = region;
        rank = numbers.get(region) ?? sizes.length;
        if (rank === sizes.length) numbers.set(region, sizes.push(0) - 1);
      }
      ranks[cell] = rank;
      sizes[ranks[cell]]++;
    }
  }
  const order = Int32Array.from(sizes.keys()).sort((a, b) => sizes[b] - sizes[a] || a - b);
  const rankOf = new Int32Array(sizes.length);
  for (let rank = 0; rank < order.length; rank++) rankOf[order[rank]] = rank;
  for (let cell = 0; cell < ranks.length; cell++) if (ranks[cell] >= 0) ranks[cell] = rankOf[ranks[cell]];
  return { ranks, sizes: Array.from(order, (number) => sizes[number]) };
}

function describeRegions(finder: Pathfinder, ranks: Int32Array, sizes: readonly number[]): Region[] {
  const { width, height } = finder.grid;
  const body = finder.graph.size;
  const boxes: { cell: Point; left: number; right: number; bottom: number }[] = [];
  ranks.forEach((rank, index) => {
    if (rank < 0 || rank >= MOST_LISTED) return;
    const x = index % width;
    const y = (index - x) / width;
    boxes[rank] ??= { cell: { x, y }, left: x, right: x, bottom: y };
    const box = boxes[rank];
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.bottom = y;
  });
  return boxes.map(({ cell, left, right, bottom }, rank) => ({
    positions: sizes[rank],
    cell,
    rect: {
      x: left,
      y: cell.y,
      width: Math.min(width - left, right - left + body.width),
      height: Math.min(height - cell.y, bottom - cell.y + body.height),
    },
  }));
}

/**
 * Extends each position's region over all cells of the body. It then marks as `NARROW` the remaining cells that a
 * one-cell body can enter.
 */
function spreadOverBody({ size, geometry }: GridGraph, small: GridGraph, cover: Int32Array): void {
  const { width, height } = geometry;
  // Along the rows first, and then down the columns.
  for (const [side, step, length, wraps, isRow] of [
    [size.width, 1, width, geometry.wrapsX, true],
    [size.height, width, height, geometry.wrapsY, false],
  ] as const) {
    const positions = cover.slice();
    const spreadRow = (y: number): void => {
      for (let x = 0, cell = y * width; x < width; x++, cell++) {
        const place = isRow ? x : y;
        for (let back = 1; back < side && cover[cell] < 0 && (back <= place || (wraps && back < length)); back++) {
          cover[cell] = positions[cell - step * (back <= place ? back : back - length)];
        }
      }
    };
    for (let y = 0; y < height && side > 1; y++) spreadRow(y);
  }
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0, node = small.nodeAt(0, y); x < width; x++, cell++, node++) {
      if (cover[cell] < 0 && small.fits(node)) cover[cell] = NARROW;
    }
  }
}

/**
 * Finds the patches of narrow cells that touch more than one region, and marks them. A doorway in a thin wall, or a
 * link, has no cell of its own: there a cell of one region leads straight to a cell of another.
 */
function findGaps(small: GridGraph, cover: Int32Array): Gap[] {
  const { geometry, grid } = small;
  const arcs = new Arcs();
  const forEachJoined = (cell: number, visit: (next: number) => void): void => {
    const node = small.nodeAt(cell % geometry.width, Math.floor(cell / geometry.width));
    for (let arc = small.successors(node, arcs) - 1; arc >= 0; arc--) visit(small.cellOf(arcs.nodes[arc]));
    if (small.uniform) return;
    for (let arc = small.predecessors(node, arcs) - 1; arc >= 0; arc--) visit(small.cellOf(arcs.nodes[arc]));
  };
  // Most cells of a region have only its own cells round them, which is quick to see.
  const touchesAnother = (cell: number): boolean => {
    const [x, y] = [cell % geometry.width, Math.floor(cell / geometry.width)];
    if (x === 0 || y === 0 || small.hasLinks(small.nodeAt(x, y))) return true;
    const isOther = (next: number): boolean => cover[next] >= 0 && cover[next] !== cover[cell];
    return isOther(cell + 1) || isOther(cell + geometry.width);
  };
  const gaps: Gap[] = [];
  const marked: number[] = [];
  const seen = new Uint8Array(cover.length);
  const hasDoorways = grid.hasEdges || grid.links.length > 0;
  for (let first = 0; first < cover.length; first++) {
    if (seen[first] || !(cover[first] === NARROW || (hasDoorways && cover[first] >= 0))) continue;
    if (cover[first] >= 0 && !touchesAnother(first)) continue;
    const patch = [first];
    const ends = new Set<number>(cover[first] >= 0 ? [cover[first]] : []);
    const isNarrow = cover[first] === NARROW;
    seen[first] = 1;
    for (const cell of patch) {
      forEachJoined(cell, (next) => {
        if (cover[next] >= 0 && (isNarrow || next > cell)) ends.add(cover[next]);
        if (!isNarrow || cover[next] !== NARROW || seen[next]) return;
        seen[next] = 1;
        patch.push(next);
      });
    }
    if (ends.size < 2) continue;
    for (const cell of patch) marked.push(cell);
    if (gaps.length < MOST_LISTED)
      gaps.push({ cell: geometry.cellAt(first), between: [...ends].sort((a, b) => a - b) });
  }
  for (const cell of marked) cover[cell] = GAP;
  return gaps;
}

/** Finds the regions of a map for one mover, and the ways between them that only a smaller body could take. */
export function surveyRegions(grid: Grid, mover: MoverOptions): Survey {
  const finder = new Pathfinder(grid, mover);
  const { ranks: cover, sizes } = rankPositions(finder);
  const found = { regionCount: sizes.length, regions: describeRegions(finder, cover, sizes), cover };
  const { width, height } = finder.graph.size;
  if (width * height === 1) return { ...found, gaps: [] };
  const small = new Pathfinder(grid, { costs: mover.costs, layers: mover.layers }).graph;
  small.refresh();
  spreadOverBody(finder.graph, small, cover);
  return { ...found, gaps: findGaps(small, cover) };
}

/** A region's name, from its place in order of size: A to Z, then AA and so on. */
export function regionName(rank: number): string {
  return (rank < 26 ? '' : regionName(Math.floor(rank / 26) - 1)) + String.fromCharCode(65 + (rank % 26));
}
