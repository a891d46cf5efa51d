// Finds the declarations that a name refers to, among those that the file can see.
import { at, uniqueBy } from '../../../model/collections.ts';
import { Meaning } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  MISSING,
  type NameQuery,
} from '../../../model/linking.ts';
import { valued } from '../../../model/lookups.ts';
import { IS_CPP, Own, PROJECT_SCOPE, SharedName, TAG, Wanted } from '../terms.ts';
import { definitionsOf, withDefinedTypes } from './definitions.ts';
import {
  AMBIGUOUS,
  DEPENDENCY,
  found,
  has,
  isFunction,
  isRecord,
  namespaceOf,
  preferring,
  UNKNOWN_NAME,
} from './entities.ts';
import { declaredIn, GLOBAL, type Ranks, ranksWithin, surroundingsOf } from './scopes.ts';
import { isStandardName } from './standard.ts';
import { alwaysSees, closureOf, contextsOf, isSource, sees } from './visibility.ts';

interface Search {
  file: LinkedFile;
  name: string;
  meaning: number;
  ranks: Ranks;
  /** Whose macros may apply. */
  macros: 'all' | 'others' | 'none';
}

export function isCpp(linker: Linker, file: LinkedFile): boolean {
  return linker.attribute(file, IS_CPP) !== undefined;
}

/** In C++, and in the C headers that it includes, a tag is also an ordinary type name. */
function widened(meaning: number): number {
  return meaning & Meaning.Type ? meaning | TAG : meaning;
}

export function lookupName(
  linker: Linker,
  { scope, name, meaning }: NameQuery,
  macros: Search['macros'] = 'all',
): Lookup {
  const { file } = scope;
  const cpp = meaning !== Wanted.macro && isCpp(linker, file);
  const { classes, ranks, isOpaque } = cpp ? surroundingsOf(linker, scope) : GLOBAL;
  let isSure = !isOpaque;
  for (const type of classes) {
    const member = inClass(linker, type, name, meaning);
    if (member.status === 'found' || (member.status === 'unknown' && member.evidence === 'ambiguous')) return member;
    isSure &&= member.status !== 'unknown';
  }
  const search = { file, name, meaning: cpp || !isSource(file.path) ? widened(meaning) : meaning, ranks, macros };
  const lookup = inNamespaces(linker, search);
  if (lookup.status !== 'missing') return lookup;
  const isCalledOrTag = meaning === Wanted.callee || (meaning === Wanted.tag && !cpp);
  return isSure && isCalledOrTag && isOutsideProject(linker, file, name) ? DEPENDENCY : UNKNOWN_NAME;
}

function inClass(linker: Linker, type: Entity, name: string, meaning: number): Lookup {
  if (type.declaration.name === name && meaning & (Meaning.Type | TAG)) return found([type], 'scope');
  const member = linker.inScope(type, name, widened(meaning));
  if (member.status === 'found' || !(meaning & Meaning.Type)) return member;
  // A base's own name is inherited too, whatever its namespace.
  for (const { value } of linker.ancestors(type)) {
    if (value.kind === 'object' && value.entity.declaration.name === name) return found([value.entity], 'scope');
  }
  return member;
}

/** No header or other source file declares it, and this file is compiled by itself. */
function isOutsideProject(linker: Linker, file: LinkedFile, name: string): boolean {
  return (
    isSource(file.path) &&
    linker.shared(PROJECT_SCOPE, name).every((each) => each.file.isPrelude) &&
    contextsOf(linker, file).length === 0
  );
}

/** `namespace::name` */
export function lookupInNamespace(
  linker: Linker,
  file: LinkedFile,
  namespace: string,
  name: string,
  meaning: number,
): Lookup {
  const search: Search = {
    file,
    name,
    meaning: widened(meaning),
    ranks: ranksWithin(linker, file, namespace),
    macros: 'none',
  };
  const lookup = inNamespaces(linker, search);
  if (lookup.status !== 'missing') return lookup;
  const [outermost = '', ...rest] = namespace.split('.');
  if (outermost === 'std') return { status: 'external', evidence: 'builtin' };
  const isOpenedByMacro = linker
    .shared(PROJECT_SCOPE, outermost)
    .some((each) => has(each, Own.Generated) && each.declaration.kind === 'Module');
  if (isOpenedByMacro) return lookupInNamespace(linker, file, rest.join('.'), name, meaning);
  return namespace === '' && meaning === Wanted.callee && isOutsideProject(linker, file, name)
    ? DEPENDENCY
    : UNKNOWN_NAME;
}

