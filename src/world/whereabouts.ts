import { checkNumber } from '../arguments.js';
import { checkCell, type Point, type Rect } from '../grid/geometry.js';
import type { Body } from './contract.js';
import { overlaps } from './motion.js';
import type { Simulation } from './simulation.js';
import { checkPosition } from './tracker.js';

/** The bodies that overlap a block at the end of the last tick, oldest first. */
export function bodiesInside({ clock, roster }: Simulation, rect: Rect, team?: string): Body[] {
  checkPosition('rect', rect);
  checkNumber('rect.width', rect.width, 0);
  checkNumber('rect.height', rect.height, 0);
  const { tick } = clock;
  const found: Body[] = [];
  roster.visit(rect, team, (body) => {
    if (overlaps(rect, body.size, rect.x - body.placeAt(tick, 0), rect.y - body.placeAt(tick, 1))) found.push(body);
  });
  return found.sort((one, other) => one.id - other.id);
}

/** The bodies whose centres are within a radius of a cell's centre, nearest first. */
export function bodiesNear(simulation: Simulation, cell: Point, radius: number, team?: string): Body[] {
  checkCell('cell', cell, simulation.grid);
  const reach = Math.min(checkNumber('radius', radius, 0), 1e9);
  const squared = ({ bounds }: Body): number => {
    const x = bounds.x + bounds.width / 2 - cell.x - 0.5;
    const y = bounds.y + bounds.height / 2 - cell.y - 0.5;
    return x * x + y * y;
  };
  return bodiesInside(
    simulation,
    { x: cell.x - reach, y: cell.y - reach, width: 2 * reach + 1, height: 2 * reach + 1 },
    team,
  )
    .map((body) => ({ body, distance: squared(body) }))
    .filter(({ distance }) => distance <= radius * radius)
    .sort((one, other) => one.distance - other.distance)
    .map(({ body }) => body);
}
