import { checkInteger, refuse } from '../arguments.js';
import type { Point } from '../grid/geometry.js';
import type { SpawnOptions } from './contract.js';
import { Journey } from './journey.js';
import { Motion } from './motion.js';
import type { Aim } from './navigation.js';
import type { Presence } from './presence.js';
import { fromData, type Json, type Maker, toData } from './recipe.js';
import type { Simulation } from './simulation.js';
import type { Tracker, TrackOptions } from './tracker.js';
import { PLAIN_FIELDS, Walker } from './walker.js';

const JOURNEY_FIELDS = [
  'closest',
  'since',
  'remaining',
  'best',
  'progressAt',
  'roomAt',
  'signature',
  'reported',
  'route',
  'detour',
] as const;
const MOTION_FIELDS = ['fromX', 'fromY', 'toX', 'toY', 'start', 'end', 'direction'] as const;
const TRACKER_FIELDS = ['spawnedAt', 'placedAt', 'heading'] as const;

const pick = <Source>(source: Source, fields: readonly (keyof Source)[]): unknown[] =>
  fields.map((field) => source[field]);

function assign<Target>(
  target: Target,
  fields: readonly (keyof Target)[],
  values: readonly unknown[],
  place: string,
): Target {
  fields.forEach((field, index) => {
    const value = values?.[index];
    if (typeof value !== typeof target[field])
      refuse(`${String(field)} in ${place}`, value, `a ${typeof target[field]}`);
    target[field] = value as never;
  });
  return target;
}

interface BodyData {
  id: number;
  options: SpawnOptions & TrackOptions;
  /** For a tracked object only. */
  read?: Point;
  state: unknown[];
  motion: number[];
  trail: number[];
  memories: Json[];
  plan: number[][];
  journey?: { aim: Aim; state: unknown[] };
}

/** A bot or a tracked object as JSON. */
export function saveBody(body: Presence): Json {
  const { id, team, size, solid } = body;
  const common = {
    id,
    motion: pick(body.motion, MOTION_FIELDS),
    trail: body.trailTick === body.clock.tick - 1 ? body.trail : [],
  };
  if (!(body instanceof Walker)) {
    return toData(
      { ...common, options: { team, size, solid }, read: (body as Tracker).read, state: pick(body, TRACKER_FIELDS) },
      'body',
    );
  }
  const { journey, role, speed, behavior } = body;
  const data = toData(
    {
      ...common,
      options: { ...body.mover.options, team, solid, role, speed, behavior },
      state: pick(body, PLAIN_FIELDS),
      plan: body.plan.map((motion) => pick(motion, MOTION_FIELDS)),
      journey: journey && { aim: journey.guide.aim, state: pick(journey, JOURNEY_FIELDS) },
    },
    'body',
  );
  return { ...(data as object), memories: body.mind.save() };
}

/** Adds a saved body to a world that is being restored. */
export function loadBody(simulation: Simulation, saved: Json, makers: readonly Maker[]): void {
  const { clock, grid, navigation } = simulation;
  const data = fromData(saved, 'body') as BodyData;
  const options = fromData((saved as { options: Json }).options, 'options', makers) as BodyData['options'];
  const id = checkInteger('id', data.id, simulation.lastId + 1, 0x7fffffff);
  const body = data.read ? simulation.createTracker(id, { ...data.read }, options) : simulation.createBot(id, options);
  const loadMotion = (motion: Motion<Presence>, values: number[], place: string): Motion<Presence> => {
    const { fromX, fromY, toX, toY } = assign(motion, MOTION_FIELDS, values, place);
    const onMap =
      grid.contains(fromX, fromY) && grid.contains(toX, toY) && Number.isInteger(toX) && Number.isInteger(toY);
    const short = Math.abs(toX - fromX) <= 1 && Math.abs(toY - fromY) <= 1;
    return (onMap || data.read) && short ? motion : refuse(place, `${values}`, 'one step on the map');
  };
  loadMotion(body.motion, data.motion, 'motion');
  body.trail = [...data.trail];
  body.trailTick = clock.tick - 1;
  if (body instanceof Walker) {
    assign(body, PLAIN_FIELDS, data.state, 'state');
    body.mind.load((saved as { memories: Json[] }).memories);
    const plan = data.plan.map((values) => loadMotion(new Motion<Presence>(body, body.size), values, 'plan'));
    simulation.road.reserve(body, plan.reverse());
    if (data.journey) {
      const journey = new Journey(navigation.guide(body.mover, data.journey.aim), false, 0);
      simulation.movement.setJourney(body, assign(journey, JOURNEY_FIELDS, data.journey.state, 'journey'));
    }
  } else {
    assign(body as Tracker, TRACKER_FIELDS, data.state, 'state');
  }
  simulation.add(body);
}
