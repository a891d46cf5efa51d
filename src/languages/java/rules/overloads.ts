// Choosing among overloads. A candidate is dropped only when it surely does not apply or surely loses.
import { at } from '../../../model/collections.ts';
import { UNKNOWN } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import type { Linker, Lookup, Match, Value } from '../../../model/linking.ts';
import { parametersOf } from '../../../model/lookups.ts';
import { accepts } from '../../../model/signature.ts';
import { JavaFlag, LambdaBody } from '../vocabulary.ts';
import { arrayOf, functionalMethod, type Overloads, returnType, signatureOf } from './methods.ts';
import { Fit, isConvertible, isSameType, isSubtype } from './subtyping.ts';
import { AMBIGUOUS, boundOf, primitiveName } from './values.ts';

/** A lambda or a method reference, which has a shape and no type of its own. A reference has no arity. */
export interface Functional {
  kind: 'functional';
  arity?: number;
  body: number;
}

export type Argument = Value | Functional;

/** One way to pass the arguments to a method: as they are, or with the last ones collected into an array. */
interface Form {
  match: Match;
  isSpread: boolean;
  /** One for each argument. A spread form has at least one of its variadic type. */
  parameters: Value[];
  strict: Fit[];
  loose: Fit[];
}

const UNKNOWN_MEMBER: Lookup = { status: 'unknown', evidence: 'unknown_member' };

/** Several matches in the answer are a tie. `argumentsOf` is asked only when the types matter. */
export function chooseOverload(
  linker: Linker,
  { matches, unseen }: Overloads,
  count: number,
  argumentsOf: () => readonly Argument[],
): Lookup {
  const isComplete = unseen.status === 'missing';
  const fitting = matches.filter((match) => acceptsCount(linker, match, count));
  const isSettled = fitting.length === 1 && (isComplete || count === 0 || at(fitting, 0).entity.file.isPrelude);
  if (isSettled) return { status: 'found', matches: fitting, evidence: 'receiver_type' };
  const args = fitting.length > 0 ? argumentsOf() : [];
  const forms = fitting.flatMap((match) => formsOf(linker, match, args)).filter(({ loose }) => !loose.includes(Fit.No));
  const survivors = forms.filter((form) => !forms.some((rival) => beats(linker, rival, form, args)));
  if (survivors.length === 0) return isComplete ? UNKNOWN_MEMBER : unseen;
  // An override shows that an unseen supertype uses this name, and a variadic method loses to any other.
  const isContested =
    !isComplete &&
    (matches.some(({ entity }) => entity.declaration.flags & JavaFlag.Override) ||
      survivors.every(({ isSpread, match }) => isSpread && !match.entity.file.isPrelude));
  if (isContested && survivors.every(({ loose }) => loose.includes(Fit.Maybe))) return AMBIGUOUS;
  return { status: 'found', matches: [...new Set(survivors.map(({ match }) => match))], evidence: 'receiver_type' };
}

/** A record's component is an accessor with no signature of its own. */
function acceptsCount(linker: Linker, { entity, bindings }: Match, count: number): boolean {
  const { kind, type = UNKNOWN } = linker.inspect(entity);
  return kind === 'Field' ? count === 0 : accepts({ kind: 'function', file: entity.file, expr: type, bindings }, count);
}

/** A method's own type variables accept whatever their bounds do. So do a class's, when it is being inferred. */
function withErasedVariables(linker: Linker, match: Match): Match {
  const { entity, bindings } = match;
  const variables = parametersOf(linker, entity);
  if (entity.declaration.flags & Flag.Constructor || entity.declaration.flags & Flag.Hidden) {
    const own = parametersOf(linker, linker.entity(entity.file, entity.declaration.parent));
    variables.push(...own.filter((variable) => bindings.get(variable)?.kind === 'unknown'));
  }
  if (variables.length === 0) return match;
  const erased = new Map(bindings);
  for (const variable of variables) {
    const declared = linker.evaluate(variable.file, linker.inspect(variable).type ?? UNKNOWN);
    const isOwn = declared.kind === 'parameter' && variables.includes(declared.entity);
    erased.set(variable, linker.substitute(isOwn ? boundOf(linker, variable) : declared, bindings));
  }
  return { entity, bindings: erased };
}

