// How types relate. Type arguments are left aside, and what we cannot see is a Maybe.
import { UNKNOWN } from '../../../model/expression.ts';
import { type Linker, type ObjectValue, UNKNOWN_VALUE, type Value } from '../../../model/linking.ts';
import { isProjectObject } from '../../../model/values.ts';
import { BUILT_IN, JavaFlag } from '../vocabulary.ts';
import { isPlatform } from './packages.ts';
import {
  ancestorsOf,
  arrayElement,
  boundOf,
  type Foreign,
  inheritsFrom,
  isForeign,
  isObjectClass,
  langType,
  lowerBound,
  primitiveName,
  superclassOf,
  viewAs,
  wellKnownName,
} from './values.ts';

/** Ordered, so that "and" is the minimum and "or" the maximum. */
export const Fit = { No: 0, Maybe: 1, Yes: 2 } as const;
export type Fit = number;

const NUMERIC = ['byte', 'short', 'int', 'long', 'float', 'double'];
const BOXES: ReadonlyMap<string, string> = new Map([
  ['boolean', 'Boolean'],
  ['byte', 'Byte'],
  ['char', 'Character'],
  ['short', 'Short'],
  ['int', 'Integer'],
  ['long', 'Long'],
  ['float', 'Float'],
  ['double', 'Double'],
]);
const UNBOXED = new Map([...BOXES].map(([primitive, box]) => [box, primitive]));

function sure(holds: boolean): Fit {
  return holds ? Fit.Yes : Fit.No;
}

function widens(from: string, to: string): boolean {
  if (from === to) return true;
  if (from === 'char') return NUMERIC.indexOf(to) >= NUMERIC.indexOf('int');
  return NUMERIC.includes(from) && NUMERIC.indexOf(from) < NUMERIC.indexOf(to);
}

export function boxed(linker: Linker, value: Value): Value {
  const box = BOXES.get(primitiveName(value) ?? '');
  return box === undefined ? value : langType(linker, box);
}

function unboxedName(linker: Linker, value: Value): string | undefined {
  const type = value.kind === 'parameter' ? boundOf(linker, value.entity) : value;
  return primitiveName(type) ?? UNBOXED.get(wellKnownName(type) ?? '');
}

/** The type of an operation on two numbers or two booleans. With `isPlus`, an unknown operand may be a string. */
export function promoted(linker: Linker, left: Value, right: Value, isPlus: boolean): Value {
  const names = [unboxedName(linker, left), unboxedName(linker, right)];
  const widest = ['boolean', 'double', 'float', 'long'].find((name) => names.includes(name)) ?? 'int';
  const isDecided = !isPlus && (widest === 'boolean' || widest === 'double');
  return names.includes(undefined) && !isDecided ? UNKNOWN_VALUE : langType(linker, BUILT_IN + widest);
}

function isNameless(value: Value): boolean {
  return (value.kind === 'unknown' || value.kind === 'external') && !(isForeign(value) && value.name !== '');
}

/** One of the two may lack its package. */
function isSameName(a: Foreign, b: Foreign): boolean {
  return a.name === b.name || a.name.endsWith(`.${b.name}`) || b.name.endsWith(`.${a.name}`);
}

export function haveSameErasure(linker: Linker, a: Value, b: Value): boolean {
  const [first, second] = [erasure(linker, a), erasure(linker, b)];
  return isNameless(first) || isNameless(second) || isSameType(first, second, (x, y) => haveSameErasure(linker, x, y));
}

function erasure(linker: Linker, value: Value): Value {
  const type = value.kind === 'parameter' ? boundOf(linker, value.entity) : value;
  return type.kind === 'intersection' ? (type.parts[0] ?? UNKNOWN_VALUE) : type;
}

