import { Heap } from '../heap.js';
import type { Clock } from './clock.js';
import type { Walker } from './walker.js';

/** Says which bot decides next: in order of time, and then of age. */
export class Agenda {
  /** The bots whose steps end just as this tick does. */
  readonly landing: Walker[] = [];
  readonly #clock: Clock;
  /** The bots by slot, oldest first, with gaps where some were removed. */
  #bots: (Walker | undefined)[] = [];
  /** Their `due` times again, packed, so that finding the due bots does not touch all the others. */
  #times: number[] = [];
  #gaps = 0;
  /** The first slot that this tick has not looked at. */
  #scanned = Infinity;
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
    if (bot.slot < this.#scanned) this.#enter(bot, time);
  }

  /** Has a bot decide again as soon as it stands. */
  wake(bot: Walker): void {
    const time = Math.max(this.#clock.now, bot.motion.end);
    if (time < bot.due && !bot.deferring) this.schedule(bot, time);
  }

  /** Calls `act` for each bot that is due in this tick, with the clock set to its moment. */
  run(act: (bot: Walker) => void): void {
    const clock = this.#clock;
    const later = this.#later;
    if (this.#gaps * 2 > this.#bots.length) this.#pack();
    const bots = this.#bots;
    const times = this.#times;
    later.size = this.landing.length = 0;
    for (let slot = 0, { tick } = clock; slot < times.length; slot++) {
      if (times[slot] > tick + 1) continue;
      this.#scanned = slot + 1;
      if (times[slot] <= tick) act(bots[slot] as Walker);
      else this.#enter(bots[slot] as Walker, times[slot]);
    }
    this.#scanned = Infinity;
    while (later.size > 0) {
      const time = later.leastKey;
      const slot = later.pop();
      if (times[slot] !== time) continue;
      clock.now = time;
      act(bots[slot] as Walker);
    }
  }

  #enter(bot: Walker, time: number): void {
    const end = this.#clock.tick + 1;
    if (time < end) this.#later.push(bot.slot, time);
    else if (time === end && bot.motion.end === end) this.landing.push(bot);
  }

  #pack(): void {
    const bots = this.#bots;
    this.#bots = [];
    this.#times = [];
    this.#gaps = 0;
    for (const bot of bots) if (bot) this.add(bot);
  }
}
