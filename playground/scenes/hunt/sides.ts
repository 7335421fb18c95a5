import type { Point, World } from 'gridwits';
import { huntRules } from 'gridwits/games';
import type { BotGroup, InlineLevel, Scenario } from 'gridwits/scenario';
import { cellOf } from '../../model/scenarios.js';
import { startWithoutWalls, startWithRoom } from '../../model/starting.js';
import { mainRegion } from '../maps.js';

/** In the order in which the rules spawn them. */
export const SIDES = ['hunters', 'targets'] as const;
export type Side = (typeof SIDES)[number];

/** What all the bots of a side have in common. */
export type Traits = Required<Pick<BotGroup, 'behavior' | 'speed' | 'solid' | 'size' | 'diagonals'>>;

/** The hunt's own defaults, as JSON. Bots that a scenario lists do not get them by themselves. */
export const USUAL: Record<Side, Traits & { count: number }> & { interval: number } = JSON.parse(
  JSON.stringify(huntRules().options),
);

function rulesFor({ game }: Scenario, side: Side): Traits & { count: number } {
  return { ...USUAL[side], size: 1, ...(game?.[side] as object) };
}

export function traitsOf(scenario: Scenario, side: Side): Traits {
  const { count: _, ...traits } = rulesFor(scenario, side);
  return traits;
}

const groupsOf = ({ bots = [] }: Scenario, side: Side): BotGroup[] => bots.filter(({ team }) => team === side);

/** How many bots a group makes. */
function sizeOf({ level, teams }: Scenario, group: BotGroup): number {
  const { at = {} } = { ...teams?.[group.team ?? 'bots'], ...group };
  const { markers = [] } = level as InlineLevel;
  const marked = (wanted: string): number =>
    markers.filter(({ name }) => name === wanted).length || markers.filter(({ type }) => type === wanted).length;
  return (
    group.count ??
    [at].flat().reduce<number>((sum, place) => sum + ('marker' in place ? marked(place.marker as string) : 1), 0)
  );
}

/** How many of a side there are at the start. */
export function countOf(scenario: Scenario, side: Side): number {
  return groupsOf(scenario, side).reduce((sum, group) => sum + sizeOf(scenario, group), rulesFor(scenario, side).count);
}

/** The scenario with the number of a side that the rules place by the seed. */
export function withSeededCount(scenario: Scenario, side: Side, count: number): Scenario {
  const { game } = scenario;
  return { ...scenario, game: { ...game, name: 'hunt', [side]: { ...(game?.[side] as object), count } } };
}

/** The scenario with more bots of a side, listed after all the others so that none of those moves. */
export function withBots(scenario: Scenario, side: Side, cells: readonly Point[]): Scenario {
  if (cells.length === 0) return scenario;
  const traits = traitsOf(scenario, side);
  const shared: Record<string, unknown> = groupsOf(scenario, side).length > 0 ? { ...scenario.teams?.[side] } : traits;
  const own = Object.entries(traits).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(shared[key]));
  const groups = cells.map(({ x, y }) => ({ team: side, at: { near: { x, y } }, ...Object.fromEntries(own) }));
  return { ...scenario, teams: { ...scenario.teams, [side]: shared }, bots: [...(scenario.bots ?? []), ...groups] };
}

function startOf(scenario: Scenario): World {
  const { world, lacksRoom } = startWithRoom(scenario);
  return (lacksRoom && startWithoutWalls(scenario)) || world;
}

/**
 * The same start, with each hunter and target listed on its own cell. The rules place both sides from one stream of
 * random numbers, so removing a bot without this step would move all the others.
 */
function pinned(scenario: Scenario): Scenario {
  const listed = scenario.bots ?? [];
  const isSide = ({ team }: BotGroup): boolean => SIDES.includes(team as Side);
  const isLoose = (group: BotGroup): boolean => isSide(group) && (sizeOf(scenario, group) !== 1 || !cellOf(group));
  if (SIDES.every((side) => rulesFor(scenario, side).count === 0) && !listed.some(isLoose)) return scenario;
  const cells = startOf(scenario).bots.map(({ cell: { x, y } }) => ({ x, y }));
  const next = SIDES.reduce(
    (before, side) => withBots(withSeededCount(before, side, 0), side, cells.splice(0, rulesFor(scenario, side).count)),
    scenario,
  );
  const split = listed.flatMap((group): BotGroup | BotGroup[] => {
    const own = cells.splice(0, sizeOf(scenario, group));
    return isLoose(group) ? own.map((near) => ({ ...group, count: undefined, at: { near } })) : group;
  });
  return { ...next, bots: [...(next.bots ?? []).slice(listed.length), ...split] };
}

/**
 * The scenario without those of a side that `isGone` picks by their place, oldest first. The others stay where they
 * are.
 */
export function withoutBots(scenario: Scenario, side: Side, isGone: (place: number) => boolean): Scenario {
  const next = pinned(scenario);
  let place = 0;
  return { ...next, bots: next.bots?.filter(({ team }) => team !== side || !isGone(place++)) };
}

/** A side of this many bots. Where the user has placed some, they stay, and the seed places the rest. */
export function withCount(scenario: Scenario, side: Side, count: number): Scenario {
  if (SIDES.every((any) => groupsOf(scenario, any).length === 0)) return withSeededCount(scenario, side, count);
  const next = withoutBots(scenario, side, (place) => place >= count);
  const world = startOf(next);
  const { size, diagonals } = traitsOf(scenario, side);
  const at = { reachableFrom: mainRegion(world.grid).first };
  const isEmpty = (cell: Point): boolean => world.inside({ ...cell, width: 1, height: 1 }).length === 0;
  const cells: Point[] = [];
  for (let tries = 0; cells.length < count - countOf(next, side); tries++) {
    const cell = world.freeCell(at, { size, diagonals });
    if (!cell) throw new RangeError('The map has no room for all the bots.');
    if (isEmpty(cell) || tries > 4 * count) cells.push(cell);
  }
  return withBots(next, side, cells);
}
