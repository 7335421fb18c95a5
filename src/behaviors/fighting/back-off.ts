import type { Point } from '../../grid/geometry.js';
import { blockOf, cellsOf, hasShot, rangeBetween } from '../../toolkit/index.js';
import { defineBehavior } from '../../world/define.js';
import { isDoneWalking } from '../shared/intents.js';
import { type Reach, targetsNear } from './reach.js';

interface Retreat {
  /** The cell that it is backing off to. */
  post: Point | null;
  /** The tick before which it does not look for such a cell again. */
  lookAt: number;
}

/** The most targets that a retreat allows for, nearest first. */
const MOST_THREATS = 8;
/** The longest retreat, as a walking cost. */
const LONGEST_RETREAT = 16;

/**
 * Goes to the nearest cell that is at least `min` from every target and has a shot at one, or to the best there is. It
 * keeps to that cell for as long as it is good. It does not apply to a bot that is far enough away, or cornered.
 */
export const backOff = defineBehavior({
  name: 'backOff',
  options: (given: Reach & { readonly min: number }) => given,
  memory: (): Retreat => ({ post: null, lookAt: 0 }),
  decide(decision) {
    const { bot, world, options, memory } = decision;
    const { min, range } = options;
    if (min === 0 || bot.speed === 0) return undefined;
    if (!memory.post && (world.tick < memory.lookAt || targetsNear(decision, min).length === 0)) return undefined;
    const { grid } = world;
    const { cell, size, solid, costs, layers } = bot;
    const threats = targetsNear(decision, range + min).slice(0, MOST_THREATS);
    const blocks = threats.map(blockOf);
    const own = blockOf(bot);
    const gapAt = ({ x, y }: Point): number =>
      Math.min(min, ...blocks.map((block) => rangeBetween(grid, { ...own, x, y }, block)));
    const canShoot = (place: Point): boolean => threats.some((threat) => hasShot(grid, bot, place, threat, range));
    const gap = gapAt(cell);
    const { post } = memory;
    if (post && (isDoneWalking(decision, post) || gapAt(post) < gap || (gap >= min && canShoot(cell))))
      memory.post = null;
    if (!memory.post && gap < min && world.tick >= memory.lookAt) {
      // It never squeezes past a target to get away from it.
      const stopAt = blocks.flatMap((block) => cellsOf(grid, block)).flatMap((near) => [near, ...grid.neighbors(near)]);
      let most = gap;
      for (const place of bot.finder.cellsWithin(cell, Math.min(LONGEST_RETREAT, 2 * min + 2), { stopAt })) {
        if (gapAt(place) <= most || !canShoot(place) || !world.isFree(place, { size, solid, costs, layers })) continue;
        memory.post = { x: place.x, y: place.y };
        most = gapAt(place);
        if (most >= min) break;
      }
      if (!memory.post) memory.lookAt = world.tick + Math.ceil(world.tickRate / 4);
    }
    return memory.post ? { to: memory.post, target: threats[0], doing: 'backing off' } : undefined;
  },
});
