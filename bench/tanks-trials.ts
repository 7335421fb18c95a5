// The battles that the tanks benchmark plays. Each is decided by its seed, so the results are the same on any machine.
import type { Bot, World } from 'gridwits';
import {
  type CrewOptions,
  createTankBattle,
  type Difficulty,
  driveTank,
  type StageName,
  stageNamed,
  viewBattle,
} from 'gridwits/games';

/** A whole match. */
export interface MatchTrial {
  readonly kind: 'match';
  readonly stage: StageName;
  readonly seed: number;
  readonly red: Difficulty;
  readonly blue: Difficulty;
}

/** One red tank left to itself, to measure one feature of its driving. */
export interface DriveTrial {
  readonly kind: 'drive';
  readonly stage: StageName;
  readonly seed: number;
  readonly crew: CrewOptions;
  readonly checkpoints: boolean;
  /** What it has to do, and the seconds that it has. */
  readonly goal: 'enemy half' | 'enemy base';
  readonly seconds: number;
}

export interface MatchResult {
  readonly winner: unknown;
  readonly duration: number;
  /** The times that a tank was found on another or on a wall. */
  readonly overlaps: number;
  /** The longest that a tank stood, for whatever reason, in seconds. */
  readonly longestStill: number;
}

export interface DriveResult {
  /** The seconds that it took, or null if it did not get there. */
  readonly seconds: number | null;
  /** The sixths of the width in which it first crossed the three lines that quarter the stage. */
  readonly route: string;
}

export type Trial = MatchTrial | DriveTrial;

const SLACK = 1e-6;
const DRIVABLE = ['floor', 'forest', 'ice'];

/** Judges a battle by the tanks' positions alone. */
class Referee {
  overlaps = 0;
  longestStill = 0;
  readonly #seen = new Map<number, { x: number; y: number; since: number }>();

  check({ bots, grid, time }: World): void {
    const places = bots.map(({ id, x, y }) => {
      const place = this.#seen.get(id) ?? { x: NaN, y: NaN, since: time };
      if (place.x === x && place.y === y) {
        this.longestStill = Math.max(this.longestStill, time - place.since);
        return place;
      }
      if (Number.isNaN(place.x)) this.#seen.set(id, place);
      place.x = x;
      place.y = y;
      place.since = time;
      // Walls only ever go, so a tank that stands cannot come to be on one.
      for (let row = Math.floor(y - 1 + SLACK); row < y + 1 - SLACK; row++) {
        for (let column = Math.floor(x - 1 + SLACK); column < x + 1 - SLACK; column++) {
          if (!grid.contains(column, row) || !DRIVABLE.includes(grid.get(column, row))) this.overlaps++;
        }
      }
      return place;
    });
    for (let one = 0; one < places.length; one++) {
      for (let other = 0; other < one; other++) {
        const apart = Math.max(Math.abs(places[one].x - places[other].x), Math.abs(places[one].y - places[other].y));
        if (apart < 2 - SLACK) this.overlaps++;
      }
    }
  }
}

function playMatch({ stage, seed, red, blue }: MatchTrial): MatchResult {
  const world = createTankBattle({ stage, seed, red, blue });
  const referee = new Referee();
  while (!world.over) {
    world.step();
    referee.check(world);
  }
  const { winner, duration } = world.metrics;
  return { winner, duration: duration as number, overlaps: referee.overlaps, longestStill: referee.longestStill };
}

function playDrive({ stage: name, seed, crew, checkpoints, goal, seconds }: DriveTrial): DriveResult {
  const whole = stageNamed(name);
  const stage = checkpoints ? whole : { ...whole, checkpoints: [] };
  const world = createTankBattle({ stage, seed, red: crew, stock: 1, shield: 3600, baseArmor: 1000 });
  const { width, height } = world.grid;
  const { tanks } = viewBattle(world);
  const bot = tanks.find(({ team }) => team === 'red')?.bot as Bot;
  for (const { id, team } of tanks) if (team === 'blue') driveTank(world, id, { direction: 'stop' });
  const base = stage.bases.blue;
  const crossings: number[] = [];
  while (world.time < seconds) {
    world.step();
    const { x, y } = bot;
    if (crossings.length < 3 && y > ((crossings.length + 1) * height) / 4) crossings.push(Math.floor((6 * x) / width));
    // Within six cells of the base a tank is in range to shell it.
    const there =
      goal === 'enemy half' ? y - 1 >= height / 2 : Math.max(Math.abs(x - base.x - 1), Math.abs(y - base.y - 1)) <= 6;
    if (there) return { seconds: world.time, route: crossings.join() };
  }
  return { seconds: null, route: crossings.join() };
}

export function play(trial: Trial): MatchResult | DriveResult {
  return trial.kind === 'match' ? playMatch(trial) : playDrive(trial);
}
