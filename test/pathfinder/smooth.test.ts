import { Grid } from 'gridwits';
import { expect, test } from 'vitest';
import { Field } from '../../src/field/field.js';
import { MoveMap } from '../../src/grid/move-map.js';
import { smooth } from '../../src/search/smooth.js';
import { randomScene, seeds } from '../field/random-maps.js';
import { SlowMover } from '../support/slow-paths.js';

function walk(map, from, to) {
  const field = new Field(map, to);
  const cells = [];
  for (let at = from; at; at = field.next(at.x, at.y)) cells.push(at);
  return cells;
}

/** Slides the body along a line in small steps, and adds up the dearest cell under it. */
function slideCost(mover, from, to) {
  const samples = 397;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  let cost = 0;
  let before = mover.body(from);
  for (let sample = 0.5; sample < samples; sample++) {
    const [x, y] = [from.x + (dx * sample) / samples, from.y + (dy * sample) / samples];
    const places = [Math.floor(x), Math.ceil(x)].flatMap((x) => [Math.floor(y), Math.ceil(y)].map((y) => ({ x, y })));
    cost += (Math.max(...places.map((place) => mover.costAt(place))) * Math.hypot(dx, dy)) / samples;
    if (cost === Infinity) return cost;
    const under = places.flatMap((place) => mover.body(place));
    for (const cell of under.filter((cell) => !before.some(({ x, y }) => x === cell.x && y === cell.y))) {
      const { enterFrom } = mover.grid.terrainAt(cell.x, cell.y);
      const beside = before.some(({ y }) => y === cell.y) && !before.some(({ x }) => x === cell.x);
      const above = before.some(({ x }) => x === cell.x) && !before.some(({ y }) => y === cell.y);
      if (beside && !enterFrom.includes(dx > 0 ? 'left' : 'right')) return Infinity;
      if (above && !enterFrom.includes(dy > 0 ? 'up' : 'down')) return Infinity;
    }
    before = under;
  }
  return cost;
}

test('each leg is steps of the route itself, or a clear line that is no dearer than the steps it replaces', () => {
  let shortcuts = 0;
  for (const seed of seeds(700)) {
    const { grid, options, point } = randomScene(seed, 16);
    const [from, to] = [point(), point()];
    const avoid = [point(), point()].filter((cell) => !new SlowMover(grid, options).covers(from, cell));
    const walled = grid.clone();
    for (const { x, y } of avoid) walled.set(x, y, 'wall');
    const cells = walk(new MoveMap(walled, options), from, to);
    const mover = new SlowMover(grid, options, avoid);
    const map = new MoveMap(grid, options);
    map.refresh();
    const waypoints = smooth(map, cells, (index) => avoid.some((cell) => mover.covers(map.pointAt(index), cell)));
    const places = waypoints.map((at) => cells.findIndex(({ x, y }) => x === at.x && y === at.y));
    expect([places[0], places.at(-1)]).toEqual([0, cells.length - 1]);
    for (let leg = 1; leg < places.length; leg++) {
      const steps = cells.slice(places[leg - 1], places[leg] + 1);
      const [a, b] = [waypoints[leg - 1], waypoints[leg]];
      if (steps.every(({ x, y }) => (x - a.x) * (b.y - a.y) === (y - a.y) * (b.x - a.x))) continue;
      shortcuts++;
      expect(slideCost(mover, a, b), `seed ${seed}`).toBeLessThanOrEqual(mover.walkCost(steps) + 1e-6);
    }
  }
  expect(shortcuts).toBeGreaterThan(80);
});

const smoothed = (rows, from, to, options = {}) => {
  const map = new MoveMap(Grid.fromRows(rows), options);
  return smooth(map, walk(map, from, to), () => false)
    .map(({ x, y }) => `${x},${y}`)
    .join(' ');
};

test('open ground is crossed in one line', () => {
  expect(smoothed(Array(40).fill('.'.repeat(90)), { x: 0, y: 39 }, { x: 89, y: 0 })).toBe('0,39 89,0');
});

test('a road is not traded for a swamp', () => {
  expect(smoothed(['.999', '.999', '....'], { x: 0, y: 0 }, { x: 3, y: 2 })).toBe('0,0 0,2 3,2');
});

test('a run of corner-cutting steps is one leg', () => {
  const rows = ['.###', '#.##', '##.#', '###.'];
  expect(smoothed(rows, { x: 0, y: 0 }, { x: 3, y: 3 }, { diagonals: 'always' })).toBe('0,0 3,3');
});
