import { defineBehavior, goTo, idle, patrol, World } from 'gridwits';
import { expect, test } from 'vitest';
import { drawnWorld } from '../support/drawn-world.js';

const ROWS = ['a..#..', '...#..', '...#..'];

test('bots spawn on free cells that can be reached, until there are none', () => {
  const { world, at } = drawnWorld(ROWS);
  const cells = Array.from({ length: 9 }, () => world.spawn({ at: { reachableFrom: at.a } }).cell);
  expect(new Set(cells.filter(({ x }) => x < 3).map(({ x, y }) => `${x} ${y}`)).size).toBe(9);
  const hash = world.hash();
  expect(() => world.spawn({ at: { reachableFrom: at.a } })).toThrow('no free cell');
  expect(world.hash()).toBe(hash);
});

test('near takes the nearest free cell on the same side of the walls', () => {
  const { world } = drawnWorld(['...#.']);
  const places = [0, 1, 2].map(() => world.spawn({ at: { near: { x: 2, y: 0 } } }).cell.x);
  expect(places).toEqual([2, 1, 0]);
});

test('inside keeps the whole body in a block', () => {
  const { world } = drawnWorld(ROWS);
  expect(world.spawn({ at: { inside: { x: 3, y: 1, width: 3, height: 2 } }, size: 2 }).cell).toEqual({ x: 4, y: 1 });
});

test.each([
  [(world) => world.spawn({ at: { x: 3, y: 0 } }), /at is the point \(3, 0\), where a wall/],
  [(world) => world.spawn({ at: { x: 2, y: 1 }, size: 2 }), /no room for a 2×2 body/],
  [(world) => world.spawn({ at: { x: 0, y: 0 } }), /\(0, 0\), which solid body 1 of team bots is on/],
  [(world) => world.spawn({ at: { x: 0.5, y: 1 } }), /at is the point \(0.5, 1\); expected integer/],
  [(world) => world.spawn({ at: { x: 9, y: 1 } }), /6 wide, 3 high/],
  [(world) => world.spawn({ at: { x: 1, y: 1, near: { x: 1, y: 1 } } }), /at has no option "x"/],
  [() => defineBehavior({ name: 'mine', memory: {}, decide: () => undefined }), /memory is .*expected a function/],
  [() => defineBehavior({ name: 'mine' }), /decide is undefined/],
  [(world) => world.update({ ms: -1000 }), /ms is -1000/],
  [(world) => world.isFree({ x: 1, y: 1 }, { szie: 2 }), /body has no option "szie"/],
  [(world) => world.freeCell({}, { szie: 2 }), /body has no option "szie"/],
  [(world) => world.emit({ type: 'nope' }), /event.type is "nope"/],
  [(world) => world.bots[0].route(-1), /limit is -1/],
  [(world) => Object.assign(world.bots[0].size, { width: 3 }), /read only/],
  [(world) => new World(world.grid, { seed: [0, 0, 0, 0] }), /seed is a list of 4/],
  [() => patrol({ points: undefined }), /points is undefined/],
  [(world) => world.spawn({ speed: -1 }), /speed is -1/],
  [(world) => world.spawn({ speed: Number.NaN }), /speed is NaN/],
  [(world) => world.spawn({ size: 0 }), /size is 0/],
  [(world) => world.spawn({ sped: 3 }), /no option "sped"/],
  [(world) => world.spawn({ costs: { lava: 2 } }), /"lava"/],
  [(world) => world.spawn({ behavior: idle }), /behavior is .*expected a behaviour/],
  [(world) => world.spawn({ behavior: goTo({ x: 70, y: 0 }) }), /point is the point \(70, 0\)/],
  [(world) => world.track({ x: Number.NaN, y: 0 }), /x of the tracked object is NaN/],
  [(world) => world.update(16), /update is 16; expected an object/],
  [(world) => world.update({ ms: Number.NaN }), /ms is NaN/],
  [(world) => world.on('arived', () => 0), /event is "arived"/],
  [(world) => world.remove({ id: 1 }), /a body of this world/],
  [(world) => world.bots[0].teleport({ x: 3, y: 1 }), /where a wall/],
  [(world) => world.bots[0].drive('north'), /direction is "north"/],
  [(world) => Object.assign(world.bots[0], { speed: -2 }), /speed is -2/],
  [(world) => world.checkpoints.add({ at: { x: 1, y: 1 }, direction: 'up', test: () => true }), /defineTest/],
  [(world) => new World(world.grid, { tickRate: 0 }), /tickRate is 0/],
  [(world) => new World(world.grid, { seed: 0.5 }), /seed is 0.5/],
])('%s is refused, and changes nothing', (misuse, message) => {
  const { world, at } = drawnWorld(ROWS);
  world.spawn({ at: at.a });
  const hash = world.hash();
  expect(() => misuse(world)).toThrow(message);
  expect(world.hash()).toBe(hash);
});

