// Functions and signatures, wherever they stand.
import type { FormalParameter, ParamPattern, TSTypeAnnotation, TSTypeParameterDeclaration } from 'oxc-parser';
import { type Expr, Meaning, Op, UNKNOWN } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import { Operation } from '../operations.ts';
import { visitDecorators } from './classes.ts';
import { visit } from './expressions.ts';
import { hoist } from './hoisting.ts';
import { type FunctionDoc, readFunctionDoc } from './jsdoc.ts';
import { bindPattern } from './patterns.ts';
import { visitBody } from './statements.ts';
import { type AnyFunction, forEachName, isEmptyValue, isNamed } from './syntax.ts';
import { declareTypeParameters, visitType } from './types.ts';
import { NO_RECEIVER, type Receiver, type Walk } from './walk.ts';

export interface Signature {
  typeParameters?: TSTypeParameterDeclaration | null;
  params: ParamPattern[];
  returnType?: TSTypeAnnotation | null;
}

export interface FunctionContext {
  expected?: Expr;
  /** For anything but an arrow function. */
  receiver?: Receiver;
  /** Where the statement or member starts that a JSDoc comment would precede. */
  docAt?: number;
  /** Declares a constructor's parameter property, and returns the field. */
  declareField?: (parameter: ParamPattern & { type: 'TSParameterProperty' }, type: Expr) => number;
}

const NO_CONTEXT: FunctionContext = {};

/** A function that is not the value of a declaration. */
export function visitFunctionExpression(walk: Walk, node: AnyFunction, expected: Expr | undefined): Expr {
  if (!node.id) return visitFunction(walk, node, { expected });
  const namesake = walk.namesakes.get(node);
  if (namesake !== undefined) return visitSelfNamed(walk, node, namesake, { expected });
  const { name, start: nameStart } = node.id;
  const site = { name, nameStart, start: node.start, end: node.end, parent: walk.holder };
  const flags = Flag.Inline | Flag.Enclosed;
  const index = walk.declare({ ...site, flags }, 'Function', Meaning.Value, signatureEnd(walk, node));
  walk.facts.reference(name, nameStart, 'read', walk.expr.declared(index));
  const type = visitSelfNamed(walk, node, index, { expected });
  walk.facts.declaration(index).type = type;
  return type;
}

/** A function expression that is the symbol `index`, and may call itself by a name of its own. */
export function visitSelfNamed(walk: Walk, node: AnyFunction, index: number, context: FunctionContext): Expr {
  if (!node.id) return visitFunction(walk, node, context);
  const { name, nameStart } = walk.facts.declaration(index);
  const self = walk.expr.declared(index);
  if (node.id.name === name && node.id.start !== nameStart) walk.facts.reference(name, node.id.start, 'declares', self);
  walk.scopes.enter();
  walk.bindTo(node.id.name, Meaning.Value, node.id.name === name ? 'symbol' : 'constant', self);
  const type = visitFunction(walk, node, context);
  walk.scopes.leave();
  return type;
}

export function signatureEnd(walk: Walk, node: AnyFunction): number {
  if (!node.body) return walk.source[node.end - 1] === ';' ? node.end - 1 : node.end;
  return node.type === 'ArrowFunctionExpression' ? walk.source.lastIndexOf('=>', node.body.start) + 2 : node.body.start;
}

/** Returns the function's type. */
export function visitFunction(walk: Walk, node: Signature | AnyFunction, context = NO_CONTEXT): Expr {
  const { container, receiver, frame } = walk;
  const body = 'body' in node ? node.body : null;
  walk.container = -1;
  walk.scopes.enter();
  if (body && 'type' in node && node.type !== 'ArrowFunctionExpression')
    walk.receiver = context.receiver ?? NO_RECEIVER;

  const doc = body && 'start' in node && walk.isUntyped ? readFunctionDoc(walk, context.docAt, node.start) : undefined;
  const typeParameters = doc?.typeParameters ?? declareTypeParameters(walk, node.typeParameters);
  const expected = doc?.type ?? context.expected;
  const { parameters, required, variadic } = visitParameters(walk, node.params, expected, context, doc);
  let result = node.returnType ? visitResultType(walk, node, node.returnType) : doc?.result;

  if (body && 'async' in node) {
    const declared = result ?? (expected === undefined ? undefined : walk.expr.resultOf(expected));
    const results: Expr[] = [];
    const expectedResult = declared && walk.operation(Operation.Await, [declared]);
    walk.frame = { results, expectedResult: node.async ? expectedResult : declared };
    if (body.type === 'BlockStatement') {
      hoist(walk, body.body, true);
      visitBody(walk, body.body);
    } else {
      results.push(visit(walk, body, walk.frame.expectedResult));
    }
    result ??= inferredResult(walk, node, walk.expr.union(results));
  }

  walk.scopes.leave();
  walk.container = container;
  walk.receiver = receiver;
  walk.frame = frame;
  return doc?.type ?? walk.expr.function({ result: result ?? UNKNOWN, parameters, required, variadic, typeParameters });
}

