import { checkInteger, MOST_SEED } from '../arguments.js';
import type { Random } from '../random.js';

/**
 * A function that draws a whole number below a count, from a generator or from a seed. A seed's numbers are the hashes
 * of a counter (the finalizer of MurmurHash3), so that a game that only finds paths does not ship the generator.
 */
export function drawsFrom(seed: number | Random): (count: number) => number {
  if (typeof (seed as Random)?.integer === 'function') return (count) => (seed as Random).integer(0, count - 1);
  const whole = checkInteger('seed', seed, -MOST_SEED, MOST_SEED);
  let counter = hash(whole ^ hash(whole / 0x100000000));
  return (count) => {
    counter = (counter + 0x9e3779b9) | 0;
    return Math.floor((hash(counter) / 0x100000000) * count);
  };
}

function hash(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
