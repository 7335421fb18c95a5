// A selection as it is typed in a shell: `layer=Ground,property=collides,top`, or JSON where that cannot say it.
import { isDeepStrictEqual } from 'node:util';
import { InvalidArgumentError } from 'commander';
import type { LevelTerrain, Selection } from '../../formats/level.js';
import { listOf } from '../../formats/names.js';
import { SELECTION_KEYS } from '../../formats/selection/check.js';

const SWITCHES = ['shapes', 'top', 'invert', 'opaque'];
const NUMBERS = ['tile', 'value', 'cost', 'speed'];

/** The value of a part. A switch that is written without one is on. */
function parseValue(key: string, text = 'true'): unknown {
  const word = text.trim().toLowerCase();
  if (SWITCHES.includes(key) && (word === 'true' || word === 'false')) return word === 'true';
  if (key === 'cost' && /^inf(inity)?$/.test(word)) return Infinity;
  return NUMBERS.includes(key) && /^-?\d*\.?\d+$/.test(word) ? Number(word) : text;
}

function parseParts(text: string, keys: readonly string[]): Record<string, unknown> {
  const parts: Record<string, unknown> = {};
  for (const part of text.split(',')) {
    const [, negated, key, stated] = /^\s*(not\.)?(\w*)\s*(?:=(.*))?$/s.exec(part) ?? [];
    if (!keys.includes(key) || (stated === undefined && !SWITCHES.includes(key))) {
      throw new InvalidArgumentError(
        `Expected parts such as layer=Ground,tile=7 with the keys ${keys.join(', ')}; or JSON.`,
      );
    }
    const value = parseValue(key, stated);
    const [target, item] = negated ? ['not', { [key]: value }] : [key, value];
    parts[target] = target in parts ? [...listOf(parts[target]), item] : item;
  }
  return parts;
}

/** Parses a selection. A key that is repeated makes a list, and `not.` before a key leaves out what that picks. */
export function parseSelection(text: string): Selection {
  if (!text.trimStart().startsWith('{'))
    return parseParts(
      text,
      SELECTION_KEYS.filter((key) => key !== 'not'),
    );
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`Expected valid JSON (${(error as Error).message}).`);
  }
}

/**
 * Parses `mud,cost=4,layer=Swamp`, and adds it to the terrains given earlier. A name that is repeated gains a
 * selection.
 */
export function parseTerrain(text: string, earlier: Record<string, LevelTerrain> = {}): Record<string, LevelTerrain> {
  const [, name, rest] = /^([^,=]+),(.+)$/s.exec(text) ?? [];
  if (!rest)
    throw new InvalidArgumentError('Expected a name, its cost and a selection, such as mud,cost=4,layer=Swamp.');
  const { cost, speed, opaque, ...selection } = parseParts(rest, [
    'cost',
    'speed',
    'opaque',
    ...SELECTION_KEYS.filter((key) => key !== 'not'),
  ]);
  const before = Object.hasOwn(earlier, name) ? earlier[name] : {};
  const where = [...listOf(before.where), ...(Object.keys(selection).length > 0 ? [selection] : [])];
  const given = Object.entries({ cost, speed, opaque, where: where.length > 0 ? where : undefined });
  return { ...earlier, [name]: { ...before, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) } };
}

/** The text that `parseSelection` reads as this selection. */
export function selectionText(selection: Selection): string {
  const partsOf = (one: Selection, prefix = ''): string[] =>
    Object.entries(one).flatMap(([key, value]) =>
      key === 'not'
        ? listOf<Selection>(value).flatMap((other) => partsOf(other, 'not.'))
        : listOf(value).map((item) => prefix + (item === true ? key : `${key}=${item}`)),
    );
  const text = partsOf(selection).join(',');
  try {
    if (isDeepStrictEqual(parseSelection(text), selection)) return text;
  } catch {
    // A name has a comma in it.
  }
  return JSON.stringify(selection);
}
