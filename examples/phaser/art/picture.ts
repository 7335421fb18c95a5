import { crc32, deflateSync } from 'node:zlib';

/** Pixels to draw on. Colours are `#rrggbb` or `#rrggbbaa`, and replace what was there. */
export class Picture {
  readonly #pixels: Buffer;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.#pixels = Buffer.alloc(width * height * 4);
  }

  /** Pictures of one size, side by side. */
  static row(pictures: readonly Picture[]): Picture {
    const [{ width, height }] = pictures;
    const sheet = new Picture(width * pictures.length, height);
    for (const [place, picture] of pictures.entries()) {
      for (let y = 0; y < height; y++) picture.#line(y).copy(sheet.#line(y), place * width * 4);
    }
    return sheet;
  }

  fill(colour: string, x = 0, y = 0, width = this.width, height = this.height): this {
    const pixel = Buffer.from(colour.slice(1).padEnd(8, 'f'), 'hex');
    const [left, right] = [Math.max(0, x), Math.min(this.width, x + width)];
    for (let row = y; row < Math.min(this.height, y + height); row++) this.#line(row).fill(pixel, left * 4, right * 4);
    return this;
  }

  /** Draws rows of characters. One that is not in the palette leaves its pixel alone. */
  stamp(rows: string, palette: Record<string, string>, left = 0, top = 0): this {
    for (const [y, row] of rows.trim().split(/\s+/).entries()) {
      for (const [x, key] of [...row].entries()) if (key in palette) this.fill(palette[key], left + x, top + y, 1, 1);
    }
    return this;
  }

  toPng(): Buffer {
    const lines = Array.from({ length: this.height }, (_, y) => [Buffer.of(0), this.#line(y)]);
    return Buffer.concat([
      Buffer.from('89504e470d0a1a0a', 'hex'),
      // Eight bits a channel, RGBA, not interlaced.
      chunk('IHDR', Buffer.concat([word(this.width), word(this.height), Buffer.of(8, 6, 0, 0, 0)])),
      chunk('IDAT', deflateSync(Buffer.concat(lines.flat()))),
      chunk('IEND', Buffer.of()),
    ]);
  }

  #line(y: number): Buffer {
    return this.#pixels.subarray(y * this.width * 4, (y + 1) * this.width * 4);
  }
}

function word(value: number): Buffer {
  return Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(name: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}
