export { Steering, type SteeringOptions } from './steering.js';
