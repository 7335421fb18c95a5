import { Grid } from 'gridwits';
import { expect, test } from 'vitest';
import { gridFromData, gridToData } from '../../src/grid/grid-data.js';

const namesOf = (grid: Grid) =>
  Array.from({ length: grid.height }, (_, y) => Array.from({ length: grid.width }, (_, x) => grid.get(x, y)).join(' '));
const terrains = { water: { cost: Infinity }, road: { cost: 0.5, enterFrom: ['up' as const] } };

test('rows are floor, wall, costs, and whatever the legend adds or changes', () => {
  const grid = Grid.fromRows(['.#3', '≈2.'], { legend: { '≈': 'water', 2: 'road' }, terrains });
  expect(namesOf(grid)).toEqual(['floor wall 3', 'water road floor']);
  expect(grid.terrainAt(2, 0)).toMatchObject({ cost: 3, opaque: false });
});

test('in a matrix 0 is floor and the rest wall, unless the legend says otherwise', () => {
  const rows = [[0, 1, -1], Int32Array.of(7, 0, 300)];
  expect(namesOf(Grid.fromMatrix(rows))).toEqual(['floor wall wall', 'wall floor wall']);
  const legend = { 0: 'water', 1: 'road', '-1': 'floor' };
  expect(namesOf(Grid.fromMatrix(rows, { legend, terrains }))).toEqual(['water road floor', 'wall water wall']);
});

test('a function is asked with x first', () => {
  const grid = Grid.from({ width: 3, height: 2, cell: (x, y) => (x === 2 && y === 0 ? 'wall' : 'floor') });
  expect(namesOf(grid)).toEqual(['floor floor wall', 'floor floor floor']);
});

test('an edit raises the version and is listed, unless it changes nothing', () => {
  const grid = Grid.from({ width: 4, height: 3 });
  const { version } = grid;
  grid.set(0, 0, 'floor');
  expect(grid.version).toBe(version);
  grid.fill({ x: 1, y: 1, width: 2, height: 2 }, 'wall');
  expect(namesOf(grid)).toEqual(['floor floor floor floor', 'floor wall wall floor', 'floor wall wall floor']);
  expect(grid.changesSince(version)).toEqual([{ x: 1, y: 1, width: 2, height: 2 }]);
});

test('a reader that has fallen far behind is told that everything changed', () => {
  const grid = Grid.from({ width: 100, height: 100 });
  for (let edit = 0; edit < 2000; edit++) grid.set(edit % 100, Math.floor(edit / 100), 'wall');
  expect(grid.changesSince(0)).toEqual([{ x: 0, y: 0, width: 100, height: 100 }]);
  expect(grid.changesSince(1999)).toEqual([{ x: 99, y: 19, width: 1, height: 1 }]);
});

test('a clone, and a grid read back from JSON, are equal and separate', () => {
  const grid = Grid.fromRows(['~r.', '#.9'], { legend: { '~': 'water', r: 'road' }, terrains });
  for (const copy of [grid.clone(), gridFromData(JSON.parse(JSON.stringify(gridToData(grid))))]) {
    expect(namesOf(copy)).toEqual(namesOf(grid));
    expect(copy.terrains).toEqual(grid.terrains);
    copy.set(0, 0, 'wall');
    copy.defineTerrain('road', { cost: 4 });
    expect([grid.get(0, 0), grid.terrainAt(1, 0).cost]).toEqual(['water', 0.5]);
  }
});

const small = () => Grid.fromRows(['...', '...']);

test.each<[() => unknown, RegExp]>([
  [() => Grid.fromRows([]), /^rows is a list of 0; expected a list of at least one row/],
  [() => Grid.fromRows(['']), /^rows\[0\] is ""/],
  [() => Grid.fromRows(['...', '..']), /length of rows\[1\] is 2; expected 3/],
  [() => Grid.fromRows(['..', '.x']), /^rows\[1\]\[1\] is "x"; expected one of/],
  [() => Grid.fromRows(['.'], { legend: { ab: 'wall' } }), /"ab"; expected one character/],
  [() => Grid.fromRows(['.'], { legend: { x: 'lava' } }), /"lava"; expected one of "floor", "wall"/],
  [() => Grid.fromMatrix([[0, Number.NaN]]), /^rows\[0\]\[1\] is NaN/],
  [() => Grid.fromMatrix(['01'] as never), /^rows\[0\] is "01"; expected a list of numbers/],
  [() => Grid.from({ width: 0, height: 1 }), /^width is 0/],
  [() => Grid.from({ width: 4097, height: 4096 }), /4097×4096 .* at most 16777216/],
  [() => small().get(3, 0), /\(3, 0\); expected a cell of the map \(3 wide, 2 high\)/],
  [() => small().set(0.5, 0, 'wall'), /0\.5.*integer/],
  [() => small().fill({ x: 1, y: 0, width: 3, height: 1 }, 'wall'), /^rect.width is 3/],
  [() => small().defineTerrain('mud', { cost: 0 }), /^cost of terrain "mud" is 0/],
  [() => small().defineTerrain('mud', { cost: -1 }), /^cost of terrain "mud" is -1/],
  [() => small().defineTerrain('mud', { cost: Number.NaN }), /^cost of terrain "mud" is NaN/],
  [() => small().defineTerrain('mud', { price: 2 } as never), /no option "price"/],
  [() => small().defineTerrain('mud', { enterFrom: ['north'] } as never), /"north"/],
])('misuse %# is named', (misuse, message) => {
  expect(misuse).toThrow(message);
});

test('a grid holds 255 terrains', () => {
  const grid = small();
  while (grid.terrains.length < 255) grid.defineTerrain(`kind ${grid.terrains.length}`);
  grid.set(0, 0, 'kind 254');
  expect(grid.get(0, 0)).toBe('kind 254');
  expect(() => grid.defineTerrain('more')).toThrow(/at most 255/);
});
