import { DIRECTIONS, type Direction, type Point, type Size, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Body, Checkpoint } from '../world/contract.js';
import type { Surface } from './surface.js';

function angleOf(direction: Direction): number {
  const number = DIRECTIONS.indexOf(direction);
  return Math.atan2(STEP_Y[number], STEP_X[number]);
}

/** The cells that a body goes through, by its top-left corner. */
export interface Trail {
  readonly points: readonly Point[];
  readonly size: Size;
}

/** Draws lines through the centres of bodies, each with a dot at its end. `width` is in cells. */
export function drawTrails(surface: Surface, trails: readonly Trail[], color: string, width: number): void {
  surface.draw((context, { pixels }) => {
    const drawn = trails.filter(({ points }) => points.length > 1);
    context.strokeStyle = context.fillStyle = color;
    context.lineWidth = Math.max(width, (width * 12) / pixels);
    context.beginPath();
    for (const { points, size } of drawn) {
      context.moveTo(points[0].x + size.width / 2, points[0].y + size.height / 2);
      for (const { x, y } of points) context.lineTo(x + size.width / 2, y + size.height / 2);
    }
    context.stroke();
    context.beginPath();
    for (const { points, size } of drawn) {
      const { x, y } = points[points.length - 1];
      context.moveTo(x + size.width / 2, y + size.height / 2);
      context.arc(x + size.width / 2, y + size.height / 2, context.lineWidth * 1.4, 0, 2 * Math.PI);
    }
    context.fill();
  });
}

/** Draws an arrow for each checkpoint: doubled for one role, and ringed with dashes where it has a test. */
export function drawCheckpoints(
  surface: Surface,
  checkpoints: Iterable<Checkpoint>,
  size: Size,
  colorOf: (checkpoint: Checkpoint) => string,
): void {
  surface.draw((context, { left, top, right, bottom, pixels }) => {
    context.lineWidth = Math.max(0.09, 1 / pixels);
    for (const checkpoint of checkpoints) {
      const { at, direction, role, test } = checkpoint;
      if (at.x + size.width <= left || at.x >= right || at.y + size.height <= top || at.y >= bottom) continue;
      context.save();
      context.translate(at.x + size.width / 2, at.y + size.height / 2);
      context.rotate(angleOf(direction));
      context.strokeStyle = colorOf(checkpoint);
      context.beginPath();
      for (const tip of role === undefined ? [0.13] : [0.02, 0.24]) {
        context.moveTo(tip - 0.19, -0.19);
        context.lineTo(tip, 0);
        context.lineTo(tip - 0.19, 0.19);
      }
      context.stroke();
      context.globalAlpha *= 0.55;
      context.lineWidth /= 1.6;
      context.setLineDash(test ? [0.1, 0.16] : []);
      context.beginPath();
      context.arc(0, 0, 0.42, 0, 2 * Math.PI);
      context.stroke();
      context.restore();
    }
  });
}

/** Outlines bodies, with a line from the centre the way that each faces. */
export function drawBodies(surface: Surface, bodies: Iterable<Body>, colorOf: (body: Body) => string): void {
  surface.draw((context, { left, top, right, bottom, pixels }) => {
    context.lineWidth = Math.max(0.07, 1 / pixels);
    for (const body of bodies) {
      const { x, y, width, height } = body.bounds;
      if (x > right || y > bottom || x + width < left || y + height < top) continue;
      const angle = angleOf(body.facing);
      context.strokeStyle = colorOf(body);
      context.beginPath();
      context.rect(x + 0.08, y + 0.08, width - 0.16, height - 0.16);
      context.moveTo(x + width / 2, y + height / 2);
      context.lineTo(x + (width / 2) * (1 + Math.cos(angle)), y + (height / 2) * (1 + Math.sin(angle)));
      context.stroke();
    }
  });
}
