import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Grid, patrol, World } from 'gridwits';
import { type CrewOptions, createTankBattle, type Difficulty, STAGE_NAMES, type StageName } from 'gridwits/games';
import { duration, type Report } from './report.js';
import type { Suite } from './suite.js';
import type { DriveResult, DriveTrial, MatchResult, Trial } from './tanks-trials.js';
import { median, race, sum } from './timing.js';

const UNEQUAL: readonly (readonly [Difficulty, Difficulty, number])[] = [
  ['hard', 'normal', 70],
  ['normal', 'easy', 70],
  ['hard', 'classic', 85],
];
const GAP_SECONDS = 10;
const BASE_SECONDS = 90;

/** Plays trials on every core. */
class Players {
  readonly #children: ChildProcess[] = Array.from({ length: Math.min(8, availableParallelism()) }, () =>
    fork(new URL('tanks-player.ts', import.meta.url)),
  );

  async play<Result>(trials: readonly Trial[]): Promise<Result[]> {
    const share = Math.ceil(trials.length / this.#children.length);
    const answers = this.#children.map(async (child, index) => {
      const died = new AbortController();
      const abort = (): void => died.abort();
      child.once('exit', abort);
      child.send(trials.slice(index * share, (index + 1) * share));
      const [results] = await once(child, 'message', { signal: died.signal });
      child.off('exit', abort);
      return results as Result[];
    });
    return (await Promise.all(answers)).flat();
  }

  close(): void {
    for (const child of this.#children) child.kill();
  }
}

const percentOf = <Item>(items: readonly Item[], test: (item: Item) => boolean): number =>
  (100 * items.filter(test).length) / items.length;
const percent = (value: number): string => `${value.toFixed(0)}%`;
const countRoutes = (drives: readonly DriveResult[]): number =>
  new Set(drives.filter(({ seconds }) => seconds !== null).map(({ route }) => route)).size;

/** What was measured on one stage. Pairs are with a feature and without it. */
interface Figures {
  readonly decided: number;
  readonly redWins: number;
  readonly length: number;
  /** The better team's wins, in the order of `UNEQUAL`. */
  readonly betterWins: readonly number[];
  readonly overlaps: number;
  readonly longestStill: number;
  readonly throughGap: readonly number[];
  readonly toBase: readonly number[];
  readonly routes: readonly number[];
  /** The routes of a `'normal'` attacker, which also wanders. */
  readonly usualRoutes: number;
}

async function measure(players: Players, stage: StageName, seeds: readonly number[]): Promise<Figures> {
  const all: MatchResult[] = [];
  /** The first team is red on odd seeds and blue on even ones. */
  const matches = async (one: Difficulty, other: Difficulty): Promise<MatchResult[]> => {
    const sides = (seed: number) => (seed % 2 === 1 ? { red: one, blue: other } : { red: other, blue: one });
    const results = await players.play<MatchResult>(
      seeds.map((seed) => ({ kind: 'match', stage, seed, ...sides(seed) })),
    );
    all.push(...results);
    return results;
  };
  const drives = (crew: CrewOptions, changes: Partial<DriveTrial> = {}): Promise<DriveResult[]> => {
    const usual = { kind: 'drive', stage, checkpoints: true, goal: 'enemy base', seconds: BASE_SECONDS } as const;
    return players.play(seeds.map((seed) => ({ ...usual, seed, crew: { role: 'attacker', ...crew }, ...changes })));
  };

  const equal = await matches('normal', 'normal');
  const decided = equal.filter(({ winner }) => winner !== null);
  const betterWins: number[] = [];
  for (const [better, worse] of UNEQUAL) {
    const won = (await matches(better, worse)).flatMap(({ winner }, index) =>
      winner === null ? [] : winner === (seeds[index] % 2 === 1 ? 'red' : 'blue'),
    );
    betterWins.push(percentOf(won, Boolean));
  }
  const throughGap: number[] = [];
  const toBase: number[] = [];
  const routes: number[] = [];
  for (const on of [true, false]) {
    const wandering = { checkpoints: on, goal: 'enemy half', seconds: GAP_SECONDS } as const;
    const wanderers = await drives({ difficulty: 'classic', focus: 0 }, wandering);
    throughGap.push(percentOf(wanderers, ({ seconds }) => seconds !== null));
    const attackers = await drives({ difficulty: 'classic', focus: on ? undefined : 0 });
    toBase.push(median(attackers.map(({ seconds }) => seconds ?? BASE_SECONDS)));
    routes.push(countRoutes(await drives({ focus: 1, mistakes: on ? undefined : 0 })));
  }
  return {
    decided: (100 * decided.length) / equal.length,
    redWins: percentOf(decided, ({ winner }) => winner === 'red'),
    length: median(equal.map((result) => result.duration)),
    betterWins,
    overlaps: sum(all.map(({ overlaps }) => overlaps)),
    longestStill: Math.max(...all.map(({ longestStill }) => longestStill)),
    throughGap,
    toBase,
    routes,
    usualRoutes: countRoutes(await drives({})),
  };
}

