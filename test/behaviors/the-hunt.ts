/** The kinds of bot that every hunting behaviour must work for. */
export const BODIES = {
  solid: { solid: true },
  'solid 2×2': { solid: true, size: 2 },
  '8-direction': { solid: false, diagonals: 'no-corners' },
  'solid, corner-cutting': { solid: true, diagonals: 'always' },
};

/** Has a touch of the team `hunters` remove one of the team `prey`. The list that it gives fills with the catches. */
export function catching(world) {
  const catches = [];
  world.onContact('hunters', 'prey', (hunter, target) => {
    catches.push({ hunter, target });
    world.remove(target);
  });
  return catches;
}

export function openCells(grid) {
  const cells = Array.from({ length: grid.width * grid.height }, (_, index) => ({
    x: index % grid.width,
    y: Math.floor(index / grid.width),
  }));
  return cells.filter(({ x, y }) => grid.get(x, y) !== 'wall');
}
