import {
  assault,
  attack,
  chase,
  firstOf,
  flee,
  follow,
  Grid,
  goTo,
  guard,
  hunt,
  idle,
  investigate,
  keepDistance,
  Random,
  territory,
  World,
  wander,
  withMistakes,
} from 'gridwits';
import { describe, expect, test } from 'vitest';
import { runChecked } from '../support/validator.js';

const team = 'still';
const senses = { sight: 7, cone: 120, reaction: 0.3 };
const picks = ['nearest', 'newest', 'straight-line'];
/** Every behaviour that has somewhere to get to. Those that roam by design, such as `patrol`, never come to rest. */
const SETTLERS = [
  ...picks.map((pick) => [chase({ team, pick })]),
  ...picks.map((pick) => [chase({ team, pick, sight: 9 })]),
  [chase({ team, sight: 6, cone: 90, within: 2 })],
  [chase({ team: [team, 'other'] })],
  [firstOf(chase({ team }), investigate()), senses],
  [investigate(), senses],
  [guard({ team, leash: 5 })],
  [guard({ team, pick: 'straight-line' }), senses],
  [follow({ team })],
  [follow({ team, distance: 1 })],
  [keepDistance({ team, min: 3, max: 5 })],
  [keepDistance({ team, min: 3, max: 5, sight: 8 })],
  [attack({ team })],
  [attack({ team, range: 5, min: 3 }), senses],
  [flee({ team })],
  [flee({ team, sight: 6, leash: 5 })],
  [hunt({ team })],
  [territory({ team })],
  [assault({ team, focus: 0.7 })],
  [withMistakes(chase({ team }), 0.1)],
];

test.each(SETTLERS)('%j comes to rest among targets that stand still', (behavior, senses = undefined) => {
  const restless = [];
  for (let seed = 1; seed <= Number(process.env.SETTLING_WORLDS ?? 40); seed++) {
    const random = new Random(seed);
    const [walls, layout] = [random.float() * 0.3, random.pick(['square', 'square', 'odd-r'])];
    const cell = () => (random.chance(walls) ? random.pick(['wall', 'wall', 'water']) : 'floor');
    const size = { width: random.integer(6, 18), height: random.integer(3, 10) };
    const grid = Grid.from({ ...size, layout, cell, terrains: { water: { cost: Infinity } } });
    const world = new World(grid, { seed, tickRate: 5 });
    for (const name of [team, team, random.pick([team, 'other'])]) {
      world.spawn({ team: name, solid: random.chance(0.5), behavior: idle({ hold: true }) });
    }
    const diagonals = layout === 'square' ? random.pick(['never', 'no-corners']) : 'never';
    const bot = world.spawn({ speed: 5, diagonals, senses, behavior });
    // It is at rest once it has stood for ten seconds.
    let [moves, since] = [0, 0];
    while (world.time < 90 && world.time - since < 10) {
      world.step();
      if (bot.moves !== moves) [moves, since] = [bot.moves, world.time];
    }
    if (world.time - since < 10) restless.push(seed);
  }
  expect(restless).toEqual([]);
});

describe.each(['terrain', 'layer'])('ground that is costly by its %s', (kind) => {
  const corner = { x: 0, y: 0 };
  const styles = ['jitter', 'open', 'straight', 'momentum', 'explore', 'timed'];
  test.each([
    ...styles.map((style) => wander({ style })),
    assault({ to: corner, focus: 0 }),
    withMistakes(goTo(corner), 1),
    flee({ team, method: 'danger-map' }),
  ])('is not strolled onto by %j', (behavior) => {
    const grid = Grid.from({ width: 8, height: 6, terrains: { lava: { cost: 1000 } } });
    const lava = { x: 5, y: 0, width: 3, height: 6 };
    if (kind === 'terrain') grid.fill(lava, 'lava');
    grid.costLayer('heat').fill(lava, kind === 'layer' ? 50 : 0);
    grid.link({ x: 3, y: 3 }, { x: 7, y: 3 });
    const world = new World(grid, { tickRate: 10 });
    world.track({ x: 0.5, y: 3.5 }, { team });
    const bot = world.spawn({ at: { x: 4, y: 3 }, speed: 10, layers: { heat: 1 }, behavior });
    expect(runChecked(world, 20, () => bot.cell.x >= 5)).toBe(false);
  });
});
