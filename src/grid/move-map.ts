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
  /** The blocks of positions in which `ground` or `exits` changed. */
  readonly edits: EditLog;
  /** The cost of the cheapest position, and of the dearest. */
  leastCost = 1;
  mostCost = 1;
  /** Whether some step may be legal one way only. */
  oneWay = false;
  readonly #ownCosts = new Map<number, number>();
  /** By terrain code: bit `d` is set if a step in direction `d` may enter it. */
  readonly #admits = new Uint8Array(256);
  /** The number of positions with each `ground`. */
  readonly #counts = new Int32Array(256);
  /** The same as `#admits` for whole positions; made when the grid first has a one-way terrain. */
  #entrances: Uint8Array | undefined;
  #oneWayPositions = 0;
  /** `exits` by the 3×3 positions round one, as nine bits: the left column highest, and the top lowest in each. */
  readonly #exitsByWindow = new Uint8Array(512);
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
      this.#ownCosts.set(grid.codeOf(name), checkCost(`costs.${name}`, cost));
    }
    this.stride = grid.width + 2;
    this.offsets = Int32Array.from(STEP_X, (x, direction) => x + STEP_Y[direction] * this.stride);
    this.ground = new Uint8Array(this.stride * (grid.height + 2));
    this.exits = new Uint8Array(this.ground.length);
    this.edits = new EditLog(grid.width, grid.height);
  }

  indexOf(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  pointAt(index: number): Point {
    const row = (index / this.stride) | 0;
    return { x: index - row * this.stride - 1, y: row - 1 };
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

  #frozenCopy(): MoveMap {
    const copy = new MoveMap(this.grid, { diagonals: this.diagonals, size: this.size });
    for (const part of ['ground', 'exits', 'costs'] as const) copy[part].set(this[part]);
    for (const part of ['leastCost', 'mostCost'] as const) copy[part] = this[part];
    copy.oneWay = this.oneWay;
    copy.#seen = Infinity;
    return copy;
  }

  #catchUp(): void {
    const { grid, size } = this;
    if (this.#hold?.holders) this.#hold.map = this.#frozenCopy();
    this.#hold = undefined;
    if (this.#seen < 0) this.#tabulateExits();
    const blocks = grid.edits.since(this.#seen);
    this.#seen = grid.edits.version;
    if (this.#terrains !== grid.terrains) this.#readTerrains();
    for (const block of blocks) this.#fit(this.#grown(block, size.width - 1, size.height - 1, 0));
    for (const block of blocks) {
      const touched = this.#grown(block, size.width, size.height, 1);
      this.#link(touched);
      this.edits.add(touched);
    }
    this.oneWay = this.#oneWayPositions > 0;
    this.leastCost = Infinity;
    this.mostCost = 0;
    for (let ground = 1; ground <= grid.terrains.length; ground++) {
      if (this.#counts[ground] === 0) continue;
      this.leastCost = Math.min(this.leastCost, this.costs[ground]);
      this.mostCost = Math.max(this.mostCost, this.costs[ground]);
    }
  }

  #readTerrains(): void {
    this.#terrains = this.grid.terrains;
    this.#terrains.forEach(({ cost, enterFrom }, code) => {
      let admits = 255;
      SIDES.forEach((side, direction) => {
        // Shutting a side shuts out the step that comes through it, and the two diagonals beside that.
        const step = direction ^ 2;
        if (!enterFrom.includes(side)) admits &= ~((1 << step) | (16 << step) | (16 << ((step + 3) & 3)));
      });
      this.costs[code + 1] = this.#ownCosts.get(code) ?? cost;
      this.#admits[code] = admits;
      if (admits !== 255) this.#entrances ??= new Uint8Array(this.ground.length).fill(255);
    });
  }

  #grown(block: Rect, left: number, up: number, beyond: number): Rect {
    const x = Math.max(0, block.x - left);
    const y = Math.max(0, block.y - up);
    const width = Math.min(this.grid.width, block.x + block.width + beyond) - x;
    return { x, y, width, height: Math.min(this.grid.height, block.y + block.height + beyond) - y };
  }

  #fit(block: Rect): void {
    const { ground, costs, grid } = this;
    const { width, height } = this.size;
    const counts = this.#counts;
    const entrances = this.#entrances;
    const length = Math.min(block.width, grid.width - width + 1 - block.x);
    const bottom = Math.min(block.y + block.height, grid.height - height + 1);
    for (let y = block.y; y < bottom && length > 0; y++) {
      const corner = y * grid.width + block.x;
      const first = this.indexOf(block.x, y);
      if (width * height === 1) {
        place(ground, first, grid.codes, corner, length, costs, counts);
      } else {
        // The dearest cell of each column, then the dearest of those: width + height looks, not width × height.
        const dearest = grid.codes.slice(corner, corner + length + width - 1);
        for (let row = 1; row < height; row++) keepDearer(dearest, grid.codes, corner + row * grid.width, costs);
        for (let column = 1; column < width; column++) keepDearer(dearest.subarray(0, -1), dearest, 1, costs);
        place(ground, first, dearest, 0, length, costs, counts);
      }
      for (let x = 0; entrances && x < length; x++) this.#admit(entrances, first + x, corner + x);
    }
  }

  /** A step enters only the cells on the body's leading edges, so only those can refuse it. */
  #admit(entrances: Uint8Array, index: number, corner: number): void {
    const { width, height } = this.size;
    let admits = 255;
    for (let y = 0; y < height && this.ground[index] !== 0; y++) {
      for (let x = 0; x < width; x++) {
        const leading =
          (x === width - 1 ? 0b10010001 : 0) |
          (y === height - 1 ? 0b00110010 : 0) |
          (x === 0 ? 0b01100100 : 0) |
          (y === 0 ? 0b11001000 : 0);
        admits &= this.#admits[this.grid.codes[corner + y * this.grid.width + x]] | ~leading;
      }
    }
    this.#oneWayPositions += Number(admits !== 255) - Number(entrances[index] !== 255);
    entrances[index] = admits;
  }

  #tabulateExits(): void {
    const sidesNeeded = 3 - DIAGONALS.indexOf(this.diagonals);
    for (let window = 0; window < 512; window++) {
      const fits = (x: number, y: number): number => (window >> (4 - 3 * x + y)) & 1;
      for (let direction = 0; direction < 8 && fits(0, 0); direction++) {
        const x = STEP_X[direction];
        const y = STEP_Y[direction];
        if (direction < 4 || fits(x, 0) + fits(0, y) >= sidesNeeded) {
          this.#exitsByWindow[window] |= fits(x, y) << direction;
        }
      }
    }
  }

  #link(block: Rect): void {
    const { ground, exits, offsets, stride } = this;
    const entrances = this.#entrances;
    for (let y = block.y; y < block.y + block.height; y++) {
      const first = this.indexOf(block.x, y);
      const end = first + block.width;
      linkRow(exits, ground, first, end, stride, this.#exitsByWindow);
      for (let index = first; entrances && index < end; index++) {
        for (let direction = 0; direction < 8; direction++) {
          exits[index] &= entrances[index + offsets[direction]] | ~(1 << direction);
        }
      }
    }
  }
}

