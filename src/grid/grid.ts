import { checkBoolean, checkInteger, checkName, checkOptions, refuse, show } from '../arguments.js';
import { CostLayer } from './cost-layer.js';
import { EdgeTable } from './edge-table.js';
import { EditLog } from './edit-log.js';
import { checkCell, checkCoordinates, checkRect, type Point, type Rect, readCell, type Size } from './geometry.js';
import { Geometry, type Layout, type Wrap } from './layout.js';
import { type Link, type LinkOptions, LinkTable } from './links.js';
import { checkRows, readNumberRows, readTextRows } from './rows.js';
import {
  builtInTerrains,
  checkCost,
  createTerrain,
  MAX_TERRAINS,
  type Terrain,
  type TerrainOptions,
} from './terrain.js';

/** The most cells that a grid holds: 4096 × 4096. */
const MAX_CELLS = 1 << 24;

/** The longest side of a grid, in cells. */
export const MAX_SIDE = 1 << 15;

/** The most cost layers of a grid, and the most cells that they have between them. */
const MAX_LAYERS = 32;
const MAX_LAYER_CELLS = 1 << 26;

/** The shape of a grid's cells, and whether the map wraps round. */
export interface LayoutOptions {
  /** `'square'` by default, or one of the four offset layouts of hexes. */
  readonly layout?: Layout;
  /** The axes on which the map wraps round. None by default. */
  readonly wrap?: Wrap;
}

/** A thin wall: a terrain on the edge between two neighbouring cells. */
export interface Edge {
  readonly a: Point;
  readonly b: Point;
  readonly terrain: string;
}

/** Terrains of your own, by name. */
export type Terrains = Readonly<Record<string, TerrainOptions>>;

/** How to read the characters of rows, or the values of a matrix. */
export interface LegendOptions extends LayoutOptions {
  /** The terrain that each character or value stands for. It adds to the default legend. */
  readonly legend?: Readonly<Record<string, string>>;
  /** Terrains of your own that the legend names. */
  readonly terrains?: Terrains;
}

/** A grid described by a function. */
export interface GridSource extends Size, LayoutOptions {
  /** Returns the name of the terrain in a cell. Without it, every cell is floor. */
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

/** Requires a grid. */
export function checkGrid(grid: Grid, name = 'grid'): Grid {
  return grid instanceof Grid ? grid : refuse(name, grid, 'a Grid');
}

/**
 * A map of cells, each with a named terrain. Its pathfinders, fields and bots update automatically when it is edited.
 */
export class Grid {
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** @internal Each cell's place in `terrains`, rows first. */
  readonly codes: Uint8Array;
  /** @internal By code: 1 for an opaque terrain. Sight reads this, since engines are slow to index a frozen list. */
  readonly opaque = new Uint8Array(MAX_TERRAINS);
  /** @internal `codes` again, to be read four cells at a time. */
  readonly codeWords: DataView;
  /** @internal */
  readonly edits: EditLog;
  /** @internal */
  readonly geometry: Geometry;
  /** @internal Made with the first thin wall. */
  edgeTable: EdgeTable | undefined;
  readonly #links = new LinkTable();
  readonly #layers = new Map<string, CostLayer>();
  /** Replaced, never changed, so that a reader can tell at a glance whether it is the list that it knows. */
  #terrains: readonly Terrain[] = Object.freeze(builtInTerrains());
  readonly #codeByName = new Map(this.#terrains.map((terrain, code) => [terrain.name, code]));

  private constructor(width: number, height: number, { terrains = {}, layout, wrap }: LegendOptions) {
    checkGridSize(width, height);
    checkOptions('terrains', terrains);
    this.width = width;
    this.height = height;
    this.geometry = new Geometry(width, height, layout, wrap);
    this.codes = new Uint8Array(width * height);
    this.codeWords = new DataView(this.codes.buffer);
    this.edits = new EditLog(width, height);
    for (const [code, { opaque }] of this.#terrains.entries()) this.opaque[code] = +opaque;
    for (const [name, options] of Object.entries(terrains)) this.defineTerrain(name, options);
  }

  /**
   * Reads rows of text: `.` is floor, `#` is wall, and `2` to `9` are floor of that cost, with the digit as its name.
   */
  static fromRows(rows: readonly string[], options: LegendOptions = {}): Grid {
    const grid = Grid.#sizedFor(rows, options, 'text');
    readTextRows(grid, rows, options.legend);
    return grid;
  }

  /** Reads rows of numbers: 0 is floor and any other is wall, unless the legend names it. */
  static fromMatrix(rows: readonly ArrayLike<number>[], options: LegendOptions = {}): Grid {
    const grid = Grid.#sizedFor(rows, options, 'a list of numbers');
    readNumberRows(grid, rows, options.legend);
    return grid;
  }

  /** Builds a grid by asking for the terrain of each cell. */
  static from(source: GridSource): Grid {
    checkOptions('Grid.from', source, ['width', 'height', 'cell', 'terrains', 'layout', 'wrap']);
    const { width, height, cell } = source;
    const grid = new Grid(width, height, source);
    if (cell === undefined) return grid;
    if (typeof cell !== 'function') refuse('cell', cell, 'a function');
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) grid.codes[y * width + x] = grid.codeOf(cell(x, y));
    }
    return grid;
  }

