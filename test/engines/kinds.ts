/** The kinds of map, movement and behaviour that are at work in a world now. */
export function kindsIn(world) {
  const { grid, bots } = world;
  const moved = bots.filter(({ moves }) => moves > 0);
  const features = {
    links: grid.links.length > 0,
    'thin walls': grid.hasEdges,
    'cost layers': moved.some(({ layers }) => layers.danger > 0),
    'distant fields': world.simulation.routes.goal.some((goal) => goal?.distant),
    senses: bots.some(({ senses, suspicion }) => senses && suspicion > 0),
    orders: moved.some(({ orders }) => orders.length > 0),
  };
  // A behaviour that takes no time is never seen running.
  const behaviors = bots
    .flatMap(({ memories }) => memories)
    .filter(({ behavior, running }) => running || ['setData', 'signal'].includes(behavior));
  const movementOf = (bot) => (bot.desiredVelocity ? 'physics' : bot.movement ? 'free' : `grid, ${bot.diagonals}`);
  return [
    `layout ${grid.layout}`,
    `wrap ${grid.wrap ?? 'none'}`,
    ...Object.keys(features).filter((name) => features[name]),
    ...moved.map((bot) => `movement ${world.turnBased ? 'turns' : movementOf(bot)}`),
    ...behaviors.map(({ behavior }) => behavior),
  ];
}
