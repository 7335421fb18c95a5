import { chase, firstOf, type Grid, investigate, Pathfinder, type Point, patrol, Random, World } from 'gridwits';
import { floodTime } from './plain-flood.js';
import { duration } from './report.js';
import type { Suite } from './suite.js';
import { leastOfEach, sum, timeOnce } from './timing.js';

const GUARDS = 1000;
const PLAYER_SPEED = 6;
/** The ticks that are timed. The first are left out, as the guards all ask for their routes then. */
const FIRST_TICK = 120;
const LAST_TICK = 1320;

/** Guards walk short beats all over the map. A player runs through them, and makes a noise twice a second. */
function timeGuards(grid: Grid, home: Point): { times: number[]; sightings: number } {
  const world = new World(grid);
  const finder = new Pathfinder(grid);
  const random = new Random(1);
  const player = { x: home.x + 0.5, y: home.y + 0.5 };
  const body = world.track(player, { team: 'player' });
  const senses = { sight: 10, cone: 90, hearing: 15, reaction: 0.3, alert: 12 };
  while (world.bots.length < GUARDS) {
    const at = finder.randomReachable(home, random) as Point;
    const { x, y } = random.pick(finder.cellsWithin(at, 15));
    const behavior = firstOf(chase({ team: 'player' }), investigate(), patrol({ points: [at, { x, y }], pause: 1 }));
    if (world.isFree(at)) world.spawn({ at, speed: 3, senses, behavior });
  }
  const walk = [home];
  while (walk.length < (LAST_TICK * PLAYER_SPEED) / world.tickRate + 2) {
    const path = finder.findPath(walk[walk.length - 1], finder.randomReachable(home, random) ?? home);
    if (path.status === 'found') walk.push(...path.cells().slice(1));
  }
  let sightings = 0;
  world.on('saw', () => sightings++);
  const tick = (): void => {
    const along = (world.tick * PLAYER_SPEED) / world.tickRate;
    const [from, to] = [walk[Math.floor(along)], walk[Math.floor(along) + 1]];
    player.x = from.x + (to.x - from.x) * (along % 1) + 0.5;
    player.y = from.y + (to.y - from.y) * (along % 1) + 0.5;
    if (world.tick % 30 === 0) world.noise(body.cell, { range: 15, source: body });
    world.step();
  };
  const times = Array.from({ length: LAST_TICK }, () => timeOnce(tick)).slice(FIRST_TICK);
  return { times, sightings };
}

/**
 * Orders 200 units of three sizes and speeds about 100 cells away. Gives the time over that of the slowest one's lone
 * walk.
 */
function marchRatio(grid: Grid, home: Point, seed: number): number {
  const random = new Random(seed);
  const diagonals = seed % 2 === 1 ? 'no-corners' : 'never';
  const large = new Pathfinder(grid, { size: 3, diagonals });
  const draw = (): Point => large.randomReachable(large.nearestOpen(home) as Point, random) as Point;
  const costOf = (finder: Pathfinder, from: Point, to: Point): number => {
    const path = finder.findPath(from, to);
    return path.status === 'found' ? path.cost : Infinity;
  };
  let [from, to] = [draw(), draw()];
  while (Math.abs(grid.distance(from, to) - 100) > 8 || costOf(large, from, to) > 150) [from, to] = [draw(), draw()];
  const world = new World(grid);
  const units = Array.from({ length: 200 }, (_, index) => {
    const size = index % 20 === 0 ? 3 : index % 5 === 0 ? 2 : 1;
    return world.spawn({
      at: { near: from, reachableFrom: from },
      diagonals,
      size,
      speed: size > 1 ? 3 : 4 + (index % 2),
    });
  });
  const lone = Math.max(...units.map(({ finder, cell, speed }) => costOf(finder, cell, to) / speed));
  world.order(units, to);
  while (world.time < 5 * lone && units.some(({ orders, state }) => orders.length > 0 || state !== 'arrived'))
    world.step();
  return world.time / lone;
}

const suite: Suite = async ({ maps, report, quick }) => {
  const { name, grid, trips } = await maps.gameMap();
  const home = trips[trips.length - 1].from;
  const flood = floodTime(grid, home);
  const runs = [0, 1, 2].map(() => timeGuards(grid, home));
  const least = leastOfEach(runs.map(({ times }) => times));
  const [mean, worst] = [sum(least) / least.length, Math.max(...least)];
  report.check(runs[0].sightings > 0, 'the guards see the player');
  report.detail(`${GUARDS} guards on ${name}`, `mean ${duration(mean)}`, `worst ${duration(worst)}`);
  report.figure('1,000 guards with senses, mean tick', mean / flood, { atMost: 2 }, ' floods');
  report.figure('1,000 guards with senses, worst tick', worst / flood, { atMost: 12 }, ' floods');

  const ratios = Array.from({ length: quick ? 2 : 8 }, (_, index) => marchRatio(grid, home, index + 1));
  report.detail('200 units ordered 100 cells', ratios.map((ratio) => ratio.toFixed(2)).join(' '));
  report.figure("200 units in place, against the slowest one's lone walk, worst", Math.max(...ratios), { atMost: 2 });
};

export default suite;
