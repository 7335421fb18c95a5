// Holds the package's minified and gzipped size. Run it after a build.
import { gzipSync } from 'node:zlib';
import { bundle } from './bundle.js';

/** In kB. `most` fails the check. The whole main entry is over its `goal`, and is kept from growing. */
const BUDGETS = [
  { names: '{ Grid, Pathfinder }', goal: 14, most: 14 },
  { names: '{ Grid, World, chase, firstOf, patrol }', goal: 40, most: 40 },
  { names: '*', goal: 40, most: 49 },
];

for (const { names, goal, most } of BUDGETS) {
  const size = gzipSync(await bundle(`export ${names} from 'gridwits';`, 'es'), { level: 9 }).length / 1000;
  const verdict =
    size > most ? `FAILED: over ${most} kB` : `${size > goal ? 'MISSES' : 'meets'} its goal of ${goal} kB`;
  console.log(`import ${names}: ${size.toFixed(2)} kB, ${verdict}`);
  if (size > most) process.exitCode = 1;
}
