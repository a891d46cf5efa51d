// Which declaration `value.name()` and `Type::name` mean, in the order in which the compiler tries them.
// For a trait's item this is the trait's declaration, with `Self` bound; see dispatch.ts for its impl.

import { Meaning } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import { type Entity, type Linker, type Lookup, type Match, NO_BINDINGS, type Value } from '../../../model/linking.ts';
import { parameterType } from '../../../model/signature.ts';
import { instance } from '../../../model/values.ts';
import { hasUnlistedMethod } from '../prelude/unlisted.ts';
import { RustFlag, SHARED_SCOPE, sharedName } from '../vocabulary.ts';
import { boundsOf, withSelf } from './bounds.ts';
import { AMBIGUOUS, EXTERNAL_MEMBER, parentOf, spellingsOf, UNKNOWN_MEMBER, UNKNOWN_RECEIVER } from './entities.ts';
import { applyImpl, derives, Fit, headOf, implsOf, membersFiledUnder, traitOf } from './impls.ts';
import { isVisible } from './module-tree.ts';
import { autoderef, normalize } from './projections.ts';
import { remember } from './remember.ts';
import { isSpelledInScope, isTraitUsable, traitSpelling } from './trait-scope.ts';
import {
  builtin,
  builtinName,
  firstArgument,
  isAbstract,
  isProjection,
  isReference,
  isTraitView,
  typeOf,
} from './types.ts';

export interface Search {
  linker: Linker;
  site: Entity;
  name: string;
  meaning: number;
  /** The items of this name in the traits that are in scope. */
  traitItems: readonly Entity[];
  /** The external trait that the path names, as it is spelled there. */
  traitName?: string;
}

interface Candidate extends Match {
  fit: number;
}

type Accepts = (member: Entity) => boolean;
/** A type to try as `Self`, and the members that would take the receiver then. */
type Attempt = [Value, Accepts];

const RECEIVER_FORMS = Flag.Static | RustFlag.TakesReference | RustFlag.TakesMutable | RustFlag.TakesPointer;
const takes =
  (form: number): Accepts =>
  ({ declaration: { kind, flags } }) =>
    kind === 'Method' && (flags & RECEIVER_FORMS) === form;
const BY_VALUE = takes(0);
const BY_REFERENCE = takes(RustFlag.TakesReference);
const BY_MUTABLE = takes(RustFlag.TakesMutable);
const BY_POINTER = takes(RustFlag.TakesPointer);

export function searchFor(linker: Linker, site: Entity, name: string, meaning: number): Search {
  const declared = remember(linker, ['trait items', name], () =>
    linker.shared(SHARED_SCOPE, sharedName.traitItem(name)),
  );
  const isUsable = (item: Entity): boolean =>
    meaning === Meaning.Type || isTraitUsable(linker, parentOf(linker, item), site);
  const traitItems = declared.filter((item) => item.declaration.meaning & meaning && isUsable(item));
  return { linker, site, name, meaning, traitItems };
}

function isExternalTraitUsable({ linker, site, meaning, traitName }: Search, impl: Entity): boolean {
  const spelled = traitSpelling(linker, impl);
  if (traitName !== undefined)
    return spellingsOf(linker, spelled).includes(traitName) || spellingsOf(linker, traitName).includes(spelled);
  return meaning === Meaning.Type || isSpelledInScope(linker, spelled, site);
}

