// Chooses the path by which some code names an item.
import { isWithin, joinPath } from '../../../model/paths.ts';
import { conditionsOf } from './conditions.ts';
import type { ImportLedger } from './import-ledger.ts';
import {
  type Crate,
  type Found,
  GLOBAL,
  type Item,
  isExported,
  isPrivate,
  moduleOf,
  namesOf,
  outwards,
  type Path,
  type Place,
  type Reach,
  type Scope,
} from './model.ts';
import { publicNames } from './public-names.ts';
import { isAccessible, isOpenToAll } from './reach.ts';
import type { Resolver } from './resolver.ts';
import { preludePath, STANDARD_CRATES } from './standard.ts';

export interface Asker {
  /** Where the path will be written, and in what manner it is written now. */
  path: Path;
  /** Who must be able to see the item through it. */
  audience: Reach;
  /** The path must be public at every step. */
  isPublic?: boolean;
  /** Only the module's own path changes, so the path stays as qualified as it is. */
  staysQualified?: boolean;
}

/** An import of a macro with one of these names is ambiguous. */
const BUILT_IN_ATTRIBUTE = /^(?:allow|warn|deny|forbid|expect|cfg|test|bench|inline|link|path|doc|derive|ignore)$/;

export function isForTests({ path, owner }: Crate): boolean {
  return ['tests', 'benches'].some((folder) => isWithin(path, joinPath(owner?.directory ?? '', folder)));
}

export function isWithoutStd({ root }: Crate): boolean {
  return root.attributes.some(({ text }) => /\bno_std\b/.test(text));
}

export class Routes {
  constructor(
    private readonly resolver: Resolver,
    private readonly ledger: ImportLedger,
  ) {}

  /** Through the re-export that it was found by, if that still serves, and else to where it is declared. */
  to(found: Found, asker: Asker): string[] {
    const { path, audience, isPublic } = asker;
    const { crate } = path.scope;
    for (const [hop, leaf] of found.via.entries()) {
      const { scope } = leaf.path;
      const isOwn = scope === moduleOf(path.scope);
      if (isPublic || isPrivate(leaf) || leaf.isForwarder || !scope.declaration || isOwn || scope.crate !== crate)
        continue;
      const name = found.via.slice(hop).find(({ isGlob }) => !isGlob)?.name ?? found.item.name.split('::').at(-1) ?? '';
      const now = this.resolver.meanings(scope, name).find(({ item }) => item === found.item);
      const isOpen = now && isAccessible(now, audience) && !now.via.some((each) => each === path.leaf);
      if (isOpen && name !== '_' && this.isOpen(scope, path.scope)) return [...this.toModule(scope, asker), name];
    }
    return this.toItem(found.item, asker);
  }

  toPrelude(path: Path): string[] | undefined {
    const [name = ''] = path.names;
    const inCrate = path.space === 'macro' ? undefined : preludePath(name);
    const library = isWithoutStd(path.scope.crate) ? 'core' : 'std';
    const isInCore = !/^(?:boxed|borrow|string|vec)$/.test(inCrate?.[0] ?? '');
    return inCrate && (library === 'std' || isInCore) ? [...this.toCrate(library, path), ...inCrate] : undefined;
  }

  private isOpen(module: Scope, from: Scope): boolean {
    const { declaration, parent } = module;
    return !parent || !declaration || (isAccessible({ item: declaration, via: [] }, from) && this.isOpen(parent, from));
  }

  private toItem(item: Item, asker: Asker): string[] {
    const { path, isPublic } = asker;
    if (item.kind === 'external') {
      const [library = '', ...rest] = item.name.split('::').filter((name) => name !== '*');
      this.checkDependency(library, item.scope.crate, path, item.name);
      return [...this.toCrate(library, path), ...rest];
    }
    if (item.kind === 'variant' && item.owner) return [...this.toItem(item.owner, asker), item.name];
    const { crate } = item.scope;
    const isDirect = isOpenToAll(item) && item.kind !== 'macro';
    if ((crate !== path.scope.crate || isPublic) && !isDirect) {
      const inCrate = item.inner ? namesOf(item.inner) : [...namesOf(item.scope), item.name];
      const route = publicNames(this.resolver, crate).routes.get(item);
      if (!route && item.kind === 'macro') throw this.blocked(path, `the macro \`${item.name}\` is not exported.`);
      return [...(isPublic ? ['$crate'] : this.toLibrary(crate, item.name, path)), ...(route ?? inCrate)];
    }
    if (item.kind === 'macro') return this.toMacro(item, asker);
    if (item.inner) return this.toModule(item.inner, asker);
    const isBare =
      !asker.staysQualified &&
      !path.leaf &&
      !path.macro &&
      this.means(path, item.name, item) &&
      !this.mayBeShadowed(item, path);
    return isBare ? [item.name] : [...this.toModule(item.scope, asker, item), item.name];
  }

