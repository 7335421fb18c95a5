import { show } from '../../arguments.js';
import type { Point } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import { checkShape } from '../documents.js';
import type { LevelOptions, Reading } from '../level.js';
import { LevelError } from '../level-error.js';
import type { LinkedFiles } from '../linked-files.js';
import { toMarker } from '../markers.js';
import { passedOver, summarize } from '../wall-rules.js';
import { WallShapes } from '../wall-shapes.js';
import { type Layer, readLayers } from './layers.js';
import { readObjects } from './objects.js';
import { placeObject } from './placement.js';
import { type MapData, mapSchema } from './schema.js';
import { paintTiles, unsupportedProperties } from './terrains.js';
import { type Tile, Tilesets } from './tilesets.js';
import { type Contents, chooseWallRule, type WallRule } from './wall-rule.js';

const SQUARE_ORIENTATIONS: readonly string[] = ['orthogonal', 'isometric', 'oblique'];

function checkOrientation(file: string, { orientation }: MapData): void {
  if (SQUARE_ORIENTATIONS.includes(orientation)) return;
  const known = orientation === 'hexagonal' || orientation === 'staggered';
  const problem = known
    ? `it is a ${orientation} map, whose cells do not neighbour each other as those of a square grid do`
    : `it has the unknown orientation ${show(orientation)}`;
  throw new LevelError(file, `${problem}; only ${SQUARE_ORIENTATIONS.join(', ')} maps are supported`);
}

async function readContents(file: string, map: MapData, layers: Layer[], files: LinkedFiles): Promise<Contents> {
  const tilesets = await Tilesets.read(file, map.tilesets, files);
  const tiles = new Map<number, Tile>();
  const failures = new Set<LevelError>();
  for (const layer of layers) {
    for (const number of layer.used) {
      const { tile, failure } = tilesets.find(number);
      if (tile) tiles.set(number, tile);
      if (failure) failures.add(failure);
    }
  }
  const objects = await readObjects(file, layers, tilesets, files);
  return { file, layers, objects, tilesets, tiles, failures: [...failures] };
}

/** The grid is drawn where its walls are: with the lowest tile layer that has some, or else with their object layer. */
function wallShift(layers: readonly Layer[], rule: WallRule): { shift: Point; warnings: string[] } {
  const hasWalls = (layer: Layer): boolean =>
    rule.layers.has(layer) || [...layer.used].some((number) => rule.tiles.has(number));
  const [first, ...others] = layers.filter((layer) => layer.kind === 'tiles' && hasWalls(layer));
  const shift = (first ?? [...rule.layers][0])?.shift ?? { x: 0, y: 0 };
  const warnings = others
    .filter((layer) => layer.shift.x !== shift.x || layer.shift.y !== shift.y)
    .map(
      (layer) => `the layer ${show(layer.path)} has another offset than ${show(first.path)}, which gives the origin`,
    );
  return { shift, warnings };
}

/** Whether a layer has a tile on a cell that is not wall. */
function coversFloor({ chunks }: Layer, grid: Grid, offset: Point): boolean {
  const solid = grid.terrains.map(({ cost }) => cost === Infinity);
  return chunks.some(({ tiles, x, y, width }) => {
    const corner = (y - offset.y) * grid.width + x - offset.x;
    const cellOf = (at: number): number => corner + Math.floor(at / width) * grid.width + (at % width);
    return tiles.some((tile, at) => tile !== 0 && !solid[grid.codes[cellOf(at)]]);
  });
}

/** Reads a Tiled map, given in the shape of Tiled's JSON. */
export async function readTiled(
  file: string,
  document: unknown,
  options: LevelOptions,
  files: LinkedFiles,
): Promise<Reading> {
  const map = checkShape(file, 'the map', mapSchema, document);
  checkOrientation(file, map);
  const { layers, bounds } = readLayers(file, map);
  const contents = await readContents(file, map, layers, files);
  const rule = chooseWallRule(contents, options);
  const grid = paintTiles(contents, rule, bounds, options.costProperty);

  const { shift, warnings } = wallShift(layers, rule);
  const offset = { x: bounds.x, y: bounds.y };
  const shapes = new WallShapes(file, grid);
  const markers = contents.objects.map((object) => {
    const placed = placeObject(object, map, offset, shift);
    if (rule.objects.has(object)) shapes.paint(placed, grid.codes, grid.codeOf('wall'));
    return toMarker(placed, grid);
  });
  const addsWall = (layer: Layer): boolean =>
    coversFloor(layer, grid, offset) ||
    contents.objects.some((object) => object.layer === layer && !rule.objects.has(object));
  const { tilewidth: width, tileheight: height } = map;
  return {
    format: 'tiled',
    grid,
    tileSize: width === height ? width : { width, height },
    origin: { x: offset.x * width + shift.x, y: offset.y * height + shift.y },
    offset,
    markers,
    walls: rule.report,
    choices: rule.choices,
    layers: layers.map(summarize),
    warnings: [
      ...passedOver(rule.untaken, layers, addsWall),
      ...rule.warnings,
      ...warnings,
      ...unsupportedProperties(contents),
    ],
  };
}
