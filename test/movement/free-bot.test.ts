import { chase, flee, freeMovement, Grid, goTo, idle, patrol, restoreWorld, World, wander } from 'gridwits';
import { ReplayPlayer, ReplayRecorder, startScenario } from 'gridwits/scenario';
import { describe, expect, test } from 'vitest';
import { allArrived, drawnWorld } from '../support/drawn-world.js';
import { runRound } from '../support/round-validator.js';
import { runChecked } from '../support/validator.js';

const movement = freeMovement();
const open = (width, height = width, more = {}) => Grid.from({ width, height, cell: () => 'floor', ...more });
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** The places of a bot's centre at each tick until it has arrived and stands. */
function trailOf(world, bot, seconds = 60) {
  const trail = [bot.center];
  const isDone = () => trail.push(bot.center) && bot.state === 'arrived' && bot.vx === 0 && bot.vy === 0;
  expect(runRound(world, seconds, isDone)).toBe(true);
  return trail;
}

const lengthOf = (trail) => trail.reduce((sum, place, at) => sum + apart(place, trail[at - 1] ?? place), 0);

describe('a free bot alone', () => {
  test.each([
    [41, 5],
    [41, 19],
    [201, 60],
  ])('on an open map of %i keeps within a hundredth of a straight line of %i at any angle', (side, length) => {
    const at = { x: side >> 1, y: side >> 1 };
    for (let angle = 0; angle < 6.28; angle += 0.29) {
      const to = { x: at.x + Math.round(length * Math.cos(angle)), y: at.y + Math.round(length * Math.sin(angle)) };
      const world = new World(open(side));
      const trail = trailOf(world, world.spawn({ at, movement, behavior: goTo(to) }));
      expect(lengthOf(trail) / apart(at, to)).toBeLessThan(1.01);
      expect(apart(trail.at(-1), to)).toBeLessThan(0.01);
    }
  });

  test('gathers speed and eases into its goal at its acceleration', () => {
    const world = new World(open(30, 1));
    const options = { movement: freeMovement({ acceleration: 2 }), facing: 'right', behavior: goTo({ x: 29, y: 0 }) };
    const trail = trailOf(world, world.spawn({ at: { x: 0, y: 0 }, ...options }));
    const speeds = trail.slice(1).map((place, at) => 60 * apart(place, trail[at]));
    expect(speeds[60]).toBeCloseTo(2, 0);
    expect(Math.max(...speeds)).toBeCloseTo(4);
    expect(speeds.at(-40)).toBeLessThan(1.5);
    expect(Math.max(...trail.map(({ x }) => x))).toBeLessThan(29.01);
  });

  test('turns at its rate', () => {
    const world = new World(open(20));
    const options = { movement: freeMovement({ turnRate: 90 }), facing: 'right', behavior: goTo({ x: 0, y: 10 }) };
    const bot = world.spawn({ at: { x: 15, y: 10 }, ...options });
    runRound(world, 1);
    expect(Math.abs(bot.forward.y)).toBeCloseTo(1, 1);
    trailOf(world, bot);
    expect(bot.facing).toBe('left');
  });

  test.each([0.05, 0.35, 0.5])('of radius %d gets round corners and through doors at any speed', (radius) => {
    for (const speed of [2, 9, 70, 5000]) {
      const { world, send } = drawnWorld(['a..#....#..', '...#.##.#.#', '.#...#..#..', '.#####.##.#', '.....#....b']);
      trailOf(world, send('a', 'b', { speed, movement: freeMovement({ radius }) }));
    }
  });

  test('keeps off corners, and cuts across open ground', () => {
    const { world, send } = drawnWorld(['a.........', '..........', '#######...', '..........', 'b.........']);
    const trail = trailOf(world, send('a', 'b', { movement }));
    expect(Math.min(...trail.map((place) => apart(place, { x: 6.5, y: 1.5 })))).toBeGreaterThan(0.37);
    expect(lengthOf(trail)).toBeLessThan(17);
  });

  test('goes round costly ground, and is slowed by slow ground', () => {
    const { world, send } = drawnWorld(['...........', 'a..99999..b', '...99999...']);
    const trail = trailOf(world, send('a', 'b', { movement }));
    expect(trail.filter(({ x, y }) => x > 2.5 && x < 7.5 && y > 0.5)).toEqual([]);
    const mud = new World(open(11, 1, { terrains: { mud: { speed: 0.5 } }, cell: () => 'mud' }));
    trailOf(mud, mud.spawn({ at: { x: 0, y: 0 }, movement, behavior: goTo({ x: 10, y: 0 }) }));
    expect(mud.time).toBeGreaterThan(5);
  });

  test('goes round thin walls, over seams and along links', () => {
    const fenced = drawnWorld(['a.b', '...', '...']);
    for (const y of [0, 1]) fenced.world.grid.setEdge({ x: 0, y }, { x: 1, y }, 'wall');
    expect(lengthOf(trailOf(fenced.world, fenced.send('a', 'b', { movement })))).toBeGreaterThan(4);

    const ring = new World(open(40, 3, { wrap: 'x' }));
    trailOf(ring, ring.spawn({ at: { x: 2, y: 0 }, movement, behavior: goTo({ x: 37, y: 2 }) }), 3);

    const { world, at, send } = drawnWorld(['a..c#d..b', 'e...#...f']);
    const links = [];
    world.grid.link(at.c, at.d, { cost: 2 });
    world.on('link', ({ bot, seconds }) => links.push([bot.id, seconds]));
    expect(runRound(world, 8, allArrived([send('a', 'b', { movement }), send('f', 'e', { movement })]))).toBe(true);
    expect(links.sort()).toEqual([
      [1, 0.5],
      [2, 0.5],
    ]);
  });

  test('reports each cell that it enters, and leaves a wall that is built on it', () => {
    const { world, send } = drawnWorld(['a....b', '######']);
    const entered = [];
    world.on('entered', ({ cell }) => entered.push(cell.x));
    const bot = send('a', 'b', { movement });
    trailOf(world, bot);
    expect(entered).toEqual([1, 2, 3, 4, 5]);
    world.grid.set(5, 0, 'wall');
    runRound(world, 2);
    expect(bot.cell).toEqual({ x: 4, y: 0 });
  });

  test('wanders, patrols, flees and can be driven', () => {
    const world = new World(open(20));
    world.track({ x: 9.5, y: 9.5 }, { team: 'player' });
    const behaviors = [wander(), patrol(), flee({ team: 'player' }), undefined];
    const bots = behaviors.map((behavior, x) => world.spawn({ at: { x: 8 + x, y: 10 }, movement, behavior }));
    bots[3].drive('right');
    runRound(world, 6);
    expect(Math.min(bots[0].moves, bots[1].moves)).toBeGreaterThan(12);
    expect(apart(bots[2].center, { x: 9, y: 9 })).toBeGreaterThan(4);
    expect(bots[3].cell).toEqual({ x: 19, y: 10 });
  });
});

