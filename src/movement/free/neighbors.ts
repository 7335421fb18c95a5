import type { Bodies } from '../../bodies/bodies.js';
import { PlaceIndex } from '../../bodies/place-index.js';
import { resized } from '../../resized.js';
import type { Agents } from './agents.js';

/** Agents up to this radius are listed by cell. */
const SMALL = 0.5;
/** Up to this many large bodies are quicker to test one by one than to look up in an index. */
const FEW = 12;

/**
 * The length of an agent's record, and then the offset of each field in it. Its move goes from `TO` - 2 × `HALF` to
 * `TO`.
 */
export const RECORD = 8;
export const TO_X = 0;
export const TO_Y = 1;
export const HALF_X = 2;
export const HALF_Y = 3;
export const END = 4;
export const DURATION = 5;
export const RADIUS = 6;
export const FLOCK = 7;

/**
 * Finds the solid bodies whose moves come near a place. Each small agent is in the list of the cell under the middle of
 * its move. Large agents and boxes, which are grid bots and tracked objects, are kept apart, so that a boss does not
 * widen every search. An answer and its order depend only on the bodies' moves, so a restored world gets the same one.
 */
export class Neighbors {
  /** 1 + the cell in whose list it is, or 0; and the next slot in that list, which is a higher one. */
  readonly cell = new Int32Array(0);
  readonly next = new Int32Array(0);
  /** The solid boxes and large agents, in order of slot. */
  readonly large: number[] = [];
  readonly #bodies: Bodies;
  readonly #agents: Agents;
  readonly #heads: Int32Array;
  /** It holds the large bodies from `open` to `close`, if they are many. */
  readonly #index: PlaceIndex;
  readonly #largeNear: number[] = [];
  #records = new Float64Array(0);
  #found = new Int32Array(64);
  /** The furthest that any agent's body has reached from the middle of its move. Searches are widened by this. */
  #widest = 0.05;

  constructor(bodies: Bodies, agents: Agents) {
    bodies.columns.numbers(this, 'neighbors', ['cell', 'next']);
    this.#bodies = bodies;
    this.#agents = agents;
    this.#heads = new Int32Array(bodies.grid.codes.length + 1);
    this.#index = new PlaceIndex(bodies.columns, bodies.geometry);
  }

  /** The slots that the last `collect` found. */
  get found(): Int32Array {
    return this.#found;
  }

  /**
   * By slot, copies of what is most often read of a neighbour. In a large crowd that saves most of the cache misses.
   */
  get records(): Float64Array {
    return this.#records;
  }

