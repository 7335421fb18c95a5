import { Grid, Pathfinder, Projection } from 'gridwits';
import { expect, test } from 'vitest';
import { randomScene, seeds } from '../field/random-maps.js';
import { SlowMover } from '../support/slow-paths.js';

const SAMPLES = 197;

/** Whether a step is legal and crosses no thin wall. */
const isFree = (mover, from, to) => mover.stepCost(from, to, false) === mover.costAt(to);

/** Slides a square body along a line in small moves, and adds up the costliest position that it overlaps. */
function slideCost(mover, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const costs = new Map();
  let cost = 0;
  for (let sample = 0.5; sample < SAMPLES; sample++) {
    const [x, y] = [from.x + (dx * sample) / SAMPLES, from.y + (dy * sample) / SAMPLES];
    const ends = (value, change) =>
      [...new Set([Math.floor(value), Math.ceil(value)])].sort((a, b) => (a - b) * change);
    const [columns, rows] = [ends(x, dx), ends(y, dy)];
    const key = `${columns}|${rows}`;
    if (!costs.has(key)) {
      const across = columns.length < 2 || rows.every((y) => isFree(mover, { x: columns[0], y }, { x: columns[1], y }));
      const down = rows.length < 2 || columns.every((x) => isFree(mover, { x, y: rows[0] }, { x, y: rows[1] }));
      const costliest = Math.max(...columns.flatMap((x) => rows.map((y) => mover.costAt({ x, y }))));
      costs.set(key, across && down ? costliest : Infinity);
    }
    cost += (costs.get(key) * Math.hypot(dx, dy)) / SAMPLES;
  }
  return cost;
}

/** Follows a line from hex to hex in small moves, and adds up the hexes that it is in. */
function hexSlideCost(mover, from, to) {
  const view = new Projection(mover.grid);
  const [a, b] = [view.cellToPixel(from), view.cellToPixel(to)];
  let [cost, last] = [0, from];
  for (let sample = 0.5; sample < SAMPLES; sample++) {
    const share = sample / SAMPLES;
    const cell = view.pixelToCell({ x: a.x + (b.x - a.x) * share + 1e-7, y: a.y + (b.y - a.y) * share + 3e-7 });
    if ((cell.x !== last.x || cell.y !== last.y) && !isFree(mover, last, cell)) return Infinity;
    cost += (mover.costAt(cell) * Math.hypot(b.x - a.x, b.y - a.y)) / SAMPLES;
    last = cell;
  }
  return cost;
}

test('each leg is steps of the route itself, or a clear line that is no costlier than the steps it replaces', () => {
  const shortcuts = { square: 0, hex: 0 };
  for (const seed of seeds(1800)) {
    const { grid, options, point } = randomScene(seed, 16);
    if (grid.wrap && Math.min(grid.width, grid.height) < 3) continue;
    const [from, to] = [point(), point()];
    const avoid = [point(), point()].filter((cell) => !new SlowMover(grid, options).covers(from, cell));
    const path = new Pathfinder(grid, options).findPath(from, to, { avoid, smooth: true });
    if (path.status !== 'found') continue;
    const { waypoints } = path;
    const cells = path.cells();
    const mover = new SlowMover(grid, options, avoid);
    const view = new Projection(grid);
    const places = waypoints.map((at) => cells.findIndex(({ x, y }) => x === at.x && y === at.y));
    expect([places[0], places.at(-1)]).toEqual([0, cells.length - 1]);
    for (const { index } of path.links) expect(places).toEqual(expect.arrayContaining([index, index + 1]));
    for (let leg = 1; leg < places.length; leg++) {
      const steps = cells.slice(places[leg - 1], places[leg] + 1);
      const [a, b] = [view.cellToPixel(steps[0]), view.cellToPixel(steps.at(-1))];
      const isOnLine = ({ x, y }) => Math.abs((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)) < 1e-9;
      if (steps.every((cell) => isOnLine(view.cellToPixel(cell)))) continue;
      const square = grid.layout === 'square';
      shortcuts[square ? 'square' : 'hex']++;
      const walked = new SlowMover(grid, { ...options, diagonalCost: undefined }, avoid).walkCost(steps, []);
      const cost = (square ? slideCost : hexSlideCost)(mover, steps[0], steps.at(-1));
      expect(cost, `seed ${seed}`).toBeLessThanOrEqual(walked + 1e-6);
    }
  }
  expect(shortcuts.square).toBeGreaterThan(80);
  expect(shortcuts.hex).toBeGreaterThan(10);
});

const smoothed = (rows, from, to, options = {}) =>
  new Pathfinder(Grid.fromRows(rows), options)
    .findPath(from, to, { smooth: true })
    .waypoints.map(({ x, y }) => `${x},${y}`)
    .join(' ');

test.each([{}, { diagonals: 'no-corners' }, { diagonals: 'no-corners', diagonalCost: 1 }])(
  'open ground is crossed in one line: %o',
  (options) => {
    expect(smoothed(Array(40).fill('.'.repeat(90)), { x: 0, y: 39 }, { x: 89, y: 0 }, options)).toBe('0,39 89,0');
  },
);

test('a road is not traded for a swamp', () => {
  expect(smoothed(['.999', '.999', '....'], { x: 0, y: 0 }, { x: 3, y: 2 })).toBe('0,0 0,2 3,2');
});

test('a run of corner-cutting steps is one leg', () => {
  const rows = ['.###', '#.##', '##.#', '###.'];
  expect(smoothed(rows, { x: 0, y: 0 }, { x: 3, y: 3 }, { diagonals: 'always' })).toBe('0,0 3,3');
});
