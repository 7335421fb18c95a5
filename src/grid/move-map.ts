import { checkChoice, checkOptions } from '../arguments.js';
import { EditLog } from './edit-log.js';
import { type Point, type Rect, SIDES, type Size, STEP_X, STEP_Y, toSize } from './geometry.js';
import type { Grid } from './grid.js';
import { checkCost, type Terrain } from './terrain.js';

/**
 * When a diagonal step is allowed. It passes two side positions: `'no-corners'` needs the body to fit in both,
 * `'one-corner'` in one, and `'always'` in neither.
 */
export type Diagonals = 'never' | 'no-corners' | 'one-corner' | 'always';
export const DIAGONALS: readonly Diagonals[] = ['never', 'no-corners', 'one-corner', 'always'];

/** How one kind of mover gets about. */
export interface MoverOptions {
  /** When it may step diagonally. `'never'` by default. */
  readonly diagonals?: Diagonals;
  /** Its body in cells, which is named by its top-left cell. 1 by default. */
  readonly size?: number | Size;
  /** Its own costs by terrain name, in place of the grid's. `Infinity` keeps it out. */
  readonly costs?: Readonly<Record<string, number>>;
}

/** The lowest bit of each of a word's four bytes. */
export const ONES = 0x01010101;
/** Room for the last word of a row to run past the end. */
const SPARE_BYTES = 8;

const paddedView = (length: number): DataView => new DataView(new ArrayBuffer(length + SPARE_BYTES));

