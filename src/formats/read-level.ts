import { checkName, show } from '../arguments.js';
import { isRecord, ownKindOf, readJson } from './documents.js';
import { type FileContent, toText } from './file-text.js';
import { readJsonGrid } from './json-grid.js';
import { readLdtk } from './ldtk/read-ldtk.js';
import type { Level, LevelOptions, Reading } from './level.js';
import { LevelError } from './level-error.js';
import { checkLevelOptions, checkOptionsApply, type ReadLevelOptions } from './level-options.js';
import { LinkedFiles } from './linked-files.js';
import { isMovingAiMap, readMovingAiMap } from './moving-ai.js';
import { readTiled } from './tiled/read-tiled.js';
import { readTiledXml } from './tiled/tmx.js';
import { readTypedGrid } from './typed-grid.js';

/** The start of XML or JSON, after any blank lines or titles. A title such as "[Level 1]" is no such start. */
const DOCUMENT = /^[ \t]*(?:<[?!]|<(?:map|tileset|template|html)\b|\{\s*(?:["}]|$)|\[\s*(?:[[\]"{]|-?\d+\s*,|$))/m;

function readDocument(name: string, text: string): unknown {
  const start = text.slice(0, 4096).search(DOCUMENT);
  if (start < 0 || /^\s*[<{]|[,:=]\s*[[{]/.test(text.slice(0, start))) {
    // Broken from its first line on, but the name says what it was meant to be.
    if (!/\.(tmx|tmj|json|ldtkl?)$/i.test(name) || !/^\s*[<{[]/.test(text)) return undefined;
    return /^\s*</.test(text) ? readTiledXml(name, text) : readJson(name, text);
  }
  const body = text.slice(0, start).replace(/[^\n]/g, '') + text.slice(start);
  return /^\s*</.test(body) ? readTiledXml(name, body) : readJson(name, body);
}

async function readAnyFormat(name: string, text: string, options: LevelOptions, files: LinkedFiles): Promise<Reading> {
  const drawnWithBrackets = Object.keys(options.legend ?? {}).some((key) => '<{['.includes(key));
  const document = drawnWithBrackets && !/\.json$/i.test(name) ? undefined : readDocument(name, text);
  if (document === undefined && isMovingAiMap(text)) {
    checkOptionsApply(name, 'a Moving AI map', options);
    return readMovingAiMap(name, text, options);
  }
  if (!isRecord(document)) {
    checkOptionsApply(name, 'a plain grid', options);
    return Array.isArray(document) ? readJsonGrid(name, document, options) : readTypedGrid(name, text, options);
  }
  if ('defs' in document || 'layerInstances' in document) {
    checkOptionsApply(name, 'an LDtk level', options);
    return readLdtk(name, document, options, files);
  }
  if (document.type === 'map' || 'orientation' in document || ('layers' in document && 'tilewidth' in document)) {
    checkOptionsApply(name, 'a Tiled map', options);
    return readTiled(name, document, options, files);
  }
  const found = /^(tileset|template|world)$/.exec(typeof document.type === 'string' ? document.type : '')?.[0];
  const own = ownKindOf(document);
  const what = found ? `a Tiled ${found}` : own ? `a ${own}, not a level` : `JSON with ${show(document)}`;
  throw new LevelError(name, `it is ${what}; expected a Tiled map, an LDtk project or a list of rows`);
}

/**
 * Reads a level in any known format, which is told by its content. `name` is its path or URL: errors give it, and the
 * files that it refers to are found from it. Rejects with a `LevelError` if the file cannot be read.
 */
export async function readLevel(name: string, content: FileContent, options: ReadLevelOptions = {}): Promise<Level> {
  checkName('name', name);
  checkLevelOptions(options);
  const files = new LinkedFiles(options.load);
  const reading = await readAnyFormat(name, toText(name, content), options, files);
  const { grid } = reading;
  for (const [terrain, changes] of Object.entries(options.terrains ?? {})) {
    const { name: _, ...read } = grid.terrains.find((known) => known.name === terrain) ?? { name };
    grid.defineTerrain(terrain, { ...read, ...changes });
  }
  const warnings = [...(reading.warnings ?? [])];
  const blocks = grid.terrains.map(({ cost }) => cost === Infinity);
  const spelledOut = reading.walls.source === 'format';
  if (!spelledOut && !grid.codes.some((code) => blocks[code])) {
    warnings.push(`no cell is wall: nothing on the map matches ${reading.walls.description}`);
  }
  return {
    tileSize: 1,
    origin: { x: 0, y: 0 },
    offset: { x: 0, y: 0 },
    markers: [],
    choices: [],
    layers: [],
    levels: [],
    ...reading,
    files: [name, ...files.paths],
    warnings,
  };
}
