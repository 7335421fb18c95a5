import { defineTest, goTo, wander } from 'gridwits';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { apart, changes, field, reaches, stage, stepsOf } from './stage.js';

const STYLES = ['jitter', 'open', 'straight', 'momentum', 'explore', 'timed'];
const SIDES = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };
const MAZE = `
  a....#...
  .#.#.#.#.
  .#.......
  .#.##.##.
  .........`;

/** At one step a tick, so that every tick is a decision. */
function walk(options, count, world = stage(MAZE).world, at = { x: 0, y: 0 }) {
  const bot = world.spawn({ at, speed: 60, behavior: wander(options) });
  const isOpen = ({ x, y }, way) => {
    const cell = { x: x + SIDES[way][0], y: y + SIDES[way][1] };
    return world.grid.contains(cell.x, cell.y) && world.grid.get(cell.x, cell.y) === 'floor';
  };
  return { steps: stepsOf(world, bot, count), isOpen, world };
}
const inTheOpen = (options, count) => walk(options, count, field(801), { x: 400, y: 400 }).steps.map(({ way }) => way);
const share = (items, test) => items.filter(test).length / items.length;

describe('the rule of each style', () => {
  test('jitter tries any direction, so in a corridor half of its tries fail', () => {
    const { world } = walk({ style: 'jitter' }, 1000, stage('.'.repeat(401)).world, { x: 200, y: 0 });
    expect(1000 / world.tick).toBeCloseTo(0.5, 1);
  });

  test('open never tries a wall', () => {
    expect(walk({ style: 'open' }, 500).world.tick).toBe(500);
  });

  test.each(['jitter', 'open'])('%s takes each direction as often, whatever came before', (style) => {
    const ways = inTheOpen({ style }, 3000);
    for (const side in SIDES) expect(share(ways, (way) => way === side)).toBeCloseTo(0.25, 1);
    expect(share(ways, (way, index) => way === ways[index - 1])).toBeCloseTo(0.25, 1);
  });

  test('straight turns when it is blocked, and only then', () => {
    const { steps, isOpen } = walk({ style: 'straight' }, 500);
    for (const [index, { from, way }] of steps.slice(1).entries()) {
      expect(way === steps[index].way).toBe(isOpen(from, steps[index].way));
    }
    expect(new Set(steps.map(({ way }) => way)).size).toBe(4);
  });

  test('momentum makes a direction likelier each time, and leaves the others 5 in 100', () => {
    const ways = inTheOpen({ style: 'momentum' }, 20_000);
    const runs = [];
    for (const [index, way] of ways.entries()) runs.push(way === ways[index - 1] ? runs[index - 1] + 1 : 1);
    const repeats = (least, most) =>
      share(
        runs.slice(1).filter((_, index) => runs[index] >= least && runs[index] <= most),
        (run) => run > 1,
      );
    expect(repeats(2, 2)).toBeGreaterThan(repeats(1, 1));
    expect(repeats(4, 6)).toBeGreaterThan(repeats(2, 2));
    expect(repeats(10, Infinity)).toBeGreaterThan(0.75);
    expect(repeats(10, Infinity)).toBeLessThan(0.87);
  });

  test('explore, the default, turns only when blocked or into an opening that has just appeared', () => {
    const rooms = 'a....#...\n.....#.#.\n.........\n##.##.##.\n.........';
    const { steps, isOpen } = walk({}, 2000, stage(rooms).world);
    const choices = [];
    for (const [index, { from, way }] of steps.slice(1).entries()) {
      const before = steps[index];
      if (!isOpen(from, before.way)) continue;
      const aside = Object.keys(SIDES).filter((side) => Math.abs(SIDES[side][0]) !== Math.abs(SIDES[before.way][0]));
      const appeared = aside.filter((side) => isOpen(from, side) && !isOpen(before.from, side));
      expect([before.way, ...appeared]).toContain(way);
      if (appeared.length === 1) choices.push(way === before.way);
    }
    expect(Math.abs(share(choices, Boolean) - 0.5)).toBeLessThan(0.1);
  });

  test('timed keeps a direction for the count, and then draws again', () => {
    const ways = inTheOpen({ style: 'timed', counter: 5 }, 1000);
    const turns = [...ways.keys()].filter((index) => index > 0 && ways[index] !== ways[index - 1]);
    expect(turns.filter((index) => index % 5 !== 0)).toEqual([]);
    expect(turns.length).toBeGreaterThan(120);
  });

  test('timed draws its counts from the whole span', () => {
    const world = field(401);
    const bot = world.spawn({
      at: { x: 200, y: 200 },
      speed: 60,
      behavior: wander({ style: 'timed', counter: [3, 6] }),
    });
    const counts = changes(world, 10, () => bot.memories[0].memory.counter);
    expect(new Set(counts.filter((_, index) => counts[index - 1] === 1))).toEqual(new Set([3, 4, 5, 6]));
  });

  test('a wall or a body ends the count', () => {
    const { world, at } = stage('a....b..');
    world.spawn({ at: at.b, speed: 0 });
    const bot = world.spawn({ at: at.a, speed: 10, behavior: wander({ style: 'timed', counter: 1000 }) });
    expect(changes(world, 1.3, () => bot.cell.x).join('')).toBe('0123432101234');
  });
});

