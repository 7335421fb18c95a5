import { expect, test, vi } from 'vitest';
import { Grid, Pathfinder, Random } from '../../src/index.js';
import { randomMap, randomMover } from '../support/random-maps.js';
import { SlowMover } from '../support/slow-paths.js';

test('fits, canReach, regionAt, nearestOpen and randomReachable agree with Dijkstra, whatever came before', () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const { grid, cell, edit } = randomMap(random, { side: 10 });
    const mover = randomMover(random, grid);
    const finder = new Pathfinder(grid, mover);
    const slow = new SlowMover(grid, mover);
    for (let round = 0; round < 3; round++) {
      edit();
      const cold = new Pathfinder(grid, mover);
      const from = cell();
      const costs = slow.costsFrom(from);
      const cells = costs.map((_, place) => ({ x: place % grid.width, y: Math.floor(place / grid.width) }));
      const gap = (at) => grid.distance(at, from);
      const open = cells.filter((at) => slow.fits(at));
      expect(cells.filter((at) => finder.fits(at))).toEqual(open);
      expect(cells.map((to) => finder.canReach(from, to))).toEqual(costs.map(Number.isFinite));
      expect(cells.map((at) => finder.regionAt(at))).toEqual(cells.map((at) => cold.regionAt(at)));
      expect(finder.nearestOpen(from)).toEqual(open.sort((a, b) => gap(a) - gap(b))[0]);
      const picked = finder.randomReachable(from, seed);
      expect(picked).toEqual(cold.randomReachable(from, seed));
      expect(picked !== undefined && costs[picked.y * grid.width + picked.x] < Infinity).toBe(slow.fits(from));
    }
  }
});

test('wouldBlock says what building the walls would, and changes nothing', () => {
  const answers = new Set();
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const { grid, cell, edit } = randomMap(random, { side: 10 });
    const mover = randomMover(random, grid);
    const finder = new Pathfinder(grid, mover);
    const some = (most: number) => Array.from({ length: random.integer(1, most) }, cell);
    for (let round = 0; round < 5; round++) {
      if (random.chance(0.4)) edit();
      const [cells, starts, goals] = [some(4), some(2), some(2)];
      const costs = new SlowMover(grid, mover, cells).costsTo(goals);
      const { version } = grid;
      const blocks = finder.wouldBlock(cells, starts, goals);
      expect(blocks, `seed ${seed}`).toBe(starts.some(({ x, y }) => costs[y * grid.width + x] === Infinity));
      expect(grid.version).toBe(version);
      expect(finder.findPath(starts[0], goals)).toEqual(new Pathfinder(grid, mover).findPath(starts[0], goals));
      answers.add(blocks);
    }
  }
  expect(answers.size).toBe(2);
});

test('within needs a clear line, unless throughWalls', () => {
  const finder = new Pathfinder(Grid.fromRows(['...#...', '...#...', '.......']));
  const endOf = (to, options) => finder.findPath({ x: 0, y: 0 }, to, options).cells().at(-1);
  expect(endOf({ x: 4, y: 0 }, { within: 2 })).toEqual({ x: 4, y: 2 });
  expect(endOf({ x: 4, y: 0 }, { within: 2, throughWalls: true })).toEqual({ x: 2, y: 0 });
  expect(endOf({ x: 3, y: 0 }, { within: 2 })).toEqual({ x: 1, y: 0 });
});

test('a diagonal does not slip between one-way cells that shut both ways round', () => {
  const grid = Grid.fromRows(['.s', 's.'], {
    legend: { s: 'shut' },
    terrains: { shut: { enterFrom: ['right', 'down'] } },
  });
  const reaches = (diagonals) => new Pathfinder(grid, { diagonals }).canReach({ x: 0, y: 0 }, { x: 1, y: 1 });
  expect(['no-corners', 'one-corner', 'always'].map(reaches)).toEqual([false, false, true]);
});

test('a sprite or a marker stands for a point', () => {
  class Sprite {
    x = 2;
    y = 0;
    smooth = true;
  }
  const marker = { name: 'exit', type: 'door', x: 2, y: 0, width: 1, height: 1, properties: { within: 3 } };
  const finder = new Pathfinder(Grid.fromRows(['...']));
  for (const to of [new Sprite(), marker]) expect(finder.findPath({ x: 0, y: 0 }, to)).toMatchObject({ cost: 2 });
});

