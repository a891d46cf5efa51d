// Which method a call, a method reference or a mention means.
import { at } from '../../../model/collections.ts';
import { type Expr, type ExprNode, Meaning, nodeAt, Op } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import {
  type LinkedFile,
  type Linker,
  type Lookup,
  type Match,
  MISSING,
  type ObjectValue,
  type Value,
} from '../../../model/linking.ts';
import { foundIn } from '../../../model/lookups.ts';
import { instance } from '../../../model/values.ts';
import { JavaFlag, JavaOp, LambdaBody } from '../vocabulary.ts';
import { functionalParameters, roughTypeOf } from './inference.ts';
import { isAccessible, selectMember } from './members.ts';
import { constructorsOf, hasErasures, merged, methodsOf, type Overloads } from './methods.ts';
import { doubtOf, memberInScope, staticImports, UNKNOWN_NAME, wildcards } from './names.ts';
import { type Argument, chooseOverload } from './overloads.ts';
import { AMBIGUOUS, enclosingClasses, operand, primitiveName, typeOf, UNKNOWN_RECEIVER, viewAs } from './values.ts';

export const FIRST_ARGUMENT = 2;

type Candidates = Overloads & { evidence?: 'scope' | 'import' };

function accessible(overloads: Overloads, from: LinkedFile): Overloads {
  const matches = overloads.matches.filter(({ entity }) => isAccessible(entity, from));
  return matches.length === overloads.matches.length ? overloads : { ...overloads, matches };
}

/** The methods that a Name or Member node may mean. */
export function candidatesOf(linker: Linker, file: LinkedFile, callee: ExprNode): Candidates {
  if (callee.op === Op.Name) return methodsInScope(linker, file, callee);
  if (callee.op !== Op.Member) return { matches: [], unseen: UNKNOWN_RECEIVER };
  return accessible(methodsOf(linker, typeOf(linker, file, callee.operands[0]), callee.name), file);
}

/** The nearest class with a method of this name hides all others, whatever their parameters. */
function methodsInScope(linker: Linker, file: LinkedFile, { name, detail }: ExprNode): Candidates {
  let doubt = MISSING;
  const scope = linker.entity(file, detail);
  for (const type of [...enclosingClasses(linker, scope), linker.entity(file, 0)]) {
    const { matches, unseen } = accessible(methodsOf(linker, instance(type), name), file);
    if (matches.length === 0) {
      doubt = doubtOf(doubt, unseen);
      continue;
    }
    // An override bears a name that the inner class's unseen supertype may well have too.
    if (doubt.status !== 'missing' && matches.some(({ entity }) => entity.declaration.flags & JavaFlag.Override))
      return { matches: [], unseen: AMBIGUOUS };
    const isOwn = matches.every(({ entity }) => entity.file === file && entity.declaration.parent === type.index);
    return { matches, unseen: doubtOf(doubt, unseen), evidence: isOwn ? 'scope' : undefined };
  }
  for (const sources of [staticImports(linker, file, name), wildcards(linker, file, true)]) {
    const { matches, unseen } = accessible(
      merged(
        linker,
        sources.map((source) => staticMethods(linker, source, name)),
      ),
      file,
    );
    doubt = doubtOf(doubt, unseen);
    if (matches.length > 0) return { matches, unseen: doubt, evidence: 'import' };
    if (unseen.status !== 'missing') break;
  }
  return { matches: [], unseen: doubt.status === 'missing' ? UNKNOWN_NAME : doubt };
}

export function staticMethods(linker: Linker, type: Value, name: string): Overloads {
  const { matches, unseen } = methodsOf(linker, type, name);
  return { matches: matches.filter(isStatic), unseen };
}

export function resolveCall(linker: Linker, file: LinkedFile, call: ExprNode): Lookup {
  const candidates: Candidates =
    call.name === JavaOp.Construct
      ? accessible(constructorsOf(linker, typeOf(linker, file, call.operands[0])), file)
      : candidatesOf(linker, file, operand(file, call, 0));
  const args = call.operands.slice(FIRST_ARGUMENT);
  const chosen = chooseOverload(linker, candidates, args.length, () =>
    args.map((each) => argumentOf(linker, file, each)),
  );
  return chosen.status === 'found' && candidates.evidence ? { ...chosen, evidence: candidates.evidence } : chosen;
}

