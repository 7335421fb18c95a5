import { chase, firstOf, goTo, guard, lineOfSight, Random } from 'gridwits';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';
import { apart, centre, changes, field, reaches, sightings, stage } from './stage.js';

const prey = (world, at, options = {}) => world.spawn({ at, team: 'prey', solid: false, ...options });
const hunter = (world, at, options = {}, body = {}) =>
  world.spawn({ at, behavior: chase({ team: 'prey', ...options }), ...body });

describe.each([{}, { sight: 20 }])('with %j', (looking) => {
  test.each([
    [undefined, 'w'],
    ['nearest', 'w'],
    ['straight-line', 's'],
    ['newest', 'n'],
  ])('the pick %s goes for %s', (pick, letter) => {
    const { world, at } = stage(`
      ...h~s.n
      ....~...
      w...~...
      ........`);
    const targets = Object.fromEntries([...'swn'].map((name) => [name, prey(world, at[name])]));
    const bot = hunter(world, at.h, { pick, ...looking });
    world.step();
    expect(bot.target).toBe(targets[letter]);
  });

  test.each(['nearest', 'straight-line', 'newest'])('%s does not apply with no target or no way to it', (pick) => {
    const { world, grid, at } = stage('z..h.~.p');
    const bot = world.spawn({ at: at.h, behavior: firstOf(chase({ team: 'prey', pick, ...looking }), goTo(at.z)) });
    expect(reaches(world, bot, at.z)).toBe(true);
    prey(world, at.p);
    expect(changes(world, 1, () => bot.doing)).toEqual(['goTo']);
    grid.set(5, 0, 'floor');
    expect(reaches(world, bot, at.p)).toBe(true);
  });

  test('a bot that chases its own team leaves itself out', () => {
    const { world, at } = stage('h....p');
    prey(world, at.p);
    expect(reaches(world, hunter(world, at.h, looking, { team: 'prey' }), at.p)).toBe(true);
  });

  test.each([
    [1, 'never', true],
    [2, 'never', false],
    [2, 'no-corners', true],
    [1, 'always', false],
  ])('size %i, diagonals %s, solid %s catches a target in a corner', (size, diagonals, solid) => {
    const world = field(10);
    prey(world, { x: 9, y: 9 }, { solid });
    hunter(world, { x: 0, y: 0 }, looking, { size, diagonals, solid });
    let caught = false;
    world.onContact('bots', 'prey', () => (caught = true));
    expect(runChecked(world, 10, () => caught)).toBe(true);
  });
});

describe('sight', () => {
  const notices = (drawing, options, body = {}, target = {}) => {
    const { world, at } = stage(drawing);
    prey(world, at.p, target);
    const bot = hunter(world, at.h, options, body);
    world.step();
    return bot.target !== undefined;
  };

  test('ends at its range and at walls', () => {
    expect(notices('h...p', { sight: 4 })).toBe(true);
    expect(notices('h....p', { sight: 4 })).toBe(false);
    expect(notices('h#p\n...', { sight: 4 })).toBe(false);
    expect(notices('h~p\n...', { sight: 4 })).toBe(true);
  });

  test('keeps to the cone', () => {
    expect(notices('h..\n..p', { cone: 90 }, { facing: 'right' })).toBe(true);
    expect(notices('h..\n..p', { cone: 40 }, { facing: 'right' })).toBe(false);
    expect(notices('h.p', { cone: 180 }, { facing: 'left' })).toBe(false);
  });

  test('runs from and to any side of a large body', () => {
    expect(notices('h....p\n......', { sight: 4 }, { size: 2 })).toBe(true);
    expect(notices('p....h\n......', { sight: 4 }, {}, { size: 2 })).toBe(true);
    expect(notices('h.#p.\n.....\n.....', { sight: 9 }, { size: 2 }, { size: 2 })).toBe(true);
    expect(notices('h.#p.\n..#..\n.....\n.....', { sight: 9 }, { size: 2 }, { size: 2 })).toBe(false);
  });

  test('finds the same nearest target in a large team as a look at every one', () => {
    for (let seed = 1; seed <= 40; seed++) {
      const world = field(24, { seed });
      const random = new Random(seed);
      for (let count = 0; count < 90; count++) world.grid.set(random.integer(0, 23), random.integer(0, 23), 'wall');
      const targets = Array.from({ length: 20 }, () => prey(world, {}));
      const bot = hunter(world, {}, { sight: 6 }, { speed: 0 });
      const cost = ({ cell }) => bot.finder.findPath(bot.cell, cell).cost ?? Infinity;
      const seen = targets.filter(({ cell }) => apart(cell, bot.cell) <= 6 && lineOfSight(world.grid, bot.cell, cell));
      world.step();
      expect(bot.target ? cost(bot.target) : Infinity).toBe(Math.min(...seen.map(cost)));
    }
  });

  test('a narrow cone keeps its target round the turns of the way', () => {
    const { world, at } = stage('h~..p\n.~...\n.....');
    prey(world, at.p);
    const bot = hunter(world, at.h, { cone: 20, memory: 0 }, { facing: 'right' });
    expect(changes(world, 3, () => bot.doing)).toEqual(['chasing']);
    expect(bot.cell).toEqual(at.p);
  });

  test.each([{}, { memory: 0 }])('a target at its edge causes no flicker, with %j', (options) => {
    const world = field(20);
    const player = { x: 5.5, y: 0.5 };
    const { id } = world.track(player, { team: 'prey' });
    const bot = hunter(world, { x: 0, y: 0 }, { sight: 5, ...options }, { speed: 0 });
    const events = sightings(world);
    world.on('tick', ({ tick }) => (player.x = 5.5 + ((tick >> 3) % 2)));
    expect(changes(world, 10, () => bot.doing)).toEqual(['chasing']);
    expect(events).toEqual([`saw ${id}`]);
  });

  test('it changes target only for one that is clearly nearer', () => {
    const world = field(20);
    const rival = { x: 10.5, y: 7.5 };
    const first = prey(world, { x: 4, y: 0 });
    const second = world.track(rival, { team: 'prey' });
    hunter(world, { x: 10, y: 0 }, { sight: 9 }, { speed: 0 });
    const events = sightings(world);
    world.step();
    rival.y = 5.5;
    runChecked(world, 1);
    expect(events).toEqual([`saw ${first.id}`]);
    rival.y = 2.5;
    world.step();
    expect(events.slice(1)).toEqual([`lost ${first.id}`, `saw ${second.id}`]);
  });
});

