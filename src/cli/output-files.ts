import { realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';

const identify = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

/** Refuses, before any long work, files that cannot be written or that would replace one that the command uses. */
export async function checkOutputs(
  outputs: readonly (string | undefined)[],
  inputs: readonly (string | undefined)[],
): Promise<void> {
  const existing = await Promise.all(inputs.map((path) => path && realpath(path).catch(() => undefined)));
  const taken = new Set(existing);
  for (const path of outputs) {
    if (path === undefined) continue;
    if (path.startsWith('-'))
      throw new Error(`a file's name is missing before ${path}; for that name, write ./${path}`);
    const [own, folder] = await Promise.all([path, dirname(path)].map((name) => stat(name).catch(() => undefined)));
    if (path === '' || own?.isDirectory()) throw new Error(`cannot write ${path || '""'}: it is a folder`);
    if (!folder?.isDirectory()) throw new Error(`cannot write ${path}: there is no folder ${dirname(path)}`);
    const identity = await identify(path);
    if (taken.has(identity)) throw new Error(`cannot write ${path}: this command uses it for something else`);
    taken.add(identity);
  }
}
