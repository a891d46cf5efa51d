// The meaning of each JavaOp.
import { at } from '../../../model/collections.ts';
import { type ExprNode, Meaning, UNKNOWN } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Lookup,
  MISSING,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { foundIn, parametersOf } from '../../../model/lookups.ts';
import { instance } from '../../../model/values.ts';
import { JavaFlag, JavaOp } from '../vocabulary.ts';
import { callResult, expectedArgument, functionalParameters, functionalResult, joinAll } from './inference.ts';
import { resolveCall, resolveMention, resolveReference, staticMethods } from './invocations.ts';
import { selectMember } from './members.ts';
import { methodsOf, overriddenHolders, returnType } from './methods.ts';
import { memberInScope } from './names.ts';
import { promoted } from './subtyping.ts';
import {
  arrayElement,
  boundOf,
  captured,
  enclosingClasses,
  entityOf,
  type Foreign,
  isClosed,
  isForeign,
  langType,
  operand,
  readable,
  superclassOf,
  typeOf,
  UNKNOWN_RECEIVER,
  viewAs,
  wellKnownName,
} from './values.ts';

export function resolveCustom(node: ExprNode, file: LinkedFile, linker: Linker): Lookup {
  switch (node.name) {
    case JavaOp.Select:
      return resolveSelect(linker, file, node);
    case JavaOp.Invoke:
    case JavaOp.Construct:
      return resolveCall(linker, file, node);
    case JavaOp.Reference:
      return resolveReference(linker, file, node);
    case JavaOp.Mention:
      return resolveMention(linker, file, node);
    case JavaOp.Label:
      return resolveLabel(linker, file, node);
    case JavaOp.Captured: {
      const { name, detail } = operand(file, node, 0);
      const between = enclosingClasses(linker, linker.entity(file, detail)).slice(0, node.detail);
      const field = memberInScope(linker, between, name, Meaning.Value);
      return field.status === 'found' ? field : { status: 'value', value: typeOf(linker, file, node.operands[1]) };
    }
    case JavaOp.File: {
      const home = entityOf(linker.resolve(file, at(node.operands, 0), Meaning.Any))?.file;
      return home && !home.isPrelude ? foundIn(linker.entity(home, 0), 'import') : MISSING;
    }
    default:
      return { status: 'value', value: evaluateCustom(linker, file, node) };
  }
}

function evaluateCustom(linker: Linker, file: LinkedFile, node: ExprNode): Value {
  const valueAt = (position: number): Value => typeOf(linker, file, node.operands[position]);
  switch (node.name) {
    case JavaOp.Type:
      return instantiate(linker, file, node);
    case JavaOp.Result:
      return callResult(linker, file, node);
    case JavaOp.Expected:
      return expectedArgument(linker, file, node);
    case JavaOp.LambdaParameter:
      return functionalParameters(linker, valueAt(0))?.[node.detail] ?? UNKNOWN_VALUE;
    case JavaOp.LambdaResult:
      return functionalResult(linker, valueAt(0));
    case JavaOp.Element:
      return readable(linker, elementOf(linker, valueAt(0)));
    case JavaOp.Component:
      return componentOf(linker, valueAt(0), node.detail);
    case JavaOp.Either:
      return joinAll(
        linker,
        node.operands.map((_, position) => valueAt(position)),
      );
    case JavaOp.Arithmetic: {
      const [left, right] = [valueAt(0), valueAt(1)];
      const text = node.detail === 1 ? [left, right].find((value) => wellKnownName(value) === 'String') : undefined;
      return text ?? promoted(linker, left, right, node.detail === 1);
    }
    case JavaOp.Super:
      return superclassOf(linker, linker.entity(file, operand(file, node, 0).detail)) ?? langType(linker, 'Object');
    case JavaOp.Overridden:
      return overriddenHolders(linker, linker.entity(file, operand(file, node, 0).detail));
    default:
      return UNKNOWN_VALUE;
  }
}

