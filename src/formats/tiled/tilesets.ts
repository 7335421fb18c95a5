import { checkShape, isRecord } from '../documents.js';
import { LevelError } from '../level-error.js';
import type { LinkedFiles } from '../linked-files.js';
import { type Properties, type TilesetEntry, tilesetSchema } from './schema.js';
import { readTiledDocument } from './tmx.js';

/** What a tileset says of one tile. */
export interface Tile {
  readonly type: string;
  readonly properties: Properties;
  /** Whether it has a collision shape. */
  readonly shaped: boolean;
}

/** A tileset, with the tiles that it says something of by their ids. */
export interface Tileset {
  readonly tileWidth?: number;
  readonly tileHeight?: number;
  /** Which point of a tile object is its position. */
  readonly alignment: string;
  readonly tiles: ReadonlyMap<number, Tile>;
}

function toTileset(file: string, document: unknown): Tileset {
  const data = checkShape(file, 'the tileset', tilesetSchema, document);
  const tiles = new Map<number, Tile>();
  for (const tile of [...data.tileproperties, ...data.tiles]) {
    tiles.set(tile.id, {
      type: tile.type || tile.class || '',
      properties: { ...tiles.get(tile.id)?.properties, ...tile.properties },
      shaped: (tile.objectgroup?.objects.length ?? 0) > 0,
    });
  }
  return { tileWidth: data.tilewidth, tileHeight: data.tileheight, alignment: data.objectalignment, tiles };
}

function parseTileset(file: string, text: string): Tileset {
  const document = readTiledDocument(file, text);
  const isTileset = isRecord(document) && (document.type === 'tileset' || (!document.type && 'tilewidth' in document));
  if (!isTileset) throw new LevelError(file, 'it is not a tileset');
  return toTileset(file, document);
}

/** The tilesets of a map or a template. One that cannot be read is held as its error until something needs it. */
export class Tilesets {
  readonly #ranges: readonly { first: number; tileset: Tileset | LevelError }[];

  private constructor(ranges: { first: number; tileset: Tileset | LevelError }[]) {
    this.#ranges = ranges.sort((a, b) => a.first - b.first);
  }

  static async read(file: string, entries: readonly TilesetEntry[], files: LinkedFiles): Promise<Tilesets> {
    const ranges = [];
    for (const entry of entries) {
      const { firstgid: first, source } = entry;
      const tileset = source ? await files.read('tileset', file, source, parseTileset) : toTileset(file, entry);
      ranges.push({ first, tileset });
    }
    return new Tilesets(ranges);
  }

  /** The tilesets that could be read. */
  get loaded(): Tileset[] {
    return [...new Set(this.#ranges.flatMap(({ tileset }) => (tileset instanceof LevelError ? [] : [tileset])))];
  }

  /** Why the others could not. */
  get failures(): LevelError[] {
    return this.#ranges.flatMap(({ tileset }) => (tileset instanceof LevelError ? [tileset] : []));
  }

  /** What is known of the tile with a number, which has no flip bits. */
  find(number: number): { tileset?: Tileset; tile?: Tile; failure?: LevelError } {
    let [low, high] = [0, this.#ranges.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#ranges[middle].first <= number) low = middle + 1;
      else high = middle;
    }
    if (low === 0) return {};
    const { first, tileset } = this.#ranges[low - 1];
    return tileset instanceof LevelError ? { failure: tileset } : { tileset, tile: tileset.tiles.get(number - first) };
  }
}
