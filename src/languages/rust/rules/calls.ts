// What a call runs, what it returns, and what it expects of its arguments.
import { type Expr, type ExprNode, Meaning, nodeAt, Op, UNKNOWN } from '../../../model/expression.ts';
import {
  type FunctionValue,
  type LinkedFile,
  type Linker,
  type Lookup,
  type Match,
  UNKNOWN_VALUE,
  type Value,
} from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { accepts, parameterType, resultType, typeParametersOf } from '../../../model/signature.ts';
import { instance, substitute } from '../../../model/values.ts';
import { Operation } from '../vocabulary.ts';
import { selfParameter, writtenBounds } from './bounds.ts';
import { dispatch, isTraitItem } from './dispatch.ts';
import { onlyMatch, parentOf, withoutTwins } from './entities.ts';
import { Fit, match } from './impls.ts';
import { asWritten, type Inferred, isOpen, learn, onlyView, signatureOf } from './inference.ts';
import { normalizeAll } from './projections.ts';
import { hasHoles, isReference, merge, typedMatch, typeOf, typeOfMatch } from './types.ts';

export interface Call {
  linker: Linker;
  file: LinkedFile;
  callee: Expr;
  typeArguments: readonly Expr[];
  expected: Expr;
  args: readonly Expr[];
  /** 1 for a method call, whose receiver is the first parameter. */
  offset: number;
}

export function callOf(linker: Linker, file: LinkedFile, node: ExprNode): Call {
  if (node.op === Op.Slot) return callOf(linker, file, nodeAt(file.facts, node.operands[0] ?? UNKNOWN));
  const [callee = UNKNOWN, list = UNKNOWN, expected = UNKNOWN, ...args] = node.operands;
  const { op, detail } = nodeAt(file.facts, callee);
  const offset = op === Op.Custom && detail === Operation.Method ? 1 : 0;
  return { linker, file, callee, typeArguments: nodeAt(file.facts, list).operands, expected, args, offset };
}

export function resolveCall(call: Call): Lookup {
  const { linker } = call;
  const callee = narrowed(call);
  const only = onlyMatch(callee);
  if (!only || !isTraitItem(linker, only.entity)) return callee;
  const parameters = parametersOf(linker, parentOf(linker, only.entity));
  const isSettled = parameters.every((parameter) => (only.bindings.get(parameter)?.kind ?? 'unknown') !== 'unknown');
  const signature = isSettled ? undefined : signatureOf(linker, typeOfMatch(linker, only));
  return dispatch(linker, signature ? { ...only, bindings: infer(call, signature, 0) } : only);
}

/** The callee's declarations that the arguments do not rule out. */
function narrowed(call: Call): Lookup {
  const callee = call.linker.resolve(call.file, call.callee, Meaning.Any);
  if (callee.status !== 'found' || withoutTwins(callee.matches).length < 2) return callee;
  // Functions with one name are for different configurations, whatever their parameters.
  const matches = callee.matches.filter((each) => each.entity.declaration.kind !== 'Method' || mayTake(call, each));
  return matches.length > 0 ? { ...callee, matches } : callee;
}

function mayTake({ linker, file, args, offset }: Call, candidate: Match): boolean {
  const signature = typeOfMatch(linker, candidate);
  if (signature.kind !== 'function') return true;
  const fits = (argument: Expr, position: number): boolean => {
    const declared = parameterType(linker, signature, position + offset);
    // A reference may be coerced, and a generic parameter takes anything.
    const isExact =
      declared.kind === 'object' && declared.entity.declaration.kind !== 'Trait' && !isReference(declared);
    return !isExact || match(linker, instance(declared.entity), typeOf(linker, file, argument), new Map()) !== Fit.No;
  };
  return accepts(signature, args.length + offset) && args.every(fits);
}

/** `byArguments` is off when an argument's type is the question. */
function signatureFor(call: Call, byArguments: boolean): { signature?: FunctionValue; callee?: Match } {
  const { linker, file } = call;
  const isNamed = nodeAt(file.facts, call.callee).op !== Op.Function;
  const lookup = !isNamed ? undefined : byArguments ? narrowed(call) : linker.resolve(file, call.callee, Meaning.Any);
  const callee = lookup && typedMatch(linker, lookup);
  const value = callee ? typeOfMatch(linker, callee) : typeOf(linker, file, call.callee);
  return { signature: value.kind === 'function' ? value : signatureOf(linker, value), callee };
}

