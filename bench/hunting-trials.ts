import { type Behavior, chase, firstOf, flee, type Grid, hunt, idle, patrol, territory, wander } from 'gridwits';
import { createHunt, type HuntGameOptions, type HuntMetrics } from 'gridwits/games';
import { sum } from './timing.js';

const team = 'targets';

/** The hunting behaviours, by how they are written. */
export const HUNTERS = {
  "chase({ pick: 'newest' })": chase({ team, pick: 'newest' }),
  "chase({ pick: 'straight-line' })": chase({ team, pick: 'straight-line' }),
  chase: chase({ team }),
  'firstOf(chase, wander)': firstOf(chase({ team }), wander()),
  'firstOf(chase, patrol)': firstOf(chase({ team }), patrol()),
  "territory({ ground: 'squares' })": territory({ team, ground: 'squares' }),
  territory: territory({ team }),
  'territory({ roam: true })': territory({ team, roam: true }),
  hunt: hunt({ team }),
};

/** The fleeing behaviours, by how they are written. */
export const PREY = {
  idle: idle(),
  wander: wander(),
  "flee({ method: 'danger-map' })": flee({ team: 'hunters', method: 'danger-map' }),
  flee: flee({ team: 'hunters' }),
};

/** The seconds at which a chase that has not ended is counted. */
const TIME_LIMIT = 60;

function play(options: HuntGameOptions, seconds: number): HuntMetrics {
  const world = createHunt(options);
  while (world.time < seconds && !world.over) world.step();
  return world.metrics as HuntMetrics;
}

/** The mean of a trial over the seeds from 1 up. */
export function meanOver(seeds: number, trial: (seed: number) => number): number {
  return sum(Array.from({ length: seeds }, (_, index) => trial(index + 1))) / seeds;
}

/** The mean wait in seconds, with 4 hunters at 10 cells a second and 30 still targets, 10 seconds apart. */
export function quietWait(grid: Grid, behavior: Behavior, seed: number): number {
  const options = { grid, seed, interval: 10, hunters: { behavior }, targets: { count: 0 } };
  return play(options, 309.9).meanWait ?? 0;
}

/** The same hunters with a target every second. */
export function busyHunt(grid: Grid, behavior: Behavior, seed: number, seconds: number): HuntMetrics {
  return play({ grid, seed, interval: 1, hunters: { behavior } }, seconds);
}

/** The seconds for which one runner at 6 cells a second stays free, starting 10 or more steps from the hunters. */
export function survival(grid: Grid, prey: Behavior, hunters: HuntGameOptions['hunters'], seed: number): number {
  return play(chaseOf(grid, prey, hunters, seed), TIME_LIMIT).survival;
}

function chaseOf(grid: Grid, prey: Behavior, hunters: HuntGameOptions['hunters'], seed: number): HuntGameOptions {
  return { grid, seed, interval: null, startDistance: 10, hunters, targets: { behavior: prey, speed: 6 } };
}

/** Against one `chase` hunter at 9 cells a second. */
export const outrun = (grid: Grid, prey: Behavior, seed: number): number =>
  survival(grid, prey, { count: 1, speed: 9, behavior: HUNTERS.chase }, seed);

/** Three hunters as fast as the `flee` runner. */
export const packTime = (grid: Grid, behavior: Behavior, seed: number): number =>
  survival(grid, PREY.flee, { count: 3, speed: 6, behavior }, seed);

/**
 * A lower bound for `packTime` against a runner that makes no mistake. The runner goes to the cell that is furthest
 * from the hunters, of those that it reaches first, and waits there.
 */
export function leastPackTime(grid: Grid, seed: number): number {
  const world = createHunt(chaseOf(grid, PREY.idle, { count: 3 }, seed));
  const [runner] = world.bots.filter((bot) => bot.team === team);
  const own = runner.finder.field(runner.cell).distances();
  const theirs = runner.finder.field(world.team('hunters').map(({ cell }) => cell)).distances();
  const furthest = theirs.reduce((most, cost, cell) => (cost - own[cell] >= 1 ? Math.max(most, cost) : most), 0);
  // A hunter touches the runner as soon as it begins the last step.
  return (furthest - 1) / runner.speed;
}
