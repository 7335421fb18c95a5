import { fieldOfView, Grid, lineOfSight, Random, visibilityMap } from 'gridwits';
import { expect, test } from 'vitest';
import { inCone } from '../../src/grid/sight/cone.js';
import { slowSight, slowView } from './slow-sight.js';

const TERRAINS = { smoke: { opaque: true }, window: { cost: Infinity } };

/** A small map of any layout and wrap, with walls and thin walls in some measure. */
function randomMap(seed, longest) {
  const random = new Random(seed);
  const layout = random.pick(['square', 'square', 'square', 'odd-r', 'even-r', 'odd-q', 'even-q']);
  const wrap = random.pick([undefined, undefined, 'x', 'y', 'both']);
  const side = (even) => (even && wrap ? 2 * random.integer(1, longest >> 1) : random.integer(1, longest));
  const [width, height] = [side(layout.endsWith('q')), side(layout.endsWith('r'))];
  const [walls, fences] = [random.pick([0, 0.01, 0.05, 0.15, 0.4]), random.pick([0, 0.005, 0.03, 0.15, 0.5])];
  const cell = () => (random.float() < walls ? random.pick(['wall', 'smoke']) : 'floor');
  const grid = Grid.from({ width, height, layout, wrap, terrains: TERRAINS, cell });
  const cells = Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));
  for (const a of cells) {
    const around = grid.neighbors(a);
    if (around.length === 0 || random.float() >= fences) continue;
    grid.setEdge(a, random.pick(around), random.pick(['wall', 'wall', 'smoke', 'window', undefined]));
  }
  return { grid, cells, random };
}

function randomView(random) {
  const radius = random.pick([0, 1.5, Math.SQRT2, Math.sqrt(13), 3, 5, 12, Infinity, Infinity]);
  const facing = { x: random.float() - 0.5, y: random.float() - 0.5 };
  return { radius, facing, cone: random.pick([360, 360, 360, 200, 70, 10]) };
}

const drawView = (rows, from, options, grid = Grid.fromRows(rows)) => {
  const seen = fieldOfView(grid, from, options);
  return rows.map((row, y) =>
    row.replace(/./g, (tile, x) => (seen.some((at) => at.x === x && at.y === y) ? tile : ' ')),
  );
};

test('on every kind of map, sight is symmetric and is what geometry says', () => {
  for (let seed = 1; seed <= 500; seed++) {
    const { grid, cells, random } = randomMap(seed, 12);
    const from = random.pick(cells);
    const wrong = cells.filter((to) => {
      const expected = slowSight(grid, from, to);
      return lineOfSight(grid, from, to) !== expected || lineOfSight(grid, to, from) !== expected;
    });
    expect(wrong, `seed ${seed}`).toEqual([]);
  }
});

test('the field of view is the cells in range that are in line of sight', () => {
  for (let seed = 1; seed <= 2500; seed++) {
    const { grid, cells, random } = randomMap(seed, 30);
    const [from, { radius }] = [random.pick(cells), randomView(random)];
    const expected = cells.filter((to) => grid.distance(from, to) <= radius && lineOfSight(grid, from, to));
    expect(JSON.stringify(fieldOfView(grid, from, { radius })), `seed ${seed}`).toBe(JSON.stringify(expected));
  }
});

test('a cone keeps the cells that lie within its angle', () => {
  for (let seed = 1; seed <= 500; seed++) {
    const { grid, cells, random } = randomMap(seed, 12);
    const [from, view] = [random.pick(cells), randomView(random)];
    expect(fieldOfView(grid, from, view), `seed ${seed}`).toEqual(cells.filter((to) => slowView(grid, from, to, view)));
  }
});

test('a visibility map is the fields of view of all the viewers', () => {
  for (let seed = 1; seed <= 600; seed++) {
    const { grid, cells, random } = randomMap(seed, 24);
    const viewers = [0, 1, 2, 3].map((index) => ({ ...random.pick(cells), ...(index > 0 && randomView(random)) }));
    const expected = new Uint8Array(cells.length);
    for (const { x, y, ...view } of viewers) {
      for (const seen of fieldOfView(grid, { x, y }, { radius: 4, ...view }))
        expected[seen.y * grid.width + seen.x] = 1;
    }
    expect(visibilityMap(grid, viewers, { radius: 4 }), `seed ${seed}`).toEqual(expected);
  }
});

test('the fast path of a visibility map gives the fields of view of shadow casting', () => {
  for (let seed = 1; seed <= 400; seed++) {
    const { grid, cells, random } = randomMap(seed, seed % 4 === 0 ? 64 : 20);
    for (let count = 0; count < 6; count++) {
      const viewer = { ...random.pick(cells), radius: random.pick([0, 1, Math.SQRT2, 2.9, 6, 12, 40, Infinity]) };
      const { radius, ...cell } = viewer;
      const expected = new Uint8Array(cells.length);
      for (const { x, y } of fieldOfView(grid, cell, { radius })) expected[y * grid.width + x] = 1;
      expect(visibilityMap(grid, [viewer]).join(''), `seed ${seed}`).toBe(expected.join(''));
    }
  }
});

