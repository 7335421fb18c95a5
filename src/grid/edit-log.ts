import type { Rect } from './geometry.js';

const CAPACITY = 1024;
const MOST_LOOKED_AT = 64;

/**
 * The latest changed blocks of a map. A reader keeps the version that it last saw and asks what came after, so the
 * map needs no list of its readers and a reader that is dropped is simply collected.
 */
export class EditLog {
  /** Rises by one with each change. */
  version = 0;
  readonly #recent: Rect[] = [];
  readonly #everything: Rect;

  constructor(width: number, height: number) {
    this.#everything = { x: 0, y: 0, width, height };
  }

  /** Notes that a block changed; with no block, that anything may have. */
  add(block: Rect = this.#everything): void {
    this.#recent[this.version++ % CAPACITY] = block;
  }

  /** Blocks that cover every change after `version`: the whole map after -1, or once the log has moved too far on. */
  since(version: number): Rect[] {
    if (version < 0 || this.version - version > CAPACITY) return [this.#everything];
    const { width, height } = this.#everything;
    const blocks: Rect[] = [];
    let area = 0;
    for (let next = version; next < this.version; next++) {
      const block = this.#recent[next % CAPACITY];
      area += block.width * block.height;
      if (area >= width * height) return [this.#everything];
      blocks.push(block);
    }
    return blocks;
  }

  /** Whether a change after `version` may have reached these cells, edges included. Long ago counts as yes. */
  touches(version: number, left: number, top: number, right: number, bottom: number): boolean {
    for (let next = version; next < this.version; next++) {
      const { x, y, width, height } = this.#recent[next % CAPACITY];
      if (x <= right && y <= bottom && x + width > left && y + height > top) return true;
      if (this.version - next > MOST_LOOKED_AT) return true;
    }
    return false;
  }
}