/** A static import names fields, types and methods at once. An annotation's element is a method. */
function resolveSelect(linker: Linker, file: LinkedFile, node: ExprNode): Lookup {
  const { name, meaning, operands } = operand(file, node, 0);
  const receiver = typeOf(linker, file, operands[0]);
  const found = meaning === Meaning.Callable ? MISSING : selectMember(linker, file, receiver, name, meaning);
  if (!(meaning & Meaning.Callable)) return found;
  const { matches, unseen } = (meaning === Meaning.Callable ? methodsOf : staticMethods)(linker, receiver, name);
  const isImportable = (entityOf(found)?.declaration.flags ?? 0) & Flag.Static;
  const all = [
    ...(found.status === 'found' && (isImportable || matches.length === 0) ? found.matches : []),
    ...matches,
  ];
  return all.length > 0 ? { status: 'found', matches: all, evidence: 'import' } : unseen;
}

function resolveLabel(linker: Linker, file: LinkedFile, node: ExprNode): Lookup {
  const written = typeOf(linker, file, node.operands[0]);
  const selector = written.kind === 'parameter' ? boundOf(linker, written.entity) : written;
  const { name, operands } = operand(file, node, 1);
  // Strings and numbers are all sketched, so a named foreign type is an enum.
  if (
    isForeign(selector)
      ? selector.name !== ''
      : selector.kind === 'object' && selector.entity.declaration.kind === 'Enum'
  )
    return selectMember(linker, file, selector, name, Meaning.Value);
  if (selector.kind !== 'object') return UNKNOWN_RECEIVER;
  const constant = operand(file, operand(file, node, 1), 0);
  return constant.name === name
    ? linker.resolve(file, operands[0] ?? UNKNOWN, Meaning.Any)
    : { status: 'value', value: selector };
}

function instantiate(linker: Linker, file: LinkedFile, { operands, detail }: ExprNode): Value {
  const [type = UNKNOWN_VALUE, ...written] = operands.map((each) => typeOf(linker, file, each));
  if (isForeign(type)) {
    const isPlain = type.isClosed && detail === 0 && written.every(isClosed);
    if (type.kind === 'unknown') return type;
    const foreign: Foreign = {
      kind: 'external',
      side: 'instance',
      evidence: 'external_type',
      name: type.name,
      isClosed: isPlain,
    };
    return foreign;
  }
  if (type.kind !== 'object') return type.kind === 'parameter' ? type : UNKNOWN_VALUE;
  const bindings = new Map<Entity, Value>();
  for (const variable of variablesAround(linker, type.entity))
    bindings.set(variable, type.bindings.get(variable) ?? { kind: 'parameter', entity: variable });
  parametersOf(linker, type.entity).forEach((variable, position) => {
    bindings.set(variable, written[position] ?? (detail === 1 ? UNKNOWN_VALUE : langType(linker, 'Object')));
  });
  return instance(type.entity, bindings.size > 0 ? bindings : undefined);
}

/** An inner class's members may mention the type variables of the classes around it. */
function variablesAround(linker: Linker, type: Entity): Entity[] {
  const variables: Entity[] = [];
  for (let inner = type; inner.declaration.parent > 0 && !(inner.declaration.flags & Flag.Static); ) {
    inner = linker.entity(type.file, inner.declaration.parent);
    variables.push(...parametersOf(linker, inner));
  }
  return variables;
}

function elementOf(linker: Linker, items: Value): Value {
  const iterable = langType(linker, 'Iterable');
  const seen = iterable.kind === 'object' ? viewAs(linker, items, iterable.entity) : undefined;
  return arrayElement(items) ?? seen?.bindings.values().next().value ?? UNKNOWN_VALUE;
}

function componentOf(linker: Linker, record: Value, position: number): Value {
  if (record.kind !== 'object') return UNKNOWN_VALUE;
  const entity = linker
    .children(record.entity)
    .filter(({ declaration }) => declaration.flags & JavaFlag.RecordComponent)[position];
  const type = entity ? returnType(linker, { entity, bindings: captured(linker, record).bindings }) : UNKNOWN_VALUE;
  return readable(linker, type);
}
