import { basename, resolve } from 'node:path';
import type { LevelOptions } from '../../formats/level.js';
import { LevelError, WallRuleError } from '../../formats/level-error.js';
import { readLevel } from '../../formats/read-level.js';
import { looksLikeStage, readStage } from '../../games/index.js';
import { ReplayPlayer, readReplay, readScenario, startScenario } from '../../launcher/index.js';
import { listFolder, portablePath, readTextFile } from '../../node/files.js';

/** A file for the page to open, with the text of those that it needs and of no other. */
export interface Bundle {
  readonly path: string;
  readonly options: LevelOptions;
  readonly files: readonly (readonly [path: string, text: string])[];
}

/**
 * The page lets the user pick among a project's levels and a map's wall rules, so this many are tried for their files.
 */
const MOST_READINGS = 64;

/** The files that a level needs, under any of the readings that the page offers. */
async function filesOfLevel(path: string, text: string, options: LevelOptions): Promise<string[]> {
  const read = (changes: LevelOptions) => readLevel(path, text, { ...changes, load: readTextFile, list: listFolder });
  const first = await read(options).catch(async (error) => {
    // If no rule was named, unknown walls are not an error, because the page asks the user.
    if (!(error instanceof WallRuleError) || Object.keys(options).some((name) => name.startsWith('wall'))) throw error;
    for (const choice of error.choices.slice(0, MOST_READINGS)) {
      const level = await read({ ...options, ...choice.options }).catch(() => undefined);
      if (level) return level;
    }
    throw error;
  });
  const files = new Set(first.files);
  for (const level of files.size > 1 ? first.levels.slice(0, MOST_READINGS) : []) {
    const other = await read({ ...options, ...first.walls.options, level }).catch(() => undefined);
    for (const file of other?.files ?? []) files.add(file);
  }
  return [...files];
}

async function filesOf(path: string, text: string, options: LevelOptions): Promise<readonly string[]> {
  const format = /"format"\s*:\s*"gridwits-(\w+)"/.exec(text)?.[1];
  const hasOptions = Object.keys(options).length > 0;
  if (format && hasOptions)
    throw new LevelError(path, 'the flags for reading a level do not apply to a scenario or a replay');
  if (format === 'replay') {
    new ReplayPlayer(readReplay(path, text), { file: path });
    return [path];
  }
  if (format) {
    const { scenario, files } = await readScenario(path, text, { load: readTextFile, list: listFolder });
    startScenario(scenario, { file: path });
    return files;
  }
  return filesOfLevel(path, text, options).catch((error) => {
    if (hasOptions || !looksLikeStage(text)) throw error;
    readStage(text, basename(path));
    return [path];
  });
}

/** Reads a level, stage, scenario or replay as the page will, to find its faults and the files that it needs. */
export async function gatherFiles(file: string, options: LevelOptions): Promise<Bundle> {
  const path = portablePath(file);
  const text = await readTextFile(path);
  const linked = (await filesOf(path, text, options)).filter((other) => resolve(other) !== resolve(path));
  const files: [string, string][] = [[path, text]];
  for (const other of linked) files.push([other, await readTextFile(other)]);
  return { path, options, files };
}