function printTable(stages: readonly Figures[], seeds: number): void {
  const time = (seconds: number): string => (seconds >= BASE_SECONDS ? `over ${BASE_SECONDS}` : seconds.toFixed(0));
  const row = (label: string, cell: (figures: Figures) => string): string[] => [label, ...stages.map(cell)];
  const rows = [
    [`${seeds} seeds`, ...STAGE_NAMES],
    row('---', () => '---'),
    row('Equal teams: decided within 300 s', ({ decided }) => percent(decided)),
    row("Equal teams: red's share of the wins", ({ redWins }) => percent(redWins)),
    row('Equal teams: median length, s', ({ length }) => length.toFixed(0)),
    ...UNEQUAL.map(([one, other], at) =>
      row(`\`${one}\` beats \`${other}\``, ({ betterWins }) => percent(betterWins[at])),
    ),
    row('Tanks on each other or on a wall', ({ overlaps }) => `${overlaps}`),
    row('Longest that a tank stood, s', ({ longestStill }) => longestStill.toFixed(1)),
    row(`Wanderers in the enemy's half in ${GAP_SECONDS} s: checkpoints on / off`, ({ throughGap }) =>
      throughGap.map(percent).join(' / '),
    ),
    row('Median time to the base, s: fifth direction on / off', ({ toBase }) => toBase.map(time).join(' / ')),
    row('Routes to the base: mistakes on / off', ({ routes }) => routes.join(' / ')),
    row('Routes to the base: mistakes and wandering on', ({ usualRoutes }) => `${usualRoutes}`),
  ];
  console.log(`\n${rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

function reportWorst(report: Report, stages: readonly Figures[]): void {
  const least = (figure: (figures: Figures) => number): number => Math.min(...stages.map(figure));
  const leastGain = (pair: (figures: Figures) => readonly number[]): number => least((of) => pair(of)[0] / pair(of)[1]);
  const worst = (label: string, value: number, atLeast: number, unit?: string): void =>
    report.figure(`${label}, on the worst stage`, value, { atLeast }, unit);
  worst(
    'equal matches decided',
    least(({ decided }) => decided),
    90,
    '%',
  );
  worst(
    "the weaker colour's wins",
    least(({ redWins }) => Math.min(redWins, 100 - redWins)),
    40,
    '%',
  );
  for (const [at, [one, other, target]] of UNEQUAL.entries()) {
    worst(
      `${one} beats ${other}`,
      least(({ betterWins }) => betterWins[at]),
      target,
      '%',
    );
  }
  worst(
    'wanderers through, with checkpoints over without',
    leastGain(({ throughGap }) => throughGap),
    1.2,
  );
  worst(
    'time to the base, without the fifth direction over with',
    leastGain(({ toBase }) => toBase.toReversed()),
    1.2,
  );
  worst(
    'routes, with mistakes over without',
    leastGain(({ routes }) => routes),
    1.2,
  );
  const longestStill = Math.max(...stages.map((figures) => figures.longestStill));
  report.figure('longest that a tank stood', longestStill, { atMost: 10 }, ' s');
  for (const [at, { overlaps }] of stages.entries()) {
    report.check(overlaps === 0, `tanks overlapped ${overlaps} times on ${STAGE_NAMES[at]}`);
  }
}

/** Plays the traffic test's town, door and all, and returns its ticks. */
function playTown(): number {
  const read = (name: string): string =>
    readFileSync(new URL(`../test/fixtures/crowd/${name}`, import.meta.url), 'utf8');
  const { map, routes, bots, largeBots, speed, seconds, door } = JSON.parse(read('town.json'));
  const { closesAfterSeconds, ...gate } = door;
  const world = new World(Grid.fromRows(read(map).trim().split(/\r?\n/)));
  const beats = (routes as number[][][]).map((route) => route.map(([x, y]) => ({ x, y })));
  for (let index = 0; index < bots; index++) {
    const behavior = patrol({ points: beats[index % beats.length] });
    world.spawn({ at: { reachableFrom: beats[0][0] }, size: index < largeBots ? 2 : 1, speed, behavior });
  }
  for (let open = true; world.time < seconds; world.step()) {
    if (!open || world.time < closesAfterSeconds || world.inside(gate).length > 0) continue;
    world.grid.fill(gate, 'wall');
    open = false;
  }
  return world.tick;
}

/** Plays a battle on each stage, with so many tanks in stock that the field stays full, and returns their ticks. */
function playFullBattles(): number {
  return sum(
    STAGE_NAMES.map((stage) => {
      const world = createTankBattle({ stage, stock: 1000, baseArmor: 1000, timeLimit: 60 });
      while (!world.over) world.step();
      return world.tick;
    }),
  );
}

const suite: Suite = async ({ report, quick }) => {
  const seeds = Array.from({ length: quick ? 20 : 200 }, (_, index) => index + 1);
  const players = new Players();
  const stages: Figures[] = [];
  try {
    for (const stage of STAGE_NAMES) {
      stages.push(await measure(players, stage, seeds));
      report.detail(stage, `${seeds.length} seeds played`);
    }
  } finally {
    players.close();
  }
  printTable(stages, seeds.length);
  if (quick) console.log('With so few seeds a share can be off by 20 points, and a target missed by chance.\n');
  reportWorst(report, stages);

  const ticks = [playFullBattles(), playTown()];
  const [battle, town] = race(quick ? 2 : 5, playFullBattles, playTown).map((ms, index) => ms / ticks[index]);
  report.detail('a tick', `battle ${duration(battle)}`, `town ${duration(town)}`);
  report.figure('a tick of a full battle, in ticks of the town', battle / town, { atMost: 3 });
};

export default suite;
