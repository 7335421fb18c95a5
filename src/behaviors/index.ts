export { type GoToOptions, goTo } from './go-to.js';
export { type IdleOptions, idle } from './idle.js';
