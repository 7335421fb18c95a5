import { expect, test } from 'vitest';
import { cellsWithin } from '../../src/field/reach.js';
import { Grid } from '../../src/grid/index.js';
import { MoveMap } from '../../src/grid/move-map.js';
import { SlowMover } from '../support/slow-paths.js';
import { randomScene, seeds } from './random-maps.js';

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
