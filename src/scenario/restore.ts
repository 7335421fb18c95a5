import { checkInteger, checkNumber, checkOptions, refuse } from '../arguments.js';
import { BUILT_IN_BEHAVIORS } from '../behaviors/built-in.js';
import { gridFromData } from '../grid/grid-data.js';
import { Random } from '../random.js';
import { loadBody } from '../world/body-data.js';
import type { Checkpoint } from '../world/contract.js';
import type { Rules } from '../world/define.js';
import { hashOf } from '../world/hash.js';
import { checkRecipe, fromData, type Maker, within } from '../world/recipe.js';
import { SNAPSHOT_VERSION, type Snapshot } from '../world/snapshot.js';
import { World } from '../world/world.js';

/** What a snapshot cannot hold. */
export interface RestoreOptions {
  /** Your own behaviours, checkpoint tests and rules, as `defineBehavior`, `defineTest` and `defineRules` returned them. */
  readonly definitions?: readonly Maker[];
}

const PARTS = ['world', 'grid', 'bodies', 'squads', 'checkpoints', 'game', 'frame'] as const;

/** Makes a new world, with a grid of its own, that goes on exactly as the saved one would have. */
export function restoreWorld(snapshot: Snapshot, options: RestoreOptions = {}): World {
  checkOptions('restoreWorld', options, ['definitions']);
  checkOptions('snapshot', snapshot);
  if (snapshot.format !== 'gridwits-snapshot') refuse('snapshot.format', snapshot.format, '"gridwits-snapshot"');
  if (checkInteger('snapshot.version', snapshot.version, 1) > SNAPSHOT_VERSION) {
    throw new RangeError(
      `snapshot.version is ${snapshot.version}, from a newer Gridwits; this one reads up to ${SNAPSHOT_VERSION}`,
    );
  }
  checkInteger('snapshot.simulation', snapshot.simulation, 1, 1e6);
  for (const part of ['world', 'grid', 'frame', 'checksums'] as const) checkOptions(`snapshot.${part}`, snapshot[part]);
  for (const part of ['bodies', 'squads', 'checkpoints'] as const) {
    if (!Array.isArray(snapshot[part])) refuse(`snapshot.${part}`, snapshot[part], 'a list');
  }
  const makers = [...BUILT_IN_BEHAVIORS, ...checkDefinitions(options.definitions)];
  checkGameIsKnown(snapshot, makers);
  // Reading comes first because it can say what is wrong; the checksums then catch whatever damage still made sense.
  let world: World;
  try {
    world = read(snapshot, makers);
  } catch (error) {
    // Damage that no check foresaw trips the reader up, in words that mean nothing to the user.
    if ((error as Error).cause instanceof TypeError) checkSums(snapshot);
    throw error;
  }
  checkSums(snapshot);
  return world;
}

/** Whether a value is what `defineBehavior`, `defineTest` or `defineRules` returned. */
export function isMaker(value: unknown): value is Maker {
  return typeof value === 'function' && typeof (value as Maker).id === 'string';
}

/** Requires a usable value for the option `definitions`. */
export function checkDefinitions(definitions: readonly Maker[] = []): readonly Maker[] {
  if (Array.isArray(definitions) && definitions.every(isMaker)) return definitions;
  return refuse('definitions', definitions, 'a list of what defineBehavior, defineTest and defineRules return');
}

function checkSums(snapshot: Snapshot): void {
  for (const part of PARTS) {
    const sum = snapshot[part] !== undefined && within(`snapshot.${part}`, () => hashOf(snapshot[part]));
    if (!sum || sum !== snapshot.checksums[part]) {
      throw new RangeError(`snapshot.${part} is damaged: it does not match its checksum`);
    }
  }
}

/** The main entry point leaves the games out, to stay small, so their worlds need a word of advice. */
function checkGameIsKnown({ game }: Snapshot, makers: readonly Maker[]): void {
  const name = (game?.rules as { do?: unknown } | undefined)?.do;
  if ((name !== 'hunt-game' && name !== 'tank-battle') || makers.some(({ id }) => id === name)) return;
  throw new RangeError(`snapshot.game is ${name}; pass { definitions: GAME_DEFINITIONS }, from gridwits/games`);
}

function read(snapshot: Snapshot, makers: readonly Maker[]): World {
  const grid = within('snapshot.grid', () => gridFromData(snapshot.grid));
  const { tick, tickRate, tileSize, origin, random, lastId, edited } = snapshot.world;
  const world = within('snapshot.world', () => new World(grid, { tickRate, tileSize, origin }));
  const { simulation } = world;
  const { clock } = simulation;
  clock.tick = clock.now = checkInteger('snapshot.world.tick', tick, 0);
  simulation.random = within('snapshot.world.random', () => new Random(random));
  simulation.road.debt = snapshot.world.trafficDebt;
  if (edited) simulation.seenVersion = -1;

  for (const [index, body] of snapshot.bodies.entries()) {
    within(`snapshot.bodies[${index}]`, () => loadBody(simulation, body, makers));
  }
  for (const bot of simulation.walkers.list) {
    const ahead = world.bot(bot.queuedOn);
    if (ahead) simulation.legs.queue(bot, ahead as typeof bot);
    else if (bot.queuedOn !== 0) refuse(`the bot ahead of bot ${bot.id} in snapshot.bodies`, bot.queuedOn, 'a bot');
  }
  simulation.lastId = checkInteger('snapshot.world.lastId', lastId, simulation.lastId);
  for (const [index, checkpoint] of snapshot.checkpoints.entries()) {
    const place = `snapshot.checkpoints[${index}]`;
    within(place, () => world.checkpoints.add(fromData(checkpoint, 'checkpoint', makers) as Checkpoint));
  }
  within('snapshot.squads', () => {
    for (const [key, memory] of snapshot.squads) {
      const squad = simulation.squads.get(key) ?? refuse('a squad', key, 'one that has bots');
      squad.memory = fromData(memory, 'memory');
    }
  });
  if (snapshot.game) {
    const recipe = fromData(snapshot.game.rules, 'snapshot.game.rules', makers) as Rules;
    checkRecipe('snapshot.game.rules', recipe, 'start', 'rules');
    world.rules = { recipe, state: fromData(snapshot.game.state, 'snapshot.game.state') ?? undefined };
  }
  within('snapshot.frame', () => {
    const { leftover, lag, objects } = snapshot.frame;
    world.leftover = checkNumber('leftover', leftover, 0, 1);
    clock.lag = checkNumber('lag', lag, 0, 1);
    for (const [index, tracker] of simulation.trackers.list.entries()) {
      const [x, y, jumping] = fromData(objects[index], 'objects') as [number, number, boolean];
      tracker.object = { x, y };
      tracker.jumping = jumping;
    }
  });
  return world;
}
