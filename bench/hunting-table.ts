// Prints the table of hunters and prey in docs/benchmarks.md. Nothing in it is a timing, so it comes out the same on
// every machine.
import type { Grid } from 'gridwits';
import { classicMaps } from './hunting-maps.js';
import { busyHunt, HUNTERS, meanOver, outrun, PREY, packTime, quietWait, survival } from './hunting-trials.js';

const grids = [...(await classicMaps()).values()];

/** A trial's mean over the seeds, on each map. */
function cell(seeds: number, trial: (grid: Grid, seed: number) => number): string {
  return grids.map((grid) => meanOver(seeds, (seed) => trial(grid, seed)).toFixed(1)).join(' / ');
}

const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

printRow('behaviour', 'quiet: wait', 'busy: wait', 'pack: survival', 'outrun: survival');
console.log('|---|---|---|---|---|');
for (const [name, behavior] of Object.entries(HUNTERS)) {
  printRow(
    `\`${name}\``,
    cell(5, (grid, seed) => quietWait(grid, behavior, seed)),
    cell(3, (grid, seed) => busyHunt(grid, behavior, seed, 120).meanWait ?? 0),
    cell(30, (grid, seed) => packTime(grid, behavior, seed)),
    '',
  );
}
for (const [name, behavior] of Object.entries(PREY)) {
  printRow(
    `\`${name}\``,
    '',
    '',
    cell(30, (grid, seed) => survival(grid, behavior, { count: 3, speed: 6, behavior: HUNTERS.hunt }, seed)),
    cell(100, (grid, seed) => outrun(grid, behavior, seed)),
  );
}
