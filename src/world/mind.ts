import { checkChoice, refuse } from '../arguments.js';
import type { Bodies } from '../bodies/bodies.js';
import type { BehaviorContext, BehaviorDefinition, Decision } from '../bodies/contract/behavior.js';
import type { Behavior, Bot } from '../bodies/contract/bot.js';
import type { Destination, Intent, Outcome } from '../bodies/contract/intent.js';
import type { WorldView } from '../bodies/contract/world-view.js';
import type { Grid } from '../grid/grid.js';
import type { Random } from '../random.js';
import type { Routes } from '../routing/routes.js';
import { type View, viewOf } from '../senses/options.js';
import { copyOf } from '../state/json.js';
import type { Recipe } from '../state/recipe.js';
import type { Orders } from './orders/orders.js';

/**
 * How far one behaviour of one bot has got. It is running from an answer with no outcome until it ends, and paused if
 * it is passed over meanwhile. Only an outermost behaviour is ever new, before its first decision, or finished for
 * good.
 */
export const NEW = 0;
export const IDLE = 1;
export const RUNNING = 2;
export const PAUSED = 3;
export const FINISHED = 4;

type Definition = BehaviorDefinition<unknown, unknown, unknown, unknown>;

/** The type `Behavior` hides its definition's parts, because those refer back to the bot that holds it. */
export const definitionOf = (behavior: Behavior): Definition => behavior.definition as Definition;

const OUTCOMES: readonly Outcome[] = ['success', 'failure'];

/** The parts of a world that a decision reads. */
export interface MindParts {
  readonly bodies: Bodies;
  readonly routes: Routes;
  readonly orders: Orders;
}

/** Where the state of every bot's behaviours is kept. */
interface Store {
  readonly mind: Mind[];
  readonly memory: unknown[];
  readonly nested: (unknown[] | undefined)[];
  readonly phase: Uint8Array;
  readonly phases: (number[] | undefined)[];
  squadOf(mind: Mind, team: string): { memory: unknown; members: { list: readonly Bot[] } } | undefined;
}

/** A fresh memory. It is a copy, so that changing it cannot reach the options or another bot's. */
export function fresh(behavior: Behavior, part: 'memory' | 'shared'): unknown {
  return copyOf(definitionOf(behavior)[part]?.(behavior.settings), `the memory of ${behavior.name}`);
}

/** The definitions of a behaviour and of the behaviours and tests in it, each with its options. */
function partsOf({ definition, settings, parts }: Recipe): [Partial<Definition>, unknown][] {
  return [[definition, settings], ...parts.flatMap(partsOf)];
}

/** Checks the places that a behaviour names, and gives what it has a bot look for. */
function survey(behavior: Behavior, grid: Grid): View[] {
  const views = new Map<string, View>();
  for (const [definition, options] of partsOf(behavior)) {
    definition.checkPlaces?.(options, grid);
    const watched = definition.watch?.(options);
    if (watched) views.set(JSON.stringify(watched), viewOf(watched));
  }
  return [...views.values()];
}

/**
 * One behaviour at work, with the minds of the behaviours nested in it. All the bots that have the behaviour share it:
 * for each decision it is pointed at one bot and that bot's memory.
 */
export class Mind implements Decision {
  readonly behavior: Behavior;
  readonly definition: Definition;
  readonly key: string;
  readonly world: WorldView;
  readonly options: unknown;
  readonly depth: number;
  readonly views: readonly View[];
  /** This mind and all those nested in it, outermost first. */
  readonly all: readonly Mind[];
  bot!: Bot;
  memory: unknown;
  blocked = false;
  starting = false;
  resuming = false;
  /** The name of the innermost behaviour that gave the last answer, and how that answer ended this one. */
  answered = '';
  outcome: Outcome | undefined;
  /** Where a bot's state for it is, in the lists for nested behaviours. -1 for the outermost. */
  readonly #place: number;
  readonly #root: Mind;
  readonly #children: Mind[] = [];
  readonly #parts: MindParts;
  readonly #store: Store;
  // Definitions come in many shapes, which makes reading them slow, so what each decision needs is read once.
  readonly #name: string;
  readonly #decide: Definition['decide'];
  readonly #start: Definition['start'];
  readonly #stop: Definition['stop'];
  #slot = 0;
  #wasAsked = false;
  /** The last answer that it had from a behaviour nested in it. */
  #heard: Intent | undefined;

  constructor(behavior: Behavior, world: WorldView, parts: MindParts, store: Store, parent?: Mind, place = -1) {
    this.behavior = behavior;
    this.key = behavior.key;
    this.world = world;
    this.options = behavior.settings;
    this.depth = parent ? parent.depth + 1 : 0;
    this.views = parent ? [] : survey(behavior, world.grid);
    const definition = definitionOf(behavior);
    this.definition = definition;
    this.#name = behavior.name;
    this.#decide = definition.decide.bind(definition);
    this.#start = definition.start?.bind(definition);
    this.#stop = definition.stop?.bind(definition);
    this.#place = place;
    this.#root = parent ? parent.#root : this;
    this.#parts = parts;
    this.#store = store;
    const all: Mind[] = [this];
    for (const part of behavior.parts) {
      if (!('decide' in part.definition)) continue;
      const mind = new Mind(part as Behavior, world, parts, store, this, place + all.length);
      this.#children.push(mind);
      all.push(...mind.all);
    }
    this.all = all;
  }

