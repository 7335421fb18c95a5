import { show } from '../../arguments.js';
import { checkShape, readJson } from '../documents.js';
import type { Level } from '../level.js';
import { LevelError, shortList } from '../level-error.js';
import type { LinkedFiles } from '../linked-files.js';
import { named } from '../wall-rules.js';
import { type LevelData, levelSchema, type ProjectData, projectSchema } from './schema.js';

/** One level, with what it needs of its project. */
export interface ChosenLevel extends Pick<Level, 'level' | 'levels' | 'worldPosition'> {
  readonly data: LevelData;
  readonly definitions: ProjectData['defs']['layers'];
}

function parse(path: string, text: string): unknown {
  if (!/^\s*\{/.test(text)) throw new LevelError(path, 'it is not JSON');
  return readJson(path, text);
}

const parseLevel = (path: string, text: string): LevelData =>
  checkShape(path, 'the level', levelSchema, parse(path, text));
const parseProject = (path: string, text: string): ProjectData =>
  checkShape(path, 'the project', projectSchema, parse(path, text));

function pick<Entry extends { name: string; aliases: string[] }>(
  file: string,
  entries: readonly Entry[],
  wanted: string | number = 0,
): Entry {
  if (entries.length === 0) throw new LevelError(file, 'the project has no levels');
  const found = typeof wanted === 'string' ? named(entries, wanted, (entry) => entry.aliases) : [];
  const entry =
    found.length === 1 ? found[0] : found.length === 0 && /^\d+$/.test(`${wanted}`) && entries[Number(wanted)];
  if (entry) return entry;
  const names = shortList((found.length > 1 ? found : entries).map(({ name }) => show(name)));
  throw new LevelError(
    file,
    `it has ${found.length > 1 ? 'more than one' : 'no'} level ${show(wanted)}; pass one of ${names}`,
  );
}

/** A level's own file, opened without its project. That lies beside the level's folder and has the folder's name. */
async function standAlone(file: string, document: unknown, wanted: string | number | undefined, files: LinkedFiles) {
  const data = checkShape(file, 'the level', levelSchema, document);
  const { name } = pick(file, [{ name: data.identifier, aliases: [data.identifier] }], wanted);
  const folder = file.split(/[/\\]/).at(-2);
  const project = folder ? await files.read('project', file, `../${folder}.ldtk`, parseProject) : undefined;
  const definitions = !project || project instanceof LevelError ? [] : project.defs.layers;
  return { data, definitions, level: name, levels: [name] };
}

/** Finds the wanted level in a project, and loads its file if it has its own. */
export async function chooseLevel(
  file: string,
  document: Record<string, unknown>,
  wanted: string | number | undefined,
  files: LinkedFiles,
): Promise<ChosenLevel> {
  if (!('defs' in document)) return standAlone(file, document, wanted, files);
  const project = checkShape(file, 'the project', projectSchema, document);
  const entries = [{ ...project, identifier: '' }, ...project.worlds].flatMap((world) =>
    world.levels.map((level) => {
      const path = `${world.identifier}/${level.identifier}`;
      const name = project.worlds.length > 1 ? path : level.identifier;
      return { name, aliases: [level.identifier, path, level.iid ?? name], level, layout: world.worldLayout };
    }),
  );
  const { name, level, layout } = pick(file, entries, wanted);
  const data =
    !level.layerInstances && level.externalRelPath
      ? await files.read('level file', file, level.externalRelPath, parseLevel)
      : checkShape(file, `the level ${show(name)}`, levelSchema, level);
  if (data instanceof LevelError) throw data;
  const placed = layout === 'Free' || layout === 'GridVania';
  return {
    data,
    definitions: project.defs.layers,
    level: name,
    levels: entries.map((entry) => entry.name),
    ...(placed && { worldPosition: { x: data.worldX ?? 0, y: data.worldY ?? 0 } }),
  };
}
