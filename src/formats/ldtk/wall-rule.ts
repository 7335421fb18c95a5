import { show } from '../../arguments.js';
import type { WallChoice, WallOptions } from '../level.js';
import { WallRuleError } from '../level-error.js';
import {
  type ChosenRule,
  describeRule,
  layerChoices,
  layersNamed,
  named,
  namedRule,
  namesIn,
  summarize,
  usualLayerRules,
} from '../wall-rules.js';
import type { Layer } from './layers.js';

const USUAL_VALUE = /^(walls?|solid|collides|collisions?)$/i;

/** What is wall in a level. */
export interface WallRule extends ChosenRule {
  /** The layers with walls, each with its values that are wall. */
  readonly values: ReadonlyMap<Layer, ReadonlySet<number> | 'all'>;
}

const valuesIn = (layers: readonly Layer[]) =>
  layers.flatMap((layer) =>
    [...layer.values].map(([value, name]) => ({ layer, value, name, count: layer.counts.get(value) ?? 0 })),
  );

function listChoices(layers: readonly Layer[]): WallChoice[] {
  const byValue = valuesIn(layers.filter((layer) => layer.values.size > 1)).map(({ layer, value, name, count }) => {
    const options = { wallLayer: layer.name, wallValues: [name ?? value] };
    return { description: `${describeRule(options)} (${count} ${count === 1 ? 'cell' : 'cells'})`, options };
  });
  return [...layerChoices(layers), ...byValue];
}

/** Picks the rule that the options name, or else a usual one, and finds what it makes wall. */
export function chooseWallRule(file: string, layers: readonly Layer[], options: WallOptions): WallRule {
  const choices = listChoices(layers);
  const fail = (problem: string): never => {
    throw new WallRuleError(file, problem, layers.map(summarize), choices);
  };
  const given = namedRule(options);
  const usual = given ? [] : usualLayerRules(layers);
  const usualValues = valuesIn(layers).flatMap(({ name = '', count }) => (count && USUAL_VALUE.test(name) ? name : []));
  if (usual.length === 0 && usualValues.length > 0) usual.push({ wallValues: [...new Set(usualValues)] });
  const rule: WallOptions =
    given ??
    usual[0] ??
    fail('it is not known what is wall: no layer or IntGrid value in use is called collision, collisions or walls');

  const chosen = namesIn(rule.wallLayer).flatMap((name) => {
    const found = layersNamed(layers, name);
    return found.length > 0 ? found : fail(`it has no layer called ${show(name)}`);
  });
  const values = new Map<Layer, Set<number> | 'all'>();
  for (const layer of chosen) if (!rule.wallValues || layer.kind !== 'int-grid') values.set(layer, 'all');
  const candidates = valuesIn(chosen.length > 0 ? chosen : layers);
  for (const wanted of rule.wallValues ?? []) {
    const found = named(candidates, String(wanted), ({ value, name }) => [String(value), name ?? '']);
    if (found.length === 0) fail(`it has no IntGrid value ${show(wanted)}${chosen.length > 0 ? ' in that layer' : ''}`);
    // A number means something else in each layer.
    if (chosen.length === 0 && /^\d+$/.test(String(wanted)) && found.filter(({ count }) => count > 0).length > 1) {
      fail(`the value ${wanted} is in use in several layers, so name the layer too`);
    }
    const inUse = found.filter(({ count }) => count > 0);
    for (const { layer, value } of inUse.length > 0 ? inUse : found) {
      values.set(layer, new Set(values.get(layer) as Set<number> | undefined).add(value));
    }
  }
  const report = { description: describeRule(rule), source: given ? 'option' : 'convention', options: rule } as const;
  return { report, choices, untaken: given ? [] : usual.slice(1), values };
}
