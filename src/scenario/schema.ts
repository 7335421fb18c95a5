// The layout of a scenario file. Ranges and rules that the world checks itself are left to it.

import * as v from 'valibot';
import { MOST_SEED } from '../arguments.js';
import { BUILT_IN_BEHAVIORS } from '../behaviors/built-in.js';
import { MAX_BODIES } from '../bodies/bodies.js';
import { isRecord } from '../formats/documents.js';
import type { Selection } from '../formats/level.js';
import { DIAGONALS } from '../graph/mover.js';
import { DIRECTIONS, SIDES } from '../grid/geometry.js';
import { LAYOUTS, WRAPS } from '../grid/layout.js';
import { object } from '../replay/check-file.js';
import { FORMATIONS } from '../world/orders/formation.js';

/** The layout of a scenario file. A release opens every earlier one. */
export const SCENARIO_VERSION = 1;

/** The longest run, in seconds: a little over eleven days. */
export const MAX_SECONDS = 1e6;

/** An optional entry, with the text that an editor shows for it. */
const entry = <Schema extends v.GenericSchema>(schema: Schema, text: string) =>
  v.optional(v.pipe(schema, v.description(text)));

/**
 * A union whose member is chosen by a look at the value, so that an error speaks of the form that was meant. Where
 * `choose` gives -1, the error says what was `expected`.
 */
function oneOf<const Forms extends readonly v.GenericSchema[]>(
  forms: Forms,
  choose: (value: unknown) => number,
  expected = '',
) {
  const any = v.union(forms);
  return v.lazy((value) =>
    value === undefined ? any : ((forms[choose(value)] ?? v.custom(() => false, expected)) as typeof any),
  );
}

const has = (value: unknown, key: string): boolean => isRecord(value) && key in value;
const name = v.pipe(v.string(), v.minLength(1, 'a name'));
const names = v.union([v.string(), v.array(name)], 'a name, or a list of names');
const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const integer = v.pipe(v.number(), v.integer());
const seconds = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_SECONDS));
const direction = v.picklist(DIRECTIONS);
const side = v.picklist(SIDES);
const cost = v.pipe(v.nullable(v.number()), v.description('The cost of a step, or null for no entry.'));

export const point = object({ x: integer, y: integer });
const rect = object({ x: integer, y: integer, width: integer, height: integer });
const size = oneOf([v.number(), object({ width: v.number(), height: v.number() })], (value) => Number(isRecord(value)));

const reference = object({
  marker: v.pipe(name, v.description("The name, or else the type, of one or more of the level's markers.")),
  as: entry(v.picklist(['cell', 'cells', 'points', 'rect', 'rects']), 'What to take. The option decides by default.'),
});
const orMarker = <Schema extends v.GenericSchema>(schema: Schema) =>
  oneOf([schema, reference], (value) => Number(has(value, 'marker')));

const positive = v.optional(v.pipe(v.number(), v.gtValue(0)));
const movement = object({
  do: v.literal('freeMovement'),
  radius: positive,
  mass: positive,
  acceleration: positive,
  turnRate: positive,
});

/** A behaviour or a checkpoint test as JSON: its name, and its options beside it. */
export interface BehaviorData {
  do: string;
  [option: string]: unknown;
}

const behavior: v.GenericSchema<BehaviorData> = v.looseObject(
  {
    do: v.pipe(
      v.union([v.picklist(BUILT_IN_BEHAVIORS.map(({ id }) => id).sort()), name], 'the name of a behaviour'),
      v.description('A built-in behaviour, or one of your own. Its options go beside it.'),
    ),
    behavior: v.optional(v.lazy(() => behavior)),
    meanwhile: v.optional(v.lazy(() => behavior)),
    behaviors: v.optional(v.array(v.lazy(() => behaviorOrShift))),
  },
  'an object such as { "do": "idle" }',
);

/** The list of `switchBetween` may give a behaviour a time, a weight and a role of its own. */
const behaviorOrShift: v.GenericSchema = oneOf([behavior, v.looseObject({ behavior })], (value) =>
  Number(has(value, 'behavior') && !has(value, 'do')),
);

