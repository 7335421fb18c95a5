#!/usr/bin/env node
// Starts the command. It runs from a bundle, because Node takes longer to load hundreds of small modules than a usual
// job takes. The exception is a run with a user's own module. That module imports the unbundled package, and the
// command must then use the same classes.
import { createRequire } from 'node:module';
import { isModulePath } from './shared/game/module-path.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
const namesModule = process.argv.slice(2).some((word) => word.startsWith('--module') || isModulePath(word));
const file = namesModule ? './program.js' : './bundle/program.js';
const { runProgram }: typeof import('./program.js') = await import(file);
await runProgram(version);
