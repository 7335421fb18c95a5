// 50 enemies, ten of them 2×2, patrol a town, chase the player on sight, never stack, and go round a door that shuts.
import { chase, firstOf, patrol, World } from 'gridwits';
import { loadLevel } from 'gridwits/node';

const { grid } = await loadLevel(new URL('town.txt', import.meta.url));
const world = new World(grid);
const player = { x: 37.5, y: 1.5 };
world.track(player, { team: 'player' });
for (let count = 0; count < 50; count++) {
  const points = [10, 29, 24].map((y, leg) => ({ x: 2 + ((7 * count + 12 * leg) % 35), y }));
  const behavior = firstOf(chase({ team: 'player', sight: 8 }), patrol({ points }));
  world.spawn({ team: 'enemies', size: count < 10 ? 2 : 1, speed: 3, behavior });
}
world.onContact('enemies', 'player', (enemy) => console.log(`${world.time.toFixed(1)} s: caught by ${enemy.id}`));
while (world.time < 120) {
  player.x = 2.5 + Math.abs(((world.time * 5) % 70) - 35);
  if (world.time === 40) grid.fill({ x: 19, y: 13, width: 3, height: 1 }, 'wall');
  world.step();
}
