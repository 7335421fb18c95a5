import { Grid, postOf, territory, World } from 'gridwits';
import { expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { changes, field, stage } from './stage.js';
import { BODIES, catching, openCells } from './the-hunt.js';

const keeper = (world, at, options, more = {}) => {
  const behavior = territory({ team: 'prey', ...options });
  return world.spawn({ at, team: 'hunters', speed: 20, solid: false, behavior, ...more });
};
const holds = ({ x, y, width, height }, cell) =>
  cell.x >= x && cell.y >= y && cell.x < x + width && cell.y < y + height;
const HALVES = [0, 6].map((x) => ({ x, y: 0, width: 6, height: 12 }));

/** The bots that go after a target on a cell. */
function takers(world, at) {
  const target = world.spawn({ at, team: 'prey', solid: false });
  const bots = new Set();
  runChecked(world, 0.2, () => {
    for (const bot of world.bots) if (bot.target === target) bots.add(bot);
  });
  world.remove(target);
  return [...bots];
}

test('rectangles are dealt out oldest bot first, and a target on nobody’s ground is left', () => {
  const { world, at } = stage('t..ba....u.v');
  const ground = [8, 0].map((x) => ({ x, y: 0, width: 3, height: 1 }));
  const [first, second] = [at.b, at.a].map((cell) => keeper(world, cell, { ground }));
  expect([at.u, at.t, at.v].map((cell) => takers(world, cell))).toEqual([[first], [second], []]);
  runChecked(world, 1);
  expect([first.cell.x, second.cell.x, first.doing]).toEqual([9, 1, 'keeping watch']);
});

test('a target that leaves the ground is let go', () => {
  const world = field(12);
  const bot = keeper(world, { x: 0, y: 0 }, { ground: [HALVES[0]] }, { speed: 4 });
  const sprite = { x: 4.5, y: 11.5 };
  world.track(sprite, { team: 'prey' });
  const doings = changes(world, 1.5, () => {
    sprite.x += 0.05;
    return bot.doing;
  });
  expect(doings).toEqual(['hunting', 'keeping watch']);
});

test('of several on its ground it takes the nearest on foot first', () => {
  const { world, at } = stage(`
    t#a...u
    .#####.
    .......`);
  keeper(world, at.a, { ground: 'squares' });
  for (const cell of [at.t, at.u]) world.spawn({ at: cell, team: 'prey', solid: false });
  const catches = catching(world);
  runChecked(world, 2);
  expect(catches.map(({ target }) => target.cell)).toEqual([at.u, at.t]);
});

test.each([1, 2, 3, 4, 5, 7, 12])('%i squares tile the map, with about equal areas', (count) => {
  const world = new World(Grid.from({ width: 60, height: 40 }));
  const bots = Array.from({ length: count }, () => keeper(world, {}, { ground: 'squares' }));
  world.step();
  const grounds = bots.map((bot) => postOf(bot).ground);
  expect(openCells(world.grid).filter((cell) => grounds.filter((rect) => holds(rect, cell)).length !== 1)).toEqual([]);
  for (const { width, height } of grounds) {
    expect(Math.abs((width * height * count) / 2400 - 1)).toBeLessThan(0.1);
    expect(Math.max(width / height, height / width)).toBeLessThan(2.5);
  }
});

test('more bots than cells can share squares out', () => {
  const world = field(2);
  for (let count = 0; count < 9; count++) keeper(world, { x: 0, y: 0 }, { ground: 'squares' });
  for (const cell of openCells(world.grid)) expect(takers(world, cell)).toHaveLength(1);
});

test('ground divided by walking follows the walls, and changes with them', () => {
  const { world, grid, at } = stage(`
    a...........
    ###########.
    b...........`);
  const bots = [at.a, at.b].map((cell) => keeper(world, cell));
  const owners = (...cells) => cells.flatMap(([x, y]) => takers(world, { x, y })).map((bot) => bots.indexOf(bot));
  runChecked(world, 3);
  const [top, bottom] = owners([0, 0], [0, 2]);
  expect(owners([9, 0], [9, 2])).toEqual([top, bottom]);
  expect(top).not.toBe(bottom);

  grid.fill({ x: 0, y: 1, width: 11, height: 1 }, 'floor');
  runChecked(world, 3);
  const [left, right] = owners([0, 0], [11, 0]);
  expect(owners([0, 2], [11, 2])).toEqual([left, right]);
  expect(left).not.toBe(right);
});

test.each(['walking', 'squares'])('by %s, every cell has one keeper as bots join and leave', (ground) => {
  const world = field(6, { tickRate: 20 });
  const join = () => keeper(world, { x: 0, y: 0 }, { ground });
  for (const change of [join, join, join, () => world.remove(world.bots[0])]) {
    change();
    runChecked(world, 5);
    const owners = openCells(world.grid).map((cell) => takers(world, cell));
    expect(owners.filter((bots) => bots.length !== 1)).toEqual([]);
    expect(new Set(owners.flat()).size).toBe(world.bots.length);
  }
});

test('with roam, each walks all of its own ground and no other', () => {
  const world = field(12);
  const bots = HALVES.map((rect) => keeper(world, { inside: rect }, { ground: HALVES, roam: true }));
  const seen = bots.map(() => new Map());
  runChecked(world, 15, () => {
    for (const [index, { cell }] of bots.entries()) seen[index].set(`${cell.x} ${cell.y}`, cell);
  });
  for (const [index, cells] of seen.entries()) {
    expect(cells.size).toBe(72);
    expect([...cells.values()].every((cell) => holds(HALVES[index], cell))).toBe(true);
  }
});

const cases = Object.keys(BODIES).flatMap((body) => ['walking', 'squares', HALVES].map((ground) => [body, ground]));
test.each(cases)('%s bots clear the corners of ground %j', (body, ground) => {
  const world = field(12);
  world.grid.fill({ x: 2, y: 5, width: 3, height: 3 }, 'wall');
  for (const x of [3, 7]) keeper(world, { x, y: 2 }, { ground }, BODIES[body]);
  for (const x of [0, 11]) for (const y of [0, 11]) world.spawn({ at: { x, y }, team: 'prey' });
  catching(world);
  expect(runChecked(world, 10, () => world.team('prey').length === 0)).toBe(true);
});
