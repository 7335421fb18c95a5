import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { findFaults } from './source-rules.js';

const paths = ['src', 'playground', 'examples', 'bench']
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\/(node_modules|dist)\//.test(path));
const faults = findFaults(new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])));

for (const fault of faults) console.error(fault);
console.log(`Layers and determinism: ${paths.length} files, ${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
