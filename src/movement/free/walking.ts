import { unitOf } from '../../bodies/facing.js';
import { ENTER, ESCAPE, FAR_IN_HORDE, GATHER, MEET } from './agents.js';
import { type Collisions, HOPS } from './collisions.js';
import type { Links } from './links.js';
import type { Moves } from './moves.js';
import type { FreeParts } from './parts.js';
import { Seeking, THERE } from './seeking.js';

/** An agent plans this many straight moves a second, or one in each tick if the tick rate is lower. */
const MOVES_A_SECOND = 20;
/** A move that lasts several ticks is at most this many of its radii long. */
const LONGEST_MOVE = 0.6;
/** The same two limits for an agent that is far away in a horde. */
const FAR_MOVES_A_SECOND = 5;
const LONGEST_FAR_MOVE = 2.3;
/**
 * On a map that wraps after fewer cells than this, no move lasts longer than a tick. The short way round between two
 * agents could change during a longer one.
 */
const NARROW = 8;
/** A fast agent makes up to `MOST_MOVES` moves in a tick, each at most `MOST_CELLS` cells long. */
const MOST_MOVES = 64;
const MOST_CELLS = 1;
/** The seconds in which an agent with the default acceleration reaches its speed. */
const RUN_UP = 0.2;
/** When a collision slows an agent, it keeps this share of the lost velocity for its next move. */
const MOMENTUM = 0.8;
/** It takes a link once it is within this many cells of the entrance. */
const AT_LINK = 0.3;
/** It has made progress once it has gained the distance that it would walk in this many seconds. */
const PROGRESS = 0.06;
/** The seconds without progress after which it gathers behind a settled agent. */
const GATHER_AFTER = 0.6;
/** The same if it is still running, as it does when it circles a crowd. */
const GATHER_RUNNING_AFTER = 2.5;
/** The seconds for which it backs off, and the tangent of the angle by which it does so to the side. */
const RETREAT = 0.3;
const RETREAT_ASIDE = 0.8;
/** An agent is wedged if a move takes it back by less than this many cells. */
const WEDGED = 0.005;
/** The seconds without progress after which it may count as wedged. */
const WEDGED_AFTER = 1.5;
/** The seconds without progress after which it backs off even in a dense crowd. */
const CROWD_PATIENCE = 5;

/**
 * Moves an agent towards its aim. A move is a straight slide of a few ticks, and agents take theirs in different ticks.
 */
export class Walking {
  readonly #parts: FreeParts;
  readonly #seeking: Seeking;
  readonly #collisions: Collisions;
  readonly #moves: Moves;
  readonly #links: Links;

  constructor(parts: FreeParts, collisions: Collisions, moves: Moves, links: Links) {
    this.#parts = parts;
    this.#seeking = new Seeking(parts);
    this.#collisions = collisions;
    this.#moves = moves;
    this.#links = links;
  }

