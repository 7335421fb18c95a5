import type { Point, Rect, Size } from '../grid/geometry.js';
import type { Grid, LegendOptions } from '../grid/grid.js';

/** A level file, read. Pass `tileSize` and `origin` on to a `World`. */
export interface Level {
  readonly format: 'tiled' | 'ldtk' | 'moving-ai' | 'text' | 'csv' | 'json';
  readonly grid: Grid;
  /** A cell's size in the editor's pixels: a number if it is square, and 1 where the format has no pixels. */
  readonly tileSize: number | Size;
  /** Where the top-left corner of the grid lies, in the editor's pixels. */
  readonly origin: Point;
  /** The editor's own cell coordinates of the grid's cell (0, 0). */
  readonly offset: Point;
  readonly markers: readonly Marker[];
  /** What was taken as wall, and why. */
  readonly walls: WallReport;
  /** The rules that could say what is wall in this file. */
  readonly choices: readonly WallChoice[];
  readonly layers: readonly LayerSummary[];
  /** In a file of several levels, the name of this one. */
  readonly level?: string;
  /** Where an LDtk level lies in its world, in pixels, if the world places its levels freely or on a grid. */
  readonly worldPosition?: Point;
  /** The names that the `level` option takes. Empty where the format holds one level. */
  readonly levels: readonly string[];
  /** The level's own file, then each file that `load` gave for it. */
  readonly files: readonly string[];
  /** What did not stop the reading, but may not be what the designer meant. */
  readonly warnings: readonly string[];
}

/** An object or entity that the designer placed. Its cells are the grid's, and are moved or cut to lie on it. */
export interface Marker {
  /** Its own name, or else its type. May be empty, and need not be unique. */
  readonly name: string;
  /** Tiled's class, or LDtk's entity name. */
  readonly type: string;
  readonly layer: string;
  readonly shape: 'point' | 'rectangle' | 'ellipse' | 'polygon' | 'polyline';
  readonly properties: Readonly<Record<string, unknown>>;
  /** A spawn point: the cell of its centre, of an entity's pivot, or of a polyline's start. */
  readonly cell: Point;
  /** A route: the corners of a polyline or polygon, or an entity's cell and then its list of points. Else `[cell]`. */
  readonly points: readonly Point[];
  /** The block around its cells. */
  readonly rect: Rect;
  /** A territory: the cells whose centres it covers, and at least `cell`. For a polyline, its corners. */
  readonly cells: readonly Point[];
  /** Whether it lies wholly off the grid, so that its cells are only the nearest ones. */
  readonly outside: boolean;
}

/** What counts as wall. Where several are given, a cell is wall if any of them says so. */
export interface WallOptions {
  /** Layers whose every tile, shape, entity or IntGrid value is wall. `'group/name'` picks among namesakes. */
  readonly wallLayer?: string | readonly string[];
  /** A Tiled property that makes a tile, layer or object wall: `'name'` where it is true, or `'name=value'`. */
  readonly wallProperty?: string | readonly string[];
  /** Whether Tiled tiles that have a collision shape are wall. */
  readonly wallShapes?: boolean;
  /** The IntGrid values, by number or name, or the numbers of a CSV or JSON grid, that are wall. Narrows `wallLayer`. */
  readonly wallValues?: readonly (number | string)[];
}

/** How to read a level. `legend` and `terrains` are as for `Grid.fromRows`. */
export interface LevelOptions extends WallOptions, LegendOptions {
  /** The Tiled tile property that holds the cost of a step. By default `ge_cost`. */
  readonly costProperty?: string;
  /** Which level of an LDtk project: its name, `'world/name'`, or its place from 0. The first by default. */
  readonly level?: string | number;
}

/** What was taken as wall, and why. */
export interface WallReport {
  /** In words, such as `the layer "Walls"`. */
  readonly description: string;
  /** Whether the caller named the rule, a usual name in the file suggested it, or the format fixes it. */
  readonly source: 'option' | 'convention' | 'format';
  /** The options that give the same walls. */
  readonly options: WallOptions;
}

/** One way to say what is wall in a file: a line of a menu. */
export interface WallChoice {
  readonly description: string;
  readonly options: WallOptions;
}

/** One layer of an editor's file. */
export interface LayerSummary {
  readonly name: string;
  /** The name after those of its groups, joined by `/`. */
  readonly path: string;
  readonly kind: 'tiles' | 'objects' | 'image' | 'int-grid' | 'entities';
  readonly visible: boolean;
  /** Its filled cells, or its objects. */
  readonly count: number;
}

/** What a reader of one format finds. The rest of a `Level` has defaults. */
export type Reading = Pick<Level, 'format' | 'grid' | 'walls'> & Partial<Omit<Level, 'files'>>;
