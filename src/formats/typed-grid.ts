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
function isTitle(line: string, row: string, separator: Separator, legend: LevelOptions['legend']): boolean {
  if (separator !== '') {
    const fields = fieldsOf(line, separator);
    const numbers = fields.filter(isInteger).length;
    const otherLength = fields.length !== fieldsOf(row, separator).length;
    if (!/\p{L}/u.test(line)) return false;
    return numbers === 0 || (/\p{L}{3}/u.test(line) && numbers * 2 <= fields.length && otherLength);
  }
  const text = line.trim();
  const letters = [...text.slice(0, 500).matchAll(/\p{L}/gu)].filter(([letter]) => !legend?.[letter]).length;
  if (letters < 2 || !/\p{L}{2}/u.test(text)) return false;
  if (text.length !== row.trim().length) return letters * 2 > Math.min(text.length, 500) || /\s/.test(text);
  const word = letters * 2 > text.length && new Set(text).size > 2 && !/[.#]/.test(text);
  return word || (/\s/.test(text) && !legend?.[' ']);
}

const namesCharacters = ({ legend = {} }: LevelOptions): boolean => Object.keys(legend).some((key) => !isInteger(key));

/** Reads rows as characters if they have `.` or `#` for cells, and otherwise as numbers. */
export function readRows(file: string, rows: readonly Line[], separator: Separator, options: LevelOptions): Reading {
  if (separator !== '' && fieldsOf(rows[0].text, separator).some((field) => field === '.' || field === '#')) {
    // An empty or a long cell becomes one unknown character, to be refused in its own column.
    const joined = (text: string): string =>
      fieldsOf(text, separator)
        .map((field) => (field.length === 1 ? field : '␣'))
        .join('');
    return readTextRows(
      file,
      rows.map(({ text, number }) => ({ text: joined(text), number })),
      options,
    );
  }
  const digits = rows.every((row) => !/[.#]/.test(row.text)) && rows.some((row) => /[01]/.test(row.text));
  if (separator === '' && (namesCharacters(options) || !digits)) return readTextRows(file, rows, options);
  return readNumberGrid(file, 'csv', readNumberRows(file, rows, separator), options);
}

/** Reads a grid that someone typed or a spreadsheet saved: characters or numbers, a row a line. */
export function readTypedGrid(file: string, text: string, options: LevelOptions): Reading {
  const rows: Line[] = [];
  for (const line of linesOf(text)) {
    if (/^[\s,;"]*$|^```/.test(line.text)) continue;
    if (rows.push(line) > MAX_SIDE + MOST_TITLE_LINES) {
      throw new LevelError(file, `the map has more than ${MAX_SIDE} rows, which is the limit`, line.number);
    }
  }
  const sample = (rows.findLast((row) => !/\p{L}{2}/u.test(row.text)) ?? rows.at(-1))?.text;
  if (sample === undefined) throw new LevelError(file, 'the map is empty');
  const { legend } = options;
  const separator = namesCharacters(options) ? '' : separatorOf(sample);
  const warnings: string[] = [];
  while (rows.length > 1 && warnings.length < MOST_TITLE_LINES && isTitle(rows[0].text, sample, separator, legend)) {
    warnings.push(`line ${rows.shift()?.number} was taken as a title`);
  }
  if (separator !== '' && [/^ *[,;]/, /[,;] *$/].some((edge) => rows.every(({ text }) => edge.test(text)))) {
    warnings.push('empty columns at the edge were left out');
  }
  return { ...readRows(file, rows, separator, options), warnings };
}
