import {
  type Diagonals,
  type Field,
  type Grid,
  type Path,
  Pathfinder,
  type Point,
  type Size,
  type Terrain,
} from 'gridwits';
import type { BotGroup, Scenario } from 'gridwits/scenario';
import { cellOf, costsOf } from '../../model/setup.js';

/** The question that the Paths scene asks. Its scenario is one bot that makes this trip. */
export interface Trip {
  readonly start: Point;
  readonly goal: Point;
  readonly size: Size;
  readonly diagonals: Diagonals;
  readonly costs?: Record<string, number>;
}

export function tripOf({ bots = [] }: Scenario): Trip {
  const [{ size = 1, diagonals = 'never', behavior }] = bots;
  return {
    start: cellOf(bots[0]) as Point,
    goal: behavior?.point as Point,
    size: typeof size === 'number' ? { width: size, height: size } : size,
    diagonals,
    costs: costsOf(bots[0]),
  };
}

export function withTrip(scenario: Scenario, changes: Partial<Trip>): Scenario {
  const { start, goal, size, diagonals } = { ...tripOf(scenario), ...changes };
  const walker: BotGroup = {
    ...scenario.bots?.[0],
    at: { near: start },
    size: size.width === size.height ? size.width : size,
    diagonals,
    behavior: { do: 'goTo', point: goal },
  };
  return { ...scenario, bots: [walker] };
}

/** One trip, answered both by a wave and by a search. */
export interface Survey {
  readonly trip: Trip;
  readonly path: Path;
  readonly smoothed: Path;
  /** The cells that the search touched. */
  readonly visited: readonly Point[];
  /** Whether the search went from corner to corner, rather than cell by cell. */
  readonly jumps: boolean;
  searchMs: number;
  /** The wave from the goal. */
  readonly field: Field;
  /** The distance at which the wave meets the start, or dies out. */
  readonly reach: number;
  readonly waveWork: number;
  waveMs: number;
}

/** A browser's clock is too coarse to time one call. */
const TIMING_MS = 2;
/** An answer is timed again in so many of the frames after it, as code is slow until it is warm. */
const MOST_TIMINGS = 20;
const TOTAL_TIMING_MS = 150;

function time(work: () => void): number {
  const began = performance.now();
  let calls = 0;
  for (; calls === 0 || performance.now() - began < TIMING_MS; calls++) work();
  return (performance.now() - began) / calls;
}

function spread(field: Field, { start, goal }: Trip): number {
  field.setGoals(goal);
  const before = field.work;
  field.distanceAt(start.x, start.y);
  return field.work - before;
}

/** Whether all the open cells are alike for this mover, which is when the library can jump. */
function isEven(grid: Grid, { costs }: Trip): boolean {
  const present = new Set<Terrain>();
  for (let y = 0; y < grid.height; y++) for (let x = 0; x < grid.width; x++) present.add(grid.terrainAt(x, y));
  const costOf = ({ name, cost }: Terrain): number => (costs && Object.hasOwn(costs, name) ? costs[name] : cost);
  const open = [...present].filter((terrain) => costOf(terrain) < Infinity);
  return open.every((terrain) => costOf(terrain) === costOf(open[0]) && terrain.enterFrom.length === 4);
}

/** Answers trips, and keeps the answer and the pathfinder for as long as they hold. */
export class Surveyor {
  #tools: { grid: Grid; mover: string; finder: Pathfinder; field: Field } | undefined;
  #latest: { key: string; survey: Survey; timings: number } | undefined;

  survey(grid: Grid, trip: Trip): Survey {
    const { start, goal, ...options } = trip;
    const mover = JSON.stringify(options);
    if (this.#tools?.grid !== grid || this.#tools.mover !== mover) {
      const finder = new Pathfinder(grid, options);
      this.#tools = { grid, mover, finder, field: finder.field([]) };
      this.#latest = undefined;
    }
    const key = JSON.stringify([start, goal, grid.version]);
    if (this.#latest?.key === key) return this.#latest.survey;
    const { finder, field } = this.#tools;
    const search = finder.startSearch(start, goal);
    const path = search.advance(Infinity) as Path;
    const waveWork = spread(field, trip);
    const farthest = (most: number, distance: number): number =>
      distance < Infinity && distance > most ? distance : most;
    const reach = path.status === 'found' ? path.cost : field.distances().reduce(farthest, 0);
    const smoothed = finder.findPath(start, goal, { smooth: true });
    const times = { searchMs: Infinity, waveMs: Infinity };
    const survey = {
      trip,
      path,
      smoothed,
      visited: search.visited(),
      jumps: isEven(grid, trip),
      field,
      reach,
      waveWork,
      ...times,
    };
    this.#latest = { key, survey, timings: 0 };
    this.retime();
    return survey;
  }

  /** Times the latest answer once more, and keeps the least. Returns false once that has been done enough. */
  retime(): boolean {
    if (!this.#tools || !this.#latest) return false;
    const { finder, field } = this.#tools;
    const { survey, timings } = this.#latest;
    if (timings === MOST_TIMINGS || timings * (survey.searchMs + survey.waveMs) > TOTAL_TIMING_MS) return false;
    const { trip } = survey;
    survey.searchMs = Math.min(
      survey.searchMs,
      time(() => finder.findPath(trip.start, trip.goal)),
    );
    survey.waveMs = Math.min(
      survey.waveMs,
      time(() => spread(field, trip)),
    );
    this.#latest.timings++;
    return true;
  }
}
