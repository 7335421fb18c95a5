import { restoreWorld } from 'gridwits';
import { expect, test } from 'vitest';
import { closeDoorIfDue, createTown } from '../support/town.js';

test('a restored town goes on like the original', () => {
  const { world } = createTown(1);
  let copy = world;
  for (let tick = 0; tick < 120; tick++) {
    if (tick % 7 === 0) copy = restoreWorld(JSON.parse(JSON.stringify(world.snapshot())));
    for (const each of [world, copy]) {
      each.step();
      closeDoorIfDue(each);
    }
    expect(copy.hash()).toBe(world.hash());
  }
});
