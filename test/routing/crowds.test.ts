import { chase, defineBehavior, firstOf, Grid, goTo, idle, Random, restoreWorld, World } from 'gridwits';
import { expect, test, vi } from 'vitest';
import { Field } from '../../src/field/field.js';
import { runChecked, Validator } from '../support/validator.js';

const pillars = (x, y) => (x % 16 > 11 && y % 16 > 11 ? 'wall' : (x + 2 * y) % 41 === 0 ? '3' : 'floor');

/** Chasers all over a large map, and a player that walks along a row. */
function hunt(count, options = {}, side = 400) {
  const world = new World(Grid.from({ width: side, height: side, cell: pillars }));
  const player = world.track({ x: 100.5, y: 200.5 }, { team: 'player' });
  const behavior = chase({ team: 'player' });
  for (let made = 0; made < count; made++) world.spawn({ behavior, speed: 10, ...options });
  const step = (each = world) => {
    each.tracked[0].object.x += 1 / 8;
    each.step();
  };
  return { world, player, step };
}

test('no tick works out a whole field while the target walks', () => {
  const { world, step } = hunt(50, { diagonals: 'no-corners' });
  const fields = new Set();
  const spy = vi.spyOn(Field.prototype, 'setGoals');
  const work = () => {
    for (const field of spy.mock.contexts) fields.add(field);
    return [...fields].reduce((sum, field) => sum + field.work, 0);
  };
  for (let tick = 0; tick < 30; tick++) step();
  for (let tick = 0; tick < 240; tick++) {
    const before = work();
    step();
    expect(work() - before, `tick ${tick}`).toBeLessThan((400 * 400) / 6);
  }
  expect(fields.size).toBe(3);
  expect(world.bots.every(({ moves }) => moves > 20)).toBe(true);
  spy.mockRestore();
});

test('distant chasers survive a restore at every tick, with edits, a teleport and reads', () => {
  const { world, step } = hunt(12, {}, 260);
  let relay = world;
  for (let tick = 0; tick < 70; tick++) {
    relay = restoreWorld(JSON.parse(JSON.stringify(relay.snapshot())), { tracked: 'stand-ins' });
    for (const each of [world, relay]) {
      if (tick % 9 === 0) each.grid.fill({ x: 60 + tick, y: 100, width: 1, height: 90 }, 'wall');
      if (tick === 50) each.tracked[0].object.y -= 160;
      if (each === relay) for (const bot of each.bots) void [bot.route(), bot.target];
      step(each);
    }
    expect(relay.hash(), `tick ${tick}`).toBe(world.hash());
  }
  expect(world.snapshot().records.distantFields).toBeDefined();
});

test('a distant chaser takes a cheapest way to a target that has stopped, and its fields are let go', () => {
  const { world, player, step } = hunt(0);
  const bot = world.spawn({ at: { x: 390, y: 5 }, speed: 10, solid: false, behavior: chase({ team: 'player' }) });
  for (let tick = 0; tick < 60; tick++) step();
  runChecked(world, 1.5);
  const cost = (cell) => bot.finder.findPath(cell, player.cell).cost;
  const start = bot.next;
  let paid = 0;
  world.on('entered', ({ cell }) => {
    if (cell.x !== start.x || cell.y !== start.y) paid += world.grid.terrainAt(cell.x, cell.y).cost;
  });
  expect(runChecked(world, 60, () => bot.state === 'arrived')).toBe(true);
  expect(paid).toBe(cost(start));
  world.remove(bot);
  expect(world.snapshot().records.distantFields).toBeUndefined();
});

test('distant chasers turn at once when the target teleports', () => {
  const { world, player, step } = hunt(20, { solid: false });
  for (let tick = 0; tick < 60; tick++) step();
  Object.assign(player.object, { x: 390.5, y: 2.5 });
  world.step();
  for (const bot of world.bots) expect(bot.route(2000).at(-1)).toEqual({ x: 390, y: 2 });
});

test('a chaser that is walled off from its target gives up, and goes on when the wall opens', () => {
  const world = new World(Grid.from({ width: 300, height: 300 }));
  world.track({ x: 0.5, y: 0.5 }, { team: 'player' });
  const bot = world.spawn({ at: { x: 299, y: 299 }, speed: 10, behavior: chase({ team: 'player' }) });
  const events = [];
  for (const name of ['ended', 'stuck']) world.on(name, ({ type, outcome }) => events.push(outcome ?? type));
  runChecked(world, 1);
  world.grid.fill({ x: 0, y: 100, width: 300, height: 1 }, 'wall');
  runChecked(world, 1);
  expect([events, bot.state]).toEqual([['failure'], 'idle']);
  world.grid.set(5, 100, 'floor');
  runChecked(world, 1);
  expect(bot.state).toBe('moving');
});

