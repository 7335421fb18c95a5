import { RoundValidator } from './round-validator.js';

const TOLERANCE = 1e-6;
/** On hexes a body is a circle whose diameter is this share of its size. */
const HEX_SHARE = 0.85;

const wrapped = (value, cells, wraps) => (wraps ? ((value % cells) + cells) % cells : value);
const short = (value, cells, wraps) => (wraps ? value - Math.round(value / cells) * cells : value);
const same = (one, other) => one.x === other.x && one.y === other.y;

/**
 * Judges a world from the outside, by the bots' positions alone. It shares no code with the world. Call `check` after
 * every tick: it throws when solid bodies overlap, a wall or thin wall is entered, or a bot moves faster than its
 * speed.
 */
export class Validator {
  /** The longest that any bot has stood still, in seconds. */
  longestStill = 0;
  #last = new Map();
  #pushedUntil = new Map();
  /** It judges the bots that move freely. */
  round = new RoundValidator();

  /** `isWall(x, y, bot)` says which cells a bot must keep out of. */
  constructor(isWall = undefined) {
    this.isWall = isWall;
  }

  /** Says that a bot was put somewhere rather than walked there. */
  forget(bot) {
    this.#last.delete(bot.id);
    this.round.forget(bot);
  }

  /** Says that a bot is being pushed, and so may be faster than its speed. */
  pushed(bot, untilTick) {
    this.#pushedUntil.set(bot.id, Math.max(untilTick, this.#pushedUntil.get(bot.id) ?? 0));
    this.round.pushed(bot, untilTick);
  }

  check(world) {
    const { grid } = world;
    const isWall =
      this.isWall ?? ((x, y, bot) => (bot.costs[grid.get(x, y)] ?? grid.terrainAt(x, y).cost) === Infinity);
    const [wrapsX, wrapsY] = ['x', 'y'].map((axis) => grid.wrap === axis || grid.wrap === 'both');
    const hex = grid.layout !== 'square';
    const [scaleX, scaleY] = ['-q', '-r'].map((ending) => (grid.layout.endsWith(ending) ? Math.sqrt(0.75) : 1));
    const apart = (one, other) => [
      Math.abs(short(one.x - other.x, grid.width, wrapsX)) * scaleX,
      Math.abs(short(one.y - other.y, grid.height, wrapsY)) * scaleY,
    ];
    const fastest = Math.max(...grid.terrains.map(({ speed }) => speed));
    const { links } = grid;
    const boxes = new Map();
    const solids = new Map();
    const fail = (message) => {
      throw new Error(`tick ${world.tick}: ${message}`);
    };
    if (world.bots.some((bot) => bot.movement)) this.round.check(world);
    for (const bot of world.bots.filter((each) => !each.movement)) {
      const { x: left, y: top, width, height } = bot.bounds;
      const { cell, next } = bot;
      const center = { x: left + width / 2, y: top + height / 2 };
      const before = this.#last.get(bot.id);
      const moved = before ? Math.hypot(...apart(center, before)) : 0;
      const squares = [];
      for (let y = Math.floor(top + TOLERANCE); y < top + height - TOLERANCE; y++) {
        for (let x = Math.floor(left + TOLERANCE); x < left + width - TOLERANCE; x++) {
          squares.push({ x: wrapped(x, grid.width, wrapsX), y: wrapped(y, grid.height, wrapsY) });
        }
      }
      // A hex is entered as a whole, and a body on a link is in neither place.
      const cells = hex ? [cell, ...(grid.distance(cell, next) <= 1 ? [next] : [])] : squares;
      if (!cells.every(({ x, y }) => grid.contains(x, y))) fail(`bot ${bot.id} is off the map at ${left}, ${top}`);
      const still = moved > 0 ? 0 : (before?.still ?? 0) + 1;
      const box = {
        id: bot.id,
        ...center,
        width,
        height,
        cells,
        cell,
        next,
        still,
        moves: bot.moves,
        speed: bot.speed,
        links,
      };
      boxes.set(bot.id, box);
      this.longestStill = Math.max(this.longestStill, still / world.tickRate);

      // A handler may have changed its speed since it moved.
      const speed = Math.max(bot.speed, before?.speed ?? 0);
      // In a turn a diagonal is one move, and a part of a move may have been carried over.
      const reach = world.turnBased
        ? Math.SQRT2 * Math.ceil(speed * fastest + (fastest > 1))
        : (speed * fastest) / world.tickRate;
      const isNear = (end) => grid.distance(end, cell) <= reach + 2;
      // A link may be taken away while a bot is on it.
      const wasOnLink = before && !same(before.cell, before.next) && before.still > 0;
      const tookLink =
        wasOnLink || [...links, ...(before?.links ?? [])].some(({ from, to }) => isNear(from) || isNear(to));
      const isPushed = world.tick <= (this.#pushedUntil.get(bot.id) ?? -1);
      if (
        moved > reach + TOLERANCE &&
        !isPushed &&
        !(tookLink && (!same(cell, before.cell) || bot.moves > before.moves))
      ) {
        fail(`bot ${bot.id} moved ${moved} cells in a tick`);
      }
      // A wall may be built on a bot, and one in a wall may have to cross more of it to get out.
      const wasInWall = before?.cells.some(({ x, y }) => isWall(x, y, bot)) || bot.stuck === 'in-wall';
      // The looser corner rules let a body brush past a corner in the middle of a diagonal step.
      const isBetween = (place, side) => (place - Math.ceil(side) / 2) % 1 !== 0;
      const brushing =
        ['one-corner', 'always'].includes(bot.diagonals) && isBetween(center.x, width) && isBetween(center.y, height);
      if (before && !wasInWall && !brushing && cells.some(({ x, y }) => isWall(x, y, bot))) {
        fail(`bot ${bot.id} entered a wall at ${left}, ${top}`);
      }
      const setOff = before && bot.moves > before.moves && !wasInWall && !tookLink && !same(cell, next);
      if (setOff && grid.neighbors(cell).some((other) => same(other, next))) {
        const edge = grid.terrains.find(({ name }) => name === grid.getEdge(cell, next));
        if (edge && (bot.costs[edge.name] ?? edge.cost) === Infinity)
          fail(`bot ${bot.id} crosses a thin wall at ${left}, ${top}`);
      }

      for (const { x, y } of bot.solid ? squares : []) {
        const others = solids.get(y * (grid.width + 2) + x) ?? [];
        for (const other of others) {
          const [across, down] = apart(center, other);
          const depth = hex
            ? (HEX_SHARE * (Math.max(width, height) + Math.max(other.width, other.height))) / 2 -
              Math.hypot(across, down)
            : Math.min((width + other.width) / 2 - across, (height + other.height) / 2 - down);
          if (other !== box && depth > TOLERANCE) fail(`bots ${bot.id} and ${other.id} overlap at ${left}, ${top}`);
        }
        solids.set(y * (grid.width + 2) + x, [...others, box]);
      }
    }
    this.#last = boxes;
  }
}

/** Runs a world under a validator for up to `seconds`, stopping early once `done`. Returns whether it was. */
export function runChecked(world, seconds, done = () => false, validator = new Validator()) {
  validator.check(world);
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    world.step();
    validator.check(world);
    if (done()) return true;
  }
  return false;
}
