import { expect, test } from 'vitest';
import { Grid, Pathfinder } from '../../src/index.js';
import { randomScene, seeds } from '../field/random-maps.js';
import { SlowMover } from '../support/slow-paths.js';

test('cellsWithin lists what a plain Dijkstra reaches, cheapest first', () => {
  for (const seed of seeds(150)) {
    const { grid, options, point, cells, random, edit } = randomScene(seed, 11);
    const finder = new Pathfinder(grid, { ...options, precompute: seed % 4 === 0 });
    finder.findPath(point(), point());
    edit();
    const from = point();
    const budget = random.pick([0, 3, 7.77, Infinity]);
    const costs = new SlowMover(grid, options).costsFrom(from);
    const expected = cells
      .map((cell, place) => ({ ...cell, cost: costs[place] }))
      .filter(({ cost }) => cost < Infinity && cost <= budget + 1e-9);
    const reached = finder.cellsWithin(from, budget);
    const byPlace = (list) => list.map(({ x, y, cost }) => `${x},${y}: ${cost.toFixed(8)}`).sort();
    expect(byPlace(reached), `seed ${seed}`).toEqual(byPlace(expected));
    expect(reached).toEqual([...reached].sort((a, b) => a.cost - b.cost));
    expect(new Pathfinder(grid, options).cellsWithin(from, budget)).toEqual(reached);
  }
});

test('a budget covers steps whose sum rounds above it', () => {
  const finder = new Pathfinder(Grid.fromRows(['.....']), { costs: { floor: 0.1 } });
  expect(finder.cellsWithin({ x: 0, y: 0 }, 0.3)).toHaveLength(4);
});

test('cellsWithin takes avoided cells for walls', () => {
  for (const seed of seeds(100)) {
    const { grid, options, point } = randomScene(seed, 11);
    const finder = new Pathfinder(grid, { ...options, size: 1 });
    const from = point();
    const avoid = Array.from({ length: 12 }, point).filter(({ x, y }) => x !== from.x || y !== from.y);
    const reached = finder.cellsWithin(from, 6, { avoid });
    for (const { x, y } of avoid) grid.set(x, y, 'wall');
    expect(reached, `seed ${seed}`).toEqual(finder.cellsWithin(from, 6));
  }
});