const terrain = {
  cost: v.optional(cost),
  opaque: v.optional(v.boolean()),
  enterFrom: v.optional(v.array(side)),
  speed: entry(v.number(), 'What it multiplies the speed of a bot by.'),
};
const legend = {
  legend: entry(v.record(v.string(), name), 'The terrain for a character or a number.'),
  terrains: entry(v.record(name, object(terrain)), 'Terrains of your own, by name.'),
};

const marker = object({
  name: v.string(),
  type: v.optional(v.string()),
  cell: point,
  points: entry(v.array(point), 'The marker as a route.'),
  area: entry(v.array(rect), 'The blocks that it covers.'),
  properties: v.optional(v.record(v.string(), v.unknown())),
});
const pixel = object({ x: v.number(), y: v.number() });
const placed = {
  tileSize: entry(size, 'World units to a cell.'),
  origin: v.optional(pixel),
  projection: entry(
    oneOf(
      [v.picklist(['orthogonal', 'isometric']), object({ across: pixel, down: pixel, offset: v.optional(pixel) })],
      (value) => Number(isRecord(value)),
    ),
    'How the cells lie on the screen.',
  ),
  hexSide: entry(v.number(), 'On hexes, the length of the two sides that lie along an axis.'),
  markers: entry(v.array(marker), 'Named places.'),
};

const several = <Item extends v.GenericSchema>(item: Item) =>
  oneOf([item, v.array(item)], (value) => Number(Array.isArray(value)));
const conditions = {
  layer: v.optional(names),
  kind: v.optional(v.picklist(['tiles', 'objects', 'int-grid', 'entities'])),
  property: v.optional(names),
  class: v.optional(names),
  name: v.optional(names),
  entity: v.optional(names),
  tileset: v.optional(names),
  tile: v.optional(several(integer)),
  value: v.optional(several(v.union([integer, name]))),
  tag: v.optional(names),
  group: v.optional(names),
  shapes: v.optional(v.boolean()),
};
// The type is named, since the inferred one is too deep for a user's compiler.
const selections: v.GenericSchema<Selection | Selection[]> = several(
  object({
    ...conditions,
    not: v.optional(several(object(conditions))),
    top: v.optional(v.union([v.boolean(), names])),
    cover: v.optional(v.picklist(['cell', 'picture', 'shapes'])),
    invert: v.optional(v.boolean()),
  }),
);