  get random(): Random {
    return this.world.random;
  }

  get shared(): unknown {
    return this.#store.squadOf(this, this.bot.team)?.memory;
  }

  get squad(): readonly Bot[] {
    return this.#store.squadOf(this, this.bot.team)?.members.list ?? [this.bot];
  }

  get order(): Intent | undefined {
    return this.#parts.orders.intentOf(this.#slot);
  }

  readonly ask = (behavior: Behavior): Intent | undefined => {
    const child = this.#child(behavior);
    const intent = child.decide(this.#slot, this.blocked);
    if (intent) this.answered = child.answered;
    this.#heard = intent;
    return intent;
  };

  readonly outcomeOf = (behavior: Behavior): Outcome | undefined => this.#child(behavior).outcome;

  readonly reached = (destination: Destination): boolean => this.#parts.routes.hasReached(this.#slot, destination);

  readonly remember = <Kept>(memory: Kept): Kept => {
    const slot = this.#slot;
    this.memory = memory;
    if (this.#has(slot) && this.#place < 0) this.#store.memory[slot] = memory;
    else if (this.#has(slot)) (this.#store.nested[slot] as unknown[])[this.#place] = memory;
    return memory;
  };

  readonly forget = (behavior: Behavior): void => {
    const child = this.#child(behavior);
    const slot = this.#slot;
    child.halt(slot, IDLE);
    if (!this.#has(slot)) return;
    for (const mind of child.all) (this.#store.nested[slot] as unknown[])[mind.#place] = fresh(mind.behavior, 'memory');
    child.tell(slot, 'init');
  };

  memoryOf(slot: number): unknown {
    return this.#place < 0 ? this.#store.memory[slot] : this.#store.nested[slot]?.[this.#place];
  }

  phaseOf(slot: number): number {
    return this.#place < 0 ? this.#store.phase[slot] : (this.#store.phases[slot] as number[])[this.#place];
  }

  decide(slot: number, blocked: boolean): Intent | undefined {
    if (!this.#has(slot)) return undefined;
    const name = this.#name;
    const children = this.#children;
    const phase = this.phaseOf(slot);
    this.#slot = slot;
    this.#wasAsked = true;
    this.bot = this.#parts.bodies.handle[slot] as Bot;
    this.memory = this.memoryOf(slot);
    this.blocked = blocked;
    this.starting = phase === IDLE;
    this.resuming = phase === PAUSED;
    this.answered = name;
    for (let place = 0; place < children.length; place++) children[place].#wasAsked = false;
    if (phase !== RUNNING) {
      this.#setPhase(slot, RUNNING);
      this.#start?.(this);
    }
    const intent = this.#decide(this);
    const outcome = intent ? intent.outcome : this.starting ? 'failure' : 'success';
    this.outcome = outcome;
    if (outcome === undefined) {
      for (let place = 0; place < children.length; place++) {
        if (!children[place].#wasAsked) children[place].halt(slot, PAUSED);
      }
      return intent;
    }
    if (outcome !== 'success' && outcome !== 'failure')
      checkChoice(`outcome in the intent of ${name}`, outcome, OUTCOMES);
    if (intent !== this.#heard) this.answered = name;
    this.halt(slot, IDLE, outcome);
    return intent;
  }

  /** Stops this behaviour and those in it, innermost first, and leaves them paused or idle. */
  halt(slot: number, next: number, outcome: Outcome | 'interrupted' = 'interrupted'): void {
    if (!this.#has(slot)) return;
    const phase = this.phaseOf(slot);
    if (phase !== RUNNING && (phase !== PAUSED || next === PAUSED)) return;
    this.#setPhase(slot, next);
    const stop = this.#stop;
    const context = stop && phase === RUNNING ? this.#contextOf(slot) : undefined;
    for (const child of this.#children) child.halt(slot, next);
    if (context) stop?.(context, outcome);
  }

  /** Calls one of the hooks of this behaviour and of all those in it. */
  tell(slot: number, hook: 'init' | 'notice'): void {
    for (const mind of this.all) if (this.#has(slot)) mind.definition[hook]?.(mind.#contextOf(slot));
  }

  /** A behaviour may remove its bot, or give it another behaviour. */
  #has(slot: number): boolean {
    return this.#store.mind[slot] === this.#root;
  }

  /** The mind itself will not do for a hook, since it may be in the middle of another bot's decision. */
  #contextOf(slot: number): BehaviorContext {
    const { world, options } = this;
    return { bot: this.#parts.bodies.handle[slot] as Bot, world, options, memory: this.memoryOf(slot) };
  }

  #setPhase(slot: number, phase: number): void {
    if (this.#place < 0) this.#store.phase[slot] = phase;
    else (this.#store.phases[slot] as number[])[this.#place] = phase;
  }

  #child(behavior: Behavior): Mind {
    for (const child of this.#children) if (child.behavior === behavior) return child;
    return refuse(
      `the behaviour that ${this.behavior.name} asked`,
      behavior?.name,
      'one that is among its options, or that `uses` lists',
    );
  }
}
