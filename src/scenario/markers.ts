import { show } from '../arguments.js';
import { isRecord } from '../formats/documents.js';
import type { Marker } from '../formats/level.js';
import { shortList } from '../formats/level-error.js';
import { rectAround } from '../formats/shapes.js';
import type { Point, Rect } from '../grid/geometry.js';
import type { Reference, Scenario, ScenarioMarker } from './schema.js';

type Shape = NonNullable<Reference['as']>;

/** What the built-in options want of a marker. */
const SHAPE_BY_OPTION: ReadonlyMap<string, Shape> = new Map([
  ['at', 'cell'],
  ['home', 'cell'],
  ['point', 'cell'],
  ['near', 'cell'],
  ['reachableFrom', 'cell'],
  ['to', 'cells'],
  ['points', 'points'],
  ['inside', 'rect'],
  ['ground', 'rects'],
]);

export function isReference(value: unknown): value is Reference {
  return isRecord(value) && typeof value.marker === 'string' && Object.keys(value).every(isReferenceKey);
}

const isReferenceKey = (key: string): boolean => key === 'marker' || key === 'as';

/** A copy of JSON with each reference replaced. `option` is the key that holds it, or '' for an item of a list. */
export function mapReferences(
  data: unknown,
  place: string,
  replace: (reference: Reference, place: string, option: string) => unknown,
  option = '',
): unknown {
  if (isReference(data)) return replace(data, place, option);
  if (Array.isArray(data)) return data.map((item, index) => mapReferences(item, `${place}[${index}]`, replace));
  if (!isRecord(data)) return data;
  const inner = (key: string): unknown => mapReferences(data[key], place ? `${place}.${key}` : key, replace, key);
  return Object.fromEntries(Object.keys(data).map((key) => [key, inner(key)]));
}

export function markersOf({ level }: Scenario): readonly ScenarioMarker[] {
  return (typeof level === 'object' && 'markers' in level && level.markers) || [];
}

/** The markers with a name or, if there are none, with that type. There is at least one. */
export function findMarkers<Found extends { readonly name: string; readonly type?: string }>(
  markers: readonly Found[],
  wanted: string,
  place: string,
): Found[] {
  const named = markers.filter(({ name }) => name === wanted);
  const found = named.length > 0 ? named : markers.filter(({ type }) => type === wanted);
  if (found.length > 0) return found;
  const known = [...new Set(markers.flatMap(({ name, type }) => [name, type]).filter(Boolean))].map(show);
  throw new RangeError(`${place}.marker is ${show(wanted)}; the level's markers are: ${shortList(known)}`);
}

/** The blocks that a marker covers. */
export function areaOf({ area, cell }: ScenarioMarker): Rect[] {
  return area?.length ? area : [{ ...cell, width: 1, height: 1 }];
}

export function cellsOf({ x, y, width, height }: Rect): Point[] {
  return Array.from({ length: width * height }, (_, at) => ({ x: x + (at % width), y: y + Math.floor(at / width) }));
}

/** A copy of JSON in which each `{ "marker": name }` has become the cell, route or blocks that its option wants. */
export function resolveMarkers<Data>(data: Data, place: string, markers: readonly ScenarioMarker[]): unknown {
  return mapReferences(data, place, ({ marker, as }, here, option) => {
    const found = findMarkers(markers, marker, here);
    const [first] = found;
    const shape = as ?? SHAPE_BY_OPTION.get(option) ?? (first.area ? 'rect' : first.points ? 'points' : 'cell');
    if (shape === 'cells') return found.flatMap(areaOf).flatMap(cellsOf);
    if (shape === 'points') return found.flatMap(({ points, cell }) => points ?? [cell]);
    if (shape === 'rects') return found.flatMap(areaOf);
    if (shape !== 'cell' && shape !== 'rect') {
      throw new RangeError(`${here}.as is ${show(shape)}; expected cell, cells, points, rect or rects`);
    }
    if (found.length > 1) throw new RangeError(`${here} needs one marker, but ${found.length} are ${show(marker)}`);
    return shape === 'cell' ? first.cell : rectAround(areaOf(first));
  });
}

/** A level's marker in the short form that a scenario holds. A shape that is no rectangle becomes strips of cells. */
export function inlineMarker({ name, type, shape, cell, points, rect, cells, properties }: Marker): ScenarioMarker {
  const marker: ScenarioMarker = { name, cell };
  if (type !== '' && type !== name) marker.type = type;
  if (points.length > 1) marker.points = [...points];
  if (Object.keys(properties).length > 0) marker.properties = properties;
  if (shape === 'polyline' || rect.width * rect.height === 1) return marker;
  if (cells.length === rect.width * rect.height) return { ...marker, area: [rect] };
  const area: { x: number; y: number; width: number; height: number }[] = [];
  for (const { x, y } of cells) {
    const last = area.at(-1);
    if (last?.y === y && last.x + last.width === x) last.width++;
    else area.push({ x, y, width: 1, height: 1 });
  }
  return { ...marker, area };
}
