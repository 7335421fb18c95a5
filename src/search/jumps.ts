import { STEP_X, STEP_Y } from '../grid/geometry.js';
import type { MoveMap } from '../grid/move-map.js';
import { resized } from '../resized.js';
import { Stops } from './stops.js';

/** The heading of a start, from which every direction is tried. */
export const NO_HEADING = 8;

/** Places in a list. */
const KEY = 0;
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
  readonly #map: MoveMap;
  words = new Int32Array(1024);
  readonly #stops: Stops;
  /** For every four positions: their latest list, to which their others are chained. */
  readonly #latest: Int32Array;
  #used = 1;
  /** The list that is being written: its end, and how far it has scanned towards each side. */
  #end = 0;
  readonly #scanned = new Int32Array(4);

  constructor(map: MoveMap) {
    this.#map = map;
    this.#stops = new Stops(map);
    this.#latest = new Int32Array(map.ground.length >> 2);
  }

  /** Where in `words` to read the jumps from a position that was reached in `heading`. Good until the next call. */
  listAt(index: number, heading: number): number {
    const { words } = this;
    let list = this.#latest[index >> 2];
    while (list !== 0 && words[list + KEY] !== ((index << 4) | heading)) list = words[list + SIBLING];
    if (list !== 0 && words[list + VERSION] === (this.#map.edits.version | 0)) return list;
    return list !== 0 && this.#stillHolds(list, index) ? list : this.#write(index, heading);
  }

  /** Lists the jumps from every corner now, and not when a search first comes to it. */
  listAll(): void {
    this.#map.exits.forEach((open, index) => {
      for (let corners = open && this.#stops.cornersAt(index), side = 0; corners !== 0; corners >>= 1, side++) {
        if (corners & (open >> (side ^ 2)) & 1) this.listAt(index, side);
      }
    });
  }

  #stillHolds(list: number, index: number): boolean {
    const { words } = this;
    const { edits } = this.#map;
    const low = words[list + TOP_LEFT] - 0x10001;
    const high = words[list + BOTTOM_RIGHT] - 0x10001;
    const age = (edits.version - words[list + VERSION]) >>> 0;
    words[list + VERSION] = edits.version;
    if (!edits.touches(edits.version - age, low & 0xffff, low >>> 16, high & 0xffff, high >>> 16)) return true;
    this.#latest[index >> 2] = 0;
    return false;
  }

  #write(index: number, heading: number): number {
    const { exits, stride, diagonals, edits } = this.#map;
    this.#stops.refresh();
    // Lists may take 16 bytes a position. Past that all are dropped, and written again as they are needed.
    if (this.#used > 4 * exits.length) {
      this.#latest.fill(0);
      this.#used = 1;
    }
    const list = this.#used;
    const y = (index / stride) | 0;
    const x = index - y * stride;
    this.#end = list + JUMPS;
    const scanned = this.#scanned;
    scanned[0] = scanned[1] = scanned[2] = scanned[3] = 0;
    let directions = exits[index];
    if (heading !== NO_HEADING) {
      const sides = heading < 4 ? 0 : (1 << (heading & 3)) | (1 << ((heading + 1) & 3));
      directions &= (1 << heading) | sides | this.#stops.forcedTurns(this.#stops.around(index), heading);
    }
    for (let direction = 0; directions >> direction !== 0; direction++) {
      if ((directions & (1 << direction)) === 0) continue;
      const straight = diagonals === 'never' ? direction & 1 : direction < 4;
      if (straight) this.#run(index, this.#stops.bitOf(x, y, direction), direction, 0, 0);
      else this.#sweep(index, x, y, direction);
    }
    this.#makeRoom();
    const { words } = this;
    words[list + KEY] = (index << 4) | heading;
    words[list + SIBLING] = this.#latest[index >> 2];
    words[list + VERSION] = edits.version;
    words[list + END] = this.#end;
    words[list + TOP_LEFT] = ((y - scanned[3]) << 16) | (x - scanned[2]);
    words[list + BOTTOM_RIGHT] = ((y + scanned[1]) << 16) | (x + scanned[0]);
    // A start can be anywhere, so its list is not worth keeping.
    if (heading !== NO_HEADING) {
      this.#latest[index >> 2] = list;
      this.#used = this.#end;
    }
    return list;
  }

  #sweep(index: number, x: number, y: number, direction: number): void {
    const { exits, offsets } = this.#map;
    const stops = this.#stops;
    const slant = direction >> 2;
    const one = slant ? direction & 3 : 1;
    const other = slant ? (direction + 1) & 3 : 3;
    const oneBit = stops.bitOf(x, y, one);
    const otherBit = stops.bitOf(x, y, other);
    const oneStep = stops.bitOf(x + STEP_X[direction], y + STEP_Y[direction], one) - oneBit;
    const otherStep = stops.bitOf(x + STEP_X[direction], y + STEP_Y[direction], other) - otherBit;
    let steps = 0;
    for (let open = exits[index]; open & (1 << direction); ) {
      steps++;
      index += offsets[direction];
      open = exits[index];
      if (stops.cutsCorners && stops.forcedTurns(open, direction) !== 0) {
        this.#add(index, direction, steps, 0);
        break;
      }
      if (open & (1 << one)) this.#run(index, oneBit + steps * oneStep, one, steps, slant * steps);
      if (open & (1 << other)) this.#run(index, otherBit + steps * otherStep, other, steps, slant * steps);
    }
    this.#noteScan(slant ? one : direction, steps);
    this.#noteScan(other, slant * steps);
  }

  /** Runs straight to the next stop and lists it if it is a corner. The sweep has already `gained` steps that way. */
  #run(index: number, bit: number, side: number, swept: number, gained: number): void {
    const stop = this.#stops.after(bit);
    const steps = stop >> 1;
    if (stop & 1) this.#add(index + steps * this.#map.offsets[side], side, swept, steps);
    this.#noteScan(side, gained + steps);
  }

  #noteScan(side: number, steps: number): void {
    if (steps > this.#scanned[side]) this.#scanned[side] = steps;
  }

  #add(index: number, heading: number, sweep: number, run: number): void {
    this.#makeRoom();
    this.words[this.#end++] = (index << 3) | heading;
    this.words[this.#end++] = (sweep << 16) | run;
  }

  #makeRoom(): void {
    if (this.#end + 2 > this.words.length) this.words = resized(this.words, this.#end + (this.#end >> 2));
  }
}
