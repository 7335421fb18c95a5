export type { Field, FieldGoal, FieldOptions } from './field.js';
