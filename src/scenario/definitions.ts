import { BUILT_IN_BEHAVIORS } from '../behaviors/built-in.js';
import { GAME_DEFINITIONS } from '../games/index.js';
import type { Behavior } from '../world/contract.js';
import { checkRecipe, fromData, type Maker } from '../world/recipe.js';
import { checkDefinitions, type RestoreOptions } from './restore.js';
import type { BehaviorData } from './schema.js';

/** All that a file may name: the built-in behaviours, the games' parts and the user's own. Nothing else is ever run. */
export function allDefinitions({ definitions }: RestoreOptions): readonly Maker[] {
  return [...BUILT_IN_BEHAVIORS, ...GAME_DEFINITIONS, ...checkDefinitions(definitions)];
}

/** Makes a behaviour from its JSON form, such as `{ do: 'chase', team: 'player' }`. */
export function behaviorFrom(data: BehaviorData, options: RestoreOptions = {}): Behavior {
  const behavior = fromData(data, 'behavior', allDefinitions(options));
  checkRecipe('behavior', behavior, 'decide', 'a behaviour, such as { "do": "idle" }');
  return behavior as Behavior;
}
