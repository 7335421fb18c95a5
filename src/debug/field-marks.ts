import type { Field } from '../field/field.js';
import { type OverlayColors, toRamp } from './colors.js';
import type { Surface } from './surface.js';

const SHADES = 128;
/** In cells of fewer pixels than these, the marks cannot be read. */
const LEAST_FOR_NUMBERS = 13;
const LEAST_FOR_ARROWS = 14;

/** Tints cells by their distance. `far` is the distance that gets the last colour. */
export function drawHeat(surface: Surface, colors: OverlayColors, field: Field, limit: number, far: number): void {
  const ramps = [0.7, 0.6, 1].map((opacity) => toRamp(colors.heat, opacity, SHADES));
  // Rings grow wider on a large map, where single ones would be a blur.
  const ring = Math.max(1, Math.round(far / 80));
  surface.wash((x, y) => {
    const distance = Math.max(0, field.distanceAt(x, y));
    if (distance === Infinity || distance > limit) return 0;
    const ramp = ramps[distance > limit - ring ? 2 : Math.floor(distance / ring) & 1];
    return ramp[Math.min(SHADES - 1, Math.floor((distance / far) * SHADES))];
  });
}

/** Draws the way that each cell leads; in small cells, that of every few. */
export function drawArrows(surface: Surface, colors: OverlayColors, field: Field, limit: number): void {
  surface.draw((context, { left, top, right, bottom, pixels }) => {
    const stride = Math.ceil(LEAST_FOR_ARROWS / pixels);
    context.beginPath();
    for (let y = Math.ceil(top / stride) * stride; y < bottom; y += stride) {
      for (let x = Math.ceil(left / stride) * stride; x < right; x += stride) {
        const next = field.distanceAt(x, y) <= limit ? field.next(x, y) : undefined;
        if (!next) continue;
        const length = (0.11 * stride) / Math.hypot(next.x - x, next.y - y);
        const [across, down] = [(next.x - x) * length, (next.y - y) * length];
        context.moveTo(x + 0.5 - across - down * 1.4, y + 0.5 - down + across * 1.4);
        context.lineTo(x + 0.5 + across, y + 0.5 + down);
        context.lineTo(x + 0.5 - across + down * 1.4, y + 0.5 - down - across * 1.4);
      }
    }
    context.globalAlpha *= 0.5;
    context.strokeStyle = colors.ink;
    context.lineWidth = Math.max(0.06 * stride, 1 / pixels);
    context.stroke();
  });
}

/** Writes each cell's distance, to the nearest whole number. */
export function drawNumbers(surface: Surface, colors: OverlayColors, field: Field, limit: number): void {
  surface.draw((context, { left, top, right, bottom, pixels }) => {
    if (pixels < LEAST_FOR_NUMBERS) return;
    // Browsers round very small fonts up, so text is set in pixels.
    context.scale(1 / pixels, 1 / pixels);
    context.font = `500 ${Math.round(pixels * 0.46)}px Inter, system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillStyle = colors.ink;
    context.globalAlpha *= 0.85;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const distance = field.distanceAt(x, y);
        if (distance === Infinity || distance > limit) continue;
        context.fillText(`${Math.round(distance)}`, (x + 0.5) * pixels, (y + 0.53) * pixels, pixels * 0.9);
      }
    }
  });
}
