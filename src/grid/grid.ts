import { checkInteger, checkOptions, refuse, show } from '../arguments.js';
import { EditLog } from './edit-log.js';
import { checkCoordinates, checkRect, type Rect, type Size } from './geometry.js';
import { builtInTerrains, createTerrain, MAX_TERRAINS, type Terrain, type TerrainOptions } from './terrain.js';

/** The most cells that a grid holds: 4096 × 4096. */
const MAX_CELLS = 1 << 24;

/** The longest side of a grid, in cells. */
export const MAX_SIDE = 1 << 15;

/** Terrains of your own, by name. */
export type Terrains = Readonly<Record<string, TerrainOptions>>;

/** How to read the characters of rows, or the values of a matrix. */
export interface LegendOptions {
  /** The terrain for a character or a value, on top of the default ones. */
  readonly legend?: Readonly<Record<string, string>>;
  /** Terrains of your own that the legend names. */
  readonly terrains?: Terrains;
}

/** A grid described by a function. */
export interface GridSource extends Size {
  /** The name of the terrain in a cell. Without it, all is floor. */
  readonly cell?: (x: number, y: number) => string;
  /** Terrains of your own that `cell` names. */
  readonly terrains?: Terrains;
}

/** Requires a size that a grid can have. Call it before taking memory for one. */
export function checkGridSize(width: number, height: number): void {
  checkInteger('width', width, 1, MAX_SIDE);
  checkInteger('height', height, 1, MAX_SIDE);
  if (width * height > MAX_CELLS)
    refuse(`the cell count of ${width}×${height}`, width * height, `at most ${MAX_CELLS}`);
}

/** A map of cells, each with a named terrain. Pathfinders, fields and bots on it follow its edits by themselves. */
export class Grid {
  /** Cells across. */
  readonly width: number;
  /** Cells down. */
  readonly height: number;
  /** @internal Each cell's place in `terrains`, rows first. */
  readonly codes: Uint8Array;
  /** @internal */
  readonly edits: EditLog;
  /** Replaced, never changed, so that a reader can tell at a glance whether it is the list that it knows. */
  #terrains = builtInTerrains();
  readonly #codeByName = new Map(this.#terrains.map((terrain, code) => [terrain.name, code]));

  private constructor(width: number, height: number, terrains: Terrains = {}) {
    checkGridSize(width, height);
    checkOptions('terrains', terrains);
    this.width = width;
    this.height = height;
    this.codes = new Uint8Array(width * height);
    this.edits = new EditLog(width, height);
    for (const [name, options] of Object.entries(terrains)) this.defineTerrain(name, options);
  }

  /** Reads rows of text: `.` is floor, `#` is wall, and `2` to `9` are floor of that cost, with the digit as its name. */
  static fromRows(rows: readonly string[], options: LegendOptions = {}): Grid {
    const grid = Grid.#sizedFor(rows, options, 'text');
    const legend: Record<string, string> = { '.': 'floor', '#': 'wall' };
    for (const digit of '23456789') legend[digit] = digit;
    const codes: number[] = [];
    for (const [character, name] of Object.entries(Object.assign(legend, options.legend))) {
      if (character.length !== 1) refuse('a key of legend', character, 'one character');
      codes[character.charCodeAt(0)] = grid.codeOf(name);
    }
    rows.forEach((row, y) => {
      const cells = grid.codes.subarray(y * row.length);
      for (let x = 0, length = row.length; x < length; x++) {
        cells[x] =
          codes[row.charCodeAt(x)] ?? refuse(`rows[${y}][${x}]`, row[x], `one of ${Object.keys(legend).join(' ')}`);
      }
    });
    return grid;
  }

  /** Reads rows of numbers: 0 is floor and any other is wall, unless the legend names it. */
  static fromMatrix(rows: readonly ArrayLike<number>[], options: LegendOptions = {}): Grid {
    const grid = Grid.#sizedFor(rows, options, 'a list of numbers');
    const codes = new Map<number, number>();
    for (const [key, name] of Object.entries(options.legend ?? {})) {
      if (!Number.isFinite(+key)) refuse('a key of legend', key, 'a number');
      codes.set(+key, grid.codeOf(name));
    }
    const zero = codes.get(0) ?? 0;
    const one = codes.get(1) ?? 1;
    rows.forEach((row, y) => {
      const cells = grid.codes.subarray(y * row.length).fill(zero, 0, row.length);
      for (let x = 0, length = row.length; x < length; x++) {
        const value = row[x];
        if (value === 0) continue;
        if (value === 1) cells[x] = one;
        else
          cells[x] = Number.isFinite(value) ? (codes.get(value) ?? 1) : refuse(`rows[${y}][${x}]`, value, 'a number');
      }
    });
    return grid;
  }

