import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ESTree, parseSync } from 'vite';

/** A name at the top level of a declaration file. */
export interface Declared {
  readonly name: string;
  readonly module: Module;
  /** Several for a function with overloads. */
  readonly nodes: ESTree.Node[];
  readonly doc: string;
}

/** Where a name leads: to a name that another file exports or, with no `from`, to one in this file. */
interface Link {
  readonly name: string;
  readonly from?: string;
}

const nameOf = (node: ESTree.ModuleExportName): string => ('name' in node ? node.name : node.value);

/** One `.d.ts` file, and the way from its names to their declarations. */
export class Module {
  readonly #path: string;
  readonly #opened: Map<string, Module>;
  readonly #text: string;
  /** Doc comments, by where the code after each starts. */
  readonly #docs = new Map<number, string>();
  readonly #declared = new Map<string, Declared>();
  readonly #imports = new Map<string, Link>();
  readonly #exports = new Map<string, Link>();
  readonly #stars: string[] = [];

  /** Opens the declarations of a `.js` file, once for each `opened`. */
  static open(file: string, opened: Map<string, Module>): Module {
    const path = resolve(file).replace(/\.js$/, '.d.ts');
    const module = opened.get(path) ?? new Module(path, opened);
    opened.set(path, module);
    return module;
  }

  private constructor(path: string, opened: Map<string, Module>) {
    this.#path = path;
    this.#opened = opened;
    this.#text = readFileSync(path, 'utf8');
    const { program, comments, errors } = parseSync(path, this.#text);
    if (errors.length > 0) throw new Error(`${path}: ${errors[0].message}`);
    for (const { type, value, end } of comments) {
      if (type !== 'Block' || !value.startsWith('*')) continue;
      this.#docs.set(end + this.#text.slice(end).search(/\S/), value.replace(/^[ \t]*\* ?/gm, '').trim());
    }
    // An inferred type is written with its import inline.
    for (const [, from, name] of this.#text.matchAll(/import\(["']([^"']+)["']\)\.(\w+)/g))
      this.#imports.set(name, { name, from });
    for (const statement of program.body) this.#read(statement);
  }

  textOf(start: number, end: number): string {
    return this.#text.slice(start, end);
  }

  docOf(node: ESTree.Span): string {
    return this.#docs.get(node.start) ?? '';
  }

  /** What a name means in this file, if the package declares it. */
  find(name: string): Declared | undefined {
    const link = this.#imports.get(name);
    return link ? this.#follow(link) : this.#declared.get(name);
  }

  /** All that the file exports, by name. A name that leads nowhere, as when it was stripped as internal, throws. */
  exports(): Map<string, Declared> {
    const all = new Map(this.#stars.flatMap((from) => [...this.#open(from).exports()]));
    for (const [name, link] of this.#exports) {
      const declared = this.#follow(link);
      if (!declared) throw new Error(`${this.#path} exports ${name}, which has no declaration`);
      all.set(name, declared);
    }
    return all;
  }

  #follow({ name, from }: Link): Declared | undefined {
    if (from === undefined) return this.find(name);
    return from.startsWith('.') ? this.#open(from).#exported(name) : undefined;
  }

  #exported(name: string): Declared | undefined {
    const link = this.#exports.get(name);
    return link ? this.#follow(link) : this.#stars.map((from) => this.#follow({ name, from })).find(Boolean);
  }

  #open(specifier: string): Module {
    return Module.open(resolve(dirname(this.#path), specifier), this.#opened);
  }

  #read(statement: ESTree.Directive | ESTree.Statement): void {
    if (statement.type === 'ExportAllDeclaration') {
      this.#stars.push(statement.source.value);
    } else if (statement.type === 'ImportDeclaration') {
      for (const part of statement.specifiers) {
        if (part.type !== 'ImportSpecifier') continue;
        this.#imports.set(part.local.name, { name: nameOf(part.imported), from: statement.source.value });
      }
    } else if (statement.type === 'ExportNamedDeclaration') {
      const { declaration, specifiers, source } = statement;
      for (const { local, exported } of specifiers) {
        this.#exports.set(nameOf(exported), { name: nameOf(local), from: source?.value });
      }
      for (const name of declaration ? this.#declare(declaration, statement) : []) this.#exports.set(name, { name });
    } else {
      this.#declare(statement, statement);
    }
  }

  #declare(declaration: ESTree.Node, statement: ESTree.Span): string[] {
    const nodes = declaration.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
    return nodes.flatMap((node) => {
      if (!('id' in node) || node.id?.type !== 'Identifier') return [];
      const { name } = node.id;
      const declared = this.#declared.get(name) ?? { name, module: this, nodes: [], doc: this.docOf(statement) };
      declared.nodes.push(node);
      this.#declared.set(name, declared);
      return [name];
    });
  }
}
