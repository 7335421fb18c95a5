import type { Maker } from '../../world/index.js';

export const TANKS_DEFINITIONS: readonly Maker[] = [];
