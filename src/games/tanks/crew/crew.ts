import { assault, firstOf, switchBetween, wander, withMistakes } from '../../../behaviors/index.js';
import type { Behavior } from '../../../world/index.js';
import { advance } from './advance.js';
import { defend } from './defend.js';
import { engage } from './engage.js';
import type { Skill } from './skill.js';
import { tracks } from './tracks.js';

/** The seconds for which a tank keeps a role. */
const ROLE_COUNTER = [10, 20] as const;
/** An attacker has somewhere to be, so it turns on enemies only within this share of a defender's range. */
const ATTACKER_ALERTNESS = 0.5;

/** The whole behaviour of a team's tanks. */
export function crewFor({ focus, mistakes, reaction, alertness, role }: Skill): Behavior {
  const roam = wander({ style: 'timed' });
  const alert = (range: number, behavior: Behavior): Behavior => {
    const fallible = mistakes > 0 ? withMistakes(behavior, mistakes) : behavior;
    return range > 0 ? firstOf(engage({ range, reaction }), fallible) : fallible;
  };
  const attacker = alert(alertness * ATTACKER_ALERTNESS, assault({ follow: advance(), focus }));
  const defender = alert(alertness, alertness > 0 ? firstOf(defend({ range: alertness }), roam) : roam);
  const shifts = [
    { behavior: attacker, role: 'attacker', weight: 2 },
    { behavior: defender, role: 'defender', weight: 1 },
  ];
  const both = switchBetween(shifts, { seconds: ROLE_COUNTER, random: true });
  return tracks({ crew: { attacker, defender, both }[role] });
}
