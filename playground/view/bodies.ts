import type { Body, Bot, Rect } from 'gridwits';
import { paintFigure, type Shape } from '../art/figures.js';
import type { Livery, Palette } from '../art/palette.js';
import { box, line } from '../art/pen.js';
import { type Frame, shownAt } from './frame.js';

/** How a team looks. */
export interface Uniform {
  readonly shape: Shape;
  readonly livery: keyof Palette['liveries'];
}

/** Below this many CSS pixels to a cell, the bots of a crowd are plain dots. */
const LEAST_FOR_FACES = 9;
const FEW = 200;
/** In CSS pixels. A few bots stay this large however far out the camera is, so that they can be found. */
const LEAST_SIZE = 11;

function drawFigures(frame: Frame, bodies: readonly Body[], { shape, livery }: Uniform, least: number): void {
  const { pen, view, sprites, palette, run } = frame;
  const { world } = run;
  for (const body of bodies) {
    const { x, y, width, height } = shownAt(body, world);
    if (x > view.right || y > view.bottom || x + width < view.left || y + height < view.top) continue;
    const { facing } = body;
    const across = Math.round(Math.max(least, width * view.scale));
    const down = Math.round(Math.max(least, height * view.scale));
    const sprite = sprites.get(`${shape} ${livery} ${facing}`, across, down, (tile) =>
      paintFigure(tile, shape, palette.liveries[livery], facing),
    );
    const left = Math.round(view.x + (x + width / 2) * view.scale - across / 2);
    pen.drawImage(sprite, left, Math.round(view.y + (y + height / 2) * view.scale - down / 2));
  }
}

/** Many small bots, written straight into pixels: a call to the canvas for each would cost more than their tick. */
export class Dots {
  #image: ImageData | undefined;

  draw(frame: Frame, teams: readonly { members: readonly Body[]; livery: Livery }[]): void {
    const { pen, view, run, sprites, palette } = frame;
    const { origin, tileSize } = run.world;
    // On a dense screen the dots are drawn at CSS size and enlarged.
    const shrink = Math.max(1, Math.floor(view.density));
    const scale = view.scale / shrink;
    const [width, height] = [view.right - view.left, view.bottom - view.top].map((cells) => Math.ceil(cells * scale));
    if (width <= 0 || height <= 0) return;
    if (this.#image?.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const [perX, perY] = [scale / tileSize.width, scale / tileSize.height];
    const [offsetX, offsetY] = [origin.x * perX + view.left * scale, origin.y * perY + view.top * scale];
    const gap = scale >= 3 ? 1 : 0;
    for (const { members, livery } of teams) {
      const [moving, still] = palette.theme === 'dark' ? [livery.light, livery.main] : [livery.main, livery.dark];
      const colors = [moving, still].map(toPixel);
      for (const body of members) {
        const across = Math.max(1, Math.round(body.size.width * scale) - gap);
        const down = Math.max(1, Math.round(body.size.height * scale) - gap);
        const left = Math.round(body.x * perX - offsetX - across / 2);
        const top = Math.round(body.y * perY - offsetY - down / 2);
        const color = colors[(body as Bot).state === 'moving' ? 0 : 1];
        const right = Math.min(width, left + across);
        const bottom = Math.min(height, top + down);
        for (let y = Math.max(0, top); y < bottom; y++) {
          for (let x = Math.max(0, left); x < right; x++) pixels[y * width + x] = color;
        }
      }
    }
    const sheet = sprites.get('dots', width, height, () => undefined);
    sheet.getContext('2d')?.putImageData(this.#image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(
      sheet,
      view.x + view.left * view.scale,
      view.y + view.top * view.scale,
      width * shrink,
      height * shrink,
    );
  }
}

function toPixel(color: string): number {
  const value = Number.parseInt(color.slice(1), 16);
  return 0xff000000 | ((value & 255) << 16) | (value & 0xff00) | (value >> 16);
}

/** Draws the bodies of these teams. A small team is drawn last, over any crowd. */
export function drawBodies(frame: Frame, uniforms: ReadonlyMap<string, Uniform>, dots: Dots): void {
  const { pen, view, run, palette } = frame;
  const teams = [...uniforms]
    .map(([name, uniform]) => ({ uniform, livery: palette.liveries[uniform.livery], members: run.world.team(name) }))
    .sort((one, other) => Number(other.members.length > FEW) - Number(one.members.length > FEW));
  const dotted = view.scale < LEAST_FOR_FACES * view.density ? teams.filter(({ members }) => members.length > FEW) : [];
  pen.save();
  pen.resetTransform();
  if (dotted.length > 0) dots.draw(frame, dotted);
  for (const team of teams) {
    const least = team.members.length > FEW || view.scale > 6 * view.density ? 1 : LEAST_SIZE * view.density;
    if (!dotted.includes(team)) drawFigures(frame, team.members, team.uniform, least);
  }
  pen.restore();
}

/** Corner brackets round a block. */
export function drawBrackets({ pen, view }: Frame, { x, y, width, height }: Rect, color: string): void {
  const pixel = view.density / view.scale;
  const margin = Math.max(0.14, 5 * pixel);
  const arm = Math.max(0.32, 5 * pixel);
  for (const [across, inward] of [
    [x - margin, arm],
    [x + width + margin, -arm],
  ]) {
    for (const [down, upward] of [
      [y - margin, arm],
      [y + height + margin, -arm],
    ]) {
      line(pen, color, 2 * pixel, [across + inward, down, across, down, across, down + upward]);
    }
  }
}

/** Marks the chosen bot, with a dashed line to its target and a mark on the body that it is waiting for. */
export function drawSelection(frame: Frame, bot: Bot): void {
  const { pen, view, palette, run } = frame;
  const own = shownAt(bot, run.world);
  const pixel = view.density / view.scale;
  if (bot.target) {
    const centre = ({ x, y, width, height }: Rect): number[] => [x + width / 2, y + height / 2];
    pen.setLineDash([2 * pixel, 5 * pixel]);
    line(pen, palette.ink, 1.5 * pixel, [...centre(own), ...centre(shownAt(bot.target, run.world))]);
    pen.setLineDash([]);
  }
  if (bot.waitingFor) drawBrackets(frame, shownAt(bot.waitingFor, run.world), palette.liveries.red.main);
  drawBrackets(frame, own, palette.ink);
}

/** Shows the cells that a tool would change. */
export function drawCursor({ pen, palette }: Frame, { x, y, width, height }: Rect): void {
  box(pen, `${palette.ink}30`, x, y, width, height, 0.12);
}
