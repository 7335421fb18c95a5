import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus, xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { checkInteger, refuse } from './arguments.js';

/** Seeded random numbers that come out the same in every JavaScript engine. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  /** Starts from a 32-bit seed, or goes on from a saved `state`. */
  constructor(seed: number | readonly number[]) {
    if (Array.isArray(seed)) {
      this.#generator = xoroshiro128plusFromState(seed);
      return;
    }
    this.#generator = xoroshiro128plus(checkInteger('seed', seed, -0x80000000, 0xffffffff));
    // The first numbers of neighbouring seeds are alike until the generator has jumped.
    this.#generator.jump();
  }

  /** Four integers from which the sequence can go on. */
  get state(): number[] {
    return [...this.#generator.getState()];
  }

  /** A number from 0 up to, but not including, 1. */
  float(): number {
    return (this.#generator.next() >>> 0) / 0x100000000;
  }

  /** An integer from `least` to `most`, both included. */
  integer(least: number, most: number): number {
    checkInteger('least', least, Number.MIN_SAFE_INTEGER);
    return uniformInt(this.#generator, least, checkInteger('most', most, least));
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.float() < probability;
  }

  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) refuse('items', items, 'at least one');
    return items[this.integer(0, items.length - 1)];
  }
}
