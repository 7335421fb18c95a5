import { Pathfinder, Random } from 'gridwits';
import { createTankBattle, STAGE_NAMES, stageNamed, viewBattle, writeStage } from 'gridwits/games';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { arena, lane } from './tanks-arena.js';

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const count = (items, passes) => items.filter(passes).length;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const FLAWLESS = { difficulty: 1, focus: 1, role: 'attacker' };
/** Red alone: blue stands where it entered, and cannot be harmed. */
const alone = (stage, red, seed = 1) => arena(stage, { parked: ['blue'], shield: 3600, red, seed });

describe('the wave', () => {
  const walled = (layers) =>
    [
      'RR..rr........',
      'RR..rr........',
      '..............',
      ...Array(layers).fill('###########...'),
      ...Array(9 - layers).fill('..............'),
      '....BB@@......',
      '....BB@@bb....',
      '......@@bb....',
    ].join('\n');

  test.each([
    [1, true],
    [7, false],
  ])('with %i layers of brick in the way, an attacker digs: %s', (layers, digs) => {
    const { world, run, hits } = alone(walled(layers), FLAWLESS);
    expect(run(20, () => world.over)).toBe(true);
    expect(hits().includes('brick')).toBe(digs);
  });

  test('is mended as bricks fall, and equals one built afresh', () => {
    const world = createTankBattle({ seed: 2 });
    const { wave } = viewBattle(world).teams.blue;
    const before = wave.distances();
    while (world.time < 20) world.step();
    const costs = { brick: 3.2, 'blue-brick': 3.2, 'blue-base': 3.2 };
    const fresh = new Pathfinder(world.grid.clone(), { size: 2, costs }).field({ x: 12, y: 24 });
    expect(viewBattle(world).teams.blue.wave).toBe(wave);
    expect(wave.distances()).toEqual(fresh.distances());
    expect(wave.distances()).not.toEqual(before);
  });

  test('outranks a checkpoint', () => {
    const stage = `${walled(1)}\n${[3, 4, 5].map((x) => `checkpoint ${x} 5 up`).join('\n')}`;
    const [plain, signposted] = [walled(1), stage].map((text) => {
      const { world, run } = alone(text, FLAWLESS);
      run(20, () => world.over);
      return world.metrics;
    });
    expect(signposted).toEqual({ ...plain, winner: 'red' });
  });

  test('leads over ice, round corners, with no sliding to and fro', () => {
    const stage = `
      RRrr--------
      RRrr--------
      @@@@@--@@@@@
      ------------
      ------------
      --@@@@@@@@@@
      ----------BB
      ----------BB
      @@@@@@bb@@@@
      @@@@@@bb@@@@`;
    const { world, run } = alone(stage, FLAWLESS);
    expect(run(15, () => world.over)).toBe(true);
  });
});

describe('roles', () => {
  test('change on a counter, and a defender never follows the wave', () => {
    const { red, run } = arena(writeStage(stageNamed('river')), {
      parked: ['blue'],
      red: 'classic',
      shield: 3600,
      baseArmor: 999,
    });
    const seen = new Set();
    let changes = 0;
    let { role } = red;
    run(200, () => {
      seen.add(`${red.role} ${red.doing}`);
      if (red.role !== role) changes++;
      role = red.role;
    });
    expect(changes).toBeGreaterThan(2);
    expect(changes).toBeLessThan(21);
    expect(seen).toContain('attacker following the wave');
    expect(seen).not.toContain('defender following the wave');
  });

  test('a defender goes round a wall to destroy an intruder', () => {
    const stage = `
      rr..RR@@....
      rr..RR@@....
      ......@@bb..
      ......@@bb..
      ............
      ............
      ..........BB
      ..........BB`;
    for (const seed of seeds(5)) {
      const { world, run } = arena(stage, { parked: ['blue'], seed, red: { difficulty: 'hard', role: 'defender' } });
      run(5, () => world.over);
      expect(world.metrics).toMatchObject({ winner: 'red', ending: 'tanks' });
    }
  });
});

test('a defender that brick hems in digs itself out', () => {
  const stage = `
    RR####..
    RR#rr#..
    ###rr#..
    ######..
    ........
    bb....BB
    bb....BB`;
  const { red, run } = alone(stage, { difficulty: 'classic', role: 'defender' });
  expect(run(3, () => red.moves > 0)).toBe(true);
});

test.each(STAGE_NAMES)('with every lot turned round, a battle on %s is the same with the colours swapped', (stage) => {
  const opposite = { up: 'down', down: 'up', left: 'right', right: 'left', red: 'blue', blue: 'red' };
  let turned = false;
  /** A direction, a team or a place, as it is in the battle that is not turned. */
  const plain = (item) => {
    if (typeof item === 'string') return turned ? opposite[item] : item;
    return [item.x, item.y].map((value) => Math.round(1000 * (turned ? 24 - value : value))).join();
  };
  const pick = vi.spyOn(Random.prototype, 'pick').mockImplementation(function (items) {
    return items.toSorted((one, other) => (plain(one) < plain(other) ? -1 : 1))[this.integer(0, items.length - 1)];
  });
  onTestFinished(() => pick.mockRestore());
  const [one, other] = [false, true].map((turn) => {
    turned = turn;
    const world = createTankBattle({ stage, timeLimit: 40 });
    const story = [];
    while (!world.over) {
      world.step();
      if (world.tick % 60 === 0) story.push(world.bots.map((bot) => [bot.team, bot.facing, bot.bounds].map(plain)));
    }
    return story;
  });
  expect(other).toEqual(one);
});

