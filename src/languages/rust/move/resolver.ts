// Rust's name resolution over the mover's model. Unlike the linker's, it tells which imports a name passes through.
import { getOrAdd, uniqueBy } from '../../../model/collections.ts';
import { isCapitalized } from '../vocabulary.ts';
import type { Crates } from './crates.ts';
import { MacroMade, textualMacros } from './macros.ts';
import {
  attributeOf,
  type Crate,
  type Found,
  GLOBAL,
  type Import,
  type Item,
  isExported,
  lexicalScopes,
  moduleOf,
  newItem,
  type Path,
  type Scope,
  type Space,
  unwritten,
} from './model.ts';
import { isAccessible } from './reach.ts';
import { isStandard, mayBeStandardMacro, STANDARD_CRATES } from './standard.ts';

const SPACES: readonly Space[] = ['qualifier', 'item', 'macro'];
const KINDS: Record<Space, RegExp> = {
  qualifier: /^(?:mod|struct|union|enum|trait|type)$/,
  item: /^(?:struct|union|enum|trait|type|fn|const|static)$/,
  macro: /^$/,
};

const direct = (items: readonly (Item | undefined)[]): Found[] =>
  items.flatMap((item) => (item ? { item, via: [] } : []));
const through = (leaf: Import, { item, via }: Found): Found => ({ item, via: [leaf, ...via] });

export class Resolver {
  private readonly externals = new Map<string, Item>();
  private readonly made = new MacroMade();
  /** Imports that are being followed, and so cannot be used to resolve themselves. */
  private readonly open = new Set<Import>();
  private members = new Map<Scope, Map<string, Found[]>>();
  private sources = new Map<Import, Item[]>();
  private offers = new Map<Scope, Found[]>();

  constructor(readonly crates: Crates) {}

  /** To be called after each change to the model. */
  forget(): void {
    this.members = new Map();
    this.sources = new Map();
    this.offers = new Map();
  }

  /** What each segment stands for, as far as modules and enums lead. Several are alternatives under `cfg`. */
  resolve(path: Path, last: Path['space'] = path.space): Found[][] {
    const { names, leaf } = path;
    const isOpened = leaf !== undefined && !this.open.has(leaf);
    if (isOpened) this.open.add(leaf);
    const steps: Found[][] = [];
    for (const [i, name] of names.entries()) {
      const spaces = i < names.length - 1 ? (['qualifier'] as const) : last === 'any' ? SPACES : [last];
      const found = spaces.flatMap((space) => {
        if (i === 0) return this.head(path, name, space);
        if (i === 1 && names[0] === GLOBAL) return this.global(path, name, space);
        return (steps.at(-1) ?? []).flatMap(({ item }) => this.child(item, name, space));
      });
      if (found.length === 0) break;
      steps.push(spaces.length > 1 ? uniqueBy(found, ({ item }) => item) : found);
    }
    if (isOpened) this.open.delete(leaf);
    return steps;
  }

  /** What the whole path stands for. */
  target(path: Path, space = path.space): Found[] {
    return this.resolve(path, space)[path.names.length - 1] ?? [];
  }

  head(path: Path, name: string, space: Space): Found[] {
    const { scope, leaf } = path;
    const { crate } = scope;
    if (name === 'crate' || name === GLOBAL) return direct([crate.root.declaration]);
    if (name === '$crate') return direct([(path.macro?.scope.crate ?? crate).root.declaration]);
    if (name === 'self' || name === 'super') return this.child(moduleOf(scope).declaration, name, space);
    if (leaf && crate.edition < 2018) return this.global(path, name, space);
    const textual = space === 'macro' ? textualMacros(path, name) : [];
    if (textual.length > 0) return direct(textual);
    for (const each of lexicalScopes(scope)) {
      const found = this.member(each, name, space);
      if (found.length > 0) return found;
    }
    if (space === 'macro') return this.usedMacros(crate, name);
    return space === 'qualifier' ? this.crateNamed(crate, name, leaf !== undefined && path.names.length > 1) : [];
  }

