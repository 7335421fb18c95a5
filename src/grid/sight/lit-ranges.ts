/** The ranges of slopes in a sector that no shadow has covered yet. Both ends of a range are lit. */
export class LitRanges {
  /** The part of the present range that the row has not dealt with yet. */
  low = 0.5;
  high = 0.5;
  /** Whether a shadow of this row ends at `low`. */
  #followsShadow = false;
  /** Pairs of slopes, for this row and for the next. */
  #row: number[] = [0.5, 0.5];
  #next: number[] = [0.5, 0.5];
  #rowCount = 0;
  #nextCount = 0;
  #place = 0;

  /** Lights the whole sector. */
  reset(): void {
    this.#next[0] = 0;
    this.#next[1] = 1;
    this.#nextCount = 2;
  }

  /** Moves on to the next row, and tells whether any light reaches it. */
  nextRow(): boolean {
    const done = this.#row;
    this.#row = this.#next;
    this.#next = done;
    this.#rowCount = this.#nextCount;
    this.#nextCount = this.#place = 0;
    return this.#rowCount > 0;
  }

  /** Moves on to the row's next range, if there is one. */
  nextRange(): boolean {
    if (this.#place === this.#rowCount) return false;
    this.low = this.#row[this.#place++];
    this.high = this.#row[this.#place++];
    this.#followsShadow = false;
    return true;
  }

  /**
   * Takes out the slopes strictly between two corners. The shadows of a row come in the order of their lower slopes.
   */
  shade(depth: number, offset: number, otherDepth: number, otherOffset: number): void {
    const one = offset / depth;
    const other = otherOffset / otherDepth;
    const from = Math.min(one, other);
    const to = Math.max(one, other);
    if (from === to || to <= this.low || from >= this.high) return;
    // Two shadows of one row that touch do so at one corner, which no ray gets through.
    if (from > this.low || (from === this.low && !this.#followsShadow)) {
      this.#next[this.#nextCount++] = this.low;
      this.#next[this.#nextCount++] = from;
    }
    this.low = to;
    this.#followsShadow = true;
  }

  /** Passes what is left of the present range on to the next row. */
  keepRest(): void {
    if (this.low > this.high) return;
    this.#next[this.#nextCount++] = this.low;
    this.#next[this.#nextCount++] = this.high;
  }
}
