import { MEET, STAND } from './agents.js';
import { BOX, Constraints, EDGE, POINT } from './constraints.js';
import { DEEPEST } from './moves.js';
import { DURATION, END, FLOCK, HALF_X, HALF_Y, RADIUS, RECORD, TO_X, TO_Y } from './neighbors.js';
import { type FreeParts, isFixed } from './parts.js';
import { GIVES_WAY, GOES_FIRST, HEAVIER, rightOfWay } from './right-of-way.js';
import { nearestShare, squareToLine } from './shapes.js';
import { WALL } from './walls.js';

// The first four are shares of the smaller radius of two agents.
/** How far an agent may press into one that gives way to it. */
const GIVE = 0.26;
/** The gap that an agent leaves to one that it gives way to. These gaps are the room in which a crowd can yield. */
const COMFORT = 0.25;
/** The gap that it leaves on all sides where two crowds meet. */
const ROOMY = 0.5;
/**
 * An overlap deeper than this can only come from spawning or teleporting. The two then ignore each other until they
 * have parted.
 */
const TANGLED = 0.4;
/** An overlap of up to this many cells is ignored. */
const SLOP = 0.01;
/** An agent is up against another if the gap between them is at most this many cells. */
const CLOSE = 0.12;
/** A body is in front of an agent if the cosine of its angle from the agent's course is above this. */
const IN_FRONT = 0.6;
/** A shove passes through at most this many agents. */
export const HOPS = 4;
/**
 * The same limit for agents that are on top of each other. It is high, because they need room however large the crowd
 * is.
 */
const UNTANGLING = 60;
/** The seconds without progress after which an agent presses into one that it has met head on. */
const INSIST_AFTER = 0.3;
/** The seconds without progress after which it gathers behind any settled agent with the same goal. */
const GIVE_UP_AFTER = 3;

/**
 * Takes one agent's step among its neighbours and the walls. Of two agents that meet, the one with the right of way may
 * press a little way into the other. That one backs off, and meanwhile has the right of way over those behind it. This
 * is priority inheritance, as in grid traffic.
 *
 * Overlaps stay shallow however many press, by the rule that grid bots have too: a step is granted only if it is safe,
 * supposing that everyone finishes the move that they are in and then stands for ever. So standing is always safe.
 */
export class Collisions {
  /**
   * The input of `resolve`: the step that the agent wants, the longest step that it may take, and the times of the
   * move.
   */
  stepX = 0.5;
  stepY = 0.5;
  longest = 0.5;
  start = 0.5;
  end = 0.5;
  /** After `resolve`, this holds the step that the agent gets. */
  readonly constraints = new Constraints();
  /**
   * Whether it was shoved, how many more agents the shove may pass through, and the slot of the agent that shoved it.
   */
  isShoved = false;
  pressure = 0;
  shover = 0;
  /** The slot of a settled agent with the same goal that it is up against, or 0. It may gather behind that one. */
  anchor = 0;
  /** Whether any of its neighbours is asleep. */
  mayWake = false;
  readonly #parts: FreeParts;
  /** The move that would take it out of every body that it overlaps and must give way to. */
  #outX = 0.5;
  #outY = 0.5;
  /** The number of its neighbours. */
  #count = 0;

  constructor(parts: FreeParts) {
    this.#parts = parts;
  }

  resolve(slot: number, heedsWalls: boolean): void {
    const { constraints, stepX, stepY, longest } = this;
    // The step that it gets lies in the circle whose diameter is the wanted step. A shove may take it in any direction.
    this.#survey(slot, stepX / 2, stepY / 2, Math.sqrt(stepX * stepX + stepY * stepY) / 2, heedsWalls);
    if (this.isShoved) {
      this.#survey(slot, 0, 0, longest, heedsWalls);
      // It does not press on against those that it gives way to.
      const outX = this.#outX;
      const outY = this.#outY;
      const against = Math.min(0, stepX * outX + stepY * outY) / (outX * outX + outY * outY + 1e-18);
      const wantedX = stepX + outX * (1 - against);
      const wantedY = stepY + outY * (1 - against);
      const scale = longest / Math.max(longest, Math.sqrt(wantedX * wantedX + wantedY * wantedY), 1e-18);
      constraints.solve(wantedX * scale, wantedY * scale);
    } else constraints.solve(stepX, stepY);
    for (let tries = 0; tries < 2 && this.#count > 0 && this.#crossesAMove(slot); tries++) {
      constraints.x *= tries === 0 ? 0.5 : 0;
      constraints.y *= tries === 0 ? 0.5 : 0;
    }
  }