const linkedLevel = object({
  path: v.pipe(name, v.description("A level file, from this file's folder.")),
  walls: entry(selections, 'What is wall.'),
  wallLayer: entry(names, 'Layers whose every tile is wall.'),
  wallProperty: entry(names, 'A Tiled property that makes a tile wall.'),
  wallShapes: entry(v.boolean(), 'Whether tiles with a collision shape are wall.'),
  wallValues: entry(v.array(v.union([integer, name])), 'The IntGrid or CSV values that are wall.'),
  costProperty: entry(name, 'The Tiled property that holds the cost of a step.'),
  level: entry(v.union([integer, name]), 'Which level of an LDtk project.'),
  world: entry(v.union([v.boolean(), name]), 'Reads an LDtk world as one grid.'),
  depth: entry(integer, 'Which depth of that world.'),
  legend: legend.legend,
  terrains: entry(
    v.record(name, object({ ...terrain, where: v.optional(selections) })),
    'Terrains of your own, and where they are.',
  ),
});
const shape = {
  layout: entry(v.picklist(LAYOUTS), 'Square cells by default, or one of the offset layouts of hexes.'),
  wrap: entry(v.picklist(WRAPS), 'The axes on which the map wraps round.'),
};
const linkEnds = { from: point, to: point, terrain: entry(name, 'Only for movers that can enter this terrain.') };
const drawnLevel = object({
  rows: v.pipe(v.array(v.string()), v.description('The map: . is floor, # is wall, and 2 to 9 are costs.')),
  ...legend,
  ...shape,
  edges: entry(
    v.array(object({ a: point, b: point, terrain: v.optional(name) })),
    'Thin walls between neighbouring cells, of wall by default.',
  ),
  links: entry(
    v.array(object({ ...linkEnds, cost: v.optional(cost), oneWay: v.optional(v.boolean()) })),
    'Steps between any two cells.',
  ),
  layers: entry(
    v.record(name, v.array(object({ ...rect.entries, extra: v.nullable(v.number()) }))),
    'Cost layers by name, each as blocks with an extra cost.',
  ),
  ...placed,
});
const packedLevel = object({
  grid: object({
    width: integer,
    height: integer,
    ...shape,
    terrains: v.array(object({ name, cost, opaque: v.boolean(), enterFrom: v.array(side), speed: terrain.speed })),
    runs: v.pipe(v.array(v.number()), v.description('Pairs of a place in terrains and a number of cells.')),
    edges: entry(
      v.array(integer),
      "Thin walls, four numbers each: a cell's x and y, a direction, and a place in terrains.",
    ),
    links: v.optional(v.array(object({ ...linkEnds, cost, oneWay: v.boolean() }))),
    layers: entry(
      v.array(object({ name, runs: v.array(v.nullable(v.number())) })),
      'Cost layers, each as pairs of an extra cost and a number of cells.',
    ),
  }),
  ...placed,
});
const stageLevel = object({
  stage: v.pipe(
    v.union([name, v.array(v.string())]),
    v.description("For a game with stages: a shipped stage's name, or the lines of a stage file."),
  ),
});
const level = oneOf(
  [linkedLevel, drawnLevel, packedLevel, stageLevel, name],
  (value) => {
    if (typeof value === 'string') return 4;
    return has(value, 'rows') ? 1 : has(value, 'grid') ? 2 : has(value, 'stage') ? 3 : has(value, 'path') ? 0 : -1;
  },
  'a path, or an object with one of path, rows, grid and stage',
);

const placement = object({
  near: entry(orMarker(point), 'The free cell nearest to this one.'),
  inside: entry(orMarker(rect), 'Only in this block.'),
  reachableFrom: entry(orMarker(point), 'Only where the bot could walk to from this cell.'),
});
const place = oneOf(
  [placement, point, reference],
  (value) => {
    if (!isRecord(value)) return -1;
    return has(value, 'marker') ? 2 : Number(has(value, 'x') || has(value, 'y'));
  },
  'a cell such as { "x": 1, "y": 2 }, a { "marker": … }, or an object with near, inside or reachableFrom',
);

const traits = {
  at: entry(
    oneOf([place, v.pipe(v.array(place), v.minLength(1, 'at least one place'))], (value) =>
      Number(Array.isArray(value)),
    ),
    'A cell, a marker, where to look for a free cell, or a list of these. Anywhere by default.',
  ),
  role: entry(v.string(), 'A label that checkpoints can test.'),
  size: entry(size, 'In cells, fractions allowed. 1 by default.'),
  speed: entry(v.pipe(v.number(), v.minValue(0)), 'Cells a second, 4 by default.'),
  solid: entry(v.boolean(), 'Solid bots never overlap. True by default.'),
  diagonals: entry(v.picklist(DIAGONALS), 'Never by default.'),
  diagonalCost: entry(v.number(), 'What a diagonal step costs, from 1 to 2.'),
  layers: entry(v.record(name, v.number()), 'The weight that these bots give each cost layer.'),
  data: entry(v.unknown(), 'JSON of your own, which each bot gets a copy of.'),
  costs: entry(v.record(name, cost), 'What each terrain costs these bots.'),
  facing: entry(direction, 'Down by default.'),
  senses: entry(
    object({
      team: entry(names, 'Whom it watches. Every other team by default.'),
      sight: entry(v.number(), 'How far it sees, in cells.'),
      cone: entry(v.number(), 'The degrees that it sees. 360 by default.'),
      hearing: entry(v.number(), 'How far it hears, as a walking distance.'),
      reaction: entry(seconds, 'The seconds that it takes to notice a body at the end of its sight.'),
      memory: entry(seconds, 'The seconds in which full suspicion fades. 10 by default.'),
      alert: entry(v.number(), 'The walking distance within which it alerts its team.'),
    }),
    'What these bots see and hear.',
  ),
  behavior: v.optional(behavior),
  movement: entry(movement, 'Makes them round bodies that move at any angle. From cell to cell by default.'),
};

