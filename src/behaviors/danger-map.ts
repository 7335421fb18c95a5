import { checkName } from '../arguments.js';
import { DIRECTIONS, type Rect, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Body, Decision, Intent, WorldView } from '../world/contract.js';
import { openDirections } from './counter.js';
import { blockOf, gapBetween } from './spacing.js';

/** By the distance in squares: 100 on the hunter, 50 within one cell and 10 within two, added up. */
const DANGER = [160, 60, 10];
const REACH = DANGER.length - 1;

function dangerOf(hunter: Rect, place: Rect): number {
  const { x, y } = gapBetween(hunter, place);
  return DANGER[Math.max(Math.abs(x), Math.abs(y))] ?? 0;
}

function huntersOf(world: WorldView, team: string): Body[] {
  return world.team(checkName('team', team)).filter(({ onMap }) => onMap);
}

/**
 * The danger from a team on every cell, rows first, as `flee({ method: 'danger-map' })` sees it. Each member adds 100 to
 * its own cells, 50 to all within one and 10 to all within two, through walls.
 */
export function dangerMap(world: WorldView, team: string): Uint32Array {
  const { grid } = world;
  const dangers = new Uint32Array(grid.width * grid.height);
  for (const hunter of huntersOf(world, team).map(blockOf)) {
    for (let y = hunter.y - REACH; y < hunter.y + hunter.height + REACH; y++) {
      for (let x = hunter.x - REACH; x < hunter.x + hunter.width + REACH; x++) {
        if (grid.contains(x, y)) dangers[y * grid.width + x] += dangerOf(hunter, { x, y, width: 1, height: 1 });
      }
    }
  }
  return dangers;
}

/** Takes the open direction of least danger, and keeps the present one on a tie. It does not apply with no hunters. */
export function fleeByDangerMap(decision: Decision, team: string): Intent | undefined {
  const { bot, world, random } = decision;
  const hunters = huntersOf(world, team).filter((body) => body !== bot);
  const open = openDirections(decision);
  if (hunters.length === 0 || open.length === 0) return undefined;
  const own = blockOf(bot);
  const blocks = hunters.map(blockOf);
  const dangers = open.map((direction) => {
    const way = DIRECTIONS.indexOf(direction);
    const place = { ...own, x: own.x + STEP_X[way], y: own.y + STEP_Y[way] };
    return blocks.reduce((sum, hunter) => sum + dangerOf(hunter, place), 0);
  });
  const least = Math.min(...dangers);
  const safest = open.filter((_, index) => dangers[index] === least);
  return { step: safest.includes(bot.facing) ? bot.facing : random.pick(safest), doing: 'fleeing' };
}
