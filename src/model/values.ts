// Combining values, and filling in their type parameters.
import {
  type Entity,
  NO_BINDINGS,
  NOTHING_VALUE,
  type ObjectValue,
  type TypeBindings,
  UNKNOWN_VALUE,
  type Value,
} from './linking.ts';

/** Type arguments nested deeper than this are forgotten, which keeps recursive generics finite. */
const MAX_TYPE_DEPTH = 5;
const MAX_UNION_PARTS = 64;
const MAX_INTERSECTION_PARTS = 256;
/**
 * How many values one operation may build. Each level shares what it has among its parts, and what lies
 * beyond is unknown. In a builder chain each link's type holds the last one's several times over.
 */
const ALLOWANCE = 400;

export function staticSide(entity: Entity, bindings: TypeBindings = NO_BINDINGS): ObjectValue {
  return { kind: 'object', entity, bindings, side: 'static' };
}

export function instance(entity: Entity, bindings: TypeBindings = NO_BINDINGS): ObjectValue {
  return { kind: 'object', entity, bindings, side: 'instance' };
}

export function union(values: readonly Value[]): Value {
  return unite(values, ALLOWANCE);
}

function unite(values: readonly Value[], allowance: number): Value {
  const parts: Value[] = [];
  for (const value of values.flatMap((each) => (each.kind === 'union' ? each.parts : each))) {
    if (value.kind === 'unknown') return value;
    if (value.kind === 'nothing') continue;
    const twin = parts.findIndex((part) => sameType(part, value));
    const known = parts[twin];
    if (known) parts[twin] = mergeArguments(known, value, allowance / (values.length - 1 || 1));
    else parts.push(value);
  }
  if (parts.length > MAX_UNION_PARTS) return UNKNOWN_VALUE;
  return parts.length > 1 ? { kind: 'union', parts } : (parts[0] ?? NOTHING_VALUE);
}

export function intersection(values: readonly Value[]): Value {
  const parts = values.flatMap((value) => (value.kind === 'intersection' ? value.parts : value));
  if (parts.length > MAX_INTERSECTION_PARTS) parts.splice(MAX_INTERSECTION_PARTS, parts.length, UNKNOWN_VALUE);
  return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN_VALUE);
}

/** Applies `transform` to each alternative or facet of a value. */
export function mapParts(value: Value, transform: (part: Value) => Value): Value {
  if (value.kind !== 'union' && value.kind !== 'intersection') return transform(value);
  const parts = value.parts.map((part) => mapParts(part, transform));
  return value.kind === 'union' ? union(parts) : intersection(parts);
}

export function classOf(value: Value): Value {
  return mapParts(value, (part) =>
    part.kind === 'object' || part.kind === 'external' ? { ...part, side: 'static' } : UNKNOWN_VALUE,
  );
}

export function isProjectObject(value: Value): boolean {
  return value.kind === 'object' && !value.entity.file.isPrelude;
}

/** Whether two values have the same type, apart from type arguments. */
function sameType(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === 'object' && b.kind === 'object') return a.entity === b.entity && a.side === b.side;
  if (a.kind === 'function' && b.kind === 'function') return a.file === b.file && a.expr === b.expr;
  if (a.kind === 'parameter' && b.kind === 'parameter') return a.entity === b.entity;
  return a.kind === 'external' && b.kind === 'external' && a.side === b.side;
}

function mergeArguments(a: Value, b: Value, allowance: number): Value {
  if (a.kind !== 'object' || b.kind !== 'object' || (a.bindings === b.bindings && a.form === b.form)) return a;
  if (allowance < 1) return UNKNOWN_VALUE;
  const share = allowance / Math.max(2, a.bindings.size);
  const bindings = new Map(b.bindings);
  for (const [parameter, value] of a.bindings) {
    const other = b.bindings.get(parameter);
    bindings.set(parameter, other && other !== value ? unite([value, other], share) : value);
  }
  return { ...a, bindings, form: a.form === b.form ? a.form : undefined };
}

export function substitute(value: Value, bindings: TypeBindings, depth = 0, allowance = ALLOWANCE): Value {
  if (bindings.size === 0) return value;
  if (depth > MAX_TYPE_DEPTH) return UNKNOWN_VALUE;
  switch (value.kind) {
    case 'parameter':
      return bindings.get(value.entity) ?? value;
    case 'union':
    case 'intersection': {
      if (allowance < 1) return UNKNOWN_VALUE;
      const parts = value.parts.map((part) => substitute(part, bindings, depth, allowance / value.parts.length));
      return value.kind === 'union' ? unite(parts, allowance) : intersection(parts);
    }
    case 'list': {
      if (allowance < 1) return UNKNOWN_VALUE;
      const share = allowance / value.items.length;
      return { kind: 'list', items: value.items.map((item) => substitute(item, bindings, depth + 1, share)) };
    }
    case 'function':
      if (allowance < 1 && value.bindings.size > 0) return UNKNOWN_VALUE;
      return { ...value, bindings: compose(value.bindings, bindings, true, depth, allowance) };
    case 'object': {
      const receiver = value.form === 'receiver' ? bindings.get(value.entity) : undefined;
      if (receiver) return receiver.kind === 'object' ? { ...receiver, side: value.side } : receiver;
      if (value.form === undefined && value.bindings.size === 0) return value;
      if (allowance < 1 && value.bindings.size > 0) return UNKNOWN_VALUE;
      return { ...value, bindings: compose(value.bindings, bindings, value.form !== undefined, depth, allowance) };
    }
    default:
      return value;
  }
}

/** `captures`: the value's own text may mention the outer parameters, so it must carry them along. */
function compose(
  inner: TypeBindings,
  outer: TypeBindings,
  captures: boolean,
  depth: number,
  allowance: number,
): TypeBindings {
  if (inner.size === 0) return outer;
  const composed = new Map(captures ? outer : undefined);
  for (const [parameter, value] of inner)
    composed.set(parameter, substitute(value, outer, depth + 1, allowance / inner.size));
  return composed;
}
