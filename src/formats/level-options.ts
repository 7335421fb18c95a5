import { checkBoolean, checkInteger, checkName, checkOptions, refuse } from '../arguments.js';
import { createTerrain } from '../grid/terrain.js';
import type { LevelOptions } from './level.js';
import { LevelError } from './level-error.js';
import type { Load } from './linked-files.js';

/** How to read a level, and the files that it refers to. */
export interface ReadLevelOptions extends LevelOptions {
  /** Gives a tileset, template or level file. Its path is already joined to the folder of the level's `name`. */
  readonly load?: Load;
}

const OPTIONS_BY_KIND = {
  'a Tiled map': ['wallLayer', 'wallProperty', 'wallShapes', 'costProperty'],
  'an LDtk level': ['wallLayer', 'wallValues', 'level'],
  'a Moving AI map': ['legend'],
  'a plain grid': ['wallValues', 'legend'],
} satisfies Record<string, (keyof LevelOptions)[]>;
const PARTICULAR = [...new Set(Object.values(OPTIONS_BY_KIND).flat())];

function checkList(name: string, list: unknown, checkItem: (name: string, item: unknown) => void): void {
  if (!Array.isArray(list) || list.length === 0) refuse(name, list, 'a list that is not empty');
  for (const [index, item] of list.entries()) checkItem(`${name}[${index}]`, item);
}

function checkNameOrNumber(name: string, value: unknown): void {
  if (!Number.isInteger(value) && (typeof value !== 'string' || value === ''))
    refuse(name, value, 'a name or an integer');
}

/** Requires known options of the right types. */
export function checkLevelOptions(options: ReadLevelOptions): void {
  checkOptions('options', options, [...PARTICULAR, 'terrains', 'load']);
  const { wallLayer, wallProperty, wallShapes, wallValues, costProperty, level, legend, terrains, load } = options;
  // A layer's name may be empty.
  if (wallLayer !== undefined && typeof wallLayer !== 'string') checkList('wallLayer', wallLayer, checkName);
  if (wallProperty !== undefined) checkList('wallProperty', [wallProperty].flat(), checkName);
  if (wallShapes !== undefined) checkBoolean('wallShapes', wallShapes);
  if (wallValues !== undefined) checkList('wallValues', wallValues, checkNameOrNumber);
  if (costProperty !== undefined) checkName('costProperty', costProperty);
  if (level !== undefined) (typeof level === 'number' ? checkInteger : checkName)('level', level, 0);
  if (legend !== undefined) checkOptions('legend', legend);
  if (terrains !== undefined) checkOptions('terrains', terrains);
  for (const [name, terrain] of Object.entries(terrains ?? {})) createTerrain(name, terrain);
  if (load !== undefined && typeof load !== 'function') refuse('load', load, 'a function');
}

/** Refuses an option that means nothing for this kind of file, so that none is ignored. */
export function checkOptionsApply(file: string, kind: keyof typeof OPTIONS_BY_KIND, options: LevelOptions): void {
  const known: readonly string[] = OPTIONS_BY_KIND[kind];
  const stray = PARTICULAR.find(
    (name) => options[name] !== undefined && options[name] !== false && !known.includes(name),
  );
  if (stray) throw new LevelError(file, `${stray} does not apply to ${kind}, which takes ${known.join(', ')}`);
}
