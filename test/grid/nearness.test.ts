import { expect, test } from 'vitest';
import { MoveMap } from '../../src/grid/move-map.js';
import { nearestOf, nearestPositions } from '../../src/grid/nearness.js';
import { Grid, Random } from '../../src/index.js';

test('the nearest positions are those found by measuring every pair, ties included', () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = new Random(seed);
    const [width, height] = [random.integer(1, 24), random.integer(1, 24)];
    const map = new MoveMap(Grid.from({ width, height }), {});
    const cell = () => ({ x: random.integer(0, width - 1), y: random.integer(0, height - 1) });
    const some = () => Array.from({ length: random.pick([1, 2, 6, 60]) }, cell);
    const block = { width: random.pick([1, 1, 2, 5]), height: random.pick([1, 1, 3]) };
    const cells = some();
    const positions = [...new Set(some().map(({ x, y }) => map.indexOf(x, y)))];
    const gaps = positions.map((index) => {
      const at = map.pointAt(index);
      const clamp = (value, first, length) => Math.min(Math.max(value, first), first + length - 1);
      return Math.min(
        ...cells.map(({ x, y }) => (x - clamp(x, at.x, block.width)) ** 2 + (y - clamp(y, at.y, block.height)) ** 2),
      );
    });
    const expected = positions.filter((_, place) => gaps[place] === Math.min(...gaps));
    expect(nearestOf(map, positions, cells, block), `seed ${seed}`).toEqual(expected);
    const searched = nearestPositions(map, cells, block, (index) => positions.includes(index));
    expect(new Set(searched), `seed ${seed}`).toEqual(new Set(expected));
  }
});
