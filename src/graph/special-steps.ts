import { type Rect, SIDES, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Terrain } from '../grid/terrain.js';
import { type GridTables, SEAM, SPECIAL, TOLLED } from './grid-tables.js';

/** Bit `d` is set if a step in direction `d` may not enter the terrain. */
function refusalsOf({ enterFrom }: Terrain): number {
  let refusals = 0;
  SIDES.forEach((side, direction) => {
    // Shutting a side shuts out the step that comes through it, and the two diagonals beside that.
    const step = direction ^ 2;
    if (!enterFrom.includes(side)) refusals |= (17 << step) | (16 << ((step + 3) & 3));
  });
  return refusals;
}

/**
 * The steps near thin walls, one-way cells and seams. Only the nodes within a step of one are looked at, so the work
 * follows how many there are.
 */
export class SpecialSteps {
  readonly #tables: GridTables;
  /** By terrain code. */
  #refusals: readonly number[] = [];
  #hasOneWay = false;

  constructor(tables: GridTables) {
    this.#tables = tables;
  }

  readTerrains(): void {
    this.#refusals = this.#tables.grid.terrains.map(refusalsOf);
    this.#hasOneWay = this.#refusals.some(Boolean);
  }

  /** Corrects the plain steps that have just been written for these blocks. */
  write(blocks: readonly Rect[]): void {
    const tables = this.#tables;
    const { grid, geometry, flags } = tables;
    if (!this.#hasOneWay && !grid.hasEdges && !geometry.wrap) return;
    const nodes: number[] = [];
    const mark = (node: number, x: number, y: number): void => {
      if (flags[node] & SPECIAL) return;
      const onSeam =
        (geometry.wrapsX && (x === 0 || x === grid.width - 1)) ||
        (geometry.wrapsY && (y === 0 || y === grid.height - 1));
      flags[node] |= onSeam ? SPECIAL | SEAM : SPECIAL;
      tables.specialCount++;
      if (tables.fits(node)) nodes.push(node);
    };
    for (const block of blocks) this.#findNear(block, (found) => tables.forEachIn(found, mark));
    for (const node of nodes) this.#writeSides(node);
    if (tables.mover.diagonals !== 'never') for (const node of nodes) this.#writeDiagonals(node);
  }

  /** Reports blocks of nodes that are special, which between them hold all such nodes of a block. */
  #findNear(block: Rect, found: (blocks: Rect[]) => void): void {
    const tables = this.#tables;
    const { grid, geometry } = tables;
    const { width, height } = tables.mover.size;
    const near = (x: number, y: number, left: number, up: number): void =>
      found(tables.around({ x, y, width: 1, height: 1 }, left, up, 1, 1));
    for (const cells of tables.around(block, 1, 1, width, height)) {
      grid.edgeTable?.forEachIn(cells, (x, y, direction) =>
        near(x, y, direction === 0 ? width - 1 : width, direction === 1 ? height - 1 : height),
      );
      for (let y = cells.y; this.#hasOneWay && y < cells.y + cells.height; y++) {
        for (let x = cells.x; x < cells.x + cells.width; x++) {
          if (this.#refusals[grid.codes[y * grid.width + x]] !== 0) near(x, y, width, height);
        }
      }
    }
    for (const x of geometry.wrapsX ? [0, grid.width - 1] : []) {
      if (x >= block.x && x < block.x + block.width) found([{ ...block, x, width: 1 }]);
    }
    for (const y of geometry.wrapsY ? [0, grid.height - 1] : []) {
      if (y >= block.y && y < block.y + block.height) found([{ ...block, y, height: 1 }]);
    }
  }

  #writeSides(node: number): void {
    const tables = this.#tables;
    let open = 0;
    for (const side of tables.geometry.sides) {
      const next = tables.neighbor(node, side);
      const toll = tables.fits(next) && this.#letsIn(next, side) ? this.#tollOf(node, side) : Infinity;
      if (toll === Infinity) continue;
      open |= 1 << side;
      if (toll === 0) continue;
      tables.tolls.set(8 * node + side, toll);
      tables.flags[node] |= TOLLED;
    }
    tables.exits[node] = open;
  }

  #writeDiagonals(node: number): void {
    const tables = this.#tables;
    const needsBoth = tables.mover.diagonals === 'no-corners';
    for (let side = 0; side < 4; side++) {
      const other = (side + 1) & 3;
      const open = this.#isOpen(node, side, other)
        ? !needsBoth || this.#isOpen(node, other, side)
        : !needsBoth && this.#isOpen(node, other, side);
      const next = open ? tables.neighbor(node, 4 + side) : 0;
      if (tables.fits(next) && this.#letsIn(next, 4 + side)) tables.exits[node] |= 16 << side;
    }
  }

  /** Whether a way round a diagonal is open: it has no thin wall on it and, unless under `'always'`, can be walked. */
  #isOpen(node: number, first: number, second: number): boolean {
    const tables = this.#tables;
    const { exits, flags, tolls } = tables;
    const middle = tables.neighbor(node, first);
    if (tables.mover.diagonals === 'always') return this.#tollOf(node, first) + this.#tollOf(middle, second) === 0;
    if (((exits[node] >> first) & (exits[middle] >> second) & 1) === 0) return false;
    return (
      ((flags[node] | flags[middle]) & TOLLED) === 0 || !(tolls.has(8 * node + first) || tolls.has(8 * middle + second))
    );
  }

  /** Whether every cell that a step newly covers lets it in. Those are the cells on the body's leading sides. */
  #letsIn(node: number, direction: number): boolean {
    if (!this.#hasOneWay) return true;
    const refuses = (x: number, y: number): number =>
      (this.#refusals[this.#tables.grid.codes[y * this.#tables.grid.width + x]] >> direction) & 1;
    return this.#mostOnLeadingSides(node, direction, refuses) === 0;
  }

  /**
   * The cost of the costliest thin wall that a straight step takes the body's leading side across: 0 if there is none.
   */
  #tollOf(node: number, side: number): number {
    const { grid, costs } = this.#tables;
    const edges = grid.edgeTable;
    if (!edges) return 0;
    return this.#mostOnLeadingSides(node, side, (x, y) => {
      const code = edges.get(x, y, side);
      return code < 0 ? 0 : (this.#refusals[code] >> side) & 1 ? Infinity : costs[code + 1];
    });
  }

  #mostOnLeadingSides(node: number, direction: number, valueAt: (x: number, y: number) => number): number {
    const tables = this.#tables;
    const { geometry } = tables;
    const { width, height } = tables.mover.size;
    const left = tables.xOf(node);
    const top = tables.yOf(node);
    const leadingX = geometry.wrapX(STEP_X[direction] > 0 ? left + width - 1 : left);
    const leadingY = geometry.wrapY(STEP_Y[direction] > 0 ? top + height - 1 : top);
    let most = 0;
    for (let y = top; STEP_X[direction] !== 0 && y < top + height; y++) {
      most = Math.max(most, valueAt(leadingX, geometry.wrapY(y)));
    }
    for (let x = left; STEP_Y[direction] !== 0 && x < left + width; x++) {
      most = Math.max(most, valueAt(geometry.wrapX(x), leadingY));
    }
    return most;
  }
}
