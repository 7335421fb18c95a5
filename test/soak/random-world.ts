import { restoreWorld } from 'gridwits';
import { ReplayPlayer, ReplayRecorder } from 'gridwits/scenario';
import { TEAMS } from './random-behavior.js';
import { RandomGame } from './random-game.js';

const stored = (data) => JSON.parse(JSON.stringify(data));

/** Reads all that an outsider can. None of it may change the world. */
function pry(world, random) {
  const { grid } = world;
  const [x, y] = [random.integer(0, grid.width - 1), random.integer(0, grid.height - 1)];
  for (const terrain of ['wall', grid.get(x, y)]) grid.set(x, y, terrain);
  for (const list of [world.bots, ...TEAMS.map((team) => world.team(team))]) list.reverse();
  for (const bot of world.bots.slice(0, 6)) {
    const team = random.pick(TEAMS);
    void [bot.data, bot.route(), bot.target, bot.memories, world.nearest(bot, team), world.near(bot.cell, 5)];
    void [world.canReach(bot, { toTeam: team }), world.fieldTo(bot, { to: bot.cell }).distanceAt(0, 0)];
  }
}

/** Throws unless a replay plays to its end as it was recorded. */
function checkReplay(replay) {
  const player = new ReplayPlayer(stored(replay));
  while (player.step());
  const { difference } = player;
  if (difference) throw new Error(`tick ${difference.tick} of the replay: ${difference.reason}`);
}

/**
 * Plays one random world under the validator. A twin is restored from it now and then, gets the same inputs and is
 * pried into, and must keep the same hash and events. Some worlds are also recorded and replayed.
 */
export function soakWorld(seed, ticks, restoreEvery = 150) {
  const game = new RandomGame(seed);
  const { world, random, validator } = game;
  const recorder = seed % 11 === 7 ? new ReplayRecorder(world) : undefined;
  const heard = game.listen(world);
  let [twin, twinHeard] = [];
  for (let tick = 0; tick < ticks; tick++) {
    if (tick % restoreEvery === 0) {
      twin = restoreWorld(stored(world.snapshot()), { tracked: 'stand-ins' });
      twinHeard = game.listen(twin);
    }
    game.act(twin);
    if (random.chance(0.05)) pry(twin, random);
    heard.length = twinHeard.length = 0;
    for (const each of [world, twin]) game.step(each);
    validator.check(world);
    const due = (tick + 1) % restoreEvery === 0;
    if (`${heard}` !== `${twinHeard}` || (due && world.hash() !== twin.hash())) {
      throw Object.assign(new Error(`tick ${tick}: the restored world has drifted`), { world, twin });
    }
  }
  if (recorder) checkReplay(recorder.stop());
  return world.bots.reduce((moves, bot) => moves + bot.moves, 0);
}
