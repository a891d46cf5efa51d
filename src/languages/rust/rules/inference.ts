// Fills the holes in a call's type parameters from its arguments and their bounds.
import {
  type Entity,
  type FunctionValue,
  type Linker,
  type ObjectValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { parameterType, resultType } from '../../../model/signature.ts';
import { instance, substitute } from '../../../model/values.ts';
import { boundsOf, viewsOf, withSelf, writtenBounds } from './bounds.ts';
import { bestImpls, implsOf } from './impls.ts';
import { autoderef, normalize } from './projections.ts';
import {
  contains,
  firstArgument,
  hasHoles,
  isAbstract,
  isProjection,
  isReference,
  isTraitView,
  merge,
  typeOf,
} from './types.ts';

/** The type parameters being inferred, and what is known of each. */
export type Inferred = Map<Entity, Value>;

const MAX_DEPTH = 8;

/** Whether an argument for a declared type could fill a hole. */
export function isOpen(linker: Linker, declared: Value, inferred: Inferred): boolean {
  return contains(declared, (part) => {
    if (part.kind === 'function') return isOpen(linker, resultType(linker, part), inferred);
    const known = part.kind === 'parameter' ? inferred.get(part.entity) : undefined;
    return known !== undefined && hasHoles(known);
  });
}

/** Lays a declared type over an actual one, allowing for the coercions of an argument. */
export function learn(linker: Linker, declared: Value, given: Value, inferred: Inferred, depth = 0): void {
  const actual = normalize(linker, given, depth);
  if (depth > MAX_DEPTH || actual.kind === 'unknown' || actual.kind === 'nothing') return;
  const deeper = (inner: Value, value: Value | undefined): void =>
    value && learn(linker, inner, value, inferred, depth + 1);
  if (declared.kind === 'parameter') {
    const known = inferred.get(declared.entity);
    if (!known) return;
    inferred.set(declared.entity, merge(known, actual));
    if (hasHoles(known)) learnFromBoundsOf(linker, declared.entity, inferred, depth + 1);
  } else if (declared.kind === 'function') {
    const callable = signatureOf(linker, actual);
    const given = (position: number): Value => substitute(parameterType(linker, declared, position), inferred);
    if (callable) deeper(resultType(linker, declared), resultGiven(linker, callable, given, depth + 1));
  } else if (declared.kind === 'intersection') {
    for (const part of declared.parts) deeper(part, actual);
  } else if (declared.kind === 'list' && actual.kind === 'list') {
    for (const [position, item] of declared.items.entries()) deeper(item, actual.items[position]);
  } else if (isTraitView(declared)) {
    for (const [key, value] of seenAs(linker, actual, declared, inferred, depth))
      deeper(declared.bindings.get(key) ?? UNKNOWN_VALUE, value);
  } else if (isReference(declared) && isReference(actual)) {
    const wanted = firstArgument(declared);
    const isNominal = wanted.kind === 'object' && !isAbstract(wanted);
    const steps = isNominal ? [...autoderef(linker, firstArgument(actual))] : [];
    deeper(
      wanted,
      steps.find((step) => step.kind === 'object' && isNominal && step.entity === wanted.entity) ??
        firstArgument(actual),
    );
  } else if (
    declared.kind === 'object' &&
    actual.kind === 'object' &&
    declared.entity === actual.entity &&
    !isProjection(declared)
  ) {
    for (const [key, value] of declared.bindings) deeper(value, actual.bindings.get(key));
  }
}

/** The arguments and associated types with which a type implements a trait, as far as `bound` leaves them open. */
function seenAs(linker: Linker, type: Value, bound: ObjectValue, inferred: Inferred, depth: number): [Entity, Value][] {
  const trait = bound.entity;
  const parameters = parametersOf(linker, trait);
  const known = instance(trait, (substitute(bound, inferred) as ObjectValue).bindings);
  return [...bound.bindings].flatMap(([key, value]): [Entity, Value][] => {
    if (!isOpen(linker, value, inferred)) return [];
    if (!parameters.includes(key)) {
      const declaring = instance(linker.entity(key.file, key.declaration.parent), known.bindings);
      return [[key, normalize(linker, instance(key, withSelf(linker, declaring, type)), depth + 1)]];
    }
    const view = onlyView(linker, type, known, depth);
    return [[key, view?.bindings.get(key) ?? UNKNOWN_VALUE]];
  });
}

/** The one way in which a type implements a generic trait, if there is just one. */
export function onlyView(linker: Linker, type: Value, trait: ObjectValue, depth = 0): ObjectValue | undefined {
  const views = isAbstract(type) ? viewsOf(linker, type, trait.entity) : [];
  if (views.length > 0) return views.length === 1 ? views[0] : undefined;
  const impls = bestImpls(implsOf(linker, type, trait.entity, trait.bindings, depth + 1));
  const [applied] = impls;
  if (!applied || impls.length > 1) return undefined;
  // The prelude lists few of the impls that standard types have.
  const isStandard = trait.entity.file.isPrelude && !(type.kind === 'object' && !type.entity.file.isPrelude);
  if (isStandard && !applied.impl.file.isPrelude) return undefined;
  const written = typeOf(linker, applied.impl.file, linker.inspect(applied.impl).interfaces?.[0]);
  const view = substitute(written, applied.bindings);
  return isTraitView(view) ? view : undefined;
}

/** `I: Iterator<Item = T>` tells T once I is known. */
export function learnFromBounds(linker: Linker, inferred: Inferred, depth: number): void {
  if (inferred.size < 2) return;
  for (const parameter of inferred.keys()) learnFromBoundsOf(linker, parameter, inferred, depth);
}

function learnFromBoundsOf(linker: Linker, parameter: Entity, inferred: Inferred, depth: number): void {
  const actual = inferred.get(parameter);
  if (!actual || actual.kind === 'unknown') return;
  for (const written of writtenBounds(linker, parameter, false)) {
    const bound = typeOf(linker, parameter.file, written);
    if (isOpen(linker, bound, inferred)) learn(linker, bound, actual, inferred, depth);
    else if (hasHoles(actual)) inferred.set(parameter, completed(linker, actual, substitute(bound, inferred), depth));
  }
}

/** `B: FromIterator<Foo>` makes a `Vec<_>` a `Vec<Foo>`, since it has no other impl. */
function completed(linker: Linker, type: Value, bound: Value, depth: number): Value {
  if (!isTraitView(bound) || bound.bindings.size === 0) return type;
  const [applied, ...others] = implsOf(linker, type, bound.entity, bound.bindings, depth);
  if (!applied || others.length > 0) return type;
  const { impl, bindings } = applied;
  return merge(type, substitute(typeOf(linker, impl.file, linker.inspect(impl).type), bindings));
}

/** How a value can be called: as a function, by an `Fn` bound, or through a pointer to either. */
export function signatureOf(linker: Linker, callee: Value): FunctionValue | undefined {
  for (const step of autoderef(linker, callee)) {
    const callable = (isAbstract(step) ? boundsOf(linker, step) : [step]).find((each) => each.kind === 'function');
    if (callable) return callable;
  }
  return undefined;
}

/** A function with its parameters unbound, so that its types can be laid over actual ones. */
export const asWritten = (callable: FunctionValue): FunctionValue => ({ ...callable, bindings: new Map() });

/** The result of a function that is passed as a callback, such as `Some` in `map(Some)`. */
function resultGiven(
  linker: Linker,
  callable: FunctionValue,
  argument: (position: number) => Value,
  depth: number,
): Value {
  const inferred: Inferred = new Map(callable.bindings);
  const written = asWritten(callable);
  for (let position = 0; position < 3 && inferred.size > 0; position++) {
    const declared = parameterType(linker, written, position);
    if (isOpen(linker, declared, inferred)) learn(linker, declared, argument(position), inferred, depth);
  }
  return substitute(resultType(linker, written), inferred);
}
