// Where Tiled draws objects, tiles and their collision shapes. Outlines here are in screen pixels until they are
// placed.
import type { Point, Size } from '../../grid/geometry.js';
import type { CellType, Footprint } from '../drawing/drawing.js';
import { ellipseCorners, middleOf, type Outline, rectangleCorners, rotated, snap, unitVectorAt } from '../shapes.js';
import type { WholeObject } from './objects.js';
import type { ObjectData } from './schema.js';
import type { FoundTile } from './tilesets.js';
import type { View } from './view.js';

const FLIPPED_ACROSS = 0x80000000;
const FLIPPED_DOWN = 0x40000000;
/** On a hexagonal map this bit turns the tile by 60 degrees, and the next by 120. */
const FLIPPED_DIAGONALLY = 0x20000000;
const TURNED_A_THIRD = 0x10000000;

/** A picture that is at least this many cells wide or high covers the centre of a second cell. */
const LARGE = 1.5;

/** A tile as it is drawn somewhere. */
interface Picture {
  /** The corners of the ground that it stands on. */
  readonly ground: readonly Point[];
  readonly shapes: () => Outline[];
}

const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
const moved = ({ shape, corners }: Outline, move: (corner: Point) => Point): Outline => ({
  shape,
  corners: corners.map(move),
});

/** The outline of an object that is no tile, around its position and before it is turned. */
function drawnOutline({ polygon, polyline, point, ellipse, width = 0, height = 0 }: ObjectData): Outline {
  if (polygon?.length) return { shape: 'polygon', corners: polygon };
  if (polyline?.length) return { shape: 'polyline', corners: polyline };
  if (point || (width === 0 && height === 0)) return { shape: 'point', corners: [{ x: 0, y: 0 }] };
  if (ellipse) return { shape: 'ellipse', corners: ellipseCorners(width, height) };
  return { shape: 'rectangle', corners: rectangleCorners(0, 0, width, height) };
}

function imageSize({ tile, tileset }: FoundTile, view: View): Size {
  return {
    width: tile?.width || tileset?.tilewidth || view.tileSize.width,
    height: tile?.height || tileset?.tileheight || view.tileSize.height,
  };
}

/**
 * A tile's collision shapes in the pixels of its image. A tileset may have them drawn on a diamond at the image's foot.
 */
function shapesOnImage({ tile, tileset }: FoundTile, image: Size): Outline[] {
  const grid = tileset?.grid?.orientation === 'isometric' && tileset.grid.height > 0 ? tileset.grid : undefined;
  const slant = ({ x, y }: Point): Point =>
    grid ? { x: ((x - y) * grid.width) / grid.height / 2, y: (x + y) / 2 } : { x, y };
  const start = grid ? { x: grid.width / 2, y: image.height - grid.height } : { x: 0, y: 0 };
  return (tile?.shapes ?? []).map((object) => {
    const position = plus(start, slant({ x: object.x ?? 0, y: object.y ?? 0 }));
    const angle = unitVectorAt((object.rotation ?? 0) % 360);
    return moved(drawnOutline(object), (corner) => plus(position, rotated(slant(corner), angle)));
  });
}

/** A tile drawn at some size with its bottom-left corner at `foot`. `bits` is its number, with the flip bits. */
function pictureOf(found: FoundTile, bits: number, foot: Point, size: Size, view: View): Picture {
  const image = imageSize(found, view);
  const { tileoffset = { x: 0, y: 0 }, fillmode } = found.tileset ?? {};
  const stretch = { x: size.width / image.width, y: size.height / image.height };
  const fit = Math.min(stretch.x, stretch.y);
  const scale = fillmode === 'preserve-aspect-fit' ? { x: fit, y: fit } : stretch;
  const hexagonal = view.orientation === 'hexagonal';
  const exchanged = !hexagonal && (bits & FLIPPED_DIAGONALLY) !== 0;
  const [width, height] = exchanged ? [size.height, size.width] : [size.width, size.height];
  const offset = { x: tileoffset.x * scale.x, y: tileoffset.y * scale.y };
  const centre = plus(plus(foot, offset), { x: width / 2, y: -height / 2 });
  const angle = unitVectorAt(hexagonal ? (bits & FLIPPED_DIAGONALLY ? 60 : 0) + (bits & TURNED_A_THIRD ? 120 : 0) : 0);
  const onScreen = (pixel: Point): Point => {
    const from = { x: (pixel.x - image.width / 2) * scale.x, y: (pixel.y - image.height / 2) * scale.y };
    const { x, y } = exchanged ? { x: from.y, y: from.x } : from;
    return plus(centre, rotated({ x: bits & FLIPPED_ACROSS ? -x : x, y: bits & FLIPPED_DOWN ? -y : y }, angle));
  };
  const shapes = (): Outline[] => shapesOnImage(found, image).map((shape) => moved(shape, onScreen));
  if (view.orientation !== 'isometric') {
    const corners = rectangleCorners(0, 0, image.width, image.height).map(onScreen);
    if (view.orientation !== 'oblique') return { ground: corners, shapes };
    const slanted = ({ x, y }: Point): Point => view.toScreen({ x: x / view.unit.x, y: y / view.unit.y });
    return {
      ground: corners.map((corner) => plus(foot, slanted({ x: corner.x - foot.x, y: corner.y - foot.y }))),
      shapes,
    };
  }
  // The picture stands upright, on the diamond whose lowest corner is the middle of its foot. The offset of a picture
  // that is one cell wide only lines its art up with that diamond.
  const side = width / view.tileSize.width;
  const lowest = plus(side < LARGE ? foot : plus(foot, offset), { x: width / 2, y: 0 });
  return {
    ground: rectangleCorners(-side, -side, side, side).map((corner) => plus(lowest, view.toScreen(corner))),
    shapes,
  };
}

