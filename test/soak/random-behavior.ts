import {
  assault,
  attack,
  chase,
  firstOf,
  flee,
  follow,
  goTo,
  guard,
  hasData,
  hears,
  hunt,
  idle,
  investigate,
  isWithin,
  keepDistance,
  not,
  obey,
  patrol,
  repeat,
  sees,
  sequence,
  setData,
  signal,
  suspects,
  switchBetween,
  territory,
  wait,
  wander,
  when,
  withMistakes,
} from 'gridwits';

export const TEAMS = ['red', 'blue', 'green'];

/** Any built-in behaviour, or a plan of them. `cell` gives a random cell. */
export function randomBehavior(random, cell, depth = 0) {
  const team = random.pick(TEAMS);
  const inner = () => randomBehavior(random, cell, depth + 1);
  const simple = [
    () => idle({ hold: random.chance(0.3) }),
    () => goTo(cell(), { within: random.pick([0, 0, 2.5]), closest: random.chance(0.5) }),
    () => wander({ style: random.pick(['jitter', 'open', 'straight', 'momentum', 'explore', 'timed']) }),
    () => chase({ team, pick: random.pick(['nearest', 'newest', 'straight-line']) }),
    () => chase({ team, sight: 7, cone: 120, memory: 1 }),
    () => patrol({ points: [cell(), cell(), cell()], backAndForth: random.chance(0.5), pause: random.pick([0, 0.3]) }),
    () => patrol(),
    () => guard({ team }),
    () => assault({ to: cell() }),
    () => flee({ team }),
    () => flee({ team, method: 'danger-map' }),
    () => hunt({ team }),
    () => territory({ team }),
    () => chase({ team: [team, random.pick(TEAMS)], within: 2 }),
    () => wander({ pause: [0, 0.5], leash: 5 }),
    () => flee({ team, sight: 5, leash: 6 }),
    () => follow({ team, distance: random.pick([1, 2, 4]) }),
    () => keepDistance({ team, min: 2, max: 5 }),
    () => attack({ team, cooldown: 0.3, times: random.pick([undefined, 2]) }),
    () => attack({ team, range: 5, min: 3, sight: 7 }),
    () => investigate({ pause: 0.2 }),
    () => obey(),
    () => wait([0, 0.5]),
    () => random.pick([setData({ speed: 3 }), signal('here')]),
  ];
  const test = () =>
    random.pick([
      sees({ team }),
      hears(),
      suspects(),
      isWithin({ team, distance: 4 }),
      not(hasData({ key: 'speed', above: 2 })),
    ]);
  const nested = [
    () => firstOf(inner(), inner()),
    () => switchBetween([inner(), inner()]),
    () => withMistakes(inner(), random.float()),
    () => sequence(inner(), inner()),
    () => repeat(sequence(wait(0.3, { meanwhile: inner() }), inner())),
    () => when(test(), inner(), { until: random.pick([undefined, 'done', test()]) }),
    () => firstOf(when(test(), inner()), inner()),
  ];
  return random.pick(depth < 2 ? [...simple, ...nested] : simple)();
}
