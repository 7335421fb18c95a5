import { chase, freeMovement, Grid, idle, Random, World, wander } from 'gridwits';
import { randomMap } from '../support/random-maps.js';
import { Validator } from '../support/validator.js';
import { jump, PAINTS, randomAction } from './random-action.js';
import { randomBehavior, TEAMS } from './random-behavior.js';

const TERRAINS = { road: { cost: 0.5 }, water: { cost: Infinity }, slope: { enterFrom: ['left', 'up', 'down'] } };
const EVENTS = 'arrived gathered stuck saw lost link hit heard alerted attack ended'.split(' ');

/** The rarer kinds of game, each of which comes round once in some number of seeds. */
const hasHorde = (seed) => seed % 200 === 100;
const hasPhysics = (seed) => seed % 7 === 3;
const isIsometric = (seed) => seed % 13 === 6;

/** A random world, and a game that does random things to it. It does the same to any copy of the world. */
export class RandomGame {
  /** It is told of the teleports and pushes. */
  validator = new Validator();
  /** The rarer kinds draw from these numbers, so that adding one leaves the games of other seeds as they are. */
  #rare;
  #seed;
  #crowd;
  #hordeSize = 0;
  #version = -1;
  #jumped = [];

  constructor(seed) {
    const random = new Random(seed);
    this.random = random;
    this.#rare = new Random(-seed);
    this.#seed = seed;
    const [width, height] = seed % 8 === 0 ? [110, 100] : [random.integer(4, 36), random.integer(3, 28)];
    const [walls, variety] = [random.float() * 0.3, random.pick([0, 0.1])];
    this.#crowd = random.integer(2, 30);
    const cell = () => (random.chance(walls) ? 'wall' : random.chance(variety) ? random.pick(PAINTS) : 'floor');
    const shape = hasHorde(seed) ? this.#largeShape() : { width, height };
    const grid =
      seed % 2 === 1
        ? randomMap(random, { side: 30, plain: false }).grid
        : Grid.from({ ...shape, cell, terrains: TERRAINS });
    grid.defineTerrain('slope', TERRAINS.slope);
    grid.defineTerrain('road', { cost: 0.5, speed: random.pick([1, 1, 0.5, 2]) });
    grid.costLayer('danger');
    const timing = seed % 5 === 4 ? { turnBased: true } : { tickRate: random.pick([60, 60, 25]) };
    const projection = isIsometric(seed) && grid.layout === 'square' ? 'isometric' : undefined;
    this.world = new World(grid, { seed, tileSize: random.pick([1, 16]), projection, ...timing });
    if (hasHorde(seed)) this.#spawnHorde();
  }

  /** Adds the game's event handlers to a world. Returns the list in which they note events. */
  listen(world) {
    const log = [];
    for (const type of EVENTS) world.on(type, ({ bot }) => log.push(`${type} ${bot.id}`));
    world.onContact('red', 'blue', (a, b) => log.push(`contact ${a.id} ${b.id}`));
    // A trap stops some of those who step on it.
    world.on('entered', ({ bot, cell }) => {
      log.push(`entered ${bot.id}`);
      if ((cell.x * 7 + cell.y * 13 + bot.id + world.tick) % 97 === 0) bot.behavior = idle();
    });
    world.on('link', ({ bot, to }) => {
      if (!bot.desiredVelocity) return;
      jump(bot, to, world);
      this.#jumped.push(bot);
    });
    return log;
  }

  /** Does what the game does before a tick, to the world and to its copies. */
  act(...copies) {
    const { world, random, validator } = this;
    const actions = world.tick === 0 ? this.#crowd * 2 : Number(random.chance(0.05));
    const play = (action) => [world, ...copies].forEach(action);
    for (let done = 0; done < actions; done++) {
      play(randomAction(random, world, validator, this.#crowd + this.#hordeSize, this.#freeShare));
    }
    if (hasPhysics(this.#seed) && this.#allowsFree && world.tick % 300 === 0) play(this.#physicsBot());
    // The physics here has no collisions, so it may carry a bot into a wall that was built after the bot had decided.
    const unchecked = world.grid.version === this.#version ? this.#jumped : world.tracked;
    for (const bot of unchecked) validator.forget(bot);
    this.#version = world.grid.version;
    this.#jumped = [];
  }

  /** Moves the game's objects in a world, and runs a tick. */
  step(world) {
    const { tick, tickRate, tileSize } = world;
    const [dx, dy] = [(Math.floor(tick / 90) % 3) - 1, (Math.floor(tick / 140) % 3) - 1];
    for (const { object, desiredVelocity } of world.tracked) {
      object.x += desiredVelocity ? desiredVelocity.x / tickRate : dx * 0.07 * tileSize.width;
      object.y += desiredVelocity ? desiredVelocity.y / tickRate : dy * 0.05 * tileSize.height;
    }
    world.step();
  }

  get #allowsFree() {
    return this.world.grid.layout === 'square' && !this.world.turnBased;
  }

  get #freeShare() {
    return [0, 0.5, 1][this.#seed % 3];
  }

  /** A map that is large enough for distant chasers to have a field of their own. */
  #largeShape() {
    const layout = this.#rare.pick(['square', 'square', 'square', 'square', 'odd-r', 'even-q']);
    return { width: 280, height: 240, layout, wrap: this.#rare.pick([undefined, undefined, 'x', 'both']) };
  }

  #spawnHorde() {
    const { world } = this;
    const random = this.#rare;
    world.spawn({ team: 'prey', speed: 8, behavior: wander({ style: 'momentum' }) });
    const behavior = chase({ team: 'prey' });
    const diagonals = this.#allowsFree ? random.pick(['never', 'no-corners']) : 'never';
    const [count, speed] = [random.pick([300, 300, 600, 2100]), random.pick([4, 10])];
    for (let made = 0; made < count; made++) {
      const movement = this.#allowsFree && random.chance(this.#freeShare) ? freeMovement() : undefined;
      // An order goes to a whole team, so the horde is made of several.
      world.spawn({ team: `horde ${made % 8}`, speed, diagonals, movement, behavior });
    }
    this.#hordeSize = count;
  }

  #physicsBot() {
    const random = this.#rare;
    const { width, height } = this.world.grid;
    const cell = () => ({ x: random.integer(0, width - 1), y: random.integer(0, height - 1) });
    const options = {
      team: random.pick(TEAMS),
      speed: random.pick([0.7, 3, 3, 10]),
      solid: random.chance(0.85),
      movement: freeMovement({ radius: random.pick([0.1, 0.35, 0.5]) }),
      behavior: randomBehavior(random, cell),
    };
    const at = cell();
    return (each) => each.isFree(at) && each.track({ ...each.projection.cellToPixel(at) }, options);
  }
}
