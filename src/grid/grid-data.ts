import { checkInteger, checkOptions, refuse } from '../arguments.js';
import type { Rect, Side } from './geometry.js';
import { Grid } from './grid.js';

/** A terrain as JSON. A `cost` of null stands for Infinity. */
export interface TerrainData {
  name: string;
  cost: number | null;
  opaque: boolean;
  enterFrom: Side[];
}

/** A grid as JSON. */
export interface GridData {
  width: number;
  height: number;
  terrains: TerrainData[];
  /** Pairs of a place in `terrains` and a number of cells, rows first. */
  runs: number[];
}

/** Writes a grid, or one block of it, as JSON. */
export function gridToData(grid: Grid, block: Rect = { x: 0, y: 0, width: grid.width, height: grid.height }): GridData {
  const runs: number[] = [];
  for (let y = block.y; y < block.y + block.height; y++) {
    for (let cell = y * grid.width + block.x, end = cell + block.width; cell < end; cell++) {
      if (runs.length > 0 && runs[runs.length - 2] === grid.codes[cell]) runs[runs.length - 1]++;
      else runs.push(grid.codes[cell], 1);
    }
  }
  const terrains = grid.terrains.map(({ name, cost, opaque, enterFrom }) => ({
    name,
    cost: cost === Infinity ? null : cost,
    opaque,
    enterFrom: [...enterFrom],
  }));
  return { width: block.width, height: block.height, terrains, runs };
}

/** Reads what `gridToData` wrote. */
export function gridFromData(data: GridData): Grid {
  checkOptions('grid', data, ['width', 'height', 'terrains', 'runs']);
  const { width, height, terrains, runs } = data;
  if (!Array.isArray(terrains)) refuse('grid.terrains', terrains, 'a list');
  if (!Array.isArray(runs)) refuse('grid.runs', runs, 'a list');
  const grid = Grid.from({ width, height });
  const codes = terrains.map((terrain, index) => {
    checkOptions(`grid.terrains[${index}]`, terrain);
    const { name, cost, ...rest } = terrain;
    grid.defineTerrain(name, { ...rest, cost: cost === null ? Infinity : cost });
    return grid.codeOf(name);
  });
  let filled = 0;
  for (let index = 0; index < runs.length; index += 2) {
    const code = codes[checkInteger(`grid.runs[${index}]`, runs[index], 0, codes.length - 1)];
    const end = filled + checkInteger(`grid.runs[${index + 1}]`, runs[index + 1], 1, width * height - filled);
    grid.codes.fill(code, filled, end);
    filled = end;
  }
  if (filled < width * height) refuse('the number of cells in grid.runs', filled, `${width * height}`);
  return grid;
}
