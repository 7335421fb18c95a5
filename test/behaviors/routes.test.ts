import { assault, defineBehavior, goTo, idle, patrol } from 'gridwits';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { apart, changes, field, reaches, same, stage, stepsOf } from './stage.js';

describe('goTo', () => {
  test('takes a cheapest way, says that it has arrived, and stays', () => {
    const { world, at } = stage('a99b\n....');
    const bot = world.spawn({ at: at.a, behavior: goTo(at.b) });
    const arrivals = [];
    world.on('arrived', () => arrivals.push(bot.moves));
    runChecked(world, 5);
    expect([arrivals, bot.cell, bot.state]).toEqual([[5], at.b, 'arrived']);
  });

  test.each([
    ['a.....b', { within: 2 }, 4, undefined],
    ['a...#.b', {}, 0, 'unreachable'],
    ['a...#.b', { closest: true }, 3, undefined],
  ])('on %s with %j stops at %i', (drawing, options, x, stuck) => {
    const { world, at } = stage(drawing);
    const bot = world.spawn({ at: at.a, behavior: goTo(at.b, options) });
    runChecked(world, 5);
    expect([bot.cell.x, bot.stuck]).toEqual([x, stuck]);
  });
});

test.each([false, true])('an idle bot with hold %s', (hold) => {
  const { world, at } = stage('a.i.b\n##.##');
  world.spawn({ at: at.i, behavior: idle({ hold }) });
  expect(reaches(world, world.spawn({ at: at.a, behavior: goTo(at.b) }), at.b, 5)).toBe(!hold);
});

describe('patrol', () => {
  function beat(options = {}, body = {}) {
    const { world, grid, at } = stage(`
      .......
      a.....b
      .......
      .......
      ...c...`);
    const bot = world.spawn({ at: at.a, behavior: patrol({ points: [at.a, at.b, at.c], ...options }), ...body });
    let last = 'a';
    const visit = () => (last = [...'abc'].find((name) => same(at[name], bot.cell)) ?? last);
    return { world, grid, bot, visits: (seconds) => changes(world, seconds, visit).join('') };
  }

  test.each([{}, { solid: false }, { diagonals: 'no-corners' }])('goes round and round, with %j', (body) => {
    expect(beat({}, body).visits(12)).toMatch(/^abcabca/);
  });

  test('goes back and forth', () => {
    expect(beat({ backAndForth: true }).visits(12)).toMatch(/^abcbabcb/);
  });

  test('pauses at each point', () => {
    const { world, bot } = beat({ pause: 2 });
    runChecked(world, 10, () => bot.cell.x === 6);
    const arrived = world.time;
    runChecked(world, 10, () => bot.moves > 6);
    expect(world.time - arrived).toBeCloseTo(2, 1);
  });

  test('passes over a point while it is cut off', () => {
    const { grid, visits } = beat();
    grid.fill({ x: 5, y: 0, width: 1, height: 5 }, 'wall');
    expect(visits(7)).toMatch(/^acac[ac]*$/);
    grid.set(5, 1, 'floor');
    expect(visits(12)).toContain('abc');
  });

  test('a large body visits points at which its corner does not fit', () => {
    const { world, bot } = beat({}, { size: 2 });
    const covers = (x, y) => [x - bot.cell.x, y - bot.cell.y].every((offset) => offset === 0 || offset === 1);
    for (const [x, y] of [
      [6, 1],
      [3, 4],
      [0, 1],
      [6, 1],
    ]) {
      expect(runChecked(world, 5, () => covers(x, y))).toBe(true);
    }
  });
});

describe('assault', () => {
  const WAVE = 'following the wave';

  test('chooses among five, and keeps each choice for its count', () => {
    const world = field(601);
    const bot = world.spawn({
      at: { x: 450, y: 450 },
      speed: 60,
      behavior: assault({ to: { x: 0, y: 0 }, counter: 3 }),
    });
    const choices = stepsOf(world, bot, 1800).map(({ way, doing }) => (doing === WAVE ? doing : way));
    expect(choices.filter((choice, index) => choice !== choices[index - (index % 3)])).toEqual([]);
    for (const choice of [WAVE, 'up', 'down', 'left', 'right']) {
      expect(choices.filter((made) => made === choice).length / 1800).toBeCloseTo(0.2, 1);
    }
  });

  test('obeys checkpoints, except while it follows the wave', () => {
    const world = field(12);
    for (let cell = 0; cell < 144; cell++) {
      world.checkpoints.add({ at: { x: cell % 12, y: Math.floor(cell / 12) }, direction: 'right' });
    }
    const bot = world.spawn({ at: { x: 6, y: 11 }, speed: 60, behavior: assault({ to: { x: 0, y: 0 }, counter: 2 }) });
    const steps = stepsOf(world, bot, 200).filter(({ from }) => from.x < 11);
    expect(steps.filter(({ way, doing }) => (way === 'right') === (doing === WAVE))).toEqual([]);
    expect(new Set(steps.map(({ doing }) => doing)).size).toBe(2);
  });

  test('gets to the goal sooner the greater its focus', () => {
    const [none, classic, full] = [0, 0.2, 1].map((focus) => {
      let ticks = 0;
      for (let seed = 1; seed <= 20; seed++) {
        const world = field(20, { seed });
        const to = { x: 15, y: 15 };
        reaches(world, world.spawn({ at: { x: 0, y: 0 }, speed: 60, behavior: assault({ to, focus }) }), to, 10);
        ticks += world.tick;
      }
      return ticks / 20;
    });
    expect(full).toBe(30);
    expect(classic).toBeGreaterThan(1.5 * full);
    expect(none).toBeGreaterThan(2 * classic);
  });

  test('brings large bodies within range of a base over terrain priced for them, and keeps them there', () => {
    const { world, at } = stage(`
      a.b..~~.....
      .....~~.....
      .....~~...z.
      .....~~.....`);
    world.spawn({ at: at.z, team: 'base', size: 2, behavior: idle({ hold: true }) });
    const behavior = assault({ team: 'base', within: 2 });
    const tanks = [at.a, at.b].map((at) => world.spawn({ at, size: 2, speed: 10, costs: { water: 4 }, behavior }));
    const swimmer = world.spawn({ at: { x: 0, y: 3 }, solid: false, behavior });
    for (let tick = 0; tick < 2400; tick++) world.step();
    for (const tank of tanks) expect(apart(tank.cell, at.z)).toBeLessThanOrEqual(4);
    const moves = tanks.map((tank) => tank.moves);
    for (let tick = 0; tick < 300; tick++) world.step();
    expect(tanks.map((tank) => tank.moves)).toEqual(moves);
    expect(swimmer.moves).toBe(0);
  });

  test('follows a behaviour as its fifth direction, and the counter runs while that stands', () => {
    const world = field(20);
    const dig = defineBehavior({ name: 'dig', decide: () => ({ face: 'up' }) });
    const bot = world.spawn({ speed: 20, behavior: assault({ follow: dig(), focus: 0.5, counter: 4 }) });
    expect(changes(world, 10, () => bot.doing).filter((doing) => doing === 'dig').length).toBeGreaterThan(5);
  });
});
