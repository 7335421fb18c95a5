export { writeCsv } from './csv.js';
export type { FileContent } from './file-text.js';
export type { LayerSummary, Level, LevelOptions, Marker, WallChoice, WallOptions, WallReport } from './level.js';
export { LevelError, WallRuleError } from './level-error.js';
export type { ReadLevelOptions } from './level-options.js';
export { type MovingAiQuery, readMovingAiScenario } from './moving-ai.js';
export { readLevel } from './read-level.js';
export { writeTextRows } from './text-rows.js';
export { type TiledMapOptions, writeTiledImage, writeTiledMap } from './tiled/write-tiled.js';
