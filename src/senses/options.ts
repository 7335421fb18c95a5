import { checkName, checkNumber, checkOptions, refuse } from '../arguments.js';
import type { SensesOptions, SightOptions } from '../bodies/contract/senses.js';

/** A bot's senses, with their defaults filled in. */
export type OwnSenses = Required<Omit<SensesOptions, 'team'>> & { readonly team?: readonly string[] };

/** One pair of eyes: a bot's own, or those that a behaviour of it asks for. */
export interface View {
  /** Undefined for every team but the bot's own. */
  readonly team?: readonly string[];
  readonly sight: number;
  readonly cone: number;
  /** Whether a bot with senses of its own uses those instead. */
  readonly isFallback?: boolean;
}

/** Requires a team's name or a list of names. Returns a list. */
export function checkTeams(team: string | readonly string[]): readonly string[] {
  if (!Array.isArray(team)) return [checkName('team', team)];
  if (team.length === 0) refuse('team', team, 'a name, or a list of at least one');
  return [...new Set(team.map((name, index) => checkName(`team[${index}]`, name)))];
}

export function viewOf({ team, sight, cone, fallback }: SightOptions & { readonly fallback?: boolean }): View {
  return {
    team: team === undefined ? team : Object.freeze(checkTeams(team)),
    sight: checkNumber('sight', sight ?? Infinity, 0),
    cone: checkNumber('cone', cone ?? 360, 0, 360),
    isFallback: fallback === true,
  };
}

export function checkSenses(given: SensesOptions | undefined): OwnSenses | undefined {
  if (given === undefined) return given;
  checkOptions('senses', given, ['team', 'sight', 'cone', 'hearing', 'reaction', 'memory', 'alert']);
  const { team, sight, cone } = viewOf(given);
  const { hearing = 0, reaction = 0, memory = 10, alert = 0 } = given;
  return Object.freeze({
    sight: given.sight === undefined && given.cone === undefined ? 0 : sight,
    cone,
    hearing: checkNumber('hearing', hearing, 0),
    reaction: checkNumber('reaction', reaction, 0, 1e9),
    memory: checkNumber('memory', memory, 0),
    alert: checkNumber('alert', alert, 0),
    ...(team && { team }),
  });
}
