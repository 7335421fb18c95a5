import type { Maker } from '../world/recipe.js';
import { standing } from '../world/standing.js';
import { goToMaker } from './go-to.js';
import { HUNTING_BEHAVIORS } from './hunting.js';

/** The behaviours that snapshots and scenario files may name without passing `definitions`. */
export const BUILT_IN_BEHAVIORS: readonly Maker[] = [standing, goToMaker, ...HUNTING_BEHAVIORS];
