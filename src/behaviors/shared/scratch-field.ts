import type { WorldView } from '../../bodies/contract/world-view.js';
import type { Field, FieldOptions } from '../../field/field.js';
import type { FieldGoal } from '../../field/field-sources.js';
import type { Pathfinder } from '../../pathfinder/pathfinder.js';

/** By finder: its field, and the list of goals that this was last given. */
type Fields = WeakMap<Pathfinder, [Field, readonly FieldGoal[]]>;

/**
 * A field to some goals that reuses its memory, so that no decision takes memory the size of the map. There is one for
 * each name and finder, and it is good until the next call with those. A name must always come with the same options.
 * Given the very same list of goals again, the field keeps what it has worked out.
 */
export function scratchField(
  world: WorldView,
  name: string,
  finder: Pathfinder,
  goals: readonly FieldGoal[],
  options?: FieldOptions,
): Field {
  const fields = world.cache(`field ${name}`, (): Fields => new WeakMap());
  const [field, before] = fields.get(finder) ?? [finder.field([], options)];
  if (goals !== before) {
    field.setGoals(goals);
    fields.set(finder, [field, goals]);
  }
  return field;
}
