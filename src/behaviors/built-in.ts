import type { Maker } from '../world/recipe.js';
import { standing } from '../world/standing.js';
import { assault } from './assault.js';
import { chase } from './chase.js';
import { firstOfMaker } from './first-of.js';
import { flee } from './flee.js';
import { goToMaker } from './go-to.js';
import { guard } from './guard.js';
import { hunt } from './hunt.js';
import { patrol } from './patrol.js';
import { switchBetweenMaker } from './switch-between.js';
import { territory } from './territory.js';
import { wander } from './wander.js';
import { withMistakesMaker } from './with-mistakes.js';

/** The behaviours that snapshots and scenario files may name without passing `definitions`. */
export const BUILT_IN_BEHAVIORS: readonly Maker[] = [
  standing,
  goToMaker,
  wander,
  chase,
  guard,
  assault,
  firstOfMaker,
  switchBetweenMaker,
  withMistakesMaker,
  patrol,
  hunt,
  territory,
  flee,
];
