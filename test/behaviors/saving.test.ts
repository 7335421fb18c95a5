import {
  assault,
  chase,
  defineBehavior,
  defineTest,
  firstOf,
  flee,
  goTo,
  guard,
  hunt,
  idle,
  patrol,
  restoreWorld,
  switchBetween,
  territory,
  wander,
  withMistakes,
} from 'gridwits';
import { expect, test } from 'vitest';
import { Validator } from '../support/validator.js';
import { stage } from './stage.js';

const pace = defineBehavior({
  name: 'pace',
  memory: () => ({ turnedAt: 0, way: 'right' }),
  decide({ bot, options, memory, blocked }) {
    if (blocked || bot.moves - memory.turnedAt >= options.steps) {
      memory.way = memory.way === 'right' ? 'left' : 'right';
      memory.turnedAt = bot.moves;
    }
    return { step: memory.way };
  },
});
const isLate = defineTest('isLate', (_, world) => world.time > 1);

const MAP = `
  a...........
  ............
  ...##...#...
  ...##..3#...
  .......3....
  ............
  ..#......b..
  ............`;
const { a, b } = stage(MAP).at;
const team = 'prey';
const timed = wander({ style: 'timed' });
const BEHAVIORS = {
  idle: idle(),
  goTo: goTo(b, { within: 1 }),
  patrol: patrol({ points: [a, b], pause: 0.3, backAndForth: true }),
  ...Object.fromEntries(
    ['jitter', 'open', 'straight', 'momentum', 'explore', 'timed'].map((style) => [style, wander({ style })]),
  ),
  leash: wander({ home: a, leash: 4 }),
  ...Object.fromEntries(['nearest', 'newest', 'straight-line'].map((pick) => [pick, chase({ team, pick })])),
  sight: firstOf(chase({ team, sight: 3, cone: 120, memory: 0.5 }), timed),
  guard: guard({ team, leash: 4, memory: 0.3 }),
  assault: assault({ team, within: 1, focus: 0.4 }),
  follow: assault({ follow: goTo(b), focus: 0.5 }),
  switchBetween: switchBetween([timed, { behavior: goTo(a), role: 'homing' }], { seconds: [0.3, 1], random: true }),
  'one value used twice': switchBetween([timed, idle(), timed], { seconds: 0.5 }),
  withMistakes: withMistakes(chase({ team, sight: Infinity }), 0.4),
  hunt: hunt({ team }),
  flee: flee({ team }),
  'patrol with no points': patrol(),
  territory: territory({ team }),
  squares: territory({ team, ground: 'squares', roam: true }),
  rectangles: territory({ team, ground: [{ x: 0, y: 0, width: 6, height: 8 }] }),
  "a user's own": pace({ steps: 3 }),
};

test.each(Object.keys(BEHAVIORS))('%s, restored at every tick, equals an uninterrupted run', (name) => {
  const { world } = stage(MAP, { seed: name.length, tickRate: 10 });
  world.checkpoints.add({ at: { x: 5, y: 1 }, direction: 'down', test: isLate() });
  for (const body of [
    { size: 2 },
    { size: 2, diagonals: 'no-corners' },
    {},
    { diagonals: 'no-corners', solid: false },
  ]) {
    world.spawn({ speed: 7, behavior: BEHAVIORS[name], ...body });
  }
  for (const solid of [true, false]) world.spawn({ team, solid, speed: 8, behavior: wander() });
  const validator = new Validator();
  let copy = world;
  for (let tick = 0; tick < 50; tick++) {
    copy = restoreWorld(JSON.parse(JSON.stringify(copy.snapshot())), { definitions: [pace, isLate] });
    for (const each of [world, copy]) {
      if (tick === 20) each.grid.set(5, 4, 'wall');
      if (tick === 35) each.remove(each.team(team)[0]);
      if (tick === 28) each.spawn({ speed: 7, behavior: BEHAVIORS[name] });
      if (tick === 42) each.remove(each.bots[0]);
      each.step();
    }
    validator.check(world);
    if (copy.hash() !== world.hash()) expect(copy.snapshot(), `tick ${tick}`).toEqual(world.snapshot());
  }
});

test("a user's behaviour must be passed to restoreWorld", () => {
  const { world } = stage(MAP);
  world.spawn({ behavior: pace({ steps: 3 }) });
  expect(() => restoreWorld(world.snapshot())).toThrow(/"pace".*definitions/);
});

test('positional arguments have names in files', () => {
  expect(firstOf(withMistakes(goTo(a), 0.5), switchBetween([idle()])).toJSON()).toEqual({
    do: 'firstOf',
    behaviors: [
      { do: 'withMistakes', behavior: { do: 'goTo', point: a }, dial: 0.5 },
      { do: 'switchBetween', behaviors: [{ do: 'idle' }] },
    ],
  });
});
