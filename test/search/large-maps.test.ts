import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMovingAiScenario } from '../../src/formats/index.js';
import { Grid, type Path, Pathfinder, Random } from '../../src/index.js';
import { loadLevel } from '../../src/node/index.js';
import { sharedFolder } from '../support/shared-files.js';

const costOf = (path: Path) => ('cost' in path ? path.cost : path.status);

/** One corridor that winds from the top-left cell through every other row. */
function winding(width: number, height: number) {
  const grid = Grid.from({ width, height });
  for (let y = 1; y < height; y += 2) grid.fill({ x: y % 4 === 1 ? 0 : 1, y, width: width - 1, height: 1 }, 'wall');
  return grid;
}

test('a route of eight million steps on the largest grid', () => {
  const path = new Pathfinder(winding(4096, 4096)).findPath({ x: 0, y: 0 }, { x: 0, y: 4094 });
  expect(path).toMatchObject({ status: 'found', cost: 2048 * 4095 + 4094, waypoints: { length: 4096 } });
});

test.each([
  [32768, 7, { x: 0, y: 6 }],
  [3, 32767, { x: 0, y: 32766 }],
])('the longest sides work by jumps and by steps: %i×%i', (width, height, to) => {
  const grid = winding(width, height);
  const cost = ((height + 1) / 2) * (width - 1) + height - 1;
  for (const options of [{}, { diagonals: 'no-corners', precompute: true }] as const) {
    const finder = new Pathfinder(grid, options);
    expect(costOf(finder.findPath({ x: 0, y: 0 }, to))).toBe(cost);
    const path = finder.findPath(to, { x: 0, y: 0 }, { fewestTurns: true });
    expect(path.status === 'found' && path.cells().length).toBe(cost + 1);
  }
});

test('costs at both limits on one map', () => {
  const terrains = { rail: { cost: 0.001 }, tar: { cost: 1e6 } };
  const grid = Grid.fromRows(['rrtrr', 'rrtr.'], { legend: { r: 'rail', t: 'tar' }, terrains });
  for (const precompute of [false, true]) {
    expect(costOf(new Pathfinder(grid, { precompute }).findPath({ x: 0, y: 0 }, { x: 4, y: 1 }))).toBeCloseTo(
      1e6 + 1.003,
      6,
    );
  }
});

test.each(['never', 'no-corners'] as const)(
  'costs that barely differ do not make %s expand cells over and over',
  (diagonals) => {
    const random = new Random(1);
    const terrains = { worn: { cost: 0.9999 } };
    const grid = Grid.from({ width: 100, height: 100, terrains, cell: () => random.pick(['floor', 'worn']) });
    expect(new Pathfinder(grid, { diagonals }).findPath({ x: 0, y: 0 }, { x: 99, y: 70 }).work).toBeLessThan(10_000);
  },
);

test('closest, with many goals that are all far off, still ends at the nearest cell', () => {
  const grid = Grid.from({ width: 60, height: 60, cell: (x, y) => (x < 4 && y < 4 ? 'floor' : 'wall') });
  const goals = Array.from({ length: 50 }, (_, place) => ({ x: 59, y: 2 + place }));
  for (const precompute of [false, true]) {
    const path = new Pathfinder(grid, { precompute }).findPath({ x: 0, y: 0 }, goals, { closest: true });
    expect(path).toMatchObject({ status: 'partial', cost: 5 });
  }
});

test('closest, with a thousand goals on an island, jumps to the shore without a flood', () => {
  const grid = Grid.from({ width: 200, height: 200 });
  grid.fill({ x: 100, y: 100, width: 100, height: 100 }, 'wall');
  const goals = Array.from({ length: 1000 }, (_, place) => ({
    x: 150 + (place % 40),
    y: 160 + Math.floor(place / 40),
  }));
  const path = new Pathfinder(grid).findPath({ x: 0, y: 0 }, goals, { closest: true });
  expect(path).toMatchObject({ status: 'partial', cost: 99 + 160 });
  expect(path.work).toBeLessThan(10);
});

test('among scattered walls, where the jump lists overflow and are dropped, answers stay those of a new finder', () => {
  const random = new Random(5);
  const grid = Grid.from({ width: 60, height: 60, cell: () => (random.chance(0.25) ? 'wall' : 'floor') });
  const finder = new Pathfinder(grid, { diagonals: 'no-corners' });
  const cell = () => ({ x: random.integer(0, 59), y: random.integer(0, 59) });
  for (let query = 0; query < 300; query++) {
    const [from, to] = [cell(), cell()];
    expect(finder.findPath(from, to)).toEqual(new Pathfinder(grid, { diagonals: 'no-corners' }).findPath(from, to));
  }
});

const folder = sharedFolder('maps');
for (const file of folder ? readdirSync(folder).filter((name) => name.endsWith('.map')) : []) {
  test(`known lengths on ${file}`, async () => {
    const { grid } = await loadLevel(`${folder}/${file}`);
    const queries = readMovingAiScenario(readFileSync(`${folder}/${file}.scen`, 'utf8'));
    for (const precompute of grid.width > 512 ? [false] : [false, true]) {
      const finder = new Pathfinder(grid, { diagonals: 'no-corners', precompute });
      for (let place = 0; place < queries.length; place += Math.ceil(queries.length / 25)) {
        const { from, to, length } = queries[place];
        expect(Math.abs(Number(costOf(finder.findPath(from, to))) - length)).toBeLessThan(0.011);
      }
    }
  });
}
