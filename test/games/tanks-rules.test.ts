import { Grid, restoreWorld, World } from 'gridwits';
import {
  createTankBattle,
  driveTank,
  releaseTank,
  STAGE_NAMES,
  TANKS_DEFINITIONS,
  tankBattle,
  viewBattle,
} from 'gridwits/games';
import { describe, expect, test } from 'vitest';
import { runChecked, Validator } from '../support/validator.js';
import { arena, lane } from './tanks-arena.js';

describe('ground', () => {
  test('a shell takes away one layer of brick, two cells wide', () => {
    const { world, red, fire, run, hits } = arena(lane('..##....'));
    fire(red);
    run(1);
    expect(hits()).toEqual(['brick']);
    expect([4, 5].map((y) => [6, 7].map((x) => world.grid.get(x, y)))).toEqual([
      ['floor', 'brick'],
      ['floor', 'brick'],
    ]);
  });

  test('steel stops a shell and stays', () => {
    const { world, red, fire, run, hits } = arena(lane('..@.....'));
    fire(red);
    run(1);
    expect([hits(), world.grid.get(6, 4)]).toEqual([['steel'], 'steel']);
  });

  test.each(['#', '@', '~'])('%s stops a tank', (ground) => {
    const { red, drive, run } = arena(lane(`..${ground}.....`));
    drive(red, 'right');
    run(3);
    expect(red.cell).toEqual({ x: 4, y: 4 });
  });

  test('a base and another tank stop a tank', () => {
    const { red, blue, drive, run } = arena(lane());
    drive(red, 'right');
    run(4);
    drive(blue, 'up');
    run(2);
    expect([red.cell, blue.cell]).toEqual([
      { x: 14, y: 4 },
      { x: 14, y: 2 },
    ]);
  });

  test('a crew sees and shoots across water', () => {
    const { world, run } = arena(lane('..~~~~..'), { parked: ['blue'], red: { difficulty: 1, role: 'defender' } });
    run(1.2);
    expect(world.metrics).toMatchObject({ winner: 'red', redShots: 1 });
  });

  test('forest hides a tank that is wholly in it, until it fires', () => {
    const { red, drive, fire, run, tanks } = arena(lane('%%%@....'));
    drive(red, 'right');
    run(0.9);
    expect(tanks('red')[0].hidden).toBe(false);
    run(1);
    expect(tanks('red')[0].hidden).toBe(true);
    fire(red);
    run(0.5);
    expect(tanks('red')[0].hidden).toBe(false);
    run(0.6);
    expect(tanks('red')[0].hidden).toBe(true);
  });

  test.each([
    ['%%', 0],
    ['..', 1],
  ])('a tank on %s far down the lane draws %i shots', (ground, shots) => {
    const stage = `${lane().replaceAll('bb', ground)}spawn blue 14 4`;
    const { world, run } = arena(stage, { parked: ['blue'], red: { difficulty: 1, role: 'defender' } });
    run(0.25);
    expect(world.metrics.redShots).toBe(shots);
  });

  test.each([
    ['--------', 7],
    ['........', 5],
  ])('told to stop at x = 5 on %s, a tank stops at %i', (ground, x) => {
    const { red, drive, run } = arena(lane(ground));
    drive(red, 'right');
    run(5, () => red.next.x === 5);
    drive(red, 'stop');
    run(2);
    expect(red.cell.x).toBe(x);
  });
});

