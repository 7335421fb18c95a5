import { chase, firstOf, flee, Grid, goTo, hunt, Pathfinder, postOf, Random, World } from 'gridwits';
import { createHunt } from 'gridwits/games';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { changes, field, same, stage } from './stage.js';
import { BODIES, catching, openCells } from './the-hunt.js';

const behavior = hunt({ team: 'prey' });
const hunter = (world, at, more = {}) =>
  world.spawn({ at, team: 'hunters', speed: 10, solid: false, behavior, ...more });
const prey = (world, at, more = {}) => world.spawn({ at, team: 'prey', solid: false, ...more });

describe('sharing out', () => {
  test('a target goes to the hunter that is nearest on foot, and to no other', () => {
    const { world, at } = stage(`
      a#t....b
      .######.
      ........`);
    const [beside, along] = [hunter(world, at.a), hunter(world, at.b)];
    const target = prey(world, at.t);
    world.step();
    expect([beside.target, along.target]).toEqual([undefined, target]);
  });

  test('costly ground counts at its cost', () => {
    const { world, at } = stage('a9t....b');
    const [near, far] = [hunter(world, at.a), hunter(world, at.b)];
    const target = prey(world, at.t);
    world.step();
    expect([near.target, far.target]).toEqual([undefined, target]);
  });

  test('the first pairs are those of taking the nearest pair again and again', () => {
    for (let seed = 0; seed < 30; seed++) {
      const random = new Random(seed);
      // Uneven costs leave no ties. They lie in columns of their own, so a walk costs the same both ways.
      const terrains = Object.fromEntries([0, 1, 2, 3, 4, 5].map((x) => [`t${x}`, { cost: 1 + random.float() }]));
      const cell = (x) => (x % 4 === 2 ? `t${x >> 2}` : 'floor');
      const world = new World(Grid.from({ width: 24, height: 16, cell, terrains }));
      const place = (column) => ({ x: 4 * column, y: random.integer(0, 15) });
      let hunters = [0, 2, 4].map((column) => hunter(world, place(column)));
      let targets = [1, 3, 5].map((column) => prey(world, place(column)));
      const pairs = hunters.flatMap((one) =>
        targets.map((other) => ({ one, other, cost: one.finder.findPath(one.cell, other.cell).cost })),
      );
      world.step();
      for (const { one, other } of pairs.sort((a, b) => a.cost - b.cost)) {
        if (!hunters.includes(one) || !targets.includes(other)) continue;
        expect(one.target?.id, `seed ${seed}`).toBe(other.id);
        hunters = hunters.filter((bot) => bot !== one);
        targets = targets.filter((bot) => bot !== other);
      }
    }
  });

  test('a hunter does not dither between two targets that take turns at being nearer', () => {
    const world = field(41);
    const bot = hunter(world, { x: 20, y: 0 }, { speed: 2 });
    const sprites = [18.5, 22.5].map((x) => ({ x, y: 30.5 }));
    for (const sprite of sprites) world.track(sprite, { team: 'prey' });
    const chosen = changes(world, 2, () => {
      for (const [index, sprite] of sprites.entries()) sprite.y = 30.5 + ((Math.floor(world.tick / 25) + index) % 2);
      return bot.target;
    });
    expect(chosen).toHaveLength(1);
  });

  test('a far target has its turn while near ones keep coming, which with chase it never does', () => {
    const served = (given) => {
      const { world, at } = stage(`a...b${'.'.repeat(30)}t`);
      const bot = hunter(world, at.a, { behavior: given });
      const far = prey(world, at.t);
      catching(world);
      return runChecked(world, 60, () => {
        if (world.team('prey').length < 2) prey(world, bot.cell.x < 2 ? at.b : at.a);
        return far.removed;
      });
    };
    expect([served(behavior), served(chase({ team: 'prey' }))]).toEqual([true, false]);
  });

  test('a runner that cannot be caught does not keep the hunters from another target', () => {
    const world = field(40);
    for (const x of [0, 1]) hunter(world, { x, y: 0 }, { speed: 5 });
    const sprite = { x: 5.5, y: 5.5 };
    world.track(sprite, { team: 'prey' });
    const far = prey(world, { x: 39, y: 39 });
    world.onContact('hunters', 'prey', (_, body) => body === far && world.remove(far));
    const dodge = () => Object.assign(sprite, { x: 0.5 + (world.tick % 9), y: 0.5 + (world.tick % 7) });
    expect(runChecked(world, 120, () => dodge() && far.removed)).toBe(true);
  });

  test('a target that is walled in holds nobody up, and is taken once a door opens', () => {
    const { world, grid, at } = stage('t#a......u');
    hunter(world, at.a);
    const [walled, free] = [prey(world, at.t), prey(world, at.u)];
    catching(world);
    runChecked(world, 3);
    expect([walled.removed, free.removed]).toEqual([false, true]);
    grid.set(1, 0, 'floor');
    expect(runChecked(world, 2, () => walled.removed)).toBe(true);
  });

  test('when a hunter leaves, another takes its target', () => {
    const { world, at } = stage('a.........b.........t');
    const [other, first] = [hunter(world, at.a), hunter(world, at.b)];
    const target = prey(world, at.t);
    runChecked(world, 0.1);
    world.remove(first);
    runChecked(world, 0.2);
    expect(other.target).toBe(target);
  });

  test.each([
    ['cannot move', (bot) => Object.assign(bot, { speed: 0 })],
    ['is driven', (bot) => bot.drive('stop')],
    ['is busy with another behaviour', (_, world) => world.spawn({ at: { x: 18, y: 0 }, team: 'bait', solid: false })],
  ])('the nearest hunter does not hold a target if it %s', (_, hinder) => {
    const { world, at } = stage(`a${'.'.repeat(16)}b...t`);
    const distractable = firstOf(chase({ team: 'bait', sight: 2 }), behavior);
    hunter(world, at.a, { behavior: distractable });
    hinder(hunter(world, at.b, { behavior: distractable }), world);
    const target = prey(world, at.t);
    expect(runChecked(world, 1.5, () => world.bots[0].target === target)).toBe(true);
  });

  test('with a target a second, few ever wait', () => {
    const world = createHunt({ interval: 1, tickRate: 20 });
    while (world.time < 200) world.step();
    expect(world.metrics.mostWaiting).toBeLessThan(6);
  });
});

