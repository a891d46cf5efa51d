// The type arguments of a generic call, and so its result and the types of its lambdas' parameters.
//
// A call's target rests on the call around it, whose overload rests on this call's type. To keep
// that from being circular, overloads are chosen on rough types, which consult no target and no
// lambda body, and an argument's target sees only the arguments before it in full.
import { at } from '../../../model/collections.ts';
import { type Expr, type ExprNode, Meaning, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
import {
  type Entity,
  type LinkedFile,
  type Linker,
  type Match,
  NOTHING_VALUE,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { JavaOp } from '../vocabulary.ts';
import { asReceiver, candidatesOf, FIRST_ARGUMENT, isStatic } from './invocations.ts';
import { arrayOf, functionalMethod, methodsOf, returnType, signatureOf } from './methods.ts';
import { boxed, isSameType, join } from './subtyping.ts';
import { Unifier } from './unifier.ts';
import { arrayElement, CLOSED_RESULT, isClosed, lowerBound, operand, readable, typeOf } from './values.ts';

const MAX_ROUGH_DEPTH = 3;

interface Site {
  file: LinkedFile;
  call: ExprNode;
  target: Expr;
  /** How many arguments, from the first, are seen in full. */
  settled: number;
  /** The argument whose target is in question. */
  skipped?: number;
  depth: number;
}

function isCustom({ op, name }: ExprNode, wanted: string): boolean {
  return op === Op.Custom && name === wanted;
}

export function roughTypeOf(linker: Linker, file: LinkedFile, expr: Expr, depth = 0): Value {
  const node = nodeAt(file.facts, expr);
  if (isCustom(node, JavaOp.Lambda) || isCustom(node, JavaOp.Reference)) return UNKNOWN_VALUE;
  const isEither = isCustom(node, JavaOp.Either);
  if (!isEither && !isCustom(node, JavaOp.Result)) return typeOf(linker, file, expr);
  if (depth > MAX_ROUGH_DEPTH) return UNKNOWN_VALUE;
  if (isEither)
    return joinAll(
      linker,
      node.operands.map((part) => roughTypeOf(linker, file, part, depth + 1)),
    );
  return resultOf(linker, file, at(node.operands, 0), { target: UNKNOWN, settled: 0, depth: depth + 1 });
}

export function joinAll(linker: Linker, [first = NOTHING_VALUE, ...rest]: readonly Value[]): Value {
  return rest.reduce((joined, value) => join(linker, joined, value), first);
}

export function callResult(
  linker: Linker,
  file: LinkedFile,
  { operands: [call = UNKNOWN, target = UNKNOWN] }: ExprNode,
): Value {
  return resultOf(linker, file, call, { target, settled: Number.POSITIVE_INFINITY, depth: 0 });
}

function resultOf(linker: Linker, file: LinkedFile, expr: Expr, view: Omit<Site, 'file' | 'call'>): Value {
  const site: Site = { file, call: nodeAt(file.facts, expr), ...view };
  const chosen = linker.resolve(file, expr, Meaning.Any);
  if (site.call.name === JavaOp.Construct) {
    const { result, unifier } = infer(linker, site, chosen.status === 'found' ? chosen.matches[0] : undefined);
    return unifier.apply(result);
  }
  if (chosen.status === 'external') return isClosedCall(linker, site) ? CLOSED_RESULT : UNKNOWN_VALUE;
  if (chosen.status !== 'found') return UNKNOWN_VALUE;
  return agreed(
    chosen.matches.map((match) => {
      if (!linker.inspect(match.entity).typeParameters) return readable(linker, returnType(linker, match));
      const { result, unifier } = infer(linker, site, match);
      return readable(linker, unifier.apply(result));
    }),
  );
}

/** Tied overloads often differ only where it does not matter. */
function agreed([first = UNKNOWN_VALUE, ...rest]: readonly Value[]): Value {
  if (rest.length === 0) return first;
  if (!rest.every((value) => isSameType(value, first))) return UNKNOWN_VALUE;
  if (first.kind !== 'object') return first;
  const argumentsFor = (variable: Entity): Value[] =>
    [first, ...rest].map((value) => (value.kind === 'object' && value.bindings.get(variable)) || UNKNOWN_VALUE);
  return { ...first, bindings: new Map([...first.bindings.keys()].map((key) => [key, agreed(argumentsFor(key))])) };
}

function isClosedCall(linker: Linker, { file, call, depth }: Site): boolean {
  const callee = operand(file, call, 0);
  return (
    callee.op === Op.Member &&
    operand(file, call, 1).operands.length === 0 &&
    isClosed(typeOf(linker, file, callee.operands[0])) &&
    call.operands.slice(FIRST_ARGUMENT).every((argument) => isClosed(roughTypeOf(linker, file, argument, depth)))
  );
}

/** The type that a call wants for one of its arguments. */
export function expectedArgument(linker: Linker, file: LinkedFile, expected: ExprNode): Value {
  const { detail: position, operands } = expected;
  const expr = at(operand(file, expected, 0).operands, 0);
  const chosen = linker.resolve(file, expr, Meaning.Any);
  if (chosen.status !== 'found') return UNKNOWN_VALUE;
  const call = nodeAt(file.facts, expr);
  const site: Site = { file, call, target: at(operands, 1), settled: position, skipped: position, depth: 0 };
  const wanted = chosen.matches.map((match) => {
    const { parameters, unifier } = infer(linker, site, match);
    return unifier.apply(parameters[position] ?? parameters.at(-1) ?? UNKNOWN_VALUE);
  });
  return agreed(wanted);
}

/** A construction may have no `method`, when the class declares no constructor. */
function infer(
  linker: Linker,
  site: Site,
  method: Match | undefined,
): { result: Value; parameters: Value[]; unifier: Unifier } {
  const { file, call } = site;
  const variables = method ? parametersOf(linker, method.entity) : [];
  const written = operand(file, call, 1).operands.map((argument) => typeOf(linker, file, argument));
  let result =
    call.name === JavaOp.Construct || !method ? typeOf(linker, file, call.operands[0]) : returnType(linker, method);
  let bindings = method?.bindings;
  if (call.name === JavaOp.Construct && result.kind === 'object' && isDiamond(operand(file, call, 0))) {
    const own = parametersOf(linker, result.entity);
    variables.push(...own);
    bindings = new Map([...result.bindings, ...own.map((entity) => [entity, { kind: 'parameter', entity }] as const)]);
    result = { ...result, bindings };
  }
  const unifier = new Unifier(linker, variables, written);
  const { parameters, isVariadic } =
    method && bindings
      ? signatureOf(linker, { entity: method.entity, bindings })
      : { parameters: [], isVariadic: false };
  if (variables.length <= written.length) return { result, parameters, unifier };
  const args = call.operands.slice(FIRST_ARGUMENT);
  args.forEach((argument, position) => {
    const declared = parameters[position] ?? parameters.at(-1);
    if (!declared || !unifier.occursIn(declared)) return;
    const mayBeArray = isVariadic && args.length === parameters.length && position === args.length - 1;
    learnFrom(linker, site, unifier, position, argument, declared, mayBeArray);
  });
  if (site.target !== UNKNOWN && unifier.isIncomplete)
    unifier.expect(result, typeOf(linker, file, site.target), site.skipped !== undefined);
  return { result, parameters, unifier };
}

function isDiamond(type: ExprNode): boolean {
  return isCustom(type, JavaOp.Type) && type.detail === 1;
}

function learnFrom(
  linker: Linker,
  { file, settled, skipped, depth }: Site,
  unifier: Unifier,
  position: number,
  argument: Expr,
  declared: Value,
  mayBeArray: boolean,
): void {
  const node = nodeAt(file.facts, argument);
  const isLambda = isCustom(node, JavaOp.Lambda);
  if (!isLambda && !isCustom(node, JavaOp.Reference)) {
    if (position === skipped) return;
    const type = position < settled ? typeOf(linker, file, argument) : roughTypeOf(linker, file, argument, depth);
    unifier.pass(mayBeArray && arrayElement(type) ? arrayOf(linker, declared) : declared, type);
    return;
  }
  const method = functionalMethod(linker, declared);
  if (typeof method === 'string') return;
  const given = isLambda
    ? node.operands.slice(1).map((type) => typeOf(linker, file, type))
    : exactParameters(linker, file, node);
  signatureOf(linker, method).parameters.forEach((parameter, index) => {
    unifier.hint(parameter, given[index] ?? UNKNOWN_VALUE, isLambda);
  });
  const wanted = returnType(linker, method);
  if (position >= settled || !unifier.occursIn(wanted)) return;
  const returned = isLambda ? typeOf(linker, file, node.operands[0]) : referenceResult(linker, file, argument, node);
  unifier.pass(wanted, returned);
}

/** The parameters of a method reference that has no overloads to choose from. */
function exactParameters(linker: Linker, file: LinkedFile, reference: ExprNode): Value[] {
  const member = operand(file, reference, 0);
  const [method, other] = candidatesOf(linker, file, member).matches;
  if (!method || other || linker.inspect(method.entity).typeParameters) return [];
  const receiver = typeOf(linker, file, member.operands[0]);
  const isUnbound = receiver.kind === 'object' && receiver.side === 'static' && !isStatic(method);
  const parameters = signatureOf(linker, method).parameters.map((parameter) => boxed(linker, parameter));
  return isUnbound ? [linker.instanceOf(receiver), ...parameters] : parameters;
}

function referenceResult(linker: Linker, file: LinkedFile, expr: Expr, reference: ExprNode): Value {
  const member = operand(file, reference, 0);
  const receiver = typeOf(linker, file, member.operands[0]);
  if (member.name === 'new') return receiver.kind === 'object' ? linker.instanceOf(receiver) : UNKNOWN_VALUE;
  const chosen = linker.resolve(file, expr, Meaning.Any);
  if (chosen.status !== 'found') return UNKNOWN_VALUE;
  const given = functionalParameters(linker, typeOf(linker, file, reference.operands[1])) ?? [];
  const results = chosen.matches.map((match) => {
    let [method, args] = [match, given];
    if (receiver.kind === 'object' && receiver.side === 'static' && !isStatic(match)) {
      const actual = asReceiver(linker, given[0] ?? UNKNOWN_VALUE, receiver);
      method = methodsOf(linker, actual, member.name).matches.find(({ entity }) => entity === match.entity) ?? match;
      args = given.slice(1);
    }
    const unifier = new Unifier(linker, parametersOf(linker, method.entity));
    signatureOf(linker, method).parameters.forEach((parameter, index) => {
      unifier.pass(parameter, args[index] ?? UNKNOWN_VALUE);
    });
    return readable(linker, unifier.apply(returnType(linker, method)));
  });
  return agreed(results);
}

/** What a lambda receives when it stands for `target`. */
export function functionalParameters(linker: Linker, target: Value): Value[] | undefined {
  const method = functionalMethod(linker, lowerBound(target) ?? target);
  if (typeof method === 'string') return undefined;
  return signatureOf(linker, method).parameters.map((type) => readable(linker, lowerBound(type) ?? type));
}

export function functionalResult(linker: Linker, target: Value): Value {
  const method = functionalMethod(linker, lowerBound(target) ?? target);
  return typeof method === 'string' ? UNKNOWN_VALUE : returnType(linker, method);
}
