import { type Bot, type Grid, type Point, World } from 'gridwits';
import {
  type BehaviorData,
  type BotGroup,
  checkScenario,
  gridOfLevel,
  type InlineLevel,
  inlineLevel,
  type Scenario,
} from 'gridwits/scenario';

export const SCENE_NAMES = ['hunt', 'paths', 'tanks', 'crowd'] as const;
export type SceneName = (typeof SCENE_NAMES)[number];

/** The user's work in one scene. It is never changed, only replaced. */
export interface Setup {
  readonly scenario: Scenario;
  /** The hunters' behaviour in a second pane. */
  readonly rival?: BehaviorData;
}

export const SCENARIO_HEADER = { format: 'gridwits-scenario', version: 1 } as const;

/** Requires JSON from a link or from storage to have the layout of a setup. */
export function checkSetup(data: unknown): Setup {
  const { scenario, rival } = (data ?? {}) as Setup;
  return { scenario: checkScenario(scenario), ...(rival && { rival }) };
}

const isPoint = (value: unknown): value is Point => typeof (value as Point | undefined)?.x === 'number';

/** The one cell that a group is placed on or near, if it has one. */
export function cellOf({ at }: BotGroup): Point | undefined {
  const cell = at && 'near' in at ? at.near : at;
  return isPoint(cell) ? cell : undefined;
}

/** A group's own costs as the library takes them. Files write no entry as a cost of null. */
export function costsOf({ costs }: BotGroup): Record<string, number> | undefined {
  return costs && Object.fromEntries(Object.entries(costs).map(([name, cost]) => [name, cost ?? Infinity]));
}

/** The scene that shows a scenario. A lone bot that goes from one cell to another is a path. */
export function sceneFor({ game, bots = [], teams }: Scenario): SceneName {
  if (game) return game.name;
  const [first] = bots;
  const lone = bots.length === 1 && !teams && (first.count ?? 1) === 1 && cellOf(first);
  return lone && first.behavior?.do === 'goTo' && isPoint(first.behavior.point) ? 'paths' : 'crowd';
}

/** The grid of a scenario whose level is inline. */
export const gridOf = ({ level }: Scenario): Grid => gridOfLevel(level as InlineLevel);

/** A scenario on an edited grid, with the scale and the markers that it had. */
export function withGrid(scenario: Scenario, grid: Grid): Scenario {
  const { tileSize, origin, markers } = scenario.level as InlineLevel;
  const kept = { ...(tileSize && { tileSize }), ...(origin && { origin }), ...(markers && { markers }) };
  return { ...scenario, level: { ...inlineLevel(grid), ...kept } };
}

/** Lets a bot whose cell has been walled up or cut off the map start beside it, so that the scenario stays sound. */
export function withLooseBots(scenario: Scenario, grid: Grid): Scenario {
  const world = new World(grid);
  const loosen = (group: BotGroup): BotGroup => {
    const cell = cellOf(group);
    const { size } = { ...scenario.teams?.[group.team ?? 'bots'], ...group };
    if (!cell || (grid.contains(cell.x, cell.y) && ('near' in (group.at ?? {}) || world.isFree(cell, { size }))))
      return group;
    return { ...group, at: { near: { x: Math.min(cell.x, grid.width - 1), y: Math.min(cell.y, grid.height - 1) } } };
  };
  return scenario.bots ? { ...scenario, bots: scenario.bots.map(loosen) } : scenario;
}

/** A bot as a scenario would list it, starting where it is now. */
export function groupOf({ team, role, cell, size, speed, solid, behavior }: Bot): BotGroup {
  const side = size.width === size.height ? size.width : size;
  const data = behavior.toJSON() as BehaviorData;
  return { team, at: { near: cell }, size: side, speed, solid, behavior: data, ...(role && { role }) };
}

/** The nearest thing to a scenario for a world that came without one, as that of a replay does. */
export function scenarioOf(world: World): Scenario {
  const { do: rules, ...options } = (world.snapshot().game?.rules ?? {}) as BehaviorData;
  const common = { ...SCENARIO_HEADER, tickRate: world.tickRate };
  if (rules === 'tank-battle') return { ...common, game: { name: 'tanks', ...options } };
  const level = inlineLevel(world.grid);
  const bots = world.bots.map(groupOf);
  if (rules !== 'hunt-game') return { ...common, level, bots };
  const [hunters, targets] = [options.hunters, options.targets].map((side) => ({ ...(side as object), count: 0 }));
  return { ...common, level, game: { name: 'hunt', ...options, hunters, targets }, bots };
}
