import { checkName } from '../arguments.js';
import { type FileContent, toText } from './file-text.js';
import type { Level, LevelOptions } from './level.js';
import { isMovingAiMap, readMovingAiMap } from './moving-ai.js';
import { readTypedGrid } from './typed-grid.js';

/** How to read a level, and the files that it refers to. */
export interface ReadLevelOptions extends LevelOptions {
  /** Gives a tileset, template or level file. Its path is already joined to the folder of the level's `name`. */
  readonly load?: (path: string) => FileContent | Promise<FileContent>;
}

/** Reads a level in any known format, which is told by its content. `name` is its path or URL. */
export async function readLevel(name: string, content: FileContent, options: ReadLevelOptions = {}): Promise<Level> {
  const text = toText(checkName('name', name), content);
  const reading = isMovingAiMap(text) ? readMovingAiMap(name, text, options) : readTypedGrid(name, text, options);
  const place = { tileSize: 1, origin: { x: 0, y: 0 }, offset: { x: 0, y: 0 } };
  return { ...place, markers: [], choices: [], layers: [], levels: [], warnings: [], ...reading, files: [name] };
}
