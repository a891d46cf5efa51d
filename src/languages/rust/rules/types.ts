// Types as the linker's values. A reference is an instance of the prelude's `Reference<T>`, a tuple is
// a list, `dyn Trait` and `impl Trait` are instances of the trait, and `T::Item` is an instance of the
// associated type. What is not known of a type is a hole: an unknown value in its place.
import { at } from '../../../model/collections.ts';
import { EXTERNAL, type Expr, Meaning, NODE_HEADER, nodeAt, Op, opOf, UNKNOWN } from '../../../model/expression.ts';
import { Flag, type Kind } from '../../../model/facts.ts';
import {
  type Entity,
  EXTERNAL_INSTANCE,
  type LinkedFile,
  type Linker,
  type Lookup,
  type Match,
  NO_BINDINGS,
  type ObjectValue,
  type TypeBindings,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { instance, substitute } from '../../../model/values.ts';
import { entitiesOf, ofPrelude, onlyMatch, parentOf, preludeModule } from './entities.ts';
import { memberOf } from './imports.ts';

/** The type of an expression, or the type that a type expression spells. */
export function typeOf(linker: Linker, file: LinkedFile, expr: Expr = UNKNOWN): Value {
  const op = opOf(at(file.facts.nodes, expr));
  if (expr <= EXTERNAL || op === Op.Function || op === Op.Intersection) return linker.evaluate(file, expr);
  if (op === Op.Slot || op === Op.Named) return typeOf(linker, file, at(file.facts.nodes, expr + NODE_HEADER));
  const lookup = linker.resolve(file, expr, Meaning.Any);
  if (lookup.status === 'value') return lookup.value;
  if (lookup.status === 'external') return EXTERNAL_INSTANCE;
  const match = typedMatch(linker, lookup);
  return match ? typeOfMatch(linker, match) : UNKNOWN_VALUE;
}

/** The one declaration that a lookup found, unless its twins hold or return another type. */
export function typedMatch(linker: Linker, lookup: Lookup): Match | undefined {
  const match = onlyMatch(lookup);
  if (!match || lookup.status !== 'found' || lookup.matches.length === 1) return match;
  // Within a file, types that are spelled alike are the same node.
  const spelling = ({ entity }: Match): Expr => {
    const { type = UNKNOWN, kind, flags } = linker.inspect(entity);
    const { op, operands } = nodeAt(entity.file.facts, type);
    const isConstructor =
      kind === 'Struct' || (kind === 'Field' && flags & Flag.Static && entity.declaration.owner === undefined);
    return isConstructor ? UNKNOWN : op === Op.Function ? at(operands, 0) : type;
  };
  return new Set(lookup.matches.map(spelling)).size === 1 ? match : undefined;
}

export function typeOfMatch(linker: Linker, { entity, bindings }: Match): Value {
  if (entity.declaration.flags & Flag.TypeParameter) return { kind: 'parameter', entity };
  return substitute(typeOf(linker, entity.file, linker.inspect(entity).type), withHoles(linker, entity, bindings));
}

/** Adds a hole for each type parameter around a declaration that `bindings` leaves open. */
export function withHoles(linker: Linker, entity: Entity, bindings: TypeBindings): Map<Entity, Value> {
  const all = new Map(bindings);
  for (let holder = entity; ; holder = parentOf(linker, holder)) {
    for (const parameter of parametersOf(linker, holder)) if (!all.has(parameter)) all.set(parameter, UNKNOWN_VALUE);
    if (holder.declaration.kind !== 'Method' && holder.declaration.kind !== 'Field') return all;
  }
}

/** A declaration of the prelude's `lang` module. */
export function langItem(linker: Linker, name: string): Entity | undefined {
  return ofPrelude(linker, name, () => {
    const lang = preludeModule(linker, 'lang');
    return lang && entitiesOf(memberOf(linker, lang, { name, meaning: Meaning.Type, rounds: 1 }))[0];
  });
}

export function builtin(linker: Linker, name: string, argument?: Value): Value {
  const entity = langItem(linker, name);
  if (!entity) return UNKNOWN_VALUE;
  const [parameter] = parametersOf(linker, entity);
  return instance(entity, parameter && new Map([[parameter, argument ?? UNKNOWN_VALUE]]));
}

/** The name of a value's type, if the prelude declares it. */
export function builtinName(value: Value): string | undefined {
  return value.kind === 'object' && value.entity.file.isPrelude ? value.entity.declaration.name : undefined;
}

export function firstArgument(value: Value): Value {
  return (value.kind === 'object' ? value.bindings.values().next().value : undefined) ?? UNKNOWN_VALUE;
}

export function isReference(value: Value): boolean {
  const name = builtinName(value);
  return name === 'Reference' || name === 'Mutable';
}

/** Narrower than ObjectValue, so that a failed test does not rule out other objects. */
type InstanceOf<K extends Kind> = ObjectValue & { entity: { declaration: { kind: K } } };

export function isTraitView(value: Value): value is InstanceOf<'Trait'> {
  return value.kind === 'object' && value.entity.declaration.kind === 'Trait';
}

export function isProjection(value: Value): value is InstanceOf<'Type'> {
  return value.kind === 'object' && value.entity.declaration.kind === 'Type';
}

/** Whether all that is known of a type is its bounds. */
export function isAbstract(value: Value): boolean {
  return value.kind === 'parameter' || value.kind === 'intersection' || isTraitView(value) || isProjection(value);
}

/** The types that a type is made of. */
export function partsOf(value: Value): Iterable<Value> {
  if (value.kind === 'object') return value.bindings.values();
  return value.kind === 'list' ? value.items : value.kind === 'intersection' ? value.parts : [];
}

/** Whether a type or a part of it passes a test. A type too large to search passes. */
export function contains(value: Value, test: (part: Value) => boolean): boolean {
  const parts = [value];
  for (const part of parts) {
    if (test(part) || parts.length > 200) return true;
    parts.push(...partsOf(part));
  }
  return false;
}

export function hasHoles(value: Value): boolean {
  return contains(value, (part) => part.kind === 'unknown' || builtinName(part) === 'IntegerLiteral');
}

/** Whether no project type can be reached through a type. */
export function isForeign(value: Value): boolean {
  const mayBeOurs = (part: Value): boolean =>
    part.kind === 'object'
      ? !part.entity.file.isPrelude || isAbstract(part)
      : !/^(?:external|list|nothing)$/.test(part.kind);
  return !contains(value, mayBeOurs);
}

/** Two descriptions of one type, with the holes of the first filled from the second. */
export function merge(first: Value, second: Value, depth = 0): Value {
  if (second.kind === 'nothing' || second.kind === 'unknown' || first === second || depth > 6) return first;
  if (first.kind === 'unknown' || first.kind === 'nothing') return second;
  if (builtinName(first) === 'IntegerLiteral' && /^[iu](?:\d+|size)$/.test(builtinName(second) ?? '')) return second;
  if (first.kind === 'list' && second.kind === 'list') {
    return { ...first, items: first.items.map((item, i) => merge(item, second.items[i] ?? UNKNOWN_VALUE, depth + 1)) };
  }
  if (first.kind !== 'object' || second.kind !== 'object' || first.entity !== second.entity) return first;
  const bindings = new Map<Entity, Value>();
  for (const [key, value] of first.bindings)
    bindings.set(key, merge(value, second.bindings.get(key) ?? value, depth + 1));
  return instance(first.entity, bindings);
}

/** Whether an associated type's declaration is a trait's, as against an impl's. */
export function isAssociated(linker: Linker, entity: Entity): boolean {
  return entity.declaration.kind === 'Type' && parentOf(linker, entity).declaration.kind === 'Trait';
}

/** The type that a path names. In an expression, the arguments that it leaves out are inferred. */
export function instantiate(
  linker: Linker,
  path: Lookup,
  file: LinkedFile,
  args: readonly Expr[],
  isInferred = false,
): Value {
  if (path.status === 'value') return path.value;
  // An external wrapper may dereference to its argument.
  if (path.status === 'external') {
    return args.every((argument) => isForeign(typeOf(linker, file, argument))) ? EXTERNAL_INSTANCE : UNKNOWN_VALUE;
  }
  const match = onlyMatch(path);
  if (!match || path.status !== 'found') return UNKNOWN_VALUE;
  const { entity } = match;
  const { kind, flags } = entity.declaration;
  if (flags & Flag.TypeParameter) return { kind: 'parameter', entity };
  if (isAssociated(linker, entity)) return instance(entity, match.bindings);
  if (kind !== 'Struct' && kind !== 'Enum' && kind !== 'Trait' && kind !== 'Type') return UNKNOWN_VALUE;
  const bindings = bindArguments(linker, entity, file, args, isInferred);
  if (kind !== 'Type') return instance(entity, bindings);
  // Twin aliases name different types.
  if (path.matches.length > 1) return UNKNOWN_VALUE;
  return substitute(
    typeOf(linker, entity.file, linker.inspect(entity).type),
    new Map([...match.bindings, ...bindings]),
  );
}

function bindArguments(
  linker: Linker,
  entity: Entity,
  file: LinkedFile,
  args: readonly Expr[],
  isInferred: boolean,
): TypeBindings {
  const parameters = parametersOf(linker, entity);
  if (parameters.length === 0) return NO_BINDINGS;
  const self = entity.declaration.kind === 'Trait' ? parameters.pop() : undefined;
  const bindings = new Map<Entity, Value>();
  const positional = args.filter((argument) => opOf(at(file.facts.nodes, argument)) !== Op.Named);
  for (const [position, parameter] of parameters.entries()) {
    const written = positional[position];
    const fallback = written === undefined && !isInferred ? linker.inspect(parameter).bases?.[0] : undefined;
    const earlier = self ? new Map([...bindings, [self, UNKNOWN_VALUE]]) : bindings;
    const value =
      fallback === undefined
        ? typeOf(linker, file, written)
        : substitute(typeOf(linker, entity.file, fallback), earlier);
    bindings.set(parameter, value);
  }
  for (const argument of self ? args : []) {
    const { op, name } = nodeAt(file.facts, argument);
    const [associated] = op === Op.Named ? traitItems(linker, [entity], name, Meaning.Type) : [];
    if (associated) bindings.set(associated, typeOf(linker, file, argument));
  }
  return bindings;
}

/** The declaration that a type expression starts with. Its arguments, which may refer back to it, are not read. */
export function headEntity(linker: Linker, file: LinkedFile, type: Expr): Entity | undefined {
  const { op, operands } = nodeAt(file.facts, type);
  const [path] = operands;
  if (op !== Op.Custom) return undefined;
  const lookup = linker.resolve(file, path ?? type, Meaning.Any);
  return lookup.status === 'value' && lookup.value.kind === 'object' ? lookup.value.entity : onlyMatch(lookup)?.entity;
}

/** The nearest items of a name among some traits and their supertraits. */
export function traitItems(linker: Linker, traits: readonly Entity[], name: string, meaning: number): Entity[] {
  const all = new Set(traits);
  for (const trait of all) {
    const items = linker.childrenNamed(trait, name).filter(({ declaration }) => declaration.meaning & meaning);
    if (items.length > 0) return items;
    for (const base of linker.inspect(trait).bases ?? []) {
      const supertrait = headEntity(linker, trait.file, base);
      if (supertrait) all.add(supertrait);
    }
  }
  return [];
}
