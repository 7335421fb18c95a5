export type {
  Behavior,
  BehaviorDefinition,
  Body,
  Bot,
  BotState,
  Checkpoint,
  Checkpoints,
  CheckpointTest,
  Decision,
  Destination,
  Intent,
  Placement,
  SpawnOptions,
  StuckReason,
  Tracked,
  WorldEvent,
  WorldEvents,
  WorldView,
} from './contract.js';
export {
  defineBehavior,
  defineRules,
  defineTest,
  type Game,
  type Metrics,
  type Rules,
  type RulesDefinition,
  type Turn,
} from './define.js';
export type { Json, Maker, Recipe } from './recipe.js';
export type { Snapshot } from './snapshot.js';
export type { TrackOptions } from './tracker.js';
export { World, type WorldOptions } from './world.js';
