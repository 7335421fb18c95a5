import type { Grid } from '../grid/grid.js';
import type { PathfinderOptions } from '../pathfinder/pathfinder.js';
import { type Connect, RemotePathfinder } from './remote-pathfinder.js';

export type { FieldSnapshot } from './field-snapshot.js';
export type { PathQuery } from './jobs.js';
export type { CallOptions } from './remote-pathfinder.js';

const connect: Connect = (died) => {
  // Bundlers find the thread's file by this exact form.
  const worker = new Worker(new URL('./thread-browser.js', import.meta.url), { type: 'module' });
  const unloaded = "could not be loaded; before Vite 8, add optimizeDeps: { exclude: ['gridwits'] } to its config";
  worker.addEventListener('error', (event) => died(event.message ? `failed: ${event.message}` : unloaded, event));
  worker.addEventListener('messageerror', (event) => died('sent an answer that could not be read', event));
  return { endpoint: worker, terminate: () => worker.terminate() };
};

/** A `Pathfinder` in a Web Worker of its own, whose queries are promises. */
export class WorkerPathfinder extends RemotePathfinder {
  constructor(grid: Grid, options: PathfinderOptions = {}) {
    super(grid, options, connect);
  }
}
