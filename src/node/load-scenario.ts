import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkName } from '../arguments.js';
import { readScenario } from '../scenario/read-scenario.js';
import type { Scenario } from '../scenario/schema.js';
import { readTextFile } from './files.js';

/** Reads a scenario file from disk, with the level that it names, ready for `startScenario`. */
export async function loadScenario(path: string | URL): Promise<Scenario> {
  const name = (path instanceof URL ? fileURLToPath(path) : checkName('path', path)).replaceAll(sep, '/');
  return (await readScenario(name, await readTextFile(name), { load: readTextFile })).scenario;
}
