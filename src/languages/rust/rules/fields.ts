// Fields, in accesses, literals and patterns.
import { type Expr, type ExprNode, Meaning, nodeAt, UNKNOWN } from '../../../model/expression.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  type Match,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { valued } from '../../../model/lookups.ts';
import { instance } from '../../../model/values.ts';
import { ELEMENT } from '../vocabulary.ts';
import { EXTERNAL_MEMBER, found, onlyMatch, parentOf, UNKNOWN_MEMBER, UNKNOWN_RECEIVER } from './entities.ts';
import { isOpen, learn } from './inference.ts';
import { isVisible } from './module-tree.ts';
import { withTwins } from './paths.ts';
import { autoderef, normalize, normalizeAll } from './projections.ts';
import {
  builtin,
  builtinName,
  firstArgument,
  instantiate,
  isForeign,
  isReference,
  merge,
  typeOf,
  typeOfMatch,
  withHoles,
} from './types.ts';

function fieldsNamed(linker: Linker, holder: Entity, name: string): Entity[] {
  const own = linker.childrenNamed(holder, name);
  return own.length > 0 ? own : withTwins(linker, holder).flatMap((twin) => linker.childrenNamed(twin, name));
}

export function findField(linker: Linker, receiver: Value, name: string, site: Entity): Lookup {
  let isStandard = true;
  for (const step of autoderef(linker, receiver)) {
    if (step.kind === 'unknown') return UNKNOWN_RECEIVER;
    if (step.kind === 'external') return EXTERNAL_MEMBER;
    if (step.kind === 'list') return valued(step.items[Number(name)] ?? UNKNOWN_VALUE);
    if (isReference(step)) continue;
    isStandard &&= isForeign(step);
    if (step.kind !== 'object' || step.entity.declaration.kind !== 'Struct') continue;
    const fields = fieldsNamed(linker, step.entity, name).filter((field) => isVisible(linker, field, site));
    if (fields.length > 0) return found(fields, 'receiver_type', step.bindings);
  }
  return isStandard ? EXTERNAL_MEMBER : UNKNOWN_MEMBER;
}

/** The struct or variant that a literal or pattern names, also through an alias or `Self`. */
function shapeOf(linker: Linker, file: LinkedFile, path: Expr = UNKNOWN): Match | Lookup {
  const lookup = linker.resolve(file, path, Meaning.Any);
  const named = onlyMatch(lookup);
  const kind = named?.entity.declaration.kind;
  if (named && (kind === 'Struct' || kind === 'Field')) return named;
  const type = normalize(linker, instantiate(linker, lookup, file, [], true));
  if (type.kind === 'external') return EXTERNAL_MEMBER;
  return type.kind === 'object' ? { entity: type.entity, bindings: type.bindings } : UNKNOWN_RECEIVER;
}

export function resolveFieldOf(linker: Linker, file: LinkedFile, { name, operands }: ExprNode): Lookup {
  const shape = shapeOf(linker, file, operands[0]);
  if ('status' in shape) return shape;
  const fields = fieldsNamed(linker, shape.entity, name);
  if (fields.length > 0) return found(fields, 'receiver_type', shape.bindings);
  return shape.entity.file.isPrelude ? EXTERNAL_MEMBER : UNKNOWN_MEMBER;
}

const typeOfShape = (linker: Linker, { entity }: Match): Entity =>
  entity.declaration.kind === 'Field' ? parentOf(linker, entity) : entity;

export function literalType(linker: Linker, file: LinkedFile, [path, ...fields]: readonly Expr[]): Value {
  const shape = shapeOf(linker, file, path);
  // An external struct's type arguments may be ours.
  if ('status' in shape) return UNKNOWN_VALUE;
  const type = typeOfShape(linker, shape);
  const inferred = withHoles(linker, type, shape.bindings);
  for (const field of inferred.size > 0 ? fields : []) {
    const [declaration] = linker.childrenNamed(shape.entity, nodeAt(file.facts, field).name);
    const declared = declaration && typeOf(linker, declaration.file, linker.inspect(declaration).type);
    if (declared && isOpen(linker, declared, inferred)) learn(linker, declared, typeOf(linker, file, field), inferred);
  }
  return instance(type, inferred);
}

/** What a pattern finds in a value. Matching through a reference gives a reference. */
export function partOf(linker: Linker, file: LinkedFile, { name, operands: [subject, path] }: ExprNode): Value {
  let value = normalize(linker, typeOf(linker, file, subject));
  let reference: string | undefined;
  for (; isReference(value); value = normalize(linker, firstArgument(value))) {
    if (reference !== 'Reference') reference = builtinName(value);
  }
  const part =
    path === undefined ? builtinPart(value, name) : fieldPart(linker, shapeOf(linker, file, path), value, name);
  return reference && part.kind !== 'unknown' ? builtin(linker, reference, part) : part;
}

function builtinPart(value: Value, name: string): Value {
  if (name === ELEMENT)
    return /^(?:Slice|Array|Vec)$/.test(builtinName(value) ?? '') ? firstArgument(value) : UNKNOWN_VALUE;
  return (value.kind === 'list' ? value.items.at(Number(name)) : undefined) ?? UNKNOWN_VALUE;
}

function fieldPart(linker: Linker, shape: Match | Lookup, value: Value, name: string): Value {
  if ('status' in shape) return value.kind === 'external' ? value : UNKNOWN_VALUE;
  const field = name.startsWith('-')
    ? linker.children(shape.entity).at(Number(name))
    : fieldsNamed(linker, shape.entity, name)[0];
  if (!field) return UNKNOWN_VALUE;
  const type = typeOfShape(linker, shape);
  const known = merge(instance(type, withHoles(linker, type, shape.bindings)), value);
  return normalizeAll(
    linker,
    typeOfMatch(linker, { entity: field, bindings: known.kind === 'object' ? known.bindings : shape.bindings }),
  );
}
