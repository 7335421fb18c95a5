export { writeCsv } from './csv.js';
export type { FileContent } from './file-text.js';
export type { LayerSummary, Level, LevelOptions, Marker, WallChoice, WallOptions, WallReport } from './level.js';
export { LevelError, WallRuleError } from './level-error.js';
export { type MovingAiQuery, readMovingAiScenario } from './moving-ai.js';
export { type ReadLevelOptions, readLevel } from './read-level.js';
export { writeTextRows } from './text-rows.js';