describe('a free bot among others', () => {
  test('steers round one that comes the other way without touching it', () => {
    const { world, send, of } = drawnWorld([
      '...............',
      '...............',
      'a.............b',
      '...............',
      '...............',
    ]);
    expect(runRound(world, 4.5, allArrived([send('a', 'b', { movement }), send('b', 'a', { movement })]))).toBe(true);
    expect(of('contact')).toEqual([]);
  });

  test('makes contact as a circle, and once', () => {
    const world = new World(open(12));
    const player = world.track({ x: 9.5, y: 9.5 }, { team: 'player', solid: true });
    const bot = world.spawn({ at: { x: 1, y: 1 }, movement, behavior: chase({ team: 'player' }) });
    const gaps = [];
    world.onContact('bots', 'player', () => gaps.push(apart(bot, { x: player.x - 0.5, y: player.y - 0.5 })));
    runRound(world, 6);
    expect(gaps).toHaveLength(1);
    expect(gaps[0]).toBeCloseTo(0.35, 1);
    expect(bot.state).toBe('gathered');
  });

  test('and grid bots keep out of each other, and all arrive', () => {
    const world = new World(open(16, 6));
    const bots = Array.from({ length: 12 }, (_, made) => {
      const [x, y] = [made < 6 ? 0 : 15, made % 6];
      return world.spawn({
        at: { x, y },
        movement: made % 3 ? movement : undefined,
        behavior: goTo({ x: 15 - x, y: 5 - y }),
      });
    });
    expect(runChecked(world, 30, allArrived(bots))).toBe(true);
  });

  test.each([movement, undefined])('that stands makes way in a passage', (other) => {
    const { world, at, send } = drawnWorld(['######...', 'a..c....b', '######...']);
    world.spawn({ at: at.c, movement });
    expect(runChecked(world, 15, allArrived([send('a', 'b', { movement: other })]))).toBe(true);
  });

  test('goes round one that holds a door, or reports it', () => {
    const { world, at, send, of } = drawnWorld(['a..c..b', '...#...', '...#...', '...d...']);
    const hold = (cell) => world.spawn({ at: cell, movement, behavior: idle({ hold: true }) });
    const guard = hold(at.c);
    const bot = send('a', 'b', { movement });
    expect(runRound(world, 10, allArrived([bot]))).toBe(true);
    expect(guard.center).toEqual(at.c);
    hold(at.d);
    bot.behavior = goTo(at.a);
    runRound(world, 14);
    expect(of('stuck').at(-1)).toMatchObject({ bot, reason: 'blocked' });
  });
});

