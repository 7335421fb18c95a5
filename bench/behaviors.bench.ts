import {
  attack,
  chase,
  firstOf,
  Grid,
  goTo,
  guard,
  keepDistance,
  type Point,
  type SpawnOptions,
  World,
  wander,
} from 'gridwits';
import { duration } from './report.js';
import type { Suite } from './suite.js';
import { leastOfEach, sum, timeOnce } from './timing.js';

const BOTS = 1000;
const SIDE = 160;
/** The ticks that are timed. The first are left out, as the bots all ask for their routes then. */
const FIRST_TICK = 120;
const LAST_TICK = 420;

interface Scene {
  /** The wanderers that the bots are after. With none, the bots are two teams that are after each other. */
  readonly targets: number;
  /** Each bot gets a behaviour of its own, as it does when a game makes one in its loop. */
  bot(enemy: string, at: Point): SpawnOptions;
}

const SCENES: Record<string, Scene> = {
  'goTo, arrived': { targets: 0, bot: (_, at) => ({ behavior: goTo(at) }) },
  wander: { targets: 0, bot: () => ({ behavior: wander() }) },
  'guard, 20 targets': { targets: 20, bot: (team) => ({ behavior: guard({ team }) }) },
  'towers, 200 targets': { targets: 200, bot: (team) => ({ speed: 0, behavior: attack({ team, range: 5 }) }) },
  'keepDistance, 200 targets': { targets: 200, bot: (team) => ({ behavior: keepDistance({ team, min: 3, max: 6 }) }) },
  'attack, two teams': { targets: 0, bot: (team) => ({ behavior: attack({ team }) }) },
  'chase by sight, two teams': {
    targets: 0,
    bot: (team) => ({ behavior: firstOf(chase({ team, sight: 8, cone: 120 }), wander()) }),
  },
};

function timeTicks({ targets, bot }: Scene): number[] {
  const cell = (x: number, y: number): string => (x % 10 > 7 && y % 10 > 6 ? 'wall' : 'floor');
  const world = new World(Grid.from({ width: SIDE, height: SIDE, cell }));
  for (let made = 0; made < targets; made++) world.spawn({ team: 'blue', behavior: wander() });
  for (let made = 0; made < BOTS; made++) {
    const [team, enemy] = targets === 0 && made % 2 === 0 ? ['blue', 'red'] : ['red', 'blue'];
    const at = world.freeCell() as Point;
    world.spawn({ at, team, ...bot(enemy, at) });
  }
  return Array.from({ length: LAST_TICK }, () => timeOnce(() => world.step())).slice(FIRST_TICK);
}

const suite: Suite = async ({ report, quick }) => {
  report.detail(`${BOTS} bots on ${SIDE}×${SIDE} cells`, 'mean tick', 'worst tick');
  for (const [name, scene] of Object.entries(SCENES)) {
    const runs = Array.from({ length: quick ? 1 : 3 }, () => timeTicks(scene));
    const least = leastOfEach(runs);
    report.detail(name, duration(sum(least) / least.length), duration(Math.max(...least)));
  }
};

export default suite;
