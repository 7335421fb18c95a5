import { type MoveMap, ONES } from '../grid/move-map.js';

/**
 * Where a straight run has to stop: at a wall, or at a corner, where a cheapest route may need to turn. Each position
 * has a bit for each side, laid out so that a run in any direction reads consecutive bits, 32 positions at a time.
 */
export class Stops {
  readonly cutsCorners: boolean;
  readonly #map: MoveMap;
  readonly #fourWay: boolean;
  readonly #positions: number;
  readonly #rows: number;
  /** Words in pairs, highest bit first: the stops, then those of them that are corners. */
  readonly #bits: Int32Array;
  /** By `around`: the sides whose runs stop there, and above those, the sides for which it is a corner. */
  readonly #kinds = new Uint8Array(256);
  #seen = -1;

  constructor(map: MoveMap) {
    this.#map = map;
    this.#positions = map.exits.length;
    this.#rows = map.grid.height + 2;
    this.#fourWay = map.diagonals === 'never';
    this.cutsCorners = !this.#fourWay && map.diagonals !== 'no-corners';
    this.#bits = new Int32Array((this.#positions >> 2) + 4);
    for (let around = 1; around < 256; around++) {
      for (let side = +this.#fourWay; side < 4; side += this.#fourWay ? 2 : 1) {
        this.#kinds[around] |= (this.forcedTurns(around, side) ? 17 << side : 0) | (~around & (1 << side));
      }
    }
  }

  /** Catches up with the map, which must itself be fresh. */
  refresh(): void {
    const { edits } = this.#map;
    if (this.#seen === edits.version) return;
    for (const { x, y, width, height } of edits.since(this.#seen)) {
      for (let row = y + 1; row <= y + height; row++) {
        for (let column = x + 1; this.#seen >= 0 && column <= x + width; column++) this.#write(column, row, 255, 0);
        this.#markRow(x + 1, x + 1 + width, row);
      }
    }
    this.#seen = edits.version;
  }

  /**
   * The exits of four positions in a row, lowest byte first. In four directions, where the same corners matter, they
   * get their diagonals as under `'no-corners'`.
   */
  around(index: number): number {
    const { exitWords, stride } = this.#map;
    const open = exitWords.getInt32(index, true);
    if (!this.#fourWay || open === 0) return open;
    const below = exitWords.getInt32(index + stride, true) & open;
    const above = exitWords.getInt32(index - stride, true) & open;
    return (
      open | ((below & ONES) << 4) | ((below & (4 * ONES)) << 3) | ((above & (4 * ONES)) << 4) | ((above & ONES) << 7)
    );
  }

  /** The sides, as bits, towards which a run would find a corner at an open position. */
  cornersAt(index: number): number {
    return this.#kinds[this.around(index) & 255] >> 4;
  }

  /** The directions, as bits, that a wall makes worth turning to after a step in `heading` onto a position. */
  forcedTurns(around: number, heading: number): number {
    const right = (heading + 1) & 3;
    const back = (heading + 2) & 3;
    const left = (heading + 3) & 3;
    const lacks = (direction: number): number => (~around >> direction) & 1;
    if (this.cutsCorners) {
      // The diagonal that passes a wall at the side, or one behind a diagonal step.
      return (
        around &
        ((heading < 4 ? lacks(right) << (4 + heading) : lacks(back) << (4 + right)) | (lacks(left) << (4 + left)))
      );
    }
    if (heading > 3) return 0;
    // A side that has just opened, and the diagonal between it and straight on.
    return around & ((lacks(4 + right) * ((1 << right) | (16 << heading))) | (lacks(4 + back) * (17 << left)));
  }

  /** The bit of a position for runs towards a side. Coordinates count the border. */
  bitOf(x: number, y: number, side: number): number {
    const place = side & 1 ? this.#positions + x * this.#rows + y : y * this.#map.stride + x;
    // Runs to the left and upwards are the mirror image of the other two.
    return side & 2 ? 4 * this.#positions - 1 - place : place;
  }

  /** Twice the steps from a bit to the next stop, plus 1 if that is a corner. The first step must be legal. */
  after(bit: number): number {
    const bits = this.#bits;
    let pair = ((bit + 1) >> 5) << 1;
    let stops = bits[pair] & (-1 >>> (bit + 1));
    while (stops === 0) {
      pair += 2;
      stops = bits[pair];
    }
    const place = Math.clz32(stops);
    return (((pair << 4) + place - bit) << 1) | ((bits[pair + 1] << place) >>> 31);
  }

  #markRow(left: number, right: number, y: number): void {
    const row = y * this.#map.stride;
    for (let first = left; first < right; first += 4) {
      let around = this.around(row + first);
      // Most words lie inside walls or out in the open.
      for (let x = first; around !== 0 && around !== -1 && x < right; x++, around = (around >> 8) & 0xffffff) {
        this.#write(x, y, this.#kinds[around & 255], 1);
      }
    }
  }

  /** Gives a position's bits of the given kinds a value. */
  #write(x: number, y: number, kinds: number, value: number): void {
    const bits = this.#bits;
    for (; kinds !== 0; kinds &= kinds - 1) {
      const kind = 31 - Math.clz32(kinds & -kinds);
      const bit = this.bitOf(x, y, kind);
      const word = ((bit >> 5) << 1) + (kind >> 2);
      bits[word] = (bits[word] & ~(1 << ~bit)) | (value << ~bit);
    }
  }
}
