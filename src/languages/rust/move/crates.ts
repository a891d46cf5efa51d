// Loads the project's crates, each when it is first needed.
import { getOrAdd } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import { Lines } from '../../../model/lines.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { contentOf, inside, type Token, tokenize } from '../extract/tokens.ts';
import { type CargoPackage, cratesOf, isTarget, packageOf } from '../rules/cargo.ts';
import { type Crate, type Item, moduleOf, newItem, newScope, outwards, type Scope, unwritten } from './model.ts';
import { Reader } from './reader.ts';

/** The string of each `#[path = "…"]`, also within a `cfg_attr`. */
export function pathLiterals({ attributes }: Item): Token[] {
  return attributes.flatMap(({ name, tokens }) => {
    const options = name === 'cfg_attr' ? (tokens[1]?.children ?? []) : tokens;
    return options.filter(({ kind }, i) => kind === 'string' && options[i - 2]?.text === 'path');
  });
}

export function stringOf(literal: Token): string {
  const { start, end } = contentOf(literal);
  return literal.text.slice(start - literal.start, end - literal.start).replace(/\\+/g, '/');
}

export function isInline({ inner, tokens }: Item): boolean {
  return inner !== undefined && tokens.at(-1)?.text === '{';
}

/** What a `#[path]` on a module's child is relative to. `file` and `directory` are the parent's. */
export function baseOfPaths(parent: Scope, file = parent.file, directory = parent.directory): string {
  return parent.declaration && isInline(parent.declaration) ? directory : directoryOf(file);
}

export function childDirectory(file: string): string {
  return baseName(file) === 'mod.rs' ? directoryOf(file) : file.replace(/\.rs$/, '');
}

export class Crates {
  private readonly loaded = new Map<string, Crate>();
  private readonly tokens = new Map<string, Token[]>();
  readonly roots: string[];

  constructor(readonly context: MoveContext) {
    this.roots = context.files.filter((path) => isTarget(context.before, path));
  }

  textOf(file: string): string {
    return this.context.plan.textOf(file) ?? '';
  }

  /** `file:line` */
  where({ file, start }: { file: string; start: number }): string {
    return `${file}:${new Lines(this.textOf(file)).lineAt(start)}`;
  }

  /** A refusal that points at the code in the way. */
  blocked(reason: string, place: { file: string; start: number }, message: string): Error {
    const line = new Lines(this.textOf(place.file)).lineAt(place.start);
    return refusal(reason, `${place.file}:${line}: ${message}`, { file_path: place.file, line });
  }

  at(path: string): Crate {
    const known = this.loaded.get(path);
    if (known) return known;
    const owner = packageOf(this.context.before, path);
    const crate = emptyCrate(path, owner, owner ? owner.library.path === path : baseName(path) === 'lib.rs');
    this.loaded.set(path, crate);
    this.read(crate.root);
    return crate;
  }

  /** For a crate that the move creates. */
  adopt(crate: Crate): void {
    this.loaded.set(crate.path, crate);
  }

  /** The crates that may hold one of the files, and all that can name those. */
  around(files: readonly string[]): Crate[] {
    const { before } = this.context;
    const homes = this.roots.filter((root) => {
      const folder = packageOf(before, root)?.directory;
      return files.some((file) =>
        folder === undefined ? isWithin(file, directoryOf(root)) : packageOf(before, file)?.directory === folder,
      );
    });
    // A `#[path]` can reach into another package.
    const borrowers = this.context.files.filter(
      (file) =>
        /\bpath\s*=\s*"\.\.\/\.\./.test(this.textOf(file)) &&
        files.some((each) => this.textOf(file).includes(baseName(each))),
    );
    const folders = new Set(borrowers.map((file) => packageOf(before, file)?.directory));
    const found = new Set([...homes, ...this.roots.filter((root) => folders.has(packageOf(before, root)?.directory))]);
    for (const library of found)
      for (const root of this.roots) if (this.librariesOf(packageOf(before, root)).has(library)) found.add(root);
    return [...found].map((root) => this.at(root));
  }

  /** The project's libraries that a package can name, by their root file. */
  librariesOf(owner: CargoPackage | undefined): ReadonlyMap<string, string> {
    const { before, after } = this.context;
    if (!owner) return new Map();
    return before.remember(`rust libraries ${owner.directory}`, () => {
      const libraries = new Map<string, string>();
      for (const [name, source] of cratesOf(before, owner))
        if (source.kind === 'file') libraries.set(source.path, name);
      if (after.hasFile(owner.library.path)) libraries.set(owner.library.path, owner.library.name);
      return libraries;
    });
  }

  /** Gives a `mod` its scope. */
  open(item: Item, file: string, directory: string, body = { start: 0, end: this.textOf(file).length }): Scope {
    const { crate } = item.scope;
    const inner = { ...newScope(crate, item.scope, file, body), declaration: item, directory };
    item.inner = inner;
    crate.modules.push(inner);
    return inner;
  }

  read(module: Scope, text = this.textOf(module.file), medium: 'code' | 'loose' = 'code'): void {
    const start = module.body.start + (/^#!(?!\[).*/.exec(text)?.[0].length ?? 0);
    const body = { start, end: module.body.end };
    const tokens =
      medium === 'code' ? getOrAdd(this.tokens, module.file, () => tokenize(text, body)) : tokenize(text, body);
    new Reader(text, (item, group) => this.enter(item, group)).readModule(tokens, module, medium);
  }

  private enter(item: Item, body: Token | undefined): Scope | undefined {
    const parent = moduleOf(item.scope);
    const name = item.name.replace(/^r#/, '');
    const written = pathLiterals(item).map((literal) => joinPath(baseOfPaths(parent), stringOf(literal)));
    if (body) return this.open(item, item.file, written[0] ?? joinPath(parent.directory, name), inside(body));
    const isRedirected = item.attributes.some((each) => each.name === 'path');
    const usual = isRedirected ? [] : [`${name}.rs`, `${name}/mod.rs`].map((each) => joinPath(parent.directory, each));
    const files = [...written, ...usual].filter(
      (file) => this.context.before.hasFile(file) && !outwards(parent).some((outer) => outer.file === file),
    );
    for (const [position, file] of [...new Set(files)].entries()) {
      // One declaration with a file for each configuration counts as several.
      const twin = position === 0 ? item : { ...item };
      if (position > 0) item.scope.items.push(twin);
      if (files.length > 1) twin.conditions = [...item.conditions.slice(0, position > 0 ? -1 : undefined), `${file}!`];
      this.read(this.open(twin, file, written.includes(file) ? directoryOf(file) : childDirectory(file)));
    }
    return undefined;
  }
}

export function emptyCrate(path: string, owner: CargoPackage | undefined, isLibrary: boolean): Crate {
  const lists = { modules: [], blocks: [], items: [], paths: [], members: [] };
  // The root and its crate refer to each other.
  const crate = { path, owner, isLibrary, edition: owner?.edition ?? 2021, ...lists } as unknown as Crate;
  const root = newScope(crate, undefined, path, { start: 0, end: Number.MAX_SAFE_INTEGER });
  root.directory = directoryOf(path);
  root.declaration = { ...newItem('mod', 'crate', root), visibility: unwritten('pub'), inner: root };
  crate.root = root;
  crate.modules.push(root);
  return crate;
}
