import type { World } from '../../world/world.js';
import { sideColor, statisticChart } from './charts.js';
import type { Comparison, Statistic } from './comparison.js';
import type { Heat } from './heat.js';
import { HEAT_COLORS, heatMap } from './heat-map.js';
import { html, type Markup } from './markup.js';
import { PAGE_STYLE } from './page-style.js';
import { failureLines, headingOf, intervalText, statisticTitle, unitFor, valueText, verdictOf } from './wording.js';

const MOST_FAILURES = 50;
const EVENT_TITLES = { hunt: 'Where targets were caught', tanks: 'Where tanks and bases were lost' };

const sideLabel = ({ sides }: Comparison, side: number): Markup =>
  html`<span class="swatch" style="background:${sideColor(side)}"></span>${sides[side].name}`;

function headline(comparison: Comparison, statistic: Statistic): Markup {
  const cards = comparison.sides.map(({ name }, side) => {
    const estimate = statistic.estimates[side];
    const interval = estimate && intervalText(statistic, estimate);
    const value = estimate ? `${valueText(statistic, estimate.mean)} ${unitFor(statistic)}` : 'none';
    return html`<div class="card${name === comparison.winner && ' won'}"><h3>${sideLabel(comparison, side)}</h3>
<div class="big">${value} <small>${statistic.name}</small></div><p>${interval && `95% interval: ${interval}`}</p></div>`;
  });
  return html`<div class="cards fill">${cards}</div>`;
}

function tableRows(comparison: Comparison, statistic: Statistic): Markup {
  const rows = comparison.sides.map((_, side) => {
    const [estimate, difference] = [statistic.estimates[side], statistic.differences[side]];
    const title =
      side === 0 && html`<th scope="rowgroup" rowspan="${comparison.sides.length}">${statisticTitle(statistic)}</th>`;
    return html`<tr>${title}<td>${sideLabel(comparison, side)}</td><td class="quiet">${estimate?.count ?? 0}</td>
<td>${estimate ? valueText(statistic, estimate.mean) : 'none'}</td>
<td class="quiet">${estimate && intervalText(statistic, estimate)}</td>
<td class="${difference?.clear ? 'clear' : 'quiet'}">${difference && valueText(statistic, difference.mean, true)}</td>
<td class="quiet">${difference && intervalText(statistic, difference, true)}</td>
<td class="${difference?.clear ? 'clear' : 'quiet'}">${difference && (difference.clear ? 'yes' : 'no')}</td></tr>`;
  });
  return html`<tbody>${rows}</tbody>`;
}

function heatSection(
  comparison: Comparison,
  worlds: readonly (World | undefined)[],
  layer: 'visits' | 'events',
): Markup | false {
  const { sides, heat, seeds } = comparison;
  const runs = sides.map((_, side) => seeds.filter(({ outcomes }) => outcomes[side].metrics).length);
  const peak = (own: Heat | undefined, side: number): number =>
    own ? own[layer].reduce((most, count) => Math.max(most, count)) / runs[side] : 0;
  const most = Math.max(...sides.map((_, side) => peak(heat[side], side)));
  const game = sides[0].scenario.game?.name;
  const title =
    layer === 'visits' ? 'Where bots went' : (EVENT_TITLES[game as keyof typeof EVENT_TITLES] ?? 'Where teams met');
  const cards = sides.map(({ name }, side) => {
    const [own, world] = [heat[side], worlds[side]];
    const map = own && world && heatMap(own, layer, most * runs[side], world, `${title}: ${name}`);
    return map && html`<div class="card"><h3>${sideLabel(comparison, side)}</h3>${map}</div>`;
  });
  const ramp = html`<span class="ramp">${HEAT_COLORS.map((color) => html`<i style="background:${color}"></i>`)}</span>`;
  const key =
    layer === 'visits' ? html`Steps onto each place, from few ${ramp} to many` : "A circle's area is the count";
  const fill = sides.length === 2 && ' fill';
  return (
    most > 0 &&
    html`<h2>${title}</h2><p>${key}, on one scale for all sides.</p><div class="cards${fill}">${cards}</div>`
  );
}

/**
 * The report for `--html`: one page that loads nothing and runs nothing. `worlds` has each side's world at its start.
 */
export function htmlReport(comparison: Comparison, worlds: readonly (World | undefined)[]): string {
  const { sides, statistics, goal } = comparison;
  const names = sides.map(({ name }) => name);
  const [verdict, reason] = verdictOf(comparison);
  const decisive = statistics.find(({ name }) => name === goal.metric);
  const varies = ({ samples }: Statistic): boolean =>
    new Set(samples.flat().filter((value) => value !== null)).size > 1;
  const charts = [
    ...statistics.filter((statistic) => statistic === decisive),
    ...statistics.filter((statistic) => statistic !== decisive),
  ]
    .filter(varies)
    .map(
      (statistic) =>
        html`<div class="card"><h3>${statisticTitle(statistic)}</h3>${statisticChart(statistic, names)}</div>`,
    );
  const failures = failureLines(comparison);
  const rest = failures.length > MOST_FAILURES ? [`and ${failures.length - MOST_FAILURES} more`] : [];
  const failureCard = html`<div class="card failures"><h3>Runs that failed, and are left out</h3>
${[...failures.slice(0, MOST_FAILURES), ...rest].map((line) => html`<p>${line}</p>`)}</div>`;
  const chartSection = html`<h2>Every run</h2>
<p>A coloured dot is one seed, and a bar is a share of the seeds. The mark on top is the mean with its 95% interval.</p>
<div class="cards">${charts}</div>`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${names.join(' vs ')}</title><style>${PAGE_STYLE}</style></head><body>
<p class="eyebrow">${headingOf(comparison)}</p><h1>${verdict}</h1><p>${reason}.</p>
${decisive && headline(comparison, decisive)}${failures.length > 0 && failureCard}${charts.length > 0 && chartSection}
${heatSection(comparison, worlds, 'visits')}${heatSection(comparison, worlds, 'events')}
<h2>All figures</h2><p>Differences are from ${names[0]}, seed by seed. One is clear if its interval leaves out 0.</p>
<div class="card scroll"><table><thead><tr><th>metric</th><th>side</th><th>seeds</th><th>mean</th><th>95% interval</th>
<th>difference</th><th>95% interval</th><th>clear</th></tr></thead>
${statistics.map((statistic) => tableRows(comparison, statistic))}</table></div></body></html>
`.text;
}
