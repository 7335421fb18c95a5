import { MAX_SIDE } from '../grid/grid.js';
import { fieldsOf, isInteger, readNumberRows, separatorOf } from './csv.js';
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
function isTitle(line: string, lastRow: string, separator: string | RegExp, legend: LevelOptions['legend']): boolean {
  if (separator !== '') {
    const fields = fieldsOf(line, separator);
    const numbers = fields.filter(isInteger).length;
    if (!/\p{L}/u.test(line)) return false;
    return numbers === 0 || (/\p{L}{3}/u.test(line) && numbers * 2 <= fields.length && !sameLength(fields, lastRow));
  }
  const text = line.trim();
  const letters = [...text.slice(0, 500).matchAll(/\p{L}/gu)].filter(([letter]) => !legend?.[letter]).length;
  if (letters < 2 || !/\p{L}{2}/u.test(text)) return false;
  if (text.length !== lastRow.trim().length) return letters * 4 >= Math.min(text.length, 500) || /\s/.test(text);
  return /\s/.test(text) && !legend?.[' '];

  function sameLength(fields: readonly string[], row: string): boolean {
    return fields.length === fieldsOf(row, separator).length;
  }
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
  const characterLegend = Object.keys(legend ?? {}).some((key) => !isInteger(key));
  const separator = characterLegend || /^\s*[.#]\S*\s*$/.test(last.text) ? '' : separatorOf(rows);
  const warnings: string[] = [];
  while (rows.length > 1 && warnings.length < MOST_TITLE_LINES && isTitle(rows[0].text, last.text, separator, legend)) {
    warnings.push(`line ${rows.shift()?.number} was taken as a title`);
  }
  const digitsOnly = rows.every((row) => !/[.#]/.test(row.text)) && rows.some((row) => /[01]/.test(row.text));
  if (separator === '' && (characterLegend || !digitsOnly)) return { ...readTextRows(file, rows, options), warnings };
  const numbers = readNumberRows(file, rows, separator);
  return { ...readNumberGrid(file, 'csv', numbers, options), warnings };
}
