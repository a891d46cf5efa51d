// Gives the extractor's Custom nodes their meaning.
import { at, uniqueBy } from '../../../model/collections.ts';
import { type Expr, type ExprNode, Meaning, NOTHING, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
import {
  type LinkedFile,
  type Linker,
  type Lookup,
  type Match,
  NO_BINDINGS,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { valued } from '../../../model/lookups.ts';
import { resultType } from '../../../model/signature.ts';
import { mapParts, union } from '../../../model/values.ts';
import { Operation, Own, Pseudotype, TAG, Wanted } from '../terms.ts';
import { primitive, primitiveName } from './conversions.ts';
import { bindPrototype, bindUse, definitionOf } from './definitions.ts';
import {
  AMBIGUOUS,
  classOf,
  found,
  has,
  isFunction,
  labelOf,
  namespaceOf,
  UNKNOWN_NAME,
  UNKNOWN_RECEIVER,
} from './entities.ts';
import { functionsIn, lookupInNamespace, lookupName } from './names.ts';
import { chooseOverload, fitsArity } from './overloads.ts';

/** A class's `operator->` may return another such class. */
const MAX_ARROWS = 4;

export function custom(node: ExprNode, file: LinkedFile, linker: Linker): Lookup {
  const [first = UNKNOWN, second = UNKNOWN] = node.operands;
  const value = (expr: Expr): Value => linker.evaluate(file, expr);
  switch (node.name) {
    case Operation.Use:
      return bindUse(linker, file, linker.resolve(file, first, Meaning.Any));
    case Operation.Definition:
      return bindPrototype(linker, linker.entity(file, nodeAt(file.facts, first).detail));
    case Operation.Outer: {
      const { name, meaning, detail } = nodeAt(file.facts, first);
      return lookupName(linker, { scope: linker.entity(file, detail), name, meaning }, 'others');
    }
    case Operation.Overload:
      return resolveOverload(linker, file, node);
    case Operation.Argument:
      return takesWord(linker, linker.resolve(file, first, Meaning.Any), node.detail)
        ? UNKNOWN_NAME
        : linker.resolve(file, second, Meaning.Any);
    case Operation.Qualified:
      return resolveQualified(linker, file, first, nodeAt(file.facts, second));
    case Operation.Nested: {
      const named = linker.resolve(file, first, Meaning.Any);
      return valued(
        linker.substitute(value(second), named.status === 'found' ? at(named.matches, 0).bindings : NO_BINDINGS),
      );
    }
    case Operation.Class:
    case Operation.Receiver: {
      const entity = classOf(linker, value(first));
      if (!entity) return UNKNOWN_RECEIVER;
      return node.name === Operation.Class
        ? found([entity], 'scope')
        : valued({ kind: 'object', entity, bindings: NO_BINDINGS, side: 'instance', form: 'receiver' });
    }
    case Operation.Primitive:
      return valued(primitive(nodeAt(file.facts, first).name));
    case Operation.Arithmetic:
      return valued(arithmetic(value(first), () => value(second)));
    default:
      return valued(mapParts(value(first), (part) => applyOperator(linker, node.name, part)));
  }
}

function takesWord(linker: Linker, callee: Lookup, position: number): boolean {
  return (
    callee.status === 'found' &&
    callee.matches.some(
      ({ entity }) => entity.declaration.kind === 'Macro' && labelOf(linker, entity)[position] === 'w',
    )
  );
}

function resolveQualified(linker: Linker, file: LinkedFile, qualifier: Expr, { name, meaning }: ExprNode): Lookup {
  const outer: Value = qualifier === NOTHING ? { kind: 'scope', name: '' } : linker.evaluate(file, qualifier);
  if (outer.kind === 'scope') return lookupInNamespace(linker, file, outer.name, name, meaning);
  const type = outer.kind === 'intersection' ? at(outer.parts, 0) : outer;
  return linker.member(type, name, meaning & Meaning.Type ? meaning | TAG : meaning);
}

function resolveOverload(linker: Linker, file: LinkedFile, { operands, detail }: ExprNode): Lookup {
  const [callee = UNKNOWN, ...args] = operands;
  const lookup = linker.resolve(file, callee, Meaning.Any);
  const declared = lookup.status === 'found' ? lookup.matches : [];
  if (!declared.every(({ entity }) => isFunction(entity))) return lookup;
  const values = (): Value[] => args.map((argument) => linker.evaluate(file, argument));
  const named = nodeAt(file.facts, callee);
  const isFree =
    named.op === Op.Name &&
    named.meaning === Wanted.callee &&
    declared.every(({ entity }) => entity.declaration.kind === 'Function');
  const isOpen = lookup.status === 'found' || (lookup.status === 'unknown' && lookup.evidence === 'unknown_name');
  const byArguments =
    isFree && isOpen
      ? functionsIn(
          linker,
          file,
          named.name,
          () => namespacesOf(linker, values()),
          declared.map(({ entity }) => entity),
        )
      : [];
  const all = [...declared, ...byArguments.map((entity) => ({ entity, bindings: NO_BINDINGS }))];
  if (all.length === 0) return lookup;
  let matches: readonly Match[] = withoutRedeclarations(linker, all).filter((match) =>
    fitsArity(linker, match, args.length),
  );
  if (matches.length > 1) matches = chooseOverload(linker, matches, values(), detail);
  if (matches.length > 0)
    return { status: 'found', matches, evidence: lookup.status === 'found' ? lookup.evidence : 'import' };
  // The sketch of the standard library leaves most overloads out.
  return all.every(({ entity }) => entity.file.isPrelude)
    ? { status: 'external', evidence: 'external_type' }
    : AMBIGUOUS;
}

/** Keeps the prototype of each function, since that has the default arguments. */
function withoutRedeclarations(linker: Linker, matches: readonly Match[]): readonly Match[] {
  if (matches.length < 2) return matches;
  const prototypesFirst = matches.toSorted(
    (a, b) => Number(has(b.entity, Own.Forward)) - Number(has(a.entity, Own.Forward)),
  );
  return uniqueBy(prototypesFirst, ({ entity }) => definitionOf(entity, linker));
}

function namespacesOf(linker: Linker, values: readonly Value[]): Set<string> {
  const namespaces = new Set<string>();
  for (const argument of values) {
    const value = argument.kind === 'list' ? argument.items[0] : argument;
    if (value?.kind !== 'object') continue;
    for (const each of [value, ...linker.ancestors(value.entity).map((ancestor) => ancestor.value)]) {
      if (each.kind === 'object') namespaces.add(namespaceOf(each.entity));
    }
  }
  return namespaces;
}

function arithmetic(left: Value, right: () => Value): Value {
  // A pointer plus a number is a pointer, and the difference of two is a number.
  if (left.kind === 'list')
    return right().kind === 'list' ? primitive(Pseudotype.Number) : primitiveName(right()) ? left : UNKNOWN_VALUE;
  const [a, b] = [primitiveName(left), primitiveName(left) && primitiveName(right())];
  if (!a || !b) return UNKNOWN_VALUE;
  return a === b && (a === 'int' || a === 'double') ? left : primitive(Pseudotype.Number);
}

function applyOperator(linker: Linker, operator: string, operand: Value, depth = 0): Value {
  if (operand.kind === 'list') return operand.items[0] ?? UNKNOWN_VALUE;
  if (operand.kind === 'function' && operator === Operation.Dereference) return operand;
  if (operand.kind !== 'object' || operand.side !== 'instance' || depth > MAX_ARROWS) return UNKNOWN_VALUE;
  const method = linker.member(
    operand,
    operator === Operation.Element ? 'begin' : `operator${operator}`,
    Meaning.Value,
  );
  const results =
    method.status === 'found' ? linker.signatures(linker.valueOf(method)).map((each) => resultType(linker, each)) : [];
  const result = results.length > 0 ? union(results) : UNKNOWN_VALUE;
  if (operator !== Operation.Arrow && operator !== Operation.Element) return result;
  return mapParts(result, (part) =>
    applyOperator(linker, operator === Operation.Arrow ? operator : Operation.Dereference, part, depth + 1),
  );
}
