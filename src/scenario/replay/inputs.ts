import * as v from 'valibot';
import { refuse } from '../../arguments.js';
import { checkRect, type Point, type Rect } from '../../grid/geometry.js';
import type { TerrainData } from '../../grid/grid-data.js';
import { Random } from '../../random.js';
import type { Checkpoint, SpawnOptions } from '../../world/contract.js';
import type { Input } from '../../world/input.js';
import { fromData, type Maker } from '../../world/recipe.js';
import type { TrackOptions } from '../../world/tracker.js';
import type { BotChange, Walker } from '../../world/walker.js';
import type { World } from '../../world/world.js';
import { point } from '../schema.js';

/** One thing that reached a world from outside, as JSON: a call, an edit, a draw of random numbers or a move. */
export type WorldInput =
  | Input
  | { type: 'terrain'; terrain: TerrainData }
  | { type: 'cells'; block: Rect; runs: [terrain: string, cells: number][] }
  | { type: 'random'; state: number[] }
  | { type: 'move'; id: number; x: number; y: number; jump?: boolean };

/** The inputs that came while `world.tick` had one value, in order. */
export type TickInputs = [tick: number, inputs: WorldInput[]];

export const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(Number.MAX_SAFE_INTEGER));
const object = v.looseObject({});
const position = { x: v.pipe(v.number(), v.finite()), y: v.pipe(v.number(), v.finite()) };
const word = v.pipe(v.number(), v.integer());
const input = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.strictObject({ type: v.literal(type), ...entries });

const inputSchema = v.variant('type', [
  input('move', { id: count, ...position, jump: v.optional(v.boolean()) }),
  input('spawn', { options: object }),
  input('track', { at: v.strictObject(position), options: object }),
  input('remove', { id: count }),
  input('change', { id: count, change: object }),
  input('checkpoint', { checkpoint: object }),
  input('clear-checkpoints', { cell: point }),
  input('send', { message: v.unknown() }),
  input('terrain', { terrain: object }),
  input('cells', { block: object, runs: v.array(v.strictTuple([v.string(), count])) }),
  input('random', { state: v.strictTuple([word, word, word, word]) }),
]);

export const tickInputsSchema = v.array(v.strictTuple([count, v.array(inputSchema)]));

/** Requires ticks that rise from `first` to `last` at most. */
export function checkTicks(name: string, entries: readonly [number, unknown][], first: number, last: number): void {
  let least = first;
  for (const [index, [tick]] of entries.entries()) {
    if (tick < least || tick > last) refuse(`the tick of ${name}[${index}]`, tick, `one from ${least} to ${last}`);
    least = tick + 1;
  }
}

/** Writes a block as one edit, even if no cell differs: an edit that was undone still woke the bots. */
function writeCells({ grid }: World, block: Rect, runs: readonly [string, number][]): void {
  checkRect('block', block, grid);
  const { x, y, width, height } = block;
  const total = runs.reduce((sum, [, cells]) => sum + cells, 0);
  if (total !== width * height) refuse('the number of cells in runs', total, `${width * height}`);
  const codes = runs.map(([terrain]) => grid.codeOf(terrain));
  let done = 0;
  for (const [index, [, cells]] of runs.entries()) {
    for (const end = done + cells; done < end; done++) {
      grid.codes[(y + Math.floor(done / width)) * grid.width + x + (done % width)] = codes[index];
    }
  }
  grid.edits.add({ x, y, width, height });
}

/** Does to a world what was done to the one that the input was taken from. */
export function applyInput(world: World, input: WorldInput, makers: readonly Maker[]): void {
  switch (input.type) {
    case 'spawn':
      world.spawn(fromData(input.options, 'options', makers) as SpawnOptions);
      break;
    case 'track':
      world.track({ ...input.at }, fromData(input.options, 'options') as TrackOptions);
      break;
    case 'remove':
      world.remove(world.body(input.id) ?? refuse('id', input.id, 'the id of a body'));
      break;
    case 'change': {
      const bot = world.bot(input.id) ?? refuse('id', input.id, 'the id of a bot');
      world.simulation.change(bot as Walker, fromData(input.change, 'change', makers) as BotChange);
      break;
    }
    case 'checkpoint':
      world.checkpoints.add(fromData(input.checkpoint, 'checkpoint', makers) as Checkpoint);
      break;
    case 'clear-checkpoints':
      world.checkpoints.clear(input.cell as Point);
      break;
    case 'send':
      world.send(fromData(input.message, 'message'));
      break;
    case 'terrain': {
      const { name, cost, ...rest } = input.terrain;
      world.grid.defineTerrain(name, { ...rest, cost: cost ?? Infinity });
      break;
    }
    case 'cells':
      writeCells(world, input.block, input.runs);
      break;
    case 'random':
      world.simulation.random = new Random(input.state);
      break;
    case 'move': {
      const body = world.body(input.id);
      const tracked = world.tracked.find((one) => one === body) ?? refuse('id', input.id, 'the id of a tracked object');
      tracked.object.x = input.x;
      tracked.object.y = input.y;
      if (input.jump) tracked.teleported();
    }
  }
}
