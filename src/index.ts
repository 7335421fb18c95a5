export * from './behaviors/index.js';
export * from './field/index.js';
export * from './grid/index.js';
export { fieldOfView, lineOfSight, type ViewOptions } from './grid/sight.js';
export * from './pathfinder/index.js';
export { Random } from './random.js';
export { type RestoreOptions, restoreWorld } from './scenario/restore.js';
export * from './world/index.js';
