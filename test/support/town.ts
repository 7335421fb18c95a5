import { readFileSync } from 'node:fs';
import { Grid, patrol, World } from 'gridwits';
import { Validator } from './validator.js';

const read = (name) => readFileSync(new URL(`../fixtures/crowd/${name}`, import.meta.url), 'utf8');

/** The traffic test's town: its rows, routes, door and crowd. */
export const TOWN = { ...JSON.parse(read('town.json')), rows: read('town.txt').trim().split(/\r?\n/) };

/** A town's world at its start. `afterTick` walls the door up once its time has come and nobody stands in it. */
export function createTown(seed, { town = TOWN, solid = true, botOptions = () => ({}) } = {}) {
  const world = new World(Grid.fromRows(town.rows), { seed });
  const routes = town.routes.map((route) => route.map(([x, y]) => ({ x, y })));
  for (let index = 0; index < town.bots; index++) {
    const behavior = patrol({ points: routes[index % routes.length] });
    const size = index < town.largeBots ? 2 : 1;
    world.spawn({
      at: { reachableFrom: routes[0][0] },
      size,
      speed: town.speed,
      solid,
      behavior,
      ...botOptions(index),
    });
  }
  return { world, routes };
}

export function closeDoorIfDue(world, { closesAfterSeconds, ...door } = TOWN.door) {
  if (world.time >= closesAfterSeconds && world.inside(door).length === 0) world.grid.fill(door, 'wall');
}

/** Plays a town under the validator, and counts each bot's legs from its position alone. */
export function playTown(seed, options = {}) {
  const { town = TOWN } = options;
  const { world, routes } = createTown(seed, options);
  const validator = new Validator();
  const legs = world.bots.map(() => 0);
  const stuck = [];
  world.on('stuck', ({ reason }) => stuck.push(reason));
  while (world.time < town.seconds) {
    world.step();
    validator.check(world);
    closeDoorIfDue(world, town.door);
    for (const [index, bot] of world.bots.entries()) {
      const route = routes[index % routes.length];
      const { x, y } = route[legs[index] % route.length];
      if (Math.abs(bot.cell.x - x) + Math.abs(bot.cell.y - y) <= 2) legs[index]++;
    }
  }
  return { legs, stuck, longestStill: validator.longestStill };
}

/** The legs done by solid bots, over those done when they walk through each other: in all, and by the worst off. */
export function measureFlow(seed, options = {}) {
  const crowded = playTown(seed, options);
  const free = playTown(seed, { ...options, solid: false });
  const sum = (legs) => legs.reduce((total, count) => total + count);
  const slowest = Math.min(...crowded.legs.map((count, index) => count / free.legs[index]));
  return { ...crowded, flow: sum(crowded.legs) / sum(free.legs), slowest };
}
