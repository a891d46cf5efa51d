// Simple names of variables, types and packages, in the order that the language searches.
import { Meaning, nodeAt, UNKNOWN } from '../../../model/expression.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  MISSING,
  type NameQuery,
  NO_BINDINGS,
  type Value,
} from '../../../model/linking.ts';
import { foundIn } from '../../../model/lookups.ts';
import { instance } from '../../../model/values.ts';
import { LIBRARY_BASE } from '../prelude/libraries.ts';
import { JAVA_LANG } from '../vocabulary.ts';
import { isOnClassPath } from './build-modules.ts';
import { classMember, selectMember } from './members.ts';
import {
  declaredType,
  foreignType,
  isCapitalized,
  isPlatform,
  isTypeName,
  mayBeInOwnPackage,
  packageMember,
} from './packages.ts';
import { enclosingClasses, entityOf, type Outside, typeOf } from './values.ts';

export const UNKNOWN_NAME: Lookup = { status: 'unknown', evidence: 'unknown_name' };

/** Keeps the more cautious of two answers from places that we cannot see into. */
export function doubtOf(known: Lookup, next: Lookup): Lookup {
  return known.status === 'unknown' || next.status === 'missing' ? known : next;
}

export function lookupName(linker: Linker, { scope, name, meaning }: NameQuery): Lookup {
  if (scope.file.isPrelude) return sketchedName(linker, scope, name);
  const classes = enclosingClasses(linker, scope);
  const variable = meaning & Meaning.Value ? lookupVariable(linker, scope.file, classes, name) : MISSING;
  if (variable.status === 'found') return variable;
  const imported = meaning & Meaning.Value ? importedMember(linker, scope.file, name, meaning) : MISSING;
  if (imported.status !== 'missing') return imported;
  const type = meaning & Meaning.Type ? lookupType(linker, scope.file, classes, name) : MISSING;
  if (type.status !== 'missing') return type;
  if (meaning & Meaning.Namespace && !isCapitalized(name)) {
    const value: Value = { kind: 'scope', name };
    if (variable.status !== 'unknown') return { status: 'value', value };
    const doubtful: Outside = { status: 'unknown', evidence: variable.evidence, value };
    return doubtful;
  }
  if (isTypeName(name, meaning) || (meaning & Meaning.Type && variable.status === 'missing'))
    return undeclaredType(linker, scope.file, classes, name);
  return variable.status === 'missing' ? UNKNOWN_NAME : variable;
}

/** Inside the prelude, every sketched class goes by its simple name. */
function sketchedName(linker: Linker, scope: Entity, name: string): Lookup {
  if (name === LIBRARY_BASE) return foreignType(`library.${name}`, 'dependency');
  const holders = [...enclosingClasses(linker, scope), ...linker.children(linker.entity(scope.file, 0))];
  for (const holder of holders) {
    const [entity] = linker.childrenNamed(holder, name);
    if (entity?.declaration.meaning === Meaning.Type) return foundIn(entity, 'scope');
  }
  return UNKNOWN_NAME;
}

/** A field or member type of the nearest class that has one, or else the doubt that their supertypes leave. */
export function memberInScope(linker: Linker, classes: readonly Entity[], name: string, meaning: number): Lookup {
  let doubt = MISSING;
  for (const type of classes) {
    const found = classMember(linker, type.file, instance(type), name, meaning);
    if (found.status === 'found') {
      return entityOf(found)?.declaration.parent === type.index && entityOf(found)?.file === type.file
        ? { ...found, evidence: 'scope' }
        : found;
    }
    doubt = doubtOf(doubt, found);
  }
  return doubt;
}

function lookupVariable(linker: Linker, file: LinkedFile, classes: readonly Entity[], name: string): Lookup {
  let doubt = memberInScope(linker, classes, name, Meaning.Value);
  if (doubt.status === 'found') return doubt;
  for (const entity of linker.childrenNamed(linker.entity(file, 0), name)) {
    if (entity.declaration.meaning === Meaning.Value) return foundIn(entity, 'scope');
  }
  const imported = importedMember(linker, file, name, Meaning.Value);
  if (imported.status !== 'missing') return imported;
  for (const source of wildcards(linker, file, true)) {
    const found = selectMember(linker, file, source, name, Meaning.Value);
    if (found.status === 'found') return { ...found, evidence: 'import' };
    doubt = doubtOf(doubt, found);
  }
  return doubt;
}