  private toModule(module: Scope, asker: Asker, wanted = module.declaration): string[] {
    const { path } = asker;
    const own = moduleOf(path.scope);
    const manner = path.segments[0]?.name;
    const name = module.declaration?.name ?? '';
    if (path.macro?.scope.crate === module.crate) return ['$crate', ...namesOf(module)];
    // `use crate::a` cannot become `use self` or `use super`.
    const isWhole = path.leaf && !path.leaf.isGlob && path.leaf.name === name;
    if (module === own && !isWhole && !asker.staysQualified) return ['self'];
    if (manner === 'super' && !isWhole && own.parent === module) return ['super'];
    if (manner === 'super' && own.parent === module.parent && module.parent) return ['super', name];
    if (manner === 'self' && module.parent === own) return ['self', name];
    // What was reached by a module's name still is, from the nearest module that has a name here.
    const isNear = manner !== undefined && !/^(?:crate|self|super|::)$/.test(manner) && !path.macro;
    const near = (isNear ? outwards(module) : []).find(
      ({ parent, declaration }) =>
        parent && declaration && (!path.leaf || parent === own) && this.means(path, declaration.name, declaration),
    );
    if (near) return namesOf(module).slice(namesOf(near).length - 1);
    const root = module.crate === own.crate ? ['crate'] : this.toLibrary(module.crate, wanted?.name ?? '', path);
    return [...root, ...namesOf(module)];
  }

  /** Whether a lone name means the item there, in every configuration. */
  private means(path: Path, name: string, item: Item): boolean {
    const [only, other] = this.resolver.head(path, name, item.inner ? 'qualifier' : 'item');
    return only?.item === item && !other && only.via.every((leaf) => leaf.path.conditions.length === 0 && item.inner);
  }

  private mayBeShadowed({ name }: Item, { top, file }: Path): boolean {
    const text = this.resolver.crates.textOf(file).slice(top?.start, top?.end);
    return new RegExp(`(?<![\\w.]|::|fn )${name}(?!\\w|::|\\()`).test(text) && !/^[A-Z]/.test(name);
  }

  /** A macro has a path only once its module imports it. */
  private toMacro(macro: Item, asker: Asker): string[] {
    const { name, scope } = macro;
    const { path } = asker;
    if (isExported(macro)) return [path.macro ? '$crate' : 'crate', name];
    if (scope.crate.edition < 2018 || BUILT_IN_ATTRIBUTE.test(name) || macro.wrapper)
      throw this.blocked(path, `the macro \`${name}\` would be out of scope here, and it cannot be imported.`);
    const exporter = scope.imports.find((leaf) => leaf.name === name && leaf.path.names.length === 1);
    if (!exporter || isPrivate(exporter)) {
      if (exporter) this.ledger.remove(exporter);
      const twins = scope.items.filter((item) => item.kind === 'macro' && item.name === name);
      this.ledger.add(scope, name, [name], { reach: scope.crate.root, after: twins.at(-1) });
    }
    return [...this.toModule(scope, asker), name];
  }

  private toLibrary(crate: Crate, wanted: string, path: Path): string[] {
    const own = path.scope.crate;
    const name = crate.isLibrary ? this.resolver.crates.librariesOf(own.owner).get(crate.path) : undefined;
    if (name === undefined)
      throw this.blocked(path, `\`${wanted}\` would be in the crate ${crate.path}, which ${own.path} cannot use.`);
    this.checkDependency(name, crate, path, wanted);
    return this.toCrate(name, path);
  }

  private toCrate(name: string, path: Path): string[] {
    const isHidden = this.resolver
      .head(path, name, 'qualifier')
      .some(({ item }) => item.scope.crate === path.scope.crate && item.kind !== 'external');
    return isHidden && path.scope.crate.edition >= 2018 ? [GLOBAL, name] : [name];
  }

  /** `origin` is the crate in which the name was found. */
  private checkDependency(name: string, origin: Crate, place: Place, wanted: string): void {
    const { crate } = place.scope;
    const { owner, root } = crate;
    const isDeclared = root.imports.some((leaf) => leaf.name === name && leaf.statement?.kind === 'crate');
    if (isDeclared || !this.ledger.hasChangedCrate(place)) return;
    const tables = owner?.dependencies.get(name)?.tables ?? [];
    const isBuildScript = /(?:^|\/)build\.rs$/.test(crate.path);
    const isDevelopment =
      isForTests(crate) || /(?:^|\/)examples\//.test(crate.path) || conditionsOf(place).includes('test');
    const usable = isBuildScript
      ? ['build-dependencies']
      : ['dependencies', ...(isDevelopment ? ['dev-dependencies'] : [])];
    const isListed = tables.some((each) => usable.includes(owner === origin.owner ? each.replace('?', '') : each));
    const isOwnLibrary = name === owner?.library.name && !crate.isLibrary && !isBuildScript;
    const isStandard = STANDARD_CRATES.has(name) && (name === 'core' || (name === 'std' && !isWithoutStd(crate)));
    if (!isStandard && !((isListed || isOwnLibrary) && crate.edition >= 2018))
      throw this.blocked(place, `\`${wanted}\` needs the crate \`${name}\`, which ${crate.path} cannot use.`);
  }

  private blocked(place: Place, message: string): Error {
    return this.resolver.crates.blocked('not_importable', place, message);
  }
}
