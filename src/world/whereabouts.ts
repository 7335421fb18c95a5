import { checkName, checkNumber } from '../arguments.js';
import type { Bodies } from '../bodies/bodies.js';
import type { Body } from '../bodies/contract/body.js';
import { SLACK } from '../bodies/overlap.js';
import { checkPosition, type Point, type Rect } from '../grid/geometry.js';
import { readPlace } from '../grid/places.js';

/** Further than any two cells are apart, and small enough to add to. */
const FAR = 1e9;

/** The bodies that overlap a block at the end of the last tick, oldest first. */
export function bodiesInside(bodies: Bodies, rect: Rect, team?: string): Body[] {
  checkPosition('rect', rect);
  if (team !== undefined) checkName('team', team);
  const { motions, geometry, size, clock } = bodies;
  const halfWidth = Math.min(checkNumber('rect.width', rect.width, 0), FAR) / 2;
  const halfHeight = Math.min(checkNumber('rect.height', rect.height, 0), FAR) / 2;
  const [x, y] = [rect.x + halfWidth, rect.y + halfHeight];
  const found: Body[] = [];
  const shift = geometry.hex ? 0.5 : 0;
  bodies.visit(rect.x, rect.y, x + halfWidth + shift, y + halfHeight + shift, team, (slot) => {
    const u = motions.placeAt(slot, clock.tick, 0);
    const v = motions.placeAt(slot, clock.tick, 1);
    // A block of hexes is one of rows and columns, whichever of them are shifted.
    const across = geometry.shortX(u - geometry.left(0, Math.floor(v)) - x);
    const down = geometry.shortY(v - geometry.top(Math.floor(u), 0) - y);
    const { width, height } = size[slot];
    const isInside =
      Math.abs(across) < halfWidth + width / 2 - SLACK && Math.abs(down) < halfHeight + height / 2 - SLACK;
    if (isInside) found.push(bodies.handle[slot]);
  });
  return found.length > 1 ? found.sort((one, other) => one.id - other.id) : found;
}

/** The bodies whose centres are within a radius of a place, nearest first. */
export function bodiesNear(bodies: Bodies, cell: Point, radius: number, team?: string): Body[] {
  const { motions, geometry, clock, grid } = bodies;
  const { x, y } = readPlace('cell', cell, grid);
  if (team !== undefined) checkName('team', team);
  const reach = Math.min(checkNumber('radius', radius, 0), FAR);
  const found: { body: Body; distance: number }[] = [];
  bodies.visit(x - reach, y - reach, x + reach, y + reach, team, (slot) => {
    const across = geometry.shortX(motions.placeAt(slot, clock.tick, 0) - x);
    const distance = geometry.distance(across, geometry.shortY(motions.placeAt(slot, clock.tick, 1) - y));
    if (distance <= radius) found.push({ body: bodies.handle[slot], distance });
  });
  return found
    .sort((one, other) => one.distance - other.distance || one.body.id - other.body.id)
    .map(({ body }) => body);
}