/** A field or member type that `import static` names singly. */
function importedMember(linker: Linker, file: LinkedFile, name: string, meaning: number): Lookup {
  let doubt = MISSING;
  for (const source of staticImports(linker, file, name)) {
    const found = selectMember(linker, file, source, name, meaning);
    if (found.status === 'found') return { ...found, evidence: 'import' };
    doubt = doubtOf(doubt, found);
  }
  return doubt;
}

/** The classes that `import static` takes this name from. */
export function staticImports(linker: Linker, file: LinkedFile, name: string): Value[] {
  return linker.childrenNamed(linker.entity(file, 0), name).flatMap((entity) => {
    const { meaning } = entity.declaration;
    if (!(meaning & Meaning.Callable && meaning & Meaning.Type)) return [];
    const [member = UNKNOWN] = nodeAt(file.facts, linker.inspect(entity).type ?? UNKNOWN).operands;
    return typeOf(linker, file, nodeAt(file.facts, member).operands[0]);
  });
}

/** The packages and classes whose members the file imports on demand. */
export function wildcards(linker: Linker, file: LinkedFile, onlyStatic: boolean): Value[] {
  return (linker.inspect(linker.entity(file, 0)).bases ?? []).flatMap((base) => {
    const { name, operands } = nodeAt(file.facts, base);
    return onlyStatic && name === '' ? [] : typeOf(linker, file, operands[0]);
  });
}

function lookupType(linker: Linker, file: LinkedFile, classes: readonly Entity[], name: string): Lookup {
  const member = memberInScope(linker, classes, name, Meaning.Type);
  if (member.status === 'found') return member;
  for (const entity of linker.childrenNamed(linker.entity(file, 0), name)) {
    const { meaning, kind } = entity.declaration;
    if (meaning !== Meaning.Type) continue;
    return kind === 'Variable'
      ? linker.resolve(file, linker.inspect(entity).type ?? UNKNOWN, meaning)
      : foundIn(entity, 'scope', NO_BINDINGS);
  }
  const named = importedMember(linker, file, name, Meaning.Type);
  if (named.status !== 'missing') return named;
  const neighbour = declaredType(linker, file, file.sharedScope ?? '', name, 'package');
  const home = entityOf(neighbour)?.file;
  if (home ? home.isPrelude || isOnClassPath(linker.project, file, home) : neighbour.status !== 'missing')
    return neighbour;
  // An unrelated module that happens to use the same package hides no import.
  const imported = typeOnDemand(linker, file, name, classes.length > 0);
  return imported.status === 'missing' ? neighbour : imported;
}

/** A name that two wildcards supply does not compile, so they may be searched in any order. */
function typeOnDemand(linker: Linker, file: LinkedFile, name: string, inherited: boolean): Lookup {
  const sources: Value[] = [{ kind: 'scope', name: JAVA_LANG }, ...wildcards(linker, file, false)];
  for (const source of sources) {
    if (source.kind === 'scope') {
      const found = declaredType(linker, file, source.name, name, 'import');
      if (found.status !== 'missing') return found;
    } else if (source.kind === 'object') {
      const own = linker.childrenNamed(source.entity, name).find((each) => each.declaration.meaning === Meaning.Type);
      if (own) return foundIn(own, 'import');
    }
  }
  // Last, and never for a top-level class's header: a file may import the members of its own class.
  for (const source of inherited ? sources : []) {
    const found = source.kind === 'object' ? classMember(linker, file, source, name, Meaning.Type) : MISSING;
    if (found.status === 'found') return { ...found, evidence: 'import' };
  }
  return MISSING;
}

/** External only if every place that could declare it lies outside the project. */
function undeclaredType(linker: Linker, file: LinkedFile, classes: readonly Entity[], name: string): Lookup {
  let doubt = memberInScope(linker, classes, name, Meaning.Type);
  let isOnlyPlatform = doubt.status === 'missing';
  for (const source of wildcards(linker, file, false)) {
    if (source.kind === 'object') continue;
    const found =
      source.kind === 'scope'
        ? packageMember(linker, file, source.name, name, Meaning.Type)
        : selectMember(linker, file, source, name, Meaning.Type);
    doubt = doubtOf(doubt, found);
    isOnlyPlatform &&= source.kind === 'scope' && isPlatform(source.name);
  }
  if (doubt.status !== 'external' || mayBeInOwnPackage(linker, file, name)) return foreignType(name, 'unknown_name');
  return foreignType(name, isOnlyPlatform ? 'builtin' : 'dependency');
}
