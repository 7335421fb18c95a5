import { Grid } from 'gridwits';
import { expect, test } from 'vitest';
import { fieldOfView, inCone, lineOfSight } from '../../src/grid/sight.js';
import { randomScene, seeds } from '../field/random-maps.js';

/** Tests the line against every cell's square, and against every corner at which two opaque cells meet. */
function slowClear(grid, cells, a, b) {
  const opaque = (x, y) => grid.terrainAt(x, y).opaque;
  const side = (x, y) => (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x);
  const inBox = (x, y) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0;
  const [stepX, stepY] = [Math.sign(b.x - a.x), Math.sign(b.y - a.y)];
  return !cells.some(({ x, y }) => {
    if (!inBox(x, y) || (x === b.x && y === b.y)) return false;
    const corners = [-0.5, 0.5].flatMap((dx) => [-0.5, 0.5].map((dy) => side(x + dx, y + dy)));
    const crossed = Math.min(...corners) < 0 && Math.max(...corners) > 0;
    if (crossed && opaque(x, y) && (x !== a.x || y !== a.y)) return true;
    const throughCorner = stepX && stepY && side(x + stepX / 2, y + stepY / 2) === 0 && inBox(x + stepX, y + stepY);
    return throughCorner && opaque(x + stepX, y) && opaque(x, y + stepY);
  });
}

const drawView = (rows, from, options) => {
  const seen = fieldOfView(Grid.fromRows(rows), from, options);
  return rows.map((row, y) =>
    row.replace(/./g, (tile, x) => (seen.some((at) => at.x === x && at.y === y) ? tile : ' ')),
  );
};

test('sight is symmetric, and between clear cells it is what geometry says', () => {
  for (const seed of seeds(100)) {
    const { grid, point, cells } = randomScene(seed);
    const from = point();
    const wrong = cells.filter((to) => {
      const sees = lineOfSight(grid, from, to);
      const clear = [from, to].every(({ x, y }) => !grid.terrainAt(x, y).opaque);
      return sees !== lineOfSight(grid, to, from) || (clear && sees !== slowClear(grid, cells, from, to));
    });
    expect(wrong, `seed ${seed}`).toEqual([]);
  }
});

test('the field of view is the cells in range and in the cone that are in line of sight', () => {
  for (const seed of seeds(600)) {
    const { grid, point, cells, random } = randomScene(seed, 30);
    const from = point();
    const radius = random.pick([0, 1.5, 5, 12, Infinity]);
    const facing = { x: random.float() - 0.5, y: random.float() - 0.5 };
    const cone = random.pick([360, 360, 200, 70]);
    const expected = cells.filter(({ x, y }) => {
      const [dx, dy] = [x - from.x, y - from.y];
      const angle = Math.abs(Math.atan2(facing.x * dy - facing.y * dx, facing.x * dx + facing.y * dy + 0));
      return Math.hypot(dx, dy) <= radius && (angle * 360) / Math.PI <= cone && lineOfSight(grid, from, { x, y });
    });
    expect(JSON.stringify(fieldOfView(grid, from, { radius, facing, cone })), `seed ${seed}`).toBe(
      JSON.stringify(expected),
    );
  }
});

test('a viewer sees the walls of a corridor, and nothing behind them', () => {
  const rows = ['.......', '#######', '.......', '#######'];
  expect(drawView(rows, { x: 0, y: 2 })).toEqual(['       ', '#######', '.......', '#######']);
});

test('nothing is seen through a diagonal seam', () => {
  expect(drawView(['..#.', '.#..', '#...'], { x: 0, y: 0 })).toEqual(['..# ', '.#  ', '#   ']);
});

test('water blocks walking and not sight; smoke the reverse', () => {
  const terrains = { water: { cost: Infinity }, smoke: { opaque: true } };
  const grid = Grid.fromRows(['.~.*.'], { legend: { '~': 'water', '*': 'smoke' }, terrains });
  expect([2, 4].map((x) => lineOfSight(grid, { x: 0, y: 0 }, { x, y: 0 }))).toEqual([true, false]);
});

test('a cone includes its edges', () => {
  expect([inCone(1, 0, 3, 3, 90), inCone(1, 0, 0, -7, 180), inCone(1, 1, 2, 2, 0)]).toEqual([true, true, true]);
  expect([inCone(1, 0, 300, 301, 90), inCone(1, 0, -1, 0, 359)]).toEqual([false, false]);
});

test('misuse names the argument', () => {
  const grid = Grid.fromRows(['..']);
  const at = { x: 0, y: 0 };
  expect(() => lineOfSight(grid, at, { x: 2, y: 0 })).toThrow('to is the point (2, 0)');
  expect(() => fieldOfView(grid, at, { cone: 90 })).toThrow('facing is undefined');
  expect(() => fieldOfView(grid, at, { facing: at })).toThrow('the length of facing is 0');
  expect(() => fieldOfView(grid, at, { range: 3 })).toThrow('no option "range"');
});
