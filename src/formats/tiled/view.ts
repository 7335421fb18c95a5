import { show } from '../../arguments.js';
import type { Point, Size } from '../../grid/geometry.js';
import type { Layout } from '../../grid/layout.js';
import { hexagonLattice, type Lattice, squareLattice } from '../drawing/lattice.js';
import { LevelError } from '../level-error.js';
import type { MapData } from './schema.js';

const ORIENTATIONS: readonly string[] = ['orthogonal', 'isometric', 'oblique', 'hexagonal'];

/** What decides how a map's cells lie on the screen. */
export type Header = Pick<
  MapData,
  | 'orientation'
  | 'height'
  | 'tilewidth'
  | 'tileheight'
  | 'skewx'
  | 'skewy'
  | 'hexsidelength'
  | 'staggeraxis'
  | 'staggerindex'
>;

/** Requires an orientation whose cells a grid can hold. */
export function checkOrientation(file: string, map: Header): void {
  const { orientation, hexsidelength, staggeraxis, tilewidth, tileheight } = map;
  if (!ORIENTATIONS.includes(orientation)) {
    const problem =
      orientation === 'staggered'
        ? 'it is a staggered map, whose cells neighbour each other as neither squares nor hexagons do'
        : `it has the unknown orientation ${show(orientation)}`;
    throw new LevelError(file, `${problem}; only ${ORIENTATIONS.join(', ')} maps are supported`);
  }
  if (
    orientation === 'hexagonal' &&
    (Math.min(tilewidth, tileheight) < 2 || hexsidelength > (staggeraxis === 'x' ? tilewidth : tileheight))
  ) {
    throw new LevelError(
      file,
      `tiles of ${tilewidth}×${tileheight} pixels make no hexagon with a side of ${hexsidelength}`,
    );
  }
}

/**
 * How a map's cells lie on Tiled's screen. Layers shift and objects turn in screen pixels, whatever the orientation.
 */
export class View {
  readonly orientation: string;
  /** The box around a cell. */
  readonly tileSize: Size;
  /** The pixels from one column to the next, and from one row to the next. */
  readonly across: Point;
  readonly down: Point;
  /** The pixels that one column and one row add to a level's `origin`. */
  readonly step: Point;
  /** The pixel of the first corner of cell (0, 0): on an isometric map, its top. */
  readonly corner: Point;
  /** The pixels of a cell in objects' coordinates, which on an isometric map count both ways in tile heights. */
  readonly unit: Point;
  /** How far the points of the first hexagons reach out beyond their row or column, in cells. */
  readonly overhang: Point;
  readonly #map: Header;

  constructor(map: Header) {
    const { orientation, skewx, skewy, hexsidelength: side, staggeraxis } = map;
    const [isometric, hexagonal] = [orientation === 'isometric', orientation === 'hexagonal'];
    // Tiled rounds the tips of hexagons down to whole pixels.
    const measure = (length: number, flat: number): number[] => {
      const tip = Math.floor((length - flat) / 2);
      return hexagonal ? [flat + 2 * tip, flat + tip] : [length, length];
    };
    const [width, column] = measure(map.tilewidth, staggeraxis === 'x' ? side : 0);
    const [height, row] = measure(map.tileheight, staggeraxis === 'y' ? side : 0);
    const step = { x: staggeraxis === 'x' ? column : width, y: staggeraxis === 'y' ? row : height };
    const skewed = orientation === 'oblique' && skewx * skewy !== width * height;
    this.#map = map;
    this.orientation = orientation;
    this.tileSize = { width, height };
    this.step = step;
    this.across = isometric ? { x: width / 2, y: height / 2 } : { x: step.x, y: skewed ? skewy : 0 };
    this.down = isometric ? { x: -width / 2, y: height / 2 } : { x: skewed ? skewx : 0, y: step.y };
    this.corner = { x: isometric ? (map.height * width) / 2 : 0, y: 0 };
    this.unit = isometric ? { x: height, y: height } : step;
    this.overhang = { x: (width / step.x - 1) / 2, y: (height / step.y - 1) / 2 };
  }

  /** Converts a vector in cells to screen pixels. */
  toScreen({ x, y }: Point): Point {
    return { x: x * this.across.x + y * this.down.x, y: x * this.across.y + y * this.down.y };
  }

  /** Converts a vector in screen pixels to cells. */
  toCells({ x, y }: Point): Point {
    const { across, down } = this;
    const area = across.x * down.y - across.y * down.x;
    return { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area };
  }

  /** The layout of a grid whose cell (0, 0) is this cell of the map. */
  layoutFrom(first: Point): Layout {
    const { staggeraxis: axis, staggerindex } = this.#map;
    if (this.orientation !== 'hexagonal') return 'square';
    const odd = (staggerindex === 'odd') === ((first[axis] & 1) === 0);
    return `${odd ? 'odd' : 'even'}-${axis === 'y' ? 'r' : 'q'}`;
  }

  /** The cells of such a grid. */
  latticeFrom(first: Point, size: Size): Lattice {
    const layout = this.layoutFrom(first);
    return layout === 'square'
      ? squareLattice(size)
      : hexagonLattice(size, layout, 2 * (this.overhang.x + this.overhang.y));
  }
}
