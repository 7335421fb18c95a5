import { show } from '../../arguments.js';
import type { LevelOptions, WallChoice, WallOptions } from '../level.js';
import { type LevelError, WallRuleError } from '../level-error.js';
import {
  type ChosenRule,
  describeRule,
  layerChoices,
  layersNamed,
  namedRule,
  namesIn,
  summarize,
  usualLayerRules,
} from '../wall-rules.js';
import type { Layer } from './layers.js';
import type { MapObject } from './objects.js';
import { hasProperty, propertyNamesOf, propertyOf, TERRAIN_PROPERTY } from './properties.js';
import type { Tile, Tilesets } from './tilesets.js';

const USUAL_PROPERTIES: readonly string[] = ['collides', 'ge_collide', 'solid'];

/** All of a map that bears on what is wall. */
export interface Contents {
  readonly file: string;
  readonly layers: readonly Layer[];
  readonly objects: readonly MapObject[];
  readonly tilesets: Tilesets;
  /** The tiles in cells, by number, that their tilesets say something of. */
  readonly tiles: ReadonlyMap<number, Tile>;
  /** Why the tilesets of other tiles in cells could not be read. */
  readonly failures: readonly LevelError[];
}

/** What is wall in a map. */
export interface WallRule extends ChosenRule {
  readonly warnings: readonly string[];
  readonly layers: ReadonlySet<Layer>;
  readonly tiles: ReadonlySet<number>;
  readonly objects: ReadonlySet<MapObject>;
}

const placedThings = ({ tiles, layers, objects }: Contents): (Tile | Layer | MapObject)[] => [
  ...tiles.values(),
  ...layers.filter((layer) => layer.count > 0),
  ...objects,
];

const definedTiles = ({ tilesets }: Contents): Tile[] =>
  tilesets.loaded.flatMap((tileset) => [...tileset.tiles.values()]);

function listChoices(contents: Contents): WallChoice[] {
  const choice = (options: WallOptions, remark = ''): WallChoice => ({
    description: describeRule(options) + remark,
    options,
  });
  const placed = new Set(placedThings(contents).flatMap(propertyNamesOf));
  const unplaced = [...new Set(definedTiles(contents).flatMap(propertyNamesOf))].filter((name) => !placed.has(name));
  const shaped = [...contents.tiles.values()].some((tile) => tile.shaped);
  return [
    ...layerChoices(contents.layers),
    ...(shaped ? [choice({ wallShapes: true })] : []),
    ...[...placed].map((wallProperty) => choice({ wallProperty })),
    ...unplaced.map((wallProperty) => choice({ wallProperty }, ' (none on the map)')),
  ];
}

function usualRules(contents: Contents): WallOptions[] {
  const things = placedThings(contents);
  const names = USUAL_PROPERTIES.filter((name) => things.some((thing) => hasProperty(thing, name)));
  const rules = usualLayerRules(contents.layers);
  if (names.length > 0) {
    const byProperty = { wallProperty: names.length === 1 ? names[0] : names };
    // A few solid doors and crates do not take the place of a collision layer.
    const onlyObjects = !placedThings({ ...contents, objects: [] }).some((thing) =>
      names.some((name) => hasProperty(thing, name)),
    );
    return onlyObjects ? [{ ...rules[0], ...byProperty }, ...rules.slice(1)] : [byProperty, ...rules];
  }
  // A map that was written from a grid has the walls that the grid had, even if that is none.
  const written = [...contents.tiles.values()].some((tile) => TERRAIN_PROPERTY in tile.properties);
  return written && rules.length === 0 ? [{ wallProperty: 'ge_collide' }] : rules;
}

/** Picks the rule that the options name, or else a usual one, and finds what it makes wall. */
export function chooseWallRule(contents: Contents, options: LevelOptions): WallRule {
  const { file, layers, objects, tilesets, tiles, failures } = contents;
  const choices = listChoices(contents);
  const fail = (problem: string): never => {
    throw new WallRuleError(file, problem, layers.map(summarize), choices);
  };
  const need = (failure: LevelError | undefined): void => {
    if (failure) fail(failure.file === file ? failure.problem : failure.message);
  };
  const objectFailure = objects.map((object) => object.templateFailure ?? object.tilesetFailure).find(Boolean);

  const named = namedRule(options);
  const usual = named ? [] : usualRules(contents);
  const rule: WallOptions | undefined = named ?? usual[0];
  if (!rule || rule.wallProperty || rule.wallShapes || options.costProperty) need(failures[0]);
  if (!rule || rule.wallProperty) need(objectFailure);
  if (!rule) {
    const usualNames = `a property ${USUAL_PROPERTIES.join(', ')}; a layer collision, collisions, walls`;
    return fail(`it is not known what is wall: nothing on the map has one of the usual names (${usualNames})`);
  }

  const defined = definedTiles(contents);
  const properties = namesIn(rule.wallProperty);
  for (const name of [...properties, ...namesIn(options.costProperty)]) {
    const known = [...defined, ...layers, ...objects].some(
      (thing) => hasProperty(thing, name) || propertyOf(thing.properties, name) !== undefined,
    );
    if (known) continue;
    need(tilesets.failures[0]);
    fail(`no tile, layer or object has the property ${show(name)}`);
  }
  if (rule.wallShapes && !defined.some((tile) => tile.shaped)) fail('no tile has a collision shape');
  const marked = (thing: Tile | Layer | MapObject): boolean => properties.some((name) => hasProperty(thing, name));
  const wallLayers = new Set(layers.filter(marked));
  for (const name of namesIn(rule.wallLayer)) {
    const found = layersNamed(layers, name);
    if (found.length === 0) fail(`it has no layer of tiles or objects called ${show(name)}`);
    for (const layer of found) wallLayers.add(layer);
  }
  const wallObjects = new Set(objects.filter((object) => wallLayers.has(object.layer) || marked(object)));
  for (const object of wallObjects) need(object.templateFailure);

  const unread = [
    ...tilesets.failures,
    ...objects.flatMap((object) => object.templateFailure ?? object.tilesetFailure ?? []),
  ];
  const warnings = [
    ...new Set(unread.map(({ problem }) => `${problem}; the walls do not need it, but its properties are left out`)),
  ];
  const skipped = rule.wallShapes && objects.find((object) => object.tile?.shaped && !wallObjects.has(object));
  if (skipped) warnings.push(`collision shapes count in tile layers only, not in ${show(skipped.layer.path)}`);
  const wallTiles = [...tiles].filter(([, tile]) => (rule.wallShapes && tile.shaped) || marked(tile));
  return {
    report: { description: describeRule(rule), source: named ? 'option' : 'convention', options: rule },
    choices,
    untaken: usual.slice(1),
    warnings,
    layers: wallLayers,
    tiles: new Set(wallTiles.map(([number]) => number)),
    objects: wallObjects,
  };
}
