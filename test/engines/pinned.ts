import { flee, hunt } from 'gridwits';
import { createHunt, createTankBattle } from 'gridwits/games';
import { startScenario } from 'gridwits/scenario';
import town from '../../examples/scenarios/town.json';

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
  'tank battle': () => createTankBattle({ seed: 1 }),
};

/** Each pinned world's hash after a minute. */
export function playPinned(): Record<string, string> {
  const hashes = Object.entries(WORLDS).map(([name, start]) => {
    const world = start();
    while (world.time < 60) world.step();
    return [name, world.hash()];
  });
  return Object.fromEntries(hashes);
}
