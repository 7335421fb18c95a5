export * from './grid/index.js';
export { Random } from './random.js';
