/** Seeds are safe integers, so that `Date.now()` is one. */
export const MOST_SEED = Number.MAX_SAFE_INTEGER;

/** A value as an error message shows it: quoted if it is text, and never long. */
export function show(value: unknown): string {
  let text: string;
  if (Array.isArray(value)) text = `a list of ${value.length}`;
  else if (value instanceof Map) text = 'a Map';
  else if (typeof value === 'object' && value !== null) text = `{ ${Object.keys(value).join(', ')} }`;
  else text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

/** Throws the error for a misused argument: its name, its value and what was expected. */
export function refuse(name: string, value: unknown, expected: string): never {
  throw new RangeError(`${name} is ${show(value)}; expected ${expected}`);
}

/** Requires a whole number from `least` to `most`. */
export function checkInteger(name: string, value: unknown, least: number, most = Infinity): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  return refuse(name, value, `an integer ${most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`}`);
}

/** Requires a number from `least` to `most`. Infinity passes unless `most` is given. */
export function checkNumber(name: string, value: unknown, least: number, most = Infinity): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  return refuse(name, value, `a number ${most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`}`);
}

/** Requires one of a few values. */
export function checkChoice<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  return refuse(name, value, `one of ${choices.map(show).join(', ')}`);
}

/** Requires `true` or `false`. */
export function checkBoolean(name: string, value: unknown): boolean {
  return checkChoice(name, value, [true, false]);
}

/** Requires text that is not empty. */
export function checkName(name: string, value: unknown): string {
  return typeof value === 'string' && value !== '' ? value : refuse(name, value, 'a name');
}

/** Requires an object and, where `known` is given, no key outside it, so that a misspelt option is never ignored. */
export function checkOptions(name: string, options: unknown, known?: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options) || options instanceof Map)
    refuse(name, options, 'an object');
  if (!known) return;
  for (const key in options) {
    if (!known.includes(key)) {
      throw new RangeError(`${name} has no option ${show(key)}; it takes ${known.join(', ') || 'none'}`);
    }
  }
}
