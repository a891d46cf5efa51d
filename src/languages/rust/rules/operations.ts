// Gives each of the extractor's operations its meaning.
import { type ExprNode, Meaning, nodeAt, UNKNOWN } from '../../../model/expression.ts';
import {
  type LinkedFile,
  type Linker,
  type Lookup,
  NOTHING_VALUE,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { valued } from '../../../model/lookups.ts';
import { parameterType, resultType } from '../../../model/signature.ts';
import { instance } from '../../../model/values.ts';
import { Operation, RustFlag } from '../vocabulary.ts';
import { callOf, expectedArgument, learnedReceiver, resolveCall, resultOf } from './calls.ts';
import { crateNamed, moduleOfFile } from './crates.ts';
import { dispatch, isTraitItem } from './dispatch.ts';
import { BUILTIN, declaredBy, found, onlyMatch, UNKNOWN_RECEIVER, UNRESOLVED } from './entities.ts';
import { findField, literalType, partOf, resolveFieldOf } from './fields.ts';
import { importNode, ROUNDS } from './imports.ts';
import { signatureOf } from './inference.ts';
import { findMethod, searchFor } from './methods.ts';
import { fileOf } from './module-tree.ts';
import { resolvePath, resolveTraitItem } from './paths.ts';
import { autoderef, dereference, normalize, normalizeAll, standardProjection } from './projections.ts';
import { builtinName, firstArgument, hasHoles, instantiate, isReference, langItem, merge, typeOf } from './types.ts';

const NUMBER = /^(?:IntegerLiteral|FloatLiteral|[iuf]\d+|[iu]size|bool)$/;

/** The operations that name something. The others give a type. */
export function resolveOperation(node: ExprNode, file: LinkedFile, linker: Linker): Lookup {
  const { name, meaning, operands } = node;
  const [first = UNKNOWN, second] = operands;
  switch (node.detail) {
    case Operation.ImportHead:
    case Operation.ImportOnly:
    case Operation.ImportPath:
      return importNode(linker, file, node, meaning, ROUNDS);
    case Operation.ExternCrate: {
      const crate = crateNamed(linker, file, name);
      return crate.status === 'missing' ? UNRESOLVED : crate;
    }
    case Operation.ModuleFile:
      return moduleOfFile(linker, fileOf(linker, declaredBy(linker, file, first)));
    case Operation.Path:
      return resolvePath(linker, file, node);
    case Operation.TraitItem:
      return resolveTraitItem(linker, file, node);
    case Operation.Chosen: {
      const lookup = linker.resolve(file, first, Meaning.Any);
      const match = onlyMatch(lookup);
      return match && isTraitItem(linker, match.entity) ? dispatch(linker, match) : lookup;
    }
    case Operation.Constructor: {
      const type = typeOf(linker, file, first);
      if (type.kind === 'object') return found([type.entity], 'scope', type.bindings);
      return type.kind === 'external' ? BUILTIN : UNKNOWN_RECEIVER;
    }
    case Operation.Field:
      return findField(linker, typeOf(linker, file, first), name, declaredBy(linker, file, second));
    case Operation.FieldOf:
      return resolveFieldOf(linker, file, node);
    case Operation.Method: {
      const receiver = typeOf(linker, file, first);
      if (receiver.kind === 'unknown') return UNKNOWN_RECEIVER;
      return findMethod(searchFor(linker, declaredBy(linker, file, second), name, Meaning.Value), receiver);
    }
    case Operation.Call:
      return resolveCall(callOf(linker, file, node));
    default:
      return valued(typeOfOperation(linker, file, node));
  }
}

function typeOfOperation(linker: Linker, file: LinkedFile, node: ExprNode): Value {
  const { name, operands } = node;
  const [first = UNKNOWN] = operands;
  const operand = (position: number): Value => normalize(linker, typeOf(linker, file, operands[position]));
  switch (node.detail) {
    case Operation.Type:
      return instantiate(linker, linker.resolve(file, first, Meaning.Type), file, operands.slice(1));
    case Operation.Builtin: {
      const type = langItem(linker, name);
      return type ? instantiate(linker, found([type], 'scope'), file, operands, true) : UNKNOWN_VALUE;
    }
    case Operation.Tuple:
      return { kind: 'list', items: operands.map((item) => typeOf(linker, file, item)) };
    case Operation.Owner: {
      let type = typeOf(linker, file, first);
      while (isReference(type)) type = firstArgument(type);
      // Members of an impl for a type that has no declaration belong to the impl.
      return instance(type.kind === 'object' ? type.entity : declaredBy(linker, file, operands[1]));
    }
    case Operation.Result:
      return resultOf(callOf(linker, file, nodeAt(file.facts, first)));
    case Operation.Expected:
      return expectedArgument(callOf(linker, file, nodeAt(file.facts, first)), Number(name));
    case Operation.Learned:
      return learnedReceiver(callOf(linker, file, nodeAt(file.facts, first)));
    case Operation.SignaturePart: {
      const signature = signatureOf(linker, operand(0));
      if (!signature) return UNKNOWN_VALUE;
      return normalizeAll(
        linker,
        name === '' ? resultType(linker, signature) : parameterType(linker, signature, Number(name)),
      );
    }
    case Operation.Literal:
      return literalType(linker, file, operands);
    case Operation.Part:
      return partOf(linker, file, node);
    case Operation.Deref: {
      const pointer = operand(0);
      if (pointer.kind === 'external') return pointer;
      // A pattern may have matched through a reference that we did not see.
      return builtinName(pointer) === 'Pointer'
        ? firstArgument(pointer)
        : (dereference(linker, pointer) ?? UNKNOWN_VALUE);
    }
    case Operation.Try:
      return unwrapped(operand(0), /^(?:Option|Result)$/);
    case Operation.Unwrapped: {
      const lookup = linker.resolve(file, first, Meaning.Macro);
      const isReady = lookup.status === 'external' && nodeAt(file.facts, first).name === 'ready';
      const unwraps = isReady || (onlyMatch(lookup)?.entity.declaration.flags ?? 0) & RustFlag.Unwraps;
      return unwraps ? unwrapped(operand(1), /^(?:Option|Result|Poll)$/) : UNKNOWN_VALUE;
    }
    case Operation.Index:
      return indexed(linker, operand(0), operand(1));
    case Operation.Projection: {
      const [trait = '', associated = ''] = name.split('.');
      return normalizeAll(linker, standardProjection(linker, operand(0), trait, associated) ?? UNKNOWN_VALUE);
    }
    case Operation.Operator:
      return operated(linker, name, operand(0), () => operand(1));
    default: {
      let type = NOTHING_VALUE;
      for (let position = 0; position < operands.length && (type === NOTHING_VALUE || hasHoles(type)); position++) {
        const next = operand(position);
        type = type === NOTHING_VALUE ? next : merge(type, next);
      }
      return type;
    }
  }
}

function unwrapped(wrapper: Value, types: RegExp): Value {
  return types.test(builtinName(wrapper) ?? '') ? firstArgument(wrapper) : UNKNOWN_VALUE;
}

function indexed(linker: Linker, container: Value, index: Value): Value {
  for (const step of autoderef(linker, container)) {
    const output = isReference(step) ? undefined : standardProjection(linker, step, 'Index', 'Output', index);
    if (output) return output;
  }
  return UNKNOWN_VALUE;
}

function operated(linker: Linker, trait: string, left: Value, right: () => Value): Value {
  const plain = (value: Value): Value => (isReference(value) ? firstArgument(value) : value);
  if (!NUMBER.test(builtinName(plain(left)) ?? ''))
    return standardProjection(linker, left, trait, 'Output', right()) ?? UNKNOWN_VALUE;
  const other = plain(right());
  // A project may define `number * Vector`.
  if (other.kind === 'object' && !other.entity.file.isPrelude)
    return standardProjection(linker, left, trait, 'Output', right()) ?? UNKNOWN_VALUE;
  return trait === 'Shl' || trait === 'Shr' ? plain(left) : merge(plain(left), other);
}
