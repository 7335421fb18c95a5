const WIDTH = 100;

/** Code that is printed as it stands. */
export class Raw {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }
}

/** A string literal. `<` is escaped so that it can be pasted into a script element too. */
function quote(text: string): string {
  const inner = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");
  return `'${inner.replaceAll('<', '\\u003c')}'`;
}

function keyOf(name: string): string {
  if (name === '__proto__') return `[${quote(name)}]`;
  return /^[a-z_]\w*$/i.test(name) ? name : quote(name);
}

/** Items between brackets: on one line if they fit, and else one to a line. */
export function enclose(open: string, items: readonly string[], close: string): string {
  const pad = open === '{' && items.length > 0 ? ' ' : '';
  const flat = `${open}${pad}${items.join(', ')}${pad}${close}`;
  if (flat.length <= WIDTH - 24 && !flat.includes('\n')) return flat;
  if (close === ')' && items.slice(1).every((item) => item.length < 60)) return flat;
  return `${open}\n${items.map((item) => `  ${item.replaceAll('\n', '\n  ')},\n`).join('')}${close}`;
}

/** Data as JavaScript. `special` may give other code for an object. Text always comes out as a string literal. */
export function literal(value: unknown, special?: (value: object) => string | undefined): string {
  if (value instanceof Raw) return value.code;
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const inner = (item: unknown): string => literal(item, special);
  if (Array.isArray(value)) {
    return value.every((item) => typeof item === 'number')
      ? `[${value.join(', ')}]`
      : enclose('[', value.map(inner), ']');
  }
  const pair = ([key, item]: [string, unknown]): string =>
    item instanceof Raw && item.code === key ? key : `${keyOf(key)}: ${inner(item)}`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return special?.(value) ?? enclose('{', entries.map(pair), '}');
}
