import { Heap } from '../heap.js';
import type { Clock } from './clock.js';
import type { Walker } from './walker.js';

const LARGE_CROWD = 1000;
const ALL = 1 << 29;
const BATCH = 48;

/** Says which bot decides next: in order of time, and then of age. One that is woken may go after others of its moment. */
export class Agenda {
  readonly #clock: Clock;
  /** The bots by slot, oldest first, with gaps where some were removed. */
  #bots: (Walker | undefined)[] = [];
  /** Their `due` times again, packed, so that finding the due bots does not touch all the others. */
  #times: number[] = [];
  #gaps = 0;
  /** The first slot that this tick has not looked at. */
  #scanned = ALL;
  /** Slots by time. An entry is stale if its bot's time has moved since. */
  readonly #later = new Heap();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add(bot: Walker): void {
    bot.slot = this.#bots.push(bot) - 1;
    this.schedule(bot, bot.due);
  }

  remove(bot: Walker): void {
    this.#bots[bot.slot] = undefined;
    this.#times[bot.slot] = Infinity;
    this.#gaps++;
  }

  schedule(bot: Walker, time: number): void {
    bot.due = this.#times[bot.slot] = time;
    if (bot.slot < this.#scanned && time < this.#clock.tick + 1) this.#later.push(bot.slot, time);
  }

  /** Has a bot decide again as soon as it stands. */
  wake(bot: Walker): void {
    const time = Math.max(this.#clock.now, bot.motion.end);
    if (time < bot.due && !bot.deferring) this.schedule(bot, time);
  }

  /** Calls `act` for each bot that is due in this tick, with the clock set to its moment, and `warm` ahead of that. */
  run(act: (bot: Walker) => void, warm: (bots: readonly Walker[]) => void): void {
    const later = this.#later;
    if (this.#gaps * 2 > this.#bots.length) this.#pack();
    later.size = 0;
    for (this.#scanned = 0; this.#scanned < this.#bots.length; ) this.#runBatch(act, warm);
    this.#scanned = ALL;
    while (later.size > 0) {
      const time = later.leastKey;
      const slot = later.pop();
      if (this.#times[slot] !== time) continue;
      this.#clock.now = time;
      act(this.#bots[slot] as Walker);
    }
  }

  /** Runs the next few bots that are due at the tick's very start, and puts those due later in it on the heap. */
  #runBatch(act: (bot: Walker) => void, warm: (bots: readonly Walker[]) => void): void {
    const { tick } = this.#clock;
    const bots = this.#bots;
    const times = this.#times;
    const batch: Walker[] = [];
    let slot = this.#scanned;
    for (; slot < times.length && batch.length < BATCH; slot++) {
      if (times[slot] <= tick) batch.push(bots[slot] as Walker);
      else if (times[slot] < tick + 1) this.#later.push(slot, times[slot]);
    }
    this.#scanned = slot;
    if (bots.length > LARGE_CROWD) warm(batch);
    for (const bot of batch) if (times[bot.slot] <= tick) act(bot);
  }

  #pack(): void {
    const bots = this.#bots;
    this.#bots = [];
    this.#times = [];
    this.#gaps = 0;
    for (const bot of bots) if (bot) this.add(bot);
  }
}
