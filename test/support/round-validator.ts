const TOLERANCE = 1e-6;

const wrapped = (value, cells, wraps) => (wraps ? ((value % cells) + cells) % cells : value);
const short = (value, cells, wraps) => (wraps ? value - Math.round(value / cells) * cells : value);
const toBlock = (point, left, top, right, bottom) =>
  Math.hypot(Math.max(left - point.x, 0, point.x - right), Math.max(top - point.y, 0, point.y - bottom));

/**
 * Judges the round bots of a world from the outside, by their bounds alone. It shares no code with the world. Call
 * `check` after every tick. It throws when one is in a wall or has gone through one, overlaps a solid bot by more than
 * a fifth of the smaller diameter, or moves faster than its speed without a push.
 */
export class RoundValidator {
  /**
   * The deepest overlap so far as a share of a diameter, and the most seconds that a bot has stayed within half a cell.
   */
  deepest = 0;
  longestStill = 0;
  #last = new Map();
  #pushedUntil = new Map();
  /** The pairs that began on top of each other and have not yet parted. */
  #tangled = new Set();

  /** Says that a bot was put somewhere rather than walked there. */
  forget(bot) {
    this.#last.delete(bot.id);
  }

  /** Says that a bot is being pushed, and so may be faster than its speed. */
  pushed(bot, untilTick) {
    this.#pushedUntil.set(bot.id, Math.max(untilTick, this.#pushedUntil.get(bot.id) ?? 0));
  }

  check(world) {
    const bodies = new Map();
    for (const bot of world.bots) {
      const { x, y, width, height } = bot.bounds;
      const body = { bot, x: x + width / 2, y: y + height / 2, width, height, speed: bot.speed, round: !!bot.movement };
      bodies.set(bot.id, body);
      if (body.round) this.#checkAlone(world, body, this.#last.get(bot.id));
    }
    // It is up to the game to keep apart the bots that its physics moves.
    this.#checkPairs(
      world,
      [...bodies.values()].filter(({ bot }) => bot.solid && !bot.desiredVelocity),
    );
    this.#last = bodies;
  }

  #checkAlone(world, body, before) {
    const { grid, tick, tickRate } = world;
    const { bot } = body;
    const [across, down] = before ? apart(grid, body, before) : [0, 0];
    const moved = Math.hypot(across, down);
    const fastest = Math.max(...grid.terrains.map(({ speed }) => speed));
    const reach = (Math.max(bot.speed, before?.speed ?? 0) * fastest) / tickRate;
    const isPushed = tick <= (this.#pushedUntil.get(bot.id) ?? -1);
    body.links = [
      ...grid.links,
      ...(moved === 0 && before ? before.links.filter((link) => !grid.links.includes(link)) : []),
    ];
    const isAt = (end, place) =>
      Math.hypot(...apart(grid, place, { x: end.x + 0.5, y: end.y + 0.5 })) < 1 + 2 * Math.max(1, body.width);
    const tookLink =
      moved > reach + TOLERANCE &&
      before.links.some(
        ({ from, to }) => (isAt(from, before) && isAt(to, body)) || (isAt(to, before) && isAt(from, body)),
      );
    if (moved > reach + TOLERANCE && !isPushed && !tookLink)
      fail(world, `bot ${bot.id} moved ${moved} cells in a tick`);

    // A wall may be built on a bot, which then has to get out of it.
    body.inWall = depthInWalls(grid, bot, body, body.width / 2) > TOLERANCE;
    const wasInWall = before && (before.inWall || depthInWalls(grid, bot, before, body.width / 2) > TOLERANCE);
    if (before && !wasInWall && bot.stuck !== 'in-wall') {
      if (body.inWall) fail(world, `bot ${bot.id} is in a wall at ${body.x}, ${body.y}`);
      // A bot that is this slow cannot round a corner within a tick, so its centre has kept to the line.
      const isStraight = moved > 0 && !tookLink && (isPushed ? world.bots.length === 1 : moved < body.width);
      for (let along = 0; isStraight && moved > body.width / 2 && along < moved; along += 0.05) {
        const place = { x: before.x + (across * along) / moved, y: before.y + (down * along) / moved };
        if (depthInWalls(grid, bot, place, 0.04) > 0) fail(world, `bot ${bot.id} went through a wall`);
      }
    }

    const stays = before && Math.hypot(...apart(grid, body, before.anchor)) < 0.5;
    body.anchor = stays ? before.anchor : { x: body.x, y: body.y, tick };
    this.longestStill = Math.max(this.longestStill, (tick - body.anchor.tick) / tickRate);
  }

  #checkPairs(world, solids) {
    const { grid } = world;
    const byCell = new Map();
    const tangled = new Set();
    for (const body of solids) {
      const seen = new Set([body]);
      for (const cell of cellsUnder(grid, body, body.width / 2, body.height / 2)) {
        const key = cell.y * (grid.width + 2) + cell.x;
        const others = byCell.get(key) ?? [];
        for (const other of others) {
          if (seen.has(other) || !(body.round || other.round)) continue;
          seen.add(other);
          const share = overlapOf(grid, body, other);
          const pair = `${other.bot.id} ${body.bot.id}`;
          const isNew = !this.#last.has(body.bot.id) || !this.#last.has(other.bot.id);
          if (share > 0.1 && (isNew || this.#tangled.has(pair))) tangled.add(pair);
          else if (share > 0.2) fail(world, `bots ${pair} overlap by ${share} of a diameter at ${body.x}, ${body.y}`);
          else this.deepest = Math.max(this.deepest, share);
        }
        others.push(body);
        byCell.set(key, others);
      }
    }
    this.#tangled = tangled;
  }
}