  /**
   * Collects the constraints on a step that stays within `reach` of the point (aheadX, aheadY), relative to the agent.
   */
  #survey(slot: number, aheadX: number, aheadY: number, reach: number, heedsWalls: boolean): void {
    const { bodies, agents, neighbors } = this.#parts;
    const { geometry } = bodies;
    const { constraints } = this;
    const radius = agents.radius[slot];
    const x = bodies.motions.toX[slot];
    const y = bodies.motions.toY[slot];
    const margin = Math.max((agents.crowded[slot] ? ROOMY : COMFORT) * radius, CLOSE);
    constraints.clear();
    this.#outX = this.#outY = 0;
    this.pressure = this.shover = this.anchor = 0;
    this.isShoved = this.mayWake = false;
    this.#count = bodies.solid[slot] ? neighbors.collect(slot, x + aheadX, y + aheadY, reach + radius + margin) : 0;
    const { found, records } = neighbors;
    const flock = agents.atWall[slot] + agents.crowded[slot] === 0 ? agents.flock[slot] : 0;
    for (let index = 0; index < this.#count; index++) {
      const other = found[index];
      if (bodies.round[other] === 0) {
        this.#addBox(slot, other);
        continue;
      }
      const across = geometry.shortX(records[other * RECORD + TO_X] - x);
      const down = geometry.shortY(records[other * RECORD + TO_Y] - y);
      const touching = radius + records[other * RECORD + RADIUS];
      const range = reach + touching + margin;
      if (geometry.wrap) this.#addFarSides(other, across, down, 0, 0, touching);
      if ((across - aheadX) * (across - aheadX) + (down - aheadY) * (down - aheadY) >= range * range) continue;
      const distance = Math.sqrt(across * across + down * down);
      if (flock === 0 || records[other * RECORD + FLOCK] !== flock || distance < touching - SLOP)
        this.#addAgent(slot, other);
      else {
        // This is the usual case in a horde: it keeps behind those in front, and neither presses the other.
        const isAhead = across * this.stepX + down * this.stepY > (IN_FRONT / 2) * distance * this.longest;
        constraints.add(across, down, distance, isAhead ? touching + COMFORT * radius : touching, POINT, other);
      }
    }
    if (heedsWalls) this.#addWalls(slot);
  }

  /** Whether the step would come too deep into a neighbour that is still on its way to the end of its own move. */
  #crossesAMove(slot: number): boolean {
    const { bodies, agents, neighbors } = this.#parts;
    const { geometry, motions } = bodies;
    const { found, records } = neighbors;
    const { start, end } = this;
    const { x, y } = this.constraints;
    const own = agents.radius[slot];
    for (let index = 0; index < this.#count; index++) {
      const at = found[index] * RECORD;
      if (bodies.round[found[index]] === 0 || records[at + END] <= start || records[at + DURATION] <= 1) continue;
      const toX = geometry.shortX(records[at + TO_X] - motions.toX[slot]);
      const toY = geometry.shortY(records[at + TO_Y] - motions.toY[slot]);
      // Seen from the agent, the other goes straight until the first of the two moves ends, and then until the second
      // does.
      const first = Math.min(end, records[at + END]);
      const before = (2 * (records[at + END] - start)) / records[at + DURATION];
      const between = (2 * (records[at + END] - first)) / records[at + DURATION];
      const share = (first - start) / (end - start);
      const fromX = toX - records[at + HALF_X] * before;
      const fromY = toY - records[at + HALF_Y] * before;
      const turnX = toX - records[at + HALF_X] * between - x * share;
      const turnY = toY - records[at + HALF_Y] * between - y * share;
      const theirs = records[at + RADIUS];
      const least = own + theirs - DEEPEST * Math.min(own, theirs);
      const nearest = squareToLine(fromX, fromY, turnX, turnY);
      const isTooNear =
        nearest < least * least || (between > 0 && squareToLine(turnX, turnY, toX - x, toY - y) < least * least);
      // Those that were put on top of each other have to be free to part.
      if (isTooNear && Math.min(fromX * fromX + fromY * fromY, toX * toX + toY * toY) > least * least) return true;
    }
    return false;
  }

  /** Wakes those neighbours from the last `resolve` that an agent at (x, y) presses into. */
  wakePressed(slot: number, x: number, y: number): void {
    const { bodies, agents, neighbors } = this.#parts;
    const { motions, geometry } = bodies;
    const { asleep, radius } = agents;
    for (let index = 0; index < this.#count; index++) {
      const other = neighbors.found[index];
      if (asleep[other] === 0) continue;
      const across = geometry.shortX(motions.toX[other] - x);
      const down = geometry.shortY(motions.toY[other] - y);
      const touching = radius[slot] + radius[other] - SLOP;
      if (across * across + down * down < touching * touching) asleep[other] = 0;
    }
  }

  #addAgent(slot: number, other: number): void {
    const parts = this.#parts;
    const { bodies, agents } = parts;
    const { motions, geometry } = bodies;
    const { settled, mass } = agents;
    const own = agents.radius[slot];
    const theirs = agents.radius[other];
    const smaller = Math.min(own, theirs);
    let across = geometry.shortX(motions.toX[other] - motions.toX[slot]);
    let down = geometry.shortY(motions.toY[other] - motions.toY[slot]);
    let distance = Math.sqrt(across * across + down * down);
    if (distance < 1e-9) {
      // Bodies on exactly the same point part along a line that is derived from their slots.
      const turn = Math.imul(slot + other, 0x9e3779b1) ^ Math.imul(slot ^ other, 0x85ebca6b);
      across = ((turn >> 16) + 0.5) * (slot < other ? 1e-12 : -1e-12);
      down = (((turn << 16) >> 16) + 0.5) * (slot < other ? 1e-12 : -1e-12);
      distance = Math.sqrt(across * across + down * down);
    }
    const depth = own + theirs - distance;
    const isTangled = depth > TANGLED * smaller;
    const way = rightOfWay(parts, slot, other, across, down);
    const holds = isFixed(parts, slot) || agents.pushTicks[slot] > 0;
    const isEqual = agents.group[other] === agents.group[slot] && mass[slot] < HEAVIER * mass[other];
    if (agents.asleep[other] === 1) this.mayWake = true;
    if (depth > SLOP && !holds && (way === GIVES_WAY || isTangled))
      this.#backOff(other, across / distance, down / distance, depth);
    if (isEqual && settled[other] === 1 && depth > -CLOSE && this.#isAhead(slot, other, across, down))
      this.anchor = other;
    if (isTangled) {
      if (!holds) [this.pressure, this.shover] = [UNTANGLING, other];
      return;
    }

    let gap = 0;
    if (way === GIVES_WAY) {
      const isAtEase = settled[slot] + settled[other] + agents.pressure[slot] === 0 && !holds && !isFixed(parts, other);
      const isBehind = agents.courseX[slot] * across + agents.courseY[slot] * down > IN_FRONT * distance;
      const isAfterIt = agents.mode[slot] === MEET && agents.object[slot] === bodies.id[other];
      if (isAtEase && !isAfterIt) gap = agents.crowded[slot] ? ROOMY : isBehind ? COMFORT : 0;
    } else if (bodies.holding[slot] === 0 || bodies.pushing[slot] === 1) {
      const insists = bodies.clock.tick - agents.progressAt[slot] >= INSIST_AFTER * bodies.clock.tickRate;
      // Equal agents with the same goal press each other only to break up a jam between walls.
      const isPolite = isEqual && agents.pressure[slot] === 0 && !holds;
      if (isPolite ? insists && agents.atWall[slot] > settled[other] : insists || way === GOES_FIRST) gap = -GIVE;
    }
    this.constraints.add(across, down, distance, own + theirs + gap * smaller, POINT, other);
  }

  /**
   * Whether a settled agent is ahead: it is nearer to their goal, or it has been in this agent's way for a long time.
   */
  #isAhead(slot: number, other: number, across: number, down: number): boolean {
    const { bodies, agents } = this.#parts;
    const { tick, tickRate } = bodies.clock;
    if (agents.mode[other] === STAND || across * this.stepX + down * this.stepY <= 0) return false;
    if (agents.left[other] < agents.left[slot]) return true;
    return tick - agents.progressAt[slot] > GIVE_UP_AFTER * tickRate && agents.against[other] !== bodies.id[slot];
  }

  /**
   * Adds a move out of an overlap with the agent that lies along a unit vector, and to the side of that agent's course.
   */
  #backOff(other: number, unitX: number, unitY: number, depth: number): void {
    const { courseX, courseY, settled, pressure } = this.#parts.agents;
    const handed = pressure[other] > 0 ? pressure[other] - 1 : HOPS;
    if (handed > this.pressure) {
      this.pressure = handed;
      this.shover = other;
    }
    this.isShoved = true;
    this.#outX -= unitX * depth;
    this.#outY -= unitY * depth;
    const squareness = -(unitX * courseX[other] + unitY * courseY[other]);
    if (pressure[other] > 0 || settled[other] === 1 || squareness <= 0) return;
    const side = (unitX * courseY[other] - unitY * courseX[other] > 0 ? 1.5 : -1.5) * depth * squareness;
    this.#outX -= courseY[other] * side;
    this.#outY += courseX[other] * side;
  }

  /** Adds a grid bot with all that is left of its step, or a tracked object where it was last read. */
  #addBox(slot: number, other: number): void {
    const { bodies, agents } = this.#parts;
    const { motions, geometry, clock } = bodies;
    const { width, height } = bodies.size[other];
    const radius = agents.radius[slot];
    const isStill = bodies.tracked[other] === 1;
    const backX = isStill ? 0 : motions.xAt(other, clock.tick) - motions.toX[other];
    const backY = isStill ? 0 : motions.yAt(other, clock.tick) - motions.toY[other];
    let centerX = geometry.shortX(motions.toX[other] - motions.toX[slot]);
    let centerY = geometry.shortY(motions.toY[other] - motions.toY[slot]);
    const share = nearestShare(bodies.size[other], centerX, centerY, backX, backY);
    centerX += backX * share;
    centerY += backY * share;
    const across = Math.sign(centerX) * Math.max(0, Math.abs(centerX) - width / 2);
    const down = Math.sign(centerY) * Math.max(0, Math.abs(centerY) - height / 2);
    const distance = Math.sqrt(across * across + down * down);
    // The corner of a box that goes diagonally sweeps out a slanted edge.
    const shape = share > 0 && share < 1 && backX * backY !== 0 ? EDGE : BOX;
    if (distance > 0) this.constraints.add(across, down, distance, radius, shape, other);
    if (geometry.wrap) this.#addFarSides(other, centerX, centerY, width / 2, height / 2, radius);
    if (distance >= radius - SLOP || isFixed(this.#parts, slot)) return;
    if (distance > 0) this.#leave(across / distance, down / distance, radius - distance);
    else if (width / 2 - Math.abs(centerX) < height / 2 - Math.abs(centerY))
      this.#leave(centerX > 0 ? 1 : -1, 0, radius);
    else this.#leave(0, centerY > 0 ? 1 : -1, radius);
  }

  /** On a narrow map that wraps, a body whose centre is at (x, y) is also in the way the other way round. */
  #addFarSides(other: number, x: number, y: number, halfWidth: number, halfHeight: number, keep: number): void {
    const { width, height, wrapsX, wrapsY } = this.#parts.bodies.geometry;
    for (let way = 1; way < 4; way++) {
      if ((way & 1 && !wrapsX) || (way & 2 && !wrapsY)) continue;
      const farX = way & 1 ? x - (x < 0 ? -width : width) : x;
      const farY = way & 2 ? y - (y < 0 ? -height : height) : y;
      const across = Math.sign(farX) * Math.max(0, Math.abs(farX) - halfWidth);
      const down = Math.sign(farY) * Math.max(0, Math.abs(farY) - halfHeight);
      const distance = Math.sqrt(across * across + down * down);
      // Bodies that were put on top of each other have to be free to part.
      const isApart = distance > keep / 2 && distance < keep + this.longest;
      if (isApart) this.constraints.add(across, down, distance, keep, halfWidth > 0 ? BOX : POINT, other);
    }
  }

  #addWalls(slot: number): void {
    const { bodies, agents, walls } = this.#parts;
    const radius = agents.radius[slot];
    const end = walls.collect(slot, bodies.motions.toX[slot], bodies.motions.toY[slot], radius + this.longest);
    const { found } = walls;
    for (let at = 0; at < end; at += WALL) {
      const distance = found[at + 2];
      this.constraints.add(found[at], found[at + 1], distance, radius, BOX, 0);
      const isIn = distance < radius - 1e-7 && found[at + 3] === 1;
      if (isIn) this.#leave(found[at] / distance, found[at + 1] / distance, radius - distance);
    }
  }

  #leave(unitX: number, unitY: number, depth: number): void {
    this.isShoved = true;
    this.#outX -= unitX * depth;
    this.#outY -= unitY * depth;
  }
}
