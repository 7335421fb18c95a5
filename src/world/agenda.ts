import { Heap } from '../heap.js';
import type { Clock } from './clock.js';
import type { Walker } from './walker.js';

const LARGE_CROWD = 1000;
const ALL = 1 << 29;
const BATCH = 48;

/** Says which bot decides next: in order of time, and then of age. */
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
    const clock = this.#clock;
    const later = this.#later;
    if (this.#gaps * 2 > this.#bots.length) this.#pack();
    const bots = this.#bots;
    const times = this.#times;
    later.size = 0;
    for (let slot = 0, warmed = 0, { tick } = clock; slot < times.length; slot++) {
      if (times[slot] >= tick + 1) continue;
      if (slot >= warmed && times.length > LARGE_CROWD) {
        const batch: Walker[] = [];
        for (warmed = slot; warmed < times.length && batch.length < BATCH; warmed++) {
          if (times[warmed] < tick + 1) batch.push(bots[warmed] as Walker);
        }
        warm(batch);
      }
      this.#scanned = slot + 1;
      if (times[slot] <= tick) act(bots[slot] as Walker);
      else later.push(slot, times[slot]);
    }
    this.#scanned = ALL;
    while (later.size > 0) {
      const time = later.leastKey;
      const slot = later.pop();
      if (times[slot] !== time) continue;
      clock.now = time;
      act(bots[slot] as Walker);
    }
  }

  #pack(): void {
    const bots = this.#bots;
    this.#bots = [];
    this.#times = [];
    this.#gaps = 0;
    for (const bot of bots) if (bot) this.add(bot);
  }
}