function fail(world, message) {
  throw new Error(`tick ${world.tick}: ${message}`);
}

const wrapsOf = (grid) => ['x', 'y'].map((axis) => grid.wrap === axis || grid.wrap === 'both');

function apart(grid, one, other) {
  const [wrapsX, wrapsY] = wrapsOf(grid);
  return [short(one.x - other.x, grid.width, wrapsX), short(one.y - other.y, grid.height, wrapsY)];
}

function overlapOf(grid, one, other) {
  const [circle, rest] = one.round ? [one, other] : [other, one];
  const [x, y] = apart(grid, circle, rest);
  const [right, bottom] = [rest.width / 2, rest.height / 2];
  const distance = rest.round ? Math.hypot(x, y) - right : toBlock({ x, y }, -right, -bottom, right, bottom);
  return (circle.width / 2 - distance) / (rest.round ? Math.min(circle.width, rest.width) : circle.width);
}

/** The cells that a box reaches into, each with where it lies beside the box. */
function cellsUnder(grid, center, halfWidth, halfHeight) {
  const [wrapsX, wrapsY] = wrapsOf(grid);
  const cells = [];
  for (let top = Math.floor(center.y - halfHeight); top <= center.y + halfHeight; top++) {
    for (let left = Math.floor(center.x - halfWidth); left <= center.x + halfWidth; left++) {
      cells.push({ x: wrapped(left, grid.width, wrapsX), y: wrapped(top, grid.height, wrapsY), left, top });
    }
  }
  return cells;
}

/** How far a circle reaches into the cells and thin walls that a bot may not pass. */
function depthInWalls(grid, bot, center, radius) {
  const [wrapsX, wrapsY] = wrapsOf(grid);
  const isShut = (name) =>
    (bot.costs[name] ?? grid.terrains.find((terrain) => terrain.name === name).cost) === Infinity;
  let nearest = Infinity;
  for (const { x, y, left, top } of cellsUnder(grid, center, radius, radius)) {
    if (!grid.contains(x, y) || isShut(grid.get(x, y))) {
      nearest = Math.min(nearest, toBlock(center, left, top, left + 1, top + 1));
      continue;
    }
    for (const [across, down] of grid.hasEdges
      ? [
          [1, 0],
          [0, 1],
        ]
      : []) {
      const next = { x: wrapped(x + across, grid.width, wrapsX), y: wrapped(y + down, grid.height, wrapsY) };
      const edge = grid.contains(next.x, next.y) && (next.x !== x || next.y !== y) && grid.getEdge({ x, y }, next);
      if (edge && isShut(edge))
        nearest = Math.min(nearest, toBlock(center, left + across, top + down, left + 1, top + 1));
    }
  }
  return radius - nearest;
}

/** Runs a world under the validator for up to `seconds`, stopping early once `done`. Returns whether it was. */
export function runRound(world, seconds, done = () => false, validator = new RoundValidator()) {
  validator.check(world);
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    world.step();
    validator.check(world);
    if (done()) return true;
  }
  return false;
}
