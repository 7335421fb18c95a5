import { readFileSync } from 'node:fs';
import { World } from 'gridwits';
import { expect, test, vi } from 'vitest';
import { Validator } from '../support/validator.js';

test('the town example takes under 20 lines', () => {
  expect(readFileSync('examples/town.ts', 'utf8').trimEnd().split('\n').length).toBeLessThan(20);
});

test('in the town example the enemies patrol, chase and go round the door, and none freezes', async () => {
  const validator = new Validator();
  const doings = new Set();
  const crossedLate = new Set();
  const { step } = World.prototype;
  let world = null;
  vi.spyOn(World.prototype, 'step').mockImplementation(function () {
    world = this;
    step.call(world);
    validator.check(world);
    for (const bot of world.bots) {
      doings.add(bot.doing);
      if (world.time > 45 && bot.cell.y === 13) crossedLate.add(bot.id);
    }
  });
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await import('../../examples/town.js');
  expect(log).toHaveBeenCalledWith(expect.stringContaining('caught by'));
  vi.restoreAllMocks();
  expect(world.bots).toHaveLength(50);
  expect(world.bots.filter(({ size }) => size.width === 2)).toHaveLength(10);
  expect(world.grid.get(20, 13)).toBe('wall');
  expect([...doings]).toEqual(expect.arrayContaining(['patrolling', 'chasing', 'searching']));
  expect(crossedLate.size).toBeGreaterThan(25);
  expect(validator.longestStill).toBeLessThan(10);
});
