import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Grid, World } from 'gridwits';
import { floodTime } from './plain-flood.js';
import { duration, type Report, rounded } from './report.js';
import type { Suite } from './suite.js';
import { geometricMean, sum, timeOnce } from './timing.js';
import { LIFELONG_ROWS, LIFELONG_SECONDS, LIFELONG_STEPS, loadLifelong } from './traffic-lifelong.js';
import { areSettled, createArmies, createSiege, RAMP_ENDS } from './traffic-scenes.js';
import { countLegs, DENSE_TOWN, TOWN } from './traffic-town.js';

const WORST_TICK = { atMost: 12 };

/** What the parts of this suite share. */
interface Trial {
  readonly report: Report;
  /** One flood, in milliseconds. */
  readonly flood: number;
  /** How often each timed run is repeated. */
  readonly runs: number;
}

/** Plays identical runs until `isOver`. Gives the last of them, and each tick's least time. */
function play<Scene extends { world: World }>(
  runs: number,
  create: () => Scene,
  isOver: (world: World) => boolean,
): Scene & { times: number[] } {
  const times: number[] = [];
  for (let run = 1; ; run++) {
    const scene = create();
    const { world } = scene;
    const step = (): void => world.step();
    do times[world.tick] = Math.min(times[world.tick] ?? Infinity, timeOnce(step));
    while (!isOver(world));
    if (run === runs) return { ...scene, times };
  }
}

function lifelong({ report, flood, runs }: Trial, folder: string): void {
  const costs: number[] = [];
  const worsts: number[] = [];
  for (const [size, least, mean] of [
    [0.5, 0.95, 1.15],
    [1, 0.35, 0.6],
  ]) {
    report.detail(`lifelong, size ${size}`, 'goals', 'of PIBT', 'a bot and step', 'worst tick');
    const ratios = LIFELONG_ROWS.map((row) => {
      const create = (): ReturnType<typeof loadLifelong> => loadLifelong(folder, row, size);
      const { reached, times } = play(runs, create, (world) => world.time >= LIFELONG_SECONDS);
      const [goals, cost, worst] = [sum(reached), sum(times) / row.bots / LIFELONG_STEPS, Math.max(...times)];
      report.detail(`${row.map}, ${row.bots}`, `${goals}`, rounded(goals / row.pibt), duration(cost), duration(worst));
      costs.push(cost);
      worsts.push(worst);
      return goals / row.pibt;
    });
    report.figure(`size ${size}: goals over PIBT's, in the worst row`, Math.min(...ratios), { atLeast: least });
    report.figure(`size ${size}: the geometric mean`, geometricMean(ratios), { atLeast: mean });
  }
  report.figure('a bot and step, in the costliest row', Math.max(...costs) / flood, { atMost: 0.025 }, ' floods');
  report.figure('the worst tick of them all', Math.max(...worsts) / flood, WORST_TICK, ' floods');
}

function towns({ report }: Trial): void {
  for (const [town, atLeast] of [
    [TOWN, 0.8],
    [DENSE_TOWN, 0.5],
  ] as const) {
    const legs = (solid: boolean): number => sum([1, 2, 3].flatMap((seed) => countLegs(seed, { town, solid })));
    report.figure(`flow in the town of ${town.bots} bots`, legs(true) / legs(false), { atLeast });
  }
}

function armies({ report, flood, runs }: Trial, grid: Grid): void {
  for (const ownPlaces of [false, true]) {
    const create = (): { world: World } => ({ world: createArmies(grid, RAMP_ENDS, ownPlaces) });
    const { world, times } = play(runs, create, ({ bots, time }) => areSettled(bots) || time >= 90);
    const label = `100 against 100, sent to ${ownPlaces ? 'their own cells' : 'one cell'}`;
    report.detail('ticks', `mean ${duration(sum(times) / times.length)}`, `worst ${duration(Math.max(...times))}`);
    report.figure(`${label}: all settled after`, world.time, { atMost: 45 }, ' s');
    report.figure(`${label}: the worst tick`, Math.max(...times) / flood, WORST_TICK, ' floods');
  }
}

function siege({ report, flood, runs }: Trial): void {
  const { world, besiegers, times } = play(runs, createSiege, ({ time }) => time >= 30);
  const countMoves = (): number => sum(besiegers.map(({ moves }) => moves));
  const moves = countMoves();
  while (world.time < 40) world.step();
  report.check(countMoves() === moves, 'bots that cannot get past a ring of sentries come to rest');
  report.figure('40 bots round a ring of sentries: the worst tick', Math.max(...times) / flood, WORST_TICK, ' floods');
}

const suite: Suite = async ({ maps, report, quick }) => {
  const { name, grid, trips } = await maps.gameMap();
  const trial = { report, flood: floodTime(grid, trips[trips.length - 1].from), runs: quick ? 1 : 3 };
  const folder = join(maps.source, '..', 'lifelong');
  report.detail('a plain flood', duration(trial.flood));
  towns(trial);
  siege(trial);
  if (name === 'Aftershock') armies(trial, grid);
  else report.detail('100 against 100 is skipped: it needs Aftershock.map');
  if (existsSync(folder)) lifelong(trial, folder);
  else report.detail('The lifelong rows are skipped: they need a folder "lifelong" beside that of the maps');
};

export default suite;