export function isSameType(a: Value, b: Value, sameElement: (a: Value, b: Value) => boolean = isSameType): boolean {
  if (a.kind === 'parameter') return b.kind === 'parameter' && a.entity === b.entity;
  if (isForeign(a)) return isForeign(b) && a.name !== '' && isSameName(a, b);
  if (a.kind !== 'object' || b.kind !== 'object' || a.entity !== b.entity) return false;
  const [first, second] = [arrayElement(a), arrayElement(b)];
  return !first || !second || sameElement(first, second);
}

/** Subtyping and primitive widening, with no boxing. */
export function isSubtype(linker: Linker, type: Value, wanted: Value): Fit {
  if (isNameless(wanted)) return Fit.Maybe;
  if (type.kind === 'nothing') return sure(primitiveName(wanted) === undefined);
  const lower = lowerBound(wanted);
  if (lower) return isSubtype(linker, type, lower);
  if (wanted.kind === 'intersection') return Math.min(...wanted.parts.map((part) => isSubtype(linker, type, part)));
  if (type.kind === 'intersection') return Math.max(...type.parts.map((part) => isSubtype(linker, part, wanted)));
  if (type.kind === 'parameter') return variableFits(linker, type, wanted);
  if (isNameless(type)) return type.kind === 'external' && isProjectObject(wanted) ? Fit.No : Fit.Maybe;
  const [from, to] = [primitiveName(type), primitiveName(wanted)];
  if (from !== undefined || to !== undefined) return sure(from !== undefined && to !== undefined && widens(from, to));
  if (isObjectClass(wanted)) return Fit.Yes;
  if (isForeign(type)) return foreignFits(type, wanted);
  if (type.kind !== 'object') return Fit.Maybe;
  if (isForeign(wanted)) return fitsForeign(linker, type, wanted);
  return wanted.kind === 'object' ? classFits(linker, type, wanted) : Fit.No;
}

function variableFits(linker: Linker, type: Value & { kind: 'parameter' }, wanted: Value): Fit {
  if (wanted.kind !== 'parameter') return isSubtype(linker, boundOf(linker, type.entity), wanted);
  if (type.entity === wanted.entity) return Fit.Yes;
  const { file } = type.entity;
  const bound = linker.evaluate(file, linker.inspect(type.entity).type ?? UNKNOWN);
  if (bound.kind !== 'parameter') return Fit.No;
  return bound.entity === wanted.entity ? Fit.Yes : Fit.Maybe;
}

function isFinal({ entity: { declaration } }: ObjectValue): boolean {
  return Boolean(declaration.flags & JavaFlag.Final) || declaration.kind === 'Enum';
}

/** Generated code may extend a project class. A dependency extends only the JDK. */
function foreignFits(type: Foreign, wanted: Value): Fit {
  if (isForeign(wanted)) {
    if (isSameName(type, wanted)) return Fit.Yes;
    return isPlatform(type.name) && !mayBePlatform(wanted) ? Fit.No : Fit.Maybe;
  }
  if (wanted.kind !== 'object' || isFinal(wanted)) return Fit.No;
  return type.kind === 'external' && isProjectObject(wanted) ? Fit.No : Fit.Maybe;
}

function mayBePlatform({ name }: Foreign): boolean {
  return !name.includes('.') || /^[A-Z]|^javax?\./.test(name);
}

/** The prelude lists every supertype of the classes that it sketches, so only an unseen ancestor can be `wanted`. */
function fitsForeign(linker: Linker, type: ObjectValue, wanted: Foreign): Fit {
  const fits = ancestorsOf(linker, type.entity).map(({ value }) => {
    if (value.kind === 'object') return Fit.No;
    return isForeign(value) ? foreignFits(value, wanted) : Fit.Maybe;
  });
  return Math.max(Fit.No, ...fits);
}