test('a lone thin wall hides cells in a visibility map', () => {
  const grid = Grid.fromRows(Array(9).fill('.........'));
  grid.setEdge({ x: 4, y: 4 }, { x: 5, y: 4 }, 'wall');
  const viewer = { x: 4, y: 4, radius: 3 };
  const seen = visibilityMap(grid, [viewer]);
  expect([seen[4 * 9 + 2], seen[4 * 9 + 6]]).toEqual([1, 0]);
  expect(visibilityMap(grid.clone(), [viewer])).toEqual(seen);
  grid.setEdge({ x: 4, y: 4 }, { x: 5, y: 4 }, undefined);
  grid.setEdge({ x: 4, y: 1 }, { x: 4, y: 2 }, 'wall');
  const after = visibilityMap(grid, [viewer]);
  expect([after[4 * 9 + 6], after[1 * 9 + 4]]).toEqual([1, 0]);
});

test('a visibility map can fill an array again, or add to it', () => {
  const grid = Grid.fromRows(['..#..']);
  const into = new Uint8Array(5).fill(9);
  expect(visibilityMap(grid, [{ x: 0, y: 0 }], { into })).toBe(into);
  expect([...into]).toEqual([1, 1, 1, 0, 0]);
  visibilityMap(grid, [{ x: 4, y: 0, radius: 1 }], { into, keep: true, value: 255 });
  expect([...into]).toEqual([1, 1, 1, 255, 255]);
  expect(() =>
    visibilityMap(
      grid,
      [
        { x: 0, y: 0 },
        { x: 5, y: 0 },
      ],
      { into },
    ),
  ).toThrow('viewers[1]: the cell is the point (5, 0)');
  expect(() => visibilityMap(grid, [], { into: new Uint8Array(4) })).toThrow('the length of into is 4; expected 5');
  expect([...into]).toEqual([1, 1, 1, 255, 255]);
});

test('from anywhere in a room, its walls and corners show and nothing behind them does', () => {
  const rows = ['#########', '#########', '##.....##', '##.....##', '##.....##', '#########', '.........'];
  const room = ['         ', ' ####### ', ' #.....# ', ' #.....# ', ' #.....# ', ' ####### ', '         '];
  for (let y = 2; y < 5; y++) for (let x = 2; x < 7; x++) expect(drawView(rows, { x, y })).toEqual(room);
});

test.each(['odd-r', 'even-r', 'odd-q', 'even-q'])('every wall that a room of %s hexes touches shows', (layout) => {
  const inside = (x, y) => x > 1 && y > 1 && x < 9 && y < 9;
  const grid = Grid.from({ width: 11, height: 11, layout, cell: (x, y) => (inside(x, y) ? 'floor' : 'wall') });
  const expected = Uint8Array.from({ length: 121 }, (_, at) => {
    return +grid.neighbors({ x: at % 11, y: Math.floor(at / 11) }).some(({ x, y }) => inside(x, y));
  });
  for (let y = 2; y < 9; y++) for (let x = 2; x < 9; x++) expect(visibilityMap(grid, [{ x, y }])).toEqual(expected);
});

test('an opaque fence lets nothing through its joints, and a window does not block', () => {
  const rows = ['.....', '.....', '.....', '.....', '.....'];
  const grid = Grid.fromRows(rows, { terrains: TERRAINS });
  for (let y = 0; y < 5; y++) grid.setEdge({ x: 1, y }, { x: 2, y }, 'wall');
  expect(drawView(rows, { x: 1, y: 2 }, {}, grid)).toEqual(Array(5).fill('..   '));
  grid.setEdge({ x: 1, y: 2 }, { x: 2, y: 2 }, 'window');
  expect(drawView(rows, { x: 1, y: 2 }, {}, grid)).toEqual(['.. ..', '.....', '.....', '.....', '.. ..']);
});

test('sight goes the short way round a map that wraps', () => {
  const rows = ['..#....'];
  expect(drawView(rows, { x: 0, y: 0 }, {}, Grid.fromRows(rows, { wrap: 'x' }))).toEqual(['..# ...']);
});

test('on hexes, a named facing points at the neighbour of that name', () => {
  const grid = Grid.from({ width: 3, height: 3, layout: 'odd-r' });
  const seen = fieldOfView(grid, { x: 0, y: 0 }, { facing: 'down-right', cone: 0 });
  expect(seen).toEqual([
    { x: 0, y: 0 },
    { x: 0, y: 1 },
    { x: 1, y: 2 },
  ]);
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
