import type { Maker } from '../world/recipe.js';
import { hunt } from './hunt.js';
import { patrol } from './patrol.js';

export { type HuntOptions, hunt } from './hunt.js';
export { type PatrolOptions, patrol } from './patrol.js';

export const HUNTING_BEHAVIORS: readonly Maker[] = [hunt, patrol];
