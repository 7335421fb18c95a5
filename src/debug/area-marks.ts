import { type OverlayColors, toPixel } from './colors.js';
import type { Surface } from './surface.js';

/** In cells of fewer pixels than this, borders would hide the areas. */
const LEAST_FOR_BORDERS = 8;

/** Tints numbered areas, and draws the borders between them so that colour is not all that tells them apart. */
export function drawAreas(surface: Surface, colors: OverlayColors, areaAt: (x: number, y: number) => number): void {
  const tints = colors.areas.map((color) => toPixel(color, 0.24));
  surface.wash((x, y) => {
    const area = areaAt(x, y);
    return area >= 0 ? tints[area % tints.length] : 0;
  });
  surface.draw((context, { left, top, right, bottom, pixels }) => {
    if (pixels < LEAST_FOR_BORDERS) return;
    const above = new Float64Array(right - left).fill(-1);
    context.beginPath();
    for (let y = top; y < bottom; y++) {
      for (let x = left, before = -1; x < right; x++) {
        const area = areaAt(x, y);
        if (area >= 0 && before >= 0 && area !== before) {
          context.moveTo(x, y);
          context.lineTo(x, y + 1);
        }
        if (area >= 0 && above[x - left] >= 0 && area !== above[x - left]) {
          context.moveTo(x, y);
          context.lineTo(x + 1, y);
        }
        before = above[x - left] = area;
      }
    }
    context.globalAlpha *= 0.55;
    context.strokeStyle = colors.ink;
    context.lineWidth = Math.max(0.05, 1 / pixels);
    context.stroke();
  });
}