/** The functions of this name in the given namespaces, for lookup by the types of a call's arguments. */
export function functionsIn(
  linker: Linker,
  file: LinkedFile,
  name: string,
  namespaces: () => ReadonlySet<string>,
  known: readonly Entity[],
): Entity[] {
  const others = visibleTo(linker, file, name).filter((each) => isFunction(each) && !known.includes(each));
  const wanted = others.length > 0 ? namespaces() : undefined;
  return others.filter((each) => wanted?.has(namespaceOf(each)));
}

function visibleTo(linker: Linker, file: LinkedFile, name: string): Entity[] {
  const visible = declaredIn(linker, file, name);
  const closure = closureOf(linker, file.path);
  const shared = isCpp(linker, file)
    ? linker.shared(PROJECT_SCOPE, name)
    : linker.sharedAmong(PROJECT_SCOPE, name, (path) => path === file.path || closure.has(path));
  for (const each of shared) {
    const isSeen = each.file === file ? !visible.includes(each) : each.file.isPrelude || closure.has(each.file.path);
    // A namespace needs no include to tell it from another, since all of one name are the same.
    if (isSeen || (each.file !== file && each.declaration.kind === 'Module')) visible.push(each);
  }
  for (const path of [...closure.sources].sort()) {
    const source = path === file.path ? undefined : linker.file(path);
    if (source) visible.push(...declaredIn(linker, source, name).filter((each) => !visible.includes(each)));
  }
  return visible;
}

function inNamespaces(linker: Linker, search: Search): Lookup {
  const { file, name, meaning } = search;
  if (search.ranks === GLOBAL.ranks) {
    // C has no overloads, so the file's own definition settles it.
    const own = nearest(search, declaredIn(linker, file, name));
    if (
      own.length > 0 &&
      own.every((each) => !has(each, Own.Forward | Own.Default) && each.declaration.meaning & meaning)
    )
      return settle(linker, search, own);
  }
  let candidates = nearest(search, visibleTo(linker, file, name));
  if (candidates.length === 0) candidates = fromContext(linker, search);
  if (candidates.length === 0 && meaning & TAG) candidates = behindForwardTag(linker, search);
  return candidates.length === 0 ? MISSING : settle(linker, search, candidates);
}

/** The macros among `entities`, and the other declarations of the best-ranked namespace. */
function nearest({ file, meaning, ranks, macros }: Search, entities: readonly Entity[]): readonly Entity[] {
  let best = 0;
  const ranked = entities.filter((entity) => {
    if (has(entity, Own.Variant)) return false;
    if (entity.declaration.kind === 'Macro') return macros === 'all' || (macros === 'others' && entity.file !== file);
    const rank = entity.declaration.meaning & meaning ? ranks.get(namespaceOf(entity)) : undefined;
    best = Math.max(best, rank ?? 0);
    return rank !== undefined;
  });
  return best === 0
    ? ranked
    : ranked.filter((entity) => entity.declaration.kind === 'Macro' || ranks.get(namespaceOf(entity)) === best);
}

/** A header or an included source file may rely on what its includers have declared. */
function fromContext(linker: Linker, search: Search): readonly Entity[] {
  const { file, name } = search;
  if (isSource(file.path)) {
    return nearest(search, [
      ...new Set(contextsOf(linker, file).flatMap((context) => visibleTo(linker, context, name))),
    ]);
  }
  const possible = nearest(search, linker.shared(PROJECT_SCOPE, name));
  if (possible.length === 0) return possible;
  const contexts = contextsOf(linker, file);
  const inHeaders = possible.filter((each) => !isSource(each.file.path));
  const seen = inHeaders.filter((each) => contexts.some((context) => sees(linker, context, each.file)));
  if (seen.length > 0) return seen;
  // Any file may see a popular header, so this is evidence only if there is one candidate.
  const [only, other] = inHeaders.length > 0 ? inHeaders : possible;
  return only && !other && !isStandardName(name) && sees(linker, only.file, file) ? [only] : [];
}

