import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icons.js';

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** Show the icon alone; the label is then for screen readers and the tooltip. */
  bare?: boolean;
  shortcut?: string;
  look?: 'primary' | 'outlined';
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function Button({ label, icon, bare, shortcut, look, pressed, disabled, onClick }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={look}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {!bare && <span>{label}</span>}
    </button>
  );
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

/** A value and its label in a menu. */
export type Choice<Value extends string = string> = readonly [value: Value, label: string];

export function Menu<Value extends string>(props: FieldProps<Value> & { choices: readonly Choice<Value>[] }): VNode {
  const { label, value, choices, onChange } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface RangeProps extends FieldProps<number> {
  least: number;
  most: number;
  step?: number;
}

/** How far a range input's track is filled. */
export const filled = (share: number): Record<string, string> => ({ '--share': `${100 * (share || 0)}%` });

/** It shows its value as it is dragged, and reports it when it is let go. */
export function Slider(props: RangeProps & { format?(value: number): string }): VNode {
  const { label, value, least, most, step = 1, format = String, onChange } = props;
  const [dragged, setDragged] = useState<number>();
  const shown = dragged ?? value;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={format(shown)}
        min={least}
        max={most}
        step={step}
        value={shown}
        style={filled((shown - least) / (most - least))}
        onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
        onChange={(event) => {
          setDragged(undefined);
          onChange(event.currentTarget.valueAsNumber);
        }}
      />
      <output aria-hidden="true">{format(shown)}</output>
    </label>
  );
}

/** It reports a whole number in range on Enter or on losing the focus. */
export function NumberField({ label, value, least, most, onChange }: RangeProps): VNode {
  const [typed, setTyped] = useState<string>();
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={least}
        max={most}
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          setTyped(undefined);
          if (!Number.isNaN(valueAsNumber)) onChange(Math.min(most, Math.max(least, Math.round(valueAsNumber))));
        }}
      />
    </label>
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <label class="field switch">
      <span>{label}</span>
      <input type="checkbox" role="switch" aria-checked={value} checked={value} onChange={() => onChange(!value)} />
    </label>
  );
}

export function Section(props: { title: string; mark?: VNode; closed?: boolean; children: ComponentChildren }): VNode {
  const [open, setOpen] = useState(!props.closed);
  return (
    <details
      class="section"
      aria-label={props.title}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {props.mark}
        {props.title}
      </summary>
      <div>{props.children}</div>
    </details>
  );
}

/** A label and its value. */
export type Fact = readonly [label: string, value: ComponentChildren];

export function Facts({ facts }: { facts: readonly Fact[] }): VNode {
  return (
    <dl class="facts">{facts.map(([label, value]) => [<dt key="label">{label}</dt>, <dd key="value">{value}</dd>])}</dl>
  );
}

/** The large numbers above the map. */
export function Figures({ facts }: { facts: readonly Fact[] }): VNode {
  return (
    <dl class="figures">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={props.onClose}>
      <header class="heading">
        <h2 id={titleId}>{props.title}</h2>
        <Button label="Close" icon="close" bare onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}

/** Draws a component again whenever a source reports a change. */
export function useChanges(source: { subscribe(listener: () => void): () => void }): void {
  const [, setCount] = useState(0);
  useLayoutEffect(() => source.subscribe(() => setCount((count) => count + 1)), [source]);
}
