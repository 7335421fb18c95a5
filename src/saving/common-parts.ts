// The parts of a snapshot that every version writes alike.

import { checkInteger, checkNumber, refuse } from '../arguments.js';
import type { Checkpoint } from '../bodies/contract/checkpoints.js';
import { gridFromData } from '../grid/grid-data.js';
import { Random } from '../random.js';
import { fromData, within } from '../state/from-data.js';
import { copyOf, isPlain, type Json } from '../state/json.js';
import { checkRecipe, type Maker } from '../state/recipe.js';
import type { Rules } from '../world/define.js';
import { definitionOf } from '../world/mind.js';
import type { Snapshot } from '../world/snapshot.js';
import { World } from '../world/world.js';

export type CommonParts = Pick<Snapshot, 'world' | 'grid' | 'squads' | 'checkpoints' | 'game'> & {
  frame: Pick<Snapshot['frame'], 'leftover' | 'lag' | 'objects'>;
};

/** The saved world with no bodies in it yet. */
export function readEmptyWorld(snapshot: CommonParts, makers: readonly Maker[]): World {
  const grid = within('snapshot.grid', () => gridFromData(snapshot.grid));
  const { tick, tickRate, turnBased, tileSize, origin, projection, hexSide, random } = snapshot.world;
  const world = within(
    'snapshot.world',
    () => new World(grid, { tickRate, turnBased, tileSize, origin, projection, hexSide }),
  );
  const { simulation } = world;
  const { clock } = simulation;
  clock.tick = clock.now = checkInteger('snapshot.world.tick', tick, 0, 0x7fffffff);
  simulation.random = within('snapshot.world.random', () => new Random(random));
  for (const [index, checkpoint] of snapshot.checkpoints.entries()) {
    const place = `snapshot.checkpoints[${index}]`;
    within(place, () => world.checkpoints.add(fromData(checkpoint, 'checkpoint', makers) as Checkpoint));
  }
  if (snapshot.game) {
    const recipe = fromData(snapshot.game.rules, 'snapshot.game.rules', makers) as Rules;
    checkRecipe('snapshot.game.rules', recipe, 'start', 'rules');
    simulation.rules = { recipe, state: fromData(snapshot.game.state, 'snapshot.game.state') ?? undefined };
  }
  return world;
}

/** Reads what belongs to the bodies, once they are in the world. */
export function readRest(world: World, snapshot: CommonParts): void {
  const { bodies, minds, tracking, clock } = world.simulation;
  const newest = Math.max(world.bots.at(-1)?.id ?? 0, world.tracked.at(-1)?.id ?? 0);
  bodies.lastId = checkInteger('snapshot.world.lastId', snapshot.world.lastId, newest, 0x7fffffff);
  const squads = new Map(minds.namedSquads());
  within('snapshot.squads', () => {
    for (const [name, memory] of snapshot.squads) {
      // A behaviour may have ceased to have a shared memory since.
      const squad = squads.get(name);
      if (squad) squad.memory = fromData(memory, 'memory') ?? undefined;
    }
  });
  within('snapshot.frame', () => {
    const { leftover, lag, objects } = snapshot.frame;
    world.leftover = checkNumber('leftover', leftover, 0, 1);
    clock.lag = checkNumber('lag', lag, 0, 1);
    if (objects.length !== world.tracked.length) refuse('objects', objects, `${world.tracked.length}`);
    for (const [index, { id }] of world.tracked.entries()) {
      const [x, y, jumping] = fromData(objects[index], 'objects') as [number, number, boolean];
      const slot = bodies.slotOf(id);
      const standIn = { x: 0, y: 0 };
      tracking.setObject(slot, standIn);
      Object.assign(standIn, { x, y });
      if (jumping) tracking.noteJump(slot);
    }
  });
}

/**
 * A saved memory with the fields that its behaviour has gained since, at their defaults. `before` has the fields that
 * the memory started with when it was saved: one of those that is missing was taken out on purpose, and stays out.
 */
function withNewFields(saved: unknown, fresh: unknown, before: Json | undefined): unknown {
  if (saved === undefined) return before === undefined || before === null ? copyOf(fresh, 'memory') : saved;
  if (!isPlain(saved) || !isPlain(fresh)) return saved;
  for (const [key, value] of Object.entries(fresh)) {
    const filled = withNewFields(saved[key], value, isPlain(before) ? (before[key] as Json) : undefined);
    if (filled !== undefined) saved[key] = filled;
  }
  return saved;
}

/** Gives every memory the fields that its behaviour has gained. `fields` is as in a snapshot's `memories`. */
export function addNewFields({ simulation }: World, fields: Snapshot['memories']['fields']): void {
  const { bodies, minds } = simulation;
  const before = (key: string, part: number): Json | undefined => (fields[key] as Json[] | undefined)?.[part];
  const fresh = new Map<unknown, unknown>();
  for (const { id } of bodies.bots.items) {
    const slot = bodies.slotOf(id);
    for (const [place, mind] of minds.mind[slot].all.entries()) {
      if (!mind.definition.memory) continue;
      if (!fresh.has(mind)) fresh.set(mind, mind.definition.memory(mind.options));
      const [list, index] = place === 0 ? [minds.memory, slot] : [minds.nested[slot] as unknown[], place - 1];
      list[index] = withNewFields(list[index], fresh.get(mind), before(mind.key, 0));
    }
  }
  for (const [, squad] of minds.namedSquads()) {
    const { settings, key } = squad.behavior;
    squad.memory = withNewFields(squad.memory, definitionOf(squad.behavior).shared?.(settings), before(key, 1));
  }
}
