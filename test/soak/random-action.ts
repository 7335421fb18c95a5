import { freeMovement } from 'gridwits';
import { randomBehavior, TEAMS } from './random-behavior.js';

const SIZES = [1, 1, 1, 1, 0.5, 0.8, 1.5, 2, 2, 3, { width: 2, height: 1 }];
const DIAGONALS = ['never', 'never', 'no-corners', 'no-corners', 'one-corner', 'always'];
export const PAINTS = ['wall', 'wall', 'floor', 'floor', 'floor', 'water', 'road', '3', 'slope'];
const SIDES = ['up', 'down', 'left', 'right'];
const SENSES = { sight: 6, cone: 140, hearing: 8, reaction: 0.2, memory: 2, alert: 7 };

/** Puts a bot that the game's physics moves on a cell. */
export function jump(bot, cell, world) {
  Object.assign(bot.object, world.projection.cellToPixel(cell));
  bot.teleported();
}

/** Something that a game might do between ticks, as a function that does the same to any copy of the world. */
export function randomAction(random, world, validator, crowd, freeShare) {
  const hex = world.grid.layout !== 'square';
  const { width, height } = world.grid;
  const cell = () => ({ x: random.integer(0, width - 1), y: random.integer(0, height - 1) });
  const bot = world.bots.length > 0 ? random.pick(world.bots) : undefined;
  const roll = random.float();
  if (!bot || (roll < 0.5 && world.bots.length < crowd)) {
    const options = {
      at: cell(),
      team: random.pick(TEAMS),
      size: random.pick(hex ? [1, 1, 0.5] : SIZES),
      speed: random.pick(world.turnBased ? [0, 0.5, 1, 1, 1.5, 3] : [0, 0.7, 3, 3, 3, 4.3, 10, 10, 25, 130]),
      solid: random.chance(0.85),
      diagonals: hex ? 'never' : random.pick(DIAGONALS),
      layers: random.pick([undefined, undefined, { danger: 1 }]),
      costs: random.pick([{}, {}, { road: 2 }]),
      behavior: randomBehavior(random, cell),
      senses: random.pick([undefined, undefined, SENSES, { hearing: 20 }]),
    };
    if (!hex && !world.turnBased && random.chance(freeShare)) {
      const [radius, mass] = [random.pick([0.1, 0.35, 0.35, 0.45, 0.5, 0.7, 1]), random.pick([1, 1, 1, 10])];
      const movement = freeMovement({ radius, mass, turnRate: random.pick([180, 720]) });
      Object.assign(options, { movement, size: undefined, diagonals: random.pick(['never', 'no-corners']) });
    }
    return (each) => each.isFree(options.at, options) && each.spawn(options);
  }
  const at = cell();
  const [behavior, paint, side] = [randomBehavior(random, cell), random.pick(PAINTS), random.pick(SIDES)];
  const block = {
    ...at,
    width: Math.min(random.integer(1, 3), width - at.x),
    height: Math.min(random.integer(1, 2), height - at.y),
  };
  const speed = random.pick(world.turnBased ? [0, 1, 2.5] : [0, 1, 3, 8, 40]);
  const traits = random.pick([
    { team: random.pick(TEAMS) },
    { solid: random.chance(0.7) },
    { costs: random.pick([{}, { water: 2 }]) },
    { data: { speed } },
  ]);
  const [other, beside] = [cell(), random.pick([at, ...world.grid.neighbors(at)])];
  const [edge, extra, oneWay] = [random.pick(['wall', '3', undefined]), random.pick([0, 2, 9]), random.chance(0.3)];
  const sprite = {
    x: (at.x + random.float()) * 1.1 * world.tileSize.width,
    y: (at.y + random.float()) * world.tileSize.height,
  };
  const tracking = { team: random.pick(TEAMS), size: random.pick([0.6, 1, 2]), solid: random.chance(0.5) };
  const teleport = (each) => {
    if (!each.isFree(at, { size: bot.size, solid: bot.solid, costs: bot.costs, layers: bot.layers })) return;
    if (bot.desiredVelocity) jump(each.bot(bot.id), at, each);
    else each.bot(bot.id).teleport(at);
    validator.forget(bot);
  };
  const [blow, seconds] = [{ x: random.float() * 8 - 4, y: random.pick([0, 1.3, -0.4, 30]) }, random.pick([0, 0.2, 1])];
  const push = (each) => {
    each.bot(bot.id).push(blow, { seconds });
    validator.pushed(bot, each.tick + each.tickRate + 1);
  };
  const ordering = { formation: random.pick(['block', 'line', 'loose']), queue: random.chance(0.3) };
  return random.pick([
    (each) => each.noise(at, { range: speed, source: each.bot(bot.id) }),
    (each) => each.noise(at, { range: 15 }),
    (each) =>
      each.order(
        each.bots.filter(({ team }) => team === bot.team),
        at,
        ordering,
      ),
    (each) => Object.assign(each.bot(bot.id), { senses: oneWay ? undefined : SENSES }),
    push,
    push,
    (each) => each.bot(bot.id).stun(seconds),
    (each) => each.bot(bot.id).lookAt(seconds > 0 ? other : undefined),
    (each) => each.grid.fill(block, paint),
    (each) => each.grid.set(at.x, at.y, paint),
    (each) => each.grid.set(at.x, at.y, 'floor'),
    (each) => each.remove(each.bot(bot.id)),
    (each) => Object.assign(each.bot(bot.id), { behavior }),
    (each) => Object.assign(each.bot(bot.id), { speed }),
    (each) => Object.assign(each.bot(bot.id), { speed }),
    (each) => Object.assign(each.bot(bot.id), traits),
    (each) => Object.assign(each.bot(bot.id), traits),
    (each) => each.grid.costLayer('danger').fill(block, extra),
    (each) => beside !== at && each.grid.setEdge(at, beside, edge),
    (each) => each.grid.distance(at, other) > 0 && each.grid.link(at, other, { oneWay }),
    (each) => each.bot(bot.id).drive(side),
    (each) => each.bot(bot.id).release(),
    (each) => each.bot(bot.id).release(),
    (each) => each.checkpoints.add({ at, direction: side, team: bot.team }),
    (each) => (each.tracked.length < 2 ? each.track({ ...sprite }, tracking) : each.remove(each.tracked[0])),
    teleport,
  ]);
}