  /** Makes the next move of an agent that is awake and whose last move has ended. */
  walk(slot: number, hasGridBots: boolean): void {
    const { bodies, agents } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    const speed = Math.min(
      bodies.paceOf(slot) * bodies.mover[slot].speedAt(bodies.node[slot]),
      MOST_MOVES * MOST_CELLS * tickRate,
    );
    // Grid bots avoid only the end of an agent's move, so moves stay short in a world that has any.
    const isFar = agents.inHorde[slot] === FAR_IN_HORDE && !hasGridBots;
    const ticks = bodies.steered[slot]
      ? 1
      : ((isFar ? LONGEST_FAR_MOVE : LONGEST_MOVE) * agents.radius[slot] * tickRate) / speed;
    const { width, height, wrapsX, wrapsY } = bodies.geometry;
    const isNarrow = (wrapsX && width < NARROW) || (wrapsY && height < NARROW);
    const mostTicks = isNarrow ? 1 : tickRate / (isFar ? FAR_MOVES_A_SECOND : MOVES_A_SECOND);
    const period = Math.max(1, Math.min(mostTicks, ticks) | 0);
    const count = ticks >= 1 ? 1 : Math.min(MOST_MOVES, Math.ceil(1 / ticks));
    // Slots that lie together in memory move in the same ticks.
    const turn = tick + (slot >> 4);
    const length = period - (turn % period);
    for (let done = 0; done < count && agents.asleep[slot] === 0 && agents.linkCost[slot] === 0; done++) {
      this.#move(
        slot,
        speed,
        tick + done / count,
        tick + (length * (done + 1)) / count,
        ((turn / period) | 0) + slot + done,
      );
    }
  }

  #move(slot: number, speed: number, start: number, end: number, count: number): void {
    const { bodies, agents } = this.#parts;
    const { motions } = bodies;
    const seeking = this.#seeking;
    const collisions = this.#collisions;
    const { constraints } = collisions;
    const seconds = (end - start) / bodies.clock.tickRate;
    const acceleration = agents.acceleration[slot] || bodies.speed[slot] / RUN_UP;
    const mode = agents.mode[slot];
    seeking.seek(slot, speed, acceleration, seconds, count);
    const isDriving = seeking.distance > THERE;
    if (mode !== GATHER) agents.left[slot] = mode > GATHER ? agents.beyond[slot] + seeking.distance : Infinity;

    // Its velocity changes as far as its acceleration allows, and is never above its speed.
    let vx = seeking.x - agents.vx[slot];
    let vy = seeking.y - agents.vy[slot];
    const gain = acceleration * seconds;
    const share = vx * vx + vy * vy > gain * gain ? gain / Math.sqrt(vx * vx + vy * vy) : 1;
    vx = agents.vx[slot] + vx * share;
    vy = agents.vy[slot] + vy * share;
    const time = vx * vx + vy * vy > speed * speed ? (seconds * speed) / Math.sqrt(vx * vx + vy * vy) : seconds;
    collisions.stepX = vx * time;
    collisions.stepY = vy * time;
    collisions.longest = speed * seconds;
    collisions.start = start;
    collisions.end = end;
    agents.flock[slot] = this.#flockOf(slot, isDriving);
    collisions.resolve(slot, mode !== ESCAPE);

    const across = constraints.x;
    const down = constraints.y;
    const hasMoved = Math.abs(across) + Math.abs(down) > 1e-8;
    if (collisions.isShoved && hasMoved) {
      // A shove moves it, but leaves it no momentum.
      const kept = Math.max(0, Math.min(1, (across * vx + down * vy) / ((vx * vx + vy * vy) * seconds + 1e-18)));
      agents.vx[slot] = vx * kept;
      agents.vy[slot] = vy * kept;
    } else {
      const kept = isDriving && constraints.blocker >= 0 ? MOMENTUM : 0;
      agents.vx[slot] = hasMoved ? (across / seconds) * (1 - kept) + vx * kept : 0;
      agents.vy[slot] = hasMoved ? (down / seconds) * (1 - kept) + vy * kept : 0;
    }
    if (collisions.pressure + agents.pressure[slot] > 0) this.#notePressure(slot, isDriving, hasMoved);
    if (collisions.mayWake && (hasMoved || collisions.pressure > HOPS)) {
      collisions.wakePressed(slot, motions.toX[slot] + across, motions.toY[slot] + down);
    }
    if (hasMoved) this.#moves.slide(slot, across, down, start, end);
    else if (isDriving || collisions.pressure > HOPS) this.#moves.slide(slot, 0, 0, start, end);
    else this.#moves.sleep(slot);
    this.#noteObstacles(slot);
    if (mode === ENTER && speed > 0 && (seeking.distance < AT_LINK || constraints.blocker > 0)) this.#links.enter(slot);
    else if (isDriving) this.#noteProgress(slot, speed);
  }

  #flockOf(slot: number, isDriving: boolean): number {
    const { bodies, agents } = this.#parts;
    const isPlain = isDriving && agents.inHorde[slot] !== 0 && agents.mode[slot] !== MEET && bodies.holding[slot] === 0;
    if (!isPlain || agents.settled[slot] + agents.pressure[slot] > 0) return 0;
    // Those of other weights or speeds have to be told apart, as they shove or overtake.
    return (
      (agents.group[slot] +
        Math.imul((agents.mass[slot] * 4) | 0, 0x3779b1) +
        Math.imul(bodies.speed[slot] | 0, 0x1b873)) &
      0x3fffffff
    );
  }

  /**
   * Passes a shove on. If the shover comes from the opposite direction, the agent also backs off to one side for a
   * moment.
   */
  #notePressure(slot: number, isDriving: boolean, hasMoved: boolean): void {
    const { bodies, agents } = this.#parts;
    const { motions, geometry, clock } = bodies;
    const { courseX, courseY } = agents;
    const { pressure, shover, constraints } = this.#collisions;
    const retreats = isDriving && agents.retreatUntil[slot] > clock.tick;
    if (!retreats || pressure > agents.pressure[slot]) {
      agents.pressure[slot] = hasMoved || isDriving || pressure > HOPS ? pressure : 0;
      agents.shover[slot] = shover === 0 ? 0 : bodies.id[shover];
    }
    if (shover === 0 || !isDriving || agents.settled[shover] === 1) return;
    const stalled = (clock.tick - agents.progressAt[slot]) / clock.tickRate;
    // In a crowd, an agent that backs off would make others do the same, and break up its own lane.
    if (agents.crowded[slot] === 1 && stalled < CROWD_PATIENCE) return;
    const isWedged =
      stalled > WEDGED_AFTER && constraints.metWall && Math.abs(constraints.x) + Math.abs(constraints.y) < WEDGED;
    const [x, y] = [courseX[shover], courseY[shover]];
    const isOwn = agents.group[slot] === agents.group[shover] && agents.pressure[shover] === 0 && !constraints.metWall;
    if (!isWedged && (retreats || isOwn || x * courseX[slot] + y * courseY[slot] > -0.3)) return;
    agents.retreatUntil[slot] = clock.tick + Math.ceil(RETREAT * clock.tickRate);
    if (isWedged) {
      // It is caught between the other and a wall, so it tries a different direction each time.
      ({ x: courseX[slot], y: courseY[slot] } = unitOf(geometry, Math.imul(clock.tick + slot, 0x9e3779b1) >>> 29));
      return;
    }
    const across = geometry.shortX(motions.toX[slot] - motions.toX[shover]);
    const down = geometry.shortY(motions.toY[slot] - motions.toY[shover]);
    const side = down * x - across * y > 0 ? RETREAT_ASIDE : -RETREAT_ASIDE;
    const scale = 1 / Math.sqrt(1 + side * side);
    courseX[slot] = (x - y * side) * scale;
    courseY[slot] = (y + x * side) * scale;
  }

  #noteObstacles(slot: number): void {
    const { bodies, agents, status } = this.#parts;
    const { blocker, metWall } = this.#collisions.constraints;
    if (agents.mode[slot] !== GATHER) agents.against[slot] = blocker > 0 ? bodies.id[blocker] : 0;
    if (blocker > 0 && agents.group[blocker] !== agents.group[slot]) status.meetTraffic(slot);
    // The crowd may have taken it to where a wall hides its aim.
    if (metWall) agents.aimUntil[slot] = 0;
    agents.atWall[slot] = metWall ? 1 : 0;
  }

  /** An agent gathers when it touches its target, or when it makes no more progress behind settled agents. */
  #noteProgress(slot: number, speed: number): void {
    const { bodies, agents, routes, status } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    const { anchor, isShoved, constraints } = this.#collisions;
    const { blocker } = constraints;
    const left = agents.left[slot];
    const isUnhindered = blocker < 0 && !isShoved && agents.swerve[slot] === 0;
    if (isUnhindered || left < agents.best[slot] - PROGRESS * speed) {
      agents.best[slot] = left;
      agents.progressAt[slot] = tick;
    }
    const isRunning = Math.abs(constraints.x) + Math.abs(constraints.y) > 0.3 * this.#collisions.longest;
    const patience = isRunning ? GATHER_RUNNING_AFTER : GATHER_AFTER;
    const hasCaught = blocker > 0 && agents.group[blocker] !== agents.group[slot] && routes.goal[slot]?.seeks(blocker);
    if (!hasCaught && (anchor === 0 || tick - agents.progressAt[slot] < patience * tickRate)) return;
    agents.mode[slot] = GATHER;
    agents.settled[slot] = 1;
    agents.against[slot] = bodies.id[hasCaught ? blocker : anchor];
    if (routes.remaining[slot] === 0) return;
    status.wait(slot, hasCaught ? blocker : anchor);
    status.gather(slot);
  }
}
