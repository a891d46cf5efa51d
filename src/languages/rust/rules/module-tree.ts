// How files and inline modules nest into crates. A module is a file's Module or an inline one.
// A file can be in several crates at once, as `tests/common/mod.rs` is, so it can have several parents.

import { nodeAt } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import type { Entity, LinkedFile, Linker } from '../../../model/linking.ts';
import { baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { moduleStem, SHARED_SCOPE, sharedName } from '../vocabulary.ts';
import { isTarget, packageOf } from './cargo.ts';
import { parentOf } from './entities.ts';
import { remember } from './remember.ts';

/** The nearest module around a declaration, or itself if it is one. */
export function enclosingModule(linker: Linker, entity: Entity): Entity {
  let module = entity;
  while (module.declaration.kind !== 'Module' || module.declaration.flags & Flag.Alias)
    module = parentOf(linker, module);
  return module;
}

/** The `#[path]` of a `mod` declaration or inline module, or an empty string. */
function pathAttribute(linker: Linker, module: Entity): string {
  const { type } = linker.inspect(module);
  return type === undefined ? '' : nodeAt(module.file.facts, type).name;
}

/** The folders in which a module's `mod name;` files may be, the proper one first. */
export function childDirectories(linker: Linker, module: Entity, heedsPaths = true): string[] {
  const { path } = module.file;
  const own = directoryOf(path);
  if (module.index > 0) {
    const outer = enclosingModule(linker, parentOf(linker, module));
    const written = pathAttribute(linker, module);
    const bases = written !== '' && outer.index === 0 ? [own] : childDirectories(linker, outer, heedsPaths);
    return bases.map((base) => joinPath(base, written || module.declaration.name));
  }
  if (baseName(path) === 'mod.rs') return [own];
  const nested = path.replace(/\.rs$/, '');
  // A root such as `tests/util.rs` may also be a module of another root.
  if (isTarget(linker.project, path) || (heedsPaths && isLoadedByPath(linker, path))) return [own, nested];
  const owner = packageOf(linker.project, path);
  return owner && isWithin(path, directoryOf(owner.library.path)) ? [nested] : [nested, own];
}

function isLoadedByPath(linker: Linker, path: string): boolean {
  return candidatesFor(linker, path).some(
    (declaration) => pathAttribute(linker, declaration) !== '' && fileOf(linker, declaration, false) === path,
  );
}

function candidatesFor(linker: Linker, path: string): Entity[] {
  return linker.shared(SHARED_SCOPE, sharedName.module(moduleStem(path))).filter(({ file }) => file.path !== path);
}

/** The file that a `mod name;` declaration loads, if it exists. */
export function fileOf(linker: Linker, declaration: Entity, heedsPaths = true): string | undefined {
  const module = enclosingModule(linker, declaration);
  const written = pathAttribute(linker, declaration);
  const { name } = declaration.declaration;
  const bases =
    written !== '' && module.index === 0
      ? [directoryOf(module.file.path)]
      : childDirectories(linker, module, heedsPaths);
  const tails = written === '' ? [`${name}.rs`, `${name}/mod.rs`] : [written];
  return bases
    .flatMap((base) => tails.map((tail) => joinPath(base, tail)))
    .find((path) => linker.project.hasFile(path));
}

/** The `mod` declarations that load a file. */
export function declarationsOf(linker: Linker, file: LinkedFile): readonly Entity[] {
  if (file.isPrelude) return [];
  const { path } = file;
  return remember(linker, ['declarations', path], () =>
    candidatesFor(linker, path).filter((declaration) => {
      const isNear = isWithin(path, directoryOf(declaration.file.path));
      const isRedirected = declaration.declaration.parent > 0 || pathAttribute(linker, declaration) !== '';
      return (isNear || isRedirected) && fileOf(linker, declaration) === path;
    }),
  );
}

/** What `super` names. */
export function parentModules(linker: Linker, module: Entity): Entity[] {
  const declarations = module.index > 0 ? [parentOf(linker, module)] : declarationsOf(linker, module.file);
  return [...new Set(declarations.map((declaration) => enclosingModule(linker, declaration)))];
}

interface Ancestry {
  /** The file's Module and every module around it. */
  modules: ReadonlySet<Entity>;
  roots: readonly Entity[];
}

function ancestryOf(linker: Linker, file: LinkedFile): Ancestry {
  return remember(linker, ['ancestry', file.path], () => {
    const modules = new Set([linker.entity(file, 0)]);
    const roots = new Set<Entity>();
    for (const module of modules) {
      const parents = parentModules(linker, module);
      for (const parent of parents) modules.add(parent);
      if (module.index > 0) continue;
      if (module.file.isPrelude || isTarget(linker.project, module.file.path)) roots.add(module);
      else if (parents.length === 0) for (const root of rootsOfOrphan(linker, module)) roots.add(root);
    }
    return { modules: new Set([...modules, ...roots]), roots: [...roots] };
  });
}

/** A macro may declare a file that no `mod` does. It then belongs to a crate whose folder it is in. */
function rootsOfOrphan(linker: Linker, module: Entity): Entity[] {
  const owner = packageOf(linker.project, module.file.path);
  if (!owner || !isWithin(module.file.path, directoryOf(owner.library.path))) return [module];
  const files = [owner.library.path, joinPath(owner.directory, 'src/main.rs')].flatMap(
    (path) => linker.file(path) ?? [],
  );
  return files.map((file) => linker.entity(file, 0));
}

/** What `crate` names: the root of each crate that the file is in. */
export function crateRoots(linker: Linker, file: LinkedFile): readonly Entity[] {
  return ancestryOf(linker, file).roots;
}

/** Whether `inner` is in `module`, at any depth. */
export function isInside(linker: Linker, inner: Entity, module: Entity): boolean {
  if (inner.file !== module.file) return ancestryOf(linker, inner.file).modules.has(module);
  let entity = inner;
  while (entity.index > module.index) entity = parentOf(linker, entity);
  return entity === module;
}

/** Whether code at `site` may name an item. Any restricted `pub` is taken as `pub(crate)`. */
export function isVisible(linker: Linker, item: Entity, site: Entity): boolean {
  const { flags } = item.declaration;
  if (flags & Flag.Exported || item.file.isPrelude) return true;
  if (flags & Flag.Private) return isInside(linker, site, enclosingModule(linker, parentOf(linker, item)));
  return item.file === site.file || crateRoots(linker, item.file).some((root) => isInside(linker, site, root));
}
