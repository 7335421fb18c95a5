import { refuse } from '../arguments.js';
import { BUILT_IN_BEHAVIORS } from '../behaviors/built-in.js';
import { GAME_DEFINITIONS } from '../games/index.js';
import type { Behavior } from '../world/contract.js';
import { checkRecipe, fromData, type Maker } from '../world/recipe.js';
import type { RestoreOptions } from './restore.js';
import type { BehaviorData } from './schema.js';

/** All that a file may name: the built-in behaviours, the games' parts and the user's own. Nothing else is ever run. */
export function allDefinitions({ definitions = [] }: RestoreOptions): readonly Maker[] {
  if (!Array.isArray(definitions) || !definitions.every(isMaker)) {
    refuse('definitions', definitions, 'a list of what defineBehavior, defineTest and defineRules return');
  }
  return [...BUILT_IN_BEHAVIORS, ...GAME_DEFINITIONS, ...definitions];
}

/** Whether a value is what `defineBehavior`, `defineTest` or `defineRules` returned. */
export function isMaker(value: unknown): value is Maker {
  return typeof value === 'function' && typeof (value as Maker).id === 'string';
}

/** Makes a behaviour from its JSON form, such as `{ do: 'chase', team: 'player' }`. */
export function behaviorFrom(data: BehaviorData, options: RestoreOptions = {}): Behavior {
  const behavior = fromData(data, 'behavior', allDefinitions(options));
  checkRecipe('behavior', behavior, 'decide', 'a behaviour, such as { "do": "idle" }');
  return behavior as Behavior;
}
