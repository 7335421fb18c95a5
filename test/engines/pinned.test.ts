import { beforeAll, expect, test } from 'vitest';
import { BUILT_IN_BEHAVIORS } from '../../src/behaviors/built-in.js';
import { LAYOUTS, WRAPS } from '../../src/grid/layout.js';
import { DIAGONALS } from '../support/random-maps.js';
import { kindsIn } from './kinds.js';
import { playPinned } from './pinned.js';

const seen = new Set();
let hashes = {};

beforeAll(() => {
  hashes = playPinned((world) => {
    if (world.tick % 10 === 0) for (const kind of kindsIn(world)) seen.add(kind);
  });
}, 120_000);

// A change here means that bots behave differently. If that is meant, raise SIMULATION_VERSION and run `vitest -u`.
test('the pinned worlds end on their hashes', async () => {
  await expect(`${JSON.stringify(hashes, null, 2)}\n`).toMatchFileSnapshot('hashes.json');
});

// If this fails, pin another seed that has what is missing.
test('the pinned worlds have every kind of map, movement and behaviour', () => {
  const movements = ['free', 'physics', 'turns', ...DIAGONALS.map((rule) => `grid, ${rule}`)];
  const kinds = [
    ...LAYOUTS.map((layout) => `layout ${layout}`),
    ...['none', ...WRAPS].map((wrap) => `wrap ${wrap}`),
    ...['links', 'thin walls', 'cost layers', 'distant fields', 'senses', 'orders'],
    ...movements.map((movement) => `movement ${movement}`),
    ...BUILT_IN_BEHAVIORS.map(({ id }) => id),
  ];
  expect(kinds.filter((kind) => !seen.has(kind))).toEqual([]);
});
