// A symbol that is declared by giving a name a value: a variable, a field, a property, an export.
import type { Expression, TSType } from 'oxc-parser';
import { type Expr, Meaning } from '../../../model/expression.ts';
import { declareClass } from './classes.ts';
import { visit } from './expressions.ts';
import { signatureEnd, visitSelfNamed } from './functions.ts';
import { docType } from './jsdoc.ts';
import { givesFunction, isFunction, isFunctionType, withoutCasts } from './syntax.ts';
import { visitType } from './types.ts';
import type { Receiver, Site, Walk } from './walk.ts';

/** Initializers up to this long are shown in the signature. */
const SHORT_VALUE = 80;

export interface Definition {
  init: Expression | null;
  annotation?: TSType;
  /** What the context asks for. Unlike an annotation, it does not become the symbol's type. */
  expected?: Expr;
  isMember?: boolean;
  /** `this`, if the value is a plain function. */
  receiver?: (index: number) => Receiver | undefined;
  signatureStart?: number;
}

/** Returns the symbol's index. Its `type` stays unset if nothing says what it holds. */
export function define(walk: Walk, site: Site, definition: Definition): number {
  const { init, annotation, isMember } = definition;
  const inner = init && withoutCasts(init);
  if (inner?.type === 'ClassExpression' && inner === init && !annotation) return declareClass(walk, inner, site);
  const holdsFunction =
    (init && holdsFunctionValue(walk, init)) || (annotation && !isMember && isFunctionType(annotation));
  const kind = holdsFunction ? (isMember ? 'Method' : 'Function') : isMember ? 'Field' : 'Variable';
  const index = walk.declare(site, kind, Meaning.Value, headEnd(walk, site, definition), definition.signatureStart);
  const outer = walk.owner;
  walk.owner = index;
  const isPlainFunction = init && isFunction(init);
  const declared = annotation ? visitType(walk, annotation) : isPlainFunction ? undefined : docType(walk, site.start);
  const expected = declared ?? definition.expected;
  let value: Expr | undefined;
  if (isPlainFunction) {
    value = visitSelfNamed(walk, init, index, { expected, receiver: definition.receiver?.(index), docAt: site.start });
  } else if (init) {
    if (inner && isFunction(inner) && inner.id?.name === site.name) walk.namesakes.set(inner, index);
    value = visit(walk, init, expected);
  }
  walk.owner = outer;
  walk.facts.declaration(index).type = declared ?? value;
  return index;
}

function holdsFunctionValue(walk: Walk, init: Expression): boolean {
  if (init.type !== 'Identifier') return givesFunction(init);
  const index = walk.scopes.find(init.name, Meaning.Value)?.declaration ?? -1;
  return index >= 0 && walk.facts.declaration(index).kind === 'Function';
}

function headEnd(walk: Walk, { name, nameStart, end }: Site, { init, annotation }: Definition): number {
  if (!init) return annotation?.end ?? nameStart + name.length;
  const inner = withoutCasts(init);
  if (isFunction(inner)) return signatureEnd(walk, inner);
  if (annotation) return annotation.end;
  if (init.end - init.start <= SHORT_VALUE) return Math.min(end, init.end);
  if (inner.type !== 'CallExpression' && inner.type !== 'NewExpression') return nameStart + name.length;
  return (inner.typeArguments ?? inner.callee).end;
}
