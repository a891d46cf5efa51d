// The methods that a type has under one name, declared or inherited, and which of them override which.
import { at } from '../../../model/collections.ts';
import { Meaning, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type Entity,
  EXTERNAL_INSTANCE,
  type Linker,
  type Lookup,
  type Match,
  MISSING,
  NO_BINDINGS,
  NOTHING_VALUE,
  type ObjectValue,
  type TypeBindings,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { instance } from '../../../model/values.ts';
import { CONSTRUCTOR } from '../vocabulary.ts';
import { isAccessible, unseenMember } from './members.ts';
import { haveSameErasure } from './subtyping.ts';
import { ancestorsOf, boundOf, captured, EXTERNAL_MEMBER, inheritsFrom, langType, UNKNOWN_RECEIVER } from './values.ts';

export interface Overloads {
  matches: readonly Match[];
  /** Other than `missing` when a supertype that we cannot see into may declare more. */
  unseen: Lookup;
}

export interface Signature {
  /** A variadic method's last one is the type of each remaining argument. */
  parameters: Value[];
  isVariadic: boolean;
}

const FIRST_PARAMETER = 2;
const OBJECT_METHODS = /^(equals|hashCode|toString|getClass|clone|finalize|notify|notifyAll|wait)$/;

export function signatureOf(linker: Linker, { entity, bindings }: Match): Signature {
  const { op, operands, detail } = nodeAt(entity.file.facts, linker.inspect(entity).type ?? UNKNOWN);
  if (op !== Op.Function) return { parameters: [], isVariadic: false };
  const parameters = operands
    .slice(FIRST_PARAMETER)
    .map((parameter) => linker.substitute(linker.evaluate(entity.file, parameter), bindings));
  return { parameters, isVariadic: detail % 2 === 1 };
}

/** A record's component is its own accessor. */
export function returnType(linker: Linker, { entity, bindings }: Match): Value {
  const type = linker.inspect(entity).type ?? UNKNOWN;
  const { op, operands } = nodeAt(entity.file.facts, type);
  return linker.substitute(linker.evaluate(entity.file, op === Op.Function ? at(operands, 0) : type), bindings);
}

/** With a variadic parameter as the array that it is. */
function declaredParameters(linker: Linker, method: Match): Value[] {
  const { parameters, isVariadic } = signatureOf(linker, method);
  return isVariadic ? parameters.with(-1, arrayOf(linker, at(parameters, parameters.length - 1))) : parameters;
}

export function hasErasures(linker: Linker, method: Match, types: readonly Value[]): boolean {
  const parameters = declaredParameters(linker, method);
  return (
    parameters.length === types.length &&
    parameters.every((parameter, position) => haveSameErasure(linker, parameter, at(types, position)))
  );
}

function haveSameSignature(linker: Linker, a: Match, b: Match): boolean {
  return hasErasures(linker, a, declaredParameters(linker, b));
}

export function arrayOf(linker: Linker, element: Value): Value {
  const array = langType(linker, '$Array');
  return array.kind === 'object' ? linker.instanceOf({ ...array, side: 'static' }, [element]) : UNKNOWN_VALUE;
}

function declaredIn(linker: Linker, { entity, bindings }: ObjectValue, name: string, meaning: number): Match[] {
  return linker
    .childrenNamed(entity, name)
    .filter(({ declaration }) => declaration.meaning & meaning && !(declaration.flags & Flag.Alias))
    .map((member) => ({ entity: member, bindings }));
}

function holderOf(linker: Linker, { entity }: Match): Entity {
  return linker.entity(entity.file, entity.declaration.parent);
}

/** A class's own chain comes before its interfaces, as its methods do. */
function searchOrder(linker: Linker, type: Entity, name: string): ObjectValue[] {
  const ancestors = ancestorsOf(linker, type).flatMap(({ value }) =>
    value.kind === 'object' ? captured(linker, value) : [],
  );
  const classes = ancestors.filter(({ entity }) => entity.declaration.kind !== 'Interface');
  const interfaces = ancestors.filter(({ entity }) => entity.declaration.kind === 'Interface');
  const object = OBJECT_METHODS.test(name) ? langType(linker, 'Object') : UNKNOWN_VALUE;
  const root = object.kind === 'object' && object.entity !== type ? [object] : [];
  return type.declaration.kind === 'Interface' ? [...interfaces, ...root] : [...classes, ...root, ...interfaces];
}

/** In terms of the type's own type parameters. Overridden methods are left out. */
function collectMethods(linker: Linker, type: Entity, name: string): Overloads {
  const matches = declaredIn(linker, instance(type), name, Meaning.Callable);
  for (const holder of searchOrder(linker, type, name)) {
    if (matches.some((match) => standsForAllOverloads(linker, match))) break;
    const isInterface = holder.entity.declaration.kind === 'Interface';
    const nearer = matches.length;
    for (const match of declaredIn(linker, holder, name, Meaning.Callable)) {
      const { flags } = match.entity.declaration;
      if (flags & Flag.Private || (isInterface && flags & Flag.Static)) continue;
      const twin = matches.findIndex((known, position) => position < nearer && haveSameSignature(linker, known, match));
      if (twin < 0) matches.push(match);
      else if (isInterface && prevails(linker, match, at(matches, twin))) matches[twin] = match;
    }
  }
  return { matches, unseen: unseenMember(linker, type) };
}

/** The prelude writes `$Any...` where the parameters do not matter. */
function standsForAllOverloads(linker: Linker, method: Match): boolean {
  if (!method.entity.file.isPrelude) return false;
  const { parameters, isVariadic } = signatureOf(linker, method);
  return isVariadic && parameters.length === 1 && parameters[0]?.kind === 'unknown';
}

/** Whether an interface's method is the one inherited, in place of an abstract or default one met earlier. */
function prevails(linker: Linker, method: Match, earlier: Match): boolean {
  const { file, declaration } = earlier.entity;
  if (file.isPrelude && declaration.flags & Flag.Abstract && !method.entity.file.isPrelude) return true;
  const other = holderOf(linker, earlier);
  return other.declaration.kind === 'Interface' && inheritsFrom(linker, holderOf(linker, method), other);
}

export function methodsOf(linker: Linker, receiver: Value, name: string): Overloads {
  if (receiver.kind === 'parameter') return methodsOf(linker, boundOf(linker, receiver.entity), name);
  if (receiver.kind === 'intersection')
    return merged(
      linker,
      receiver.parts.map((part) => methodsOf(linker, part, name)),
    );
  if (receiver.kind !== 'object')
    return { matches: [], unseen: receiver.kind === 'external' ? EXTERNAL_MEMBER : UNKNOWN_RECEIVER };
  const { entity } = receiver;
  const overloads = linker.project.remember(`java methods ${entity.index} ${name} ${entity.file.path}`, () =>
    collectMethods(linker, entity, name),
  );
  if (receiver.bindings.size === 0 || overloads.matches.length === 0) return overloads;
  const { bindings } = captured(linker, receiver);
  const matches = overloads.matches.map((match) => ({
    entity: match.entity,
    bindings: match.bindings === NO_BINDINGS ? bindings : composed(linker, match.bindings, bindings),
  }));
  return { ...overloads, matches };
}

function composed(linker: Linker, inner: TypeBindings, outer: TypeBindings): TypeBindings {
  const bindings = new Map<Entity, Value>();
  for (const [variable, value] of inner) bindings.set(variable, linker.substitute(value, outer));
  return bindings;
}

/** The methods of several types at once: an intersection's parts, or the classes of static imports. */
export function merged(linker: Linker, sets: readonly Overloads[]): Overloads {
  const matches: Match[] = [];
  for (const set of sets) {
    const fresh = set.matches.filter((match) => !matches.some((known) => haveSameSignature(linker, known, match)));
    matches.push(...fresh);
  }
  const unseen = sets.map((set) => set.unseen);
  const withStatus = (wanted: string): Lookup | undefined => unseen.find(({ status }) => status === wanted);
  return { matches, unseen: withStatus('unknown') ?? withStatus('external') ?? MISSING };
}

export function constructorsOf(linker: Linker, created: Value): Overloads {
  if (created.kind !== 'object') return { matches: [], unseen: UNKNOWN_RECEIVER };
  const declared = declaredIn(linker, created, created.entity.declaration.name, CONSTRUCTOR);
  // A record's implicit constructor gives way to one that is written out.
  const matches = declared.filter(
    (match) =>
      !(match.entity.declaration.flags & Flag.Hidden) ||
      !declared.some((other) => other !== match && haveSameSignature(linker, match, other)),
  );
  return { matches, unseen: MISSING };
}

/** The one abstract method of a functional interface. `unknown` when we cannot tell whether it is one. */
export function functionalMethod(linker: Linker, type: Value): Match | 'none' | 'unknown' {
  if (type.kind === 'intersection') {
    const methods = type.parts.map((part) => functionalMethod(linker, part));
    return methods.find((method) => typeof method !== 'string') ?? 'unknown';
  }
  if (type.kind !== 'object') return type.kind === 'parameter' ? 'none' : 'unknown';
  const { entity } = type;
  if (entity.declaration.kind !== 'Interface') return 'none';
  const abstract = linker.project.remember(`java abstract ${entity.index} ${entity.file.path}`, () =>
    abstractMethods(linker, entity),
  );
  const [first] = abstract;
  if (!first) return unseenMember(linker, entity).status === 'missing' ? 'none' : 'unknown';
  if (abstract.length > 1) return 'none';
  const { name } = first.declaration;
  return methodsOf(linker, type, name).matches.find((match) => match.entity === first) ?? 'unknown';
}

function abstractMethods(linker: Linker, type: Entity): Entity[] {
  const isAbstract = ({ declaration }: Entity): boolean =>
    declaration.kind === 'Method' && Boolean(declaration.flags & Flag.Abstract);
  const holders = [type, ...searchOrder(linker, type, '').map(({ entity }) => entity)];
  const names = new Set(
    holders.flatMap((holder) => linker.children(holder).filter(isAbstract)).map(({ declaration }) => declaration.name),
  );
  return [...names]
    .filter((name) => !/^(equals|hashCode|toString)$/.test(name) || !redeclaresObjectMethod(linker, type, name))
    .flatMap((name) => methodsOf(linker, instance(type), name).matches.map(({ entity }) => entity))
    .filter(isAbstract);
}

function redeclaresObjectMethod(linker: Linker, type: Entity, name: string): boolean {
  return methodsOf(linker, instance(type), name).matches.length === 1;
}

/** The nearest supertype along each line of descent that declares a method which `method` overrides. */
export function overriddenHolders(linker: Linker, method: Entity): Value {
  const own: Match = { entity: method, bindings: NO_BINDINGS };
  const declares = (holder: ObjectValue): boolean =>
    declaredIn(linker, captured(linker, holder), method.declaration.name, Meaning.Callable).some((match) =>
      overrides(linker, method, match),
    );
  const holders: Value[] = [];
  const seen = new Set<Entity>();
  const pending: Value[] = [instance(holderOf(linker, own))];
  for (const [position, type] of pending.entries()) {
    if (type.kind !== 'object') holders.push(type);
    if (type.kind !== 'object' || seen.has(type.entity)) continue;
    seen.add(type.entity);
    if (position > 0 && declares(type)) holders.push(type);
    else if (type.entity.file.isPrelude && unseenMember(linker, type.entity).status !== 'missing') holders.push(type);
    else {
      for (const { value, depth } of ancestorsOf(linker, type.entity))
        if (depth === 1) pending.push(linker.substitute(value, type.bindings));
    }
  }
  const object = OBJECT_METHODS.test(method.declaration.name) ? langType(linker, 'Object') : UNKNOWN_VALUE;
  if (object.kind === 'object' && !seen.has(object.entity) && holders.length === 0 && declares(object))
    holders.push(object.entity.file.isPrelude ? EXTERNAL_INSTANCE : object);
  return holders.length > 0 ? { kind: 'intersection', parts: holders } : NOTHING_VALUE;
}

export function overrides(linker: Linker, method: Entity, inherited: Match): boolean {
  const { flags, kind } = inherited.entity.declaration;
  if (kind !== 'Method' || flags & (Flag.Private | Flag.Static) || !isAccessible(inherited.entity, method.file))
    return false;
  const holder = captured(linker, instance(holderOf(linker, inherited), inherited.bindings));
  return haveSameSignature(
    linker,
    { entity: method, bindings: NO_BINDINGS },
    { ...inherited, bindings: holder.bindings },
  );
}