function formsOf(linker: Linker, match: Match, args: readonly Argument[]): Form[] {
  const { parameters, isVariadic } = signatureOf(linker, withErasedVariables(linker, match));
  const written = signatureOf(linker, match).parameters;
  // The call's target may make a type variable a functional interface.
  const fitsOf = (types: Value[], relation: typeof isSubtype): Fit[] =>
    args.map((argument, position) =>
      argument.kind === 'functional' && (written[position] ?? written.at(-1))?.kind === 'parameter'
        ? Fit.Maybe
        : fitOf(linker, argument, at(types, position), relation),
    );
  const formWith = (types: Value[], isSpread: boolean): Form => ({
    match,
    isSpread,
    parameters: types,
    strict: fitsOf(types, isSubtype),
    loose: fitsOf(types, isConvertible),
  });
  if (!isVariadic) return [formWith(parameters, false)];
  const fixed = parameters.slice(0, -1);
  const rest = at(parameters, fixed.length);
  const spread = formWith([...fixed, ...new Array(Math.max(1, args.length - fixed.length)).fill(rest)], true);
  return args.length === parameters.length ? [formWith([...fixed, arrayOf(linker, rest)], false), spread] : [spread];
}

function fitOf(linker: Linker, argument: Argument, parameter: Value, relation: typeof isSubtype): Fit {
  if (argument.kind !== 'functional') return relation(linker, argument, parameter);
  const method = functionalMethod(linker, parameter);
  if (typeof method === 'string') return method === 'none' ? Fit.No : Fit.Maybe;
  if (argument.arity === undefined) return Fit.Maybe;
  if (signatureOf(linker, method).parameters.length !== argument.arity) return Fit.No;
  if (argument.body === LambdaBody.Either) return Fit.Yes;
  const isVoid = primitiveName(returnType(linker, method)) === 'void';
  return isVoid === (argument.body === LambdaBody.Void) ? Fit.Yes : Fit.No;
}

/**
 * Whether `form` would be chosen over `rival` if `rival` applied. Where the two have the same
 * parameter, the argument fits both or neither, so it need not be known.
 */
function beats(linker: Linker, form: Form, rival: Form, args: readonly Argument[]): boolean {
  if (form === rival || (form.isSpread && !rival.isSpread)) return false;
  const differing = args
    .map((_, position) => position)
    .filter((position) => !isSameType(at(form.parameters, position), at(rival.parameters, position)));
  if (differing.some((position) => form.loose[position] !== Fit.Yes)) return false;
  if (form.isSpread !== rival.isSpread) return true;
  if (!form.isSpread) {
    const isStrict = differing.every((position) => form.strict[position] === Fit.Yes);
    const rivalNeedsBoxing = differing.some((position) => rival.strict[position] === Fit.No);
    if (isStrict && rivalNeedsBoxing) return true;
    // An argument of unknown type may be a primitive, which the rival would take without boxing.
    if (!isStrict && !rivalNeedsBoxing) return false;
  }
  const compared = form.isSpread && differing.length === 0 ? [args.length] : differing;
  return (
    compared.length > 0 &&
    compared.every((position) => {
      const mine = form.parameters[position] ?? at(form.parameters, form.parameters.length - 1);
      const theirs = rival.parameters[position] ?? at(rival.parameters, rival.parameters.length - 1);
      const argument = args[position];
      if (isSameType(mine, theirs)) return false;
      const isExact = argument && argument.kind !== 'functional' && isSameType(argument, mine);
      return isExact || isSubtype(linker, mine, theirs) === Fit.Yes;
    })
  );
}
