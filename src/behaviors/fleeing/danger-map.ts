import type { Decision } from '../../bodies/contract/behavior.js';
import type { Body } from '../../bodies/contract/body.js';
import type { Intent } from '../../bodies/contract/intent.js';
import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Rect } from '../../grid/geometry.js';
import type { Grid } from '../../grid/grid.js';
import { blockOf, cellsOf, checkName, gapBetween, neighborOf, rangeBetween } from '../../toolkit/index.js';
import { membersAround } from '../shared/nearby.js';
import { openDirections } from '../shared/open-directions.js';

/**
 * By the distance in squares, or in steps on hexes: 100 on the hunter, 50 within one cell and 10 within two, added up.
 */
const DANGER = [160, 60, 10];
const REACH = DANGER.length - 1;

function dangerOf(grid: Grid, hunter: Rect, place: Rect): number {
  if (grid.layout !== 'square') return DANGER[rangeBetween(grid, hunter, place)] ?? 0;
  const { x, y } = gapBetween(grid, hunter, place);
  return DANGER[Math.max(Math.abs(x), Math.abs(y))] ?? 0;
}

function huntersOf(world: WorldView, team: string): Body[] {
  return world.team(checkName('team', team)).filter(({ onMap }) => onMap);
}

/**
 * Returns the danger from a team on every cell, row by row, as `flee({ method: 'danger-map' })` sees it. Each member
 * adds 100 to its own cells, 50 to cells one away and 10 to cells two away, ignoring walls.
 */
export function dangerMap(world: WorldView, team: string): Uint32Array {
  const { grid } = world;
  const dangers = new Uint32Array(grid.width * grid.height);
  for (const hunter of huntersOf(world, team).map(blockOf)) {
    const { x, y, width, height } = hunter;
    const reach = { x: x - REACH, y: y - REACH, width: width + 2 * REACH, height: height + 2 * REACH };
    // On a small map that wraps, the reach may come round to a cell twice.
    const cells = new Map(cellsOf(grid, reach).map((cell) => [cell.y * grid.width + cell.x, cell]));
    for (const [index, { x, y }] of cells) dangers[index] += dangerOf(grid, hunter, { x, y, width: 1, height: 1 });
  }
  return dangers;
}

/** Takes the open direction of least danger, and keeps the present one on a tie. It does not apply with no hunters. */
export function fleeByDangerMap(decision: Decision, team: string): Intent | undefined {
  const { bot, world, random } = decision;
  const { grid } = world;
  const hasHunters = world.team(team).some((body) => body.onMap && body !== bot);
  const open = openDirections(decision);
  if (!hasHunters || open.length === 0) return undefined;
  const own = blockOf(bot);
  const blocks = membersAround(world, bot, team, REACH + 1).map(blockOf);
  const dangers = open.map((direction) => {
    const place = { ...own, ...neighborOf(grid, own, direction) };
    return blocks.reduce((sum, hunter) => sum + dangerOf(grid, hunter, place), 0);
  });
  const least = Math.min(...dangers);
  const safest = open.filter((_, index) => dangers[index] === least);
  return { step: safest.includes(bot.facing) ? bot.facing : random.pick(safest), doing: 'fleeing' };
}