describe('posts', () => {
  const ROOMS = `
    a....#.....#....
    .....#..........
    ...........#....
    ##.#####.####.##
    .....#.....#....
    .....#.....#....`;

  /** The mean walk from the nearest post, over the least that any choice of as many posts gives. */
  function overBest(grid, posts) {
    const finder = new Pathfinder(grid);
    const cells = openCells(grid);
    const walksFrom = (goals) => {
      const wave = finder.field(goals);
      return cells.map(({ x, y }) => wave.distanceAt(x, y));
    };
    const rows = cells.map(walksFrom);
    const sum = (walks) => walks.reduce((total, walk) => total + walk);
    const least = (walks, from, left) => {
      let best = left ? Infinity : sum(walks);
      for (let index = from; left && index < rows.length; index++) {
        const nearer = rows[index].map((walk, cell) => Math.min(walk, walks?.[cell] ?? walk));
        best = Math.min(best, least(nearer, index + 1, left - 1));
      }
      return best;
    };
    return sum(walksFrom(posts)) / least(undefined, 0, posts.length);
  }

  function expectSpread(world) {
    runChecked(world, 6);
    for (const bot of world.bots) expect([bot.doing, bot.cell]).toEqual(['keeping watch', postOf(bot)]);
    expect(overBest(world.grid, world.bots.map(postOf))).toBeLessThan(1.05);
  }

  test('idle hunters stand where they cover the map best, as they join and leave and as walls change', () => {
    const { world, grid, at } = stage(ROOMS);
    for (let count = 0; count < 3; count++) {
      hunter(world, at.a);
      expectSpread(world);
    }
    world.remove(world.bots[0]);
    expectSpread(world);
    const before = world.bots.map(postOf);
    grid.set(8, 3, 'wall');
    grid.set(5, 5, 'floor');
    grid.fill({ x: 12, y: 3, width: 4, height: 3 }, 'wall');
    expect(overBest(grid, before)).toBeGreaterThan(1.05);
    expectSpread(world);
  });

  test('once spread they stand still, and draw no more numbers', () => {
    const { world, at } = stage(ROOMS);
    for (let count = 0; count < 4; count++) hunter(world, at.a);
    runChecked(world, 6);
    expect(changes(world, 3, () => `${world.bots.map(({ moves }) => moves)} ${world.random.state}`)).toHaveLength(1);
  });

  test('hunters that a wall parts each keep to their own side', () => {
    const { world, grid, at } = stage('a......b...');
    const bots = [hunter(world, at.a), hunter(world, at.b)];
    grid.set(3, 0, 'wall');
    runChecked(world, 3);
    expect(bots.map(({ cell, state }) => [cell.x, state])).toEqual([
      [1, 'arrived'],
      [7, 'arrived'],
    ]);
  });

  test('a post that is built on moves', () => {
    const world = field(9);
    const bot = hunter(world, { x: 0, y: 0 });
    runChecked(world, 3);
    expect(bot.cell).toEqual({ x: 4, y: 4 });
    world.grid.set(4, 4, 'wall');
    runChecked(world, 3);
    expect(bot.finder.fits(postOf(bot)) && same(bot.cell, postOf(bot))).toBe(true);
  });

  test('a bot with no post has none to draw', () => {
    expect(postOf(field(3).spawn({ behavior: goTo({ x: 0, y: 0 }) }))).toBeUndefined();
  });
});

