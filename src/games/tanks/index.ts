import type { Maker } from '../../world/index.js';
import { advance } from './crew/advance.js';
import { besiege } from './crew/besiege.js';
import { defend } from './crew/defend.js';
import { engage } from './crew/engage.js';
import { tracks } from './crew/tracks.js';
import { tankBattle } from './rules.js';

export { driveTank, releaseTank, type TankInput } from './controls.js';
export { type CrewOptions, DIFFICULTIES, type Difficulty } from './crew/skill.js';
export type { TankRole, TankTeam } from './ground.js';
export type { TankRulesOptions } from './options.js';
export { createTankBattle, type TankBattleOptions, tankBattle } from './rules.js';
export type { TankSignal, TankSignals } from './signals.js';
export { checkStage } from './stage/check-stage.js';
export { readStage } from './stage/read-stage.js';
export { STAGE_NAMES, type StageName, stageNamed } from './stage/shipped.js';
export { type Stage, type StageCheckpoint, StageError } from './stage/stage.js';
export { writeStage } from './stage/write-stage.js';
export { type BattleEnding, TANK_KINDS, type TankKind } from './state.js';
export { type BattleView, type ShellView, type TankView, type TeamView, viewBattle } from './view.js';

/** The tank battle's rules and behaviours, for `restoreWorld(snapshot, { definitions })`. */
export const TANKS_DEFINITIONS: readonly Maker[] = [tankBattle, tracks, advance, besiege, defend, engage];
