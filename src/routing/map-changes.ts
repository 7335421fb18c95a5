import type { Mover } from '../bodies/mover.js';
import type { Rect } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Link } from '../grid/links.js';
import type { Terrain } from '../grid/terrain.js';

/** Bits: some step has become costlier or impossible, and some has become cheaper or possible. */
export const COSTLIER = 1;
export const CHEAPER = 2;

/** Changed cells are gathered by tiles of 16 × 16. Past `MOST_BLOCKS` tiles, one block stands for them all. */
const TILE_SHIFT = 4;
const MOST_BLOCKS = 32;

const textOf = (value: Terrain | Link): string => JSON.stringify(value);

/**
 * What differs between the map that the bots last took in and the map as it is. It depends on those two alone, and not
 * on the edits in between, so an edit that was undone is none.
 */
export class MapChanges {
  /** Blocks that cover the changed cells. */
  readonly blocks: Rect[];
  readonly #grid: Grid;
  /** By tile: the left, top, right and bottom of its changed cells. */
  readonly #tiles = new Map<number, number[]>();
  /** Each change of terrain that some cell has had, as the old code times 256 plus the new one. */
  readonly #swaps = new Set<number>();
  readonly #layers = new Map<string, number>();
  /** The effect of thin walls, links and changed definitions, on any mover. */
  #effect = 0;

  /** Compares a grid with a copy that was equal to it at `version`, and makes the copy equal again. */
  constructor(grid: Grid, seen: Grid, version: number) {
    this.#grid = grid;
    this.#compareTerrains(seen);
    for (const name of grid.costLayers) seen.costLayer(name);
    const edited = grid.edits.since(version);
    for (const block of edited) {
      this.#compareCells(seen, block);
      seen.edits.add(block);
    }
    if (grid.links.length + seen.links.length > 0) this.#compareLinks(seen, edited);
    let boxes = [...this.#tiles].sort(([one], [other]) => one - other).map(([, box]) => box);
    if (boxes.length > MOST_BLOCKS) {
      boxes = [boxes.reduce((all, box) => all.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, box[side])))];
    }
    this.blocks = boxes.map(([x, y, right, bottom]) => ({ x, y, width: right - x + 1, height: bottom - y + 1 }));
  }

  /** `COSTLIER`, `CHEAPER`, both or 0. */
  effectOn({ options: { costs, layers } }: Mover): number {
    const { terrains } = this.#grid;
    let effect = this.#effect;
    for (const swap of this.#swaps) {
      const [before, after] = [terrains[swap >> 8], terrains[swap & 255]];
      const [was, is] = [before, after].map(({ name, cost }) => (Object.hasOwn(costs, name) ? costs[name] : cost));
      if (was !== is) effect |= is > was ? COSTLIER : CHEAPER;
      if (`${before.enterFrom}` !== `${after.enterFrom}`) effect |= COSTLIER | CHEAPER;
      // What hides a goal decides which cells are in range of it.
      if (before.opaque !== after.opaque) effect |= after.opaque ? COSTLIER : CHEAPER;
    }
    for (const [name, change] of this.#layers) if (layers[name] > 0) effect |= change;
    return effect;
  }

  #note(x: number, y: number): void {
    const tile = ((y >> TILE_SHIFT) << 15) | (x >> TILE_SHIFT);
    const box = this.#tiles.get(tile);
    if (!box) this.#tiles.set(tile, [x, y, x, y]);
    else {
      box[0] = Math.min(box[0], x);
      box[1] = Math.min(box[1], y);
      box[2] = Math.max(box[2], x);
      box[3] = Math.max(box[3], y);
    }
  }

  #compareTerrains(seen: Grid): void {
    const { terrains, width, height } = this.#grid;
    for (const [code, terrain] of terrains.entries()) {
      const old = seen.terrains[code];
      if (old && old.cost === terrain.cost && textOf(old) === textOf(terrain)) continue;
      const { name, ...options } = terrain;
      seen.defineTerrain(name, options);
      if (!old) continue;
      this.#effect = COSTLIER | CHEAPER;
      this.#tiles.set(0, [0, 0, width - 1, height - 1]);
    }
  }

  #compareCells(seen: Grid, { x: left, y: top, width, height }: Rect): void {
    const grid = this.#grid;
    /** Goes through two arrays by cell, and copies the values that differ. */
    const compare = <Cells extends Uint8Array | Float64Array>(
      now: Cells,
      before: Cells,
      differ: (was: number, is: number) => void,
    ): void => {
      for (let y = top; y < top + height; y++) {
        for (let x = left, cell = y * grid.width + x; x < left + width; x++, cell++) {
          if (now[cell] === before[cell]) continue;
          differ(before[cell], now[cell]);
          before[cell] = now[cell];
          this.#note(x, y);
        }
      }
    };
    compare(grid.codes, seen.codes, (was, is) => this.#swaps.add((was << 8) | is));
    for (const name of grid.costLayers) {
      let change = this.#layers.get(name) ?? 0;
      compare(grid.costLayer(name).extras, seen.costLayer(name).extras, (was, is) => {
        change |= is > was ? COSTLIER : CHEAPER;
      });
      this.#layers.set(name, change);
    }
    const compareEdge = (x: number, y: number, direction: number): void => {
      const code = grid.edgeTable?.get(x, y, direction) ?? -1;
      const old = seen.edgeTable?.get(x, y, direction) ?? -1;
      if (code === old) return;
      this.#effect |= (code < 0 ? 0 : COSTLIER) | (old < 0 ? 0 : CHEAPER);
      seen.writeEdge(x, y, direction, code);
      this.#note(x, y);
    };
    for (const each of [grid, seen]) each.edgeTable?.forEachIn({ x: left, y: top, width, height }, compareEdge);
  }

  #compareLinks(seen: Grid, edited: readonly Rect[]): void {
    const isEdited = ({ from: { x, y } }: Link): boolean =>
      edited.some((block) => x >= block.x && y >= block.y && x < block.x + block.width && y < block.y + block.height);
    const [before, after] = [seen, this.#grid].map(
      ({ links }) => new Map(links.filter(isEdited).map((link) => [textOf(link), link])),
    );
    for (const [text, link] of [...before, ...after]) {
      if (before.has(text) && after.has(text)) continue;
      const { from, to, ...options } = link;
      if (before.has(text)) seen.removeLink(link);
      else seen.link(from, to, options);
      this.#effect |= before.has(text) ? COSTLIER : CHEAPER;
      for (const { x, y } of [from, to]) this.#note(x, y);
    }
  }
}
