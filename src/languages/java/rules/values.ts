// Java's types, as the linker's values.
import type { Evidence } from '../../../model/binding.ts';
import { at } from '../../../model/collections.ts';
import { type Expr, type ExprNode, Meaning, nodeAt, Op, opOf, UNKNOWN } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  type ObjectValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { instance } from '../../../model/values.ts';
import { ARRAY, BUILT_IN, JAVA_LANG, JavaFlag, LOWER_BOUND } from '../vocabulary.ts';

/** A type whose declaration we cannot see. Its name still tells overloads apart. */
export type Foreign = Extract<Value, { kind: 'external' | 'unknown' }> & {
  /** Qualified where the package is known. Empty for the result of a method that is not sketched. */
  name: string;
  /** Of the JDK, with no project type among its arguments, so that nothing it returns is a project type. */
  isClosed: boolean;
};

/** A lookup that found no declaration, but still knows something of the value. */
export type Outside = { status: 'external' | 'unknown'; evidence: Evidence; value: Value };

export const CLOSED_RESULT: Foreign = {
  kind: 'external',
  side: 'instance',
  evidence: 'external_type',
  name: '',
  isClosed: true,
};
export const UNKNOWN_RECEIVER: Lookup = { status: 'unknown', evidence: 'unknown_receiver' };
export const EXTERNAL_MEMBER: Lookup = { status: 'external', evidence: 'external_type' };
export const AMBIGUOUS: Lookup = { status: 'unknown', evidence: 'ambiguous' };

export function isForeign(value: Value): value is Foreign {
  return 'isClosed' in value;
}

export function entityOf(lookup: Lookup): Entity | undefined {
  return lookup.status === 'found' ? lookup.matches[0]?.entity : undefined;
}

export function operand(file: LinkedFile, { operands }: ExprNode, position: number): ExprNode {
  return nodeAt(file.facts, at(operands, position));
}

/** Like `Linker.evaluate`, but keeps what a lookup knows of foreign types and enclosing instances. */
export function typeOf(linker: Linker, file: LinkedFile, expr: Expr = UNKNOWN): Value {
  const op = opOf(at(file.facts.nodes, expr));
  if (op !== Op.Name && op !== Op.Custom) return linker.evaluate(file, expr);
  const lookup = linker.resolve(file, expr, Meaning.Any);
  if ('value' in lookup) return lookup.value as Value;
  if (lookup.status !== 'found') return UNKNOWN_VALUE;
  const { entity, bindings } = at(lookup.matches, 0);
  const { kind, meaning } = entity.declaration;
  if (meaning & Meaning.Type) return { kind: 'object', entity, bindings, side: 'static' };
  return kind === 'Method' ? UNKNOWN_VALUE : readable(linker, linker.valueOf(lookup));
}

/** The prelude holds each package as a class, named with underscores. */
export function sketchedType(linker: Linker, packageName: string, name: string): Entity | undefined {
  const holder = entityOf(linker.builtin(packageName.replaceAll('.', '_'), Meaning.Type));
  return holder && linker.childrenNamed(holder, name)[0];
}

/** The project's own comes first, for a project that is the JDK. */
export function langType(linker: Linker, name: string): Value {
  const entity = linker.project.remember(
    `java.lang.${name}`,
    () => linker.shared(JAVA_LANG, name)[0] ?? sketchedType(linker, JAVA_LANG, name),
  );
  return entity ? instance(entity) : UNKNOWN_VALUE;
}

/** Its simple name, if it is an instance of a class of the JDK that the rules know by name. */
export function wellKnownName(value: Value): string | undefined {
  if (value.kind !== 'object') return undefined;
  const { file, declaration } = value.entity;
  return file.isPrelude || file.sharedScope === JAVA_LANG ? declaration.name : undefined;
}

export function isObjectClass(value: Value): boolean {
  return wellKnownName(value) === 'Object';
}

/** Such as `int`. */
export function primitiveName(value: Value): string | undefined {
  const name = wellKnownName(value);
  return name?.startsWith(BUILT_IN) && name !== ARRAY && name !== LOWER_BOUND ? name.slice(1) : undefined;
}

function soleArgument(value: Value, name: string): Value | undefined {
  if (value.kind !== 'object' || value.entity.declaration.name !== name) return undefined;
  return value.bindings.values().next().value;
}

