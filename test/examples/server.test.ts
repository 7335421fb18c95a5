import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { createArena } from '../../examples/server/arena.js';
import { joinServer } from '../../examples/server/client.js';
import { startServer } from '../../examples/server/server.js';

const until = (check) => vi.waitUntil(check, { interval: 1, timeout: 20_000 });

test('clients that join, steer and leave stay on the hash of the server', async () => {
  const world = createArena(3);
  const server = await startServer(world);
  const seen = { doors: new Set(), catches: 0, matches: 0 };
  world.onContact('guards', 'players', () => seen.catches++);
  const first = await joinServer(server.port, () => seen.matches++);
  const leaver = await joinServer(server.port);
  let late = first;

  for (let frame = 0; world.time < 30; frame++) {
    if (frame % 7 === 0) first.press('dsaw ?'[(frame / 7) % 6]);
    if (frame === 100) late = await joinServer(server.port);
    if (frame === 150) leaver.leave();
    server.update([7, 50, 133, 210][frame % 4]);
    await until(() => first.world.tick === world.tick);
    seen.doors.add(first.world.grid.get(4, 6));
  }
  const hash = world.hash();
  await Promise.all([server.close(), first.ended, late.ended, leaver.ended]);

  expect([first.world.hash(), late.world.hash()]).toEqual([hash, hash]);
  expect(first.world.team('players').map(({ id }) => id)).toEqual([first.you, late.you]);
  expect(first.world.bot(first.you).moves).toBeGreaterThan(20);
  expect(seen.doors).toEqual(new Set(['floor', 'wall']));
  expect(seen.catches).toBeGreaterThan(0);
  expect(seen.matches).toBeGreaterThan(20);
});

test('a client whose copy has drifted says so', async () => {
  const server = await startServer(createArena(1));
  const client = await joinServer(server.port);
  client.world.grid.set(0, 0, '2');
  server.update(100);
  await Promise.all([expect(client.ended).rejects.toThrow(/At tick 6 the server has/), server.close()]);
});

test('joining a server that has closed fails', async () => {
  const server = await startServer(createArena(1));
  await server.close();
  await expect(joinServer(server.port)).rejects.toThrow('ECONNREFUSED');
});

test('the example runs by itself, and ends', async () => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--import=tsx', 'examples/server/main.ts']);
  expect(stderr).toBe('');
  expect(stdout).toMatch(/tick \d+: both have [0-9a-f]{16}\nThe client stayed with the server for 3\d\d ticks/);
});