test('a tracked position that turns NaN stops the tick before anything moves', () => {
  const { world, at } = drawnWorld(ROWS);
  const player = { x: 1, y: 1 };
  world.spawn({ at: at.a, behavior: goTo({ x: 2, y: 2 }) });
  world.track(player);
  const hash = world.hash();
  player.y = Number.NaN;
  expect(() => world.update({ ms: 50 })).toThrow('y of tracked object 2 is NaN');
  expect(world.hash()).toBe(hash);
  player.y = 1;
  expect(world.update({ ms: 17 })).toBe(1);
});

test('options that could not be saved are refused when the behaviour is made', () => {
  const mine = defineBehavior({ name: 'mine', decide: () => undefined });
  expect(() => mine({ test: () => true })).toThrow('mine.test is a Function; expected JSON data');
  expect(mine({ next: idle(), far: Infinity }).toJSON()).toEqual({
    do: 'mine',
    next: { do: 'idle' },
    far: { $number: 'Infinity' },
  });
});

test.each([
  [() => ({ go: { x: 1, y: 1 } }), 'the intent of mine has no option "go"'],
  [() => ({ x: 1, y: 1 }), 'the intent of mine has no option "x"'],
  [async () => ({ step: 'up' }), 'expected an intent'],
])('the behaviour %s is told that it gave no intent', (decide, message) => {
  const { world } = drawnWorld(ROWS);
  world.spawn({ behavior: defineBehavior({ name: 'mine', decide })() });
  expect(() => world.step()).toThrow(message);
});

test('removing an object ends all tracking of it, and may be done twice', () => {
  const { world, of } = drawnWorld(ROWS);
  const player = { x: 1, y: 1 };
  world.track(player);
  world.track(player, { team: 'noise', size: 3 });
  world.remove(player);
  world.remove(player);
  expect(world.tracked).toEqual([]);
  expect(of('removed')).toHaveLength(2);
});

test('a time stamp is a seed, and all of its bits count', () => {
  const { grid } = drawnWorld(ROWS).world;
  const draws = [5, 2 ** 32 + 5, 2 ** 41 + 5].map((seed) => new World(grid, { seed }).random.float());
  expect(new Set(draws).size).toBe(3);
});

test('a first frame that is stamped a little early counts as no time', () => {
  const { world } = drawnWorld(ROWS);
  expect([-0.4, 1000 / 60].map((ms) => world.update({ ms }))).toEqual([0, 1]);
});

test('a pathfinder is shared while a bot has it, and let go of once none has', () => {
  const { world } = drawnWorld(ROWS);
  const spawn = () => world.spawn({ costs: { floor: 2 }, behavior: goTo({ x: 0, y: 0 }) });
  const wait = () => Array.from({ length: 1000 }, () => world.step());
  const first = spawn();
  wait();
  expect(spawn().finder).toBe(first.finder);
  for (const bot of world.bots) world.remove(bot);
  wait();
  expect(spawn().finder).not.toBe(first.finder);
});
