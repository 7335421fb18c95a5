import { checkNumber } from '../../arguments.js';
import type { Snapshot } from '../../world/snapshot.js';
import type { World } from '../../world/world.js';

const MOST_KEYFRAMES = 64;

/** A time in seconds as a number of ticks. Infinity stands for never. */
export function ticksIn(name: string, seconds: number, tickRate: number): number {
  return Math.max(1, Math.round(checkNumber(name, seconds, 0) * tickRate));
}

/** Snapshots to seek from. When there are too many, every other one goes, so that memory stays level. */
export class Keyframes {
  /** In order of tick. The first is the replay's start. */
  #frames: Snapshot[];
  #interval: number;

  constructor(frames: readonly Snapshot[], interval: number) {
    this.#frames = [...frames];
    this.#interval = interval;
  }

  /** Takes one if it is due. Call it when a tick has ended, before any input. */
  offer(world: World): void {
    if (world.tick - this.#frames[this.#frames.length - 1].world.tick < this.#interval) return;
    this.#frames.push(world.snapshot());
    if (this.#frames.length <= MOST_KEYFRAMES) return;
    this.#frames = this.#frames.filter((_, index) => index % 2 === 0);
    this.#interval *= 2;
  }

  /** Those at or before a tick. */
  upTo(tick: number): Snapshot[] {
    return this.#frames.filter(({ world }) => world.tick <= tick);
  }
}