/** Counts how often it is asked, in `bot.data`. */
const march = defineBehavior({
  name: 'march',
  decide({ bot, options, reached }) {
    bot.data.asked = (bot.data.asked ?? 0) + 1;
    return { to: options.to, keep: options.keep, outcome: reached({ to: options.to }) ? 'success' : undefined };
  },
});

function column(behavior, seed = 1) {
  const random = new Random(seed);
  const cell = () => (random.chance(0.1) ? 'wall' : 'floor');
  const world = new World(Grid.from({ width: 40, height: 20, cell }), { seed });
  world.grid.fill({ x: 37, y: 0, width: 3, height: 20 }, 'floor');
  const at = { reachableFrom: { x: 39, y: 10 } };
  for (let made = 0; made < 30; made++) world.spawn({ at, speed: random.pick([4, 7]), behavior });
  return world;
}

const timesAsked = (world) => world.bots.reduce((sum, { data }) => sum + data.asked, 0);

test.each([1, 2, 3])('bots that keep an intent walk as those that are asked at each step (seed %i)', (seed) => {
  const worlds = [true, false].map((keep) => column(march({ to: { x: 39, y: 10 }, keep }), seed));
  const validator = new Validator();
  for (let tick = 0; tick < 600; tick++) {
    for (const world of worlds) world.step();
    validator.check(worlds[0]);
    const [kept, asked] = worlds.map(({ bots }) => bots.map(({ x, y, state }) => [x, y, state]).join());
    expect(kept, `tick ${tick}`).toBe(asked);
    if (tick === 60) expect(timesAsked(worlds[0])).toBeLessThan(timesAsked(worlds[1]) * 0.6);
  }
});

test('an intent is not kept in a plan, nor once the bot has been changed', () => {
  const planned = [true, false].map((keep) => column(firstOf(march({ to: { x: 39, y: 10 }, keep }), idle())));
  for (const world of planned) runChecked(world, 2);
  expect(timesAsked(planned[0])).toBe(timesAsked(planned[1]));

  const world = column(march({ to: { x: 39, y: 10 }, keep: true }));
  runChecked(world, 1);
  const bot = world.bots.find(({ cell, state }) => cell.x < 20 && state === 'moving');
  const home = bot.cell;
  bot.behavior = goTo(home);
  expect(runChecked(world, 5, () => bot.state === 'arrived')).toBe(true);
  expect(bot.cell).toEqual(home);
});

test.each([1, 2, 3])('the fast path down a field gives each bot what the general one does (seed %i)', (seed) => {
  const { world, step } = hunt(0, {}, 260);
  const random = new Random(seed);
  const behaviors = [chase({ team: 'player' }), goTo({ x: 96, y: 192 })];
  const diagonals = random.pick(['never', 'no-corners']);
  for (let made = 0; made < 300; made++) {
    const at = made % 2 === 0 ? { near: { x: 105, y: 195 } } : {};
    world.spawn({ at, speed: 10, diagonals, behavior: behaviors[Number(made > 200)] });
  }
  const { routes, bodies } = world.simulation;
  const plan = routes.plan.bind(routes);
  let compared = 0;
  routes.plan = (slots) => {
    plan(slots);
    for (const slot of slots.filter((each) => routes.planned[each] !== 0)) {
      const { state, stuck } = bodies.handle[slot];
      const fast = [routes.waysOn(slot), routes.remaining[slot], routes.signature[slot], state, stuck];
      routes.locate(slot);
      const bot = bodies.handle[slot];
      expect([routes.downhill(slot), routes.remaining[slot], routes.signature[slot], bot.state, bot.stuck]).toEqual(
        fast,
      );
      compared++;
    }
  };
  for (let tick = 0; tick < 120; tick++) {
    if (tick % 10 === 0) world.grid.set(random.integer(90, 120), random.integer(185, 199), random.pick(['wall', '3']));
    step();
  }
  expect(compared).toBeGreaterThan(2000);
});
