import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Grid, goTo, type Point, World } from 'gridwits';

/** An instance of the lifelong benchmark, with the goals that the published programs reach on it. */
export interface LifelongRow {
  readonly map: string;
  readonly bots: number;
  readonly guidedPibt: number;
  readonly pibt: number;
}

/**
 * Instance 0 of each map in Chen, Harabor, Li and Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent Path
 * Finding" (AAAI 2024). The scores are from one run of the authors' program, with guidance (GP-R100-Re10-F2) and
 * without.
 */
export const LIFELONG_ROWS: readonly LifelongRow[] = [
  { map: 'sortation_small', bots: 200, guidedPibt: 2244, pibt: 2257 },
  { map: 'sortation_small', bots: 600, guidedPibt: 5095, pibt: 3462 },
  { map: 'room-64-64-8', bots: 500, guidedPibt: 1311, pibt: 1044 },
  { map: 'room-64-64-8', bots: 1000, guidedPibt: 1464, pibt: 1231 },
  { map: 'ost003d', bots: 2000, guidedPibt: 2197, pibt: 2215 },
];

/** A run lasts as long as this many steps take. */
export const LIFELONG_STEPS = 450;
const SPEED = 4;
export const LIFELONG_SECONDS = LIFELONG_STEPS / SPEED;

/** A world in which each bot is given its next goal as soon as it arrives. */
export interface Lifelong {
  readonly world: World;
  /** The goals that each bot has reached. */
  readonly reached: readonly number[];
}

/** Of n bots, bot k's goal number i is task i × n + k, going round the list. */
export function createLifelong(grid: Grid, starts: readonly Point[], tasks: readonly Point[], size: number): Lifelong {
  const world = new World(grid);
  const reached = starts.map(() => 0);
  const nextGoal = (index: number): Point => tasks[(reached[index] * starts.length + index) % tasks.length];
  const indexes = new Map(
    starts.map((at, index) => [world.spawn({ at, size, speed: SPEED, behavior: goTo(nextGoal(index)) }), index]),
  );
  world.on('arrived', ({ bot }) => {
    const index = indexes.get(bot) as number;
    // A bot that is sent to the goal that it already has would not arrive again, so such a task is done at once.
    const done = nextGoal(index);
    do reached[index]++;
    while (nextGoal(index).x === done.x && nextGoal(index).y === done.y);
    bot.behavior = goTo(nextGoal(index));
  });
  return { world, reached };
}

/** Reads an instance from a folder of the benchmark's files. Its `.agents` and `.task` files list y × width + x. */
export function loadLifelong(folder: string, { map, bots }: LifelongRow, size: number): Lifelong {
  const lines = (file: string): string[] => readFileSync(join(folder, file), 'utf8').trim().split(/\r?\n/);
  const rows = lines(`${map}.map`).slice(4);
  const grid = Grid.fromRows(rows.map((row) => row.replace(/[^@T]/g, '.').replace(/[@T]/g, '#')));
  const cells = (file: string): Point[] =>
    lines(file)
      .slice(1)
      .map((line) => ({ x: Number(line) % grid.width, y: Math.floor(Number(line) / grid.width) }));
  return createLifelong(grid, cells(`${map}_${bots}.agents`), cells(`${map}.task`), size);
}