describe('shooting', () => {
  test('no crew fires at its own base or its wall, unless an enemy is in between', () => {
    let shots = 0;
    for (const [seed, stage] of STAGE_NAMES.entries()) {
      const world = createTankBattle({ stage, seed, red: 'easy', blue: 'classic', timeLimit: 40 });
      world.on('signal', ({ name, data }) => {
        if (name !== 'shot') return;
        shots++;
        const [dx, dy] = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] }[world.bot(data.tank).facing];
        const enemies = world.team(data.team === 'red' ? 'blue' : 'red');
        for (let x = data.x + dx / 100, y = data.y + dy / 100; world.grid.contains(x, y); x += dx, y += dy) {
          // One that is about to cross the line counts.
          if (enemies.some((enemy) => Math.abs(enemy.x - x) + Math.abs(enemy.y - y) < 8)) return;
          const struck = [-0.5, 0.5].map((by) =>
            world.grid.terrainAt(Math.floor(x + by * dy), Math.floor(y + by * dx)),
          );
          expect(struck.filter(({ name }) => name.startsWith(data.team))).toEqual([]);
          if (struck.some(({ opaque }) => opaque)) return;
        }
      });
      while (!world.over) world.step();
    }
    expect(shots).toBeGreaterThan(150);
  });

  test('a slow crew fires later', () => {
    const firstShot = (reaction) =>
      mean(
        seeds(10).map((seed) => {
          const { run, named } = alone(lane(), { difficulty: 1, role: 'defender', reaction }, seed);
          run(3, () => named('shot').length > 0);
          return named('shot')[0].time;
        }),
      );
    expect(firstShot(0)).toBeLessThan(0.1);
    expect(firstShot(1)).toBeGreaterThan(0.7);
  });

  test('a crew with poor aim misses more', () => {
    const accuracy = (aimError) => {
      const totals = { shot: 0, struck: 0 };
      const open = ['....rr..RR..rr....', ...Array(16).fill('.'.repeat(18)), '....bb..BB..bb....', '.'.repeat(18)];
      for (const seed of seeds(3)) {
        const red = { difficulty: 1, role: 'defender', aimError };
        const blue = { difficulty: 'classic', reaction: 60 };
        const { run, named } = arena(open.join('\n'), { parked: [], red, blue, seed, stock: 99, baseArmor: 999 });
        run(40);
        totals.shot += count(named('shot'), ({ team }) => team === 'red');
        totals.struck += count(named('hit'), ({ team, what }) => team === 'red' && what === 'tank');
      }
      return totals.struck / totals.shot;
    };
    expect(accuracy(0) - accuracy(3)).toBeGreaterThan(0.1);
  });
});

describe("the article's claims", () => {
  test('checkpoints get wanderers through a gap', () => {
    const open = Array(5).fill('.'.repeat(26));
    const wall = `${'@'.repeat(15)}..${'@'.repeat(9)}`;
    const rows = [...open, wall, wall, ...open, 'base red 0 0', 'base blue 0 10', 'spawn red 6 2', 'spawn blue 3 10'];
    const signs = [0, 1, 2, 3].map((y) => `checkpoint 15 ${y} down red`);
    const through = (lines) =>
      count(seeds(30), (seed) => {
        const { red, run } = alone(lines.join('\n'), { difficulty: 'classic', role: 'defender' }, seed);
        return run(20, () => red.cell.y >= 7);
      });
    expect(through([...rows, ...signs])).toBeGreaterThan(Math.max(15, 2 * through(rows)));
  });

  const ramparts = writeStage(stageNamed('ramparts'));

  test('the fifth direction gets attackers to the base sooner', () => {
    const time = (focus) =>
      mean(
        seeds(12).map((seed) => {
          const { world, red, run } = alone(ramparts, { difficulty: 'classic', role: 'attacker', focus }, seed);
          run(60, () => red.cell.y > 19 && Math.abs(red.cell.x - 12) < 5);
          return world.time;
        }),
      );
    expect(time(0.2)).toBeLessThan(0.75 * time(0));
  });

  test('mistakes spread the attack over more ground', () => {
    const ground = (mistakes) => {
      const cells = new Set();
      for (const seed of seeds(10)) {
        const { red, run } = alone(ramparts, { ...FLAWLESS, mistakes }, seed);
        run(20, () => cells.add(`${red.cell.x} ${red.cell.y}`) && red.cell.y > 19);
      }
      return cells.size;
    };
    expect(ground(0.5)).toBeGreaterThan(1.3 * ground(0));
  });
});

describe('difficulty', () => {
  const winner = (options) => {
    const world = createTankBattle(options);
    while (!world.over) world.step();
    return world.metrics.winner;
  };

  test.each([
    ['hard', 'normal'],
    ['normal', 'easy'],
    ['hard', 'classic'],
  ])('%s beats %s, as either colour', (better, worse) => {
    const wins = count(seeds(10), (seed) => {
      const [colour, other] = seed % 2 ? ['red', 'blue'] : ['blue', 'red'];
      return winner({ stage: STAGE_NAMES[seed % 5], seed, [colour]: better, [other]: worse }) === colour;
    });
    expect(wins).toBeGreaterThanOrEqual(8);
  });

  test('equal teams share the wins', () => {
    const winners = seeds(30).map((seed) => winner({ stage: STAGE_NAMES[seed % 5], seed, stock: 6 }));
    for (const team of ['red', 'blue']) expect(count(winners, (name) => name === team)).toBeGreaterThan(7);
  });
});