describe('shells', () => {
  test('fly at their speed', () => {
    const { world, red, fire, run } = arena(lane(), { shellSpeed: 6 });
    fire(red);
    world.step();
    const { x } = viewBattle(world).shells[0];
    run(1);
    expect(viewBattle(world).shells[0].x - x).toBeCloseTo(6);
  });

  test('are shown between ticks', () => {
    const { world, red, fire } = arena(lane());
    fire(red);
    world.update({ ms: 100 });
    const places = [1, 2, 3, 4, 5].map(() => {
      world.update({ ms: 5 });
      return viewBattle(world).shells[0].x;
    });
    for (const [index, x] of places.entries()) expect(x - places[0]).toBeCloseTo(index * 0.005 * 15);
  });

  const speeds = [7, 15, 61, 333, 10_000].flatMap((shellSpeed) =>
    [5, 60].map((tickRate) => ({ shellSpeed, tickRate })),
  );
  test.each(speeds)('pass through nothing at $shellSpeed cells and $tickRate ticks a second', (options) => {
    for (const [middle, both, expected] of [
      ['...@....', false, ['steel']],
      ['........', false, ['tank']],
      ['........', true, ['shell', 'shell']],
    ]) {
      const { red, blue, fire, run, hits } = arena(lane(middle), options);
      fire(red);
      if (both) fire(blue);
      run(3);
      expect(hits()).toEqual(expected);
    }
  });

  test('in lanes one cell apart pass each other, and two last tanks that die together draw', () => {
    const { world, red, blue, fire, run } = arena(`${lane().replaceAll('bb', '..')}spawn blue 14 5`);
    fire(red);
    fire(blue);
    run(2);
    expect(world.metrics).toMatchObject({ winner: null, ending: 'tanks', redKills: 1, blueKills: 1 });
  });

  test('strike alike in all four directions', () => {
    const rows = Array.from({ length: 12 }, (_, y) => (y === 0 || y === 11 ? '#'.repeat(12) : `#${'.'.repeat(10)}#`));
    const stage = `${rows.join('\n')}\nbase red 1 1\nbase blue 9 9\nspawn red 5 5\nspawn blue 9 1`;
    const times = ['up', 'down', 'left', 'right'].map((side) => {
      const { red, fire, run, named } = arena(stage);
      fire(red, side);
      run(1);
      return named('hit')[0].time;
    });
    expect(new Set(times).size).toBe(1);
  });

  test('a held trigger fires once each reload', () => {
    const { world, red, run, named } = arena(lane('@.......'), { reload: 0.5 });
    driveTank(world, red.id, { fire: true });
    run(2);
    expect(named('shot').map(({ time }) => Math.round(time * 60))).toEqual([1, 31, 61, 91]);
  });

  test('harm nothing of their own team', () => {
    const stage = `
      RR#.......BB
      RR#.......BB
      ###.........
      ............
      rr..rr....bb
      rr..rr....bb`;
    const { world, tanks, fire, run, hits } = arena(stage, { stock: 2 });
    const [west, east] = tanks('red').sort((one, other) => one.x - other.x);
    fire(west.bot, 'up');
    fire(east.bot, 'left');
    run(0.4);
    expect([hits(), world.grid.get(0, 2), tanks('red').length]).toEqual([['friend', 'friend'], 'red-brick', 2]);
  });
});

describe('tanks', () => {
  test.each([
    ['standard', 4, 1],
    ['fast', 6, 1],
    ['armored', 3, 3],
  ])('a %s one drives %i cells a second and takes %i hits', (kind, speed, armor) => {
    const { world, red, drive, run, hits, named } = arena(lane(), { kinds: [kind] });
    drive(red, 'right');
    run(1);
    expect(red.bounds.x).toBeCloseTo(speed);
    driveTank(world, red.id, { direction: 'stop', fire: true });
    run(5, () => world.over);
    expect(hits()).toEqual(Array(armor).fill('tank'));
    expect(named('explosion')).toMatchObject([{ what: 'tank', team: 'blue', x: 15, y: 5 }]);
  });

  test('one that has just entered is shielded', () => {
    const { red, fire, run, hits } = arena(lane(), { shield: 1.5 });
    for (const _ of [1, 2]) {
      fire(red);
      run(1);
    }
    expect(hits()).toEqual(['shield', 'tank']);
  });

  test('the next enters after the respawn time, once its spot is free', () => {
    const { world, red, fire, drive, run, tanks } = arena(lane(), { stock: 2, onField: 1, respawn: 4 });
    fire(red);
    drive(red, 'right');
    run(8);
    expect([red.cell.x, tanks('blue').length, viewBattle(world).teams.blue.stock, world.over]).toEqual([
      14,
      0,
      1,
      false,
    ]);
    drive(red, 'left');
    run(0.6);
    expect([tanks('blue').length, viewBattle(world).teams.blue.stock]).toEqual([1, 0]);
  });

  test('a free spot does not cut the respawn time short', () => {
    const { world, red, fire, run, tanks, named } = arena(lane(), { stock: 2, onField: 1, respawn: 3 });
    fire(red);
    run(1);
    run(9, () => tanks('blue').length > 0);
    expect(world.time - named('explosion')[0].time).toBeCloseTo(3);
  });

  test('one whose bot is removed from outside is lost', () => {
    const { world, blue, run } = arena(lane());
    world.remove(blue);
    run(0.1);
    expect(world.metrics).toMatchObject({ winner: 'red', kills: 0 });
  });
});

