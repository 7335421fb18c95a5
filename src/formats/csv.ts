import { show } from '../arguments.js';
import { type Grid, MAX_SIDE } from '../grid/grid.js';
import type { Line } from './file-text.js';
import { checkLevelSize, LevelError } from './level-error.js';
import type { NumberGrid } from './number-grid.js';
import { checkRowLength, writeCells } from './text-rows.js';

const MOST_FIELDS = 1 << 16;

/** What stands between the cells of a row: the empty text where each character is a cell. */
export type Separator = string | RegExp;

/** What stands between the cells of a row that is no title. */
export function separatorOf(row: string): Separator {
  const sample = row.trim();
  // A slip in a row of characters is no separator.
  if (/^[.#2-9]{2}/.test(sample) && /[.#]{2}|#/.test(sample)) return '';
  for (const separator of [';', ',', '\t', '|']) if (sample.includes(separator)) return separator;
  if (/^-?\d\S*\s+-?\d/.test(sample) && !/[.#]{2}|#/.test(sample)) return /\s+/;
  return /^["-]/.test(sample) ? ',' : '';
}

/** A row's cells, without quotes, spaces or the empty columns at its end. */
export function fieldsOf(text: string, separator: Separator): string[] {
  const row = separator === '\t' ? text : text.trim();
  const fields = row.split(separator, MOST_FIELDS).map((field) => {
    const bare = field.trim();
    return bare.length > 1 && bare[0] === '"' && bare.endsWith('"') ? bare.slice(1, -1).trim() : bare;
  });
  while (fields.at(-1) === '') fields.pop();
  return fields;
}

/** A cell's integer, perhaps as a spreadsheet or NumPy writes one (`1.0`, `1,0`, `1.2e+01`), or else NaN. */
function integerOf(field: string): number {
  if (field.length === 1 && field >= '0' && field <= '9') return Number(field);
  const value = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(field) ? Number(field) : Number(/^(-?\d+),0+$/.exec(field)?.[1]);
  return Number.isInteger(value) && Math.abs(value) <= 0xffffffff ? value : Number.NaN;
}

/** Whether a cell holds an integer. */
export function isInteger(field: string): boolean {
  return !Number.isNaN(integerOf(field));
}

/** Reads rows of integers. */
export function readNumberRows(file: string, rows: readonly Line[], separator: Separator): NumberGrid {
  // A sheet's table may start some columns in.
  const margin = rows.reduce((least, { text }) => {
    if (least === 0) return 0;
    const filled = fieldsOf(text, separator).findIndex((field) => field !== '');
    return filled < 0 ? least : Math.min(least, filled);
  }, MOST_FIELDS);
  const width = fieldsOf(rows[0].text, separator).length - margin;
  if (width > MAX_SIDE)
    throw new LevelError(file, `the row has more than ${MAX_SIDE} cells, which is the limit`, rows[0].number);
  checkLevelSize(file, width, rows.length);
  const values = new Int32Array(width * rows.length);
  rows.forEach((row, y) => {
    const fields = fieldsOf(row.text, separator).slice(margin);
    fields.forEach((field, x) => {
      const value = integerOf(field);
      if (Number.isNaN(value)) {
        const problem = `column ${margin + x + 1} is ${field === '' ? 'empty' : show(field)}`;
        throw new LevelError(file, `${problem}; expected an integer, such as 0 for floor or 1 for wall`, row.number);
      }
      values[y * width + x] = value;
    });
    checkRowLength(file, row, fields.length, rows[0], width);
  });
  return { width, height: rows.length, values };
}

/** Writes a grid as the classic simulator saves one: rows of `0, 1, 0`, where 0 is floor. Other costs are an error. */
export function writeCsv(grid: Grid): string {
  const symbols = grid.terrains.map(({ cost, enterFrom }) => {
    if (cost === Infinity) return '1';
    return cost === 1 && enterFrom.length === 4 ? '0' : undefined;
  });
  return writeCells(grid, symbols, ', ', 'this CSV holds only floor and wall');
}