describe('memory', () => {
  function vanish(options, count = 1) {
    const { world, grid, at } = stage(`
      h.......p#q
      .........#.
      .........##`);
    const player = centre(at.p);
    const target = world.track(player, { team: 'prey' });
    const behavior = firstOf(chase({ team: 'prey', sight: 9, ...options }), goTo(at.h));
    const bots = Array.from({ length: count }, () => world.spawn({ at: { near: at.h }, behavior }));
    const events = sightings(world);
    world.step();
    Object.assign(player, centre(at.q));
    return { world, grid, at, bot: bots[0], bots, target, events, player };
  }

  test.each([
    [0.5, 2],
    [5, 5],
  ])('of %f s takes it to where the target was last seen, and it gives up at %f s', (memory, seconds) => {
    const { world, at, bot, events } = vanish({ memory });
    expect(reaches(world, bot, at.p)).toBe(true);
    runChecked(world, 10, () => events.length > 1);
    expect(events).toEqual(['saw 1', 'lost 1']);
    expect(world.time).toBeCloseTo(seconds, 1);
    expect(reaches(world, bot, at.h)).toBe(true);
  });

  test('of 0 gives up at once', () => {
    const { world, bot } = vanish({ memory: 0 });
    expect(Math.max(...changes(world, 3, () => bot.cell.x))).toBe(1);
  });

  test('a glimpse during the search is the same chase', () => {
    const { world, bot, events, player } = vanish({});
    runChecked(world, 1);
    expect(bot.doing).toBe('searching');
    player.x = 8.5;
    runChecked(world, 4);
    expect([bot.doing, ...events]).toEqual(['chasing', 'saw 1']);
  });

  test('a removed target is lost at once', () => {
    const { world, target, events } = vanish({ memory: 60 });
    world.remove(target);
    runChecked(world, 0.3);
    expect(events).toEqual(['saw 1', 'lost undefined']);
  });

  test('a place that has been walled off is given up', () => {
    const { world, grid, events } = vanish({ memory: 60 });
    grid.fill({ x: 5, y: 0, width: 1, height: 3 }, 'wall');
    runChecked(world, 0.3);
    expect(events).toEqual(['saw 1', 'lost 1']);
  });

  test('a crowd that searches one place all gives up', () => {
    const { world, events } = vanish({}, 6);
    runChecked(world, 8);
    expect(events.filter((event) => event === 'lost 1')).toHaveLength(6);
  });
});

describe('guard', () => {
  test('chases within its leash, walks home and faces as it did', () => {
    const world = field(20);
    const home = { x: 2, y: 2 };
    const player = { x: 9.5, y: 2.5 };
    world.track(player, { team: 'prey' });
    const bot = world.spawn({ at: home, facing: 'right', behavior: guard({ team: 'prey', leash: 5 }) });
    expect(changes(world, 1, () => bot.doing)).toEqual(['guarding']);
    player.x = 6.5;
    world.on('tick', () => (player.x = Math.min(19.5, player.x + 0.05)));
    let furthest = 0;
    world.on('tick', () => (furthest = Math.max(furthest, apart(bot.cell, home))));
    expect(changes(world, 8, () => bot.doing)).toEqual(['chasing', 'searching', 'returning', 'guarding']);
    expect([furthest, bot.cell, bot.facing]).toEqual([5, home, 'right']);
  });

  test('does not set out for an intruder whom it could reach only by leaving its ground', () => {
    const { world, grid, at } = stage(`
      g.........
      ~~~~~~~~~.
      p.........`);
    prey(world, at.p);
    const bot = world.spawn({ at: at.g, behavior: guard({ team: 'prey', leash: 4 }) });
    expect(changes(world, 5, () => bot.doing)).toEqual(['guarding']);
    grid.set(3, 1, 'floor');
    expect(reaches(world, bot, at.p)).toBe(true);
  });

  test('walks to a post that is given, and several share it', () => {
    const world = field(12);
    const home = { x: 9, y: 9 };
    const behavior = guard({ team: 'prey', home, leash: 3, facing: 'up' });
    const bots = [0, 1, 2].map((x) => world.spawn({ at: { x, y: 0 }, behavior }));
    runChecked(world, 10);
    for (const bot of bots) {
      expect([bot.doing, bot.facing]).toEqual(['guarding', 'up']);
      expect(apart(bot.cell, home)).toBeLessThanOrEqual(2);
    }
  });
});
