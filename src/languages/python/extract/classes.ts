// Class definitions.
import { type Expr, UNKNOWN } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import { wordSet } from '../../../model/text.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { Access, METACLASS, subclassKey } from '../vocabulary.ts';
import { typeOf } from './annotations.ts';
import { declareVariables } from './bound-names.ts';
import { readDecorators } from './decorators.ts';
import { evaluate } from './expressions.ts';
import { originOf } from './names.ts';
import type { Scope } from './scope.ts';
import { visitBlock } from './statements.ts';
import { bindSymbol, declareSymbol, headerOf } from './symbols.ts';
import { lastName } from './syntax.ts';
import { declareTypeParameters, type Generic } from './type-variables.ts';

const PARAMETER_LISTS = wordSet('typing.Generic typing.Protocol *.Generic *.Protocol');
/** Bases that add no member, and would otherwise make every unknown attribute look external. */
const EMPTY_BASES = new Set([...PARAMETER_LISTS, 'builtins.object', 'abc.ABC']);
/** Nested classes that a framework's metaclass finds by name. */
const OPTION_CLASSES = wordSet('Meta Config Media');
const TEST_CLASS = /^Test([A-Z_\d]|$)|Test(s|Case|Mixin|Base)?$/;

/** `whole` includes the decorators. */
export function visitClass(outer: Scope, node: SyntaxNode, whole: SyntaxNode): void {
  const { facts, expr } = outer;
  const name = node.get('name');
  if (!name) return;
  const written = node.get('superclasses')?.namedChildren ?? [];
  const isTest = TEST_CLASS.test(name.text) || written.some((base) => TEST_CLASS.test(lastName(base)));
  const isOptions = outer.kind === 'class' && OPTION_CLASSES.has(name.text);
  const isRegistered = (readDecorators(outer, whole).flags & Flag.Decorated) !== 0 || isOptions;
  const flags = (isRegistered ? Flag.Decorated : 0) | (isTest ? Flag.Test : 0);
  const index = declareSymbol(outer, { name, kind: 'Class', whole, signature: headerOf(outer, node), flags });
  const generic = declareTypeParameters(outer, index, node.get('type_parameters'));
  const bases = readBases(generic, written);
  const declaration = facts.declaration(index);
  if (bases.length > 0) declaration.bases = bases;
  if (generic.indexes.length > 0) declaration.typeParameters = generic.indexes;

  const scope = generic.scope.nested('class', index);
  scope.classValue = expr.classOf(expr.this(index));
  scope.hasBases = bases.length > 0;
  if (generic.variables.size > 0) scope.typeVariables = generic.variables;
  const body = node.get('body');
  if (body) {
    const { isReachable } = scope.flow;
    declareVariables(scope, body);
    visitBlock(scope, body);
    scope.flow.isReachable = isReachable;
  }
  bindSymbol(outer, index);
}

function readBases(generic: Generic, written: readonly SyntaxNode[]): Expr[] {
  const { scope, owner } = generic;
  const { facts, expr } = scope;
  const originOfBase = (base: SyntaxNode): string =>
    originOf(scope, base.type === 'subscript' ? base.children[0] : base) ?? '';
  // `Generic[K, V]` gives the order of the type parameters, wherever it stands.
  const rank = (base: SyntaxNode): number => (PARAMETER_LISTS.has(originOfBase(base)) ? 0 : 1);
  const bases: Expr[] = [];
  for (const base of written.toSorted((a, b) => rank(a) - rank(b))) {
    if (base.type === 'keyword_argument') {
      const value = evaluate(scope, base);
      if (base.get('name')?.text !== 'metaclass') continue;
      facts.hidden(METACLASS, owner, { type: expr.instance(value), meaning: Access.Value });
      continue;
    }
    const type = typeOf(scope, base, generic, 'extends');
    const origin = originOfBase(base);
    if (origin === 'typing.Protocol' || origin === 'abc.ABC') facts.declaration(owner).flags |= Flag.Abstract;
    if (EMPTY_BASES.has(origin) || base.type === 'dictionary_splat') continue;
    bases.push(base.type === 'list_splat' ? UNKNOWN : type);
    const baseName = origin === '' ? lastName(base) : origin.slice(origin.lastIndexOf('.') + 1);
    if (!origin.startsWith('builtins.'))
      facts.hidden(subclassKey(baseName), owner, { sharedAs: subclassKey(baseName) });
  }
  return bases;
}
