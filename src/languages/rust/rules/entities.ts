// Small questions about declarations, and the lookups that the rules answer with.

import type { Evidence } from '../../../model/binding.ts';
import { getOrAdd } from '../../../model/collections.ts';
import { type Expr, Meaning, nodeAt } from '../../../model/expression.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  type Match,
  MISSING,
  NO_BINDINGS,
  type TypeBindings,
} from '../../../model/linking.ts';
import { RustFlag, SHARED_SCOPE, sharedName } from '../vocabulary.ts';
import { remember } from './remember.ts';

export const AMBIGUOUS: Lookup = { status: 'unknown', evidence: 'ambiguous' };
export const UNRESOLVED: Lookup = { status: 'unknown', evidence: 'unresolved_import' };
export const UNKNOWN_NAME: Lookup = { status: 'unknown', evidence: 'unknown_name' };
export const UNKNOWN_MEMBER: Lookup = { status: 'unknown', evidence: 'unknown_member' };
export const UNKNOWN_RECEIVER: Lookup = { status: 'unknown', evidence: 'unknown_receiver' };
export const BUILTIN: Lookup = { status: 'external', evidence: 'builtin' };
export const DEPENDENCY: Lookup = { status: 'external', evidence: 'dependency' };
export const EXTERNAL_MEMBER: Lookup = { status: 'external', evidence: 'external_type' };

export function found(entities: readonly Entity[], evidence: Evidence, bindings: TypeBindings = NO_BINDINGS): Lookup {
  if (entities.length === 0) return MISSING;
  return { status: 'found', matches: entities.map((entity) => ({ entity, bindings })), evidence };
}

export function entitiesOf(lookup: Lookup): Entity[] {
  return lookup.status === 'found' ? lookup.matches.map(({ entity }) => entity) : [];
}

/** All that several lookups found, or else the one that leaves the most doubt. */
export function gather(lookups: readonly Lookup[]): Lookup {
  const present = lookups.filter(({ status }) => status !== 'missing');
  const [first = MISSING] = present;
  if (present.length < 2) return first;
  const evidence = present.find((lookup) => lookup.status === 'found')?.evidence;
  if (evidence) return found([...new Set(present.flatMap(entitiesOf))], evidence);
  return present.find(({ status }) => status === 'unknown') ?? first;
}

/** Leaves out the declarations that repeat another for a different `cfg`. */
export function withoutTwins<T extends Pick<Match, 'entity'>>(matches: readonly T[]): readonly T[] {
  if (matches.length < 2) return matches;
  const isFirst = ({ entity }: T): boolean => !(entity.declaration.flags & RustFlag.Twin);
  const firsts = matches.filter(isFirst).map(({ entity }) => entity);
  const repeats = ({ entity: { file, declaration } }: T): boolean =>
    firsts.some((first) => first.file === file && first.declaration.name === declaration.name);
  return matches.filter((match) => isFirst(match) || !repeats(match));
}

/** The one declaration that a lookup found, twins aside. */
export function onlyMatch(lookup: Lookup): Match | undefined {
  const matches = lookup.status === 'found' ? withoutTwins(lookup.matches) : [];
  return matches.length === 1 ? matches[0] : undefined;
}

/** A file's Module is its own parent. */
export function parentOf(linker: Linker, entity: Entity): Entity {
  return linker.entity(entity.file, Math.max(0, entity.declaration.parent));
}

/** The declaration that a Declared node points at. */
export function declaredBy(linker: Linker, file: LinkedFile, expr: Expr | undefined): Entity {
  return linker.entity(file, nodeAt(file.facts, expr ?? 0).detail);
}

/** A name and the aliases that may stand for it anywhere in the project. */
export function spellingsOf(linker: Linker, name: string): readonly string[] {
  return remember(linker, ['spellings', name], () => {
    const names = new Set([name]);
    for (const each of names) {
      for (const alias of linker.shared(SHARED_SCOPE, sharedName.aliasOf(each))) names.add(alias.declaration.name);
    }
    return [...names];
  });
}

const preludeEntities = new WeakMap<Linker, Map<string, Entity | undefined>>();

/** For a declaration of the prelude, which no file of the project can change. */
export function ofPrelude(linker: Linker, key: string, find: () => Entity | undefined): Entity | undefined {
  let known = preludeEntities.get(linker);
  if (!known) {
    known = new Map();
    preludeEntities.set(linker, known);
  }
  return getOrAdd(known, key, find);
}

/** One of the prelude's top-level modules. */
export function preludeModule(linker: Linker, name: string): Entity | undefined {
  return ofPrelude(linker, `::${name}`, () => entitiesOf(linker.builtin(name, Meaning.Type))[0]);
}
