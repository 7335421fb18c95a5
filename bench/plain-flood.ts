import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Grid, Point } from 'gridwits';

/**
 * The yardstick for whole-map work: a breadth-first search in four directions over one padded typed array, in which
 * a wall is -2 and a cell not yet reached is -1. The function that this returns floods from a cell, and gives a reader
 * of the steps to each cell, or -1.
 */
export function plainFlood(grid: Grid): (from: Point) => (to: Point) => number {
  const stride = grid.width + 2;
  const blank = new Int32Array(stride * (grid.height + 2)).fill(-2);
  const steps = new Int32Array(blank.length);
  const queue = new Int32Array(blank.length);
  const indexOf = ({ x, y }: Point): number => (y + 1) * stride + x + 1;
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) if (grid.terrainAt(x, y).cost < Infinity) blank[indexOf({ x, y })] = -1;
  }
  return (from) => {
    steps.set(blank);
    let tail = 1;
    queue[0] = indexOf(from);
    steps[queue[0]] = 0;
    for (let head = 0; head < tail; head++) {
      const cell = queue[head];
      const next = steps[cell] + 1;
      if (steps[cell + 1] === -1) {
        steps[cell + 1] = next;
        queue[tail++] = cell + 1;
      }
      if (steps[cell - 1] === -1) {
        steps[cell - 1] = next;
        queue[tail++] = cell - 1;
      }
      if (steps[cell + stride] === -1) {
        steps[cell + stride] = next;
        queue[tail++] = cell + stride;
      }
      if (steps[cell - stride] === -1) {
        steps[cell - stride] = next;
        queue[tail++] = cell - stride;
      }
    }
    return (to) => Math.max(-1, steps[indexOf(to)]);
  };
}

/**
 * One flood in milliseconds: the least of many from the open cell `from`. It is timed in a process of its own, because
 * V8 makes the loop twice as fast if it is the only flood there and is not compiled while it runs.
 */
export function floodTime(grid: Grid, from: Point): number {
  const script = fileURLToPath(new URL('flood-process.ts', import.meta.url));
  const input = JSON.stringify({ matrix: toMatrix(grid), from });
  return Number(
    execFileSync(process.execPath, [...process.execArgv, '--no-use-osr', script], { input, encoding: 'utf8' }),
  );
}

/** The grid as the peers take it: rows of 0 for floor and 1 for wall. */
export function toMatrix(grid: Grid): number[][] {
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => Number(grid.terrainAt(x, y).cost === Infinity)),
  );
}
