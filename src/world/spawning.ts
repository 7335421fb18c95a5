import { checkBoolean, checkName, checkNumber, checkOptions, refuse } from '../arguments.js';
import type { Behavior } from '../bodies/contract/bot.js';
import type { SpawnOptions } from '../bodies/contract/spawning.js';
import { directionNumber } from '../bodies/handles.js';
import { checkBodySize, type Mover } from '../bodies/mover.js';
import { MOVER_OPTIONS } from '../graph/mover.js';
import { checkCell, type Point, type Size } from '../grid/geometry.js';
import type { MovementDefinition } from '../movement/movement.js';
import { checkSenses } from '../senses/options.js';
import { copyOf, toData } from '../state/json.js';
import { checkRecipe } from '../state/recipe.js';
import { checkBehavior } from './define.js';
import type { Parts } from './parts.js';

const MAX_SPEED = 1e6;
export const SPAWN_OPTIONS: readonly string[] = [
  ...'at team role speed solid facing behavior senses data movement'.split(' '),
  ...MOVER_OPTIONS,
];

/** What decides where a body can be. */
export interface Shape {
  readonly mover: Mover;
  readonly size: Size;
  readonly solid: boolean;
  /** Whether it may be put on top of solid bodies, from which it then parts. */
  readonly squeezes?: boolean;
}

export const checkSpeed = (speed: unknown): number => checkNumber('speed', speed, 0, MAX_SPEED);

/** A bot with no role has none in its column. */
export const checkRole = (role: unknown): string | undefined => (role === '' ? undefined : checkName('role', role));

/** Requires JSON, and gives a copy of it. */
export function checkData(data: unknown): unknown {
  toData(data, 'data');
  return copyOf(data, 'data');
}

export function shapeOf({ bodies }: Parts, given: SpawnOptions): Shape {
  const { movement } = given;
  if (movement !== undefined) checkRecipe('movement', movement, 'create', 'a way of moving, such as freeMovement()');
  const shaped = (movement?.definition as MovementDefinition | undefined)?.shape?.(
    movement?.settings,
    given,
    bodies.grid,
  );
  const options = shaped ?? given;
  const mover = bodies.movers.get(options);
  const size = checkBodySize(options.size ?? 1);
  const isWhole = size.width === mover.size.width && size.height === mover.size.height;
  return {
    mover,
    size: isWhole ? mover.size : size,
    solid: checkBoolean('solid', options.solid ?? true),
    squeezes: !!shaped,
  };
}

function occupantOf({ movements }: Parts, { x, y }: Point, { mover, size, solid }: Shape, except: number): number {
  const node = mover.graph.nodeAt(x, y);
  return solid ? movements.occupantOf(mover.centerX(node), mover.centerY(node), size, except) : 0;
}

/** Whether a body fits at a cell and, if it is solid, meets no other. */
export function isFree(parts: Parts, cell: Point, shape: Shape): boolean {
  return shape.mover.fits(cell.x, cell.y) && occupantOf(parts, cell, shape, 0) === 0;
}

/** Requires a cell for which `isFree` holds, but for the body in the slot `except`, and gives its node. */
export function checkFree(parts: Parts, name: string, cell: Point, shape: Shape, except = 0): number {
  const { grid, id, team } = parts.bodies;
  const { mover, size } = shape;
  checkCell(name, cell, grid);
  const place = `${name} is the point (${cell.x}, ${cell.y})`;
  if (!mover.fits(cell.x, cell.y)) {
    throw new RangeError(
      `${place}, where a wall or the map's edge leaves no room for a ${size.width}×${size.height} body`,
    );
  }
  const other = shape.squeezes ? 0 : occupantOf(parts, cell, shape, except);
  if (other !== 0) throw new RangeError(`${place}, which solid body ${id[other]} of team ${team[other]} is on`);
  return mover.graph.nodeAt(cell.x, cell.y);
}

/** Checks a bot's options without changing the world, and gives a function that fills a slot with it, on a node. */
export function prepareBot(
  parts: Parts,
  options: SpawnOptions,
  usual: Behavior,
): Shape & { fill(node: number): number } {
  checkOptions('spawn', options, SPAWN_OPTIONS);
  const { bodies, minds, movements, turns } = parts;
  const { team = 'bots', role = '', speed = turns ? 1 : 4, facing = 'down', behavior = usual, movement } = options;
  // Where a diagonal is one move, the cheapest way should be the one with the fewest moves.
  const shape = shapeOf(
    parts,
    turns && (options.diagonals ?? 'never') !== 'never' ? { diagonalCost: 1, ...options } : options,
  );
  const senses = checkSenses(options.senses);
  const ownRole = checkRole(role);
  const heading = directionNumber('facing', facing);
  const data = checkData(options.data);
  checkName('team', team);
  checkSpeed(speed);
  if (turns && movement !== undefined) refuse('movement', movement?.name, 'none in a turnBased world');
  const start = minds.prepare(checkBehavior('behavior', behavior));
  const fill = (node: number): number => {
    movements.ofKind(movement);
    if (shape.mover.users === 0) shape.mover.prepare(node);
    const slot = bodies.allocate(team, shape.size, shape.solid);
    bodies.mover[slot] = shape.mover;
    bodies.speed[slot] = speed;
    bodies.heading[slot] = heading;
    bodies.doing[slot] = behavior.name;
    if (ownRole) bodies.role[slot] = ownRole;
    if (data !== undefined) bodies.data[slot] = data;
    if (movement) movements.kind[slot] = movement;
    if (senses) parts.senses.own[slot] = senses;
    start(slot);
    bodies.place(slot, node, bodies.clock.now);
    bodies.schedule.set(slot, bodies.clock.now);
    return slot;
  };
  return { fill, ...shape };
}
