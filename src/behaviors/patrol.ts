import { checkBoolean, checkNumber, checkOptions, refuse } from '../arguments.js';
import { checkCell, type Point } from '../grid/geometry.js';
import { defineBehavior } from '../world/define.js';
import { type Beat, newBeatMemory, walkBeat } from './patrol-points.js';

/** Where and how to patrol. */
export interface PatrolOptions {
  /** The cells to visit, in order. */
  readonly points: readonly Point[];
  /** Turn round at the last point, rather than go on to the first. False by default. */
  readonly backAndForth?: boolean;
  /** Seconds to stand at each point. 0 by default. */
  readonly pause?: number;
}

/** Walks through points, round and round or back and forth. */
export const patrol = defineBehavior({
  name: 'patrol',
  options(given: PatrolOptions): Beat {
    checkOptions('patrol', given, ['points', 'backAndForth', 'pause']);
    const { points, backAndForth = false, pause = 0 } = given;
    if (!Array.isArray(points) || points.length === 0) refuse('points', points, 'a list of at least one cell');
    return {
      points,
      backAndForth: checkBoolean('backAndForth', backAndForth),
      pause: checkNumber('pause', pause, 0, 1e9),
    };
  },
  checkPlaces({ points }, grid) {
    for (const [index, point] of points.entries()) checkCell(`points[${index}]`, point, grid);
  },
  memory: newBeatMemory,
  decide: (decision) => walkBeat(decision, decision.options, decision.memory),
});
