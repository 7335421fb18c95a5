import { checkInteger, checkName, checkOptions } from '../../arguments.js';
import { type Point, SIDES, type Size } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import type { Terrain } from '../../grid/terrain.js';
import type { Marker } from '../level.js';
import { OPAQUE_PROPERTY, TERRAIN_PROPERTY } from './properties.js';

/** How to write a grid for Tiled. */
export interface TiledMapOptions {
  /** A cell's size in pixels. 16 by default. */
  readonly tileSize?: number | Size;
  /** Markers, to be written as objects on their cells. */
  readonly markers?: readonly Marker[];
  /** The path, from the map's folder, at which you save `writeTiledImage`. Without it, tiles have no pictures. */
  readonly image?: string;
}

function tileSizeOf(options: TiledMapOptions): Size {
  checkOptions('options', options, ['tileSize', 'markers', 'image']);
  const { tileSize = 16 } = options;
  const { width, height } = typeof tileSize === 'object' ? tileSize : { width: tileSize, height: tileSize };
  return { width: checkInteger('tileSize', width, 1), height: checkInteger('tileSize', height, 1) };
}

function propertyList(properties: Readonly<Record<string, unknown>>): object[] {
  return Object.entries(properties)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => {
      if (typeof value === 'boolean') return { name, type: 'bool', value };
      if (typeof value === 'number') return { name, type: (value | 0) === value ? 'int' : 'float', value };
      return { name, type: 'string', value: typeof value === 'string' ? value : JSON.stringify(value) };
    });
}

function tileOf({ name, cost, opaque, enterFrom }: Terrain, id: number): object {
  const shut = SIDES.filter((side) => !enterFrom.includes(side)).map((side) => [`ge_collide_${side}`, true]);
  const properties = {
    [TERRAIN_PROPERTY]: name,
    [OPAQUE_PROPERTY]: opaque,
    ge_collide: cost === Infinity,
    ge_cost: cost === Infinity || cost === 1 ? undefined : cost,
    ...Object.fromEntries(shut),
  };
  return { id, properties: propertyList(properties) };
}

function objectOf({ name, type, shape, cell, points, rect, properties }: Marker, id: number, tile: Size): object {
  const pixels = (x: number, y: number): Point => ({ x: x * tile.width, y: y * tile.height });
  const common = { id, name, type, rotation: 0, visible: true, properties: propertyList(properties) };
  if (shape === 'rectangle' || shape === 'ellipse') {
    const size = { width: rect.width * tile.width, height: rect.height * tile.height };
    return { ...common, ...pixels(rect.x, rect.y), ...size, ellipse: shape === 'ellipse' || undefined };
  }
  const outline = shape === 'point' || points.map(({ x, y }) => pixels(x - cell.x, y - cell.y));
  return { ...common, ...pixels(cell.x + 0.5, cell.y + 0.5), width: 0, height: 0, [shape]: outline };
}

/** Writes a grid as a `.tmj` file, with a tile for each terrain. It reads back with the same terrains in every cell. */
export function writeTiledMap(grid: Grid, options: TiledMapOptions = {}): string {
  const tile = tileSizeOf(options);
  const { markers = [], image } = options;
  const { width, height, terrains } = grid;
  const tileSize = { tilewidth: tile.width, tileheight: tile.height };
  const picture = image !== undefined && {
    image: checkName('image', image),
    imagewidth: terrains.length * tile.width,
    imageheight: tile.height,
    columns: terrains.length,
  };
  const objectsByLayer = new Map<string, object[]>(markers.map(({ layer }) => [layer, []]));
  for (const [index, marker] of markers.entries()) {
    objectsByLayer.get(marker.layer)?.push(objectOf(marker, index + 1, tile));
  }
  const layers = [
    { type: 'tilelayer', name: 'terrain', width, height, data: Array.from(grid.codes, (code) => code + 1) },
    ...[...objectsByLayer].map(([name, objects]) => ({ type: 'objectgroup', name, draworder: 'topdown', objects })),
  ];
  const tileset = { firstgid: 1, name: 'terrains', ...tileSize, margin: 0, spacing: 0, columns: 0, ...picture };
  const map = {
    type: 'map',
    version: '1.8',
    orientation: 'orthogonal',
    renderorder: 'right-down',
    infinite: false,
    width,
    height,
    ...tileSize,
    nextlayerid: layers.length + 1,
    nextobjectid: markers.length + 1,
    tilesets: [{ ...tileset, tilecount: terrains.length, tiles: terrains.map(tileOf) }],
    layers: layers.map((layer, index) => ({ id: index + 1, x: 0, y: 0, opacity: 1, visible: true, ...layer })),
  };
  return `${JSON.stringify(map)}\n`;
}

function colorOf({ name, cost }: Terrain, code: number): string {
  if (name === 'floor' || name === 'wall') return name === 'floor' ? '#f4f1ea' : '#2f3a4a';
  const bytes = [67, 113, 29].map((step) => (cost === Infinity ? 40 : 130) + ((code * step) % 110));
  return `#${bytes.map((byte) => byte.toString(16)).join('')}`;
}

/** Writes the picture for the tileset of `writeTiledMap`, as SVG: a plain colour for each terrain. */
export function writeTiledImage(grid: Grid, options: TiledMapOptions = {}): string {
  const { width, height } = tileSizeOf(options);
  const tiles = grid.terrains.map(
    (terrain, code) =>
      `<rect x="${code * width}" width="${width}" height="${height}" fill="${colorOf(terrain, code)}"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${tiles.length * width}" height="${height}">${tiles.join('')}</svg>\n`;
}
