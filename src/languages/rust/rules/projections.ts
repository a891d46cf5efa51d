// Associated types, and the operators that rest on them.
import { Meaning } from '../../../model/expression.ts';
import { type Entity, type Linker, type ObjectValue, UNKNOWN_VALUE, type Value } from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { instance, substitute } from '../../../model/values.ts';
import { selfParameter, viewsOf } from './bounds.ts';
import { parentOf } from './entities.ts';
import { bestImpls, Fit, implsOf, membersOfImpl } from './impls.ts';
import {
  builtinName,
  contains,
  firstArgument,
  isAbstract,
  isProjection,
  isReference,
  langItem,
  typeOf,
} from './types.ts';

const MAX_DEPTH = 10;

/** Replaces `<T as Trait>::Name` with what an impl or a bound says it is, if that is the type's outermost part. */
export function normalize(linker: Linker, type: Value, depth = 0): Value {
  return isProjection(type) ? (project(linker, type, depth) ?? UNKNOWN_VALUE) : type;
}

/** Normalizes every part of a type. Parts nested very deeply are forgotten. */
export function normalizeAll(linker: Linker, type: Value, depth = 0): Value {
  if (depth > 7) return UNKNOWN_VALUE;
  if (!contains(type, isProjection)) return type;
  const outer = normalize(linker, type);
  const deeper = (part: Value): Value => normalizeAll(linker, part, depth + 1);
  if (outer.kind === 'list') return { ...outer, items: outer.items.map(deeper) };
  if (outer.kind === 'intersection') return { ...outer, parts: outer.parts.map(deeper) };
  if (outer.kind !== 'object' || isProjection(outer)) return outer;
  return instance(outer.entity, new Map([...outer.bindings].map(([key, value]) => [key, deeper(value)])));
}

/** Undefined if the type does not implement the trait. */
function project(linker: Linker, { entity: associated, bindings }: ObjectValue, depth: number): Value | undefined {
  if (depth > MAX_DEPTH) return UNKNOWN_VALUE;
  const trait = parentOf(linker, associated);
  const selfKey = selfParameter(linker, trait);
  const self = normalize(linker, bindings.get(selfKey) ?? UNKNOWN_VALUE, depth + 1);
  if (self.kind === 'unknown' || self.kind === 'external') return UNKNOWN_VALUE;
  const views = isAbstract(self) ? viewsOf(linker, self, trait) : [];
  if (views.length > 0) {
    const fixed = views.flatMap((view) => view.bindings.get(associated) ?? []);
    if (fixed.length > 1 && parametersOf(linker, trait).length > 1) return UNKNOWN_VALUE;
    return fixed[0]
      ? normalize(linker, fixed[0], depth + 1)
      : instance(associated, new Map(bindings).set(selfKey, self));
  }
  const impls = bestImpls(implsOf(linker, self, trait, bindings, depth).filter(({ fit }) => fit > Fit.Unlisted));
  const [applied] = impls;
  if (!applied || impls.length > 1) return applied && UNKNOWN_VALUE;
  const members = membersOfImpl(linker, applied.impl, associated.declaration.name, Meaning.Type);
  const [member] = members;
  if (!member || members.length > 1) return UNKNOWN_VALUE;
  for (const parameter of parametersOf(linker, member)) applied.bindings.set(parameter, UNKNOWN_VALUE);
  const type = substitute(typeOf(linker, member.file, linker.inspect(member).type), applied.bindings);
  return normalize(linker, type, depth + 1);
}

/** `<type as Trait<argument>>::name` for a standard trait. Undefined if the type does not implement it. */
export function standardProjection(
  linker: Linker,
  type: Value,
  traitName: string,
  name: string,
  argument?: Value,
): Value | undefined {
  const trait = langItem(linker, traitName);
  const [associated] = trait ? linker.childrenNamed(trait, name) : [];
  if (!trait || !associated) return undefined;
  const parameters = parametersOf(linker, trait);
  const bindings = new Map<Entity, Value>(
    parameters.map((parameter) => [parameter, parameter === parameters.at(-1) ? type : (argument ?? UNKNOWN_VALUE)]),
  );
  return project(linker, instance(associated, bindings), 0);
}

/** What auto-dereferencing tries next, if anything. */
export function dereference(linker: Linker, type: Value): Value | undefined {
  if (isReference(type)) return normalize(linker, firstArgument(type));
  if (type.kind !== 'object' && !isAbstract(type)) return undefined;
  return builtinName(type) === 'Pointer' ? undefined : standardProjection(linker, type, 'Deref', 'Target');
}

/** A type and those that it dereferences to. The last is unknown if the chain cannot be followed. */
export function* autoderef(linker: Linker, type: Value): Generator<Value> {
  let step: Value | undefined = normalize(linker, type);
  for (let count = 0; step; count++) {
    yield count > MAX_DEPTH ? UNKNOWN_VALUE : step;
    step = count > MAX_DEPTH ? undefined : dereference(linker, step);
  }
}
