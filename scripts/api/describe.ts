import type { ESTree } from 'vite';
import type { Declared, Module } from './modules.js';

/** A property or method of a class or an interface. */
export interface Member {
  readonly name: string;
  readonly signature: string;
  readonly doc: string;
  readonly isMethod: boolean;
  /** Where the names in its signature are looked up. */
  readonly module: Module;
}

/** What the reference says of one name. */
export interface Description {
  readonly kind: 'class' | 'function' | 'constant' | 'type';
  readonly signature: string;
  readonly members: readonly Member[];
}

type Shape = ESTree.Class | ESTree.TSInterfaceDeclaration;

/** A schema's type, or one inferred from it, is long and tells a reader nothing. */
const VALIBOT_TYPE = /(:| =) v\.[A-Z].*/;

const isShape = (node: ESTree.Node): node is Shape =>
  node.type === 'ClassDeclaration' || node.type === 'TSInterfaceDeclaration';

/** A declaration on one line, without what only the compiler needs. */
function tidy(code: string): string {
  return code
    .replace(/\/\*\*[\s\S]*?\*\//g, '')
    .replace(/\b(declare|abstract) |import\(["'][^"']*["']\)\./g, '')
    .replace(/\s+/g, ' ')
    .replace(/;(?= \})|;? ?$/g, '')
    .replace(VALIBOT_TYPE, '');
}

function parentsOf({ module }: Declared, node: Shape): Declared[] {
  const names =
    node.type === 'TSInterfaceDeclaration'
      ? node.extends.map(({ expression }) => expression)
      : [node.superClass, ...(node.implements ?? []).map(({ expression }) => expression)];
  return names.flatMap((name) => (name?.type === 'Identifier' && module.find(name.name)) || []);
}

function ownMembers(
  { name: owner, module }: Declared,
  nodes: readonly (ESTree.ClassElement | ESTree.TSSignature)[],
): Member[] {
  const textOf = ({ start, end }: ESTree.Span): string => tidy(module.textOf(start, end));
  const hasSetter = (name: string): boolean => nodes.some((node) => textOf(node).startsWith(`set ${name}(`));
  return nodes.flatMap((node) => {
    const code = textOf(node);
    if (/^(#|private |protected |set )/.test(code)) return [];
    const name = 'key' in node ? textOf(node.key) : code;
    const signature = code
      .replace(/^constructor/, `new ${owner}`)
      .replace(/^static /, `${owner}.`)
      .replace(/^get (\w+)\(\)/, hasSetter(name) ? '$1' : 'readonly $1');
    const isMethod = 'kind' in node && node.kind === 'method';
    return [{ name, signature, doc: module.docOf(node), isMethod, module }];
  });
}

/** Its own members, with their parents' comments where they have none, then those of the parents that `lists` takes. */
function membersOf(declared: Declared, lists: (parent: Declared) => boolean): Member[] {
  const [node] = declared.nodes;
  if (!isShape(node)) return [];
  const parents = parentsOf(declared, node);
  const inherited = parents.flatMap((parent) => membersOf(parent, () => true));
  const own = ownMembers(declared, node.body.body).map((member) => ({
    ...member,
    doc: member.doc || (inherited.find(({ name }) => name === member.name)?.doc ?? ''),
  }));
  const listed = parents.filter(lists).flatMap((parent) => membersOf(parent, lists));
  return [...own, ...listed.filter(({ name }) => name !== 'constructor' && !own.some((one) => one.name === name))];
}

/** A constant of the type `Maker` as the function that it is. Its options may be left out if each of them may. */
function makerSignature(signature: string, module: Module): string | undefined {
  const [, name, options, result] = /^(\w+): Maker<(\w+), (\w+)>$/.exec(signature) ?? [];
  const declared = name && module.find(options);
  if (!declared) return undefined;
  const optional = membersOf(declared, () => true).every((member) => member.signature.includes(`${member.name}?`));
  return `${name}(options${optional ? '?' : ''}: ${options}): ${result}`;
}

/** Describes a name. The members of a parent that users cannot look up are listed as its own. */
export function describe(declared: Declared, isPublic: (other: Declared) => boolean): Description {
  const { module, nodes } = declared;
  const [node] = nodes;
  if (isShape(node)) {
    const hidden = parentsOf(declared, node).filter((parent) => !isPublic(parent));
    const head = tidy(module.textOf(node.start, node.body.start));
    const signature = hidden.reduce(
      (text, { name }) => text.replace(new RegExp(` extends ${name}(?=$| implements)`), ''),
      head,
    );
    const members = membersOf(declared, (parent) => !isPublic(parent));
    return { kind: node.type === 'ClassDeclaration' ? 'class' : 'type', signature, members };
  }
  const signature = nodes.map(({ start, end }) => tidy(module.textOf(start, end)).replace(/^function /, '')).join('\n');
  if (node.type === 'TSTypeAliasDeclaration') {
    const { typeAnnotation: type } = node;
    if (type.type !== 'TSTypeLiteral') return { kind: 'type', signature, members: [] };
    const head = tidy(module.textOf(node.start, type.start)).replace(/ =$/, '');
    return { kind: 'type', signature: head, members: ownMembers(declared, type.members) };
  }
  const maker = makerSignature(signature, module);
  const isFunction = node.type === 'TSDeclareFunction' || maker !== undefined;
  return { kind: isFunction ? 'function' : 'constant', signature: maker ?? signature, members: [] };
}
