import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Grid } from 'gridwits';
import { huntMap } from 'gridwits/games';
import { loadLevel } from 'gridwits/node';
import { caves, maze, rooms } from './generated-maps.js';

/** The three maps in the classic simulator's format, by name. */
export async function classicMaps(): Promise<Map<string, Grid>> {
  const maps = new Map<string, Grid>();
  for (const name of ['small-15x15', 'maze-45x29', 'rooms-75x30']) {
    const file = fileURLToPath(new URL(`../test/fixtures/classic/${name}.csv`, import.meta.url));
    maps.set(name, (await loadLevel(file)).grid);
  }
  return maps;
}

/** The maps that the targets are set for: the classic ones, and den312d if the folder has it. */
export async function judgedMaps(folder: string): Promise<Map<string, Grid>> {
  const maps = await classicMaps();
  const file = join(folder, 'den312d.map');
  return existsSync(file) ? maps.set('den312d', (await loadLevel(file)).grid) : maps;
}

/** Maps of other kinds, to show that nothing is tuned to those. */
export function otherMaps(): Map<string, Grid> {
  return new Map([
    ['built-in', huntMap()],
    ['open', Grid.from({ width: 40, height: 30 })],
    ['rooms', rooms(50, 10)],
    ['caves', caves(60, 10)],
    ['maze with no loops', maze(31, 2)],
  ]);
}
