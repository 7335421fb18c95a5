import { parseArgs } from 'node:util';
import { largestGrid, largestHorde, longestRoute } from './limits.js';
import { soakWorld } from './random-world.js';

const TICKS_A_WORLD = 2500;
const options = {
  ticks: { type: 'string', default: '1000000' },
  seed: { type: 'string', default: '1' },
  short: { type: 'boolean' },
};
const { values } = parseArgs({ options });
const [first, ticks] = [Number(values.seed), values.short ? 40_000 : Number(values.ticks)];
if (!Number.isInteger(first) || !(ticks > 0))
  throw new Error('Usage: npm run soak -- [--short] [--ticks N] [--seed N]');

function attempt(name, work) {
  try {
    return work();
  } catch (error) {
    console.error(`FAILED ${name}\n${error.stack}`);
    process.exitCode = 1;
    return 0;
  }
}

function megabytesInUse() {
  // The first collection frees typed arrays only in the background; the second waits for that.
  globalThis.gc();
  globalThis.gc();
  return (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 1e6;
}

const worlds = Math.ceil(ticks / TICKS_A_WORLD);
const memory = [];
for (let done = 1; done <= worlds; done++) {
  const seed = first + done - 1;
  attempt(`the world of --seed ${seed}`, () => soakWorld(seed, TICKS_A_WORLD));
  if (done % Math.ceil(worlds / 4) !== 0 && done < worlds) continue;
  memory.push(megabytesInUse());
  console.log(`${done * TICKS_A_WORLD} ticks in ${done} random worlds; ${memory.at(-1).toFixed(1)} MB in use`);
}
attempt('level memory', () => {
  // The engine may still hold the last world at any one reading, so the least of each half is taken.
  const half = Math.ceil(memory.length / 2);
  const [early, late] = [memory.slice(0, half), memory.slice(-half)].map((part) => Math.min(...part));
  if (late > early + 16) throw new Error(`Memory grew from ${early} MB to ${late} MB`);
});

const [side, bots] = values.short ? [1024, 10_000] : [4096, 100_000];
for (const [name, work] of [
  [`a ${side}×${side} grid`, () => largestGrid(side)],
  [`a maze one cell wide and ${side}×${side - 1}`, () => longestRoute(side)],
  [`${bots} bots`, () => largestHorde(bots)],
]) {
  console.log(`At the limits: ${name}`);
  attempt(name, work);
}
console.log(process.exitCode ? 'The soak failed' : 'The soak passed');
