import { readdirSync, readFileSync } from 'node:fs';
import { restoreWorld } from 'gridwits';
import { GAME_DEFINITIONS } from 'gridwits/games';
import {
  playScenario,
  ReplayPlayer,
  readReplay,
  readScenario,
  SIMULATION_VERSION,
  startScenario,
} from 'gridwits/scenario';
import { expect, test } from 'vitest';
import { REPLAY_VERSION } from '../../src/scenario/replay/replay-file.js';
import { SCENARIO_VERSION } from '../../src/scenario/schema.js';
import { SNAPSHOT_VERSION } from '../../src/world/snapshot.js';

// Files as users have them on disk. If one stops opening, mend the reader or raise a version: never write it again.
const folder = new URL('../fixtures/stored/', import.meta.url);
const stored = (prefix) => readdirSync(folder).filter((name) => name.startsWith(prefix));
const read = (name) => readFileSync(new URL(name, folder), 'utf8');

test.each([
  ['scenario', SCENARIO_VERSION],
  ['snapshot', SNAPSHOT_VERSION],
  ['replay', REPLAY_VERSION],
])('every version of the %s format has a stored file, from scripts/write-stored.ts', (kind, newest) => {
  const versions = new Set(stored(kind).map((name) => JSON.parse(read(name)).version));
  expect(versions).toEqual(new Set(Array.from({ length: newest }, (_, index) => index + 1)));
});

test.each(stored('scenario'))('%s opens with all its bots, checkpoints and edits', async (name) => {
  const { bots, checkpoints, level } = JSON.parse(read(name));
  const { scenario } = await readScenario(name, read(name));
  const world = startScenario(scenario);
  expect(world.bots.map(({ team, behavior }) => [team, behavior.toJSON()])).toEqual(
    bots.flatMap(({ team, behavior, count = 1 }) => Array(count).fill([team, behavior])),
  );
  expect([...world.checkpoints]).toEqual(checkpoints);
  playScenario(world, scenario);
  const [{ cell: door }] = level.markers;
  expect(world.grid.get(door.x, door.y)).toBe('wall');
});

test.each(stored('snapshot'))('%s opens with nothing lost, and its bots walk on', (name) => {
  const saved = JSON.parse(read(name));
  const world = restoreWorld(saved, { definitions: GAME_DEFINITIONS });
  expect([world.tick, world.bots.length + world.tracked.length]).toEqual([saved.world.tick, saved.bodies.length]);
  if (saved.version === SNAPSHOT_VERSION) expect(world.snapshot().checksums).toEqual(saved.checksums);
  const { bots } = world;
  const moves = () => bots.reduce((sum, bot) => sum + bot.moves, 0);
  const before = moves();
  for (let tick = 0; tick < 120; tick++) world.step();
  expect(moves()).toBeGreaterThan(before);
});

test.each(stored('replay'))('%s plays to its end, and the same unless the rules have a new version', (name) => {
  const replay = readReplay(name, read(name));
  const player = new ReplayPlayer(replay);
  expect(player.seek(player.endTick).tick).toBe(replay.end.tick);
  expect(player.otherRules).toBe(replay.simulation !== SIMULATION_VERSION);
  if (player.otherRules) return;
  expect(player.difference).toBeUndefined();
  expect(player.world.hash()).toBe(replay.end.hash);
});
