import { readStage, writeStage } from '../games/index.js';
import { checkRect } from '../grid/geometry.js';
import { Grid, type Terrains } from '../grid/grid.js';
import { gridFromData, gridToData } from '../grid/grid-data.js';
import { areaOf } from './markers.js';
import type { InlineLevel } from './schema.js';

type DrawnLevel = Extract<InlineLevel, { rows: unknown }>;

const MOST_DRAWN_CELLS = 1 << 16;
const SPARE_CHARACTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** A file's terrains, in which a cost of null stands for Infinity. */
export function terrainsFrom(terrains: DrawnLevel['terrains']): Terrains | undefined {
  const entries = Object.entries(terrains ?? {}).map(([name, { cost, ...rest }]) => [
    name,
    cost === undefined ? rest : { ...rest, cost: cost ?? Infinity },
  ]);
  return terrains && Object.fromEntries(entries);
}

/** The grid that an inline level describes. */
export function gridOfLevel(level: InlineLevel): Grid {
  const grid =
    'grid' in level
      ? gridFromData(level.grid)
      : Grid.fromRows(level.rows, { legend: level.legend, terrains: terrainsFrom(level.terrains) });
  for (const [index, marker] of (level.markers ?? []).entries()) {
    for (const block of areaOf(marker)) checkRect(`markers[${index}]`, block, grid);
  }
  return grid;
}

/** A grid as a scenario's `level`, with all its terrains: as rows if it is small enough to read, and else packed. */
export function inlineLevel(grid: Grid): InlineLevel {
  const { width, height, codes } = grid;
  const packed = gridToData(grid);
  const usual = gridToData(Grid.from({ width: 1, height: 1 })).terrains;
  if (width * height > MOST_DRAWN_CELLS || packed.terrains.length > usual.length + SPARE_CHARACTERS.length) {
    return { grid: packed };
  }
  const characters = ['.', '#', ...usual.slice(2).map(({ name }) => name)];
  const legend: [string, string][] = [];
  for (const { name } of packed.terrains.slice(usual.length)) {
    const isFree = (character: string): boolean =>
      SPARE_CHARACTERS.includes(character) && !characters.includes(character);
    const character = [name[0], ...SPARE_CHARACTERS].find(isFree) as string;
    characters.push(character);
    legend.push([character, name]);
  }
  const own = packed.terrains.filter((terrain, code) => JSON.stringify(terrain) !== JSON.stringify(usual[code]));
  const row = (y: number): string =>
    Array.from(codes.subarray(y * width, (y + 1) * width), (code) => characters[code]).join('');
  return {
    rows: Array.from({ length: height }, (_, y) => row(y)),
    ...(legend.length > 0 && { legend: Object.fromEntries(legend) }),
    ...(own.length > 0 && { terrains: Object.fromEntries(own.map(({ name, ...rest }) => [name, rest])) }),
  };
}

/** A stage file as a scenario's `level`. `name` is for errors. */
export function inlineStage(text: string, name: string): { stage: string[] } {
  return { stage: writeStage(readStage(text, name)).trimEnd().split('\n') };
}
