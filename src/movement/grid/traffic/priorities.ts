import { listCells, type TrafficParts } from './parts.js';

// The values of the column `rightOfWay`, besides 0. A bot with a higher one goes before all with a lower one.
/** It is walking through a corridor. */
export const PASSING = 1;
/** Another bot is leaving a corridor for it. */
export const ENTITLED = 2;
/** It is leaving a corridor for another bot. */
export const LEAVING = 3;
/** The game steers it. This one is never stored. */
const DRIVEN = 4;

/** Priority is measured in steps nearer to the goal. A bot gains this much for each second on its way. */
const PER_SECOND = 2;
/**
 * Bots with fewer steps than this to go are ranked by age alone, or they would take turns at pushing each other off.
 */
const NEARLY_THERE = 12;
/**
 * A bot is starving once it has stood for a second and for the time of four steps. It then gains four times as fast.
 */
const STARVING_SECONDS = 1;
const STARVING_STEPS = 4;
const STARVING_FACTOR = 3;

/**
 * Says who goes first, and keeps the claims that waiting bots have on the cells that they want.
 *
 * The bot that is nearest to its goal goes first, since it will soonest be out of the way. Priority also grows with
 * time, so every bot is first in the end. A claim is made in the name of a backer: the bot itself, or the one that
 * pushes it.
 */
export class Priorities {
  /** The tick at which it set out. */
  readonly since = new Int32Array(0);
  readonly rightOfWay = new Uint8Array(0);
  /** The node that it claims until its next turn, or 0, and the slot of the backer. */
  readonly claim = new Int32Array(0);
  readonly backer = new Int32Array(0);
  readonly #parts: TrafficParts;
  /** By the node of a cell: the slot that claims it. Made with the first claim. */
  #claimants: Int32Array | undefined;
  readonly #cells: number[] = [];

  constructor(parts: TrafficParts) {
    parts.bodies.columns.numbers(this, 'priority');
    this.#parts = parts;
  }

  of(slot: number): number {
    const { bodies, routes } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    const level = bodies.driven[slot] ? DRIVEN : this.rightOfWay[slot];
    const remaining = routes.remaining[slot];
    const steps = routes.goal[slot] && remaining < Infinity ? remaining / bodies.mover[slot].graph.usualCost : 0;
    return (
      level * 1e9 +
      ((tick - this.since[slot] + this.#credit(slot)) * PER_SECOND) / tickRate -
      Math.max(steps, NEARLY_THERE)
    );
  }

  /**
   * Call it just before a bot moves. It keeps what it has gained by standing, or two bots would win from each other in
   * turn.
   */
  noteMove(slot: number): void {
    this.release(slot);
    this.since[slot] -= this.#credit(slot);
  }

  outranks(slot: number, other: number): boolean {
    return slot !== other && (this.of(slot) - this.of(other) || other - slot) > 0;
  }

  /** Whether a bot has stood for a long time. */
  isStarving(slot: number): boolean {
    return this.#credit(slot) > 0;
  }

  /** A bot sets out afresh. */
  restart(slot: number): void {
    this.since[slot] = this.#parts.bodies.clock.tick;
    if (this.rightOfWay[slot] !== LEAVING) this.rightOfWay[slot] = 0;
  }

  /** Puts a bot that cannot make way before the one that asked it to. */
  promote(slot: number, over: number): void {
    const lead = (this.of(over) % 1e9) - (this.of(slot) % 1e9) + 2;
    if (lead > 0 && lead < 1e5) this.since[slot] -= Math.ceil((lead / PER_SECOND) * this.#parts.bodies.clock.tickRate);
  }

  /** Whether a bot waits for a cell in the name of one that outranks `backer`. It is not pushed then. */
  isProtected(slot: number, backer: number): boolean {
    if (this.rightOfWay[slot] === LEAVING && this.outranks(slot, backer)) return true;
    return this.claim[slot] !== 0 && this.outranks(this.backer[slot], backer);
  }

  /** A bot whose claim keeps another from a node, or 0. */
  rivalFor(slot: number, node: number, backer: number): number {
    const claimants = this.#claimants;
    if (!claimants) return 0;
    for (let count = this.#cover(slot, node); count-- > 0; ) {
      const other = claimants[this.#cells[count]];
      if (other !== 0 && other !== slot && this.outranks(this.backer[other], backer)) return other;
    }
    return 0;
  }

  /** Claims a node. Those that had claimed any of its cells lose their claims. */
  stake(slot: number, node: number, backer: number): void {
    this.release(slot);
    this.#claimants ??= new Int32Array(this.#parts.bodies.mover[slot].graph.nodeCount);
    const claimants = this.#claimants;
    for (const cell of this.#cells.slice(0, this.#cover(slot, node))) {
      this.release(claimants[cell]);
      claimants[cell] = slot;
    }
    this.claim[slot] = node;
    this.backer[slot] = backer;
  }

  release(slot: number): void {
    if (this.claim[slot] === 0) return;
    const claimants = this.#claimants;
    for (let count = claimants ? this.#cover(slot, this.claim[slot]) : 0; count-- > 0; ) {
      const cell = this.#cells[count];
      if (claimants?.[cell] === slot) claimants[cell] = 0;
    }
    this.claim[slot] = this.backer[slot] = 0;
  }

  /** The ticks that a bot counts as older, for having stood a long time. */
  #credit(slot: number): number {
    const { clock, motions, speed } = this.#parts.bodies;
    const standing = clock.tick - Math.max(this.since[slot], motions.end[slot]);
    const patience = clock.tickRate * Math.max(STARVING_SECONDS, STARVING_STEPS / speed[slot]);
    return standing > patience ? Math.min(1e6, Math.floor((standing - patience) * STARVING_FACTOR)) : 0;
  }

  #cover(slot: number, node: number): number {
    return listCells(this.#parts.bodies.mover[slot], node, this.#cells);
  }
}