describe('cutting off', () => {
  const RING = `
    a..........
    .#########.
    .#########.
    .#########.
    ....t......`;
  const PILLAR = `
    a..........
    ...........
    ....##.....
    ....##...t.
    ...........
    ...........`;
  const caught = (map, count, given) => {
    const { world, at } = stage(map);
    for (let made = 0; made < count; made++) hunter(world, at.a, { speed: 6, behavior: given });
    const runner = prey(world, at.t, { speed: 6, behavior: flee({ team: 'hunters' }) });
    catching(world);
    return runChecked(world, 20, () => runner.removed);
  };

  test.each([
    ['a ring', RING, 2],
    ['a pillar', PILLAR, 3],
  ])('hunters that start as one part round %s, where chasers follow the runner for ever', (_, map, count) => {
    expect([caught(map, count, behavior), caught(map, count, chase({ team: 'prey' }))]).toEqual([true, false]);
  });

  test("three catch a runner of their own speed in less than half of chase's time", () => {
    const total = (given) => {
      let seconds = 0;
      for (let seed = 1; seed <= 8; seed++) {
        const hunters = { count: 3, speed: 6, behavior: given({ team: 'targets' }) };
        const targets = { behavior: flee({ team: 'hunters' }) };
        const world = createHunt({ seed, tickRate: 12, interval: null, startDistance: 10, hunters, targets });
        while (!world.over && world.time < 60) world.step();
        seconds += world.time;
      }
      return seconds;
    };
    expect(total(hunt)).toBeLessThan(total(chase) / 2);
  });
});

test.each(Object.keys(BODIES))('%s hunters take still targets in every corner, and a runner', (name) => {
  const world = field(14);
  world.grid.fill({ x: 4, y: 4, width: 5, height: 3 }, 'wall');
  for (const x of [2, 5, 8]) hunter(world, { x, y: 9 }, BODIES[name]);
  const { solid } = BODIES[name];
  for (const x of [0, 13]) for (const y of [0, 13]) prey(world, { x, y }, { solid });
  prey(world, { x: 6, y: 1 }, { solid, speed: 8, behavior: flee({ team: 'hunters' }) });
  catching(world);
  expect(runChecked(world, 20, () => world.team('prey').length === 0)).toBe(true);
});

test('hundreds of hunters on a large map spread out, and each target gets one', () => {
  const world = new World(Grid.from({ width: 512, height: 512 }), { tickRate: 20 });
  for (let count = 0; count < 300; count++) hunter(world, {});
  const targets = Array.from({ length: 20 }, () => prey(world, {}));
  while (world.tick < 20) world.step();
  const hunters = world.team('hunters');
  expect(new Set(hunters.map((bot) => JSON.stringify(postOf(bot)))).size).toBe(300);
  expect(hunters.flatMap(({ target }) => target?.id ?? []).sort()).toEqual(targets.map(({ id }) => id).sort());
});
