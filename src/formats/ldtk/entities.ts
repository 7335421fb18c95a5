import type { Point } from '../../grid/geometry.js';
import { isRecord } from '../documents.js';
import { cellAt, type PlacedObject } from '../markers.js';
import { rectangleCorners } from '../shapes.js';
import type { Frame, Layer } from './layers.js';
import type { EntityData } from './schema.js';

/** Puts an entity on the grid, which may have another cell size and origin than the entity's layer. */
export function placeEntity(entity: EntityData, layer: Layer, grid: Frame): PlacedObject {
  const { __identifier: type, __pivot: pivot, px, width = layer.tileSize, height = layer.tileSize } = entity;
  const toCells = (x: number, y: number): Point => ({
    x: (x + layer.origin.x - grid.origin.x) / grid.tileSize,
    y: (y + layer.origin.y - grid.origin.y) / grid.tileSize,
  });
  const asCell = (value: unknown): Point | undefined => {
    if (!isRecord(value) || !Number.isFinite(value.cx) || !Number.isFinite(value.cy)) return undefined;
    return cellAt(toCells((Number(value.cx) + 0.5) * layer.tileSize, (Number(value.cy) + 0.5) * layer.tileSize), grid);
  };
  const fields = entity.fieldInstances.map(({ __identifier: name, __value: value }) => ({
    name,
    value: Array.isArray(value) ? value.map((item) => asCell(item) ?? item) : (asCell(value) ?? value),
    route: Array.isArray(value) ? value.flatMap((item) => asCell(item) ?? []) : [],
  }));
  const name = fields.find((field) => /^name$/i.test(field.name))?.value;
  const corners = rectangleCorners(px[0] - pivot[0] * width, px[1] - pivot[1] * height, width, height);
  return {
    name: typeof name === 'string' ? name : '',
    type,
    layer: layer.name,
    properties: Object.fromEntries(fields.map((field) => [field.name, field.value])),
    shape: 'rectangle',
    corners: corners.map(({ x, y }) => toCells(x, y)),
    // A pivot on the right or bottom edge stands on the line between two cells, and belongs to the one inside.
    anchor: toCells(px[0] - Number(pivot[0] === 1), px[1] - Number(pivot[1] === 1)),
    route: fields.find((field) => field.route.length > 0)?.route,
  };
}