function classFits(linker: Linker, type: ObjectValue, wanted: ObjectValue): Fit {
  const [element, wantedElement] = [arrayElement(type), arrayElement(wanted)];
  if (element && wantedElement) {
    const isPrimitive = primitiveName(element) !== undefined && primitiveName(wantedElement) !== undefined;
    return isPrimitive ? sure(isSameType(element, wantedElement)) : isSubtype(linker, element, wantedElement);
  }
  if (type.entity === wanted.entity || inheritsFrom(linker, type.entity, wanted.entity)) return Fit.Yes;
  if (wanted.entity.declaration.kind !== 'Interface') {
    let top: Value | undefined = type;
    while (top?.kind === 'object') top = superclassOf(linker, top.entity);
    return top ? isSubtype(linker, top, wanted) : Fit.No;
  }
  const fits = ancestorsOf(linker, type.entity).map(({ value }) =>
    value.kind === 'object' ? Fit.No : isSubtype(linker, value, wanted),
  );
  return Math.max(Fit.No, ...fits);
}

/** Subtyping after boxing or unboxing. */
export function isConvertible(linker: Linker, type: Value, wanted: Value): Fit {
  if (isObjectClass(wanted)) return Fit.Yes;
  const to = primitiveName(wanted);
  if (to === undefined) return isSubtype(linker, boxed(linker, type), wanted);
  const from = unboxedName(linker, type);
  return from === undefined ? isSubtype(linker, type, wanted) : sure(widens(from, to));
}

/** The type that covers both, where one of them is it or they are classes with one nearest common ancestor. */
export function join(linker: Linker, a: Value, b: Value): Value {
  if (a.kind === 'nothing' || b.kind === 'nothing') return boxed(linker, a.kind === 'nothing' ? b : a);
  if (isNameless(a) || isNameless(b)) return UNKNOWN_VALUE;
  if (isSameType(a, b)) return hasUnknownArgument(a) ? b : sameArguments(a, b) ? a : withoutArguments(a);
  if (primitiveName(a) !== undefined || primitiveName(b) !== undefined) return joinNumbers(linker, a, b);
  if (isSubtype(linker, a, b) === Fit.Yes) return b;
  if (isSubtype(linker, b, a) === Fit.Yes) return a;
  if (a.kind !== 'object' || b.kind !== 'object') return UNKNOWN_VALUE;
  const lines = [a, b].flatMap(({ entity }) => ancestorsOf(linker, entity));
  if (lines.some(({ value }) => value.kind !== 'object')) return UNKNOWN_VALUE;
  const common = ancestorsOf(linker, a.entity).flatMap(({ value }) =>
    value.kind === 'object' && inheritsFrom(linker, b.entity, value.entity) ? value.entity : [],
  );
  const parts = common
    .filter((type) => !common.some((other) => inheritsFrom(linker, other, type)))
    .map((type) => join(linker, viewAs(linker, a, type) ?? UNKNOWN_VALUE, viewAs(linker, b, type) ?? UNKNOWN_VALUE));
  return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN_VALUE);
}

/** An `int` beside a narrower type takes that type if it is a constant, which we do not track. */
function joinNumbers(linker: Linker, a: Value, b: Value): Value {
  const names = [unboxedName(linker, a), unboxedName(linker, b)];
  if (names[0] === names[1]) return primitiveName(a) === undefined ? b : a;
  const isWide = names.some((name) => name === 'long' || name === 'float' || name === 'double');
  return isWide && !names.includes('boolean') ? promoted(linker, a, b, true) : UNKNOWN_VALUE;
}

function hasUnknownArgument(value: Value): boolean {
  return value.kind === 'object' && value.bindings.size > 0 && [...value.bindings.values()].every(isNameless);
}

function sameArguments(a: Value, b: Value): boolean {
  if (a.kind !== 'object' || b.kind !== 'object' || hasUnknownArgument(b)) return true;
  return [...a.bindings].every(([variable, argument]) => isSameType(argument, b.bindings.get(variable) ?? argument));
}

function withoutArguments(value: Value): Value {
  if (value.kind !== 'object') return value;
  return { ...value, bindings: new Map([...value.bindings.keys()].map((variable) => [variable, UNKNOWN_VALUE])) };
}
