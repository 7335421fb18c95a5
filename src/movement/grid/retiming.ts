import { type Bodies, ON_LINK } from '../../bodies/bodies.js';
import { FOREVER } from '../../bodies/motions.js';
import type { Occupancy } from './occupancy.js';
import type { Steps } from './steps.js';

/** The speed that a step was begun with, and whether the bot is held below its own by one that it would run into. */
type Pending = { speed: number; held?: true };

/**
 * Applies a change of speed to the step that a bot is in.
 *
 * Bots follow each other with no gap, so one that slows down would be run into. But steps that were safe stay safe if
 * what is left of them is stretched by one factor. So where two would now meet, both get the larger of their factors,
 * and so on down the column. A bot that is held back like this tries for its own speed again in each tick.
 */
export class Retiming {
  readonly #bodies: Bodies;
  readonly #steps: Steps;
  readonly #occupancy: Occupancy;
  readonly #pending: (Pending | undefined)[];
  /** The slots that have one. */
  readonly #slots = new Set<number>();

  constructor(bodies: Bodies, steps: Steps, occupancy: Occupancy) {
    this.#bodies = bodies;
    this.#steps = steps;
    this.#occupancy = occupancy;
    this.#pending = bodies.columns.values('retiming');
  }

  add(slot: number): void {
    if (this.#pending[slot]) this.#slots.add(slot);
  }

  /**
   * Notes a change. All those between two ticks are applied together, so a whole crowd can be slowed at little cost.
   */
  note(slot: number, oldSpeed: number): void {
    const { motions, clock, speed } = this.#bodies;
    const pending = this.#pending[slot] ?? { speed: oldSpeed };
    const differs = motions.end[slot] > clock.now && (pending.held || pending.speed !== speed[slot]);
    this.#pending[slot] = differs ? pending : undefined;
    this.add(slot);
  }

  /** Call it as a tick begins. */
  apply(): void {
    if (this.#slots.size === 0) return;
    const { motions, clock, solid } = this.#bodies;
    const now = clock.tick;
    /** For each bot whose step has been changed: the ticks that were left of it, and the factor that it has now. */
    const stretched = new Map<number, { left: number; factor: number }>();
    const stretch = (slot: number, factor: number): void => {
      const left = stretched.get(slot)?.left ?? motions.end[slot] - now;
      stretched.set(slot, { left, factor });
      this.#endAt(slot, now + left * factor);
    };
    for (const slot of [...this.#slots].sort((one, other) => one - other)) {
      const pending = this.#pending[slot];
      if (pending && motions.end[slot] > now) stretch(slot, this.#ticksLeft(slot, pending) / (motions.end[slot] - now));
      if (pending) this.#pending[slot] = undefined;
    }
    this.#slots.clear();
    const unchecked = [...stretched.keys()].filter((slot) => solid[slot]);
    for (const slot of unchecked) {
      for (const other of this.#occupancy.sharing(slot)) {
        const [own, theirs] = [slot, other].map((each) => stretched.get(each)?.factor ?? 1);
        if (own === theirs || !this.#meet(slot, other)) continue;
        const held = own < theirs ? slot : other;
        stretch(held, Math.max(own, theirs));
        this.#pending[held] = { speed: this.#bodies.speed[held], held: true };
        this.add(held);
        unchecked.push(held);
      }
    }
  }

  /** Whether two bots that are both under way would run into each other. One that stands is safe at any speed. */
  #meet(slot: number, other: number): boolean {
    const { motions, clock, tracked, offLane } = this.#bodies;
    if (tracked[other] || motions.end[other] <= clock.tick || offLane[slot] === ON_LINK || offLane[other] === ON_LINK) {
      return false;
    }
    const end = motions.end[slot];
    return this.#occupancy.timeOfHit(slot, motions.toX[slot], motions.toY[slot], clock.tick, end, other) < Infinity;
  }

  /** What is left of a bot's step at its own speed. */
  #ticksLeft(slot: number, pending: Pending): number {
    const { motions, clock, offLane, node, speed } = this.#bodies;
    const now = clock.tick;
    if (offLane[slot] !== ON_LINK) {
      return this.#steps.endOfSlide(slot, motions.toX[slot], motions.toY[slot], node[slot], now) - now;
    }
    return ((motions.end[slot] - now) * (pending.speed || 1 / FOREVER)) / (speed[slot] || 1 / FOREVER);
  }

  #endAt(slot: number, end: number): void {
    const { motions, clock, node, offLane } = this.#bodies;
    this.#steps.slide(slot, motions.toX[slot], motions.toY[slot], clock.tick, end, node[slot], offLane[slot]);
  }
}
