import { show } from '../arguments.js';
import type { LayerSummary, WallChoice, WallOptions, WallReport } from './level.js';

/** The layers that are wall when nothing is named, most telling first: a layer of "walls" may be only their picture. */
const USUAL_LAYERS: readonly RegExp[] = [/^\s*collisions?\s*$/i, /^\s*walls\s*$/i];

const CONTENTS = { tiles: 'tile', objects: 'object', image: 'image', 'int-grid': 'cell', entities: 'entity' };

/** What the choice of a wall rule comes to in any format. */
export interface ChosenRule {
  readonly report: WallReport;
  readonly choices: readonly WallChoice[];
  /** The usual rules that also fit the file. */
  readonly untaken: readonly WallOptions[];
}

/** The value of an option that takes one name or several. */
export function namesIn(option: string | readonly string[] | undefined): readonly string[] {
  return typeof option === 'string' ? [option] : (option ?? []);
}

/** `layer "a"`, or `layers "a", "b"`. */
function naming(one: string, many: string, names: readonly (string | number)[]): string {
  return `${names.length === 1 ? one : many} ${names.map(show).join(', ')}`;
}

/** The items that have a name, or failing that, have it in another letter case. */
export function named<Item>(items: readonly Item[], name: string, namesOf: (item: Item) => readonly string[]): Item[] {
  const exact = items.filter((item) => namesOf(item).includes(name));
  const fold = (text: string): string => text.trim().toLowerCase();
  return exact.length > 0 ? exact : items.filter((item) => namesOf(item).map(fold).includes(fold(name)));
}

/** A layer answers to its name and its path, and to those of the groups that it is in. */
function aliasesOf({ name, path }: LayerSummary): string[] {
  const groups = path
    .slice(0, path.length - name.length)
    .split('/', 64)
    .slice(0, -1);
  return [name, path, ...groups, ...groups.map((_, depth) => groups.slice(0, depth + 1).join('/'))];
}

/** The layers that a name in `wallLayer` stands for. */
export function layersNamed<Layer extends LayerSummary>(layers: readonly Layer[], name: string): Layer[] {
  const usable = layers.filter((layer) => layer.kind !== 'image');
  const own = usable.filter((layer) => layer.name === name || layer.path === name);
  return own.length > 0 ? own : named(usable, name, aliasesOf);
}

/** For each usual name that the file uses, the rule that takes its layers as wall. Empty layers do not count. */
export function usualLayerRules(layers: readonly LayerSummary[]): WallOptions[] {
  const aliases = new Set(layers.filter((layer) => layer.kind !== 'image' && layer.count > 0).flatMap(aliasesOf));
  return USUAL_LAYERS.map((pattern) => [...aliases].filter((alias) => pattern.test(alias)))
    .filter((names) => names.length > 0)
    .map((names) => ({ wallLayer: names.length === 1 ? names[0] : names }));
}

/** A choice for each layer. */
export function layerChoices(layers: readonly LayerSummary[]): WallChoice[] {
  return layers
    .filter((layer) => layer.kind !== 'image')
    .map(({ path, kind, count }) => {
      const contents = count === 1 ? CONTENTS[kind] : `${CONTENTS[kind].replace(/y$/, 'ie')}s`;
      return { description: `the layer ${show(path)} (${count} ${contents})`, options: { wallLayer: path } };
    });
}

/** A layer without its contents. */
export function summarize({ name, path, kind, visible, count }: LayerSummary): LayerSummary {
  return { name, path, kind, visible, count };
}

/** Wall options in words. */
export function describeRule({ wallLayer, wallProperty, wallShapes, wallValues }: WallOptions): string {
  const layers = wallLayer === undefined ? [] : [naming('the layer', 'the layers', namesIn(wallLayer))];
  if (wallValues) return [naming('the value', 'the values', wallValues), ...layers].join(' in ');
  const properties = naming('all with the property', 'all with one of the properties', namesIn(wallProperty));
  const shapes = wallShapes ? ['tiles with a collision shape'] : [];
  return [...layers, ...(wallProperty === undefined ? [] : [properties]), ...shapes].join(', and ');
}

/** The wall options among others, or undefined if they name no rule. */
export function namedRule({ wallLayer, wallProperty, wallShapes, wallValues }: WallOptions): WallOptions | undefined {
  const given = Object.entries({ wallLayer, wallProperty, wallShapes, wallValues }).filter(
    ([, value]) => value !== undefined && value !== false,
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** Warnings for the usual rules that were not taken, where one of their layers would have added a wall. */
export function passedOver<Layer extends LayerSummary>(
  rules: readonly WallOptions[],
  layers: readonly Layer[],
  addsWall: (layer: Layer) => boolean,
): string[] {
  return rules
    .filter(({ wallLayer }) => namesIn(wallLayer).some((name) => layersNamed(layers, name).some(addsWall)))
    .map((rule) => `not taken as wall, though the name suggests it: ${describeRule(rule)}`);
}
