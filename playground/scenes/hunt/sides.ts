import type { World } from 'gridwits';
import { huntRules } from 'gridwits/games';
import type { BotGroup, Scenario } from 'gridwits/scenario';
import { groupOf, type Setup } from '../../model/setup.js';

export type Side = 'hunters' | 'targets';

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

/** How many of a side there are at the start. */
export function countOf(scenario: Scenario, side: Side): number {
  const sizeOf = ({ count, at }: BotGroup): number => count ?? (Array.isArray(at) ? at.length : 1);
  return groupsOf(scenario, side).reduce((sum, group) => sum + sizeOf(group), rulesFor(scenario, side).count);
}

function withRules(scenario: Scenario, side: Side, changes: object): Scenario {
  const { game } = scenario;
  return { ...scenario, game: { ...game, name: 'hunt', [side]: { ...(game?.[side] as object), ...changes } } };
}

/** Changes traits for every bot of a side: those that the rules make, and those that the scenario lists. */
export function withTraits(scenario: Scenario, side: Side, changes: Partial<Traits>): Scenario {
  const next = withRules(scenario, side, changes);
  if (groupsOf(scenario, side).length === 0) return next;
  const stripped = (group: BotGroup): BotGroup =>
    group.team === side ? Object.fromEntries(Object.entries(group).filter(([key]) => !(key in changes))) : group;
  const teams = { ...scenario.teams, [side]: { ...scenario.teams?.[side], ...changes } };
  return { ...next, teams, bots: scenario.bots?.map(stripped) };
}

/** A side of this many bots, which the seed places. */
export function withCount(scenario: Scenario, side: Side, count: number): Scenario {
  return { ...withRules(scenario, side, { count }), bots: scenario.bots?.filter(({ team }) => team !== side) };
}

/** A side that starts as it stands in a world now. */
export function withSideAsIn(scenario: Scenario, side: Side, world: World): Scenario {
  const traits: Record<string, unknown> = traitsOf(scenario, side);
  const isOwn = ([key, value]: [string, unknown]): boolean => JSON.stringify(value) !== JSON.stringify(traits[key]);
  const groups = world.bots
    .filter(({ team }) => team === side)
    .map((bot): BotGroup => Object.fromEntries(Object.entries(groupOf(bot)).filter(isOwn)));
  const { bots = [], ...emptied } = withCount(scenario, side, 0);
  return { ...emptied, teams: { ...scenario.teams, [side]: traits }, bots: [...bots, ...groups] };
}

/** The scenario of each pane: the same but for the hunters' behaviour. */
export function scenariosOf({ scenario, rival }: Setup): Scenario[] {
  return rival ? [scenario, withTraits(scenario, 'hunters', { behavior: rival })] : [scenario];
}
