import { expect, test } from 'vitest';
import { nearestOpen } from '../../src/field/nearest-open.js';
import { cellsWithin, randomReachable } from '../../src/field/reach.js';
import { Grid } from '../../src/grid/index.js';
import { MoveMap } from '../../src/grid/move-map.js';
import { Regions } from '../../src/grid/regions.js';
import { Random } from '../../src/random.js';
import { SlowMover } from '../support/slow-paths.js';
import { randomScene, seeds } from './random-maps.js';

function pick(map, from, random, regions) {
  map.refresh();
  regions.refresh();
  return randomReachable(map, from, () => random.float(), regions);
}

test('cellsWithin lists what a plain Dijkstra reaches, cheapest first', () => {
  for (const seed of seeds(150)) {
    const { grid, options, point, cells, random, edit } = randomScene(seed, 11);
    const map = new MoveMap(grid, options);
    map.refresh();
    edit();
    const from = point();
    const budget = random.pick([0, 3, 7.77, Infinity]);
    const costs = new SlowMover(grid, options).costsFrom(from);
    const expected = cells
      .map((cell, place) => ({ ...cell, cost: costs[place] }))
      .filter(({ cost }) => cost < Infinity && cost <= budget + 1e-9)
      .sort((a, b) => a.cost - b.cost);
    expect(cellsWithin(map, from, budget), `seed ${seed}`).toEqual(expected);
  }
});

test('a budget covers steps whose sum rounds above it', () => {
  const map = new MoveMap(Grid.fromRows(['.....']), { costs: { floor: 0.1 } });
  expect(cellsWithin(map, { x: 0, y: 0 }, 0.3)).toHaveLength(4);
});

test('nearestOpen is the nearest place where the body fits, the first in reading order on a tie', () => {
  for (const seed of seeds(300)) {
    const { grid, options, point, cells } = randomScene(seed);
    grid.fill({ x: 0, y: 0, width: Math.ceil(grid.width * 0.7), height: grid.height - 1 }, 'wall');
    const mover = new SlowMover(grid, options);
    const from = point();
    const gap = ({ x, y }) => (x - from.x) ** 2 + (y - from.y) ** 2;
    const [expected] = cells.filter((cell) => mover.fits(cell)).sort((a, b) => gap(a) - gap(b));
    expect(nearestOpen(new MoveMap(grid, options), from), `seed ${seed}`).toEqual(expected);
  }
});

test('randomReachable picks a reachable cell, and the same one whatever was asked before', () => {
  for (const seed of seeds(150)) {
    const { grid, options, point, edit } = randomScene(seed, 11);
    const warm = new MoveMap(grid, options);
    const regions = new Regions(warm);
    for (const turn of seeds(4)) {
      edit();
      const from = point();
      const picked = pick(warm, from, new Random(turn), regions);
      const mover = new SlowMover(grid, options);
      const cold = new MoveMap(grid, options);
      expect(picked).toEqual(pick(cold, from, new Random(turn), new Regions(cold)));
      expect(picked !== undefined).toBe(mover.fits(from));
      if (picked) expect(mover.costsFrom(from)[picked.y * grid.width + picked.x]).toBeLessThan(Infinity);
    }
  }
});

test.each([
  ['most of the map', ['..#.', '..#.', '..##']],
  ['a closet', ['..#', '..#', '..#', '###', ...Array(60).fill('...')].map((row) => row.padEnd(40, '.'))],
  ['the foot of a ledge', ['..#.', '..#.', '..#.', 'vv#.', '....']],
])('randomReachable is even over %s', (_, rows) => {
  const grid = Grid.fromRows(rows, { legend: { v: 'ledge' }, terrains: { ledge: { enterFrom: ['down'] } } });
  const map = new MoveMap(grid, {});
  const random = new Random(1);
  const regions = new Regions(map);
  const counts = new Map();
  for (const _ of seeds(3000)) {
    const { x, y } = pick(map, { x: 0, y: 0 }, random, regions);
    counts.set(`${x},${y}`, (counts.get(`${x},${y}`) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 500)).toBeLessThan(80);
});
