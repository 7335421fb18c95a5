import { show } from '../../../arguments.js';
import { readJson } from '../../../formats/documents.js';
import { linesOf } from '../../../formats/file-text.js';
import { LevelError } from '../../../formats/level-error.js';
import { fieldsOf } from '../../../formats/plain/csv.js';
import type { Size } from '../../../grid/geometry.js';
import { MOST_COST } from '../../../grid/terrain.js';

interface Row {
  readonly fields: readonly string[];
  readonly line?: number;
}

/** A number as people and spreadsheets write it, or NaN. An empty field is 0. */
const numberOf = (field: string): number => (/^inf(inity)?$/i.test(field) ? Infinity : Number(field.replace(',', '.')));

function jsonRows(list: unknown[], width: number): Row[] {
  const text = (value: unknown): string =>
    value === null ? 'inf' : typeof value === 'number' ? `${value}` : show(value);
  if (list.every(Array.isArray)) return list.map((row) => ({ fields: row.map(text) }));
  const rows = Math.ceil(list.length / width);
  return Array.from({ length: rows }, (_, y) => ({ fields: list.slice(y * width, (y + 1) * width).map(text) }));
}

function textRows(text: string, { width, height }: Size): Row[] {
  const lines = [...linesOf(text, /[\S\t]/)];
  // Where a comma marks the decimals, a semicolon or a tab parts the fields.
  const last = lines.findLast((line) => /\d/.test(line.text))?.text ?? lines[0]?.text ?? '';
  const separator =
    /[;\t]/.exec(last)?.[0] ?? /[,|]/.exec(last)?.[0] ?? (width > 1 && /^\s*\d+\s*$/.test(last) ? '' : /\s+/);
  const rows = lines.map(({ text, number }) => {
    const fields = fieldsOf(text, separator, true);
    while (fields.length > width && fields.at(-1) === '') fields.pop();
    return { fields, line: number };
  });
  const isTitle = ({ fields }: Row): boolean => fields.some((field) => Number.isNaN(numberOf(field)));
  while (rows.length > height && isTitle(rows[0])) rows.shift();
  // A spreadsheet saves an empty row as separators, which only the count of rows can tell from a row of zeros.
  const filled = rows.filter(({ fields }) => fields.some((field) => field !== ''));
  return rows.length > height && filled.length === height ? filled : rows;
}

/**
 * Reads an extra cost for each cell of a map: rows of numbers or of digits, or a JSON list of either rows or numbers.
 */
export function readCostFile(file: string, text: string, map: Size): Float64Array {
  const { width, height } = map;
  const isJson = /^\s*\[\s*[[\dn-]/.test(text);
  const rows = isJson ? jsonRows(readJson(file, text) as unknown[], width) : textRows(text, map);
  if (rows.length !== height)
    throw new LevelError(file, `it has ${rows.length} rows; expected ${height}, as the level has`);
  const costs = new Float64Array(width * height);
  rows.forEach(({ fields, line }, y) => {
    if (fields.length !== width) {
      throw new LevelError(file, `row ${y} has ${fields.length} numbers; expected ${width}, as the level has`, line);
    }
    for (let x = 0; x < width; x++) {
      const cost = numberOf(fields[x]);
      if (!(cost >= 0 && (cost <= MOST_COST || cost === Infinity))) {
        const expected = `a number from 0 to ${MOST_COST}, or inf`;
        throw new LevelError(file, `the cost of ${x},${y} is ${show(fields[x])}; expected ${expected}`, line);
      }
      costs[y * width + x] = cost;
    }
  });
  return costs;
}
