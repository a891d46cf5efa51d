// Finding the impls that apply to a type.

import { append } from '../../../model/collections.ts';
import { UNKNOWN } from '../../../model/expression.ts';
import {
  type Entity,
  type Linker,
  NO_BINDINGS,
  type ObjectValue,
  type TypeBindings,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { substitute } from '../../../model/values.ts';
import { FUNCTION_HEAD, IMPL, SHARED_SCOPE, sharedName, TUPLE_HEAD } from '../vocabulary.ts';
import { boundsOf, viewsOf, writtenBounds } from './bounds.ts';
import { parentOf, spellingsOf } from './entities.ts';
import { learnFromBounds } from './inference.ts';
import { normalize } from './projections.ts';
import { remember } from './remember.ts';
import {
  builtinName,
  firstArgument,
  headEntity,
  isAbstract,
  isReference,
  isTraitView,
  merge,
  typeOf,
} from './types.ts';

/** How well an impl is known to apply. */
export const Fit = {
  No: 0,
  /** It needs a standard trait of which we see no impl, but the prelude and derive macros hide many. */
  Unlisted: 1,
  Maybe: 2,
  Yes: 3,
} as const;

export interface Applied {
  impl: Entity;
  /** What the impl's type parameters stand for. */
  bindings: Map<Entity, Value>;
  fit: number;
}

const MAX_BOUND_DEPTH = 4;
/** A literal's type is left to later code, so it may be any of these. */
const LITERAL_HEADS = new Map<string | undefined, string[]>([
  ['IntegerLiteral', 'i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize'.split(' ')],
  ['FloatLiteral', ['f32', 'f64']],
]);

/** The name that a type's impls are filed under. */
export function headOf(type: Value): string | undefined {
  let inner = type;
  while (isReference(inner)) inner = firstArgument(inner);
  if (inner.kind === 'intersection') inner = inner.parts[0] ?? UNKNOWN_VALUE;
  if (inner.kind === 'object') return inner.entity.declaration.name;
  return inner.kind === 'list' ? TUPLE_HEAD : inner.kind === 'function' ? FUNCTION_HEAD : undefined;
}

/** The members of a name in all impls whose type is spelled like `type`. */
export function membersFiledUnder(linker: Linker, head: string | undefined, name: string): readonly Entity[] {
  if (head === undefined) return [];
  return remember(linker, ['members', head, name], () =>
    spellingsOf(linker, head).flatMap((spelling) => linker.shared(SHARED_SCOPE, sharedName.member(spelling, name))),
  );
}

/** The trait that an impl is for, unless it is external or the impl is inherent. */
export function traitOf(linker: Linker, impl: Entity): Entity | undefined {
  return headEntity(linker, impl.file, linker.inspect(impl).interfaces?.[0] ?? UNKNOWN);
}

export function membersOfImpl(linker: Linker, impl: Entity, name: string, meaning: number): Entity[] {
  const head = impl.declaration.sharedAs?.slice(0, -IMPL.length - 1) ?? '';
  return linker
    .shared(SHARED_SCOPE, sharedName.member(head, name))
    .filter((member) => member.declaration.meaning & meaning && parentOf(linker, member) === impl);
}

function filedImpls(linker: Linker, head: string | undefined, trait: Entity): readonly Entity[] {
  if (head === undefined) return [];
  const byTrait = remember(linker, ['impls', head], () => {
    const impls = new Map<Entity | undefined, Entity[]>();
    for (const impl of membersFiledUnder(linker, head, IMPL)) append(impls, traitOf(linker, impl), impl);
    return impls;
  });
  return byTrait?.get(trait) ?? [];
}

function blanketImpls(linker: Linker, trait: Entity): Entity[] {
  return spellingsOf(linker, trait.declaration.name).flatMap((name) =>
    filedImpls(linker, sharedName.blanket(name), trait),
  );
}

/** The impls of a trait that may apply. `traitArguments` may have holes, or be empty. */
export function implsOf(
  linker: Linker,
  type: Value,
  trait: Entity,
  traitArguments = NO_BINDINGS,
  depth = 0,
): Applied[] {
  const apply = (impls: readonly Entity[]): Applied[] =>
    impls.flatMap((impl) => applyImpl(linker, impl, type, traitArguments, depth) ?? []);
  const head = headOf(type);
  const heads = LITERAL_HEADS.get(head) ?? [head];
  const direct = apply(heads.flatMap((each) => filedImpls(linker, each, trait)));
  // Impls cannot overlap, so a blanket impl can only be for other arguments of the trait.
  const isSettled = direct.some(({ fit }) => fit === Fit.Yes) && parametersOf(linker, trait).length === 1;
  return isSettled ? direct : [...direct, ...apply(blanketImpls(linker, trait))];
}

export function applyImpl(
  linker: Linker,
  impl: Entity,
  type: Value,
  traitArguments = NO_BINDINGS,
  depth = 0,
): Applied | undefined {
  const declaration = linker.inspect(impl);
  const parameters = parametersOf(linker, impl);
  const bindings = new Map(parameters.map((parameter) => [parameter, UNKNOWN_VALUE]));
  const own = typeOf(linker, impl.file, declaration.type);
  // An impl whose type we cannot resolve shares no more than a spelling with this one.
  if (own.kind === 'unknown' || own.kind === 'external') return undefined;
  let fit = match(linker, own, type, bindings);
  if (fit !== Fit.No && traitArguments.size > 0) {
    const view = typeOf(linker, impl.file, declaration.interfaces?.[0]);
    for (const [parameter, pattern] of view.kind === 'object' ? view.bindings : []) {
      const argument = traitArguments.get(parameter);
      if (argument) fit = Math.min(fit, match(linker, pattern, argument, bindings));
    }
  }
  if (fit === Fit.No) return undefined;
  if (parameters.length > 0 && depth < MAX_BOUND_DEPTH) {
    learnFromBounds(linker, bindings, depth + 1);
    // Code that compiles meets the bounds of a project type's impl, unless the trait's arguments select another.
    const isOurs = own.kind === 'object' && !own.entity.file.isPrelude;
    if (!isOurs) fit = Math.min(fit, boundsFit(linker, bindings, depth + 1));
    else if (traitArguments.size > 1)
      fit = Math.min(fit, Math.max(Fit.Unlisted, boundsFit(linker, bindings, depth + 1)));
  }
  return fit === Fit.No ? undefined : { impl, bindings, fit };
}

function boundsFit(linker: Linker, bindings: TypeBindings, depth: number): number {
  let fit: number = Fit.Yes;
  for (const [parameter, actual] of bindings) {
    for (const bound of writtenBounds(linker, parameter, false)) {
      const needed = substitute(typeOf(linker, parameter.file, bound), bindings);
      fit = Math.min(fit, satisfies(linker, normalize(linker, actual, depth), needed, depth));
      if (fit === Fit.No) return fit;
    }
  }
  return fit;
}

/** Whether a type derives a standard trait. */
export function derives(linker: Linker, type: Value, trait: Entity): boolean {
  if (type.kind !== 'object' || !trait.file.isPrelude || isAbstract(type)) return false;
  const { entity } = type;
  return (
    linker.inspect(entity).interfaces?.some((derived) => headEntity(linker, entity.file, derived) === trait) ?? false
  );
}

function satisfies(linker: Linker, type: Value, bound: Value, depth: number): number {
  if (type.kind === 'unknown' || type.kind === 'external') return Fit.Maybe;
  if (bound.kind === 'function') {
    const isCallable = (isAbstract(type) ? boundsOf(linker, type) : [type]).some(({ kind }) => kind === 'function');
    return isCallable ? Fit.Yes : isReference(type) || builtinName(type) === 'Box' ? Fit.Unlisted : Fit.No;
  }
  if (!isTraitView(bound)) return Fit.Maybe;
  const trait = bound.entity;
  if (derives(linker, type, trait) || (isAbstract(type) && viewsOf(linker, type, trait).length > 0)) return Fit.Yes;
  const fits = implsOf(linker, type, trait, bound.bindings, depth).map(({ fit }) => fit);
  return Math.max(trait.file.isPrelude ? Fit.Unlisted : Fit.No, ...fits);
}

/** Lays an impl's type over an actual one, and fills in the parameters that `bindings` has. */
export function match(linker: Linker, written: Value, given: Value, bindings: Map<Entity, Value>, depth = 0): number {
  const actual = normalize(linker, given);
  if (written.kind === 'parameter' && bindings.has(written.entity)) {
    const known = bindings.get(written.entity) ?? UNKNOWN_VALUE;
    bindings.set(written.entity, merge(known, actual));
    return known.kind === 'unknown' ? Fit.Yes : match(linker, known, actual, new Map(), depth + 1);
  }
  const pattern = normalize(linker, written);
  if (pattern.kind === 'unknown' || actual.kind === 'unknown' || depth > 8) return Fit.Maybe;
  if (pattern.kind === 'external' || actual.kind === 'external') {
    const other = pattern.kind === 'external' ? actual : pattern;
    // A dependency may have an alias for a standard type, but not for one of ours.
    const isOurs = other.kind === 'parameter' || (other.kind === 'object' && !other.entity.file.isPrelude);
    return isOurs ? Fit.No : Fit.Maybe;
  }
  const each = (pairs: [Value, Value | undefined][]): number =>
    Math.min(Fit.Yes, ...pairs.map(([a, b]) => (b ? match(linker, a, b, bindings, depth + 1) : Fit.Yes)));
  if (pattern.kind === 'intersection' || actual.kind === 'intersection')
    return each([[principal(pattern), principal(actual)]]);
  if (pattern.kind === 'list' && actual.kind === 'list') {
    if (pattern.items.length !== actual.items.length) return Fit.No;
    return each(pattern.items.map((item, position) => [item, actual.items[position]]));
  }
  if (pattern.kind === 'object' && actual.kind === 'object') {
    if (pattern.entity !== actual.entity) return differentTypesFit(pattern, actual);
    return each([...pattern.bindings].map(([parameter, value]) => [value, actual.bindings.get(parameter)]));
  }
  if (pattern.kind === 'parameter' && actual.kind === 'parameter')
    return pattern.entity === actual.entity ? Fit.Yes : Fit.No;
  return pattern.kind === actual.kind ? Fit.Maybe : Fit.No;
}

const principal = (type: Value): Value => (type.kind === 'intersection' ? (type.parts[0] ?? UNKNOWN_VALUE) : type);

function differentTypesFit(pattern: ObjectValue, actual: ObjectValue): number {
  // An associated type that could not be worked out may be anything.
  if (pattern.entity.declaration.kind === 'Type') return Fit.Maybe;
  const [first = '', second = ''] = [builtinName(pattern), builtinName(actual)];
  return LITERAL_HEADS.get(first)?.includes(second) || LITERAL_HEADS.get(second)?.includes(first) ? Fit.Maybe : Fit.No;
}

/** Those of several impls that apply best. One that surely applies rules out the others. */
export function bestImpls(applied: readonly Applied[]): readonly Applied[] {
  const best = Math.max(...applied.map(({ fit }) => fit));
  return applied.filter(({ fit }) => fit === best);
}
