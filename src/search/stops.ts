import type { MoveMap } from '../grid/move-map.js';

/**
 * Where a straight run has to stop: at a wall, or where a cheapest route may need to turn. There is one bit for each
 * position and side, laid out so that a run in any direction reads consecutive bits, 32 positions at a time.
 */
export class Stops {
  readonly #map: MoveMap;
  readonly #cutsCorners: boolean;
  readonly #rows: number;
  readonly #bits: Int32Array;
  #seen = -1;

  constructor(map: MoveMap) {
    this.#map = map;
    this.#cutsCorners = map.diagonals === 'one-corner' || map.diagonals === 'always';
    this.#rows = map.grid.height + 2;
    this.#bits = new Int32Array((map.exits.length >> 3) + 2);
  }

  /** Catches up with the map, which must itself be fresh. */
  refresh(): void {
    const { edits } = this.#map;
    if (this.#seen === edits.version) return;
    for (const { x, y, width, height } of edits.since(this.#seen)) {
      for (let row = y + 1; row <= y + height; row++) this.#markRow(x + 1, x + 1 + width, row, this.#seen < 0);
    }
    this.#seen = edits.version;
  }

  /** The directions, as bits, that a wall makes worth turning to after a step in `heading` onto a position. */
  forcedTurns(index: number, heading: number): number {
    const { exits, offsets } = this.#map;
    const open = exits[index];
    if (this.#cutsCorners) {
      // A wall at the side, or behind a diagonal step, hides the diagonal that passes it.
      const one = heading < 4 ? heading + 1 : heading + 2;
      const other = (heading + 3) & 3;
      return open & ((((~open >> (one & 3)) & 1) << (4 + ((one - 1) & 3))) | (((~open >> other) & 1) << (4 + other)));
    }
    if (heading > 3) return 0;
    // A side that has just opened, and the diagonal between it and straight on.
    const opened = open & ~exits[index - offsets[heading]];
    const one = (heading + 1) & 3;
    const other = (heading + 3) & 3;
    return (
      open & ((((opened >> one) & 1) * ((1 << one) | (16 << heading))) | (((opened >> other) & 1) * (17 << other)))
    );
  }

  /** The steps to the next stop towards a side, which must be open. Coordinates count the border. */
  stepsFrom(x: number, y: number, side: number): number {
    const bits = this.#bits;
    const from = this.#bitOf(x, y, side);
    let word = (from + 1) >> 5;
    let stops = bits[word] & (-1 >>> (from + 1));
    while (stops === 0) stops = bits[++word];
    return (word << 5) + Math.clz32(stops) - from;
  }

  #bitOf(x: number, y: number, side: number): number {
    const { stride } = this.#map;
    const place = side & 1 ? x * this.#rows + y : y * stride + x;
    return side & 2
      ? 4 * stride * this.#rows - 1 - place - (side & 1) * stride * this.#rows
      : place + side * stride * this.#rows;
  }

  #markRow(left: number, right: number, y: number, blank: boolean): void {
    const { exits, stride, diagonals } = this.#map;
    const bits = this.#bits;
    const sweeps = diagonals === 'never';
    const clear = sweeps ? 15 : 255;
    for (let x = left, index = y * stride + x; x < right; x++, index++) {
      const open = exits[index];
      if (
        blank &&
        (open === 0 || (open === clear && (!sweeps || (exits[index - stride] & exits[index + stride] & 5) === 5)))
      )
        continue;
      for (let side = sweeps ? 1 : 0; side < 4; side += sweeps ? 2 : 1) {
        const bit = this.#bitOf(x, y, side);
        if ((open & (1 << side)) === 0 || this.forcedTurns(index, side) !== 0) bits[bit >> 5] |= 0x80000000 >>> bit;
        else bits[bit >> 5] &= ~(0x80000000 >>> bit);
      }
    }
  }
}
