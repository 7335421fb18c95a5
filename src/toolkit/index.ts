export {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkName,
  checkNumber,
  checkOptions,
  refuse,
  show,
} from '../arguments.js';
export { checkRect, readCell, toSize } from '../grid/geometry.js';
export { cellSeesCell } from '../grid/sight/line-of-sight.js';
export { SIGHT_MARGIN } from '../senses/looking.js';
export { checkTeams } from '../senses/options.js';
export {
  blockOf,
  cellsOf,
  directionTo,
  gapBetween,
  isSameCell,
  nearestCell,
  rangeBetween,
  rangeOf,
  stepsBetween,
} from '../senses/spacing.js';
export { checkBehavior, checkTest, passes } from '../world/define.js';
export { distanceMoved, hasShot, restOfStep } from './bodies.js';
export { DIRECTIONS, directionsOf, neighborOf, vectorOf } from './directions.js';
export { costAt, type Step, stepFrom, stepsFrom } from './steps.js';
export { checkPoint, copyJson, isSameJson } from './values.js';
