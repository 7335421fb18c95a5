const TOLERANCE = 1e-6;

/**
 * Judges a world from the outside, by the bots' positions alone. It shares no code with the world. Call `check` after
 * every tick: it throws when solid bodies overlap, a wall is entered, or a bot moves faster than its speed.
 */
export class Validator {
  /** The longest that any bot has stood still, in seconds. */
  longestStill = 0;
  #last = new Map();

  /** `isWall(x, y, bot)` says which cells a bot must keep out of. */
  constructor(isWall = undefined) {
    this.isWall = isWall;
  }

  /** Says that a bot was put somewhere rather than walked there. */
  forget(bot) {
    this.#last.delete(bot.id);
  }

  check(world) {
    const isWall = this.isWall ?? ((x, y) => world.grid.terrainAt(x, y).cost === Infinity);
    const boxes = new Map();
    const solids = new Map();
    const fail = (message) => {
      throw new Error(`tick ${world.tick}: ${message}`);
    };
    for (const bot of world.bots) {
      const { width, height } = bot.size;
      const left = (bot.x - world.origin.x) / world.tileSize.width - width / 2;
      const top = (bot.y - world.origin.y) / world.tileSize.height - height / 2;
      const before = this.#last.get(bot.id);
      const moved = before ? Math.hypot(left - before.left, top - before.top) : 0;
      const cells = [];
      const walls = [];
      for (let y = Math.floor(top + TOLERANCE); y < top + height - TOLERANCE; y++) {
        for (let x = Math.floor(left + TOLERANCE); x < left + width - TOLERANCE; x++) {
          if (!world.grid.contains(x, y)) fail(`bot ${bot.id} is off the map at ${left}, ${top}`);
          cells.push(y * world.grid.width + x);
          if (isWall(x, y, bot)) walls.push(y * world.grid.width + x);
        }
      }
      // A step keeps the speed that it began with.
      const speed =
        before && moved > 0 && !(Number.isInteger(before.left) && Number.isInteger(before.top))
          ? Math.max(bot.speed, before.speed)
          : bot.speed;
      const box = {
        id: bot.id,
        left,
        top,
        width,
        height,
        cells,
        walls,
        speed,
        still: moved > 0 ? 0 : (before?.still ?? 0) + 1,
      };
      boxes.set(bot.id, box);
      this.longestStill = Math.max(this.longestStill, box.still / world.tickRate);
      if (moved > speed / world.tickRate + TOLERANCE) fail(`bot ${bot.id} moved ${moved} cells in a tick`);
      // A wall may be built on a bot, and one in a wall may have to cross more of it to get out.
      const wasInWall = before?.cells.some((cell) =>
        isWall(cell % world.grid.width, Math.floor(cell / world.grid.width), bot),
      );
      // The looser corner rules let a body brush past a corner in the middle of a diagonal step.
      const brushing = ['one-corner', 'always'].includes(bot.diagonals) && left % 1 !== 0 && top % 1 !== 0;
      if (walls.length > 0 && !wasInWall && before && !brushing)
        fail(`bot ${bot.id} entered a wall at ${left}, ${top}`);
      if (!bot.solid) continue;
      for (const cell of cells) {
        for (const other of solids.get(cell) ?? []) {
          const across = Math.min(left + width, other.left + other.width) - Math.max(left, other.left);
          const down = Math.min(top + height, other.top + other.height) - Math.max(top, other.top);
          if (across > TOLERANCE && down > TOLERANCE) fail(`bots ${bot.id} and ${other.id} overlap at ${left}, ${top}`);
        }
        solids.set(cell, [...(solids.get(cell) ?? []), box]);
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
