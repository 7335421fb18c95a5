import { show } from '../../arguments.js';
import { type Rect, SIDES } from '../../grid/geometry.js';
import { Grid } from '../../grid/grid.js';
import { checkCost } from '../../grid/terrain.js';
import { blameFile } from '../level-error.js';
import type { Chunk } from './layers.js';
import { isSet, OPAQUE_PROPERTY, propertyOf, TERRAIN_PROPERTY } from './properties.js';
import type { Tile } from './tilesets.js';
import type { Contents, WallRule } from './wall-rule.js';

/** What the tiles in one cell make of it. */
interface Ground {
  readonly wall: boolean;
  /** 0 where no tile gives one. */
  readonly cost: number;
  /** Bit `d` is set where side `d` cannot be entered. */
  readonly shut: number;
  readonly name?: string;
  readonly opaque?: boolean;
}

const WALL: Ground = { wall: true, cost: 0, shut: 0 };
const FLOOR: Ground = { ...WALL, wall: false };
const UNSUPPORTED = /^ge_(cost_(up|down|left|right)|(cost|collide)_(up|down)-(left|right))$/;

function costOf({ properties }: Tile, number: number, costProperty = 'ge_cost'): number {
  const value = propertyOf(properties, costProperty);
  const cost = typeof value === 'string' && !Number.isNaN(Number(value)) ? Number(value) : value;
  // Tiled gives a new number the value 0, which for grid-engine is no cost at all.
  if (value === undefined || value === '' || (cost === 0 && costProperty === 'ge_cost')) return 0;
  return checkCost(`the property ${show(costProperty)} of tile ${number}`, cost);
}

function groundOf(tile: Tile, number: number, wall: boolean, costProperty?: string): Ground {
  const { properties } = tile;
  const name = properties[TERRAIN_PROPERTY];
  const shut = SIDES.reduce((bits, side, bit) => bits | (Number(isSet(properties[`ge_collide_${side}`])) << bit), 0);
  const ground = { wall, cost: wall ? 0 : costOf(tile, number, costProperty), shut };
  if (typeof name !== 'string' || name === '') return wall ? WALL : ground;
  return { ...ground, name, opaque: isSet(properties[OPAQUE_PROPERTY]) };
}

/** As in grid-engine, the dearest tile of a cell gives its cost, and any tile may shut a side. */
function stack(below: Ground, above: Ground): Ground {
  if (below.wall || above.wall) return above.wall ? above : below;
  const both = { wall: false, cost: Math.max(below.cost, above.cost), shut: below.shut | above.shut };
  const alike = (ground: Ground): boolean => ground.cost === both.cost && ground.shut === both.shut;
  return alike(above) ? above : alike(below) ? below : both;
}

/** Stacks tiles in the cells of a grid, and defines the terrains that come of it. */
class Painter {
  readonly grid: Grid;
  readonly #bounds: Rect;
  /** By terrain code. */
  readonly #grounds = new Map<number, Ground>();
  readonly #codes = new Map<string, number>();

  constructor(bounds: Rect) {
    this.grid = Grid.from({ width: bounds.width, height: bounds.height });
    this.#bounds = bounds;
    this.#codeOf(FLOOR);
    this.#codeOf(WALL);
  }

  /** `results` holds, for each tile and each terrain below it, the terrain that they make; -1 until that is known. */
  paint(
    chunk: Chunk,
    grounds: ReadonlyMap<number, Ground>,
    results: Map<Ground, Int16Array>,
    otherwise?: Ground,
  ): void {
    const { codes, width } = this.grid;
    const { tiles } = chunk;
    let previous = 0;
    let ground: Ground | undefined;
    let result: Int16Array | undefined;
    for (let row = 0, at = 0; row < chunk.height; row++) {
      const start = (chunk.y + row - this.#bounds.y) * width + chunk.x - this.#bounds.x;
      for (let cell = start; cell < start + chunk.width; cell++, at++) {
        if (tiles[at] === 0) continue;
        if (tiles[at] !== previous) {
          previous = tiles[at];
          ground = grounds.get(previous) ?? otherwise;
          result = ground && results.get(ground);
          if (ground && !result) {
            result = new Int16Array(256).fill(-1);
            results.set(ground, result);
          }
        }
        if (!ground || !result) continue;
        const below = codes[cell];
        if (result[below] < 0) result[below] = this.#codeOf(stack(this.#grounds.get(below) as Ground, ground));
        codes[cell] = result[below];
      }
    }
  }

  #codeOf(ground: Ground): number {
    const cost = ground.wall ? Infinity : ground.cost || 1;
    const enterFrom = SIDES.filter((_, bit) => !((ground.shut >> bit) & 1));
    const plain = cost === Infinity ? 'wall' : cost === 1 ? 'floor' : String(cost);
    const described = ground.shut ? `${plain} from ${enterFrom.join(' or ') || 'nowhere'}` : plain;
    const key = JSON.stringify([ground.name ?? described, described]);
    const known = this.#codes.get(key);
    // Floor and wall are there before any tile is, but a written tile may say otherwise of their opacity.
    if (ground.name === described) this.grid.defineTerrain(described, { cost, enterFrom, opaque: ground.opaque });
    if (known !== undefined) return known;
    // A written name holds only for the terrain that it was written for: the wall rule or a designer may change that.
    const taken = (name: string): boolean =>
      this.grid.terrains.some((t, code) => t.name === name && this.#grounds.has(code));
    const { name: written = described } = ground;
    const name = taken(written) || /^\d|^floor from /.test(written) ? described : written;
    if (!taken(name)) this.grid.defineTerrain(name, { cost, enterFrom, opaque: ground.opaque ?? ground.wall });
    const code = this.grid.codeOf(name);
    if (!this.#grounds.has(code)) this.#grounds.set(code, ground);
    this.#codes.set(key, code);
    return code;
  }
}

/** Builds the grid from a map's tile layers: their walls, costs and one-way cells. */
export function paintTiles(contents: Contents, rule: WallRule, bounds: Rect, costProperty?: string): Grid {
  return blameFile(contents.file, () => {
    const grounds = new Map<number, Ground>();
    for (const [number, tile] of contents.tiles) {
      const ground = groundOf(tile, number, rule.tiles.has(number), costProperty);
      if (ground.wall || ground.cost > 0 || ground.shut > 0 || ground.name) grounds.set(number, ground);
    }
    const painter = new Painter(bounds);
    const [none, results] = [new Map<number, Ground>(), new Map<Ground, Int16Array>()];
    for (const layer of contents.layers) {
      for (const chunk of layer.chunks) {
        if (rule.layers.has(layer)) painter.paint(chunk, none, results, WALL);
        else if (grounds.size > 0) painter.paint(chunk, grounds, results);
      }
    }
    return painter.grid;
  });
}

/** A warning for each of grid-engine's properties that a terrain cannot hold. */
export function unsupportedProperties({ tiles }: Contents): string[] {
  const names = [...tiles.values()].flatMap(({ properties }) =>
    Object.keys(properties).filter((name) => UNSUPPORTED.test(name) && isSet(properties[name])),
  );
  return [...new Set(names)].map((name) => {
    const reason = name.includes('cost')
      ? 'a cell costs the same from all sides'
      : 'a diagonal step follows its two sides';
    return `the property ${show(name)} is not applied: ${reason}`;
  });
}
