import { show } from '../../arguments.js';
import type { Point, Size } from '../../grid/geometry.js';
import type { LayerSummary } from '../level.js';
import { checkLevelSize, LevelError } from '../level-error.js';
import type { ChosenLevel } from './project.js';
import type { EntityData, LayerData } from './schema.js';

const KINDS = { IntGrid: 'int-grid', Entities: 'entities', Tiles: 'tiles', AutoLayer: 'tiles' } as const;
const MAX_LAYERS = 4096;

/** Where a layer's cells lie in the level. Each layer has its own. */
export interface Frame extends Size {
  /** A cell's side, in pixels. */
  readonly tileSize: number;
  readonly origin: Point;
}

/** A layer of any kind. */
export interface Layer extends LayerSummary, Frame {
  /** Calls `visit` for each filled cell, with its IntGrid value, or with 1 for a tile. */
  readonly forEachCell: (visit: (cell: number, value: number) => void) => void;
  /** Its IntGrid values, each with its name if it has one. */
  readonly values: ReadonlyMap<number, string | undefined>;
  /** The number of cells with each value. */
  readonly counts: ReadonlyMap<number, number>;
  readonly entities: readonly EntityData[];
}

function cellsOf(file: string, data: LayerData): Layer['forEachCell'] {
  const { __cWid: width, __cHei: height, __gridSize: tileSize, intGridCsv, intGrid } = data;
  const fail = (problem: string): never => {
    throw new LevelError(file, `the layer ${show(data.__identifier)} ${problem}`);
  };
  if (data.__type === 'IntGrid' && (intGridCsv || !intGrid)) {
    const values = intGridCsv ?? [];
    if (values.length !== width * height) fail(`has ${values.length} cells, but its size calls for ${width * height}`);
    const bad = values.findIndex((value) => typeof value !== 'number' || value >>> 0 !== value);
    if (bad >= 0) fail(`has ${show(values[bad])} in cell ${bad}; expected an integer of 0 or more`);
    return (visit) => {
      for (let cell = 0; cell < values.length; cell++) if (values[cell] !== 0) visit(cell, values[cell] as number);
    };
  }
  const filled = new Map<number, number>();
  if (data.__type === 'IntGrid') {
    for (const { coordId, v } of intGrid ?? []) {
      if (coordId >= width * height) fail(`has a cell ${coordId}, but its size calls for ${width * height}`);
      if (v >= 0) filled.set(coordId, v + 1);
    }
  } else {
    for (const { px } of [...data.gridTiles, ...data.autoLayerTiles]) {
      // Rules may nudge a tile by a few pixels, or stamp one past the edge.
      const [x, y] = px.map((pixels) => Math.round(pixels / tileSize));
      if (x >= 0 && y >= 0 && x < width && y < height) filled.set(y * width + x, 1);
    }
  }
  return (visit) => {
    for (const [cell, value] of filled) visit(cell, value);
  };
}

/** A level's layers, top first. */
export function readLayers(file: string, { data: level, definitions }: ChosenLevel): Layer[] {
  if (level.layerInstances.length > MAX_LAYERS) throw new LevelError(file, `it has more than ${MAX_LAYERS} layers`);
  const definedValues = new Map(definitions.map((layer) => [layer.identifier, layer.intGridValues]));
  return level.layerInstances.map((data) => {
    const { __identifier: name, __cWid: width, __cHei: height, entityInstances: entities } = data;
    checkLevelSize(file, width, height);
    const kind = KINDS[data.__type];
    const forEachCell = cellsOf(file, data);
    const counts = new Map<number, number>();
    forEachCell((_, value) => counts.set(value, (counts.get(value) ?? 0) + 1));
    const values = new Map<number, string | undefined>();
    if (kind === 'int-grid') {
      for (const [index, { value, identifier }] of (definedValues.get(name) ?? []).entries()) {
        values.set(value ?? index + 1, identifier || undefined);
      }
      for (const value of counts.keys()) values.set(value, values.get(value));
    }
    const count = [...counts.values()].reduce((sum, cells) => sum + cells, entities.length);
    const frame = {
      width,
      height,
      tileSize: data.__gridSize,
      origin: { x: data.__pxTotalOffsetX, y: data.__pxTotalOffsetY },
    };
    return { name, path: name, kind, visible: data.visible, count, ...frame, forEachCell, values, counts, entities };
  });
}
