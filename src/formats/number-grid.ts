import { refuse, show } from '../arguments.js';
import { Grid } from '../grid/grid.js';
import type { LevelOptions, Reading, WallChoice } from './level.js';
import { LevelError, WallRuleError } from './level-error.js';

const MOST_CHOICES = 32;

/** A number for each cell, rows first. */
export interface NumberGrid {
  readonly width: number;
  readonly height: number;
  readonly values: Int32Array;
}

/** A spreadsheet's column and row numbers are numbers too, and would pass for a line of walls. */
function checkForNumbering(file: string, { width, height, values }: NumberGrid): void {
  const start = values[0];
  if (start !== 0 && start !== 1) return;
  const counts = (length: number, stride: number): boolean =>
    length >= 4 && Array.from({ length }).every((_, index) => values[index * stride] === start + index);
  const [across, down] = [height > 1 && counts(width, 1), width > 1 && counts(height, width)];
  if (!across && !down) return;
  const isLabel = (cell: number): boolean => (across && cell < width) || (down && cell % width === 0);
  if (!values.every((value, cell) => value === 0 || value === 1 || isLabel(cell))) return;
  const [line, length, labels] = across ? ['row', width, 'column'] : ['column', height, 'row'];
  const advice = `remove the ${across && down ? 'column and row' : labels} numbers`;
  throw new LevelError(file, `the first ${line} counts from ${start} to ${start + length - 1}; ${advice}`);
}

function someValues(values: Int32Array): number[] {
  const found = new Set<number>();
  for (let cell = 0; cell < values.length && found.size < MOST_CHOICES; cell++) found.add(values[cell]);
  return [...found].sort((a, b) => a - b);
}

/** Turns the numbers of a CSV or JSON grid into terrains. */
export function readNumberGrid(
  file: string,
  format: Reading['format'],
  numbers: NumberGrid,
  { wallValues, legend, terrains }: LevelOptions,
): Reading {
  const { width, height, values } = numbers;
  checkForNumbering(file, numbers);
  const choices = someValues(values).map(
    (value): WallChoice => ({ description: `cells that hold ${value}`, options: { wallValues: [value] } }),
  );
  const toNumber = (name: string, value: string | number): number =>
    /^-?\d+$/.test(String(value)) ? Number(value) : refuse(name, value, `an integer, as ${file} holds numbers`);
  const walls = wallValues && new Set(wallValues.map((value) => toNumber('a value in wallValues', value)));
  // Tiled numbers its tiles from 0, and so writes -1 for none.
  const empty = values.includes(-1) ? -1 : 0;
  if (!walls && !legend && !values.includes(empty) && choices.length > 1) {
    throw new WallRuleError(file, 'no cell holds 0 or -1, so it is not known what is floor', [], choices);
  }

  const grid = Grid.from({ width, height, terrains });
  const named =
    legend &&
    new Map(Object.entries(legend).map(([key, name]) => [toNumber('a key of legend', key), grid.codeOf(name)]));
  const [floor, wall] = [grid.codeOf('floor'), grid.codeOf('wall')];
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    grid.codes[cell] = named?.get(value) ?? ((walls ? walls.has(value) : value !== empty) ? wall : floor);
  }
  const rule = wallValues
    ? `cells that hold ${wallValues.map(show).join(' or ')}`
    : `every number but ${empty === 0 ? '0' : '-1, which is an empty cell in Tiled’s export'}`;
  return {
    format,
    grid,
    choices,
    walls: {
      description: legend ? `${rule}, unless the legend names it` : rule,
      source: walls || legend ? 'option' : empty === 0 ? 'format' : 'convention',
      options: wallValues ? { wallValues } : {},
    },
  };
}
