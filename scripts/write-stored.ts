// Saves a scenario, snapshots and replays of today's format versions, for test/scenario/stored.test.ts to go on
// opening. A file that is already there is never touched: npx tsx scripts/write-stored.ts
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { World } from 'gridwits';
import { createHunt, createTankBattle } from 'gridwits/games';
import { ReplayRecorder, type Scenario, startScenario } from 'gridwits/scenario';

const FOLDER = new URL('../test/fixtures/stored/', import.meta.url);

const ends = [1, 10].map((x) => ({ x, y: 1 }));
const yard: Scenario = {
  format: 'gridwits-scenario',
  version: 1,
  name: 'The yard',
  seed: 7,
  seconds: 4,
  level: {
    rows: ['.....#......', '............', '.....#..~~..', '.33..#..~~..', '............', '.....#......'],
    legend: { '~': 'water' },
    terrains: { water: { cost: 4 } },
    tileSize: 16,
    markers: [{ name: 'door', cell: { x: 5, y: 4 } }],
  },
  teams: { guards: { speed: 3, role: 'watch' } },
  bots: [
    {
      team: 'guards',
      count: 3,
      behavior: {
        do: 'firstOf',
        behaviors: [
          { do: 'chase', team: 'player', sight: 3 },
          { do: 'patrol', points: ends },
        ],
      },
    },
    { team: 'guards', size: 2, at: { near: { x: 9, y: 0 } }, behavior: { do: 'guard', team: 'mice', leash: 3 } },
    { team: 'cats', count: 2, costs: { water: null }, behavior: { do: 'hunt', team: 'mice' } },
    { team: 'cats', behavior: { do: 'territory', team: 'mice' } },
    { team: 'cats', behavior: { do: 'withMistakes', dial: 0.3, behavior: { do: 'assault', team: 'mice' } } },
    { team: 'mice', solid: false, diagonals: 'no-corners', behavior: { do: 'flee', team: 'cats' } },
    {
      team: 'mice',
      behavior: {
        do: 'switchBetween',
        seconds: 1,
        behaviors: [{ do: 'wander', style: 'timed' }, { do: 'goTo', point: ends[0] }, { do: 'idle' }],
      },
    },
  ],
  checkpoints: [{ at: { x: 4, y: 1 }, direction: 'right', team: 'mice' }],
  edits: [{ after: 2, fill: { marker: 'door' }, terrain: 'wall' }],
};

function store(name: string, data: { readonly format: string; readonly version: number }): void {
  const file = `${data.format.replace('gridwits-', '')}-${data.version}-${name}.json`;
  if (existsSync(new URL(file, FOLDER))) return;
  writeFileSync(new URL(file, FOLDER), `${JSON.stringify(data)}\n`);
  console.log(`Wrote ${file}`);
}

function play(world: World, seconds: number, eachTick?: () => void): void {
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    eachTick?.();
    world.step();
  }
}

/** Sends a world every kind of input that needs no rules. */
function meddle(world: World): void {
  const hero = { x: 8, y: 72 };
  world.track(hero, { team: 'player', size: 0.8 });
  world.checkpoints.add({ at: { x: 0, y: 0 }, direction: 'down' });
  world.checkpoints.clear({ x: 0, y: 0 });
  world.grid.defineTerrain('mud', { cost: 2 });
  world.remove(world.spawn());
  world.random.float();
  world.bots[0].speed = 5;
  play(world, 2, () => hero.x++);
}

mkdirSync(FOLDER, { recursive: true });
store('yard', yard);
for (const [name, world] of Object.entries({
  yard: startScenario(yard),
  hunt: createHunt(),
  tanks: createTankBattle(),
})) {
  play(world, 1);
  const recorder = new ReplayRecorder(world, { name, hashInterval: 1 });
  if (name === 'yard') meddle(world);
  else play(world, 2);
  store(name, recorder.stop());
  store(name, world.snapshot());
}