export function findMethod(search: Search, receiver: Value): Lookup {
  const { linker } = search;
  const doubtful: Candidate[] = [];
  const steps: Value[] = [];
  for (const step of autoderef(linker, receiver)) {
    const referent = isReference(step) ? normalize(linker, firstArgument(step)) : undefined;
    const innermost = referent ?? step;
    if (innermost.kind === 'unknown' || innermost.kind === 'nothing') return UNKNOWN_RECEIVER;
    if (innermost.kind === 'external') return onExternal(search, doubtful);
    const filed = membersFiledUnder(linker, headOf(innermost), search.name);
    if (mayBeInherent(search, filed, innermost)) return AMBIGUOUS;
    const pointer = builtinName(steps.at(-1) ?? step) ?? '';
    steps.push(step);
    if (filed.length === 0 && search.traitItems.length === 0 && !isAbstract(innermost)) continue;
    // The receiver as it is, then borrowed, then borrowed mutably.
    const asItIs: Attempt[] = [[step, BY_VALUE]];
    if (referent) asItIs.push([referent, builtinName(step) === 'Mutable' ? BY_MUTABLE : BY_REFERENCE]);
    const attempt = (attempts: Attempt[]): Lookup | undefined =>
      settle(candidatesAmong(search, filed, attempts), doubtful);
    const borrowed = (accepts: Accepts, reference: string): Attempt[] => [
      [step, accepts],
      [builtin(linker, reference, step), BY_VALUE],
    ];
    const isPointee = steps.length > 1 && /^(?:Pin|Box|Rc|Arc)$/.test(pointer);
    const lookup =
      (isPointee ? attempt([[step, (member) => takesPointer(linker, member, pointer)]]) : undefined) ??
      attempt(asItIs) ??
      attempt(borrowed(BY_REFERENCE, 'Reference')) ??
      attempt(borrowed(BY_MUTABLE, 'Mutable'));
    if (lookup) return lookup;
  }
  return lastResort(search, steps, doubtful);
}

function takesPointer(linker: Linker, method: Entity, pointer: string): boolean {
  const signature = BY_POINTER(method) ? typeOf(linker, method.file, linker.inspect(method).type) : undefined;
  return signature?.kind === 'function' && headOf(parameterType(linker, signature, 0)) === pointer;
}

export function findAssociated(search: Search, given: Value, skipsInherent = false): Lookup {
  const type = normalize(search.linker, given);
  if (type.kind === 'unknown' || type.kind === 'nothing') return UNKNOWN_RECEIVER;
  if (type.kind === 'external') return onExternal(search, []);
  const filed = membersFiledUnder(search.linker, headOf(type), search.name);
  if (!skipsInherent && mayBeInherent(search, filed, type)) return AMBIGUOUS;
  const doubtful: Candidate[] = [];
  const accepts: Accepts = ({ declaration }) => (declaration.meaning & search.meaning) !== 0;
  const candidates = skipsInherent
    ? fromTraits(search, filed, type, accepts)
    : candidatesAmong(search, filed, [[type, accepts]]);
  return settle(candidates, doubtful) ?? lastResort(search, [type], doubtful);
}

/** Whether a standard type may have a method that the prelude leaves out, and that would win over a project trait's. */
function mayBeInherent(search: Search, filed: readonly Entity[], type: Value): boolean {
  if (search.traitItems.every(({ file }) => file.isPrelude)) return false;
  const name = isAbstract(type) ? undefined : builtinName(type);
  return (
    name !== undefined &&
    hasUnlistedMethod(name, search.name) &&
    inherentOf(search, filed, type, () => true).length === 0
  );
}

function candidatesAmong(search: Search, filed: readonly Entity[], attempts: readonly Attempt[]): Candidate[] {
  const inherent = attempts.flatMap(([type, accepts]) => inherentOf(search, filed, type, accepts));
  return inherent.length > 0
    ? inherent
    : attempts.flatMap(([type, accepts]) => fromTraits(search, filed, type, accepts));
}

/** The members of inherent impls, and of an abstract type's bounds. Neither needs a trait in scope. */
function inherentOf(
  { linker, site, name }: Search,
  filed: readonly Entity[],
  type: Value,
  accepts: Accepts,
): Candidate[] {
  if (isReference(type)) return [];
  const candidates: Candidate[] = [];
  for (const entity of filed) {
    if (!accepts(entity) || linker.inspect(entity).interfaces?.length) continue;
    const applied = applyImpl(linker, parentOf(linker, entity), type);
    if (applied && isVisible(linker, entity, site))
      candidates.push({ entity, bindings: applied.bindings, fit: Fit.Yes });
  }
  for (const bound of isAbstract(type) ? boundsOf(linker, type) : []) {
    if (!isTraitView(bound)) continue;
    for (const entity of linker.childrenNamed(bound.entity, name).filter(accepts)) {
      // The same trait with other arguments: they are then left to be inferred.
      const earlier = candidates.find((candidate) => candidate.entity === entity);
      if (earlier) earlier.bindings = withSelf(linker, instance(bound.entity), type);
      else candidates.push({ entity, bindings: withSelf(linker, bound, type), fit: Fit.Yes });
    }
  }
  return candidates;
}

