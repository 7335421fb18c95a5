import { attack, chase, firstOf, flee, freeMovement, Grid, hunt, investigate, obey, patrol, World } from 'gridwits';
import { createHunt, createTankBattle } from 'gridwits/games';
import { startScenario } from 'gridwits/scenario';
import town from '../../examples/scenarios/town.json';
import { RandomGame } from '../soak/random-game.js';

/** Round bots of several sizes and some grid bots cross a yard, and now and then one is knocked back and stunned. */
function startFreeBots(): World {
  const grid = Grid.from({ width: 24, height: 16, cell: (x, y) => (x % 8 === 4 && y % 5 > 1 ? 'wall' : 'floor') });
  const world = new World(grid, { seed: 3 });
  for (let made = 0; made < 40; made++) {
    const points = [1, 22].map((x) => ({ x, y: world.random.integer(0, 14) }));
    const movement = made % 8 === 0 ? undefined : freeMovement({ radius: 0.3 + (made % 5) / 10, mass: 1 + (made % 3) });
    world.spawn({ movement, speed: 2.7 + made / 13, behavior: patrol({ points }) });
  }
  world.on('tick', ({ tick }) => {
    const bot = world.bots[tick % 40];
    if (tick % 37 !== 0) return;
    bot.push({ x: world.random.float() * 4 - 2, y: world.random.float() * 4 - 2 });
    bot.stun(0.4);
  });
  return world;
}

/** Two squads are ordered through each other, and fight. Some guards with senses look into the noise of that. */
function startSkirmish(turnBased: boolean): World {
  const cell = (x: number, y: number): string => (x % 8 === 4 && y % 7 > 3 ? 'wall' : 'floor');
  const world = new World(Grid.from({ width: 40, height: 20, cell, layout: turnBased ? 'odd-r' : 'square' }), {
    turnBased,
  });
  for (const [team, enemy, x] of [
    ['red', 'blue', 2],
    ['blue', 'red', 37],
  ] as const) {
    const behavior = firstOf(attack({ team: enemy, sight: 4, range: 3, min: 2 }), obey());
    const squad = [1, 1, 1.3, 1.3, 2, 2.7].map((speed) =>
      world.spawn({ at: { near: { x, y: 9 } }, team, speed, behavior }),
    );
    world.order(squad, { x: 39 - x, y: 11 }, { formation: team === 'red' ? 'line' : 'loose' });
  }
  const senses = { sight: 5, cone: 110, hearing: 14, reaction: 0.7, alert: 9 };
  const behavior = firstOf(chase({ team: 'red' }), investigate());
  for (let made = 0; made < 4; made++) world.spawn({ team: 'guards', senses, behavior });
  world.on('attack', ({ bot, target }) => {
    world.noise(target.cell, { range: 12 });
    if (world.random.chance(0.1)) world.remove(bot);
  });
  return world;
}

// The town's gate is walled up after 40 seconds. The runners bring in diagonal steps and speeds that divide no tick.
const WORLDS = {
  hunt: () => createHunt({ seed: 1 }),
  'hunt with runners': () =>
    createHunt({
      seed: 2,
      hunters: { speed: 7.3, diagonals: 'no-corners', behavior: hunt({ team: 'targets' }) },
      targets: { speed: 5.1, diagonals: 'no-corners', behavior: flee({ team: 'hunters' }) },
    }),
  town: () => startScenario(town, { seed: 1 }),
  'free bots': startFreeBots,
  skirmish: () => startSkirmish(false),
  'skirmish in turns': () => startSkirmish(true),
  'tank battle': () => createTankBattle({ seed: 1 }),
};

/** Between them, the soak's games with these seeds have every kind of map, movement and behaviour. */
const SEEDS = [9, 13, 29, 35, 51, 52, 73, 700];

/**
 * The hash of each pinned world after a minute, and of each random game after 600 ticks. `watch` is shown those ticks.
 */
export function playPinned(watch?: (world: World) => void): Record<string, string> {
  const hashes = Object.entries(WORLDS).map(([name, start]) => {
    const world = start();
    while (world.time < 60) world.step();
    return [name, world.hash()];
  });
  for (const seed of SEEDS) {
    const game = new RandomGame(seed);
    const { world } = game;
    game.listen(world);
    while (world.tick < 600) {
      game.act();
      game.step(world);
      watch?.(world);
    }
    hashes.push([`random game ${seed}`, world.hash()]);
  }
  return Object.fromEntries(hashes);
}
