import { show } from '../../arguments.js';
import { Grid } from '../../grid/grid.js';
import type { LevelOptions, Reading } from '../level.js';
import { blameFile } from '../level-error.js';
import type { LinkedFiles } from '../linked-files.js';
import { toMarker } from '../markers.js';
import { firstCentre } from '../shapes.js';
import { passedOver, summarize } from '../wall-rules.js';
import { WallShapes } from '../wall-shapes.js';
import { placeEntity } from './entities.js';
import { type Frame, type Layer, readLayers } from './layers.js';
import { chooseLevel } from './project.js';
import { chooseWallRule, type WallRule } from './wall-rule.js';

/** The code of the terrain for a value. One name cannot be both wall and not, so the later gets its layer's in front. */
function terrainFor(grid: Grid, layer: Layer, name: string | undefined, wall: boolean): number {
  if (name === undefined) return grid.codeOf(wall ? 'wall' : 'floor');
  const known = grid.terrains.find((terrain) => terrain.name === name);
  if (known && (known.cost === Infinity) !== wall) return terrainFor(grid, layer, `${layer.name}/${name}`, wall);
  if (!known) grid.defineTerrain(name, wall ? { cost: Infinity, opaque: true } : {});
  return grid.codeOf(name);
}

/** For each of a layer's values that is wall, or each other that has a name, the code of its terrain. */
function terrainsOf(grid: Grid, layer: Layer, rule: WallRule, wall: boolean): Map<number, number> {
  const walls = rule.values.get(layer);
  const values = layer.kind === 'tiles' ? new Map([[1, undefined]]) : layer.values;
  const chosen = [...values].filter(
    ([value, name]) => (walls === 'all' || walls?.has(value) === true) === wall && (wall || name !== undefined),
  );
  return new Map(chosen.map(([value, name]) => [value, terrainFor(grid, layer, name, wall)]));
}

/** Gives each cell of the grid the terrain of the layer's cell under its centre. */
function paintLayer(grid: Grid, frame: Frame, layer: Layer, terrains: ReadonlyMap<number, number>): void {
  const edge = (cell: number, axis: 'x' | 'y', count: number): number =>
    firstCentre((cell * layer.tileSize + layer.origin[axis] - frame.origin[axis]) / frame.tileSize, count);
  const columns = Int32Array.from({ length: layer.width + 1 }, (_, x) => edge(x, 'x', grid.width));
  const rows = Int32Array.from({ length: layer.height + 1 }, (_, y) => edge(y, 'y', grid.height));
  layer.forEachCell((cell, value) => {
    const code = terrains.get(value);
    if (code === undefined) return;
    const [x, y] = [cell % layer.width, Math.floor(cell / layer.width)];
    for (let row = rows[y]; row < rows[y + 1]; row++) {
      grid.codes.fill(code, row * grid.width + columns[x], row * grid.width + columns[x + 1]);
    }
  });
}

/** Whether a layer has an entity, or anything on a cell that is not wall. */
function coversFloor(grid: Grid, frame: Frame, layer: Layer): boolean {
  const covered = Grid.from({ width: grid.width, height: grid.height });
  const wall = covered.codeOf('wall');
  paintLayer(covered, frame, layer, new Map([1, ...layer.values.keys()].map((value) => [value, wall])));
  const solid = grid.terrains.map(({ cost }) => cost === Infinity);
  return layer.entities.length > 0 || covered.codes.some((code, cell) => code === wall && !solid[grid.codes[cell]]);
}

/** Reads one level of an LDtk project, or a level's own file. */
export async function readLdtk(
  file: string,
  document: Record<string, unknown>,
  options: LevelOptions,
  files: LinkedFiles,
): Promise<Reading> {
  const chosen = await chooseLevel(file, document, options.level, files);
  const layers = readLayers(file, chosen);
  const rule = chooseWallRule(file, layers, options);
  // The finest layer with walls gives the grid, so that none of them is lost. Entities are shapes, and fit any grid.
  const withCells = [...rule.values.keys()].filter(({ kind }) => kind !== 'entities');
  const frame = (withCells.length > 0 ? withCells : [...rule.values.keys()]).reduce((finest, layer) =>
    layer.tileSize < finest.tileSize ? layer : finest,
  );
  const grid = Grid.from({ width: frame.width, height: frame.height });
  const shapes = new WallShapes(file, grid);

  blameFile(file, () => {
    // Walls choose their names first and are painted last, over all else; within each, upper layers cover lower ones.
    const [walls, others] = [true, false].map((wall) =>
      layers.map((layer) => ({ layer, terrains: terrainsOf(grid, layer, rule, wall) })).reverse(),
    );
    for (const { layer, terrains } of [...others, ...walls]) {
      if (terrains.size === 0 || layer.count === 0) continue;
      shapes.spend(grid.codes.length / 16);
      paintLayer(grid, frame, layer, terrains);
    }
  });
  const markers = layers.flatMap((layer) =>
    layer.entities.map((entity) => {
      const placed = placeEntity(entity, layer, frame);
      if (rule.values.has(layer)) shapes.paint(placed, grid.codes, grid.codeOf('wall'));
      return toMarker(placed, grid);
    }),
  );

  const addsWall = (layer: Layer): boolean => {
    blameFile(file, () => shapes.spend(grid.codes.length / 16));
    return coversFloor(grid, frame, layer);
  };
  const { data: _data, definitions: _definitions, ...place } = chosen;
  const unasked = options.level === undefined && place.levels.length > 1;
  const which = `no level was chosen, so this is ${show(place.level)}, the first of ${place.levels.length}`;
  return {
    format: 'ldtk',
    grid,
    tileSize: frame.tileSize,
    origin: frame.origin,
    ...place,
    markers,
    walls: rule.report,
    choices: rule.choices,
    layers: layers.map(summarize),
    warnings: [...(unasked ? [which] : []), ...passedOver(rule.untaken, layers, addsWall)],
  };
}
