import type { Point, Size } from '../grid/geometry.js';

/** The 2D context of a canvas, on a page or off it. */
export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The cells that the canvas shows. `right` and `bottom` are just outside. */
export interface Visible {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  /** The canvas's pixels to a cell. */
  readonly pixels: number;
}

/** A wash reads at most about this many cells; further out, one cell stands for its neighbours. */
const MOST_SAMPLES = 1 << 17;

/** Lets an overlay draw in cells, whatever camera the context has, and skip what is out of view. */
export class Surface {
  readonly context: Context2D;
  readonly #map: Size;
  readonly #tile: Size;
  readonly #origin: Point;
  #scratch: { context: OffscreenCanvasRenderingContext2D; image: ImageData } | undefined;

  constructor(context: Context2D, map: Size, tile: Size, origin: Point) {
    this.context = context;
    this.#map = map;
    this.#tile = tile;
    this.#origin = origin;
  }

  /** Runs `paint` with one unit to a cell, and leaves the context as it was. */
  draw(paint: (context: Context2D, visible: Visible) => void): void {
    const { context } = this;
    context.save();
    try {
      context.transform(this.#tile.width, 0, 0, this.#tile.height, this.#origin.x, this.#origin.y);
      context.lineCap = context.lineJoin = 'round';
      context.setLineDash([]);
      const visible = this.#visible();
      if (visible.left < visible.right && visible.top < visible.bottom) paint(context, visible);
    } finally {
      context.restore();
    }
  }

  /** Tints each cell in view with a pixel from `toPixel`; 0 leaves it clear. */
  wash(pixelAt: (x: number, y: number) => number): void {
    this.draw((context, { left, top, right, bottom }) => {
      const stride = Math.ceil(Math.sqrt(((right - left) * (bottom - top)) / MOST_SAMPLES));
      // Samples keep to one lattice, so that they do not shimmer as the camera pans.
      const [startX, startY] = [left - (left % stride), top - (top % stride)];
      const [width, height] = [Math.ceil((right - startX) / stride), Math.ceil((bottom - startY) / stride)];
      const scratch = this.#scratchOf(width, height);
      const pixels = new Uint32Array(scratch.image.data.buffer);
      for (let y = startY, index = 0; y < bottom; y += stride) {
        for (let x = startX; x < right; x += stride) pixels[index++] = pixelAt(x, y);
      }
      scratch.context.putImageData(scratch.image, 0, 0);
      context.imageSmoothingEnabled = false;
      const [across, down] = [right - startX, bottom - startY];
      context.drawImage(scratch.context.canvas, 0, 0, across / stride, down / stride, startX, startY, across, down);
    });
  }

  #scratchOf(width: number, height: number): { context: OffscreenCanvasRenderingContext2D; image: ImageData } {
    if (this.#scratch?.image.width !== width || this.#scratch.image.height !== height) {
      const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
      this.#scratch = { context, image: context.createImageData(width, height) };
    }
    return this.#scratch;
  }

  #visible(): Visible {
    const matrix = this.context.getTransform();
    const inverse = matrix.inverse();
    const { width, height } = this.context.canvas;
    const corners = [0, width].flatMap((x) => [0, height].map((y) => inverse.transformPoint({ x, y })));
    const [across, down] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return {
      left: Math.max(0, Math.floor(Math.min(...across))),
      top: Math.max(0, Math.floor(Math.min(...down))),
      right: Math.min(this.#map.width, Math.ceil(Math.max(...across))),
      bottom: Math.min(this.#map.height, Math.ceil(Math.max(...down))),
      pixels: Math.min(Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d)),
    };
  }
}
