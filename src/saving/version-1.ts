// Opens the snapshots of release 0.1. They list each body with its state in a fixed order. Routes and traffic's plans
// were only advice, and are worked out afresh; all else is carried over.
import { checkInteger, refuse } from '../arguments.js';
import { chase } from '../behaviors/chasing/chase.js';
import { guard } from '../behaviors/chasing/guard.js';
import type { Trail } from '../behaviors/chasing/trail.js';
import { STOPPED } from '../bodies/bodies.js';
import type { BotState, StuckReason } from '../bodies/contract/bot.js';
import type { SpawnOptions } from '../bodies/contract/spawning.js';
import { ARRIVED, GATHERED, STATES, STUCK_REASONS } from '../bodies/status.js';
import { checkCell, type Point } from '../grid/geometry.js';
import type { Aim } from '../routing/goal.js';
import { fromData, within } from '../state/from-data.js';
import { canonical, type Json } from '../state/json.js';
import type { Maker } from '../state/recipe.js';
import { idle } from '../world/idle.js';
import type { Simulation } from '../world/simulation.js';
import { prepareBot } from '../world/spawning.js';
import type { TrackOptions } from '../world/tracking.js';
import type { World } from '../world/world.js';
import { addNewFields, type CommonParts, readEmptyWorld, readRest } from './common-parts.js';

export const PARTS_OF_VERSION_1 = ['world', 'grid', 'bodies', 'squads', 'checkpoints', 'game', 'frame'] as const;

interface SavedBody {
  id: number;
  options: Json;
  /** For a tracked object only: its position in world units. */
  read?: Point;
  state: unknown[];
  /** The top-left corner from and to, and the start and end in ticks. */
  motion: number[];
  memories: unknown[];
  journey?: { aim: Omit<Aim, 'throughWalls'>; state: unknown[] };
}

type Version1 = CommonParts & { world: { edited: boolean }; bodies: Json[] };

/** A bot's `state`, as far as it is carried over. */
type BotFields = [
  spawnedAt: number,
  placedAt: number,
  cellX: number,
  cellY: number,
  heading: number,
  due: number,
  state: BotState,
  doing: string,
  moves: number,
  /** A direction's number, -1 for stopped, or -2 for not driven. */
  driven: number,
  blocked: boolean,
  holding: boolean,
  wantedStep: number,
  pushing: boolean,
  target: number,
  blocker: number,
  bumped: number,
  stuck: StuckReason | '',
  planKind: string,
  plannedAt: number,
  inTrafficUntil: number,
];

/** The checksum of version 1. */
export function hashOfVersion1(data: unknown): string {
  const text = canonical(data);
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

export function readVersion1(snapshot: Version1, makers: readonly Maker[]): World {
  const world = readEmptyWorld(snapshot, makers);
  const { simulation } = world;
  const { bodies, routes, movements } = simulation;
  const saved = snapshot.bodies.map((body) => fromData(body, 'snapshot.bodies') as SavedBody);
  const slots = saved.map((body, index) =>
    within(`snapshot.bodies[${index}]`, () => {
      bodies.checkRoom();
      bodies.lastId = checkInteger('id', body.id, bodies.lastId + 1, 0x7fffffff) - 1;
      const options = fromData((snapshot.bodies[index] as { options: Json }).options, 'options', makers);
      const slot = body.read
        ? readTracked(simulation, body, options as TrackOptions)
        : readBot(simulation, body, options as SpawnOptions);
      simulation.add(slot);
      return slot;
    }),
  );
  // A goal may be a body that comes later in the list.
  for (const [index, { journey, read }] of saved.entries()) {
    const slot = slots[index];
    if (journey) {
      const [closest, , , , , , , reported] = journey.state;
      routes.setGoal(
        slot,
        routes.goals.get(bodies.mover[slot], { ...journey.aim, throughWalls: false }),
        closest === true,
      );
      simulation.status.reported[slot] = [0, GATHERED, ARRIVED][reported as number];
    }
    if (snapshot.world.edited && !read) movements.of(slot).noticeEdits(slot);
  }
  readRest(world, snapshot);
  addNewFields(world, {});
  for (const slot of slots) if (!bodies.tracked[slot]) resumePursuits(simulation, slot);
  return world;
}

/**
 * What `chase` and `guard` knew of a target was in their memories alone, and nothing said which behaviours were
 * running.
 */
function resumePursuits({ bodies, minds, senses }: Simulation, slot: number): void {
  const doing = bodies.doing[slot];
  for (const mind of minds.mind[slot].all) {
    const trail = mind.memoryOf(slot) as Trail | undefined;
    if (![chase.id, guard.id].includes(mind.behavior.name) || !trail?.target || !trail.lastSeen) continue;
    senses.recall(slot, trail.target, trail.lastSeen, trail.seenAt, doing === 'chasing');
    trail.searching = doing === 'searching';
  }
}

function readTracked({ bodies, tracking }: Simulation, { read, state }: SavedBody, options: TrackOptions): number {
  const slot = tracking.fill({ ...(read as Point) }, options);
  [bodies.spawnedAt[slot], bodies.placedAt[slot], bodies.heading[slot]] = state as number[];
  return slot;
}

function readBot(simulation: Simulation, saved: SavedBody, options: SpawnOptions): number {
  const { bodies, status, minds, clock } = simulation;
  const [spawnedAt, placedAt, cellX, cellY, heading, , state, doing, moves, driven, blocked, holding, ...rest] =
    saved.state as BotFields;
  const [wantedStep, pushing, target, blocker, bumped, stuck, , , inTrafficUntil] = rest;
  const [fromX, fromY, toX, toY, start, end] = saved.motion;
  checkCell('the end of motion', { x: toX, y: toY }, bodies.grid);
  checkCell('the cell in state', { x: cellX, y: cellY }, bodies.grid);
  if (!(Math.abs(toX - fromX) <= 1 && Math.abs(toY - fromY) <= 1 && start <= end))
    refuse('motion', `${saved.motion}`, 'one step');
  const { fill, mover, size } = prepareBot(simulation, options, idle());
  const slot = fill(mover.graph.nodeAt(toX, toY));
  bodies.motions.place(slot, fromX + size.width / 2, fromY + size.height / 2, start);
  bodies.motions.slide(slot, toX + size.width / 2, toY + size.height / 2, start, end);
  if (end > clock.tick) bodies.lastNode[slot] = mover.graph.nodeAt(cellX, cellY);
  bodies.schedule.due[slot] = Math.max(clock.tick, end);
  bodies.spawnedAt[slot] = spawnedAt;
  bodies.placedAt[slot] = placedAt;
  bodies.heading[slot] = heading;
  bodies.doing[slot] = doing;
  bodies.moves[slot] = moves;
  bodies.driven[slot] = driven === -2 ? 0 : driven === -1 ? STOPPED : driven + 1;
  bodies.holding[slot] = +holding;
  bodies.wantedStep[slot] = wantedStep + 1;
  bodies.pushing[slot] = +pushing;
  bodies.target[slot] = target;
  status.state[slot] = STATES.indexOf(state);
  status.stuck[slot] = STUCK_REASONS.indexOf(stuck || undefined);
  status.stepFailed[slot] = +blocked;
  status.blocker[slot] = blocker;
  status.bumped[slot] = bumped;
  status.inTrafficUntil[slot] = Math.max(0, inTrafficUntil);
  for (const [place, [holder, key]] of minds.rootsOf(slot).entries()) {
    (holder as unknown[])[key as number] = saved.memories[place] ?? undefined;
  }
  return slot;
}
