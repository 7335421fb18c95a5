import type { Point } from '../../grid/geometry.js';
import type { PlacedObject } from '../markers.js';
import { ellipseCorners, type Outline, rectangleCorners, turn } from '../shapes.js';
import type { MapObject } from './objects.js';
import type { MapData } from './schema.js';

/** How a map's cells lie on the screen. Layers shift and objects turn in screen pixels, whatever the orientation. */
class Projection {
  /** The pixels of a cell in objects' coordinates, which on an isometric map count both ways in tile heights. */
  readonly unit: Point;
  readonly #across: Point;
  readonly #down: Point;

  constructor({ orientation, tilewidth, tileheight, skewx, skewy }: MapData) {
    const isometric = orientation === 'isometric';
    const skewed = orientation === 'oblique' && skewx * skewy !== tilewidth * tileheight;
    this.unit = { x: isometric ? tileheight : tilewidth, y: tileheight };
    this.#across = isometric ? { x: tilewidth / 2, y: tileheight / 2 } : { x: tilewidth, y: skewed ? skewy : 0 };
    this.#down = isometric ? { x: -tilewidth / 2, y: tileheight / 2 } : { x: skewed ? skewx : 0, y: tileheight };
  }

  toScreen({ x, y }: Point): Point {
    return { x: x * this.#across.x + y * this.#down.x, y: x * this.#across.y + y * this.#down.y };
  }

  toCells({ x, y }: Point): Point {
    const [across, down] = [this.#across, this.#down];
    const area = across.x * down.y - across.y * down.x;
    return { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area };
  }
}

/** A tile object's corners around its position, in objects' pixels. */
function tileCorners(object: MapObject, map: MapData, projection: Projection): Point[] {
  const { tileset } = object;
  const width = object.width || tileset?.tileWidth || map.tilewidth;
  const height = object.height || tileset?.tileHeight || map.tileheight;
  const isometric = map.orientation === 'isometric';
  const unspecified = !tileset || tileset.alignment === 'unspecified';
  const alignment = unspecified ? (isometric ? 'bottom' : 'bottomleft') : tileset.alignment;
  const left = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? -width : -width / 2;
  const top = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? -height : -height / 2;
  if (!isometric) return rectangleCorners(left, top, width, height);
  // The picture stands upright, on the diamond whose lowest corner is the middle of its foot.
  const foot = projection.toCells({ x: left + width / 2, y: top + height });
  const side = (width / map.tilewidth) * map.tileheight;
  return rectangleCorners(foot.x * map.tileheight - side, foot.y * map.tileheight - side, side, side);
}

function ownOutline(object: MapObject, map: MapData, projection: Projection): Outline {
  const { polygon, polyline, width = 0, height = 0 } = object;
  if (object.gid) return { shape: 'rectangle', corners: tileCorners(object, map, projection) };
  if (polygon?.length) return { shape: 'polygon', corners: polygon };
  if (polyline?.length) return { shape: 'polyline', corners: polyline };
  if (object.point || (width === 0 && height === 0)) return { shape: 'point', corners: [{ x: 0, y: 0 }] };
  if (object.ellipse) return { shape: 'ellipse', corners: ellipseCorners(width, height) };
  return { shape: 'rectangle', corners: rectangleCorners(0, 0, width, height) };
}

/** Keeps a corner that is meant to be on a cell's edge from falling a rounding error short of it. */
const snap = (cells: number): number => Math.round(cells * 1e6) / 1e6;

/** Puts an object on a grid that starts at the editor's cell `offset` and is drawn `shift` pixels from its place. */
export function placeObject(object: MapObject, map: MapData, offset: Point, shift: Point): PlacedObject {
  const { name = '', type = '', x = 0, y = 0, rotation = 0, properties, layer } = object;
  const projection = new Projection(map);
  const { unit } = projection;
  const { shape, corners } = ownOutline(object, map, projection);
  const { x: cosine, y: sine } = turn(rotation % 360);
  const placed = corners.map((corner) => {
    const screen = projection.toScreen({ x: corner.x / unit.x, y: corner.y / unit.y });
    const cells = projection.toCells({
      x: screen.x * cosine - screen.y * sine + layer.shift.x - shift.x,
      y: screen.x * sine + screen.y * cosine + layer.shift.y - shift.y,
    });
    return { x: snap(cells.x + x / unit.x - offset.x), y: snap(cells.y + y / unit.y - offset.y) };
  });
  return { name, type, layer: layer.name, properties, shape, corners: placed };
}