test.each([
  ['a large region', ['....', '....', '####', '....'], 8],
  ['the near side of a gate', ['..#..', '..<..'], 4],
  ['a small one', ['..#.......', '..#.......', '###.......', '..........'], 4],
])('randomReachable is even over %s, by seeds and by a generator', (_, rows, size) => {
  const finder = new Pathfinder(
    Grid.fromRows(rows, { legend: { '<': 'gate' }, terrains: { gate: { enterFrom: ['right'] } } }),
  );
  const random = new Random(1);
  for (const seedOf of [(draw: number) => draw, () => random]) {
    const counts = new Map<string, number>();
    for (let draw = 0; draw < 300 * size; draw++) {
      const key = JSON.stringify(finder.randomReachable({ x: 0, y: 0 }, seedOf(draw)));
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    expect(counts.size).toBe(size);
    for (const count of counts.values()) expect(Math.abs(count - 300)).toBeLessThan(70);
  }
});

test('a one-way cell does not make randomReachable list the whole region', () => {
  const grid = Grid.from({ width: 40, height: 40, terrains: { gate: { enterFrom: ['left'] } } });
  grid.set(5, 5, 'gate');
  const finder = new Pathfinder(grid);
  const listing = vi.spyOn(finder, 'cellsWithin');
  for (let seed = 0; seed < 20; seed++) expect(finder.randomReachable({ x: 0, y: 0 }, seed)).toBeDefined();
  expect(listing).not.toHaveBeenCalled();
});

test.each([false, true])('cells() outlasts whatever a game does to waypoints (smooth: %s)', (smooth) => {
  const finder = new Pathfinder(Grid.fromRows(['.#...', '...#.']));
  const path = finder.findPath({ x: 0, y: 0 }, { x: 4, y: 1 }, { smooth });
  const cells = path.cells();
  path.waypoints.shift();
  for (const point of path.waypoints) Object.assign(point, { x: point.x * 32, y: point.y * 32 });
  expect(cells).toHaveLength(8);
  expect(path.cells()).toEqual(cells);
});

const grid = Grid.fromRows(['...', '...']);
const finder = new Pathfinder(grid);
const here = { x: 0, y: 0 };
const hexes = Grid.fromRows(['..'], { layout: 'odd-r' });
hexes.costLayer('fire');

test.each<[() => unknown, RegExp]>([
  [() => new Pathfinder([[0]] as never), /^grid is a list of 1; expected a Grid/],
  [() => new Pathfinder(grid, { diagonal: true } as never), /no option "diagonal"/],
  [() => new Pathfinder(grid, { diagonals: true } as never), /^diagonals is true; expected one of "never"/],
  [() => new Pathfinder(grid, { size: 0 }), /^size is 0/],
  [() => new Pathfinder(grid, { size: { width: 2, height: 1.5 } }), /^size.height is 1.5/],
  [() => new Pathfinder(grid, { costs: { lava: 2 } }), /"lava"/],
  [() => new Pathfinder(grid, { costs: { floor: 0 } }), /^costs.floor is 0/],
  [() => new Pathfinder(grid, { precompute: 1 } as never), /^precompute is 1/],
  [() => finder.findPath([0, 0] as never, here), /^from is a list of 2; expected a point/],
  [() => finder.findPath(here, []), /^to is a list of 0; expected at least one goal/],
  [() => finder.findPath(here, [here, { x: -1, y: 0 }]), /^to\[1\] is the point \(-1, 0\)/],
  [() => finder.findPath(here, here, { nearest: true } as never), /no option "nearest"/],
  [() => finder.findPath(here, here, { within: -1 }), /^within is -1/],
  [() => finder.findPath(here, here, { maxCost: Number.NaN }), /^maxCost is NaN/],
  [() => finder.findPath(here, here, { avoid: here } as never), /^avoid is .*expected a list of points/],
  [() => finder.findPath(here, here, { avoid: [{ x: 9, y: 0 }] }), /^avoid\[0\] is the point \(9, 0\)/],
  [() => finder.startSearch(here, here).advance(0), /^work is 0/],
  [() => finder.canReach(here, { x: 0, y: 2 }), /^to is the point \(0, 2\)/],
  [() => new Pathfinder(grid, { costs: new Map([['floor', 2]]) } as never), /^costs is a Map; expected an object/],
  [() => Grid.fromMatrix([[2]], { legend: new Map([[2, 'floor']]) } as never), /^legend is a Map/],
  [() => Grid.fromMatrix([[2]], { legend: { '~': 'floor' } }), /^a key of legend is "~"; expected a number/],
  [() => finder.randomReachable(here, { seed: 1 } as never), /^seed is { seed }/],
  [() => finder.findPath(here, { ...here, within: 3 } as never), /^to has the key "within"/],
  [() => finder.findPath(here, [{ ...here, MaxCost: 3 } as never]), /^to\[0\] has the key "MaxCost"/],
  [() => finder.findPath(here, here, { throughWalls: 1 } as never), /^throughWalls is 1/],
  [() => finder.wouldBlock([{ x: 3, y: 0 }], here, here), /^cells\[0\] is the point \(3, 0\)/],
  [() => new Pathfinder(grid, { layers: { fire: 1 } }), /^a key of layers is "fire"/],
  [() => new Pathfinder(hexes, { layers: { fire: -1 } }), /^layers.fire is -1/],
  [() => new Pathfinder(hexes, { size: 2 }), /^size is "2×2"; expected one cell on a hex grid/],
  [() => new Pathfinder(hexes, { diagonals: 'always' }), /^diagonals is "always"; expected "never" on a hex grid/],
  [() => new Pathfinder(grid, { diagonals: 'always', diagonalCost: 0.5 }), /^diagonalCost is 0.5/],
  [() => new Pathfinder(grid, { diagonalCost: 1 }), /^diagonalCost is 1; expected none while diagonals is "never"/],
  [() => finder.cellsWithin(here, -1), /^budget is -1/],
  [() => finder.randomReachable(here, 0.5), /^seed is 0.5/],
])('misuse %# is named', (misuse, message) => {
  expect(misuse).toThrow(message);
});

test('cells that are dug out of solid rock one by one get the regions that a new pathfinder gives them', () => {
  const random = new Random(1);
  const grid = Grid.from({ width: 36, height: 20, cell: () => 'wall' });
  const finder = new Pathfinder(grid);
  const dug = [];
  for (let edits = 0; edits < 300; edits++) {
    const cell = random.chance(0.2) && dug.length > 0 ? random.pick(dug) : undefined;
    const { x, y } = cell ?? { x: random.integer(0, 35), y: random.integer(0, 19) };
    grid.set(x, y, cell ? 'wall' : 'floor');
    dug.push({ x, y });
    const fresh = new Pathfinder(grid);
    const answersOf = (each) => dug.map((place) => [each.regionAt(place), each.canReach({ x, y }, place)]).join();
    expect(answersOf(finder), `edit ${edits}`).toBe(answersOf(fresh));
  }
});
