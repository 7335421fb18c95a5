// Work that comes in bursts, and must not make any one tick long.
import { chase, Grid, goTo, idle, Pathfinder, type Point, patrol, Random, World } from 'gridwits';
import { floodTime } from './plain-flood.js';
import { duration, rounded } from './report.js';
import type { Suite } from './suite.js';
import { leastOfEach, sum, timeOnce } from './timing.js';

/** A world, and what the game does before each tick. */
interface Scene {
  readonly world: World;
  readonly beforeTick?: () => void;
}

/** Each tick's least time over three identical runs, and the last run's world. */
function timeTicks(ticks: number, create: () => Scene): { times: number[]; world: World } {
  const runs = [0, 1, 2].map(() => {
    const { world, beforeTick } = create();
    const tick = (): void => {
      beforeTick?.();
      world.step();
    };
    return { world, times: Array.from({ length: ticks }, () => timeOnce(tick)) };
  });
  return {
    world: runs[2].world,
    times: leastOfEach(runs.map(({ times }) => times)),
  };
}

/** Bots are ordered at once to goals of their own across patches of mud, while ten walls a second are built. */
function orders(map: Grid, home: Point, count: number, onSetOff: (seconds: number) => void): Scene {
  const grid = map.clone();
  const random = new Random(3);
  const finder = new Pathfinder(map);
  const place = (): Point => finder.randomReachable(home, random) ?? home;
  for (let patch = 0; patch < 150; patch++) {
    const { x, y } = place();
    for (let cell = 0; cell < 144; cell++) {
      const [column, row] = [x + (cell % 12), y + Math.floor(cell / 12)];
      if (grid.contains(column, row) && grid.get(column, row) === 'floor') grid.set(column, row, '3');
    }
  }
  const world = new World(grid);
  const orders = Array.from({ length: count }, () => ({
    bot: world.spawn({ at: { reachableFrom: home }, diagonals: 'no-corners' }),
    behavior: goTo(place()),
  }));
  const walls = Array.from({ length: 100 }, place);
  world.step();
  let waiting = orders;
  const beforeTick = (): void => {
    if (world.tick === 1) for (const { bot, behavior } of orders) bot.behavior = behavior;
    const wall = world.tick % 6 === 0 && walls[world.tick / 6];
    if (wall) grid.set(wall.x, wall.y, 'wall');
    if (waiting.length > 0) onSetOff(world.time);
    waiting = waiting.filter(({ bot }) => bot.moves === 0 && !bot.stuck);
  };
  return { world, beforeTick };
}

/** Six bots want a room whose only door a sentry fills. */
function sentry(): Scene {
  const isWall = (x: number, y: number): boolean => Math.max(Math.abs(x - 256), Math.abs(y - 256)) === 5;
  const grid = Grid.from({ width: 512, height: 512, cell: (x, y) => (isWall(x, y) ? 'wall' : 'floor') });
  grid.set(251, 256, 'floor');
  const world = new World(grid);
  world.spawn({ at: { x: 251, y: 256 }, behavior: idle({ hold: true }) });
  for (let x = 254; x < 260; x++) world.spawn({ at: { near: { x: 244, y: 256 } }, behavior: goTo({ x, y: 258 }) });
  world.step();
  return { world };
}

/** The only door between the halves of a large map opens and shuts, with patrols that cross it. */
function door(): Scene {
  const grid = Grid.from({ width: 1024, height: 1024, cell: (x, y) => (x === 512 && y !== 512 ? 'wall' : 'floor') });
  const world = new World(grid);
  for (let y = 20; y < 1020; y += 50) {
    const points = [
      { x: 900, y: 1023 - y },
      { x: 100, y },
    ];
    world.spawn({ at: points[1], behavior: patrol({ points }) });
  }
  world.step();
  return { world, beforeTick: () => world.tick % 30 === 0 && grid.set(512, 512, world.tick % 60 ? 'wall' : 'floor') };
}

/** Chasers with diagonal steps come from all over a large map with mud, after a player who walks. */
function pursuit(): Scene {
  const cell = (x: number, y: number): string => (x % 32 < 4 && y % 32 < 20 ? 'wall' : (x ^ y) & 48 ? 'floor' : '3');
  const world = new World(Grid.from({ width: 1024, height: 1024, cell }));
  const player = { x: 500.5, y: 505.5 };
  const behavior = chase({ team: 'player' });
  world.track(player, { team: 'player' });
  for (let made = 0; made < 500; made++) world.spawn({ speed: 8, diagonals: 'no-corners', behavior });
  world.step();
  const beforeTick = (): void => {
    player.x += 8 / 60;
  };
  return { world, beforeTick };
}

const suite: Suite = async ({ maps, report }) => {
  const { grid, trips } = await maps.gameMap();
  const home = trips[trips.length - 1].from;
  const flood = floodTime(grid, home);
  let setOff = 0;
  const noteSetOff = (seconds: number): void => {
    setOff = seconds;
  };
  const scenes: [string, number, () => Scene][] = [
    ['500 orders at once', 300, () => orders(grid, home, 500, noteSetOff)],
    ['six wait for a sentry', 900, sentry],
    ['a door splits a large map', 300, door],
    ['500 chase a player across a large map', 300, pursuit],
  ];
  for (const [name, ticks, create] of scenes) {
    const { times, world } = timeTicks(ticks, create);
    const worst = Math.max(...times);
    const steps = sum(world.bots.map(({ moves }) => moves));
    report.detail(name, `mean ${duration(sum(times) / ticks)}`, `worst ${duration(worst)}`, `${rounded(steps)} steps`);
    report.figure(`${name}, worst tick`, worst / flood, { atMost: 12 }, ' floods');
  }
  report.figure('all 500 have set off', setOff, { atMost: 2 }, ' s');
};

export default suite;
