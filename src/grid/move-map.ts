import { checkChoice, checkOptions } from '../arguments.js';
import { EditLog } from './edit-log.js';
import { type Point, type Rect, SIDES, type Size, STEP_X, STEP_Y, toSize } from './geometry.js';
import type { Grid } from './grid.js';
import { checkCost } from './terrain.js';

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
    if (this.#seen !== this.grid.edits.version) this.#catchUp();
  }

  #catchUp(): void {
    const { grid, size } = this;
    const blocks =
      this.#seen < 0 ? [{ x: 0, y: 0, width: grid.width, height: grid.height }] : grid.edits.since(this.#seen);
    this.#seen = grid.edits.version;
    this.#readTerrains();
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
    this.grid.terrains.forEach(({ cost, enterFrom }, code) => {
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
    const { codes } = grid;
    const { width, height } = this.size;
    const counts = this.#counts;
    const right = Math.min(block.x + block.width, grid.width - width + 1);
    const bottom = Math.min(block.y + block.height, grid.height - height + 1);
    for (let y = block.y; y < bottom; y++) {
      for (let x = block.x, index = this.indexOf(x, y); x < right; x++, index++) {
        const corner = y * grid.width + x;
        let dearest = codes[corner] + 1;
        for (let row = 0; row < height; row++) {
          for (let cell = corner + row * grid.width, end = cell + width; cell < end; cell++) {
            if (costs[codes[cell] + 1] > costs[dearest]) dearest = codes[cell] + 1;
          }
        }
        if (costs[dearest] === Infinity) dearest = 0;
        counts[ground[index]]--;
        counts[dearest]++;
        ground[index] = dearest;
        if (this.#entrances) this.#admit(this.#entrances, index, corner);
      }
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

  #link(block: Rect): void {
    const { ground, exits, offsets, stride, diagonals } = this;
    const entrances = this.#entrances;
    for (let y = block.y; y < block.y + block.height; y++) {
      for (let index = this.indexOf(block.x, y), end = index + block.width; index < end; index++) {
        let open = 0;
        if (ground[index] !== 0) {
          open =
            (ground[index + 1] && 1) |
            (ground[index + stride] && 2) |
            (ground[index - 1] && 4) |
            (ground[index - stride] && 8);
          if (diagonals !== 'never') {
            const nextSides = (open >> 1) | ((open & 1) << 3);
            const passable =
              diagonals === 'always' ? 15 : diagonals === 'one-corner' ? open | nextSides : open & nextSides;
            const corners =
              (ground[index + stride + 1] && 1) |
              (ground[index + stride - 1] && 2) |
              (ground[index - stride - 1] && 4) |
              (ground[index - stride + 1] && 8);
            open |= (corners & passable) << 4;
          }
          for (let direction = 0; entrances && direction < 8; direction++) {
            open &= entrances[index + offsets[direction]] | ~(1 << direction);
          }
        }
        exits[index] = open;
      }
    }
  }
}
