// Writes docs/api.md from the doc comments. With --check it writes nothing, and fails if that page is stale.
// Either way it fails if an exported name, or a method of one, has no doc comment.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { referenceOf } from './api/reference.js';
import { entryPoints } from './entry-points.js';

const PAGE = 'docs/api.md';
const FOLDER = '.tmp/api';
const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;

// Fresh declarations are what users get: types written out, and internal members gone.
rmSync(FOLDER, { recursive: true, force: true });
execSync(`npx tsc -p tsconfig.build.json --emitDeclarationOnly --outDir ${FOLDER}/dist`, { stdio: 'inherit' });
const entries = entryPoints().map(({ specifier, file }) => ({ specifier, file: `${FOLDER}/${file}` }));
const { markdown, undocumented } = referenceOf(entries);

const faults = undocumented.map((name) => `${name} has no doc comment`);
if (!check) writeFileSync(PAGE, markdown);
if (!existsSync(PAGE) || readFileSync(PAGE, 'utf8').replaceAll('\r\n', '\n') !== markdown) {
  faults.push(`${PAGE} is stale: run npm run docs:api`);
}

for (const fault of faults) console.error(fault);
console.log(`API reference: ${entries.length} entry points, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
