// Calls, and the few functions whose meaning the extractor has to know.
import { type Expr, UNKNOWN } from '../../../model/expression.ts';
import type { Role } from '../../../model/facts.ts';
import { wordSet } from '../../../model/text.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { Access, Operation, SEARCH_PATH_HINTS } from '../vocabulary.ts';
import { typeOf } from './annotations.ts';
import { noteExports } from './exports.ts';
import { evaluate, evaluateChildren } from './expressions.ts';
import { evaluateLambda } from './functions.ts';
import { originOf, placeOf } from './names.ts';
import type { Scope } from './scope.ts';
import { lastName, quotedName } from './syntax.ts';
import { evaluateTypeVariable } from './type-variables.ts';

/** The last names of the functions that `specialResult` knows, so that other calls skip it. */
const SPECIAL = wordSet(`
  super type isinstance getattr hasattr setattr delattr cast TypeVar NewType replace evolve _replace __new__
  extend append insert
`);

const ATTRIBUTE_ROLES = new Map<string, Role>([
  ['builtins.getattr', 'read'],
  ['builtins.hasattr', 'read'],
  ['builtins.setattr', 'write'],
  ['builtins.delattr', 'write'],
]);

interface Call {
  node: SyntaxNode;
  callee: SyntaxNode;
  calleeValue: Expr;
  arguments: readonly SyntaxNode[];
}

export function evaluateCall(scope: Scope, node: SyntaxNode): Expr {
  const [callee, list] = [node.get('function'), node.get('arguments')];
  if (!callee || !list) return evaluateChildren(scope, node);
  scope.file.calls++;
  const calleeValue = evaluate(scope, callee, 'call');
  const call = { node, callee, calleeValue, arguments: list.type === 'argument_list' ? list.children : [list] };
  const name = callee.type === 'identifier' || callee.type === 'attribute' ? lastName(callee) : '';
  return (SPECIAL.has(name) ? specialResult(scope, call, name) : undefined) ?? plainCall(scope, call).result;
}

/** `fieldsOf` gives, from the arguments so far, the class whose fields the keywords name. */
function plainCall(
  scope: Scope,
  { calleeValue, arguments: nodes }: Call,
  fieldsOf = (_values: readonly Expr[]): Expr => calleeValue,
): { result: Expr; values: Expr[] } {
  const { expr, facts } = scope;
  const values: Expr[] = [];
  let slot: Expr | undefined;
  let isAfterSplat = false;
  for (const argument of nodes) {
    const keyword = argument.type === 'keyword_argument' ? argument.get('name') : undefined;
    const node = keyword ? (argument.get('value') ?? argument) : argument;
    if (node.type === 'lambda' && calleeValue !== UNKNOWN) slot ??= expr.slot();
    const value =
      node.type === 'lambda' && slot !== undefined
        ? evaluateLambda(scope, node, expr.expected(slot, values.length))
        : evaluate(scope, node);
    if (!keyword) {
      isAfterSplat ||= node.type === 'list_splat';
      values.push(isAfterSplat ? UNKNOWN : value);
      continue;
    }
    const name = keyword.text;
    const field = expr.member(fieldsOf(values), name);
    if (field !== UNKNOWN)
      facts.reference(name, keyword.start, 'write', scope.values.operation(Operation.Keyword, field));
    values.push(expr.named(name, value));
  }
  const result = expr.call(calleeValue, values);
  if (slot !== undefined) expr.fill(slot, result);
  return { result, values };
}

