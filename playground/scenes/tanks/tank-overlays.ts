// Tanks take one step at a time and see along their guns, so the usual overlays for routes and sight say nothing of
// them.

import type { Bot, Checkpoint, Field, Grid, Point, Side } from 'gridwits';
import { type TankTeam, viewBattle } from 'gridwits/games';
import { box, disc, line } from '../../art/pen.js';
import { drawAt, type Frame } from '../../view/frame.js';

const AHEAD: Readonly<Record<Side, Point>> = {
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  up: { x: 0, y: -1 },
};
const SIDES = Object.keys(AHEAD) as Side[];

const moved = ({ x, y }: Point, side: Side, cells = 1): Point => ({
  x: x + AHEAD[side].x * cells,
  y: y + AHEAD[side].y * cells,
});

/** The way down a wave. Like a tank, it goes straight on where two ways are as good. */
function wayDown(wave: Field, grid: Grid, { next, facing }: Bot): Point[] {
  const distanceAt = ({ x, y }: Point): number => (grid.contains(x, y) ? wave.distanceAt(x, y) : Infinity);
  const cells = [next];
  for (let here = next, heading = facing as Side; ; ) {
    const best = wave.next(here.x, here.y);
    if (!best) return cells;
    const isAsGood = (side: Side): boolean => distanceAt(moved(here, side)) === distanceAt(best);
    heading = [heading, ...SIDES].find(isAsGood) ?? heading;
    here = isAsGood(heading) ? moved(here, heading) : best;
    cells.push(here);
  }
}

/** The way of a tank that keeps its direction until its counter runs out or a wall stops it. */
function wayAhead({ next, facing, finder, memories }: Bot): Point[] {
  const courses = memories.map(({ memory }) => memory as { direction?: string; counter?: number } | undefined);
  const moves = courses.find((course) => course?.direction === facing)?.counter ?? 1;
  const cells = [next];
  for (let move = 1; move < moves; move++) {
    const cell = moved(next, facing as Side, move);
    if (!finder.grid.contains(cell.x, cell.y) || !finder.fits(cell)) break;
    cells.push(cell);
  }
  return cells;
}

/** The cells that a tank means to drive through, as far as it has made up its mind. */
function routeOfTank(tank: Bot, waves: Readonly<Record<TankTeam, { readonly wave: Field }>>): Point[] {
  const [own, enemy] = tank.team === 'red' ? [waves.red, waves.blue] : [waves.blue, waves.red];
  const { doing, finder, role, target, next } = tank;
  if (doing === 'returning') return wayDown(own.wave, finder.grid, tank);
  if (doing === 'following the wave' || (doing === 'digging' && role === 'attacker')) {
    return wayDown(enemy.wave, finder.grid, tank);
  }
  if (doing === 'wandering') return wayAhead(tank);
  const path = doing === 'intercepting' && target ? finder.findPath(next, target.cell) : undefined;
  return path?.status === 'found' ? [...path.waypoints] : [next];
}

export function drawTankRoutes({ pen, palette, run }: Frame, tanks: readonly Bot[]): void {
  const { teams } = viewBattle(run.world);
  for (const tank of tanks) {
    const color = `${palette.colorSets[tank.team === 'red' ? 'red' : 'blue'].main}c0`;
    const places = [tank.bounds, ...routeOfTank(tank, teams)].flatMap(({ x, y }) => [x + 1, y + 1]);
    line(pen, color, 0.14, places);
    disc(pen, color, places[places.length - 2], places[places.length - 1], 0.22);
  }
}

/** The cells from a tank's edge to the first thing that would stop its shell. */
function reachOfFire(grid: Grid, cell: Point, side: Side): number {
  const { x: across, y: down } = AHEAD[side];
  const muzzle = { x: cell.x + (across > 0 ? 2 : across), y: cell.y + (down > 0 ? 2 : down) };
  const isClear = (x: number, y: number): boolean => grid.contains(x, y) && !grid.terrainAt(x, y).opaque;
  for (let reach = 0; ; reach++) {
    const { x, y } = moved(muzzle, side, reach);
    if (!isClear(x, y) || !isClear(x + Math.abs(down), y + Math.abs(across))) return reach;
  }
}

/** A tank looks along its four lines of fire. That of its gun is the brightest. */
export function drawLinesOfFire({ pen, palette, run }: Frame, tanks: readonly Bot[]): void {
  for (const { team, bounds, facing } of tanks) {
    const { main } = palette.colorSets[team === 'red' ? 'red' : 'blue'];
    const cell = { x: Math.round(bounds.x), y: Math.round(bounds.y) };
    for (const side of SIDES) {
      const end = moved(cell, side, reachOfFire(run.world.grid, cell, side));
      const [width, height] = [Math.abs(end.x - cell.x) + 2, Math.abs(end.y - cell.y) + 2];
      const [insetX, insetY] = AHEAD[side].x === 0 ? [0.4, 0] : [0, 0.4];
      const [x, y] = [Math.min(cell.x, end.x) + insetX, Math.min(cell.y, end.y) + insetY];
      box(pen, main + (side === facing ? '50' : '1c'), x, y, width - 2 * insetX, height - 2 * insetY);
    }
  }
}

/** Checkpoints that share a cell are drawn round it, so that none hides another. */
export function drawCheckpoints(frame: Frame): void {
  const stacks = new Map<string, Checkpoint[]>();
  for (const checkpoint of frame.run.world.checkpoints) {
    const key = `${checkpoint.at.x} ${checkpoint.at.y}`;
    stacks.set(key, [...(stacks.get(key) ?? []), checkpoint]);
  }
  for (const stack of stacks.values()) {
    const spread = stack.length > 1 ? 0.45 : 0;
    for (const [index, checkpoint] of stack.entries()) {
      const angle = (2 * Math.PI * index) / stack.length;
      const shift = { x: -Math.cos(angle) * spread, y: Math.sin(angle) * spread };
      drawAt(frame, shift, 0, 1, () => frame.overlays.checkpoints([checkpoint], { size: 2 }));
    }
  }
}
