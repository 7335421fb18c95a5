import type { MapLibrary } from './maps.js';
import type { Report } from './report.js';

/** What a suite is given. */
export interface BenchContext {
  readonly maps: MapLibrary;
  readonly report: Report;
  /** Whether to take fewer samples. */
  readonly quick: boolean;
}

/** The default export of a file named `SUITE.bench.ts` in this folder. */
export type Suite = (context: BenchContext) => Promise<void>;
