import { createTankBattle, driveTank, readStage, viewBattle } from 'gridwits/games';

/**
 * A battle on a drawn stage, with one unshielded standard tank a side unless the options say otherwise. The teams in
 * `parked` are taken from their crews, and stand until they are driven.
 */
export function arena(text, { parked = ['red', 'blue'], ...options } = {}) {
  const world = createTankBattle({ stage: readStage(text), stock: 1, shield: 0, kinds: ['standard'], ...options });
  const signals = [];
  world.on('signal', ({ name, data }) => signals.push({ name, time: world.time, ...data }));
  const tanks = (team) => viewBattle(world).tanks.filter((tank) => tank.team === team);
  const [red, blue] = [tanks('red')[0].bot, tanks('blue')[0].bot];
  for (const { id } of parked.flatMap(tanks)) driveTank(world, id);
  const run = (seconds, done = () => false) => {
    for (let tick = 0; tick < seconds * world.tickRate && !done(); tick++) world.step();
    return done();
  };
  return {
    world,
    red,
    blue,
    tanks,
    run,
    named: (name) => signals.filter((signal) => signal.name === name),
    hits: () => signals.filter(({ name }) => name === 'hit').map(({ what }) => what),
    drive: (bot, direction) => driveTank(world, bot.id, { direction }),
    /** Turns a standing tank, and taps its trigger. */
    fire(bot, facing = bot.facing) {
      bot.facing = facing;
      driveTank(world, bot.id, { fire: true });
      driveTank(world, bot.id, { fire: false });
    },
  };
}

/** Red and blue at the two ends of a lane, with `middle` (eight cells) in it. */
export const lane = (middle = '........') => `
  RR............BB
  RR............BB
  ................
  ................
  rr..${middle}..bb
  rr..${middle}..bb
  ................
  ................
`;
