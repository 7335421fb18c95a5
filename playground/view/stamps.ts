import type { Size } from 'gridwits';
import { offscreenPen, type Pen } from '../art/pen.js';

/** The pixels of an `ImageData`, whose own width and height are slow to read. */
export interface Sheet extends Size {
  readonly pixels: Int32Array;
}

/** A small picture, ready to be copied many times onto sheets of one width. */
export interface Stamp extends Size {
  /** Those that are not clear, in reading order. */
  readonly pixels: Int32Array;
  /** How far into the sheet each is from the stamp's top-left corner. */
  readonly offsets: Int32Array;
  readonly columns: Int32Array;
}

/** Asking whether a smaller stamp is hidden costs as much as copying it. */
const LEAST_WORTH_HIDING = 8;

export function sheetOf({ width, height, data }: ImageData): Sheet {
  return { width, height, pixels: new Int32Array(data.buffer) };
}

/** `paint` draws it in a square from 0 to 1. */
export function stampOf(sheet: Size, { width, height }: Size, paint: (pen: Pen) => void): Stamp {
  const pen = offscreenPen(width, height);
  pen.scale(width, height);
  paint(pen);
  const { pixels } = sheetOf(pen.getImageData(0, 0, width, height));
  const painted = pixels.map((_, index) => index).filter((index) => pixels[index] !== 0);
  return {
    width,
    height,
    pixels: painted.map((index) => pixels[index]),
    offsets: painted.map((index) => Math.floor(index / width) * sheet.width + (index % width)),
    columns: painted.map((index) => index % width),
  };
}

/** Whether the middle of a stamp's place is painted all over already. An opaque pixel has its sign bit set. */
function isHidden({ pixels, width }: Sheet, stamp: Stamp, corner: number): boolean {
  const upper = corner + (stamp.height >> 2) * width + (stamp.width >> 2);
  const lower = upper + (stamp.height >> 1) * width;
  const across = stamp.width >> 1;
  return (pixels[upper] & pixels[upper + across] & pixels[lower] & pixels[lower + across]) < 0;
}

function pressClipped({ pixels, width }: Sheet, stamp: Stamp, left: number, corner: number): void {
  for (let index = 0; index < stamp.offsets.length; index++) {
    const x = left + stamp.columns[index];
    const to = corner + stamp.offsets[index];
    if (x >= 0 && x < width && to >= 0 && to < pixels.length) pixels[to] = stamp.pixels[index];
  }
}

/** Copies a stamp onto a sheet, unless others are there already: bots that are not solid pile up by the thousand. */
export function press(sheet: Sheet, stamp: Stamp, left: number, top: number): void {
  const { pixels, width, height } = sheet;
  const corner = top * width + left;
  if (left < 0 || top < 0 || left + stamp.width > width || top + stamp.height > height) {
    pressClipped(sheet, stamp, left, corner);
    return;
  }
  if (stamp.width >= LEAST_WORTH_HIDING && isHidden(sheet, stamp, corner)) return;
  const { pixels: source, offsets } = stamp;
  for (let index = 0; index < offsets.length; index++) pixels[corner + offsets[index]] = source[index];
}
