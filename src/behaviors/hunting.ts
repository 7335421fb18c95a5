import type { Maker } from '../world/recipe.js';
import { flee } from './flee.js';
import { hunt } from './hunt.js';
import { patrol } from './patrol.js';
import { territory } from './territory.js';

export { type FleeOptions, flee } from './flee.js';
export { type HuntOptions, hunt } from './hunt.js';
export { type PatrolOptions, patrol } from './patrol.js';
export { type Post, postOf } from './posts.js';
export { type TerritoryOptions, territory } from './territory.js';

export const HUNTING_BEHAVIORS: readonly Maker[] = [flee, hunt, patrol, territory];
