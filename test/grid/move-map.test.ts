import { Grid } from 'gridwits';
import { expect, test } from 'vitest';
import { STEP_X, STEP_Y } from '../../src/grid/geometry.js';
import { MoveMap } from '../../src/grid/move-map.js';
import { Regions } from '../../src/grid/regions.js';
import { Random } from '../../src/random.js';
import { randomMap, randomMover } from '../search/random-maps.js';
import { SlowMover } from '../support/slow-paths.js';

const cellsOf = ({ width, height }: Grid) =>
  Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));

test('costs and steps are those of the rules, after edits to cells and to terrains', () => {
  for (let seed = 0; seed < 120; seed++) {
    const random = new Random(seed);
    const { grid, edit } = randomMap(random);
    const mover = randomMover(random);
    const map = new MoveMap(grid, mover);
    const slow = new SlowMover(grid, mover);
    for (let round = 0; round < 4; round++) {
      map.refresh();
      const cells = cellsOf(grid);
      const costs = cells.map((cell) => slow.costAt(cell));
      const exits = cells.map(({ x, y }) =>
        STEP_X.reduce((bits, across, direction) => {
          const legal = slow.stepCost({ x, y }, { x: x + across, y: y + STEP_Y[direction] }) < Infinity;
          return bits | (Number(legal) << direction);
        }, 0),
      );
      const indexes = cells.map(({ x, y }) => map.indexOf(x, y));
      const open = costs.filter(Number.isFinite);
      expect(indexes.map((index) => map.costs[map.ground[index]])).toEqual(costs);
      expect(indexes.map((index) => map.exits[index])).toEqual(exits);
      expect([map.leastCost, map.mostCost]).toEqual([Math.min(...open), Math.max(0, ...open)]);
      while (random.chance(0.7)) edit();
      if (random.chance(0.3)) {
        const options = random.pick([{}, { cost: 4 }, { cost: Infinity }, { enterFrom: ['left' as const] }]);
        grid.defineTerrain(random.pick(['floor', 'wall', 'ledge']), options);
      }
    }
  }
});

test('a map is uniform and two-way again once its last swamp and ledge are gone', () => {
  const grid = Grid.fromRows(['.5v.'], { legend: { v: 'ledge' }, terrains: { ledge: { enterFrom: ['up'] } } });
  const map = new MoveMap(grid, {});
  map.refresh();
  expect([map.mostCost, map.oneWay]).toEqual([5, true]);
  grid.fill({ x: 1, y: 0, width: 2, height: 1 }, 'floor');
  map.refresh();
  expect([map.mostCost, map.oneWay]).toEqual([1, false]);
});

/** For each position, the first one that a flood over the exits finds it from. */
function floodedFirsts({ ground, exits, offsets }: MoveMap) {
  const firsts = Array.from(ground, () => 0);
  ground.forEach((kind, first) => {
    const stack = kind === 0 || firsts[first] ? [] : [first];
    for (let index = stack.pop(); index !== undefined; index = stack.pop()) {
      firsts[index] = first;
      for (const [direction, offset] of offsets.entries()) {
        if (exits[index] & (1 << direction) && !firsts[index + offset]) stack.push(index + offset);
      }
    }
  });
  return firsts;
}

test('mended regions are those of a flood', () => {
  for (let seed = 0; seed < 100; seed++) {
    const random = new Random(seed);
    const { grid, edit } = randomMap(random, { side: 40, plain: true });
    const map = new MoveMap(grid, randomMover(random));
    const regions = new Regions(map);
    for (let round = 0; round < 25; round++) {
      map.refresh();
      regions.refresh();
      const firsts = Array.from(map.ground, (kind, index) => (kind === 0 ? regions.at(index) : regions.firstOf(index)));
      expect(firsts.join(), `seed ${seed}`).toBe(floodedFirsts(map).join());
      do edit();
      while (random.chance(0.6));
    }
  }
});
