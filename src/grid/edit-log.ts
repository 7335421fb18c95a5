import type { Rect } from './geometry.js';

const CAPACITY = 1024;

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

  /** Blocks that cover every change after `version`: the whole map, once the log has moved too far on. */
  since(version: number): Rect[] {
    const { width, height } = this.#everything;
    const blocks: Rect[] = [];
    let area = 0;
    for (let next = version; next < this.version; next++) {
      const block = this.#recent[next % CAPACITY];
      area += block.width * block.height;
      if (area >= width * height || this.version - version > CAPACITY) return [this.#everything];
      blocks.push(block);
    }
    return blocks;
  }
}
