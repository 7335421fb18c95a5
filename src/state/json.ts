import { refuse } from '../arguments.js';

/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export const MAX_DEPTH = 64;

/** A value that is not plain data, and that is saved as its `data`. */
export abstract class Saveable {
  /** @internal */
  abstract readonly data: Json;
}

/** Whether a value is an object literal, from this realm or another. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function checkDepth(place: string, depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`${place.slice(0, 60)}… is nested more than ${MAX_DEPTH} deep`);
}

/** A deep copy of lists and object literals. `convert` gives what stands for any other value. */
export function mapData(
  value: unknown,
  place: string,
  convert: (value: unknown, place: string) => unknown,
  depth = 0,
): unknown {
  const isList = Array.isArray(value);
  if (!isList && !isPlain(value)) return convert(value, place);
  checkDepth(place, depth);
  // Most items need no conversion, and so no name.
  const isSimple = (item: unknown): boolean => typeof item === 'string' || (Number.isFinite(item) && item !== 0);
  if (isList) {
    const list: unknown[] = value.slice();
    for (let index = 0; index < list.length; index++) {
      if (!isSimple(list[index])) list[index] = mapData(list[index], `${place}[${index}]`, convert, depth + 1) ?? null;
    }
    return list;
  }
  const copy = { ...value };
  let hasUndefined = false;
  for (const key in copy) {
    if (copy[key] === undefined) hasUndefined = true;
    else if (!isSimple(copy[key])) copy[key] = mapData(copy[key], `${place}.${key}`, convert, depth + 1);
  }
  // Deleting a key would make every later read of the object slow.
  return hasUndefined ? Object.fromEntries(Object.entries(copy).filter(([key]) => value[key] !== undefined)) : copy;
}

/** Requires a value that JSON can hold and that has no parts. */
export function checkSimple(value: unknown, place: string): unknown {
  if (typeof value === 'number') return value + 0;
  if (value === null || value === undefined || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'function' && 'id' in value) refuse(place, value.id, `a call of it: ${value.id}(…)`);
  throw new RangeError(`${place} is a ${value.constructor.name}; expected JSON data, so that it can be saved`);
}

function toSaved(value: unknown, place: string): unknown {
  if (value instanceof Saveable) return toData(value.data, place);
  return typeof value === 'number' && !Number.isFinite(value) ? { $number: `${value}` } : checkSimple(value, place);
}

/** Turns options or a memory into JSON. */
export function toData(value: unknown, place: string): Json {
  return (mapData(value, place, toSaved) ?? null) as Json;
}

/** A copy that shares no list or object literal with the value. Anything else in it is left as it is. */
export function copyOf<Value>(value: Value, place: string): Value {
  return mapData(value, place, (other) => other) as Value;
}

/** JSON text that does not depend on the order of keys. */
export function canonical(data: unknown): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data) ?? 'null';
  if (Array.isArray(data))
    return data.every((item) => typeof item === 'number') ? JSON.stringify(data) : `[${data.map(canonical)}]`;
  const keys = Object.keys(data).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical((data as Record<string, unknown>)[key])}`)}}`;
}
