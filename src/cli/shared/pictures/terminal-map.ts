import { stripVTControlCharacters } from 'node:util';
import { boxAround } from '../../../formats/shapes.js';
import type { Point, Rect, Size } from '../../../grid/geometry.js';
import type { Grid } from '../../../grid/grid.js';
import { cellText, columns, hasColors, paint } from '../output.js';
import { INKS, type Ink } from './palette.js';
import { latticeLines, latticeSizes } from './terminal-lattice.js';
import { halfBlockLine, wideLine } from './terminal-styles.js';

/** Cells drawn over the map. They show even where one character stands for many cells. */
export interface Mark {
  /** Without cells, the mark only explains an ink of the map in the key. */
  readonly cells?: readonly Point[];
  readonly ink: Ink;
  readonly label: string;
}

const MOST_LINES = 48;
const MARGIN = 6;

/** The whole map if it fits, or else the part around the cells of interest. */
function viewOf(map: Size, room: Size, focus: readonly Point[]): Rect {
  const fits = map.width <= room.width && map.height <= room.height;
  if (fits || focus.length === 0) return { x: 0, y: 0, width: map.width, height: map.height };
  const { left, top, right, bottom } = boxAround(focus);
  const [x, y] = [Math.max(0, left - 2 * MARGIN), Math.max(0, top - MARGIN)];
  const width = Math.min(map.width, right + 1 + 2 * MARGIN) - x;
  return { x, y, width, height: Math.min(map.height, bottom + 1 + MARGIN) - y };
}

/** A block of more cells than this on a side is judged by evenly spaced samples. */
const MOST_SAMPLES = 12;

/** The commonest ink of a block. */
function commonestInk(map: Size, { x: left, y: top, width, height }: Rect, inkAt: (cell: number) => Ink): Ink {
  const inks: Ink[] = [];
  const counts: number[] = [];
  // Odd strides see both parts of a pattern that alternates.
  const [across, down] = [width, height].map((side) => Math.ceil(side / MOST_SAMPLES) | 1);
  for (let y = top; y < top + height; y += down) {
    for (let x = left; x < left + width; x += across) {
      const ink = inkAt(y * map.width + x);
      const place = inks.indexOf(ink);
      if (place >= 0) counts[place]++;
      else counts[inks.push(ink) - 1] = 1;
    }
  }
  return inks[counts.indexOf(Math.max(...counts))];
}

/** An ink for each block of `scale` cells. */
function shrink(map: Size, view: Rect, scale: Size, inkAt: (cell: number) => Ink): Ink[][] {
  return Array.from({ length: Math.ceil(view.height / scale.height) }, (_, row) =>
    Array.from({ length: Math.ceil(view.width / scale.width) }, (_, column) => {
      const [x, y] = [view.x + column * scale.width, view.y + row * scale.height];
      if (scale.width * scale.height === 1) return inkAt(y * map.width + x);
      const width = Math.min(scale.width, view.x + view.width - x);
      return commonestInk(map, { x, y, width, height: Math.min(scale.height, view.y + view.height - y) }, inkAt);
    }),
  );
}

/**
 * Draws a map small enough for a terminal, with a key. `inkAt` takes a cell's index; later marks cover earlier ones.
 */
export function drawMap(
  map: Grid,
  inkAt: (cell: number) => Ink,
  ownMarks: readonly Mark[],
  focus: readonly Point[] = [],
): string[] {
  const colored = hasColors();
  const room = { width: columns(), height: MOST_LINES * 2 };
  const ends = map.links.flatMap(({ from, to }) => [from, to]);
  const marks: Mark[] = [{ cells: ends, ink: INKS.link, label: 'link' }, ...ownMarks];
  const lattices = latticeSizes(map).flatMap((cell) => {
    const space = { width: Math.floor(room.width / cell.width) - 1, height: Math.floor(room.height / cell.height) };
    const part = viewOf(map, space, focus);
    return part.width <= space.width && part.height <= space.height ? [{ cell, part }] : [];
  });
  const lattice = lattices.find(({ part }) => part.width === map.width && part.height === map.height) ?? lattices[0];
  const view = lattice?.part ?? viewOf(map, room, focus);
  const factor = Math.max(Math.ceil(view.width / room.width), Math.ceil(view.height / room.height));
  // A character is about twice as high as wide. Plain text that has to shrink anyway makes up for that.
  const scale = { width: factor, height: colored || factor === 1 ? factor : factor * 2 };
  const rows = shrink(map, view, scale, inkAt);
  for (const { cells = [], ink } of marks) {
    for (const { x, y } of cells) {
      const row = rows[Math.floor((y - view.y) / scale.height)];
      const column = Math.floor((x - view.x) / scale.width);
      if (row?.[column]) row[column] = ink;
    }
  }

  let lines: string[];
  const wide = lattice !== undefined || (view.width * 2 <= room.width && view.height <= MOST_LINES);
  if (lattice) lines = latticeLines(map, view, rows, lattice.cell, colored);
  else if (!colored) lines = rows.map((row) => row.map((ink) => ink.character).join(''));
  else if (wide) lines = rows.map(wideLine);
  else lines = rows.flatMap((row, y) => (y % 2 === 0 ? [halfBlockLine(row, rows[y + 1])] : []));

  const sample = (ink: Ink): string =>
    colored ? wideLine([{ ...ink, lettered: wide && ink.lettered }]) : ink.character;
  const key = marks.filter(({ cells }) => cells?.length !== 0).map(({ ink, label }) => `${sample(ink)} ${label}`);
  if (lattice && map.hasEdges) {
    const crossable = lines.some((line) => line.includes("'"));
    key.unshift(`| thin wall${crossable ? "  ' one that can be crossed" : ''}`);
  }
  const last = { x: view.x + view.width - 1, y: view.y + view.height - 1 };
  const notes = [
    ...(view.width < map.width || view.height < map.height ? [`cells ${cellText(view)} to ${cellText(last)}`] : []),
    ...(factor > 1 ? [`shrunk: ${scale.width}×${scale.height} cells to a point`] : []),
    ...(!lattice && map.geometry.hex ? ['hexes drawn as squares'] : []),
    ...(!lattice && map.hasEdges ? ['no room for thin walls'] : []),
    ...(map.wrap ? [`wraps in ${map.wrap === 'both' ? 'x and y' : map.wrap}`] : []),
  ];
  const footer = [...key.reverse(), ...(notes.length > 0 ? [paint('dim', `(${notes.join('; ')})`)] : [])];
  return [...lines, ...fillLines(footer, room.width)];
}

/** Puts as many items on each line as fit. */
function fillLines(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}  ${item}`;
    if (lines.length > 0 && stripVTControlCharacters(longer).length <= width) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines;
}
