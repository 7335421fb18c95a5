import type { Behavior, Grid } from 'gridwits';
import { createHunt } from 'gridwits/games';
import { judgedMaps, otherMaps } from './hunting-maps.js';
import { TurnChase } from './hunting-optimum.js';
import { busyHunt, HUNTERS, leastPackTime, meanOver, outrun, PREY, packTime, quietWait } from './hunting-trials.js';
import { duration, type Report, rounded, type Target } from './report.js';
import type { Suite } from './suite.js';
import { percentile99, sum, timeOnce } from './timing.js';

/** Two behaviours in one trial. The figure is our result over the classic one's. */
interface Duel {
  readonly label: string;
  readonly seeds: number;
  readonly trial: (grid: Grid, behavior: Behavior, seed: number) => number;
  readonly ours: Behavior;
  readonly classic: Behavior;
  readonly target: Target;
}

const DUELS: readonly Duel[] = [
  {
    label: "mean wait, hunt over chase 'straight-line'",
    seeds: 24,
    trial: quietWait,
    ours: HUNTERS.hunt,
    classic: HUNTERS["chase({ pick: 'straight-line' })"],
    target: { atMost: 0.4 },
  },
  {
    label: "survival, flee over 'danger-map'",
    seeds: 200,
    trial: outrun,
    ours: PREY.flee,
    classic: PREY["flee({ method: 'danger-map' })"],
    target: { atLeast: 1.4 },
  },
  {
    label: 'time for three to catch a runner, hunt over chase',
    seeds: 120,
    trial: packTime,
    ours: HUNTERS.hunt,
    classic: HUNTERS.chase,
    target: { atMost: 0.5 },
  },
];

function reportOptimum(report: Report, name: string, grid: Grid, games: number): void {
  const results = new TurnChase(grid, { x: 0, y: 0 }).play(PREY.flee, games);
  for (const { survived, best } of results) report.check(survived <= best, `${name}: flee outlived the optimum`);
  const share = sum(results.map(({ survived }) => survived)) / sum(results.map(({ best }) => best));
  report.figure(`share of the optimal survival, ${name}`, 100 * share, { atLeast: 90 }, '%');
}

/** The time of a tick with 300 hunters, from their first step on, while walls change. */
function reportCost(report: Report, grid: Grid, ticks: number): void {
  const cases = [
    ['chase', HUNTERS.chase, undefined],
    ['hunt', HUNTERS.hunt, undefined],
    ['territory', HUNTERS.territory, undefined],
    ['chase or patrol', HUNTERS['firstOf(chase, patrol)'], undefined],
    ['chase, targets flee', HUNTERS.chase, PREY.flee],
    ['hunt, targets flee', HUNTERS.hunt, PREY.flee],
  ] as const;
  report.detail('300 hunters on 512×512', 'mean tick', '99th percentile', 'mean over chase', 'caught');
  const means: number[] = [];
  for (const [label, behavior, prey] of cases) {
    const targets = { count: 20, ...(prey && { behavior: prey }) };
    const world = createHunt({ grid: grid.clone(), interval: 0.2, hunters: { count: 300, behavior }, targets });
    const times = Array.from({ length: ticks }, (_, tick) => {
      if (tick % 300 === 299) world.grid.fill({ x: tick % 500, y: 250, width: 8, height: 1 }, 'wall');
      return timeOnce(() => world.step());
    });
    const mean = sum(times) / ticks;
    means.push(mean);
    const columns = [mean, percentile99(times)].map(duration);
    report.detail(label, ...columns, `${rounded(mean / means[0])}×`, `${world.metrics.caught}`);
  }
  const frame = 1000 / 60;
  report.figure(
    'costliest mean tick with 300 hunters, of a frame',
    (100 * Math.max(...means)) / frame,
    { atMost: 25 },
    '%',
  );
}

const suite: Suite = async ({ maps, report, quick }) => {
  const judged = await judgedMaps(maps.source);
  const all = quick ? judged : new Map([...judged, ...otherMaps()]);
  for (const { label, seeds, trial, ours, classic, target } of DUELS) {
    report.detail('seconds', 'ours', 'classic', 'ratio');
    const ratios: number[] = [];
    for (const [name, grid] of all) {
      const [own, other] = [ours, classic].map((behavior) =>
        meanOver(quick || !judged.has(name) ? seeds / 4 : seeds, (seed) => trial(grid, behavior, seed)),
      );
      report.detail(name, ...[own, other, own / other].map(rounded));
      if (judged.has(name)) ratios.push(own / other);
    }
    const worst = 'atMost' in target ? Math.max(...ratios) : Math.min(...ratios);
    report.figure(`${label}, worst of the first ${judged.size} maps`, worst, target);
  }

  report.detail('the least that three can need against a perfect runner', 'seconds');
  for (const [name, grid] of judged) report.detail(name, rounded(meanOver(120, (seed) => leastPackTime(grid, seed))));

  report.detail('most waiting, a target a second', 'in 2 minutes', 'in 20 minutes');
  const queues = [...all].map(([name, grid]) => {
    const [early, late] = [120, 1200].map((seconds) => busyHunt(grid, HUNTERS.hunt, 1, seconds).mostWaiting);
    report.detail(name, `${early}`, `${late}`);
    return late;
  });
  report.figure('most waiting at once, of 1,200 targets', Math.max(...queues), { atMost: 20 }, '');

  for (const [name, grid] of [...judged].slice(0, 2)) reportOptimum(report, name, grid, quick ? 50 : 200);
  reportCost(report, (await maps.gameMap()).grid, quick ? 600 : 1800);
};

export default suite;
