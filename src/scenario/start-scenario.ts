import { checkOptions, show } from '../arguments.js';
import { blameFile } from '../formats/level-error.js';
import { createHunt, createTankBattle, readStage, type StageName, stageNamed } from '../games/index.js';
import type { Checkpoint } from '../world/contract.js';
import { fromData, type Maker, within } from '../world/recipe.js';
import { World } from '../world/world.js';
import { allDefinitions } from './definitions.js';
import { gridOfLevel } from './inline-level.js';
import { areaOf, cellsOf, findMarkers, isReference, markersOf, resolveMarkers } from './markers.js';
import { checkScenario } from './read-scenario.js';
import type { RestoreOptions } from './restore.js';
import { MAX_SECONDS, type Scenario } from './schema.js';
import { prepareBots } from './spawn-groups.js';
import { scheduleEdits } from './timed-edits.js';

/** How to start a scenario. */
export interface StartOptions extends RestoreOptions {
  /** In place of the scenario's own. */
  readonly seed?: number;
  /** What errors call the scenario. */
  readonly file?: string;
}

const stageOf = (stage: string | readonly string[]) =>
  typeof stage === 'string' ? stageNamed(stage as StageName) : readStage(stage.join('\n'));

function prepareWorld(scenario: Scenario, makers: readonly Maker[]): (seed: number) => World {
  const { level, tickRate } = scenario;
  const { name: game, ...data } = scenario.game ?? {};
  const stray = ['seed', 'tickRate', 'grid', 'tileSize', 'origin'].find((key) => key in data);
  if (stray) throw new RangeError(`game has no option ${show(stray)}; the scenario and its level give that`);
  const options = fromData(resolveMarkers(data, 'game', markersOf(scenario)), 'game', makers) as object;
  if (typeof level === 'string' || (level && 'path' in level)) {
    const path = typeof level === 'string' ? level : level.path;
    throw new RangeError(`level is the file ${show(path)}; read the scenario with readScenario, which loads it`);
  }
  if (game === 'tanks') {
    if (level && !('stage' in level)) throw new RangeError('level is a map; the game tanks needs { "stage": … }');
    if (level && 'stage' in options) throw new RangeError('level and game.stage both give a stage; keep one');
    const stage = level && { stage: within('level', () => stageOf(level.stage)) };
    return (seed) => within('game', () => createTankBattle({ ...options, ...stage, tickRate, seed }));
  }
  if (level && 'stage' in level) throw new RangeError('level is a stage, which only the game tanks can play');
  const map = level && within('level', () => gridOfLevel(level));
  const settings = { tickRate, tileSize: level?.tileSize, origin: level?.origin };
  if (game) return (seed) => within('game', () => createHunt({ ...options, ...settings, seed, grid: map?.clone() }));
  if (!map) throw new RangeError('level is missing; only a game has a map of its own');
  return (seed) => new World(map.clone(), { ...settings, seed });
}

function addCheckpoints(world: World, scenario: Scenario, makers: readonly Maker[]): void {
  for (const [index, { at, ...data }] of (scenario.checkpoints ?? []).entries()) {
    const place = `checkpoints[${index}]`;
    const own = fromData(data, place, makers) as Checkpoint;
    if (!isReference(at)) {
      within(place, () => world.checkpoints.add({ ...own, at }));
      continue;
    }
    for (const marker of findMarkers(markersOf(scenario), at.marker, `${place}.at`)) {
      const { direction, team, role } = (marker.properties ?? {}) as Partial<Checkpoint>;
      // Editors write an empty text for a property that was left alone, and LDtk capitalises the values of an enum.
      const drawn = {
        direction: typeof direction === 'string' ? direction.toLowerCase() : direction,
        team: team || undefined,
        role: role || undefined,
      };
      for (const cell of areaOf(marker).flatMap(cellsOf)) {
        within(place, () => world.checkpoints.add({ ...drawn, ...own, at: cell }));
      }
    }
  }
}

/** Does once what the runs of a checked scenario have in common, and gives a function that starts one. */
export function prepareScenario(scenario: Scenario, options: StartOptions): (seed?: number) => World {
  const { file = 'scenario' } = options;
  const makers = allDefinitions(options);
  const create = blameFile(file, () => prepareWorld(scenario, makers));
  const spawnBots = blameFile(file, () => prepareBots(scenario, markersOf(scenario), makers));
  return (seed = scenario.seed ?? 1) =>
    blameFile(file, () => {
      const world = create(seed);
      addCheckpoints(world, scenario, makers);
      spawnBots(world);
      scheduleEdits(world, scenario);
      return world;
    });
}

/** Makes the world that a scenario describes, at tick 0. Its level must be inline, as `readScenario` leaves it. */
export function startScenario(scenario: Scenario, options: StartOptions = {}): World {
  checkOptions('startScenario', options, ['seed', 'definitions', 'file']);
  return prepareScenario(checkScenario(scenario, options.file), options)(options.seed);
}

/** The tick at which a scenario ends, unless its game is over sooner. */
export function lastTickOf({ seconds, game, tickRate = 60 }: Scenario): number {
  return Math.round((seconds ?? (game?.name === 'tanks' ? MAX_SECONDS : 60)) * tickRate);
}

/** Steps a scenario's world until its `seconds` have passed or its game is over. */
export function playScenario(world: World, scenario: Scenario): void {
  const last = lastTickOf(scenario);
  while (world.tick < last && !world.over) world.step();
}
