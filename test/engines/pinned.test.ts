import { expect, test } from 'vitest';
import { playPinned } from './pinned.js';

// A change here means that bots behave differently. If that is meant, raise SIMULATION_VERSION and run `vitest -u`.
test('the pinned worlds end on their hashes', async () => {
  await expect(`${JSON.stringify(playPinned(), null, 2)}\n`).toMatchFileSnapshot('hashes.json');
});
