import type { Body, Bot, Decision, Intent } from '../world/contract.js';

export function cutOff(_decision: Decision, _pack: readonly Bot[], _runner: Body): Intent | undefined {
  return undefined;
}
