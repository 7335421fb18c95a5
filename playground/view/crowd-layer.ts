import type { Body, Bot, Direction, Size } from 'gridwits';
import { paintFigure, type Uniform } from '../art/figures.js';
import { blend, type Palette } from '../art/palette.js';
import { box, offscreenPen, type Pen } from '../art/pen.js';
import type { Frame } from './frame.js';

/** The pixels of an `ImageData`, whose own width and height are slow to read. */
interface Picture extends Size {
  readonly pixels: Int32Array;
}

/** Below this many CSS pixels to a cell, the bots of a crowd are plain dots. */
const LEAST_FOR_FACES = 7;
/** Below this many, a dense screen shows the crowd enlarged from CSS size, which takes a quarter of the work. */
const LEAST_FOR_FULL_DENSITY = 18;
const MOST_STAMP_SIDE = 1024;

const pictureOf = ({ width, height, data }: ImageData): Picture => ({
  width,
  height,
  pixels: new Int32Array(data.buffer),
});

function stampOf(width: number, height: number, paint: (pen: Pen) => void): Picture {
  const pen = offscreenPen(width, height);
  pen.scale(width, height);
  paint(pen);
  return pictureOf(pen.getImageData(0, 0, width, height));
}

/** Whether the middle of a block is painted all over already. An opaque pixel has its sign bit set. */
function isCovered({ pixels, width }: Picture, left: number, top: number, right: number, bottom: number): boolean {
  const near = left + ((right - left) >> 2);
  const far = right - 1 - ((right - left) >> 2);
  const upper = (top + ((bottom - top) >> 2)) * width;
  const lower = (bottom - 1 - ((bottom - top) >> 2)) * width;
  return (pixels[upper + near] & pixels[upper + far] & pixels[lower + near] & pixels[lower + far]) < 0;
}

/** Copies a stamp onto a sheet, unless others are there already: bots that are not solid pile up by the thousand. */
function press(sheet: Picture, stamp: Picture, x: number, y: number): void {
  const { pixels, width, height } = sheet;
  const { pixels: source, width: across, height: down } = stamp;
  const left = Math.max(0, x);
  const top = Math.max(0, y);
  const right = Math.min(width, x + across);
  const bottom = Math.min(height, y + down);
  if (left >= right || top >= bottom) return;
  if (across >= LEAST_FOR_FACES && isCovered(sheet, left, top, right, bottom)) return;
  for (let row = top; row < bottom; row++) {
    let from = (row - y) * across + left - x;
    for (let to = row * width + left, end = row * width + right; to < end; to++) {
      const pixel = source[from++];
      if (pixel !== 0) pixels[to] = pixel;
    }
  }
}

/** A dot is paler while it moves, so that jams show. */
function dotColor({ theme, liveries }: Palette, { livery }: Uniform, isMoving: boolean): string {
  const { light, main, dark } = liveries[livery];
  if (theme === 'dark') return isMoving ? light : main;
  return blend(main, dark, isMoving ? 0.4 : 1);
}

/**
 * Large teams, on a canvas of their own. Their pictures are copied straight into its pixels: a call to the canvas for
 * each bot would cost several times its tick.
 */
export class CrowdLayer {
  readonly #pen: CanvasRenderingContext2D;
  #image: ImageData | undefined;
  #sheet: Picture = { width: 0, height: 0, pixels: new Int32Array(0) };
  /** The stamps of one zoom and theme. */
  #stamps = { key: '', byLook: new Map<string, Picture>() };

  constructor(pen: CanvasRenderingContext2D) {
    this.#pen = pen;
    pen.canvas.hidden = true;
  }

  draw(frame: Frame, teams: readonly { readonly members: readonly Body[]; readonly uniform: Uniform }[]): void {
    const { canvas } = this.#pen;
    const { view, palette } = frame;
    if (canvas.hidden !== (teams.length === 0)) canvas.hidden = teams.length === 0;
    if (teams.length === 0) return;
    const shrink = view.scale < LEAST_FOR_FULL_DENSITY * view.density ? Math.max(1, Math.floor(view.density)) : 1;
    const [width, height] = [Math.ceil(view.width / shrink), Math.ceil(view.height / shrink)];
    if (this.#image?.width !== width || this.#image.height !== height) {
      Object.assign(canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#sheet = pictureOf(this.#image);
    }
    const key = `${view.scale} ${view.density} ${palette.theme}`;
    if (this.#stamps.key !== key) this.#stamps = { key, byLook: new Map() };
    this.#sheet.pixels.fill(0);
    for (const { members, uniform } of teams) this.#drawTeam(frame, members, uniform, shrink);
    this.#pen.putImageData(this.#image, 0, 0);
  }

  #drawTeam(frame: Frame, members: readonly Body[], uniform: Uniform, shrink: number): void {
    const { view, run } = frame;
    const { origin, tileSize } = run.world;
    const sheet = this.#sheet;
    const { width, height } = sheet;
    const scale = view.scale / shrink;
    const hasFaces = view.scale >= LEAST_FOR_FACES * view.density;
    const [perX, perY] = [scale / tileSize.width, scale / tileSize.height];
    const [startX, startY] = [view.x / shrink - origin.x * perX, view.y / shrink - origin.y * perY];
    // Bots of one size mostly follow each other in a team, so only a change of size costs a look-up by name.
    let [across, down] = [0, 0];
    let byPose = new Map<Direction | boolean, Picture>();
    for (const body of members) {
      const { size } = body;
      const x = startX + body.x * perX;
      if (Math.abs(x - width / 2) > (width + size.width * scale) / 2) continue;
      const y = startY + body.y * perY;
      if (Math.abs(y - height / 2) > (height + size.height * scale) / 2) continue;
      if (size.width !== across || size.height !== down) [across, down, byPose] = [size.width, size.height, new Map()];
      const pose = hasFaces ? body.facing : (body as Bot).state === 'moving';
      let stamp = byPose.get(pose);
      if (!stamp) {
        stamp = this.#stampFor(frame.palette, uniform, size, scale, pose);
        byPose.set(pose, stamp);
      }
      press(sheet, stamp, Math.floor(x - stamp.width / 2 + 0.5) | 0, Math.floor(y - stamp.height / 2 + 0.5) | 0);
    }
  }

  /** `pose` is the way that a face looks, or for a dot whether it moves. */
  #stampFor(palette: Palette, uniform: Uniform, size: Size, scale: number, pose: Direction | boolean): Picture {
    const { shape, livery } = uniform;
    const look = `${shape} ${livery} ${size.width} ${size.height} ${pose}`;
    const kept = this.#stamps.byLook.get(look);
    if (kept) return kept;
    const gap = typeof pose === 'boolean' && scale >= 3 ? 1 : 0;
    const [width, height] = [size.width, size.height].map((side) =>
      Math.min(MOST_STAMP_SIDE, Math.max(1, Math.round(side * scale) - gap)),
    );
    const stamp = stampOf(width, height, (pen) =>
      typeof pose === 'boolean'
        ? box(pen, dotColor(palette, uniform, pose), 0, 0, 1, 1)
        : paintFigure(pen, shape, palette.liveries[livery], pose),
    );
    this.#stamps.byLook.set(look, stamp);
    return stamp;
  }
}