const bots = object({
  team: entry(name, 'The team, whose entry in teams gives the defaults.'),
  count: entry(whole(0, MAX_BODIES), 'How many. By default one for each place.'),
  ...traits,
});

const checkpoint = object({
  at: orMarker(point),
  direction: entry(direction, "The way to go. By default, the marker's property direction."),
  team: entry(name, 'Only for this team.'),
  role: entry(name, 'Only for this role.'),
  test: entry(v.looseObject({ do: name }), 'Only for bots that pass a test made with defineTest.'),
});

const noise = object({
  after: v.pipe(seconds, v.description('Seconds from the start.')),
  at: orMarker(point),
  range: v.pipe(v.number(), v.minValue(0), v.description('How far it carries, as a walking distance.')),
});

const order = object({
  after: entry(seconds, 'Seconds from the start, 0 by default.'),
  team: v.pipe(name, v.description('The team whose bots get it.')),
  role: entry(name, 'Only for this role.'),
  to: orMarker(point),
  formation: entry(v.picklist(FORMATIONS), 'A block by default.'),
  queue: entry(v.boolean(), 'Whether it comes after the orders that they have.'),
});

const edit = object({
  after: v.pipe(seconds, v.description('Seconds from the start.')),
  fill: orMarker(rect),
  terrain: name,
  whenClear: entry(v.boolean(), 'Wait until no body is in the block.'),
});

/** The layout of a scenario file, from which the JSON Schema is written too. */
export const SCENARIO_SCHEMA = object({
  $schema: v.optional(v.string()),
  format: v.literal('gridwits-scenario'),
  version: v.literal(SCENARIO_VERSION),
  name: entry(v.string(), 'What reports call it.'),
  description: v.optional(v.string()),
  level: entry(level, 'A level file, or the map itself. A game has one of its own.'),
  seed: entry(whole(-MOST_SEED, MOST_SEED), 'Decides every random choice. 1 by default.'),
  seconds: entry(seconds, 'The longest that it runs. 60 by default, and to the end for a game that always ends.'),
  tickRate: entry(v.pipe(v.number(), v.minValue(1), v.maxValue(1000)), 'Ticks a second, 60 by default.'),
  turnBased: entry(v.boolean(), 'Makes each tick one turn, and every time a number of turns.'),
  game: entry(
    v.looseObject({ name }, 'an object such as { "name": … }'),
    'A shipped game or rules of your own, with its options beside its name.',
  ),
  teams: entry(v.record(name, object(traits)), "What each team's bots have in common."),
  bots: entry(v.array(bots), 'Groups of bots, spawned in this order.'),
  checkpoints: entry(v.array(checkpoint), 'Cells that tell bots which way to go.'),
  edits: entry(v.array(edit), 'Changes to the map during the run.'),
  noises: entry(v.array(noise), 'Noises that are made during the run.'),
  orders: entry(v.array(order), 'Orders that are given during the run.'),
  playground: entry(v.looseObject({}), 'How the playground shows it. Nothing else reads this.'),
});

/** A level, bots and their behaviours, as plain JSON. docs/scenarios.md lists its fields. */
export interface Scenario extends v.InferOutput<typeof SCENARIO_SCHEMA> {}
/** A map that is written out in a scenario. docs/scenarios.md lists its fields. */
export type InlineLevel = v.InferOutput<typeof drawnLevel> | v.InferOutput<typeof packedLevel>;
/** A named place of an inline level. docs/scenarios.md lists its fields. */
export type ScenarioMarker = v.InferOutput<typeof marker>;
/** One entry of a scenario's `bots`: a `count`, and the options of `spawn` as JSON. */
export type BotGroup = v.InferOutput<typeof bots>;
export type Reference = v.InferOutput<typeof reference>;
