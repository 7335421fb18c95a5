import type { Clock } from './clock.js';

/** How many items of a list that was handed out are looked at before it is handed out again within one tick. */
const SPOT_CHECKS = 16;

/**
 * A group of bodies, oldest first. Joining and leaving take constant time: one that has left stays in the list until
 * that is next read, and `belongs` then tells it apart.
 */
export class Members<Item extends { readonly id: number }> {
  size = 0;
  readonly #clock: Clock;
  readonly #belongs: (item: Item) => boolean;
  #items: Item[] = [];
  #isSorted = true;
  #lent: Item[] | undefined;
  #lentAt = 0;

  constructor(clock: Clock, belongs: (item: Item) => boolean) {
    this.#clock = clock;
    this.#belongs = belongs;
  }

  /** The world's own list. Never hand it out, and do not add members while going through it. */
  get items(): readonly Item[] {
    if (!this.#isSorted) this.#items = [...new Set(this.#items)].sort((one, other) => one.id - other.id);
    if (this.#items.length > this.size) this.#items = this.#items.filter(this.#belongs);
    this.#isSorted = true;
    return this.#items;
  }

  /**
   * A list for users, which the world never changes. A copy for each call would make a loop over it quadratic, so one
   * copy serves until a user is found to have sorted or cut it. All of it is checked once in each tick.
   */
  get list(): readonly Item[] {
    const { items } = this;
    const lent = this.#lent;
    const { stamp } = this.#clock;
    const spacing = stamp === this.#lentAt ? 1 + Math.floor(items.length / SPOT_CHECKS) : 1;
    let intact = lent?.length === items.length;
    for (let index = 0; intact && index < items.length; index += spacing) intact = lent?.[index] === items[index];
    this.#lentAt = stamp;
    this.#lent = intact && lent ? lent : items.slice();
    return this.#lent;
  }

  add(item: Item): void {
    const items = this.#items;
    if (items.length > 0 && items[items.length - 1].id >= item.id) this.#isSorted = false;
    items.push(item);
    this.size++;
    this.#lent = undefined;
  }

  /** Says that one has left. Call it once `belongs` is false for that one. */
  noteLeaving(): void {
    this.size--;
    this.#lent = undefined;
    if (this.#items.length > 2 * this.size + 8) void this.items;
  }
}
