import { Grid, patrol, World, wander } from 'gridwits';
import { expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { stage } from './stage.js';
import { BODIES, openCells } from './the-hunt.js';

const MAP = `
  ......#.......
  ......#.......
  ..............
  ..............
  ##..######..##
  ......#.......
  ......#.......`;

function patrolled(count, more = {}) {
  const { world } = stage(MAP, { tickRate: 20 });
  for (let made = 0; made < count; made++) world.spawn({ speed: 10, solid: false, behavior: patrol(), ...more });
  return world;
}

/** Runs a world, and gives the longest that any open cell went with no bot on it, in seconds. */
function longestNeglect(world, seconds) {
  const visits = new Map(openCells(world.grid).map(({ x, y }) => [`${x} ${y}`, world.time]));
  let longest = 0;
  runChecked(world, seconds, () => {
    longest = Math.max(longest, world.time - Math.min(...visits.values()));
    for (const { cell, size } of world.bots) {
      for (let part = 0; part < size.width * size.height; part++)
        visits.set(`${cell.x + (part % size.width)} ${cell.y + Math.floor(part / size.width)}`, world.time);
    }
  });
  return longest;
}

test('one bot is back at every cell within three times the shortest possible round, and sooner than a wanderer', () => {
  const world = patrolled(1);
  const neglect = longestNeglect(world, 90);
  expect(neglect).toBeLessThan((3 * openCells(world.grid).length) / 10);
  expect(neglect).toBeLessThan(longestNeglect(patrolled(1, { behavior: wander() }), 90) / 2);
});

test('a team that starts as one shares the work', () => {
  const [one, three] = [1, 3].map((count) => longestNeglect(patrolled(count, { at: { x: 0, y: 0 } }), 60));
  expect(three).toBeLessThan(one / 2);
});

test.each(Object.keys(BODIES))('%s bots cover every cell', (name) => {
  expect(longestNeglect(patrolled(2, BODIES[name]), 40)).toBeLessThan(20);
});

test('a room that is opened is visited, and the others go on when a bot leaves', () => {
  const world = patrolled(2, { at: { x: 0, y: 0 } });
  const door = { x: 10, y: 4, width: 2, height: 1 };
  world.grid.fill(door, 'wall');
  expect(runChecked(world, 10, () => world.bots.some(({ state }) => state === 'stuck'))).toBe(false);
  world.grid.fill(door, 'floor');
  world.remove(world.bots[0]);
  expect(longestNeglect(world, 40)).toBeLessThan(26);
});

test('on a large map the team gets to every part', () => {
  const world = new World(Grid.from({ width: 160, height: 160 }), { tickRate: 20 });
  for (let count = 0; count < 8; count++) world.spawn({ at: { x: count, y: 0 }, speed: 20, behavior: patrol() });
  const parts = new Set();
  const everywhere = () => {
    for (const { cell } of world.bots) parts.add(`${cell.x >> 4} ${cell.y >> 4}`);
    return parts.size === 100;
  };
  expect(runChecked(world, 120, everywhere)).toBe(true);
});

test('a bot with nowhere to go stands', () => {
  const { world, at } = stage('a#.');
  const bot = world.spawn({ at: at.a, behavior: patrol() });
  runChecked(world, 1);
  expect([bot.moves, bot.state]).toEqual([0, 'idle']);
});
