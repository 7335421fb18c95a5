import { STEP_X, STEP_Y } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { Stops } from './stops.js';

/** The heading of a start, from which every direction is tried. */
export const NO_HEADING = 8;

/** Places in a list. */
const HEADING = 0;
const SIBLING = 1;
const VERSION = 2;
export const END = 3;
export const TOP_LEFT = 4;
export const BOTTOM_RIGHT = 5;
export const JUMPS = 6;

/**
 * Jump point search for maps on which every step costs the same.
 *
 * Of all the equally cheap routes it follows only those that take their diagonal steps first (in four directions,
 * their horizontal ones). Such a route is made of jumps: a sweep along a diagonal, then a straight run, up to a wall's
 * corner. The jumps from a corner depend on the map alone, so they are listed when a search first comes to it, and
 * listed again only after an edit inside the box that they scanned. The gain is least among scattered walls, where
 * nearly every position is a corner.
 *
 * A list is a header, then two words for each jump: `index << 3 | heading` and `sweep << 16 | run`, in steps.
 * The corners of the box are `y << 16 | x`, counting the border.
 */
export class Jumps {
  readonly map: MoveMap;
  words = new Int32Array(1024);
  readonly #stops: Stops;
  /** By position: its latest list. Those for other headings are chained to it. */
  readonly #latest: Int32Array;
  #used = 1;
  /** The list that is being written: its end, and the box that it has scanned. */
  #end = 0;
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;

  constructor(map: MoveMap) {
    this.map = map;
    this.#stops = new Stops(map);
    this.#latest = new Int32Array(map.ground.length);
  }

  /** Where in `words` to read the jumps from a position that was reached in `heading`. Good until the next call. */
  listAt(index: number, heading: number): number {
    const { words } = this;
    let list = this.#latest[index];
    while (list !== 0 && words[list + HEADING] !== heading) list = words[list + SIBLING];
    if (list !== 0 && words[list + VERSION] === (this.map.edits.version | 0)) return list;
    return list !== 0 && this.#stillHolds(list, index) ? list : this.#write(index, heading);
  }

  /** Whether a jump's shape, a sweep and then a run, leads from one position to another without a wall in the way. */
  leads(index: number, across: number, down: number): boolean {
    const { exits, offsets, diagonals } = this.map;
    const horizontal = across > 0 ? 0 : 2;
    const vertical = down > 0 ? 1 : 3;
    let columns = Math.abs(across);
    let rows = Math.abs(down);
    while (columns + rows > 0) {
      let direction = columns > 0 ? horizontal : vertical;
      if (columns > 0 && rows > 0 && diagonals !== 'never')
        direction = down > 0 ? 4 + horizontal / 2 : 7 - horizontal / 2;
      if ((exits[index] & (1 << direction)) === 0) return false;
      index += offsets[direction];
      if (direction !== vertical) columns--;
      if (direction !== horizontal) rows--;
    }
    return true;
  }

  #stillHolds(list: number, index: number): boolean {
    const { words } = this;
    const { edits } = this.map;
    const low = words[list + TOP_LEFT] - 0x10001;
    const high = words[list + BOTTOM_RIGHT] - 0x10001;
    const age = (edits.version - words[list + VERSION]) >>> 0;
    words[list + VERSION] = edits.version;
    if (!edits.touches(edits.version - age, low & 0xffff, low >>> 16, high & 0xffff, high >>> 16)) return true;
    this.#latest[index] = 0;
    return false;
  }

  #write(index: number, heading: number): number {
    const { exits, stride, diagonals, edits } = this.map;
    this.#stops.refresh();
    // Lists may take 8 bytes a position. Past that all are dropped, and written again as they are needed.
    if (this.#used > 2 * exits.length) {
      this.#latest.fill(0);
      this.#used = 1;
    }
    const list = this.#used;
    const y = (index / stride) | 0;
    const x = index - y * stride;
    this.#end = list + JUMPS;
    this.#left = this.#right = x;
    this.#top = this.#bottom = y;
    let directions = exits[index];
    if (heading !== NO_HEADING) {
      const sides = heading < 4 ? 0 : (1 << (heading & 3)) | (1 << ((heading + 1) & 3));
      directions &= (1 << heading) | sides | this.#stops.forcedTurns(index, heading);
    }
    for (let direction = 0; directions >> direction !== 0; direction++) {
      if ((directions & (1 << direction)) === 0) continue;
      if (diagonals === 'never' ? direction & 1 : direction < 4) this.#run(index, x, y, direction, 0);
      else this.#sweep(index, x, y, direction);
    }
    this.#makeRoom();
    const { words } = this;
    words[list + HEADING] = heading;
    words[list + SIBLING] = this.#latest[index];
    words[list + VERSION] = edits.version;
    words[list + END] = this.#end;
    words[list + TOP_LEFT] = (this.#top << 16) | this.#left;
    words[list + BOTTOM_RIGHT] = (this.#bottom << 16) | this.#right;
    // A start can be anywhere, so its list is not worth keeping.
    if (heading !== NO_HEADING) {
      this.#latest[index] = list;
      this.#used = this.#end;
    }
    return list;
  }

  #sweep(index: number, x: number, y: number, direction: number): void {
    const { exits, offsets } = this.map;
    const one = direction < 4 ? 1 : direction & 3;
    const other = direction < 4 ? 3 : (direction + 1) & 3;
    for (let steps = 1; exits[index] & (1 << direction); steps++) {
      index += offsets[direction];
      x += STEP_X[direction];
      y += STEP_Y[direction];
      if (direction > 3 && this.#stops.forcedTurns(index, direction) !== 0) {
        this.#add(index, direction, steps, 0);
        break;
      }
      if (exits[index] & (1 << one)) this.#run(index, x, y, one, steps);
      if (exits[index] & (1 << other)) this.#run(index, x, y, other, steps);
    }
    this.#cover(x, y);
  }

  #run(index: number, x: number, y: number, side: number, swept: number): void {
    const steps = this.#stops.stepsFrom(x, y, side);
    const stop = index + steps * this.map.offsets[side];
    this.#cover(x + steps * STEP_X[side], y + steps * STEP_Y[side]);
    if (this.#stops.forcedTurns(stop, side) !== 0) this.#add(stop, side, swept, steps);
  }

  #cover(x: number, y: number): void {
    this.#left = Math.min(this.#left, x);
    this.#top = Math.min(this.#top, y);
    this.#right = Math.max(this.#right, x);
    this.#bottom = Math.max(this.#bottom, y);
  }

  #add(index: number, heading: number, sweep: number, run: number): void {
    this.#makeRoom();
    this.words[this.#end++] = (index << 3) | heading;
    this.words[this.#end++] = (sweep << 16) | run;
  }

  #makeRoom(): void {
    const { words } = this;
    if (this.#end + 2 <= words.length) return;
    this.words = new Int32Array(words.length + (words.length >> 1));
    this.words.set(words);
  }
}
