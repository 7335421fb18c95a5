import { realpath } from 'node:fs/promises';
import type { Level } from '../formats/level.js';
import { writeWholeFile } from '../node/files.js';

/** Writes the file that `--svg` names, unless that would put it over the level that it shows. */
export async function writePicture(path: string, level: Level, svg: string): Promise<void> {
  const [target, ...sources] = await Promise.all(
    [path, ...level.files].map((file) => realpath(file).catch(() => file)),
  );
  if (sources.includes(target)) throw new Error(`--svg is the level itself or one of its files, ${path}; name another`);
  await writeWholeFile(path, svg);
}
