export type { Field, FieldGoal, FieldOptions } from './field.js';
export type { ReachedCell } from './reach.js';
