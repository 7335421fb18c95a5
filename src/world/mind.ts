import { refuse } from '../arguments.js';
import type { Random } from '../random.js';
import type { Behavior, Bot, Decision, Intent, WorldView } from './contract.js';
import { fromData, type Json, toData } from './recipe.js';
import { Members } from './roster.js';

/** The bots of one team that have one behaviour, and the memory that they share. */
export interface Squad {
  readonly members: Members<Bot>;
  memory: unknown;
}

function partsOf(behavior: Behavior): Behavior[] {
  return behavior.parts.filter((part): part is Behavior => 'decide' in part.definition);
}

/** One behaviour at work in one bot: its memory, and the minds of the behaviours nested in it. */
export class Mind implements Decision {
  readonly behavior: Behavior;
  readonly bot: Bot & { readonly blocked: boolean };
  readonly world: WorldView;
  readonly options: unknown;
  memory: unknown;
  /** The name of the innermost behaviour that gave the last answer. */
  answered = '';
  readonly #parts: Mind[];
  readonly #squads: Map<string, Squad>;
  #squad: Squad | undefined;

  constructor(behavior: Behavior, bot: Mind['bot'], world: WorldView, squads: Map<string, Squad>) {
    const { definition, options } = behavior;
    definition.checkPlaces?.(options, world.grid);
    this.behavior = behavior;
    this.bot = bot;
    this.world = world;
    this.options = options;
    this.memory = definition.memory?.(options);
    this.#squads = squads;
    this.#parts = partsOf(behavior).map((part) => new Mind(part, bot, world, squads));
  }

  get random(): Random {
    return this.world.random;
  }

  get blocked(): boolean {
    return this.bot.blocked;
  }

  get shared(): unknown {
    return this.#squad?.memory;
  }

  get squad(): readonly Bot[] {
    return this.#squad?.members.list ?? [this.bot];
  }

  get ask(): Decision['ask'] {
    return (behavior) => {
      const part = this.#part(behavior);
      const intent = part.decide();
      if (intent) this.answered = part.answered;
      return intent;
    };
  }

  get forget(): Decision['forget'] {
    return (behavior) => {
      for (const mind of this.#part(behavior).all()) mind.memory = mind.behavior.definition.memory?.(mind.options);
    };
  }

  decide(): Intent | undefined {
    this.answered = this.behavior.name;
    return this.behavior.definition.decide(this);
  }

  /** This mind and all those nested in it, outermost first. */
  all(): Mind[] {
    return [this, ...this.#parts.flatMap((part) => part.all())];
  }

  /** Joins the squads of its behaviours, or leaves them. A squad's memory goes with its last member. */
  enlist(joining: boolean): void {
    for (const mind of this.all()) {
      const { behavior, bot } = mind;
      if (!behavior.definition.shared) continue;
      const key = JSON.stringify(bot.team) + behavior.key;
      const squad = this.#squads.get(key) ?? {
        members: new Members<Bot>(),
        memory: behavior.definition.shared(mind.options),
      };
      if (joining) squad.members.add(bot);
      else squad.members.delete(bot);
      mind.#squad = squad;
      if (squad.members.size > 0) this.#squads.set(key, squad);
      else this.#squads.delete(key);
    }
  }

  save(): Json[] {
    return this.all().map(({ memory, behavior }) =>
      toData(memory, `the memory of ${behavior.name} in bot ${this.bot.id}`),
    );
  }

  load(memories: readonly Json[]): void {
    for (const [index, mind] of this.all().entries()) mind.memory = fromData(memories[index], 'memories') ?? undefined;
  }

  #part(behavior: Behavior): Mind {
    for (const part of this.#parts) if (part.behavior === behavior) return part;
    return refuse(`the behaviour that ${this.behavior.name} asked`, behavior?.name, 'one that is among its options');
  }
}