/**
 * Learns from the arguments, of which closures count only before position `closuresBefore`, since their
 * own types rest on the answer. With -1 no argument counts.
 */
function infer(call: Call, signature: FunctionValue, closuresBefore: number): Inferred {
  const { linker, file, args, offset } = call;
  const inferred: Inferred = new Map(signature.bindings);
  if (inferred.size === 0) return inferred;
  const written = asWritten(signature);
  const own = call.typeArguments.length > 0 ? typeParametersOf(linker, signature) : [];
  for (const [position, entity] of own.entries()) {
    learn(linker, { kind: 'parameter', entity }, typeOf(linker, file, call.typeArguments[position]), inferred);
  }
  const fromArguments = (wantsClosures: boolean): void => {
    for (const [position, argument] of args.entries()) {
      const isClosure = nodeAt(file.facts, argument).op === Op.Function;
      if (isClosure !== wantsClosures || (isClosure && position >= closuresBefore)) continue;
      const declared = parameterType(linker, written, position + offset);
      if (isOpen(linker, declared, inferred)) learn(linker, declared, typeOf(linker, file, argument), inferred);
    }
  };
  if (closuresBefore >= 0) {
    fromArguments(false);
    fromArguments(true);
  }
  const result = call.expected === UNKNOWN ? UNKNOWN_VALUE : resultType(linker, written);
  if (isOpen(linker, result, inferred)) learn(linker, result, typeOf(linker, file, call.expected), inferred);
  return inferred;
}

/** A generic trait's arguments are those of the only impl that applies. */
function learnFromImpl(linker: Linker, callee: Match | undefined, inferred: Inferred): void {
  if (!callee || !isTraitItem(linker, callee.entity)) return;
  const trait = parentOf(linker, callee.entity);
  const open = parametersOf(linker, trait)
    .slice(0, -1)
    .filter((each) => hasHoles(inferred.get(each) ?? UNKNOWN_VALUE));
  const self = inferred.get(selfParameter(linker, trait));
  const view =
    open.length > 0 && self && self.kind !== 'unknown' ? onlyView(linker, self, instance(trait, inferred)) : undefined;
  for (const parameter of view ? open : []) {
    inferred.set(
      parameter,
      merge(inferred.get(parameter) ?? UNKNOWN_VALUE, view?.bindings.get(parameter) ?? UNKNOWN_VALUE),
    );
  }
}

export function resultOf(call: Call): Value {
  const { linker } = call;
  const { signature, callee } = signatureFor(call, true);
  if (!signature) return UNKNOWN_VALUE;
  const result = resultType(linker, asWritten(signature));
  if (!isOpen(linker, result, new Map(signature.bindings)))
    return normalizeAll(linker, substitute(result, signature.bindings));
  const inferred = infer(call, signature, call.args.length);
  learnFromImpl(linker, callee, inferred);
  return normalizeAll(linker, substitute(result, inferred));
}

export function expectedArgument(call: Call, position: number): Value {
  const { linker, file } = call;
  const { signature } = signatureFor(call, false);
  if (!signature) return UNKNOWN_VALUE;
  const isClosure = nodeAt(file.facts, call.args[position] ?? UNKNOWN).op === Op.Function;
  const declared = parameterType(linker, asWritten(signature), position + call.offset);
  const inferred = infer(call, signature, isClosure ? position : -1);
  const expected = substitute(declared, inferred);
  if (declared.kind !== 'parameter' || expected.kind !== 'unknown') return expected;
  const bounds = writtenBounds(linker, declared.entity, true).map((bound) =>
    typeOf(linker, declared.entity.file, bound),
  );
  return substitute(bounds.find(({ kind }) => kind === 'function') ?? UNKNOWN_VALUE, inferred);
}

/** The receiver's type, as the arguments of an inherent method complete it. */
export function learnedReceiver(call: Call): Value {
  const { linker } = call;
  const { signature, callee } = signatureFor(call, true);
  if (!signature || !callee || isTraitItem(linker, callee.entity)) return UNKNOWN_VALUE;
  const impl = parentOf(linker, callee.entity);
  const type = typeOf(linker, impl.file, linker.inspect(impl).type);
  return normalizeAll(linker, substitute(type, infer(call, signature, call.args.length)));
}
