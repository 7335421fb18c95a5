// A map in a terminal with several characters to a cell, which lets rows of hexes be shifted and leaves room for thin
// walls.

import { forEachThinWall } from '../../../debug/cell-shape.js';
import type { Rect, Size } from '../../../grid/geometry.js';
import type { Grid } from '../../../grid/grid.js';
import type { Ink } from './palette.js';
import { joinStyled, wideStyle } from './terminal-styles.js';

/**
 * The sizes, in characters and lines, at which a cell can be drawn, largest first. It is empty if one character a cell
 * is enough.
 */
export function latticeSizes({ geometry, hasEdges }: Grid): Size[] {
  const flat = geometry.hex && !geometry.pointed;
  if (!hasEdges) return geometry.hex ? [{ width: flat ? 3 : 2, height: flat ? 2 : 1 }] : [];
  if (geometry.hex) return [flat ? { width: 6, height: 4 } : { width: 4, height: 2 }];
  return [4, 2].map((width) => ({ width, height: 2 }));
}

/** Draws the cells of a view, given as rows of inks, and the thin walls between them. */
export function latticeLines(grid: Grid, view: Rect, rows: readonly Ink[][], cell: Size, colored: boolean): string[] {
  const { geometry } = grid;
  const [marginX, marginY] = [cell.width >> 1, cell.height >> 1];
  const columnOf = (x: number, y: number): number => (geometry.left(x, y) - view.x) * cell.width + marginX;
  const lineOf = (x: number, y: number): number => (geometry.top(x, y) - view.y) * cell.height + marginY;
  const canvas = Array.from({ length: (view.height + 2) * cell.height }, () =>
    Array.from({ length: (view.width + 2) * cell.width }, (): [style: string, text: string] => ['', ' ']),
  );
  for (let y = view.y; y < view.y + view.height; y++) {
    for (let x = view.x; x < view.x + view.width; x++) {
      const ink = rows[y - view.y][x - view.x];
      const [column, line] = [columnOf(x, y), lineOf(x, y)];
      const [left, top] = [column - ((cell.width - 1) >> 1), line - ((cell.height - 1) >> 1)];
      for (const pieces of colored ? canvas.slice(top, top + cell.height) : []) {
        for (const piece of pieces.slice(left, left + cell.width)) piece[0] = wideStyle(ink);
      }
      // The dot shows where cells of the same colour meet.
      canvas[line][column][1] = !colored || ink.lettered ? ink.character : '·';
    }
  }
  forEachThinWall(grid, view, (x, y, direction, { cost }) => {
    const [across, down] = [geometry.moveX[direction], geometry.moveY[direction]];
    const column = columnOf(x, y) + Math.trunc((across * cell.width) / 2);
    const line = canvas[lineOf(x, y) + (down * cell.height) / 2];
    const solid = down === 0 ? '|' : across === 0 ? '-' : across * down > 0 ? '/' : '\\';
    const spread = across === 0 && cell.width > 2 ? 1 : 0;
    for (let place = column - spread; place <= column + spread; place++)
      line[place][1] = cost === Infinity ? solid : "'";
  });
  const isUsed = ([style, text]: [string, string]): boolean => style !== '' || text !== ' ';
  const used = canvas.map((line) => line.slice(0, line.findLastIndex(isUsed) + 1));
  const lines = used.slice(
    used.findIndex((line) => line.length > 0),
    used.findLastIndex((line) => line.length > 0) + 1,
  );
  const indent = Math.min(...lines.filter((line) => line.length > 0).map((line) => line.findIndex(isUsed)));
  return lines.map((line) => {
    const pieces = line.slice(indent);
    return colored
      ? joinStyled(pieces.map(([style, text]) => [style || '\x1b[0m', text]))
      : pieces.map(([, text]) => text).join('');
  });
}