  /** What follows a leading `::`. */
  private global({ scope, leaf }: Path, name: string, space: Space): Found[] {
    const { crate } = scope;
    if (leaf?.statement?.kind === 'crate') {
      if (space !== 'qualifier') return [];
      // Every module knows it by its alias, whichever crate is behind that.
      const external = this.external(scope === crate.root && leaf.name !== '_' ? leaf.name : name, crate);
      return direct([name === 'self' ? crate.root.declaration : (this.library(crate, name) ?? external)]);
    }
    const found = crate.edition < 2018 ? this.member(crate.root, name, space) : [];
    return found.length > 0 || space !== 'qualifier' ? found : this.crateNamed(crate, name, true);
  }

  private crateNamed(crate: Crate, name: string, isCertain: boolean): Found[] {
    const declared = crate.root.imports.find((leaf) => leaf.name === name && leaf.statement?.kind === 'crate');
    if (declared) return direct(this.target(declared.path, 'qualifier').map(({ item }) => item));
    const isKnown = isCertain || name === 'std' || name === 'core' || crate.owner?.dependencies.has(name);
    return direct([this.library(crate, name) ?? (isKnown ? this.external(name, crate) : undefined)]);
  }

  private library(crate: Crate, name: string): Item | undefined {
    for (const [path, known] of this.crates.librariesOf(crate.owner))
      if (known === name && path !== crate.path) return this.crates.at(path).root.declaration;
    return undefined;
  }

  /** Through `#[macro_use] extern crate`. */
  private usedMacros({ root }: Crate, name: string): Found[] {
    return root.imports
      .filter(({ statement }) => statement?.kind === 'crate' && attributeOf(statement, 'macro_use'))
      .flatMap((leaf) => this.target(leaf.path, 'qualifier'))
      .flatMap(({ item }) => (item.inner ? this.member(item.inner, name, 'macro') : []));
  }

  external(name: string, crate: Crate): Item {
    return getOrAdd(this.externals, name, () => {
      const scope = { ...crate.root, attributes: [] };
      return { ...newItem('external', name, scope), visibility: unwritten('pub') };
    });
  }

  private child(item: Item | undefined, name: string, space: Space): Found[] {
    const { inner } = item ?? {};
    if (name === 'self') return direct([item]);
    if (name === 'super') return direct([inner?.parent && moduleOf(inner.parent).declaration]);
    if (inner) return this.member(inner, name, space);
    if (item?.kind === 'enum' && space !== 'macro') return direct(item.members.filter((each) => each.name === name));
    if (item?.kind !== 'external') return [];
    // What is directly in a standard crate is a module or a macro.
    const isModule = STANDARD_CRATES.has(item.name) && !isCapitalized(name);
    if (isModule && space === 'item') return [];
    if (space === 'macro' && isStandard(item) && !mayBeStandardMacro(name)) return [];
    return direct([this.external(`${item.name}::${name}`, item.scope.crate)]);
  }

  /** A name as a scope declares or imports it. */
  member(scope: Scope, name: string, space: Space): Found[] {
    const known = getOrAdd(this.members, scope, () => new Map<string, Found[]>());
    const key = `${space} ${name}`;
    const found = known.get(key) ?? this.search(scope, name, space, new Set());
    if (this.open.size === 0) known.set(key, found);
    return found;
  }

