import { resized } from '../../resized.js';

/** A step may break a constraint by this many cells, which is far more than rounding does. */
const TOLERANCE = 1e-9;

/**
 * A step may cut into a box by this many cells, so that a body which slides along a wall does not catch on each cell's
 * corner.
 */
const GRAZE = 3e-7;

/**
 * What lies behind an obstacle's nearest point: nothing, a box that extends away from the body on both axes, or the
 * whole half-plane.
 */
export const POINT = 0;
export const BOX = 1;
export const EDGE = 2;

/** The numbers of one constraint, and the place of each among them. */
const SIZE = 8;
const POINT_X = 0;
const POINT_Y = 1;
const NORMAL_X = 2;
const NORMAL_Y = 3;
const KEEP = 4;
const ROOM = 5;
const SHAPE = 6;
const OWNER = 7;

/**
 * Finds the step that is nearest to a wanted one and runs into nothing.
 *
 * An obstacle is given by its nearest point, relative to the body's centre, and the distance to keep from it. The
 * tangent there bounds a half-plane that the obstacle is outside of, so a step within it is clear along its whole
 * length. Standing still is within all of them, so there is always an answer, and it is no longer than the wanted step.
 *
 * A half-plane also rules out steps that would pass the obstacle, so it is applied only once a step really hits that.
 * The nearest point in the applied ones is found as in Seidel's incremental linear programming, which ORCA uses too.
 */
export class Constraints {
  /** The step that `solve` found. */
  x = 0.5;
  y = 0.5;
  /** The obstacle that was most directly in the way of the wanted step: a body's slot, 0 for a wall, or -1 for none. */
  blocker = -1;
  /** Whether a wall was in the way. */
  metWall = false;
  #numbers = new Float64Array(32 * SIZE);
  #end = 0;

  clear(): void {
    this.#end = 0;
  }

  /**
   * Adds an obstacle whose nearest point is (x, y), at `distance` from the body. The body must stay `keep` away from it
   * or, if it is nearer already, come no nearer.
   */
  add(x: number, y: number, distance: number, keep: number, shape: number, owner: number): void {
    if (this.#end === this.#numbers.length) this.#numbers = resized(this.#numbers, 2 * this.#end);
    const numbers = this.#numbers;
    const at = this.#end;
    const inverse = 1 / distance;
    numbers[at + POINT_X] = x;
    numbers[at + POINT_Y] = y;
    numbers[at + NORMAL_X] = x * inverse;
    numbers[at + NORMAL_Y] = y * inverse;
    numbers[at + KEEP] = Math.min(keep, distance);
    numbers[at + ROOM] = keep < distance ? distance - keep : 0;
    numbers[at + SHAPE] = shape;
    numbers[at + OWNER] = owner;
    this.#end = at + SIZE;
  }

  solve(wantedX: number, wantedY: number): void {
    const numbers = this.#numbers;
    let squarest = 0;
    this.x = wantedX;
    this.y = wantedY;
    this.blocker = -1;
    this.metWall = false;
    // The constraints that have been applied are moved to the front.
    for (let applied = 0; applied < this.#end; applied += SIZE) {
      const hit = this.#nearestHit(applied);
      if (hit < 0) return;
      for (let place = 0; place < SIZE && hit !== applied; place++) {
        const other = numbers[applied + place];
        numbers[applied + place] = numbers[hit + place];
        numbers[hit + place] = other;
      }
      const squareness = numbers[applied + NORMAL_X] * wantedX + numbers[applied + NORMAL_Y] * wantedY;
      if (squareness > squarest) {
        squarest = squareness;
        this.blocker = numbers[applied + OWNER] | 0;
      }
      if (numbers[applied + OWNER] === 0) this.metWall = true;
      this.#apply(applied, wantedX, wantedY);
    }
  }

  /** Of the constraints from `first` on, the nearest one that the step runs into; or -1. */
  #nearestHit(first: number): number {
    const numbers = this.#numbers;
    const { x, y } = this;
    let nearest = -1;
    let least = Infinity;
    for (let at = first; at < this.#end; at += SIZE) {
      const room = numbers[at + ROOM];
      if (room >= least || numbers[at + NORMAL_X] * x + numbers[at + NORMAL_Y] * y <= room + TOLERANCE) continue;
      const pointX = numbers[at + POINT_X];
      const pointY = numbers[at + POINT_Y];
      const keep = numbers[at + KEEP] - (numbers[at + SHAPE] === BOX && room > 0 ? GRAZE : TOLERANCE);
      const share = Math.min(1, (pointX * x + pointY * y) / (x * x + y * y));
      let across = pointX - share * x;
      let down = pointY - share * y;
      if (numbers[at + SHAPE] === BOX && across * across + down * down >= keep * keep) {
        across = (pointX - x) * pointX > 0 ? pointX - x : 0;
        down = (pointY - y) * pointY > 0 ? pointY - y : 0;
      }
      if (across * across + down * down >= keep * keep && numbers[at + SHAPE] !== EDGE) continue;
      least = room;
      nearest = at;
    }
    return nearest;
  }

  /** Moves the step to the best point on the edge of one half-plane that is within those before it. */
  #apply(last: number, wantedX: number, wantedY: number): void {
    const numbers = this.#numbers;
    const normalX = numbers[last + NORMAL_X];
    const normalY = numbers[last + NORMAL_Y];
    const baseX = normalX * numbers[last + ROOM];
    const baseY = normalY * numbers[last + ROOM];
    let least = -Infinity;
    let most = Infinity;
    for (let at = 0; at < last; at += SIZE) {
      const slope = numbers[at + NORMAL_Y] * normalX - numbers[at + NORMAL_X] * normalY;
      const spare = numbers[at + ROOM] - numbers[at + NORMAL_X] * baseX - numbers[at + NORMAL_Y] * baseY;
      if (slope > TOLERANCE) most = Math.min(most, spare / slope);
      else if (slope < -TOLERANCE) least = Math.max(least, spare / slope);
    }
    const along = Math.max(least, Math.min(most, wantedY * normalX - wantedX * normalY));
    const isPossible = least <= most + TOLERANCE;
    this.x = isPossible ? baseX - normalY * along : 0;
    this.y = isPossible ? baseY + normalX * along : 0;
  }
}
