export type { Field, FieldGoal, FieldOptions, ReachedCell } from '../field/index.js';
export type { NoRoute, Path, Route } from '../search/path.js';
export type { PathOptions } from '../search/query.js';
export type { Search } from '../search/search.js';
export { Pathfinder, type PathfinderOptions } from './pathfinder.js';