/** Four positions from `index` on, as bytes: 1 where the body fits, else 0. */
function fitsAt(ground: DataView, index: number): number {
  const word = ground.getInt32(index, true);
  return ((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >> 7) & ONES;
}

/** A map as it was when it was held. `map` is the live one until that changes, and a frozen copy from then on. */
export interface Hold {
  map: MoveMap;
  /** Take one off when done: no copy is made for a hold that nobody has. */
  holders: number;
}

/**
 * A grid as one kind of mover sees it: where its body fits, what each position costs, and which steps are legal.
 * Bodies, corner rules and one-way cells end here; searches and fields see only positions and steps.
 *
 * Arrays have a blocked border one cell wide, so a neighbour needs no edge check. Call `refresh` before reading.
 */
export class MoveMap {
  readonly grid: Grid;
  readonly diagonals: Diagonals;
  readonly size: Size;
  readonly stride: number;
  /** What a step in each direction adds to an index. */
  readonly offsets: Int32Array;
  /** 0 where the body does not fit, else 1 + the code of the dearest terrain under it. */
  readonly ground: Uint8Array;
  /** The cost of entering a position, by its `ground`. */
  readonly costs = new Float64Array(256).fill(Infinity);
  /** Bit `d` is set where a step in direction `d` is legal. */
  readonly exits: Uint8Array;
  /** `ground` and `exits` again, to be read four positions at a time. */
  readonly groundWords: DataView;
  readonly exitWords: DataView;
  /** The blocks of positions in which `ground` or `exits` changed. */
  readonly edits: EditLog;
  /** The cost of the cheapest position, and of the dearest. */
  leastCost = 1;
  mostCost = 1;
  /** No more than the step from the least cost up to the next one. */
  costGap = 1;
  /** Whether some step may be legal one way only. */
  oneWay = false;
  readonly #codeWords: DataView;
  /** By terrain code. */
  readonly #ownCosts: number[] = [];
  /** By terrain code: bit `d` is set if a step in direction `d` may not enter it. */
  readonly #refuses = new Uint8Array(256);
  /** By `ground`: a position that has it, or had it lately; not above 0 if none does. */
  readonly #witnesses = new Int32Array(256);
  /** The same as `#refuses` for whole positions; made when the grid first has a one-way terrain. */
  #refusals: DataView | undefined;
  #oneWayPositions = 0;
  #terrains: readonly Terrain[] | undefined;
  #hold: Hold | undefined;
  /** The grid's version when it was last read: -1 before that, and Infinity in a frozen copy. */
  #seen = -1;

  constructor(grid: Grid, { diagonals = 'never', size = 1, costs = {} }: MoverOptions) {
    this.grid = grid;
    this.diagonals = checkChoice('diagonals', diagonals, DIAGONALS);
    this.size = toSize('size', size);
    checkOptions('costs', costs);
    for (const [name, cost] of Object.entries(costs)) {
      this.#ownCosts[grid.codeOf(name)] = checkCost(`costs.${name}`, cost);
    }
    this.stride = grid.width + 2;
    this.offsets = Int32Array.from(STEP_X, (x, direction) => x + STEP_Y[direction] * this.stride);
    const length = this.stride * (grid.height + 2);
    this.groundWords = paddedView(length);
    this.exitWords = paddedView(length);
    this.ground = new Uint8Array(this.groundWords.buffer, 0, length);
    this.exits = new Uint8Array(this.exitWords.buffer, 0, length);
    this.#codeWords = new DataView(grid.codes.buffer);
    this.edits = new EditLog(grid.width, grid.height);
  }

  /** Whether every position costs the same, and every step can be taken back. */
  get uniform(): boolean {
    return this.leastCost === this.mostCost && !this.oneWay;
  }

  indexOf(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  pointAt(index: number): Point {
    const row = (index / this.stride) | 0;
    return { x: index - row * this.stride - 1, y: row - 1 };
  }

  /** The diagonals that the corner rule allows, given the sides at which the body fits: both as the low bits of each byte. */
  passableCorners(sides: number): number {
    const nextSides = ((sides >> 1) & 0x07070707) | ((sides & ONES) << 3);
    return this.diagonals === 'no-corners' ? sides & nextSides : this.diagonals === 'always' ? -1 : sides | nextSides;
  }

  /** Catches up with the grid's edits. */
  refresh(): void {
    if (this.#seen < this.grid.edits.version) this.#catchUp();
  }

  /** Keeps the map as it now is for work that spans edits. */
  hold(): Hold {
    this.#hold ??= { map: this, holders: 0 };
    this.#hold.holders++;
    return this.#hold;
  }

  /** It has what a search under way reads, and follows no edits. */
  #frozenCopy(): MoveMap {
    const copy = new MoveMap(this.grid, { diagonals: this.diagonals, size: this.size });
    copy.ground.set(this.ground);
    copy.exits.set(this.exits);
    copy.costs.set(this.costs);
    copy.leastCost = this.leastCost;
    copy.#seen = Infinity;
    return copy;
  }

  #catchUp(): void {
    const { grid, size } = this;
    if (this.#hold?.holders) this.#hold.map = this.#frozenCopy();
    this.#hold = undefined;
    const blocks = grid.edits.since(this.#seen);
    this.#seen = grid.edits.version;
    if (this.#terrains !== grid.terrains) this.#readTerrains();
    for (const block of blocks) {
      const { x, y, width, height } = this.#grown(block, size.width - 1, size.height - 1, 0);
      for (let row = y; row < y + height; row++) this.#fitRow(x, row, width);
    }
    for (const block of blocks) {
      const touched = this.#grown(block, size.width, size.height, 1);
      for (let row = 0; row < touched.height; row++)
        this.#linkRow(this.indexOf(touched.x, touched.y + row), touched.width);
      this.edits.add(touched);
    }
    this.oneWay = this.#oneWayPositions > 0;
    this.leastCost = this.costGap = Infinity;
    this.mostCost = 0;
    for (let ground = 1; ground <= grid.terrains.length; ground++) {
      const witness = this.#witnesses[ground];
      if (witness > 0 && this.ground[witness] !== ground) this.#witnesses[ground] = this.ground.indexOf(ground);
      if (this.#witnesses[ground] <= 0) continue;
      const cost = this.costs[ground];
      this.costGap = Math.min(this.costGap, Math.abs(cost - this.leastCost) || Infinity);
      this.leastCost = Math.min(this.leastCost, cost);
      this.mostCost = Math.max(this.mostCost, cost);
    }
  }

  #readTerrains(): void {
    this.#terrains = this.grid.terrains;
    this.#terrains.forEach(({ cost, enterFrom }, code) => {
      let refuses = 0;
      SIDES.forEach((side, direction) => {
        // Shutting a side shuts out the step that comes through it, and the two diagonals beside that.
        const step = direction ^ 2;
        if (!enterFrom.includes(side)) refuses |= (17 << step) | (16 << ((step + 3) & 3));
      });
      this.costs[code + 1] = this.#ownCosts[code] ?? cost;
      this.#refuses[code] = refuses;
      if (refuses !== 0) this.#refusals ??= paddedView(this.ground.length);
    });
  }

  #grown(block: Rect, left: number, up: number, beyond: number): Rect {
    const x = Math.max(0, block.x - left);
    const y = Math.max(0, block.y - up);
    const width = Math.min(this.grid.width, block.x + block.width + beyond) - x;
    return { x, y, width, height: Math.min(this.grid.height, block.y + block.height + beyond) - y };
  }

  // Whole maps are worked on a row to a call, so that an engine has compiled the loops a few rows into the first map.

  #fitRow(x: number, y: number, columns: number): void {
    const { grid, ground, groundWords, costs } = this;
    const { width, height } = this.size;
    const length = Math.min(columns, grid.width - width + 1 - x);
    if (length <= 0 || y + height > grid.height) return;
    const corner = y * grid.width + x;
    const first = this.indexOf(x, y);
    const large = width * height > 1;
    const codes = large ? new DataView(this.#dearestUnder(corner, length).buffer) : this.#codeWords;
    const shift = (large ? 0 : corner) - first;
    const usual = costs[1] < Infinity && costs[2] === Infinity;
    for (let index = first, end = first + length; index < end; ) {
      const word = usual && index + 4 <= end ? codes.getInt32(index + shift, true) : -1;
      if ((word & ~ONES) === 0) {
        // Four cells of floor and wall, whose codes are 0 and 1.
        groundWords.setInt32(index, word ^ ONES, true);
        if (word !== ONES) this.#witnesses[1] = index + ((31 - Math.clz32(word ^ ONES)) >> 3);
        index += 4;
      } else {
        const kind = codes.getUint8(index + shift) + 1;
        ground[index] = costs[kind] < Infinity ? kind : 0;
        this.#witnesses[ground[index]] = index++;
      }
    }
    for (let next = 0; this.#refusals && next < length; next++)
      this.#refuse(this.#refusals, first + next, corner + next);
  }

  /** The code of the dearest cell under each of a row of positions: down the columns first, and then across. */
  #dearestUnder(corner: number, length: number): Uint8Array {
    const { grid, costs, size } = this;
    const dearest = grid.codes.slice(corner, corner + length + size.width - 1);
    for (let pass = 1; pass < size.height + size.width - 1; pass++) {
      const others = pass < size.height ? grid.codes.subarray(corner + pass * grid.width) : dearest.subarray(1);
      for (let x = 0, end = Math.min(dearest.length, others.length); x < end; x++) {
        if (costs[others[x] + 1] > costs[dearest[x] + 1]) dearest[x] = others[x];
      }
    }
    return dearest;
  }

  /** A step enters only the cells on the body's leading edges, so only those can refuse it. */
  #refuse(refusals: DataView, index: number, corner: number): void {
    const { width, height } = this.size;
    const { codes, width: row } = this.grid;
    const byCode = this.#refuses;
    let refuses = 0;
    if (this.ground[index] !== 0) {
      for (let top = corner; top < corner + width; top++) {
        refuses |= (byCode[codes[top]] & 0b11001000) | (byCode[codes[top + (height - 1) * row]] & 0b00110010);
      }
      for (let left = corner; left < corner + height * row; left += row) {
        refuses |= (byCode[codes[left]] & 0b01100100) | (byCode[codes[left + width - 1]] & 0b10010001);
      }
    }
    this.#oneWayPositions += Math.sign(refuses) - Math.sign(refusals.getUint8(index));
    refusals.setUint8(index, refuses);
  }

  /** Works on four positions at once, one in each byte, so it may rewrite up to three past the end as they were. */
  #linkRow(first: number, length: number): void {
    const { groundWords: ground, exitWords, stride } = this;
    const refusals = this.#refusals;
    const slants = this.diagonals !== 'never';
    for (let index = first, end = first + length; index < end; index += 4) {
      const here = fitsAt(ground, index);
      let open = 0;
      if (here !== 0) {
        open =
          fitsAt(ground, index + 1) |
          (fitsAt(ground, index + stride) << 1) |
          (fitsAt(ground, index - 1) << 2) |
          (fitsAt(ground, index - stride) << 3);
        if (slants) {
          const corners =
            fitsAt(ground, index + stride + 1) |
            (fitsAt(ground, index + stride - 1) << 1) |
            (fitsAt(ground, index - stride - 1) << 2) |
            (fitsAt(ground, index - stride + 1) << 3);
          open |= (corners & this.passableCorners(open)) << 4;
        }
        for (let direction = 0; refusals && direction < 8; direction++) {
          open &= ~(refusals.getInt32(index + this.offsets[direction], true) & (ONES << direction));
        }
      }
      exitWords.setInt32(index, open & Math.imul(here, 255), true);
    }
  }
}
