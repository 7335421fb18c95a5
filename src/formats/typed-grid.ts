import { MAX_SIDE } from '../grid/grid.js';
import { fieldsOf, isInteger, readNumberRows, type Separator, separatorOf } from './csv.js';
import { type Line, linesOf } from './file-text.js';
import type { LevelOptions, Reading } from './level.js';
import { LevelError } from './level-error.js';
import { readNumberGrid } from './number-grid.js';
import { readTextRows } from './text-rows.js';

const MOST_TITLE_LINES = 10;

/**
 * Whether a line above the rows is a title or column names. A first row with a slip in it must not pass for one, or
 * it would vanish without a word: so a title is mostly letters, or has a word and another shape than the rows.
 */
function isTitle(line: string, lastRow: string, separator: Separator, legend: LevelOptions['legend']): boolean {
  if (separator !== '') {
    const fields = fieldsOf(line, separator);
    const numbers = fields.filter(isInteger).length;
    const otherLength = fields.length !== fieldsOf(lastRow, separator).length;
    if (!/\p{L}/u.test(line)) return false;
    return numbers === 0 || (/\p{L}{3}/u.test(line) && numbers * 2 <= fields.length && otherLength);
  }
  const text = line.trim();
  const letters = [...text.slice(0, 500).matchAll(/\p{L}/gu)].filter(([letter]) => !legend?.[letter]).length;
  if (letters < 2 || !/\p{L}{2}/u.test(text)) return false;
  if (text.length !== lastRow.trim().length) return letters * 4 >= Math.min(text.length, 500) || /\s/.test(text);
  return /\s/.test(text) && !legend?.[' '];
}

const namesCharacters = ({ legend = {} }: LevelOptions): boolean => Object.keys(legend).some((key) => !isInteger(key));

/** Reads rows as numbers if they have a separator or are made of 0 and 1, and otherwise as characters. */
export function readRows(file: string, rows: readonly Line[], separator: Separator, options: LevelOptions): Reading {
  const digits = rows.every((row) => !/[.#]/.test(row.text)) && rows.some((row) => /[01]/.test(row.text));
  if (separator === '' && (namesCharacters(options) || !digits)) return readTextRows(file, rows, options);
  return readNumberGrid(file, 'csv', readNumberRows(file, rows, separator), options);
}

/** Reads a grid that someone typed or a spreadsheet saved: characters or numbers, a row a line. */
export function readTypedGrid(file: string, text: string, options: LevelOptions): Reading {
  const rows: Line[] = [];
  for (const line of linesOf(text)) {
    if (/^[\s,;"]*$/.test(line.text)) continue;
    if (rows.push(line) > MAX_SIDE + MOST_TITLE_LINES) {
      throw new LevelError(file, `the map has more than ${MAX_SIDE} rows, which is the limit`, line.number);
    }
  }
  const last = rows.at(-1);
  if (!last) throw new LevelError(file, 'the map is empty');
  const { legend } = options;
  const separator = namesCharacters(options) || /^\s*[.#]\S*\s*$/.test(last.text) ? '' : separatorOf(rows);
  const warnings: string[] = [];
  while (rows.length > 1 && warnings.length < MOST_TITLE_LINES && isTitle(rows[0].text, last.text, separator, legend)) {
    warnings.push(`line ${rows.shift()?.number} was taken as a title`);
  }
  return { ...readRows(file, rows, separator, options), warnings };
}
