import type { Maker } from '../../world/index.js';

export const HUNT_DEFINITIONS: readonly Maker[] = [];