describe('a tracked object with a behaviour', () => {
  function play(world, bodies, ticks, each = () => {}) {
    for (let tick = 0; tick < ticks; tick++) {
      world.step();
      for (const { object, desiredVelocity } of bodies) {
        object.x += desiredVelocity.x / 60;
        object.y += desiredVelocity.y / 60;
      }
      each();
    }
  }

  test('is given a velocity that takes it round walls and others', () => {
    const { world, at } = drawnWorld(['a....#....b', '...........', '...........'], { tileSize: 16 });
    const track = (from, to) => world.track({ x: from.x * 16 + 8, y: 8 }, { movement, behavior: goTo(to) });
    const bodies = [track(at.a, at.b), track(at.b, at.a)];
    play(world, bodies, 360, () => {
      expect(apart(bodies[0].object, bodies[1].object)).toBeGreaterThan(0.8 * 0.7 * 16);
      expect(Math.hypot(bodies[0].desiredVelocity.x, bodies[0].desiredVelocity.y)).toBeLessThan(64.001);
    });
    expect(bodies.map(({ cell, state }) => [cell, state])).toEqual([
      [at.b, 'arrived'],
      [at.a, 'arrived'],
    ]);
    expect(bodies[0].desiredVelocity).toEqual({ x: 0, y: 0 });
    expect(world.tracked).toEqual(world.bots);
  });

  test('is never moved by the world, and is saved and replayed', () => {
    const world = new World(open(12));
    const recorder = new ReplayRecorder(world);
    const object = { x: 1.5, y: 1.5 };
    const body = world.track(object, { movement, behavior: goTo({ x: 10, y: 7 }), data: { do: 1 } });
    play(world, [], 20);
    expect(body.center).toEqual({ x: 1, y: 1 });
    play(world, [body], 40);
    const twin = restoreWorld(JSON.parse(JSON.stringify(world.snapshot())), { tracked: { [body.id]: { ...object } } });
    for (const each of [world, twin]) play(each, each.tracked, 40);
    expect(twin.hash()).toBe(world.hash());
    const playback = new ReplayPlayer(recorder);
    playback.seek(world.tick);
    expect(playback.world.hash()).toBe(world.hash());
    world.remove(object);
    expect([world.bots, world.tracked]).toEqual([[], []]);
  });
});

test('a scenario may give bots free movement', () => {
  const behavior = { do: 'goTo', point: { x: 4, y: 1 } };
  const bots = [{ at: { x: 0, y: 0 }, movement: { do: 'freeMovement', radius: 0.3 }, behavior }];
  const world = startScenario({ format: 'gridwits-scenario', version: 1, level: { rows: ['.....', '.....'] }, bots });
  expect(lengthOf(trailOf(world, world.bots[0]))).toBeCloseTo(Math.sqrt(17), 1);
});

describe('bad input', () => {
  test.each(['radius', 'mass', 'acceleration', 'turnRate'])('a %s that is not positive is named', (name) => {
    for (const value of [0, -1, Number.NaN, Infinity, '1']) {
      expect(() => freeMovement({ [name]: value })).toThrow(new RegExp(`^${name} is`));
    }
  });

  test('what a round body cannot have or be is named', () => {
    const { world, at } = drawnWorld(['a#', '..']);
    expect(() => freeMovement({ size: 1 })).toThrow(/no option "size"/);
    expect(() => world.spawn({ at: { x: 1, y: 0 }, movement })).toThrow(/wall/);
    expect(() => world.spawn({ at: at.a, movement, size: 2 })).toThrow(/^size .* radius/);
    expect(() => world.spawn({ at: at.a, movement, diagonals: 'always' })).toThrow(/^diagonals .* freeMovement/);
    expect(() => world.spawn({ at: at.a, movement: freeMovement })).toThrow(/^movement .* freeMovement\(\)/);
    expect(() => world.track({ x: 0, y: 0 }, { behavior: wander() })).toThrow(/^movement .* freeMovement\(\)/);
    expect(() => new World(open(4, 4, { layout: 'odd-r' })).spawn({ movement })).toThrow(/freeMovement .* hexes/);
    expect(world.bots).toEqual([]);
  });

  test('a body that is wider than every door is stuck', () => {
    const { world, send, of } = drawnWorld(['a..#.b.', '.......', '...#...']);
    send('a', 'b', { movement: freeMovement({ radius: 0.6 }) });
    runRound(world, 1);
    expect(of('stuck').map(({ reason }) => reason)).toEqual(['unreachable']);
  });
});