  static #sizedFor(rows: readonly ArrayLike<unknown>[], options: LegendOptions, kind: string): Grid {
    checkOptions('options', options, ['legend', 'terrains', 'layout', 'wrap']);
    checkOptions('legend', options.legend ?? {});
    checkRows(rows, kind);
    return new Grid(rows[0].length, rows.length, options);
  }

  /** The shape of the cells. */
  get layout(): Layout {
    return this.geometry.layout;
  }

  /** The axes on which the map wraps round, if any. */
  get wrap(): Wrap | undefined {
    return this.geometry.wrap;
  }

  /** Every terrain that the grid knows. */
  get terrains(): readonly Terrain[] {
    return this.#terrains;
  }

  /** Rises with every change: to a cell, a terrain, a thin wall, a link or a cost layer. */
  get version(): number {
    return this.edits.version;
  }

  /** Returns rectangles that cover every cell changed since `version` was read, so that you know what to redraw. */
  changesSince(version: number): Rect[] {
    return this.edits.since(checkInteger('version', version, 0, this.version)).map((block) => ({ ...block }));
  }

  /** Adds a terrain, or changes one in every cell that has it. */
  defineTerrain(name: string, options: TerrainOptions = {}): void {
    const terrain = createTerrain(name, options);
    const count = this.#terrains.length;
    const code = this.#codeByName.get(name) ?? count;
    if (code === MAX_TERRAINS) refuse('the number of terrains', count + 1, `at most ${MAX_TERRAINS}`);
    this.#terrains = Object.freeze(Object.assign([...this.#terrains], { [code]: terrain }));
    this.#codeByName.set(name, code);
    this.opaque[code] = +terrain.opaque;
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

  /** Changes a rectangle of cells. */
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

  /** The cells that share an edge with a cell, walls included: four, or six on hexes. `diagonals` adds the corners. */
  neighbors(cell: Point, options: { readonly diagonals?: boolean } = {}): Point[] {
    checkCell('cell', cell, this);
    checkOptions('options', options, ['diagonals']);
    const { geometry } = this;
    const diagonals = checkBoolean('diagonals', options.diagonals ?? false);
    if (diagonals && geometry.hex) refuse('diagonals', diagonals, 'false on a hex grid');
    const directions = diagonals ? [...geometry.sides, 4, 5, 6, 7] : geometry.sides;
    const around = new Set(directions.map((direction) => geometry.neighbor(cell.x, cell.y, direction)));
    around.delete(-1);
    around.delete(geometry.indexOf(cell.x, cell.y));
    return Array.from(around, (index) => geometry.cellAt(index));
  }

  /** The distance between two cells, ignoring walls: in a straight line on squares, and in steps on hexes. */
  distance(a: Point, b: Point): number {
    checkCell('a', a, this);
    checkCell('b', b, this);
    return this.geometry.between(a.x, a.y, b.x, b.y);
  }

  /**
   * Puts a thin wall between two cells that share an edge, or with `undefined` takes it away. The terrain's cost is
   * added to a step across it, so `Infinity` blocks the step. An opaque terrain blocks sight.
   */
  setEdge(a: Point, b: Point, terrain: string | undefined): void {
    const directions = this.#sidesBetween(a, b);
    const code = terrain === undefined ? -1 : this.codeOf(terrain);
    for (const direction of directions) this.writeEdge(a.x, a.y, direction, code);
  }

  /** The terrain of the thin wall between two cells that share an edge, if there is one. */
  getEdge(a: Point, b: Point): string | undefined {
    const [direction] = this.#sidesBetween(a, b);
    return this.edgeAt(a.x, a.y, direction)?.name;
  }

  /** Every thin wall, in the reading order of `a`. */
  edges(): Edge[] {
    const { geometry, width, height } = this;
    const edges: Edge[] = [];
    this.edgeTable?.forEachIn({ x: 0, y: 0, width, height }, (x, y, direction, code) => {
      const b = geometry.cellAt(geometry.neighbor(x, y, direction));
      edges.push({ a: { x, y }, b, terrain: this.#terrains[code].name });
    });
    return edges;
  }

  /** Every link, in the reading order of `from`. */
  get links(): readonly Link[] {
    return this.#links.list;
  }

  /** Adds a step between any two cells. It replaces any link that leads in the same direction between them. */
  link(from: Point, to: Point, options: LinkOptions = {}): void {
    const start = Object.freeze(readCell('from', from, this));
    const end = Object.freeze(readCell('to', to, this));
    checkOptions('the link', options, ['cost', 'oneWay', 'terrain']);
    const { cost = 1, oneWay = false, terrain } = options;
    if (start.x === end.x && start.y === end.y) refuse('to', `(${end.x}, ${end.y})`, 'another cell than from');
    if (terrain !== undefined) this.codeOf(terrain);
    const link = { from: start, to: end, cost: checkCost('cost', cost), oneWay: checkBoolean('oneWay', oneWay) };
    this.#links.add(Object.freeze(terrain === undefined ? link : { ...link, terrain }));
    this.#noteCells(start, end);
  }

  /** Removes the links between two cells, in both directions. */
  unlink(from: Point, to: Point): void {
    checkCell('from', from, this);
    checkCell('to', to, this);
    for (const link of this.#links.between(from, to)) this.removeLink(link);
  }

  /** The names of the cost layers, in alphabetical order. */
  get costLayers(): string[] {
    return [...this.#layers.keys()].sort();
  }

  /** The cost layer of this name. The first call makes it, with no extra cost anywhere. */
  costLayer(name: string): CostLayer {
    let layer = this.#layers.get(checkName('the name of a cost layer', name));
    if (!layer) {
      const most = Math.min(MAX_LAYERS, Math.floor(MAX_LAYER_CELLS / this.codes.length));
      if (this.#layers.size === most) refuse('the number of cost layers', most + 1, `at most ${most} on this grid`);
      layer = new CostLayer(name, this, this.edits);
      this.#layers.set(name, layer);
      this.edits.add({ x: 0, y: 0, width: 0, height: 0 }, name);
    }
    return layer;
  }

  /** Returns an independent copy, with the same cells, terrains, thin walls, links and cost layers. */
  clone(): Grid {
    const copy = new Grid(this.width, this.height, { layout: this.layout, wrap: this.wrap });
    for (const { name, ...options } of this.#terrains) copy.defineTerrain(name, options);
    copy.codes.set(this.codes);
    for (const { a, b, terrain } of this.edges()) copy.setEdge(a, b, terrain);
    for (const link of this.links) copy.#links.add(link);
    for (const [name, { extras }] of this.#layers) copy.costLayer(name).extras.set(extras);
    return copy;
  }

  /** @internal Whether there is any thin wall. */
  get hasEdges(): boolean {
    return !!this.edgeTable?.count;
  }

  /** @internal The terrain of the thin wall on one side of a cell, if there is one. */
  edgeAt(x: number, y: number, direction: number): Terrain | undefined {
    const code = this.edgeTable?.get(x, y, direction) ?? -1;
    return code < 0 ? undefined : this.#terrains[code];
  }

  /** @internal `setEdge` by a direction that has a neighbour, and a terrain's code or -1. */
  writeEdge(x: number, y: number, direction: number, code: number): void {
    const { geometry } = this;
    if ((this.edgeTable?.get(x, y, direction) ?? -1) === code) return;
    this.edgeTable ??= new EdgeTable(geometry);
    this.edgeTable.set(x, y, direction, code);
    this.#noteCells({ x, y }, geometry.cellAt(geometry.neighbor(x, y, direction)));
  }

  /** @internal Takes away one of `links`. */
  removeLink(link: Link): void {
    this.#links.remove(link);
    this.#noteCells(link.from, link.to);
  }

  /** @internal A terrain's place in `terrains`. */
  codeOf(terrain: string): number {
    const codes = this.#codeByName;
    return codes.get(terrain) ?? refuse('terrain', terrain, `one of ${[...codes.keys()].map(show).join(', ')}`);
  }

  /** The directions that lead from a cell to its neighbour. There are two where a wrapped map is two cells across. */
  #sidesBetween(a: Point, b: Point): number[] {
    checkCell('a', a, this);
    checkCell('b', b, this);
    const { geometry } = this;
    const sides = geometry.sides.filter((side) => geometry.neighbor(a.x, a.y, side) === b.y * this.width + b.x);
    if (sides.length > 0 && (a.x !== b.x || a.y !== b.y)) return sides;
    throw new RangeError(
      `b is the point (${b.x}, ${b.y}); expected a neighbour that shares an edge with (${a.x}, ${a.y})`,
    );
  }

  #noteCells(...cells: Point[]): void {
    for (const { x, y } of cells) this.edits.add({ x, y, width: 1, height: 1 });
  }
}