/** Whether a tile in a layer is large, and what it covers from its cell. `bits` is its number, with the flip bits. */
export function placeTile(found: FoundTile, bits: number, view: View): Pick<CellType, 'large' | 'footprint'> {
  const { tileSize, orientation } = view;
  const size = found.tileset?.tilerendersize === 'grid' ? tileSize : imageSize(found, view);
  const upright = orientation === 'orthogonal';
  // On other maps a tall picture shows height, and not more ground.
  const large = size.width >= LARGE * tileSize.width || (upright && size.height >= LARGE * tileSize.height);
  const { x = 0, y = 0 } = found.tileset?.tileoffset ?? {};
  const isMoved = upright && (x !== 0 || y !== 0);
  const footprint: CellType['footprint'] = ({ cover, shapes: byShapes }): Footprint | undefined => {
    const wantsShapes = (cover === 'shapes' || (byShapes && !cover)) && Boolean(found.tile?.shapes.length);
    if (cover === 'cell' || !(wantsShapes || isMoved || (large && cover === 'picture'))) return undefined;
    const foot =
      orientation === 'oblique'
        ? view.toScreen({ x: -0.5, y: 0.5 })
        : { x: -tileSize.width / 2, y: tileSize.height / 2 };
    const picture = pictureOf(found, bits, foot, size, view);
    const inCells = (outline: Outline): Outline => moved(outline, (corner) => snap(view.toCells(corner)));
    if (wantsShapes) {
      const outlines = picture.shapes().map(inCells);
      if (cover === 'shapes' || large || isMoved) return { ownCell: false, outlines };
      // A tile that fills its cell blocks it, however small its shape. A shape may also reach into other cells.
      const reaching = outlines.filter(
        ({ corners }) => upright && corners.some((corner) => Math.max(Math.abs(corner.x), Math.abs(corner.y)) >= 1),
      );
      return reaching.length > 0 ? { ownCell: true, outlines: reaching } : undefined;
    }
    const ground = inCells({ shape: 'rectangle', corners: picture.ground });
    if (large) return cover === 'picture' ? { ownCell: false, outlines: [ground] } : undefined;
    // A picture that is moved by exactly half a cell stays with its own.
    const middle = middleOf(ground.corners);
    return {
      ownCell: false,
      outlines: [{ shape: 'point', corners: [{ x: middle.x * 0.9999, y: middle.y * 0.9999 }] }],
    };
  };
  return { large, footprint };
}

function objectPicture(object: WholeObject, view: View): Picture {
  const image = imageSize(object.found, view);
  const size = { width: object.width || image.width, height: object.height || image.height };
  const { objectalignment = 'unspecified' } = object.found.tileset ?? {};
  const usual = view.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const alignment = objectalignment === 'unspecified' ? usual : objectalignment;
  const x = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? -size.width : -size.width / 2;
  const y = alignment.startsWith('top') ? size.height : alignment.startsWith('bottom') ? 0 : size.height / 2;
  return pictureOf(object.found, (object.gid ?? 0) & (FLIPPED_ACROSS | FLIPPED_DOWN), { x, y }, size, view);
}

/**
 * An object's outline in the map's cells or, with `collisions`, the collision shapes of its tile. It is drawn `shift`
 * pixels from its place, and `start` is added to every corner.
 */
export function placeObject(
  object: WholeObject,
  view: View,
  shift: Point,
  start: Point,
  collisions = false,
): Outline[] {
  const { x = 0, y = 0, rotation = 0 } = object;
  const { unit, overhang } = view;
  const picture = object.gid ? objectPicture(object, view) : undefined;
  const own: Outline = picture
    ? { shape: 'rectangle', corners: picture.ground }
    : moved(drawnOutline(object), (corner) => view.toScreen({ x: corner.x / unit.x, y: corner.y / unit.y }));
  const angle = unitVectorAt(rotation % 360);
  const position = { x: x / unit.x - overhang.x + start.x, y: y / unit.y - overhang.y + start.y };
  return (picture && collisions ? picture.shapes() : [own]).map((outline) =>
    moved(outline, (corner) => snap(plus(position, view.toCells(plus(rotated(corner, angle), shift))))),
  );
}
