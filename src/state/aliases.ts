// JSON writes an object twice where two places hold the same one. A behaviour that changes it through one and reads it
// through the other would then go another way after a restore. So a snapshot lists those places beside the JSON.
import { isPlain } from './json.js';

type Holder = Record<string | number, unknown>;

/** A place that holds state, and the options whose objects it may also hold. */
export type Root = readonly [holder: object, key: string | number, options?: unknown];

/**
 * Objects are numbered in the order of a walk over the roots. An alias is the number of one that is really an earlier
 * one or, where the second number is negative, an object in the options.
 */
export type Alias = [object: number, original: number];

const isContainer = (value: unknown): value is object => Array.isArray(value) || isPlain(value);

/** Visits the places that hold a list or an object literal, and goes into those for which `enter` is true. */
function walk(holder: Holder, key: string | number, enter: (holder: Holder, key: string | number) => boolean): void {
  const value = holder[key] as Holder;
  if (!isContainer(value) || !enter(holder, key)) return;
  const keys: (string | number)[] = [];
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) if (typeof value[index] === 'object') keys.push(index);
  } else {
    for (const inner in value) if (typeof value[inner] === 'object') keys.push(inner);
    keys.sort();
  }
  for (const inner of keys) walk(value, inner, enter);
}

/** Walks all roots. `enter` is also given the objects in the root's options, in order. */
function walkRoots(
  roots: Iterable<Root>,
  enter: (holder: Holder, key: string | number, inOptions: Map<unknown, number>) => boolean,
): void {
  const known = new Map<unknown, Map<unknown, number>>();
  for (const [holder, key, options] of roots) {
    const objects = known.get(options) ?? new Map<unknown, number>();
    if (objects.size === 0) {
      known.set(options, objects);
      walk({ options }, 'options', (at, name) => !objects.has(at[name]) && !!objects.set(at[name], objects.size));
    }
    walk(holder as Holder, key, (at, name) => enter(at, name, objects));
  }
}

/** The places that hold an object which another place, or the options, hold too. */
export function findAliases(roots: Iterable<Root>): Alias[] {
  const aliases: Alias[] = [];
  const numbers = new Map<unknown, number>();
  let count = 0;
  walkRoots(roots, (holder, key, inOptions) => {
    const object = holder[key];
    const option = inOptions.get(object);
    const original = option === undefined ? numbers.get(object) : ~option;
    if (original === undefined) numbers.set(object, count);
    else aliases.push([count, original]);
    count++;
    return original === undefined;
  });
  return aliases;
}

/** Makes the places that `findAliases` listed hold one object again. */
export function restoreAliases(roots: Iterable<Root>, aliases: readonly Alias[]): void {
  if (aliases.length === 0) return;
  const originals = new Map(aliases);
  const objects: unknown[] = [];
  walkRoots(roots, (holder, key, inOptions) => {
    const original = originals.get(objects.push(holder[key]) - 1);
    if (original === undefined) return true;
    // The options may have changed with the user's code since, and then the saved copy stands.
    const object = original < 0 ? [...inOptions.keys()][~original] : objects[original];
    if (original >= 0 || JSON.stringify(object) === JSON.stringify(holder[key])) holder[key] = object;
    return false;
  });
}
