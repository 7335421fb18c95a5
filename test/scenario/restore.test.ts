import { Grid, goTo, restoreWorld, World, wander } from 'gridwits';
import { createHunt, createTankBattle, GAME_DEFINITIONS } from 'gridwits/games';
import { expect, test } from 'vitest';

function savedWalk() {
  const world = new World(Grid.fromRows(['........']));
  world.track({ x: 7.5, y: 0.5 });
  world.spawn({ at: { x: 0, y: 0 }, behavior: goTo({ x: 6, y: 0 }) });
  world.step();
  return world.snapshot();
}

test.each([
  ['bodies', (snapshot) => snapshot.bodies.fill(null)],
  ['bodies', (snapshot) => Object.assign(snapshot.bodies[1], { plan: 7 })],
  ['frame', (snapshot) => Object.assign(snapshot.frame, { objects: null })],
])('damage that trips the reader up in %s is called damage', (part, damage) => {
  const snapshot = savedWalk();
  damage(snapshot);
  expect(() => restoreWorld(snapshot)).toThrow(`snapshot.${part} is damaged`);
});

test.each([createHunt, createTankBattle])('a game restored without its definitions says where they are', (create) => {
  const world = create();
  expect(() => restoreWorld(world.snapshot())).toThrow('GAME_DEFINITIONS }, from gridwits/games');
  expect(restoreWorld(world.snapshot(), { definitions: GAME_DEFINITIONS }).hash()).toBe(world.hash());
});

test.each([[wander], [[wander()]]])('definitions that are not a list of makers are refused', (definitions) => {
  expect(() => restoreWorld(savedWalk(), { definitions })).toThrow(/^definitions is .*; expected a list/);
});
