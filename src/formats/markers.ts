import type { Point, Size } from '../grid/geometry.js';
import type { Marker } from './level.js';
import { boxAround, crossings, fillPolygon, firstCentre, type Outline } from './shapes.js';

/** An object of a file, placed on the grid. */
export interface PlacedObject extends Outline, Pick<Marker, 'name' | 'type' | 'layer' | 'properties'> {
  /** Where it stands, if not at its centre. */
  readonly anchor?: Point;
  /** Where it goes from there. */
  readonly route?: readonly Point[];
}

/** The cell at a place, or the nearest one on the grid. */
export function cellAt({ x, y }: Point, size: Size): Point {
  return {
    x: Math.max(0, Math.min(size.width - 1, Math.floor(x))),
    y: Math.max(0, Math.min(size.height - 1, Math.floor(y))),
  };
}

/** The middle of a shape's widest part at half its height: unlike a centroid, it is inside an L or a U. */
function centreOf(corners: readonly Point[], size: Size): Point {
  const { left, top, right, bottom } = boxAround(corners);
  const centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const edges = crossings(corners, cellAt(centre, size).y + 0.5);
  let widest = 0;
  for (let edge = 0; edge < edges.length; edge += 2) {
    if (edges[edge + 1] - edges[edge] <= widest) continue;
    widest = edges[edge + 1] - edges[edge];
    centre.x = (edges[edge] + edges[edge + 1]) / 2;
  }
  return centre;
}

function coveredCells(corners: readonly Point[], cell: Point, size: Size): Point[] {
  const cells: Point[] = [];
  fillPolygon(corners, size, (y, left, right) => {
    for (let x = left; x < right; x++) cells.push({ x, y });
  });
  return cells.some(({ x, y }) => x === cell.x && y === cell.y) ? cells : [...cells, cell];
}

/** Gives an object its cells. */
export function toMarker(object: PlacedObject, { width, height }: Size): Marker {
  const { name, type, layer, shape, properties, corners, anchor, route = [] } = object;
  const size = { width, height };
  const open = shape === 'point' || shape === 'polyline';
  const cell = cellAt(anchor ?? (open ? corners[0] : centreOf(corners, size)), size);
  const drawn = shape === 'polyline' || shape === 'polygon';
  const points = (drawn ? corners : [cell, ...route]).map((point) => cellAt(point, size));

  const box = boxAround(corners);
  const first = { x: firstCentre(box.left, width), y: firstCentre(box.top, height) };
  const last = { x: firstCentre(box.right, width) - 1, y: firstCentre(box.bottom, height) - 1 };
  const coversSome = !open && first.x <= last.x && first.y <= last.y;
  const block = boxAround(shape === 'polyline' ? points : coversSome ? [cell, first, last] : [cell]);

  // Worked out when first read: a file may hold thousands of markers as large as the map.
  let cells: Point[] | undefined;
  return {
    name: name || type,
    type,
    layer,
    shape,
    properties,
    cell,
    points,
    rect: { x: block.left, y: block.top, width: block.right - block.left + 1, height: block.bottom - block.top + 1 },
    get cells() {
      cells ??= shape === 'polyline' ? points : coversSome ? coveredCells(corners, cell, size) : [cell];
      return cells;
    },
    outside: open
      ? box.right < 0 || box.bottom < 0 || box.left > width || box.top > height
      : box.right <= 0 || box.bottom <= 0 || box.left >= width || box.top >= height,
  };
}
