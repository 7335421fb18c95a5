import { chase, type Grid, Pathfinder, type Point, Random, World } from 'gridwits';
import { plainFlood } from './plain-flood.js';
import { duration, rounded } from './report.js';
import type { Suite } from './suite.js';
import { median, percentile99, sum, timeOnce } from './timing.js';

const SPEED = 10;
const TICK_RATE = 60;

/** A world of solid bots that chase a player, who walks between random places as fast as they do. */
function createHorde(grid: Grid, home: Point, count: number): { world: World; tick: () => void; spawn: () => void } {
  const world = new World(grid, { seed: count });
  const finder = new Pathfinder(grid);
  const random = new Random(1);
  const player = { x: home.x + 0.5, y: home.y + 0.5 };
  const behavior = chase({ team: 'player' });
  const spawn = (): void => void world.spawn({ at: { reachableFrom: home }, speed: SPEED, behavior });
  world.track(player, { team: 'player' });
  world.onContact('bots', 'player', () => undefined);
  for (let made = 0; made < count; made++) spawn();

  const walk = [home];
  while (walk.length < 20_000) {
    const path = finder.findPath(walk[walk.length - 1], finder.randomReachable(home, random) ?? home);
    if (path.status === 'found') walk.push(...path.cells().slice(1));
  }
  const tick = (): void => {
    const along = (world.tick * SPEED) / TICK_RATE;
    const [from, to] = [walk[Math.floor(along)], walk[Math.floor(along) + 1]];
    player.x = from.x + (to.x - from.x) * (along % 1) + 0.5;
    player.y = from.y + (to.y - from.y) * (along % 1) + 0.5;
    world.step();
  };
  return { world, tick, spawn };
}

function megabytesInUse(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

const suite: Suite = async ({ maps, report, quick }) => {
  const { name, grid, trips } = await maps.gameMap();
  const home = trips[trips.length - 1].from;
  const flood = plainFlood(grid);
  const floods: number[] = [];
  const [few, many] = [1000, 10_000].map((count) => {
    const { world, tick } = createHorde(grid, home, count);
    const times: number[] = [];
    while (world.time < (quick ? 20 : 60)) {
      times.push(timeOnce(tick));
      if (world.tick % 30 === 0) floods.push(Math.min(...[0, 1, 2].map(() => timeOnce(() => flood(home)))));
    }
    const moves = sum(world.bots.map((bot) => bot.moves)) / count / world.time;
    const mean = sum(times) / times.length;
    const worst = percentile99(times);
    report.detail(
      `${count} bots on ${name}`,
      `mean ${duration(mean)}`,
      `99%: ${duration(worst)}`,
      `${rounded(moves)} steps a second`,
    );
    report.check(moves > SPEED / 4, `${count} bots keep moving`);
    return { mean, worst };
  });
  report.detail('a plain flood', duration(median(floods)));
  report.figure('a tick of 10,000 solid bots, mean', many.mean / median(floods), { atMost: 2 }, ' floods');
  report.figure('the same, 99th percentile', many.worst / median(floods), { atMost: 6 }, ' floods');
  report.figure('ten times the bots', many.mean / few.mean, { atMost: 15 });

  const { world, tick, spawn } = createHorde(grid, home, 500);
  const ticks = quick ? 10_000 : 100_000;
  const memory: number[] = [];
  while (world.tick < ticks) {
    tick();
    world.remove(world.bots[0]);
    spawn();
    if (world.tick % (ticks / 5) === 0) memory.push(megabytesInUse());
  }
  report.detail('memory, MB', memory.map(rounded).join(' '));
  report.figure(
    `memory after ${ticks} ticks of coming and going, over that after a fifth of them`,
    memory[4] / memory[0],
    { atMost: 1.1 },
  );
};

export default suite;
