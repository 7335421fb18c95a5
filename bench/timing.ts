/** The milliseconds that one call takes. */
export function timeOnce(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The least milliseconds of each piece of work. They take turns, so that a busy moment is unfair to none. */
export function race(rounds: number, ...works: (() => unknown)[]): number[] {
  const least = works.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    works.forEach((work, index) => {
      least[index] = Math.min(least[index], timeOnce(work));
    });
  }
  return least;
}

/** Each tick's least time over several identical runs. */
export function leastOfEach(runs: readonly (readonly number[])[]): number[] {
  return runs[0].map((_, tick) => Math.min(...runs.map((times) => times[tick])));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The value that all but one in a hundred stay under. */
export function percentile99(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.99)];
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

/** Up to `count` items, evenly spaced. A different `phase`, from 0 to 1, picks those in between. */
export function sampleEvenly<Item>(items: readonly Item[], count: number, phase = 0.5): Item[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor(((index + phase) * items.length) / length)]);
}
