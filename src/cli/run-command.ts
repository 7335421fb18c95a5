import type { Command } from 'commander';
import { MOST_SEED } from '../arguments.js';
import { integerFlag } from './flag-values.js';
import { addGameFlags, addModuleFlag, type GameFlags } from './game-flags.js';

/** The flags of `gridwits run`. */
export interface RunFlags extends GameFlags {
  seed?: number;
  record?: string;
  draw: boolean;
  json?: boolean;
}

/** The flags of `gridwits replay`. */
export interface ReplayFlags {
  module?: string[];
  draw: boolean;
  json?: boolean;
}

const RUN_EXAMPLES = `
Examples:
  gridwits run hunt --map town.tmx --hunters chase:pick=newest --targets flee
  gridwits run tanks --map river --red hard --record battle.json
  gridwits run guards.json --seed 7 --json`;

/** Adds `gridwits run`. */
export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .summary('play a game or a scenario, and measure it')
    .description('Play the hunt, the tank battle or a scenario file at full speed, and print its metrics and hash.')
    .argument('<game-or-file>', 'hunt, tanks, or a scenario file')
    .option('--seed <n>', 'decides every random choice (default: 1)', integerFlag(-MOST_SEED, MOST_SEED))
    .option('--record <file>', 'write a replay')
    .option('--no-draw', 'leave out the map')
    .option('--json', 'print the result as JSON');
  addGameFlags(command)
    .addHelpText('after', RUN_EXAMPLES)
    .action(async (source: string, flags: RunFlags) => (await import('./run-report.js')).run(source, flags));
}

/** Adds `gridwits replay`. */
export function addReplayCommand(program: Command): void {
  const command = program
    .command('replay')
    .summary('play a replay again, and check it')
    .description('Play a replay and check each tick against the recording. Fails, naming the tick, if one differs.')
    .argument('<file>', 'a replay, as run --record writes it')
    .option('--no-draw', 'leave out the map')
    .option('--json', 'print the result as JSON');
  addModuleFlag(command)
    .addHelpText('after', '\nExample:\n  gridwits replay battle.json')
    .action(async (file: string, flags: ReplayFlags) => (await import('./replay-report.js')).replay(file, flags));
}
