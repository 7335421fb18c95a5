import type { Body, Bot, StuckReason } from 'gridwits';
import type { VNode } from 'preact';
import type { Playground } from '../playground.js';
import { Button, type Fact, Facts, useChanges } from './controls.js';

const STUCK: Readonly<Record<StuckReason, string>> = {
  unreachable: 'walls leave no way to its goal',
  blocked: 'bodies that will not move are in the way',
  jammed: 'bots cannot get past each other here',
  'in-wall': 'a wall was built on it',
};

const nameOf = ({ team, id }: Body): string => `${team} #${id}`;

function whyWaiting({ state, stuck, waitingFor }: Bot): string {
  const other = waitingFor && nameOf(waitingFor);
  if (stuck) return STUCK[stuck] + (other ? ` (${other})` : '');
  if (state === 'waiting') return other ? `${other} is in the way` : 'for its turn in traffic';
  if (state === 'yielding') return `making way for ${other ?? 'another bot'}`;
  if (state === 'gathered') return 'others are all round its goal';
  if (state === 'arrived') return 'it is where it wanted to be';
  return state === 'idle' ? 'its behaviour has nowhere to go' : 'no';
}

/** The parts of its behaviour that do something, rather than choose among others or serve one that is listed. */
function behaviorsOf({ behavior, memories }: Bot): string {
  const names = [...new Set([behavior.name, ...memories.map((part) => part.behavior)])];
  const isShown = (name: string): boolean =>
    name !== 'firstOf' && name !== 'switchBetween' && !name.startsWith(`${behavior.name}-`);
  return names.filter(isShown).join(', ');
}

function countersOf({ memories }: Bot): string {
  const counters = memories.flatMap(({ behavior, memory }) => {
    const counter = (memory as { counter?: unknown } | null | undefined)?.counter;
    if (typeof counter !== 'number' || counter <= 0) return [];
    return behavior === 'switchBetween' ? `${counter} ticks to a switch` : `${counter} moves of ${behavior}`;
  });
  return counters.join(', ') || 'none running';
}

/** What the chosen bot is doing, and why. */
export function Inspector({ playground }: { playground: Playground }): VNode | null {
  useChanges(playground.pulse);
  const { scene, attempt } = playground;
  const { selection, selected: bot } = scene;
  if (!selection) return null;
  const facts: Fact[] = bot
    ? [
        ['Behaviour', behaviorsOf(bot) + (bot.role ? `, as ${bot.role}` : '')],
        ['Doing', bot.doing || 'nothing yet'],
        ['Target', bot.target ? `${nameOf(bot.target)} at ${bot.target.cell.x}, ${bot.target.cell.y}` : 'none'],
        ['Counter', countersOf(bot)],
        ['Waiting', whyWaiting(bot)],
        ['State', bot.state],
        ['Cell', `${bot.cell.x}, ${bot.cell.y}, facing ${bot.facing}`],
        ['Body', `${bot.size.width}×${bot.size.height}, ${bot.speed} cells/s${bot.solid ? ', solid' : ''}`],
        ...scene.factsOf(bot),
      ]
    : [['State', 'not in the world at this tick']];
  return (
    <section class="inspector" aria-label="Inspector">
      <header class="heading">
        <h3>{bot ? nameOf(bot) : `#${selection.id}`}</h3>
        <Button
          label="Close the inspector"
          icon="close"
          bare
          shortcut="Escape"
          onClick={() => attempt(() => (scene.selection = undefined))}
        />
      </header>
      <Facts facts={facts} />
    </section>
  );
}
