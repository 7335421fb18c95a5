import * as v from 'valibot';
import { refuse } from '../arguments.js';
import type { Tracked } from '../bodies/contract/body.js';
import type { Bot } from '../bodies/contract/bot.js';
import type { Checkpoint } from '../bodies/contract/checkpoints.js';
import type { OrderOptions } from '../bodies/contract/orders.js';
import type { SpawnOptions } from '../bodies/contract/spawning.js';
import type { BotChange } from '../bodies/handles.js';
import type { Point, Rect } from '../grid/geometry.js';
import { type CellsData, type TerrainData, writeBlock, writeTerrain } from '../grid/grid-data.js';
import { Random } from '../random.js';
import { fromData } from '../state/from-data.js';
import type { Json } from '../state/json.js';
import type { Maker } from '../state/recipe.js';
import type { Input } from '../world/input.js';
import type { TrackOptions } from '../world/tracking.js';
import type { World } from '../world/world.js';
import { object } from './check-file.js';

/** One thing that the game did to a world, as JSON: a call, an edit, a use of its random numbers, or a tracked move. */
export type WorldInput =
  | Input
  | { type: 'terrain'; terrain: TerrainData }
  | ({ type: 'cells'; block: Rect; runs: [terrain: string, cells: number][] } & Omit<CellsData, 'runs'>)
  | { type: 'random'; state: number[] }
  | { type: 'move'; id: number; x: number; y: number; jump?: boolean };

/** The inputs that came while `world.tick` had one value, in order. */
export type TickInputs = [tick: number, inputs: WorldInput[]];

export const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
const anyObject = v.looseObject({});
const position = { x: v.pipe(v.number(), v.finite()), y: v.pipe(v.number(), v.finite()) };
const point = object({ x: count, y: count });
const word = v.pipe(v.number(), v.integer());
const input = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  object({ type: v.literal(type), ...entries });

const inputSchema = v.variant('type', [
  input('move', { id: count, ...position, jump: v.optional(v.boolean()) }),
  input('spawn', { options: anyObject }),
  input('track', { at: object(position), options: anyObject }),
  input('remove', { id: count }),
  input('change', { id: count, change: anyObject }),
  input('checkpoint', { checkpoint: anyObject }),
  input('clear-checkpoints', { cell: point }),
  input('noise', { cell: point, range: v.unknown(), source: count }),
  input('order', { ids: v.array(count), cell: point, options: anyObject }),
  input('turn', { ids: v.array(count) }),
  input('send', { message: v.unknown() }),
  input('terrain', { terrain: anyObject }),
  input('cells', {
    block: anyObject,
    runs: v.array(v.strictTuple([v.string(), count])),
    edges: v.optional(v.array(count)),
    links: v.optional(v.array(anyObject)),
    layers: v.optional(v.array(anyObject)),
  }),
  input('random', { state: v.strictTuple([word, word, word, word]) }),
]);

export const tickInputsSchema = v.array(
  v.strictTuple([count, v.array(inputSchema)], 'a pair of a tick and a list of inputs'),
);

/** Requires ticks that rise from `first` to `last` at most. */
export function checkTicks(name: string, entries: readonly [number, unknown][], first: number, last: number): void {
  let least = first;
  for (const [index, [tick]] of entries.entries()) {
    if (tick < least || tick > last) refuse(`the tick of ${name}[${index}]`, tick, `one from ${least} to ${last}`);
    least = tick + 1;
  }
}

/**
 * Under another version of the simulation bots walk other ways, so the cell that one was put on may be taken. It then
 * gets the nearest free one, or every later input would name the wrong body.
 */
export function makeRoom(world: World, input: WorldInput): WorldInput {
  if (input.type === 'spawn') {
    const options = input.options as { at: Json };
    return { ...input, options: { ...options, at: { near: options.at } } };
  }
  const bot = input.type === 'change' && world.bot(input.id);
  const near = input.type === 'change' && (input.change as BotChange).teleport;
  if (!bot || !near) return input;
  const { size, solid, diagonals, costs, layers, cell } = bot;
  const free =
    cell.x === near.x && cell.y === near.y ? near : world.freeCell({ near }, { size, solid, diagonals, costs, layers });
  return { ...input, change: { teleport: { ...(free ?? near) } } };
}

/** Does to a world what was done to the one that the input was taken from. */
export function applyInput(world: World, input: WorldInput, makers: readonly Maker[]): void {
  const botOf = (id: number): Bot => world.bot(id) ?? refuse('id', id, 'the id of a bot');
  switch (input.type) {
    case 'spawn':
    case 'track': {
      const { data, ...rest } = input.options as { data?: Json };
      const options = {
        ...(fromData(rest, 'options', makers) as object),
        ...(data !== undefined && { data: fromData(data, 'data') }),
      };
      if (input.type === 'spawn') world.spawn(options as SpawnOptions);
      else world.track({ ...input.at }, options as TrackOptions);
      break;
    }
    case 'remove':
      world.remove(world.body(input.id) ?? refuse('id', input.id, 'the id of a body'));
      break;
    case 'change': {
      const bot = botOf(input.id);
      // A bot's data is the user's own, and names no behaviour whatever keys it has.
      const change = fromData(input.change, 'change', 'data' in (input.change as object) ? undefined : makers);
      world.simulation.changes.apply(world.simulation.bodies.slotOf(bot.id), change as BotChange);
      break;
    }
    case 'checkpoint':
      world.checkpoints.add(fromData(input.checkpoint, 'checkpoint', makers) as Checkpoint);
      break;
    case 'clear-checkpoints':
      world.checkpoints.clear(input.cell as Point);
      break;
    case 'noise':
      world.noise(input.cell, { range: fromData(input.range, 'range') as number, source: world.body(input.source) });
      break;
    case 'order':
      world.order(input.ids.map(botOf), input.cell, input.options as OrderOptions);
      break;
    case 'turn':
      (world.simulation.turns ?? refuse('type', 'turn', 'it only in a turn-based world')).choose(input.ids);
      break;
    case 'send':
      world.send(fromData(input.message, 'message'));
      break;
    case 'terrain':
      writeTerrain(world.grid, input.terrain);
      break;
    case 'cells': {
      const { type: _, block, runs, ...rest } = input;
      writeBlock(world.grid, {
        ...block,
        ...rest,
        runs: runs.flatMap(([name, cells]) => [world.grid.codeOf(name), cells]),
      });
      break;
    }
    case 'random':
      world.simulation.random = new Random(input.state);
      break;
    case 'move': {
      const body = world.body(input.id);
      const tracked =
        body && 'object' in body ? (body as Tracked) : refuse('id', input.id, 'the id of a tracked object');
      tracked.object.x = input.x;
      tracked.object.y = input.y;
      if (input.jump) tracked.teleported();
    }
  }
}
