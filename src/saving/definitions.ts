import { BUILT_IN_BEHAVIORS, BUILT_IN_TESTS } from '../behaviors/built-in.js';
import { freeMovement } from '../movement/free/free-movement.js';
import { checkDefinitions } from '../state/from-data.js';
import type { Maker } from '../state/recipe.js';

/**
 * All that a file may name: what is built in, the parts of some games, and the user's own. Nothing else is ever run.
 */
export function allDefinitions(
  definitions: readonly Maker[] | undefined,
  games: readonly { readonly definitions: readonly Maker[] }[] = [],
): readonly Maker[] {
  const ofGames = games.flatMap((game) => game.definitions);
  return [...BUILT_IN_BEHAVIORS, ...BUILT_IN_TESTS, freeMovement, ...ofGames, ...checkDefinitions(definitions)];
}
