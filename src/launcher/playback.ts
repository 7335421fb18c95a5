// Playing back what a world was given, with the shipped games among the definitions that need not be passed.
import { checkOptions } from '../arguments.js';
import { applyBatch, type InputBatch } from '../replay/lockstep.js';
import { Player, type PlayerOptions } from '../replay/player.js';
import type { ReplayRecorder } from '../replay/recorder.js';
import type { Replay } from '../replay/replay-file.js';
import { allDefinitions } from '../saving/definitions.js';
import type { DefinitionOptions } from '../saving/restore.js';
import type { World } from '../world/world.js';
import { SHIPPED_GAMES } from './shipped-games.js';

/**
 * Plays a replay in a world of its own, and checks it against the recording. At each tick, the inputs that came before
 * the next tick have already been applied. Read the world, but do not change it.
 */
export class ReplayPlayer extends Player {
  /**
   * Opens a replay at its start. Given a recorder, it opens what has been recorded so far, and shares its keyframes.
   */
  constructor(source: Replay | ReplayRecorder, options: PlayerOptions = {}) {
    checkOptions('ReplayPlayer', options, ['definitions', 'keyframeInterval', 'check', 'file']);
    super(source, { ...options, definitions: allDefinitions(options.definitions, SHIPPED_GAMES) });
  }
}

/**
 * Applies a batch's inputs to a world and runs its ticks. The world then has the hash that the source had at `take`.
 */
export function applyInputs(world: World, batch: InputBatch, options: DefinitionOptions = {}): void {
  checkOptions('applyInputs', options, ['definitions']);
  applyBatch(world, batch, allDefinitions(options.definitions, SHIPPED_GAMES));
}
