import type { Maker } from '../world/index.js';
import { HUNT_DEFINITIONS } from './hunt/index.js';
import { TANKS_DEFINITIONS } from './tanks/index.js';

export * from './hunt/index.js';
export * from './tanks/index.js';

/** The rules and behaviours of both games, for `restoreWorld(snapshot, { definitions })`. */
export const GAME_DEFINITIONS: readonly Maker[] = [...HUNT_DEFINITIONS, ...TANKS_DEFINITIONS];
