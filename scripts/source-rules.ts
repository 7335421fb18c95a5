import { posix } from 'node:path';

/** The folders of `src`, top first. A file imports from its own folder and from earlier rows. */
const LAYERS = [
  ['grid'],
  ['search', 'field'],
  ['pathfinder'],
  ['steering'],
  ['world'],
  ['behaviors'],
  ['formats'],
  ['games'],
  ['scenario'],
  ['debug'],
  ['worker'],
  ['node'],
  ['cli'],
];
const PLATFORM_FOLDERS = ['worker', 'node', 'cli'];
const UNREPEATABLE: [RegExp, string][] = [
  [/\bMath\.(random|a?(sin|cos|tan)h?|atan2|pow|exp|expm1|log\w*|hypot|cbrt)\b/, 'is not the same in every engine'],
  [/\*\*/, 'is not the same in every engine'],
  [/\b(localeCompare|toLocale\w+|Intl)\b/, 'depends on the locale'],
  [/\b(Date|performance|setTimeout|setInterval)\b/, 'is a clock'],
  [/^(export )?(let|var) /m, 'is mutable module state'],
  [
    /^(export )?const \w+(: (?!Readonly|readonly)[^=]+)? = (new \w*(Map|Set|Array)\b|\[\]|\{\})/m,
    'is mutable module state',
  ],
];

const folderOf = (path: string): string => (path.split('/').length > 2 ? path.split('/')[1] : '');
const rowOf = (path: string): number =>
  path === 'src/index.ts' ? LAYERS.length : LAYERS.findIndex((row) => row.includes(folderOf(path)));

function importsOf(text: string): string[] {
  return [...text.matchAll(/^(?:import|export)\b(?:[^;'"]*\bfrom)?\s*'([^']+)'/gm)].map((match) => match[1]);
}

function resolve(path: string, specifier: string): string {
  return posix.join(posix.dirname(path), specifier).replace(/\.js$/, '.ts');
}

function layerFaults(path: string, text: string): string[] {
  const folder = folderOf(path);
  if (folder !== '' && rowOf(path) < 0) return [`${path}: its folder is in no layer`];
  return importsOf(text).flatMap((specifier) => {
    if (!specifier.startsWith('.')) {
      const allowed = !specifier.startsWith('node:') || PLATFORM_FOLDERS.includes(folder);
      return allowed ? [] : [`${path}: only ${PLATFORM_FOLDERS.join(', ')} may import ${specifier}`];
    }
    const target = resolve(path, specifier);
    const ceiling = folder === 'formats' ? 1 : rowOf(path);
    const allowed = (folderOf(target) === folder && target !== 'src/index.ts') || rowOf(target) < ceiling;
    return allowed ? [] : [`${path}: may not import ${target}`];
  });
}

function determinismFaults(path: string, text: string): string[] {
  if ([...PLATFORM_FOLDERS, 'debug'].includes(folderOf(path))) return [];
  const code = text.replace(/\/\*[\s\S]*?\*\/|\/\/.*|'(?:[^'\\\n]|\\.)*'/g, '');
  return UNREPEATABLE.flatMap(([pattern, reason]) => {
    const match = pattern.exec(code);
    return match ? [`${path}: "${match[0].trim()}" ${reason}`] : [];
  });
}

function publicOnlyFaults(path: string, text: string): string[] {
  return importsOf(text)
    .filter((specifier) => specifier.startsWith('.') && /^(src|dist)\//.test(resolve(path, specifier)))
    .map((specifier) => `${path}: import a public entry point, not ${specifier}`);
}

function cycleFaults(files: ReadonlyMap<string, string>): string[] {
  const faults: string[] = [];
  const done = new Set<string>();
  const visit = (path: string, trail: string[]): void => {
    if (trail.includes(path)) faults.push(`cycle: ${[...trail.slice(trail.indexOf(path)), path].join(' -> ')}`);
    if (trail.includes(path) || done.has(path)) return;
    for (const specifier of importsOf(files.get(path) ?? '')) {
      if (specifier.startsWith('.')) visit(resolve(path, specifier), [...trail, path]);
    }
    done.add(path);
  };
  for (const path of files.keys()) if (path.startsWith('src/')) visit(path, []);
  return faults;
}

/** Every breach of the layers and of the core's determinism rules, given each file's text by its path. */
export function findFaults(files: ReadonlyMap<string, string>): string[] {
  const faults = [...files].flatMap(([path, text]) =>
    path.startsWith('src/')
      ? [...layerFaults(path, text), ...determinismFaults(path, text)]
      : publicOnlyFaults(path, text),
  );
  return [...faults, ...cycleFaults(files)];
}
