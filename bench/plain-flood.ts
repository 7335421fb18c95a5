import type { Grid, Point } from 'gridwits';

/**
 * The yardstick for whole-map work: a breadth-first search in four directions over padded typed arrays, which are
 * made once. The function that this returns floods from a cell, and gives a reader of the steps to each cell, or -1.
 */
export function plainFlood(grid: Grid): (from: Point) => (to: Point) => number {
  const stride = grid.width + 2;
  const open = new Uint8Array(stride * (grid.height + 2));
  const steps = new Int32Array(open.length);
  const queue = new Int32Array(open.length);
  const indexOf = ({ x, y }: Point): number => (y + 1) * stride + x + 1;
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) open[indexOf({ x, y })] = Number(grid.terrainAt(x, y).cost < Infinity);
  }
  return (from) => {
    flood(open, steps, queue, stride, indexOf(from));
    return (to) => steps[indexOf(to)];
  };
}

function flood(open: Uint8Array, steps: Int32Array, queue: Int32Array, stride: number, start: number): void {
  steps.fill(-1);
  steps[start] = 0;
  queue[0] = start;
  for (let head = 0, tail = 1; head < tail; head++) {
    const cell = queue[head];
    const next = steps[cell] + 1;
    if (open[cell + 1] !== 0 && steps[cell + 1] < 0) {
      steps[cell + 1] = next;
      queue[tail++] = cell + 1;
    }
    if (open[cell - 1] !== 0 && steps[cell - 1] < 0) {
      steps[cell - 1] = next;
      queue[tail++] = cell - 1;
    }
    if (open[cell + stride] !== 0 && steps[cell + stride] < 0) {
      steps[cell + stride] = next;
      queue[tail++] = cell + stride;
    }
    if (open[cell - stride] !== 0 && steps[cell - stride] < 0) {
      steps[cell - stride] = next;
      queue[tail++] = cell - stride;
    }
  }
}
