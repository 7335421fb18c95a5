import type { Checkpoints } from '../bodies/contract/checkpoints.js';
import type { Point } from '../grid/geometry.js';
import { type GridData, gridToData } from '../grid/grid-data.js';
import type { Projection, ProjectionOptions } from '../grid/projection.js';
import { type Alias, findAliases, type Root } from '../state/aliases.js';
import { Column, hashOf } from '../state/hash.js';
import { isPlain, type Json, mapData, toData } from '../state/json.js';
import { GridHash } from './grid-hash.js';
import type { Simulation } from './simulation.js';

/** The layout of a snapshot. A release opens every earlier one. */
export const SNAPSHOT_VERSION = 2;

/** The version of the simulation's rules. It goes up when a release changes what bots do for the same inputs. */
export const SIMULATION_VERSION = 2;

/** A whole world as JSON. Store it unchanged: it has checksums, so an edited snapshot is refused. */
export interface Snapshot {
  format: 'gridwits-snapshot';
  /** The version of the snapshot format. */
  version: number;
  /** The version of the rules by which its world ran. */
  simulation: number;
  world: { tick: number; tickRate: number; random: number[]; lastId: number; turnBased?: boolean } & ProjectionOptions;
  grid: GridData;
  /** The map as the bots last saw it, if it has been edited since. */
  seen: GridData | null;
  /** The bodies' columns by name. */
  bodies: Record<string, Json>;
  /** Other state of the world, such as the queue of searches. */
  records: Record<string, Json>;
  squads: [string, Json][];
  checkpoints: Json[];
  game: { rules: Json; state: Json } | null;
  /** Which places in memories refer to the same object, and the fields that each behaviour's memory started with. */
  memories: { aliases: Alias[]; fields: Record<string, Json> };
  /** State that belongs to no tick: the time that `update` has carried over, and tracked objects' latest moves. */
  frame: { leftover: number; lag: number; objects: Json[]; trails: number[]; trailed: number[][] };
  checksums: Record<string, string>;
}

/** The places that hold the state of users' code, in an order that a restored world has too. */
export function* rootsOf({ bodies, minds, rules }: Simulation): Iterable<Root> {
  for (let slot = 1; slot < bodies.columns.count; slot++) {
    if (minds.memory[slot] !== undefined || minds.nested[slot]) yield* minds.rootsOf(slot);
    if (!isBlank(bodies.data[slot])) yield [bodies.data, slot];
  }
  for (const [, squad] of minds.namedSquads()) yield [squad, 'memory', squad.behavior.settings];
  if (rules) yield [rules, 'state', rules.recipe.settings];
}

/** Reading `bot.data` makes an empty object, which must count as none. */
export const isBlank = (data: unknown): boolean =>
  data === undefined || (isPlain(data) && Object.keys(data).length === 0);

/** The keys of an object literal, and of those in it. */
function fieldsOf(value: unknown): Json {
  if (!isPlain(value)) return value === undefined ? null : 0;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fieldsOf(item)]));
}

function columnToData(value: unknown, place: string): unknown {
  if (!(value instanceof Column)) return toData(value, place);
  const { numbers } = value;
  const list: Json[] = [];
  for (let slot = 0; slot < numbers.length; slot++)
    list.push(numbers[slot] - numbers[slot] === 0 ? numbers[slot] + 0 : `${numbers[slot]}`);
  return list;
}

/** The options of a projection as JSON. A user may have given an engine's own vectors for points and sizes. */
function plainView({ tileSize = 1, projection, hexSide }: ProjectionOptions, made: Projection): ProjectionOptions {
  const plain = (value: unknown): unknown =>
    typeof value === 'object' ? { x: (value as Point).x, y: (value as Point).y } : value;
  const tile = typeof tileSize === 'number' ? tileSize : made.tileSize;
  return mapData({ tileSize: tile, origin: made.origin, projection, hexSide }, 'World', plain) as ProjectionOptions;
}

/** Hashes and saves one world. Both read the same state, so neither can leave out what the other covers. */
export class Saver {
  readonly #simulation: Simulation;
  readonly #checkpoints: Checkpoints;
  readonly #view: ProjectionOptions;
  readonly #gridHash: GridHash;
  #seenHash: GridHash | undefined;