function argumentOf(linker: Linker, file: LinkedFile, expr: Expr): Argument {
  const { op, name, operands, detail } = nodeAt(file.facts, expr);
  if (op === Op.Custom && name === JavaOp.Reference) return { kind: 'functional', body: LambdaBody.Either };
  if (op !== Op.Custom || name !== JavaOp.Lambda) return roughTypeOf(linker, file, expr);
  const arity = operands.length - 1;
  // With no parameter to be typed, the body's own type tells a Callable from a Runnable.
  const result = arity === 0 && detail === LambdaBody.Either ? roughTypeOf(linker, file, at(operands, 0)) : undefined;
  const isVoid = result && primitiveName(result) === 'void';
  return { kind: 'functional', arity, body: isVoid ? LambdaBody.Void : detail };
}

/** `Type::method` is a static method of all the parameters, or an instance method of the first. */
export function resolveReference(linker: Linker, file: LinkedFile, reference: ExprNode): Lookup {
  const member = operand(file, reference, 0);
  const candidates = candidatesOf(linker, file, member);
  const { matches, unseen } = candidates;
  if (matches.length === 0) return unseen;
  const all: Lookup = { status: 'found', matches, evidence: 'receiver_type' };
  if (matches.length === 1 && unseen.status === 'missing') return all;
  const parameters = functionalParameters(linker, typeOf(linker, file, reference.operands[1]));
  if (!parameters) return all;
  const receiver = typeOf(linker, file, member.operands[0]);
  const choose = (from: readonly Match[], args: readonly Value[]): Lookup =>
    chooseOverload(linker, { matches: from, unseen }, args.length, () => args);
  if (receiver.kind !== 'object' || receiver.side === 'instance') return choose(matches, parameters);
  const direct = choose(matches.filter(isStatic), parameters);
  const [first, ...rest] = parameters;
  if (!first) return direct;
  const inherited = accessible(methodsOf(linker, asReceiver(linker, first, receiver), member.name), file).matches;
  const unbound = choose(
    inherited.filter((match) => !isStatic(match)),
    rest,
  );
  if (direct.status !== 'found') return unbound;
  return unbound.status === 'found' ? { ...direct, matches: [...direct.matches, ...unbound.matches] } : direct;
}

export function isStatic({ entity }: Match): boolean {
  return Boolean(entity.declaration.flags & Flag.Static);
}

/** The first parameter of `Type::method` supplies the type's arguments. */
export function asReceiver(linker: Linker, first: Value, type: ObjectValue): Value {
  return viewAs(linker, first, type.entity) ?? linker.instanceOf(type);
}

/** A member named in a Javadoc link or an annotation's string. */
export function resolveMention(linker: Linker, file: LinkedFile, mention: ExprNode): Lookup {
  const member = operand(file, mention, 0);
  if (member.op !== Op.Name && member.op !== Op.Member) return UNKNOWN_RECEIVER;
  const classes = member.op === Op.Name ? enclosingClasses(linker, linker.entity(file, member.detail)) : [];
  const receiver = member.op === Op.Member ? typeOf(linker, file, member.operands[0]) : undefined;
  const holder = receiver?.kind === 'object' ? receiver.entity : classes[0];
  if (holder?.declaration.name === member.name) return foundIn(holder, 'scope');
  const hasParentheses = mention.detail === 1;
  if (!hasParentheses) {
    const field = receiver
      ? selectMember(linker, file, receiver, member.name, Meaning.Value)
      : memberInScope(linker, classes, member.name, Meaning.Value);
    if (field.status === 'found') return field;
  }
  const written = mention.operands.slice(1).map((type) => typeOf(linker, file, type));
  const matches = candidatesOf(linker, file, member).matches.filter(
    (match) => !hasParentheses || hasErasures(linker, match, written),
  );
  return matches.length > 0 ? { status: 'found', matches, evidence: 'receiver_type' } : MISSING;
}
