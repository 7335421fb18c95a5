export type { Field, FieldGoal, FieldOptions } from '../field/index.js';
export type { NoRoute, Path, Route } from '../search/path.js';
export type { PathOptions } from '../search/query.js';
export type { Search } from '../search/search.js';
export { Pathfinder, type PathfinderOptions, type ReachedCell } from './pathfinder.js';
