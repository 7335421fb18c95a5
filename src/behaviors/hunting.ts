import type { Maker } from '../world/recipe.js';
import { patrol } from './patrol.js';

export { type PatrolOptions, patrol } from './patrol.js';

export const HUNTING_BEHAVIORS: readonly Maker[] = [patrol];