  /** Builds a grid by asking for the terrain of each cell. */
  static from(source: GridSource): Grid {
    checkOptions('Grid.from', source, ['width', 'height', 'cell', 'terrains']);
    const { width, height, cell } = source;
    const grid = new Grid(width, height, source.terrains);
    if (cell === undefined) return grid;
    if (typeof cell !== 'function') refuse('cell', cell, 'a function');
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) grid.codes[y * width + x] = grid.codeOf(cell(x, y));
    }
    return grid;
  }

  static #sizedFor(rows: readonly ArrayLike<unknown>[], options: LegendOptions, kind: string): Grid {
    checkOptions('options', options, ['legend', 'terrains']);
    checkOptions('legend', options.legend ?? {});
    if (!Array.isArray(rows) || rows.length === 0) refuse('rows', rows, 'a list of at least one row');
    for (const [y, row] of rows.entries()) {
      if ((typeof row === 'string') !== (kind === 'text') || !row?.length)
        refuse(`rows[${y}]`, row, `${kind}, not empty`);
      if (row.length !== rows[0].length)
        refuse(`the length of rows[${y}]`, row.length, `${rows[0].length}, as in rows[0]`);
    }
    return new Grid(rows[0].length, rows.length, options.terrains);
  }

  /** Every terrain that the grid knows. */
  get terrains(): readonly Terrain[] {
    return this.#terrains;
  }

  /** Rises whenever a cell or a terrain changes. */
  get version(): number {
    return this.edits.version;
  }

  /** Blocks that cover every cell changed since `version` was read: what a drawing of the map has to redo. */
  changesSince(version: number): Rect[] {
    return this.edits.since(checkInteger('version', version, 0, this.version));
  }

  /** Adds a terrain, or changes one in every cell that has it. */
  defineTerrain(name: string, options: TerrainOptions = {}): void {
    const terrain = createTerrain(name, options);
    const count = this.#terrains.length;
    const code = this.#codeByName.get(name) ?? count;
    if (code === MAX_TERRAINS) refuse('the number of terrains', count + 1, `at most ${MAX_TERRAINS}`);
    this.#terrains = [...this.#terrains];
    this.#terrains[code] = terrain;
    this.#codeByName.set(name, code);
    this.edits.add(code < count ? undefined : { x: 0, y: 0, width: 0, height: 0 });
  }

  /** Whether a cell lies on the map. */
  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** The name of a cell's terrain. */
  get(x: number, y: number): string {
    return this.terrainAt(x, y).name;
  }

  /** A cell's terrain, with its cost, opacity and entry sides. */
  terrainAt(x: number, y: number): Terrain {
    checkCoordinates('the cell', x, y, this);
    return this.#terrains[this.codes[y * this.width + x]];
  }

  /** Changes one cell. */
  set(x: number, y: number, terrain: string): void {
    checkCoordinates('the cell', x, y, this);
    this.fill({ x, y, width: 1, height: 1 }, terrain);
  }

  /** Changes a block of cells. */
  fill(rect: Rect, terrain: string): void {
    checkRect('rect', rect, this);
    const { x, y, width, height } = rect;
    const code = this.codeOf(terrain);
    let changed = false;
    for (let row = y; row < y + height; row++) {
      for (let cell = row * this.width + x, end = cell + width; cell < end; cell++) {
        changed ||= this.codes[cell] !== code;
        this.codes[cell] = code;
      }
    }
    if (changed) this.edits.add({ x, y, width, height });
  }

  /** A separate grid with the same cells and terrains. */
  clone(): Grid {
    const copy = new Grid(this.width, this.height);
    for (const { name, ...options } of this.#terrains) copy.defineTerrain(name, options);
    copy.codes.set(this.codes);
    return copy;
  }

  /** @internal A terrain's place in `terrains`. */
  codeOf(terrain: string): number {
    const codes = this.#codeByName;
    return codes.get(terrain) ?? refuse('terrain', terrain, `one of ${[...codes.keys()].map(show).join(', ')}`);
  }
}
