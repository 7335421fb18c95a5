import { expect, test } from 'vitest';
import { Heap } from '../../src/heap.js';
import { Random } from '../../src/random.js';

test('items leave by key and then by item, through growth and any mix of pushes and pops', () => {
  const random = new Random(1);
  const heap = new Heap();
  const held: { item: number; key: number }[] = [];
  for (let step = 0; step < 1500 || held.length > 0; step++) {
    if (step < 1500 && (held.length === 0 || random.chance(0.65))) {
      const entry = { item: random.integer(-50, 1 << 30), key: random.integer(-20, 20) / 4 };
      heap.push(entry.item, entry.key);
      held.push(entry);
    } else {
      const least = held.sort((a, b) => b.key - a.key || b.item - a.item).pop();
      expect({ key: heap.leastKey, item: heap.pop() }).toEqual(least);
    }
    expect(heap.size).toBe(held.length);
  }
});
