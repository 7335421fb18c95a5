import type { Body, Bot, Direction, Size } from 'gridwits';
import { paintFigure, type Uniform } from '../art/figures.js';
import { blend, type Palette } from '../art/palette.js';
import { box, offscreenPen, type Pen } from '../art/pen.js';
import type { Frame } from './frame.js';

/** A picture of one bot, in the pixels of an `ImageData`. */
interface Stamp extends Size {
  readonly pixels: Int32Array;
}

/** Below this many CSS pixels to a cell, the bots of a crowd are plain dots. */
const LEAST_FOR_FACES = 7;
/** Below this many, a dense screen shows the crowd enlarged from CSS size, which takes a quarter of the work. */
const LEAST_FOR_FULL_DENSITY = 18;
const MOST_STAMP_SIDE = 1024;

function stampOf(width: number, height: number, paint: (pen: Pen) => void): Stamp {
  const pen = offscreenPen(width, height);
  pen.scale(width, height);
  paint(pen);
  return { width, height, pixels: new Int32Array(pen.getImageData(0, 0, width, height).data.buffer) };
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
  #pixels = new Int32Array(0);
  /** The stamps of one zoom and theme. */
  #stamps = { key: '', byLook: new Map<string, Stamp>() };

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
      this.#pixels = new Int32Array(this.#image.data.buffer);
    }
    const key = `${view.scale} ${view.density} ${palette.theme}`;
    if (this.#stamps.key !== key) this.#stamps = { key, byLook: new Map() };
    this.#pixels.fill(0);
    for (const { members, uniform } of teams) this.#drawTeam(frame, members, uniform, shrink);
    this.#pen.putImageData(this.#image, 0, 0);
  }

  #drawTeam(frame: Frame, members: readonly Body[], uniform: Uniform, shrink: number): void {
    const { view, run } = frame;
    const { origin, tileSize } = run.world;
    const { width, height } = this.#image as ImageData;
    const scale = view.scale / shrink;
    const hasFaces = view.scale >= LEAST_FOR_FACES * view.density;
    const [perX, perY] = [scale / tileSize.width, scale / tileSize.height];
    const [startX, startY] = [view.x / shrink - origin.x * perX, view.y / shrink - origin.y * perY];
    // Bots of one size mostly follow each other in a team, so only a change of size costs a look-up by name.
    let [across, down] = [0, 0];
    let byPose = new Map<Direction | boolean, Stamp>();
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
      this.#press(stamp, Math.floor(x - stamp.width / 2 + 0.5), Math.floor(y - stamp.height / 2 + 0.5));
    }
  }

  /** `pose` is the way that a face looks, or for a dot whether it moves. */
  #stampFor(palette: Palette, uniform: Uniform, size: Size, scale: number, pose: Direction | boolean): Stamp {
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

  /** Copies a stamp behind what is there, unless that hides it: bots that are not solid pile up by the thousand. */
  #press(stamp: Stamp, left: number, top: number): void {
    const pixels = this.#pixels;
    const { width, height } = this.#image as ImageData;
    const { pixels: source, width: across, height: down } = stamp;
    const fromX = Math.max(0, left);
    const toX = Math.min(width, left + across);
    const fromY = Math.max(0, top);
    const toY = Math.min(height, top + down);
    if (across > LEAST_FOR_FACES && fromX < toX && fromY < toY) {
      const inset = (toX - fromX) >> 2;
      const upper = (fromY + ((toY - fromY) >> 2)) * width;
      const lower = (toY - 1 - ((toY - fromY) >> 2)) * width;
      const near = fromX + inset;
      const far = toX - 1 - inset;
      // An opaque pixel has its sign bit set.
      if ((pixels[upper + near] & pixels[upper + far] & pixels[lower + near] & pixels[lower + far]) < 0) return;
    }
    for (let y = fromY; y < toY; y++) {
      let from = (y - top) * across + fromX - left;
      for (let to = y * width + fromX, end = y * width + toX; to < end; to++, from++) {
        if (pixels[to] >= 0) pixels[to] = source[from];
      }
    }
  }
}
