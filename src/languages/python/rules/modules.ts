// Modules as values: submodules, namespace packages, star imports and the standard library.
import { at } from '../../../model/collections.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  MISSING,
  type ModuleTarget,
  type Value,
} from '../../../model/linking.ts';
import { directoryOf } from '../../../model/paths.ts';
import { isPackageFile, locateIn, locateModule, type ModuleLocation } from '../modules/module-paths.ts';
import { canonicalName } from '../standard-library.ts';
import { Access, IMPLEMENTATION, SEARCH_PATH_HINTS, STAR_IMPORTS } from '../vocabulary.ts';
import { OPAQUE_CLASS } from './prelude.ts';

// A scope value is a standard module or a namespace package. Its name says which, and where.
const LIBRARY = 'library:';
const NAMESPACE = 'namespace:';
const SKETCHED_SUBMODULES = new Set(['os.path', 'collections.abc', 'concurrent.futures']);
const CLASS_NAME = /^_?[A-Z].*[a-z]/;
const DEPENDENCY: Lookup = { status: 'external', evidence: 'dependency' };
const UNRESOLVED: Lookup = { status: 'unknown', evidence: 'unresolved_import' };

export function resolveModule(specifier: string, from: LinkedFile, linker: Linker): ModuleTarget {
  if (specifier === IMPLEMENTATION) {
    const path = from.path.slice(0, -1);
    return linker.project.hasFile(path) ? { kind: 'file', path } : { kind: 'unresolved' };
  }
  const isScript = (linker.entity(from, 0).declaration.flags & Flag.EntryPoint) !== 0;
  const addedFolders = linker.attribute(from, SEARCH_PATH_HINTS)?.split('/');
  const location = locateModule(specifier, { path: from.path, isScript, addedFolders }, linker.project);
  return location.kind === 'namespace' ? { kind: 'scope', name: namespaceName(location.directories) } : location;
}

export function libraryModule(name: string, linker: Linker): Lookup {
  const opaque = linker.builtin(OPAQUE_CLASS, Access.Value);
  const via = opaque.status === 'found' ? at(opaque.matches, 0).entity : undefined;
  return { status: 'value', value: { kind: 'scope', name: LIBRARY + canonicalName(name) }, via };
}

export function scopeMember(scope: string, name: string, linker: Linker): Lookup {
  if (scope.startsWith(LIBRARY)) return libraryMember(scope.slice(LIBRARY.length), name, linker);
  const directories = scope.slice(NAMESPACE.length).split('\0');
  const found = lookupOf(locateIn(directories, name, linker.project), linker);
  if (found) return found;
  // A folder of data or configuration does not hide an installed package of its name.
  const holdsCode = directories.some((each) => linker.project.firstIn(each, (path) => path.endsWith('.py')));
  return holdsCode ? UNRESOLVED : DEPENDENCY;
}

/** `from module import name`. A package's own `from . import name` means the submodule, not the name it binds. */
export function importedMember(module: Value, name: string, from: LinkedFile, linker: Linker): Lookup {
  const entity = fileModuleOf(module);
  const isBound = entity && entity.file !== from && linker.childrenNamed(entity, name).length > 0;
  const found = entity && !isBound ? undeclaredMember(entity, name, linker) : MISSING;
  return found.status === 'missing' ? linker.member(module, name, Access.Value) : found;
}

/** A submodule, or a name that a star import brings. */
export function undeclaredMember(module: Entity, name: string, linker: Linker): Lookup {
  const [stars] = linker.childrenNamed(module, STAR_IMPORTS);
  const { path } = module.file;
  const submodule = isPackageFile(path) && lookupOf(locateIn([directoryOf(path)], name, linker.project), linker);
  if (!stars) return submodule || MISSING;
  if (!submodule) return linker.inScope(stars, name, Access.Value);
  // After `from .parse import *`, the function `parse` hides its module.
  const hasNamesake = submodule.status === 'found' && linker.childrenNamed(at(submodule.matches, 0).entity, name)[0];
  const starred = hasNamesake ? linker.inScope(stars, name, Access.Value) : MISSING;
  return starred.status === 'found' ? starred : submodule;
}

export function fileModuleOf(value: Value): Entity | undefined {
  return value.kind === 'object' && value.entity.index === 0 ? value.entity : undefined;
}

function libraryMember(module: string, name: string, linker: Linker): Lookup {
  if (SKETCHED_SUBMODULES.has(`${module}.${name}`)) return libraryModule(`${module}.${name}`, linker);
  const sketchedAs = module === 'builtins' ? name : `${module.replaceAll('.', '_')}__${name}`;
  let found = linker.builtin(sketchedAs, Access.Value);
  // The standard library keeps to its naming convention, so calling such a name never gives a project's object.
  if (found.status !== 'found' && CLASS_NAME.test(name)) found = linker.builtin(OPAQUE_CLASS, Access.Value);
  return found.status === 'found' ? { ...found, evidence: 'import' } : DEPENDENCY;
}

function lookupOf(location: ModuleLocation, linker: Linker): Lookup | undefined {
  if (location.kind === 'namespace') {
    return { status: 'value', value: { kind: 'scope', name: namespaceName(location.directories) } };
  }
  if (location.kind !== 'file') return undefined;
  const file = linker.file(location.path);
  return file ? linker.select([linker.entity(file, 0)], Access.Value, 'import') : UNRESOLVED;
}

function namespaceName(directories: readonly string[]): string {
  return NAMESPACE + directories.join('\0');
}