/** A struct that is defined out of sight, but that this file or one of its headers has declared. */
function behindForwardTag(linker: Linker, { file, name }: Search): readonly Entity[] {
  const key = SharedName.forwardTag(name);
  const closure = closureOf(linker, file.path);
  const included = linker.sharedAmong(PROJECT_SCOPE, key, (path) => closure.has(path));
  const forward = [...declaredIn(linker, file, key), ...included].find((each) => sees(linker, file, each.file));
  return forward && linker.shared(PROJECT_SCOPE, name).some(isRecord) ? definitionsOf(linker, forward) : [];
}

function settle(linker: Linker, search: Search, candidates: readonly Entity[]): Lookup {
  const chosen = candidates.length === 1 ? candidates : chooseKind(linker, search, candidates);
  const first = chosen?.[0];
  if (!first) return AMBIGUOUS;
  const { kind, qualifier, flags } = first.declaration;
  if (kind === 'Module') return valued({ kind: 'scope', name: qualifier ?? '' });
  // A renaming with nothing in the project to rename is aimed at the system. Other configurations use the system's own.
  const isStandIn =
    isStandardName(search.name) || (first.declaration.meaning !== Meaning.Macro && has(first, Own.Renaming));
  if (
    isStandIn &&
    search.meaning !== Wanted.macro &&
    chosen.every((each) => has(each, Own.Conditional) || !alwaysSees(linker, search.file, each.file))
  )
    return AMBIGUOUS;
  const evidence = first.file === search.file ? 'scope' : 'import';
  if (chosen.length === 1 && !(flags & (Flag.Alias | Own.Forward))) return found(chosen, evidence);
  const lookup = withDefinedTypes(linker, linker.select(chosen, Meaning.Any, evidence), search.file);
  if (lookup.status !== 'found' || lookup.matches.length < 2) return lookup;
  const entities = uniqueBy(lookup.matches, ({ entity }) => entity).map(({ entity }) => entity);
  return entities.length === 1 || areCompatible(linker, entities) ? found(entities, evidence) : AMBIGUOUS;
}

/** Decides between macros, tags and other names. Undefined when that depends on the configuration. */
function chooseKind(
  linker: Linker,
  { file, meaning }: Search,
  candidates: readonly Entity[],
): readonly Entity[] | undefined {
  const macros = preferring(
    candidates.filter(({ declaration }) => declaration.kind === 'Macro'),
    (each) => !has(each, Own.Default),
  );
  const others = candidates.filter(({ declaration }) => declaration.kind !== 'Macro');
  if (others.length === 0) return macros;
  const expanding = macros.filter((macro) => {
    if (macro.declaration.meaning === Meaning.Macro) return meaning & Meaning.Macro;
    // A renaming applies to the declaration along with its uses, unless the two are alternatives.
    const isAlternative = others.some((each) => each.file === macro.file && has(each, Own.Conditional));
    return (
      (isAlternative || !has(macro, Own.Renaming)) && others.every(({ declaration }) => declaration.kind !== 'Module')
    );
  });
  if (expanding.length > 0) {
    const isCertain = expanding.every((each) => !has(each, Own.Conditional) && alwaysSees(linker, file, each.file));
    return isCertain ? expanding : undefined;
  }
  return preferring(others, ({ declaration }) => declaration.meaning !== TAG);
}

/** Overloads and redeclarations go on together. Rival types or macros do not, unless they come to the same. */
function areCompatible(linker: Linker, entities: readonly Entity[]): boolean {
  if (entities.every((each) => isFunction(each) || each.declaration.kind === 'Variable')) {
    return entities.filter((each) => !isFunction(each) && !has(each, Own.Forward)).length < 2;
  }
  const types = entities.map((each) => linker.instanceOf(linker.valueOf(found([each], 'scope'))));
  const first = at(types, 0);
  return first.kind === 'object' && types.every((type) => type.kind === 'object' && type.entity === first.entity);
}