function fromTraits(search: Search, filed: readonly Entity[], type: Value, accepts: Accepts): Candidate[] {
  const { linker, name } = search;
  const candidates: Candidate[] = [];
  for (const entity of search.traitItems) {
    if (!accepts(entity)) continue;
    const trait = parentOf(linker, entity);
    const fits = derives(linker, type, trait) ? [Fit.Yes] : implsOf(linker, type, trait).map(({ fit }) => fit);
    if (fits.length > 0)
      candidates.push({ entity, bindings: withSelf(linker, instance(trait), type), fit: Math.max(...fits) });
  }
  // Of an external trait we see only what the impl defines.
  for (const entity of filed) {
    if (!accepts(entity) || !linker.inspect(entity).interfaces?.length) continue;
    const impl = parentOf(linker, entity);
    const trait = traitOf(linker, impl);
    if (trait && (!trait.file.isPrelude || linker.childrenNamed(trait, name).length > 0)) continue;
    if (!(trait ? isTraitUsable(linker, trait, search.site) : isExternalTraitUsable(search, impl))) continue;
    const applied = applyImpl(linker, impl, type, NO_BINDINGS);
    if (applied) candidates.push({ entity, bindings: applied.bindings, fit: applied.fit });
  }
  return candidates;
}

/** The answer, if a candidate surely applies. Those that may not apply are kept in `doubtful`. */
function settle(candidates: readonly Candidate[], doubtful: Candidate[]): Lookup | undefined {
  const sure = candidates.filter(({ fit }) => fit === Fit.Yes);
  if (sure.length === 0) {
    doubtful.push(...candidates);
    return undefined;
  }
  // Had two traits applied, the code would not compile; the prelude's blanket impls are the broader guess.
  const ours = sure.filter(({ entity }) => !entity.file.isPrelude);
  const matches = ours.length > 0 ? ours : sure.slice(0, 1);
  const rival = doubtful.find(({ fit }) => fit === Fit.Maybe);
  if (!rival) return { status: 'found', matches, evidence: 'receiver_type' };
  const isSameItem = matches.every(({ entity }) => entity === rival.entity);
  return isSameItem ? { status: 'found', matches: [rival], evidence: 'receiver_type' } : AMBIGUOUS;
}

/** An external type's own methods come first, and we do not know them. */
function onExternal({ traitItems }: Search, doubtful: readonly Candidate[]): Lookup {
  const mayBeOurs = [...traitItems, ...doubtful.map(({ entity }) => entity)].some(({ file }) => !file.isPrelude);
  return mayBeOurs ? AMBIGUOUS : EXTERNAL_MEMBER;
}

function lastResort({ linker, traitItems }: Search, steps: readonly Value[], doubtful: readonly Candidate[]): Lookup {
  const isOpaque = (bound: Value): boolean =>
    bound.kind === 'unknown' || (isTraitView(bound) && !bound.entity.file.isPrelude);
  const isStandard = (step: Value): boolean =>
    isAbstract(step)
      ? !isProjection(step) && !boundsOf(linker, step).some(isOpaque)
      : step.kind !== 'object' || step.entity.file.isPrelude;
  const best = doubtful.find(({ fit }) => fit === Fit.Maybe) ?? doubtful[0];
  const rivals = doubtful.filter(
    ({ entity, fit }) => entity !== best?.entity && (fit === best?.fit || !entity.file.isPrelude),
  );
  if (best && rivals.length === 0) {
    // A standard trait that merely seems absent must not hide a project trait whose impl a macro wrote.
    const isContested = best.entity.file.isPrelude && traitItems.some(({ file }) => !file.isPrelude);
    if (!isContested) return { status: 'found', matches: [best], evidence: 'receiver_type' };
  }
  const isOurs = [...traitItems, ...doubtful.map(({ entity }) => entity)].some(({ file }) => !file.isPrelude);
  return !isOurs && steps.every(isStandard) ? EXTERNAL_MEMBER : UNKNOWN_MEMBER;
}