/** Undefined, with the arguments not yet walked, if the callee turns out to be an ordinary function. */
function specialResult(scope: Scope, call: Call, name: string): Expr | undefined {
  const { expr, values, facts } = scope;
  const [first, second] = call.arguments;
  const origin = originOf(scope, call.callee)?.replace(/^\*\./, 'typing.') ?? '';
  const walk = (): Expr[] => plainCall(scope, call).values;
  switch (origin) {
    case 'builtins.super': {
      walk();
      const type = scope.nearest('function')?.nearest('class');
      const isOwn = type && (!first || lastName(first) === facts.declaration(type.owner).name);
      return isOwn ? expr.super(type.owner) : UNKNOWN;
    }
    case 'builtins.type': {
      const [value = UNKNOWN] = walk();
      return second ? UNKNOWN : expr.classOf(value);
    }
    case 'builtins.isinstance': {
      const [subject = UNKNOWN, classes = UNKNOWN] = walk();
      const place = classes === UNKNOWN ? undefined : placeOf(scope, walrusTarget(first), true);
      if (place) scope.file.typeTests.set(call.node, { place, subject, type: values.instanceOfAny(classes) });
      return values.instance('int');
    }
    case 'typing.cast':
    case 'typing.NewType': {
      const written = origin === 'typing.cast' ? first : second;
      if (!written || written.type === 'keyword_argument') return undefined;
      for (const other of call.arguments) if (other !== written) evaluate(scope, other);
      const type = typeOf(scope, written);
      return origin === 'typing.cast' ? type : expr.classOf(type);
    }
    case 'typing.TypeVar':
      return evaluateTypeVariable(scope, call.arguments);
    case 'dataclasses.replace':
    case 'copy.replace':
    case 'attr.evolve':
    case 'attrs.evolve':
      return plainCall(scope, call, ([original = UNKNOWN]) => expr.classOf(original)).values[0] ?? UNKNOWN;
    case 'sys.path.append':
    case 'sys.path.extend':
    case 'sys.path.insert':
      noteSearchPath(scope, call.node);
      return undefined;
    default: {
      const role = ATTRIBUTE_ROLES.get(origin);
      return role ? namedAttribute(scope, call, role) : specialMethodResult(scope, call, name);
    }
  }
}

function specialMethodResult(scope: Scope, call: Call, name: string): Expr | undefined {
  const { expr } = scope;
  const [first] = call.arguments;
  if (call.callee.type !== 'attribute') return undefined;
  if (name === '__new__') {
    const [made = UNKNOWN] = plainCall(scope, call).values;
    const type = scope.nearest('class');
    return type && made === type.classValue && call.arguments.length < 4 ? expr.this(type.owner) : UNKNOWN;
  }
  if (name === '_replace' && call.calleeValue !== UNKNOWN) {
    const [original = UNKNOWN] = expr.node(call.calleeValue).operands;
    return scope.values.fallback(plainCall(scope, call, () => expr.classOf(original)).result, original);
  }
  if (first && scope.kind === 'module' && call.callee.firstNamed?.text === '__all__') noteExports(scope, first, false);
  return undefined;
}

/** `getattr(order, 'total')` mentions the attribute as surely as `order.total` does. */
function namedAttribute(scope: Scope, call: Call, role: Role): Expr {
  const { expr, facts } = scope;
  const [receiver = UNKNOWN, , fallback] = plainCall(scope, call).values;
  const attribute = quotedName(call.arguments[1]);
  if (!attribute) return UNKNOWN;
  const member = expr.member(receiver, attribute.name, role === 'write' ? Access.Value | Access.Setter : Access.Value);
  facts.reference(attribute.name, attribute.start, call.node.field === 'function' ? 'call' : role, member);
  if (lastName(call.callee) !== 'getattr') return UNKNOWN;
  return fallback === undefined ? member : expr.union([member, fallback]);
}

function walrusTarget(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === 'named_expression' ? node.get('name') : node;
}

function noteSearchPath({ facts }: Scope, call: SyntaxNode): void {
  const folders = [...call.text.matchAll(/['"]([^'"]*)['"]/g)].map(([, literal]) => literal);
  const known = facts.attributes[SEARCH_PATH_HINTS];
  if (folders.length > 0) facts.attributes[SEARCH_PATH_HINTS] = [...(known ? [known] : []), ...folders].join('/');
}
