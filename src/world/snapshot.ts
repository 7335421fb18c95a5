import type { Point, Size } from '../grid/geometry.js';
import { type GridData, gridToData } from '../grid/grid-data.js';
import { saveBody } from './body-data.js';
import type { Checkpoints } from './contract.js';
import type { Rules } from './define.js';
import { hashOf } from './hash.js';
import { type Json, toData } from './recipe.js';
import type { Simulation } from './simulation.js';

/** The layout of a snapshot. A release opens every earlier one. */
export const SNAPSHOT_VERSION = 1;

/** Rises when a release changes what bots do, so that the same inputs would give other hashes. */
export const SIMULATION_VERSION = 1;

/** The part of a snapshot that `hash()` covers. */
export interface WorldState {
  world: {
    tick: number;
    tickRate: number;
    tileSize: Size;
    origin: Point;
    random: number[];
    lastId: number;
    edited: boolean;
    trafficDebt: number;
  };
  grid: GridData;
  bodies: Json[];
  squads: [string, Json][];
  checkpoints: Json[];
  game: { rules: Json; state: Json } | null;
}

/** A whole world as JSON. Store it as it is: its inner layout is not for editing, and its checksums say so. */
export interface Snapshot extends WorldState {
  format: 'gridwits-snapshot';
  /** The version of the layout. */
  version: number;
  /** The version of the rules by which its world ran. */
  simulation: number;
  /** What has come from outside since the last tick: the time that `update` has in hand, and where tracked objects are. */
  frame: { leftover: number; lag: number; objects: Json[] };
  checksums: Record<string, string>;
}

/** The parts of a world that are saved. */
interface Saveable {
  readonly simulation: Simulation;
  readonly checkpoints: Checkpoints;
  readonly rules: { readonly recipe: Rules; state: unknown } | undefined;
  readonly leftover: number;
}

/** All that decides a world's future. */
export function stateOf({ simulation, checkpoints, rules }: Saveable): WorldState {
  if (simulation.inside) throw new Error('hash and snapshot may not be called from a behaviour or from rules');
  const { grid, lastId, squads, seenVersion, roster } = simulation;
  const { tick, tickRate, tileSize, origin } = simulation.clock;
  return {
    world: {
      tick,
      tickRate,
      tileSize: { ...tileSize },
      origin: { ...origin },
      random: simulation.random.state,
      lastId,
      edited: seenVersion !== grid.version,
      trafficDebt: simulation.road.debt,
    },
    grid: gridToData(grid),
    bodies: [...roster.byId.values()].map(saveBody),
    squads: [...squads.keys()]
      .sort()
      .map((key) => [key, toData(squads.get(key)?.memory, `the shared memory of ${key}`)]),
    checkpoints: [...checkpoints].map((checkpoint) => toData(checkpoint, 'checkpoint')),
    game: rules
      ? { rules: rules.recipe.toJSON(), state: toData(rules.state, `the state of ${rules.recipe.name}`) }
      : null,
  };
}

export function saveWorld(world: Saveable): Snapshot {
  const { simulation, leftover } = world;
  const objects = simulation.trackers.list.map(({ object: { x, y }, jumping }) => toData([x, y, jumping], 'object'));
  const parts = { ...stateOf(world), frame: { leftover, lag: simulation.clock.lag, objects } };
  const checksums = Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, hashOf(part)]));
  return {
    format: 'gridwits-snapshot',
    version: SNAPSHOT_VERSION,
    simulation: SIMULATION_VERSION,
    ...parts,
    checksums,
  };
}
