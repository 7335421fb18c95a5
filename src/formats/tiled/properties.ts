import { isRecord } from '../documents.js';
import type { Properties } from './schema.js';

/** The property in which `writeTiledMap` keeps a terrain's name. */
export const TERRAIN_PROPERTY = 'gridwits_terrain';

/** The property in which it keeps whether the terrain blocks sight. */
export const OPAQUE_PROPERTY = 'gridwits_opaque';

/** A property's value, whatever the letter case of its name. */
export function propertyOf(properties: Properties, name: string): unknown {
  if (Object.hasOwn(properties, name)) return properties[name];
  const folded = name.toLowerCase();
  for (const key in properties) if (key.trim().toLowerCase() === folded) return properties[key];
  return undefined;
}

/** Whether a value says yes. Before Tiled had types all values were text, and many designers still write them so. */
export function isSet(value: unknown): boolean {
  if (typeof value === 'string') return !/^(false|no|none|off|0|)$/i.test(value.trim());
  return isRecord(value) || Boolean(value);
}

/** Whether something has what `wallProperty` names: `name`, or `name=value`. Its class counts as a property. */
export function hasProperty(thing: { properties: Properties; type?: string }, wanted: string): boolean {
  const { properties, type } = thing;
  const equals = wanted.indexOf('=');
  if (equals < 0 || Object.hasOwn(properties, wanted)) return isSet(propertyOf(properties, wanted));
  const name = wanted.slice(0, equals).trim();
  const value = propertyOf(properties, name) ?? (name === 'class' || name === 'type' ? type : undefined);
  const text = wanted.slice(equals + 1).trim();
  return value !== undefined && typeof value !== 'object' && String(value).toLowerCase() === text.toLowerCase();
}

/** The ways in which `wallProperty` could name something. */
export function propertyNamesOf({ properties, type }: { properties: Properties; type?: string }): string[] {
  const names = Object.entries(properties).flatMap(([name, value]) => {
    if (!isSet(value) || name === '' || name === OPAQUE_PROPERTY) return [];
    const isWord = typeof value === 'string' && /^.{1,30}$/.test(value) && !/^(true|yes|1)$/i.test(value);
    return isWord ? [`${name}=${value}`] : [name];
  });
  return type && propertyOf(properties, 'class') === undefined ? [...names, `class=${type}`] : names;
}
