// Writes the JSON Schema that editors use for scenario files: npx tsx scripts/write-schema.ts
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { toJsonSchema } from '@valibot/to-json-schema';
import { SCENARIO_SCHEMA } from '../src/scenario/schema.js';

export const SCHEMA_FILE = fileURLToPath(new URL('../schema/scenario.schema.json', import.meta.url));

/** The layout of a scenario file, as a JSON Schema. */
export function scenarioJsonSchema(): object {
  return { title: 'Gridwits scenario', ...toJsonSchema(SCENARIO_SCHEMA) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const text = execSync('npx biome format --stdin-file-path=schema.json', {
    input: JSON.stringify(scenarioJsonSchema()),
  });
  writeFileSync(SCHEMA_FILE, text);
}
