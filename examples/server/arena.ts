import { chase, firstOf, Grid, World, wander } from 'gridwits';

const ROWS = [
  '...........#............',
  '...........#............',
  '..###..........##..###..',
  '..###..........##..###..',
  '...........#............',
  '...........#............',
  '####..##########..######',
  '........................',
  '........................',
  '..##....3333....##..##..',
  '..##....3333....##..##..',
  '........................',
];
const DOOR = { x: 4, y: 6, width: 2, height: 1 };
const DOOR_SECONDS = 2;

/**
 * The game, which only the server runs. What its event handlers do to the world counts as input, so a client needs
 * none of this code.
 */
export function createArena(seed: number): World {
  const world = new World(Grid.fromRows(ROWS), { seed });
  const behavior = firstOf(chase({ team: 'players', sight: 7 }), wander());
  for (let count = 0; count < 12; count++) world.spawn({ team: 'guards', size: count < 2 ? 2 : 1, behavior });

  world.onContact('guards', 'players', (_guard, player) => {
    const cell = world.freeCell();
    if (cell) world.bot(player.id)?.teleport(cell);
  });
  world.on('tick', ({ tick }) => {
    if (tick % (DOOR_SECONDS * world.tickRate) !== 0 || world.inside(DOOR).length > 0) return;
    world.grid.fill(DOOR, world.grid.get(DOOR.x, DOOR.y) === 'wall' ? 'floor' : 'wall');
  });
  return world;
}