  constructor(simulation: Simulation, checkpoints: Checkpoints, view: ProjectionOptions) {
    this.#simulation = simulation;
    this.#checkpoints = checkpoints;
    this.#view = plainView(view, simulation.projection);
    this.#gridHash = new GridHash(simulation.bodies.grid);
  }

  hash(): string {
    return this.#read((state) => hashOf([state, this.#gridHash.take(), this.#hashOfSeen()]));
  }

  snapshot(leftover: number): Snapshot {
    const simulation = this.#simulation;
    const { bodies, tracking, clock, seen } = simulation;
    const { trails, trailed, trail } = bodies.motions;
    const parts = {
      ...(this.#read((state) => mapData(state, 'snapshot', columnToData)) as Snapshot),
      grid: gridToData(bodies.grid),
      seen: this.#hashOfSeen() ? gridToData(seen) : null,
      memories: { aliases: findAliases(rootsOf(simulation)), fields: this.#fields() },
      frame: {
        leftover,
        lag: clock.lag,
        objects: Array.from(tracking.followed.values(), ({ object, jumping }) =>
          toData([object.x, object.y, jumping], 'object'),
        ),
        trails: trails.slice(),
        trailed: trailed.map((slot) => [slot, trail[slot]]),
      },
    };
    const checksums = Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, hashOf(part)]));
    return Object.assign(
      { format: 'gridwits-snapshot', version: SNAPSHOT_VERSION, simulation: SIMULATION_VERSION },
      parts,
      { checksums },
    );
  }

  /** Hands a reader all that decides the world's future but for the map, where it lies. */
  #read<Result>(reader: (state: object) => Result): Result {
    const { bodies, clock, random, routes, minds, rules, turns } = this.#simulation;
    if (clock.inside) throw new Error('hash and snapshot may not be called from a behaviour or from rules');
    bodies.show();
    const columns = bodies.columns.state();
    const data =
      (columns['body.data'] as unknown[] | undefined)?.map((value) => (isBlank(value) ? undefined : [value])) ?? [];
    while (data.length > 0 && data.at(-1) === undefined) data.pop();
    const { tick, tickRate } = clock;
    const state = {
      world: {
        tick,
        tickRate,
        ...(turns && { turnBased: true }),
        ...this.#view,
        random: random.state,
        lastId: bodies.lastId,
      },
      bodies: { ...columns, 'body.data': data.length > 0 ? data : undefined },
      records: { ...bodies.columns.recordState(), searches: routes.queue.state },
      squads: minds.namedSquads().map(([name, { memory }]) => [name, memory]),
      checkpoints: [...this.#checkpoints],
      game: rules ? { rules: rules.recipe, state: rules.state ?? null } : null,
    };
    try {
      return reader(state);
    } catch (error) {
      this.#blame();
      throw error;
    }
  }

  /** Names the state that is not JSON. */
  #blame(): void {
    const { bodies, minds, rules } = this.#simulation;
    for (const { id, data, memories } of bodies.bots.items) {
      for (const { behavior, memory } of memories) toData(memory, `the memory of ${behavior} in bot ${id}`);
      toData(data, `the data of bot ${id}`);
    }
    for (const [name, { memory }] of minds.namedSquads()) toData(memory, `the shared memory of ${name}`);
    toData(rules?.state, `the state of ${rules?.recipe.name}`);
  }

  /** Undefined unless the map differs from what the bots last took in. */
  #hashOfSeen(): string | undefined {
    const { seen, seenVersion, bodies } = this.#simulation;
    if (seenVersion === bodies.grid.version) return undefined;
    this.#seenHash ??= new GridHash(seen);
    return this.#seenHash.take() === this.#gridHash.take() ? undefined : this.#seenHash.take();
  }

  #fields(): Snapshot['memories']['fields'] {
    const fields: Snapshot['memories']['fields'] = {};
    for (const mind of new Set(this.#simulation.minds.mind)) {
      for (const { key, options, definition } of mind?.all ?? []) {
        const { memory, shared } = definition;
        if (memory || shared) fields[key] ??= [fieldsOf(memory?.(options)), fieldsOf(shared?.(options))];
      }
    }
    return fields;
  }
}
