import { show } from '../../arguments.js';
import type { Point, Rect } from '../../grid/geometry.js';
import { checkShape, MAX_DEPTH } from '../documents.js';
import type { LayerSummary } from '../level.js';
import { checkLevelSize, LevelError } from '../level-error.js';
import { rectAround } from '../shapes.js';
import { type LayerData, layerSchema, type MapData, type ObjectData, type Properties } from './schema.js';
import { decodeTiles } from './tile-data.js';

/** The most cells in all tile layers together, at four bytes each. */
const MAX_LAYER_CELLS = 1 << 26;
const MAX_LAYERS = 4096;
const MAX_LAYER_PROPERTIES = 1024;
const MAX_DIFFERENT_TILES = 1 << 20;

const KINDS: ReadonlyMap<string, LayerSummary['kind']> = new Map([
  ['tilelayer', 'tiles'],
  ['objectgroup', 'objects'],
  ['imagelayer', 'image'],
]);

/** A block of a layer's cells. A map of fixed size has one a layer. */
export interface Chunk extends Rect {
  readonly tiles: Uint32Array;
}

/** A layer with what it takes from its groups. */
export interface Layer extends LayerSummary {
  /** How far it is drawn from its place, in pixels. */
  readonly shift: Point;
  readonly properties: Properties;
  readonly chunks: readonly Chunk[];
  /** The numbers of the tiles in its cells. */
  readonly used: ReadonlySet<number>;
  readonly objects: readonly ObjectData[];
}

type Inherited = Pick<Layer, 'path' | 'visible' | 'shift' | 'properties'>;
type StoredChunk = NonNullable<LayerData['chunks']>[number];

interface StoredLayer extends Inherited {
  readonly kind: Layer['kind'];
  readonly data: LayerData;
  readonly chunks: readonly StoredChunk[];
}

function storedChunks(file: string, map: MapData, layer: LayerData): StoredChunk[] {
  const { name, chunks, data, width = map.width, height = map.height } = layer;
  if (chunks && map.infinite) return chunks;
  if (chunks) throw new LevelError(file, `the layer ${show(name)} has chunks, but the map is not infinite`);
  if (map.infinite && (typeof data === 'string' ? !data.trim() : !data?.length)) return [];
  if (data === undefined) throw new LevelError(file, `the layer ${show(name)} has no data`);
  if (!map.infinite && (width !== map.width || height !== map.height)) {
    throw new LevelError(
      file,
      `the layer ${show(name)} is ${width}×${height}, but the map is ${map.width}×${map.height}`,
    );
  }
  checkLevelSize(file, width, height);
  return [{ x: 0, y: 0, width, height, data }];
}

function flatten(file: string, map: MapData): StoredLayer[] {
  const layers: StoredLayer[] = [];
  const visit = (items: readonly unknown[], group: Inherited, depth: number): void => {
    if (depth > MAX_DEPTH) throw new LevelError(file, `its groups are nested more than ${MAX_DEPTH} deep`);
    for (const [index, item] of items.entries()) {
      const data = checkShape(
        file,
        `layer ${index + 1}${depth > 0 ? ` in ${show(group.path)}` : ''}`,
        layerSchema,
        item,
      );
      const kind = KINDS.get(data.type);
      const own = {
        path: depth > 0 ? `${group.path}/${data.name}` : data.name,
        visible: group.visible && data.visible,
        shift: {
          x: group.shift.x + data.offsetx + data.x * map.tilewidth,
          y: group.shift.y + data.offsety + data.y * map.tileheight,
        },
        properties: { ...group.properties, ...data.properties },
      };
      if (Object.keys(own.properties).length > MAX_LAYER_PROPERTIES) {
        throw new LevelError(file, `the layer ${show(own.path)} has more than ${MAX_LAYER_PROPERTIES} properties`);
      }
      if (data.type === 'group') visit(data.layers, own, depth + 1);
      else if (kind) layers.push({ ...own, kind, data, chunks: kind === 'tiles' ? storedChunks(file, map, data) : [] });
      else throw new LevelError(file, `the layer ${show(own.path)} has the unknown type ${show(data.type)}`);
      if (layers.length > MAX_LAYERS) throw new LevelError(file, `it has more than ${MAX_LAYERS} layers`);
    }
  };
  visit(map.layers, { path: '', visible: true, shift: { x: 0, y: 0 }, properties: {} }, 0);
  return layers;
}

/** The block around a chunk's filled cells, if it has any. */
function filledPart({ x, y, width, height, tiles }: Chunk): Rect[] {
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0; column < width; column++, cell++) {
      if (tiles[cell] === 0) continue;
      if (column < left) left = column;
      if (column > right) right = column;
      if (row < top) top = row;
      bottom = row;
    }
  }
  return right < 0 ? [] : [{ x: x + left, y: y + top, width: right - left + 1, height: bottom - top + 1 }];
}

function decode(file: string, map: MapData, stored: StoredLayer): Layer {
  const { data: layer, ...rest } = stored;
  const used = new Set<number>();
  let filled = 0;
  const chunks = stored.chunks.map(({ data, ...block }): Chunk => {
    const part = map.infinite ? `the chunk at (${block.x}, ${block.y}) of ` : '';
    const fail = (problem: string): never => {
      throw new LevelError(file, `${part}the layer ${show(stored.path)} ${problem}`);
    };
    const tiles = decodeTiles(layer, data, block.width * block.height, fail);
    for (let cell = 0, previous = 0; cell < tiles.length; cell++) {
      if (tiles[cell] === 0) continue;
      filled++;
      if (tiles[cell] === previous) continue;
      previous = tiles[cell];
      if (used.add(previous).size > MAX_DIFFERENT_TILES) fail(`has more than ${MAX_DIFFERENT_TILES} different tiles`);
    }
    return { ...block, tiles };
  });
  const objects = stored.kind === 'objects' ? layer.objects : [];
  return { ...rest, name: layer.name, count: filled + objects.length, chunks, used, objects };
}

/** A map's layers, bottom first and without their groups, and the block of the editor's cells that the grid covers. */
export function readLayers(file: string, map: MapData): { layers: Layer[]; bounds: Rect } {
  const header = { x: 0, y: 0, width: map.width, height: map.height };
  if (!map.infinite) checkLevelSize(file, map.width, map.height);
  const stored = flatten(file, map);
  const chunks = stored.flatMap((layer) => layer.chunks);
  const spread = rectAround(chunks) ?? header;
  try {
    checkLevelSize(file, spread.width, spread.height);
  } catch (error) {
    if (chunks.length === 0) throw error;
    const limit = (error as LevelError).problem;
    throw new LevelError(file, `its chunks spread over ${spread.width}×${spread.height} cells: ${limit}`);
  }
  const cells = chunks.reduce((sum, { width, height }) => sum + width * height, 0);
  if (cells > MAX_LAYER_CELLS) {
    throw new LevelError(file, `its layers have ${cells} cells in all; the limit is ${MAX_LAYER_CELLS}`);
  }
  const layers = stored.map((layer) => decode(file, map, layer));
  // Chunks are padded with empty cells, which would give bots a way round the outside of the level.
  const content = map.infinite ? rectAround(layers.flatMap((layer) => layer.chunks).flatMap(filledPart)) : undefined;
  return { layers, bounds: content ?? spread };
}
