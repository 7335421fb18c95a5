import { checkName, checkOptions, refuse, show } from '../arguments.js';

/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A named piece of code with its options: how behaviours, rules and checkpoint tests get saved as data. */
export class Recipe<Definition extends { readonly name: string } = { readonly name: string }> {
  /** What snapshots and scenario files call it. */
  readonly name: string;
  /** The checked options, with their defaults filled in. */
  readonly options: unknown;
  /** @internal */
  readonly definition: Definition;
  /** @internal The recipes among the options. */
  readonly parts: Recipe[] = [];
  /** @internal Equal for recipes that do the same. */
  readonly key: string;
  /** Keeps the kinds of recipe apart for the type checker. */
  declare readonly kind?: Definition;
  /** @internal */
  readonly data: Json;

  /** @internal */
  constructor(definition: Definition & { options?(given: unknown): unknown }, given: unknown) {
    const { name } = definition;
    checkOptions(name, given);
    if ('do' in (given as object)) refuse(`an option of ${name}`, 'do', 'another name: that one is reserved');
    // Each mention of a part is a value of its own, as it will be when read back, and so has a memory of its own.
    const own = copy(given, name, (part) => {
      const twin = Object.assign(Object.create(Recipe.prototype), part);
      this.parts.push(twin);
      return twin;
    }) as object;
    this.name = name;
    this.definition = definition;
    this.data = { do: name, ...(toData(own, name) as object) };
    this.key = canonical(this.data);
    this.options = definition.options ? definition.options(own) : own;
  }

  /** Its form in scenario files and snapshots: `{ "do": name, …options }`. */
  toJSON(): Json {
    return JSON.parse(JSON.stringify(this.data));
  }
}

/** What `defineBehavior`, `defineRules` and `defineTest` return: a function from options to a usable value. */
export interface Maker<Given = never, Made extends Recipe = Recipe> {
  (...options: object extends Given ? [options?: Given] : [options: Given]): Made;
  /** The name that saved files know it by. */
  readonly id: string;
}

export function createMaker<Given, Made extends Recipe>(definition: { readonly name: string }): Maker<Given, Made> {
  const make = (given: unknown = {}): Recipe => new Recipe(definition, given);
  return Object.assign(make, { id: checkName('name', definition.name) }) as unknown as Maker<Given, Made>;
}

/** Requires a recipe whose definition has the given method. */
export function checkRecipe(name: string, value: unknown, method: string, expected: string): void {
  if (value instanceof Recipe && method in value.definition) return;
  refuse(name, value instanceof Recipe ? value.name : typeof value === 'function' ? 'a function' : value, expected);
}

const MAX_DEPTH = 64;

/** A deep copy of plain data. `special` stands in for recipes and for the numbers that JSON lacks. */
function copy(value: unknown, place: string, special: (part: Recipe) => unknown, saving = false, depth = 0): unknown {
  if (typeof value === 'number') return saving && !Number.isFinite(value) ? { $number: `${value}` } : value + 0;
  if (value === null || value === undefined || typeof value === 'string' || typeof value === 'boolean') return value;
  if (value instanceof Recipe) return special(value);
  checkDepth(place, depth);
  const inner = (item: unknown, key: string): unknown => copy(item, place + key, special, saving, depth + 1);
  if (Array.isArray(value)) return Array.from(value, (item, index) => inner(item, `[${index}]`) ?? null);
  const prototype = Object.getPrototypeOf(value);
  if (typeof value === 'object' && (prototype === null || Object.getPrototypeOf(prototype) === null)) {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(entries.map(([key, item]) => [key, inner(item, `.${key}`)]));
  }
  // An engine's own vector class is welcome as a point in options.
  const { x, y, team } = value as Record<string, unknown>;
  if (!saving && typeof x === 'number' && typeof y === 'number' && team === undefined) return { x, y };
  if (typeof value === 'function' && 'id' in value) refuse(place, value.id, `a call of it: ${value.id}(…)`);
  throw new RangeError(`${place} is a ${prototype.constructor.name}; expected JSON data, so that it can be saved`);
}

/** Turns options or a memory into JSON. */
export function toData(value: unknown, place: string): Json {
  return (copy(value, place, (part) => part.toJSON(), true) ?? null) as Json;
}

function checkDepth(place: string, depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`${place.slice(0, 60)}… is nested more than ${MAX_DEPTH} deep`);
}

/** Reads what `toData` wrote. With `makers`, each `{ "do": name }` becomes a recipe again. */
export function fromData(data: unknown, place: string, makers?: readonly Maker[], depth = 0): unknown {
  if (typeof data !== 'object' || data === null) return data;
  checkDepth(place, depth);
  if (Array.isArray(data)) return data.map((item, index) => fromData(item, `${place}[${index}]`, makers, depth + 1));
  if ('$number' in data) return Number(data.$number);
  const entries = Object.entries(data).map(([key, item]) => [
    key,
    fromData(item, `${place}.${key}`, makers, depth + 1),
  ]);
  if (!makers || !('do' in data)) return Object.fromEntries(entries);
  const maker = makers.findLast(({ id }) => id === data.do);
  if (!maker) {
    const known = [...new Set(makers.map(({ id }) => id))].join(', ');
    throw new RangeError(`${place}.do is ${show(data.do)}; expected one of ${known}, or one passed in definitions`);
  }
  const options = Object.fromEntries(entries.filter(([key]) => key !== 'do'));
  return within(place, () => (maker as unknown as Maker<object>)(options));
}

/** Runs an action, and puts a place in front of any error from it. */
export function within<Result>(place: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    throw new RangeError(`${place}: ${(cause as Error).message}`, { cause });
  }
}

/** JSON text that does not depend on the order of keys. */
export function canonical(data: unknown): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data) ?? 'null';
  if (Array.isArray(data))
    return data.every((item) => typeof item === 'number') ? JSON.stringify(data) : `[${data.map(canonical)}]`;
  const keys = Object.keys(data).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical((data as Record<string, unknown>)[key])}`)}}`;
}