describe.each(STYLES)('%s', (style) => {
  test('keeps to its leash, and uses it', () => {
    const world = field(21);
    const home = { x: 10, y: 10 };
    const bot = world.spawn({ at: home, speed: 30, diagonals: 'no-corners', behavior: wander({ style, leash: 3 }) });
    const furthest = Math.max(...changes(world, 10, () => apart(bot.cell, home)));
    expect(furthest).toBeLessThanOrEqual(3);
    expect(furthest).toBeGreaterThan(2);
  });

  test('steps diagonally only if its bot can', () => {
    const count = (diagonals) => {
      const world = field(7);
      const bot = world.spawn({ speed: 30, diagonals, behavior: wander({ style }) });
      return new Set(stepsOf(world, bot, 600).map(({ way }) => way)).size;
    };
    expect([count('never'), count('no-corners')]).toEqual([4, 8]);
  });

  test('obeys checkpoints', () => {
    const world = field(9);
    for (let x = 0; x < 8; x++) world.checkpoints.add({ at: { x, y: 4 }, direction: 'right' });
    const { steps } = walk({ style }, 8, world, { x: 0, y: 4 });
    expect(steps.map(({ way }) => way)).toEqual(Array(8).fill('right'));
  });

  test('waits where it is walled in, and goes on when it is let out', () => {
    const { world, grid } = stage('a#b');
    const bot = world.spawn({ at: { x: 0, y: 0 }, behavior: wander({ style }) });
    runChecked(world, 1);
    grid.set(1, 0, 'floor');
    expect(reaches(world, bot, { x: 2, y: 0 })).toBe(true);
  });
});

test('a wanderer outside its leash walks home, round walls', () => {
  const { world, at } = stage('a#h.\n.#..\n.#..\n.#..\n....');
  const bot = world.spawn({ at: at.a, behavior: wander({ home: at.h, leash: 1 }) });
  expect(changes(world, 10, () => bot.doing)).toEqual(['returning', 'wandering']);
  expect(apart(bot.cell, at.h)).toBeLessThanOrEqual(1);
});

test('a wanderer makes way in a corridor', () => {
  const { world, at } = stage('..#######..\na....w....b\n..#######..');
  world.spawn({ at: at.w, behavior: wander({ style: 'open' }) });
  expect(reaches(world, world.spawn({ at: at.a, behavior: goTo(at.b) }), at.b, 10)).toBe(true);
});

describe('checkpoints', () => {
  test.each([1, 2])('get a timed wanderer of size %i through a gap that it otherwise walks past', (size) => {
    const passes = (signposted) => {
      let count = 0;
      for (let seed = 1; seed <= 100; seed++) {
        const world = field(40, { seed, tickRate: 10 });
        world.grid.fill({ x: 0, y: 20, width: 40, height: 2 }, 'wall');
        world.grid.fill({ x: 20, y: 20, width: size, height: 2 }, 'floor');
        const y = 20 - size;
        if (signposted) world.checkpoints.add({ at: { x: 20, y }, direction: 'down' });
        // Its first count takes it along the wall, as far as the gap or further.
        world.checkpoints.add({ at: { x: 14, y }, direction: 'right' });
        const behavior = wander({ style: 'timed', counter: [6, 20] });
        const bot = world.spawn({ at: { x: 14, y }, size, speed: 10, behavior });
        if (runChecked(world, 5, () => bot.cell.y >= 22)) count++;
      }
      return count;
    };
    expect(passes(false)).toBeLessThan(15);
    expect(passes(true)).toBeGreaterThan(95);
  });

  const isFast = defineTest('isFast', (bot) => bot.speed > 30);
  test.each([
    [{ team: 'red' }, { team: 'red' }, { team: 'blue' }],
    [{ role: 'scout' }, { role: 'scout' }, { role: 'cook' }],
    [{ test: isFast() }, { speed: 60 }, { speed: 20 }],
    [{ team: 'red', role: 'scout' }, { team: 'red', role: 'scout' }, { team: 'red' }],
  ])('with %j apply only to those who meet it', (condition, meets, fails) => {
    const wayOf = (options) => {
      const world = field(3);
      const at = { x: 1, y: 1 };
      world.checkpoints.add({ at, direction: 'up', ...condition });
      world.checkpoints.add({ at, direction: 'left' });
      return stepsOf(world, world.spawn({ at, behavior: wander(), ...options }), 1)[0].way;
    };
    expect([wayOf(meets), wayOf(fails)]).toEqual(['up', 'left']);
  });

  test.each(['wall', 'body'])('that point at a %s hold nobody up', (obstacle) => {
    const { world, at } = stage(obstacle === 'wall' ? 'b.a#' : 'b.a.');
    if (obstacle === 'body') world.spawn({ at: { x: 3, y: 0 }, speed: 0 });
    world.checkpoints.add({ at: at.a, direction: 'right' });
    expect(reaches(world, world.spawn({ at: at.a, behavior: wander({ style: 'timed' }) }), at.b, 1)).toBe(true);
  });
});
