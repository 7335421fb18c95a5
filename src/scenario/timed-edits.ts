import { checkRect } from '../grid/geometry.js';
import { within } from '../state/from-data.js';
import type { World } from '../world/world.js';
import { areaOf, cellsOf, findMarkers, isReference, markersOf } from './markers.js';
import type { Scenario } from './schema.js';
import { scheduleCalls } from './timed-calls.js';

/**
 * Makes a world carry out those of a scenario's `edits`, `noises` and `orders` that are still to come. `startScenario`
 * does this itself; call it for a world that was restored, or branched off a replay.
 */
export function scheduleEdits(world: World, scenario: Scenario): void {
  const { grid } = world;
  scheduleCalls(world, scenario);
  const edits = (scenario.edits ?? []).map(({ after, fill, terrain, whenClear = false }, index) => {
    const place = `edits[${index}]`;
    const blocks = isReference(fill)
      ? findMarkers(markersOf(scenario), fill.marker, `${place}.fill`).flatMap(areaOf)
      : [fill];
    for (const block of blocks) checkRect(`${place}.fill`, block, grid);
    within(place, () => grid.codeOf(terrain));
    return { tick: Math.round(after * world.tickRate), blocks, terrain, whenClear };
  });
  type Edit = (typeof edits)[number];
  const isDone = ({ blocks, terrain }: Edit): boolean =>
    blocks.flatMap(cellsOf).every(({ x, y }) => grid.get(x, y) === terrain);
  const isUndone = (edit: Edit): boolean =>
    edits.some(
      (later) =>
        later.tick > edit.tick &&
        later.tick <= world.tick &&
        JSON.stringify(later.blocks) === JSON.stringify(edit.blocks),
    );
  let waiting = edits
    .filter((edit) => edit.tick >= world.tick || (edit.whenClear && !isDone(edit) && !isUndone(edit)))
    .sort((one, other) => one.tick - other.tick);
  const carryOut = (): void => {
    if (waiting.length === 0 || waiting[0].tick > world.tick) return;
    waiting = waiting.filter((edit) => {
      const { tick, blocks, terrain, whenClear } = edit;
      if (tick > world.tick) return true;
      // A door that could not shut before it was due to open again stays open.
      if (whenClear && isUndone(edit)) return false;
      if (whenClear && blocks.some((block) => world.inside(block).length > 0)) return true;
      for (const block of blocks) grid.fill(block, terrain);
      return false;
    });
  };
  carryOut();
  if (waiting.length > 0) world.on('tick', carryOut);
}
