import { Grid, Random } from 'gridwits';

/** Walls scattered over a share of the cells. */
export function scatter(side: number, share: number): Grid {
  const random = new Random(1);
  return Grid.from({ width: side, height: side, cell: () => (random.chance(share) ? 'wall' : 'floor') });
}

/** Open land with ragged cliffs: layers of smooth noise, cut at a height. */
export function caves(side: number, featureSize: number): Grid {
  const random = new Random(side);
  const layers = [1, 2, 6].map((fineness) => {
    const heights = Float64Array.from({ length: side * side }, () => random.float() - 0.5);
    return (x: number, y: number): number => {
      const [u, v] = [(x * fineness) / featureSize, (y * fineness) / featureSize];
      const corner = Math.floor(v) * side + Math.floor(u);
      const along = (at: number): number => heights[at] + (heights[at + 1] - heights[at]) * (u % 1);
      return (along(corner) + (along(corner + side) - along(corner)) * (v % 1)) / fineness;
    };
  });
  const height = (x: number, y: number): number => layers.reduce((total, layer) => total + layer(x, y), 0);
  return Grid.from({ width: side, height: side, cell: (x, y) => (height(x, y) > 0.1 ? 'wall' : 'floor') });
}

/** Square rooms, with a door in most walls. */
export function rooms(side: number, pitch: number): Grid {
  const random = new Random(2);
  const grid = Grid.from({ width: side, height: side, cell: (x, y) => (x % pitch && y % pitch ? 'floor' : 'wall') });
  for (let y = 0; y < side; y += pitch) {
    for (let x = 0; x < side; x += pitch) {
      if (random.chance(0.8)) grid.set(x, y + random.integer(1, pitch - 1), 'floor');
      if (random.chance(0.8)) grid.set(x + random.integer(1, pitch - 1), y, 'floor');
    }
  }
  return grid;
}

/** A maze with one way between any two places. */
export function maze(side: number, corridor: number): Grid {
  const random = new Random(3);
  const grid = Grid.from({ width: side, height: side, cell: () => 'wall' });
  const pitch = corridor + 1;
  const trail = [{ x: 1, y: 1 }];
  while (trail.length > 0) {
    const { x, y } = trail[trail.length - 1];
    const ways = [
      { x: x + pitch, y },
      { x: x - pitch, y },
      { x, y: y + pitch },
      { x, y: y - pitch },
    ].filter((to) => Math.min(to.x, to.y) > 0 && Math.max(to.x, to.y) + corridor <= side);
    const unseen = ways.filter((to) => grid.get(to.x, to.y) === 'wall');
    if (unseen.length === 0) {
      trail.pop();
      continue;
    }
    const to = random.pick(unseen);
    const size = { width: Math.abs(to.x - x) + corridor, height: Math.abs(to.y - y) + corridor };
    grid.fill({ x: Math.min(x, to.x), y: Math.min(y, to.y), ...size }, 'floor');
    trail.push(to);
  }
  return grid;
}
