import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Grid, Pathfinder } from '../../src/index.js';
import { SlowMover } from '../support/slow-paths.js';

const cases = JSON.parse(readFileSync(new URL('../fixtures/cases/paths.json', import.meta.url), 'utf8'));
const point = ([x, y]: number[]) => ({ x, y });
const SIDE_BY_OFFSET = { '1,0': 'right', '0,1': 'down', '-1,0': 'left', '0,-1': 'up' };

function setUp({ rows, options, from }, precompute: boolean) {
  const grid = Grid.fromRows(rows);
  const finder = new Pathfinder(grid, { diagonals: options.diagonals, precompute });
  // The finder has seen the map before it changes.
  finder.findPath(point(from), { x: 0, y: 0 });
  for (const { at, set } of options.edits ?? []) grid.set(at[0], at[1], set === '#' ? 'wall' : 'floor');
  for (const { at, cost, enterOnlyFrom } of [...(options.cellCosts ?? []), ...(options.oneWay ?? [])]) {
    const enterFrom = enterOnlyFrom?.map(([x, y]) => SIDE_BY_OFFSET[`${x - at[0]},${y - at[1]}`]);
    grid.defineTerrain(`${at}`, { cost, enterFrom });
    grid.set(at[0], at[1], `${at}`);
  }
  return finder;
}

for (const precompute of [false, true]) {
  test.each(cases.filter(({ options }) => !options.otherAgent))(`$id, precompute ${precompute}`, (reported: never) => {
    const { from, to, options, expect: expected } = reported as (typeof cases)[0];
    const finder = setUp(reported, precompute);
    const avoid = options.occupied?.map(point);
    const query = { avoid, closest: options.closest, smooth: options.smooth };
    const ask = (asked = finder) => asked.findPath(point(from), options.goals?.map(point) ?? point(to), query);
    if (expected.status === 'error') {
      for (const words of expected.mustName) expect(ask).toThrow(words.replace('the map size ', ''));
      return;
    }
    const path = ask();
    expect(path.status).toBe(expected.status);
    for (let run = 1; run < (options.repeat ?? 2); run++) {
      expect(ask(options.freshProcessEachTime ? setUp(reported, precompute) : finder)).toEqual(path);
    }
    if (!('cost' in path)) return;
    expect(path.cost).toBeCloseTo(expected.cost, 5);
    expect([path.cells()[0], path.cells().at(-1)]).toEqual([point(from), point(expected.end)]);
    expect(new SlowMover(finder.grid, options, avoid).walkCost(path.cells())).toBeCloseTo(expected.cost, 5);
    if (!expected.forbiddenSegment) return;
    const legs = path.waypoints.slice(1).map((end, leg) => [path.waypoints[leg], end]);
    expect(legs).not.toContainEqual(expected.forbiddenSegment.map(point));
    const length = legs.reduce((sum, [a, b]) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0);
    expect(length).toBeLessThanOrEqual(expected.cost);
  });
}

test('a start in a wall is blocked for every kind of query', () => {
  const finder = new Pathfinder(Grid.fromRows(['.#.']));
  const wall = { x: 1, y: 0 };
  for (const options of [{}, { closest: true }, { within: 3 }, { maxCost: 0 }, { avoid: [wall] }]) {
    expect(finder.findPath(wall, wall, options).status).toBe('start-blocked');
    expect(finder.startSearch(wall, [wall], options).advance(1)?.status).toBe('start-blocked');
  }
  expect([finder.canReach(wall, wall), finder.regionAt(wall), finder.randomReachable(wall, 1)]).toEqual([
    false,
    -1,
    undefined,
  ]);
});