function inferredResult(walk: Walk, { async, generator }: AnyFunction, returned: Expr): Expr {
  if (generator) return walk.builtin('Generator');
  return async ? walk.builtin('Promise', walk.operation(Operation.Await, [returned])) : returned;
}

function visitResultType(walk: Walk, { params }: Signature, { typeAnnotation: type }: TSTypeAnnotation): Expr {
  if (type.type !== 'TSTypePredicate') return visitType(walk, type);
  const guarded = type.typeAnnotation ? visitType(walk, type.typeAnnotation.typeAnnotation) : UNKNOWN;
  const subject = type.parameterName;
  const ordinary = params.filter((parameter) => !isNamed(parameter, 'this'));
  const place = subject.type === 'Identifier' ? ordinary.findIndex((each) => isNamed(each, subject.name)) + 1 : 0;
  return walk.operation(Operation.Predicate, [guarded], place);
}

function visitParameters(
  walk: Walk,
  nodes: readonly ParamPattern[],
  expected: Expr | undefined,
  { declareField }: FunctionContext,
  doc: FunctionDoc | undefined,
): { parameters: Expr[]; required: number; variadic: boolean } {
  const parameters: Expr[] = [];
  let required = 0;
  let variadic = false;
  for (const node of nodes) {
    const kind = node.type === 'TSParameterProperty' ? 'symbol' : 'local';
    const pattern = patternOf(node);
    if (pattern.type === 'Identifier') walk.bindLocal(pattern.name, Meaning.Value, kind);
    else forEachName(pattern, ({ name }) => walk.bindLocal(name, Meaning.Value, kind));
  }
  for (const node of nodes) {
    const parameter = node.type === 'TSParameterProperty' ? node.parameter : node;
    const pattern = patternOf(node);
    const annotation = parameter.typeAnnotation ?? pattern.typeAnnotation;
    if (node.decorators?.length) visitDecorators(walk, node.decorators);
    let type = annotation ? visitType(walk, annotation.typeAnnotation) : doc?.parameter(pattern, parameters.length);
    if (isNamed(pattern, 'this')) {
      walk.receiver = { self: type ?? UNKNOWN, base: UNKNOWN };
      continue;
    }
    if (parameter.type === 'RestElement') {
      variadic = true;
      bindPattern(walk, pattern, type ?? walk.builtin('Array'));
      parameters.push(walk.operation(Operation.Element, [type ?? UNKNOWN]));
      continue;
    }
    if (expected !== undefined) type ??= walk.expr.parameterOf(expected, parameters.length);
    if (parameter.type === 'AssignmentPattern') {
      const fallback = visit(walk, parameter.right, type);
      if (!isEmptyValue(parameter.right)) type ??= fallback;
    } else if (!parameter.optional && !walk.isUntyped) {
      required = parameters.length + 1;
    }
    type ??= UNKNOWN;
    const field = node.type === 'TSParameterProperty' ? declareField?.(node, type) : undefined;
    bindPattern(walk, pattern, field === undefined ? type : walk.expr.declared(field));
    // A type that rests on the context says nothing to the function's own callers.
    parameters.push(walk.expr.op(type) === Op.ParameterOf ? UNKNOWN : type);
  }
  return { parameters, required, variadic };
}

/** A parameter without its modifiers, default and dots. */
export function patternOf(node: ParamPattern): FormalParameter {
  if (node.type === 'TSParameterProperty') return patternOf(node.parameter);
  if (node.type === 'RestElement') return node.argument;
  return node.type === 'AssignmentPattern' ? node.left : node;
}
