import type { Columns } from '../state/columns.js';
import type { Clock } from './clock.js';
import type { Motions } from './motions.js';

/**
 * Says when each bot next decides. A tick takes the bots that are due in rounds, since a fast one is due many times.
 */
export class Schedule {
  /** In ticks. Infinity for a tracked object. */
  readonly due = new Float64Array(0);
  readonly #clock: Clock;
  readonly #motions: Motions;
  /** The slots that have become due in this tick since the last round began, with repeats. */
  #again: number[] = [];

  constructor(columns: Columns, clock: Clock, motions: Motions) {
    columns.numbers(this, 'schedule');
    this.#clock = clock;
    this.#motions = motions;
  }

  set(slot: number, time: number): void {
    this.due[slot] = time;
    if (time < this.#clock.tick + 1 && this.#clock.deciding) this.#again.push(slot);
  }

  /** Has a bot decide again as soon as it stands, though not before `time`. */
  wake(slot: number, time = this.#clock.now): void {
    const due = Math.max(time, this.#motions.end[slot]);
    if (due < this.due[slot]) this.set(slot, due);
  }

  /** The slots below `count` that are due before `limit`, in order. `ids` tells which are in use. */
  dueBefore(limit: number, ids: Int32Array, count: number): number[] {
    const { due } = this;
    const slots: number[] = [];
    for (let slot = 1; slot < count; slot++) if (due[slot] < limit && ids[slot] !== 0) slots.push(slot);
    this.#again = [];
    return slots;
  }

  /** Those that have become due before `limit` since the last call of this or of `dueBefore`, in order. */
  dueAgain(limit: number, ids: Int32Array): number[] {
    const slots = this.#again.sort((one, other) => one - other);
    this.#again = [];
    return slots.filter((slot, index) => slot !== slots[index - 1] && this.due[slot] < limit && ids[slot] !== 0);
  }
}