export function arrayElement(value: Value): Value | undefined {
  return soleArgument(value, ARRAY);
}

/** The `T` of `? super T`. */
export function lowerBound(value: Value): Value | undefined {
  return soleArgument(value, LOWER_BOUND);
}

/** What can be read from `? super T` is only an Object. */
export function readable(linker: Linker, value: Value): Value {
  return lowerBound(value) ? langType(linker, 'Object') : value;
}

/** Never another type variable. */
export function boundOf(linker: Linker, variable: Entity): Value {
  const seen = new Set<Entity>();
  let bound: Value = { kind: 'parameter', entity: variable };
  while (bound.kind === 'parameter') {
    if (seen.has(bound.entity)) return UNKNOWN_VALUE;
    seen.add(bound.entity);
    const { file }: Entity = bound.entity;
    bound = linker.evaluate(file, linker.inspect(bound.entity).type ?? UNKNOWN);
  }
  return bound;
}

/** Narrows the arguments of `Box<?>` and of a raw `Box` to the bounds that `Box` declares. */
export function captured(linker: Linker, value: ObjectValue): ObjectValue {
  let narrowed: Map<Entity, Value> | undefined;
  for (const [variable, argument] of value.bindings) {
    if (!isObjectClass(argument) || !(variable.declaration.flags & Flag.TypeParameter)) continue;
    const bound = boundOf(linker, variable);
    if (isObjectClass(bound)) continue;
    narrowed ??= new Map(value.bindings);
    narrowed.set(variable, linker.substitute(bound, value.bindings));
  }
  return narrowed ? { ...value, bindings: narrowed } : value;
}

/** A value as an instance of `type`, which is its own class or an ancestor. */
export function viewAs(linker: Linker, value: Value, type: Entity): ObjectValue | undefined {
  if (value.kind === 'parameter') return viewAs(linker, boundOf(linker, value.entity), type);
  if (value.kind === 'intersection') return value.parts.map((part) => viewAs(linker, part, type)).find(Boolean);
  if (value.kind !== 'object') return undefined;
  if (value.entity === type) return value;
  for (const { value: ancestor } of ancestorsOf(linker, value.entity)) {
    if (ancestor.kind !== 'object' || ancestor.entity !== type) continue;
    const seen = linker.substitute(ancestor, captured(linker, value).bindings);
    return seen.kind === 'object' ? seen : undefined;
  }
  return undefined;
}

/** A file's bases are its imports, which the file's implicit class does not inherit from. */
export function ancestorsOf(linker: Linker, type: Entity): ReturnType<Linker['ancestors']> {
  return type.index === 0 ? [] : linker.ancestors(type);
}

/** Undefined for Object. */
export function superclassOf(linker: Linker, type: Entity): Value | undefined {
  const base = type.declaration.flags & JavaFlag.Extends ? ancestorsOf(linker, type)[0]?.value : undefined;
  return base?.kind === 'object' && base.entity.declaration.kind === 'Interface' ? undefined : base;
}

export function inheritsFrom(linker: Linker, type: Entity, ancestor: Entity): boolean {
  return ancestorsOf(linker, type).some(({ value }) => value.kind === 'object' && value.entity === ancestor);
}

/** Whether the prelude declares it as part of the JDK. */
export function isOfPlatform({ file, declaration }: Entity): boolean {
  if (!file.isPrelude) return false;
  let outermost = declaration;
  while (outermost.parent > 0) outermost = at(file.facts.declarations, outermost.parent);
  return outermost.name.startsWith('java_');
}

/** Whether no project type can be got out of the value without a cast. */
export function isClosed(value: Value): boolean {
  if (value.kind === 'object') return isOfPlatform(value.entity) && [...value.bindings.values()].every(isClosed);
  return value.kind === 'nothing' || (isForeign(value) && value.isClosed);
}

/** The classes whose code `scope` is part of, innermost first. */
export function enclosingClasses(linker: Linker, scope: Entity): Entity[] {
  const classes: Entity[] = [];
  for (let index = scope.index; index > 0; ) {
    const entity = linker.entity(scope.file, index);
    if (entity.declaration.meaning === Meaning.Type) classes.push(entity);
    index = entity.declaration.parent;
  }
  return classes;
}
