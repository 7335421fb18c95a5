import type { Playground } from '../playground.js';
import { SHORTCUTS } from './shortcuts.js';

const NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  '=': '+',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

const TYPED_IN = 'input[type="text"], input[type="number"]';

function nameOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  // Ctrl and Alt together are how many layouts type a bracket.
  if (ctrlKey && altKey) return name;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : altKey ? `Alt+${name}` : name;
}

/** Whether a control that was reached with Tab has a use for a key. Space fires a tank even on a button. */
function needs(control: HTMLElement, event: KeyboardEvent): boolean {
  if (control.matches('select')) return !nameOf(event).startsWith('Ctrl+');
  return control.matches('input[type="range"]') && event.key.startsWith('Arrow');
}

const isOpenMenu = (control: HTMLElement): boolean => CSS.supports('selector(:open)') && control.matches('select:open');

/** Gives a key to the scene, or else to a tool or a shortcut. Returns whether any took it. */
function press(playground: Playground, event: KeyboardEvent): boolean {
  const { scene } = playground;
  const name = nameOf(event);
  if (!/^(Ctrl|Alt)\+/.test(name) && scene.key(event.code, true)) {
    if (!event.repeat) playground.changes.report();
    return true;
  }
  if (name === 'Space' && document.activeElement?.matches('button, summary, input[type="checkbox"]')) return false;
  const tool = scene.tools.findIndex(({ key }) => key === name);
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
  if ((tool < 0 && !shortcut) || scene.session.isEditing) return false;
  if (event.repeat && !shortcut?.repeats) return true;
  playground.attempt(() => {
    if (shortcut) shortcut.act(playground, shortcut.keys.indexOf(name));
    else scene.toolIndex = tool;
  });
  return true;
}

/**
 * Shares the keys between the page and the control that has the focus. One that was reached with Tab keeps those that
 * it needs. One that was clicked gives them all back, so that an arrow then drives and Space pauses.
 */
export function listenForKeys(playground: Playground): void {
  let wasClicked = false;
  addEventListener('pointerdown', () => (wasClicked = true), { capture: true });
  addEventListener('keydown', (event) => {
    if (event.key === 'Tab') wasClicked = false;
    // macOS reports no key going up while Command is down.
    if (event.key === 'Meta' && !playground.scene.session.isEditing) playground.scene.blur();
    if (playground.question || event.key === 'Tab' || event.key === 'Shift') return;
    const control = event.target instanceof HTMLElement ? event.target : document.body;
    if (control.matches(TYPED_IN)) {
      if (wasClicked && (event.key === 'Enter' || event.key === 'Escape')) control.blur();
      return;
    }
    if (isOpenMenu(control) || (!wasClicked && needs(control, event))) return;
    const isGivenUp = wasClicked && control.matches('select, input, button, summary');
    if (isGivenUp) control.blur();
    if (press(playground, event) || (isGivenUp && needs(control, event))) event.preventDefault();
  });
  addEventListener('keyup', (event) => {
    if (playground.scene.key(event.code, false) && !playground.question) event.preventDefault();
  });
  addEventListener('blur', () => playground.scene.blur());
}