describe('endings', () => {
  test('a team loses with its base, and then nothing moves or scores', () => {
    const { world, red, run, hits, named, drive } = arena(lane(), { baseArmor: 2 });
    red.teleport({ x: 6, y: 0 });
    driveTank(world, red.id, { fire: true });
    run(5, () => world.over);
    const { metrics } = world;
    expect(hits()).toEqual(['base', 'base']);
    expect(named('over')).toMatchObject([{ winner: 'red', ending: 'base' }]);
    drive(red, 'down');
    run(2);
    expect([world.metrics, red.cell]).toEqual([metrics, { x: 6, y: 0 }]);
  });

  test('a team loses with its last tank', () => {
    const { world, blue, fire, run } = arena(lane());
    fire(blue);
    run(2);
    expect(world.metrics).toMatchObject({ winner: 'blue', ending: 'tanks', kills: 1, blueKills: 1, redKills: 0 });
  });

  test('the time limit gives a draw', () => {
    const { world, run } = arena(lane(), { timeLimit: 2 });
    run(3);
    expect([world.over, world.metrics]).toMatchObject([true, { winner: null, ending: 'time', duration: 2 }]);
  });
});

describe('a human', () => {
  test('gives a tank back to its crew', () => {
    const { world, red, run } = arena(lane('@.......'));
    run(8);
    expect(red.moves).toBe(0);
    releaseTank(world, red.id);
    run(2);
    expect(red.moves).toBeGreaterThan(0);
  });

  test('may press a key for a tank that is gone, and a bad input changes nothing', () => {
    const { world, red } = arena(lane());
    const hash = world.hash();
    driveTank(world, 999, { fire: true });
    expect(() => driveTank(world, red.id, { fire: true, direction: 'north' })).toThrow('direction is "north"');
    expect(() => driveTank(world, red.id, { shoot: true })).toThrow('no option "shoot"');
    expect(world.hash()).toBe(hash);
  });
});

describe('a whole battle', () => {
  test.each(STAGE_NAMES)('on %s is decided, and passes the validator', (stage) => {
    const world = createTankBattle({ stage, seed: 7 });
    const validator = new Validator();
    expect(runChecked(world, 300, () => world.over, validator)).toBe(true);
    expect(['red', 'blue']).toContain(world.metrics.winner);
    expect(validator.longestStill).toBeLessThan(10);
  });

  test('that is restored again and again, and looked at, goes as one that is left alone', () => {
    const options = { stage: 'glacier', seed: 3, red: 'hard', blue: 'classic' };
    const whole = createTankBattle(options);
    let restored = createTankBattle(options);
    while (!whole.over) {
      for (const world of [whole, restored]) {
        if (world.tick === 200) driveTank(world, world.team('blue')[0].id, { direction: 'left', fire: true });
        world.step();
      }
      if (whole.tick % 23 !== 0) continue;
      viewBattle(restored).teams.red.wave.distances();
      restored = restoreWorld(JSON.parse(JSON.stringify(restored.snapshot())), { definitions: TANKS_DEFINITIONS });
      expect(restored.hash()).toBe(whole.hash());
    }
    expect(whole.metrics.kills).toBeGreaterThan(2);
    expect(restored.metrics).toEqual(whole.metrics);
  });

  test('goes the same on a world of your own, in pixels', () => {
    const usual = createTankBattle({ seed: 5 });
    const own = new World(Grid.from({ width: 26, height: 26 }), { seed: 5, tileSize: 16, rules: tankBattle() });
    for (let tick = 0; tick < 600; tick++) for (const world of [usual, own]) world.step();
    const places = (world) => viewBattle(world).tanks.map(({ x, y }) => [x, y]);
    expect(places(own)).toEqual(places(usual));
  });
});

test('an option that is undefined has its default', () => {
  expect(createTankBattle({ stock: undefined, kinds: undefined, red: undefined }).hash()).toBe(
    createTankBattle().hash(),
  );
});

test.each([
  [{ stage: 'moon' }, 'stage is "moon"; expected one of "crossroads"'],
  [{ red: 'brutal' }, 'red is "brutal"'],
  [{ blue: 1.5 }, 'blue is 1.5; expected a number from 0 to 1'],
  [{ red: { mistakes: -1 } }, 'red.mistakes is -1'],
  [{ red: null }, 'red is null'],
  [{ stock: 0 }, 'stock is 0'],
  [{ kinds: ['flying'] }, 'kinds[0] is "flying"'],
  [{ lives: 3 }, 'has no option "lives"'],
])('%j is refused', (options, message) => {
  expect(() => createTankBattle(options)).toThrow(message);
});