// The loops over a row are functions of their own, so that an engine has compiled them a few rows into the first map.

function keepDearer(dearest: Uint8Array, codes: Uint8Array, first: number, costs: Float64Array): void {
  for (let x = 0; x < dearest.length; x++) {
    if (costs[codes[first + x] + 1] > costs[dearest[x] + 1]) dearest[x] = codes[first + x];
  }
}

function place(
  ground: Uint8Array,
  first: number,
  codes: Uint8Array,
  firstCode: number,
  length: number,
  costs: Float64Array,
  counts: Int32Array,
): void {
  for (let x = 0; x < length; x++) {
    const kind = codes[firstCode + x] + 1;
    const next = costs[kind] === Infinity ? 0 : kind;
    const old = ground[first + x];
    if (next === old) continue;
    if (old !== 0) counts[old]--;
    counts[next]++;
    ground[first + x] = next;
  }
}

function linkRow(
  exits: Uint8Array,
  ground: Uint8Array,
  first: number,
  end: number,
  stride: number,
  table: Uint8Array,
): void {
  for (let index = first - 1, window = 0; index <= end; index++) {
    // Adding 255 carries into bit 8 exactly where the body fits.
    const column =
      ((ground[index - stride] + 255) >> 8) |
      (((ground[index] + 255) >> 7) & 2) |
      (((ground[index + stride] + 255) >> 6) & 4);
    window = ((window << 3) | column) & 511;
    if (index > first) exits[index - 1] = table[window];
  }
}