  /** Records a solid agent's new move. */
  file(slot: number): void {
    const { motions, geometry } = this.#bodies;
    const at = slot * RECORD;
    if (at >= this.#records.length) this.#records = resized(this.#records, this.cell.length * RECORD);
    const records = this.#records;
    const radius = this.#agents.radius[slot];
    const x = motions.toX[slot];
    const y = motions.toY[slot];
    const duration = motions.end[slot] - motions.start[slot];
    // A move within one tick is over before anyone sees it, so it counts as its end. Any other is short.
    const halfX = duration > 1 ? (x - motions.fromX[slot]) / 2 : 0;
    const halfY = duration > 1 ? (y - motions.fromY[slot]) / 2 : 0;
    records[at + TO_X] = x;
    records[at + TO_Y] = y;
    records[at + HALF_X] = halfX;
    records[at + HALF_Y] = halfY;
    records[at + END] = motions.end[slot];
    records[at + DURATION] = duration;
    records[at + RADIUS] = radius;
    records[at + FLOCK] = this.#agents.flock[slot];
    if (radius > SMALL) {
      if (this.large.length > FEW) this.#fileLarge(slot);
      return;
    }
    const column = Math.max(0, Math.min(geometry.width - 1, geometry.wrapX(x - halfX) | 0));
    const row = Math.max(0, Math.min(geometry.height - 1, geometry.wrapY(y - halfY) | 0));
    const extent = radius + Math.sqrt(halfX * halfX + halfY * halfY);
    if (extent > this.#widest) this.#widest = extent;
    if (1 + row * geometry.width + column !== this.cell[slot]) this.#link(slot, 1 + row * geometry.width + column);
  }

  remove(slot: number): void {
    const { next } = this;
    const cell = this.cell[slot];
    if (cell === 0) return;
    let before = this.#heads[cell];
    if (before === slot) this.#heads[cell] = next[slot];
    else {
      while (next[before] !== slot) before = next[before];
      next[before] = next[slot];
    }
    this.cell[slot] = 0;
  }

  /** Lists the large bodies, so that `collect` finds them. No body may be added or removed until `close`. */
  open(): void {
    const { solid, columns } = this.#bodies;
    const { cell, large } = this;
    for (let slot = 1, { count } = columns; slot < count; slot++) if (cell[slot] === 0 && solid[slot]) large.push(slot);
    if (large.length > FEW) for (const slot of large) this.#fileLarge(slot);
  }

  close(): void {
    for (const slot of this.large) this.#index.remove(slot);
    this.large.length = 0;
  }

  /**
   * Fills `found` with the other solid bodies that come within `reach` of a point, and perhaps a few more. Returns
   * their number.
   */
  collect(except: number, x: number, y: number, reach: number): number {
    const { geometry } = this.#bodies;
    const { width, height, wrapsX, wrapsY } = geometry;
    const { next } = this;
    const heads = this.#heads;
    const records = this.#records;
    const range = reach + this.#widest;
    const left = Math.max(wrapsX ? -width : 0, Math.floor(x - range)) | 0;
    const top = Math.max(wrapsY ? -height : 0, Math.floor(y - range)) | 0;
    const right = Math.min((wrapsX ? left : 0) + width - 1, Math.floor(x + range)) | 0;
    const bottom = Math.min((wrapsY ? top : 0) + height - 1, Math.floor(y + range)) | 0;
    const room = Math.max(0, right - left + 1) * Math.max(0, bottom - top + 1) + next.length;
    if (this.#found.length <= room) this.#found = new Int32Array(room + 256);
    const found = this.#found;
    // Both loops add to the list with no branch, so that the processor can wait for many cache misses at once.
    let listed = 0;
    for (let row = top; row <= bottom; row++) {
      const first = 1 + (wrapsY ? (row + height) % height : row) * width;
      for (let column = left; column <= right; column++) {
        const slot = heads[first + (wrapsX ? (column + width) % width : column)];
        found[listed] = slot;
        listed += (0 - slot) >>> 31;
      }
    }
    let count = 0;
    for (let index = 0; index < listed; index++) {
      const slot = found[index];
      const after = next[slot];
      found[listed] = after;
      listed += (0 - after) >>> 31;
      const at = slot * RECORD;
      const halfX = records[at + HALF_X];
      const halfY = records[at + HALF_Y];
      const across = geometry.shortX(records[at + TO_X] - halfX - x);
      const down = geometry.shortY(records[at + TO_Y] - halfY - y);
      const most = reach + records[at + RADIUS] + Math.sqrt(halfX * halfX + halfY * halfY);
      found[count] = slot;
      count += Number(across * across + down * down < most * most) & Number(slot !== except);
    }
    // A search may go all the way round a map that wraps, and then its width has decided which cell came first.
    if (count > 1 && (wrapsX || wrapsY)) found.subarray(0, count).sort();
    return this.large.length === 0 ? count : this.#collectLarge(count, except, x, y, reach);
  }

  #collectLarge(small: number, except: number, x: number, y: number, reach: number): number {
    const bodies = this.#bodies;
    const { motions, geometry, round } = bodies;
    const { large } = this;
    let count = small;
    for (const slot of large.length > FEW ? this.#lookUpLarge(x, y, reach) : large) {
      const { width, height } = bodies.size[slot];
      const length = Math.max(
        Math.abs(motions.toX[slot] - motions.fromX[slot]),
        Math.abs(motions.toY[slot] - motions.fromY[slot]),
      );
      const isUnderWay = motions.end[slot] > bodies.clock.tick && (round[slot] === 1 || bodies.tracked[slot] === 0);
      const range =
        reach + Math.max(width, height) / 2 + (isUnderWay && motions.end[slot] > motions.start[slot] ? length : 0);
      const isNear =
        Math.abs(geometry.shortX(motions.toX[slot] - x)) < range &&
        Math.abs(geometry.shortY(motions.toY[slot] - y)) < range;
      if (isNear && slot !== except) this.#found[count++] = slot;
    }
    return count;
  }

  #lookUpLarge(x: number, y: number, reach: number): number[] {
    const slots = this.#largeNear;
    slots.length = 0;
    this.#index.visit(x - reach, y - reach, x + reach, y + reach, this.#noteLarge);
    return slots.length > 1 ? slots.sort((one, other) => one - other) : slots;
  }

  readonly #noteLarge = (slot: number): unknown => this.#largeNear.push(slot);

  #fileLarge(slot: number): void {
    const bodies = this.#bodies;
    this.#index.file(slot, bodies.motions.toX[slot], bodies.motions.toY[slot], bodies.reachOf(slot));
  }

  #link(slot: number, cell: number): void {
    const { next } = this;
    this.remove(slot);
    this.cell[slot] = cell;
    let before = 0;
    let after = this.#heads[cell];
    for (; after !== 0 && after < slot; after = next[after]) before = after;
    next[slot] = after;
    if (before === 0) this.#heads[cell] = slot;
    else next[before] = slot;
  }
}
