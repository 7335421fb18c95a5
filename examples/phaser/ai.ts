// All of the game's AI. The world moves the guards. Arcade physics moves the slime, which only asks the way.
import { chase, firstOf, Pathfinder, type Point, patrol, type Rect, World } from 'gridwits';
import type { Level } from 'gridwits/formats';
import { Steering } from 'gridwits/steering';

export const EYES = { sight: 6, cone: 110 };

export function startAi({ grid, tileSize, origin, markers }: Level, player: Point, slimeSize: number) {
  const world = new World(grid, { tileSize, origin });
  world.track(player, { team: 'player', size: 0.5 });
  for (const { points, properties } of markers.filter(({ type }) => type === 'guard')) {
    const behavior = firstOf(chase({ team: 'player', ...EYES, memory: 2 }), patrol({ points, pause: 0.5 }));
    world.spawn({ at: points[0], team: 'guards', size: Number(properties.size ?? 1), speed: 3, behavior });
  }
  const finder = new Pathfinder(grid, { diagonals: 'no-corners' });
  const steering = new Steering(finder, { tileSize, origin, body: slimeSize });
  const scent = finder.field([]);
  const wayToPlayer = (slime: Point): Point => {
    scent.setGoals(steering.cellAt(player));
    return steering.direction(slime, scent);
  };
  return { world, wayToPlayer, setDoor: (door: Rect, shut: boolean) => grid.fill(door, shut ? 'wall' : 'floor') };
}
