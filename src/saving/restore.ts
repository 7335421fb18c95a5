import { checkInteger, checkOptions, refuse, show } from '../arguments.js';
import type { Tracked } from '../bodies/contract/body.js';
import type { Point } from '../grid/geometry.js';
import { within } from '../state/from-data.js';
import { hashOf } from '../state/hash.js';
import type { Maker } from '../state/recipe.js';
import { SNAPSHOT_VERSION, type Snapshot } from '../world/snapshot.js';
import type { Followed } from '../world/tracking.js';
import type { World } from '../world/world.js';
import { allDefinitions } from './definitions.js';
import { PARTS, readSnapshot } from './read-snapshot.js';
import { hashOfVersion1, PARTS_OF_VERSION_1, readVersion1 } from './version-1.js';

/** The code that a saved file refers to by name. */
export interface DefinitionOptions {
  /**
   * Your own behaviours, checkpoint tests and rules, as `defineBehavior`, `defineTest` and `defineRules` returned them.
   */
  readonly definitions?: readonly Maker[];
}

/** What `restoreWorld` needs besides the snapshot. */
export interface RestoreOptions extends DefinitionOptions {
  /**
   * The objects to track: keyed by the ids of their bodies, or returned by a function. With `'stand-ins'`, plain
   * objects at the saved positions are used. If one is missing, stepping the world throws.
   */
  readonly tracked?: Readonly<Record<number, Point>> | ((body: Tracked) => Point | undefined) | 'stand-ins';
}

/** Makes a new world from a snapshot. It has its own grid, and continues exactly as the saved world would have. */
export function restoreWorld(snapshot: Snapshot, options: RestoreOptions = {}): World {
  checkOptions('restoreWorld', options, ['definitions', 'tracked']);
  checkOptions('snapshot', snapshot);
  if (snapshot.format !== 'gridwits-snapshot') refuse('snapshot.format', snapshot.format, '"gridwits-snapshot"');
  if (checkInteger('snapshot.version', snapshot.version, 1) > SNAPSHOT_VERSION) {
    throw new RangeError(
      `snapshot.version is ${snapshot.version}, from a newer Gridwits; this one reads up to ${SNAPSHOT_VERSION}`,
    );
  }
  checkInteger('snapshot.simulation', snapshot.simulation, 1, 1e6);
  const makers = allDefinitions(options.definitions);
  const isFirst = snapshot.version === 1;
  checkSums(snapshot, isFirst ? PARTS_OF_VERSION_1 : PARTS, isFirst ? hashOfVersion1 : hashOf);
  checkGameIsKnown(snapshot, makers);
  const world = isFirst ? readVersion1(snapshot as never, makers) : readSnapshot(snapshot, makers);
  attach(world, options.tracked);
  return world;
}

function checkSums(snapshot: Snapshot, parts: readonly (keyof Snapshot)[], hash: (data: unknown) => string): void {
  checkOptions('snapshot.checksums', snapshot.checksums);
  for (const part of parts) {
    const sum = snapshot[part] !== undefined && within(`snapshot.${part}`, () => hash(snapshot[part]));
    if (!sum || sum !== snapshot.checksums[part]) {
      throw new RangeError(`snapshot.${part} is damaged: it does not match its checksum`);
    }
  }
}

/** A game's behaviours come with its rules, so those are the first thing to ask for. */
function checkGameIsKnown({ game }: Snapshot, makers: readonly Maker[]): void {
  const name = (game?.rules as { do?: unknown } | undefined)?.do;
  if (!game || makers.some(({ id }) => id === name)) return;
  throw new RangeError(
    `snapshot.game has the rules ${show(name)}; pass what defined them in definitions or, for a game from gridwits/games, { definitions: GAME_DEFINITIONS }`,
  );
}

/** Hands a restored world the game's objects. */
function attach(world: World, tracked: RestoreOptions['tracked'] = {}): void {
  if (tracked === 'stand-ins') return;
  if (typeof tracked !== 'function') {
    if (typeof tracked !== 'object') refuse('tracked', tracked, 'objects by id, a function or "stand-ins"');
    checkOptions(
      'tracked',
      tracked,
      world.tracked.map(({ id }) => `${id}`),
    );
  }
  const { tracking, bodies } = world.simulation;
  for (const body of world.tracked) {
    const object = typeof tracked === 'function' ? tracked(body) : tracked[body.id];
    if (object === undefined) (tracking.followed.get(bodies.slotOf(body.id)) as Followed).awaited = true;
    else within(`tracked object ${body.id}`, () => Object.assign(body, { object }));
  }
}