  private search(scope: Scope, name: string, space: Space, seen: Set<Scope>): Found[] {
    if (seen.has(scope)) return [];
    seen.add(scope);
    const own =
      space === 'macro' && !scope.parent
        ? scope.crate.items.filter((item) => item.name === name && isExported(item))
        : scope.items.filter((item) => item.name === name && KINDS[space].test(item.kind));
    const imported = scope.imports
      .filter((leaf) => leaf.name === name && !this.open.has(leaf) && (space === 'qualifier' || !isOnlyQualifier(leaf)))
      .flatMap((leaf) => this.target(leaf.path, space).map((each) => through(leaf, each)))
      .filter((each) => each.item.kind !== 'external' || mayBeIn(space, each, own));
    if (own.length + imported.length > 0) return [...direct(own), ...imported];
    const globbed = this.viaGlobs(scope, (source) =>
      source.inner ? this.search(source.inner, name, space, seen) : this.child(source, name, space),
    );
    return globbed.length > 0 || space === 'macro' ? globbed : direct([this.made.named(scope, name)]);
  }

  private viaGlobs(scope: Scope, find: (source: Item) => Found[]): Found[] {
    const found = scope.imports
      .filter((leaf) => leaf.isGlob && !this.open.has(leaf))
      .flatMap((leaf) =>
        this.sourcesOf(leaf)
          .flatMap((source) => (source.kind === 'external' ? [] : find(source)))
          .filter((each) => isAccessible(each, scope))
          .map((each) => through(leaf, each)),
      );
    return uniqueBy(found, ({ item }) => item);
  }

  sourcesOf(glob: Import): Item[] {
    return getOrAdd(this.sources, glob, () => this.target(glob.path).map(({ item }) => item));
  }

  /** What can give methods in a scope: traits, external names, and globs of external modules, named `module::*`. */
  traitsIn(scope: Scope): Found[] {
    return getOrAdd(this.offers, scope, () => this.traitsOffered(scope, new Set()));
  }

  private traitsOffered(scope: Scope, seen: Set<Scope>): Found[] {
    if (seen.has(scope)) return [];
    seen.add(scope);
    const mayBeTrait = ({ kind, name }: Item): boolean =>
      kind === 'trait' || (kind === 'external' && /::[A-Z*][^:]*$/.test(name));
    const imported = scope.imports.flatMap((leaf) => {
      const externals = leaf.isGlob ? this.sourcesOf(leaf).filter(({ kind }) => kind === 'external') : [];
      const globs = direct(externals.map(({ name }) => this.external(`${name}::*`, scope.crate)));
      return (leaf.isGlob ? globs : this.target(leaf.path, 'item')).map((each) => through(leaf, each));
    });
    const globbed = this.viaGlobs(scope, ({ inner }) => (inner ? this.traitsOffered(inner, seen) : []));
    return [...direct(scope.items), ...imported, ...globbed].filter(({ item }) => mayBeTrait(item));
  }

  /** Every name that a module may have. */
  namesIn(module: Scope, seen = new Set<Scope>()): string[] {
    if (seen.has(module)) return [];
    seen.add(module);
    const exported = module.parent ? [] : module.crate.items.filter(isExported);
    const imported = module.imports.flatMap((leaf) =>
      leaf.isGlob ? this.sourcesOf(leaf).flatMap(({ inner }) => (inner ? this.namesIn(inner, seen) : [])) : leaf.name,
    );
    return [...new Set([...[...module.items, ...exported].map(({ name }) => name), ...imported])];
  }

  /** A name in every space. */
  meanings(scope: Scope, name: string): Found[] {
    return uniqueBy(
      SPACES.flatMap((space) => this.member(scope, name, space)),
      ({ item }) => item,
    );
  }
}

function isOnlyQualifier({ isSelf, statement }: Import): boolean {
  return isSelf === true || statement?.kind === 'crate';
}

/** The space of an external name is unknown, but some can be ruled out. */
function mayBeIn(space: Space, { item, via: [leaf] }: Found, own: readonly Item[]): boolean {
  const names = item.name.split('::');
  // In `use anyhow::anyhow`, the import does not hide the crate.
  if (space === 'qualifier' && names.length > 1 && names[0] === leaf?.name) return false;
  return own.length === 0 || (leaf?.path.conditions.length ?? 0) > 0;
}
