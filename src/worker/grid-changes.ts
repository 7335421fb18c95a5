import type { Rect } from '../grid/geometry.js';
import type { Grid } from '../grid/grid.js';
import type { Terrain } from '../grid/terrain.js';

/** What a copy of a grid needs in order to catch up. */
export interface GridChanges {
  /** New and changed terrains, in the grid's order, so that both sides give them the same codes. */
  readonly terrains: readonly Terrain[];
  readonly blocks: readonly { readonly rect: Rect; readonly codes: Uint8Array }[];
}

/** Remembers how much of a grid has been sent. */
export class ChangeFeed {
  readonly #grid: Grid;
  #terrains: readonly Terrain[] = [];
  #version = -1;

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  /** The changes since the last call, if there are any. The first call gives the whole grid. */
  take(): GridChanges | undefined {
    const grid = this.#grid;
    const { width, version } = grid;
    if (this.#version === version) return undefined;
    const rects = grid.edits.since(this.#version);
    const terrains = grid.terrains.filter((terrain, code) => terrain !== this.#terrains[code]);
    this.#version = version;
    this.#terrains = grid.terrains;
    const blocks = rects.map((rect) => {
      const codes = new Uint8Array(rect.width * rect.height);
      for (let row = 0; row < rect.height; row++) {
        const start = (rect.y + row) * width + rect.x;
        codes.set(grid.codes.subarray(start, start + rect.width), row * rect.width);
      }
      return { rect, codes };
    });
    return { terrains, blocks };
  }
}

/** Brings a copy of the grid up to date. */
export function applyChanges(grid: Grid, { terrains, blocks }: GridChanges): void {
  for (const { name, ...options } of terrains) grid.defineTerrain(name, options);
  for (const { rect, codes } of blocks) {
    for (let row = 0; row < rect.height; row++) {
      grid.codes.set(codes.subarray(row * rect.width, (row + 1) * rect.width), (rect.y + row) * grid.width + rect.x);
    }
    grid.edits.add(rect);
  }
}
