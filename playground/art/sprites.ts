import { offscreenPen, type Pen } from './pen.js';

const MOST_KEPT = 600;

/** Pictures that are drawn once at the size at which they are shown, and then only copied. */
export class Sprites {
  readonly #kept = new Map<string, OffscreenCanvas>();

  /** The picture of this name at this size in pixels. `paint` draws it in a square from 0 to 1. */
  get(name: string, width: number, height: number, paint: (pen: Pen) => void): OffscreenCanvas {
    const key = `${name} ${width} ${height}`;
    const kept = this.#kept.get(key);
    if (kept) return kept;
    if (this.#kept.size === MOST_KEPT) this.#kept.clear();
    const pen = offscreenPen(width, height);
    pen.scale(width, height);
    paint(pen);
    this.#kept.set(key, pen.canvas);
    return pen.canvas;
  }
}
