// Turns an annotation into the value that has that type.
import { type Expr, NOTHING, UNKNOWN } from '../../../model/expression.ts';
import type { Role } from '../../../model/facts.ts';
import { wordSet } from '../../../model/text.ts';
import { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { isStandardModule } from '../standard-library.ts';
import { Operation } from '../vocabulary.ts';
import { evaluate, MAX_DEPTH, skim } from './expressions.ts';
import { originOf } from './names.ts';
import type { Scope } from './scope.ts';
import { quotedName, stringContent, withoutParentheses } from './syntax.ts';
import { type Generic, typeVariableIn } from './type-variables.ts';

/** Forms that mean their first argument. */
const TRANSPARENT = wordSet('Optional ClassVar Final Required NotRequired ReadOnly InitVar');
const OTHER_FORMS = wordSet('Union Annotated Literal Type type Tuple tuple Callable');
const BUILTIN_GENERICS = /^builtins\.(list|dict|set|frozenset|tuple|type)$/;

/** `generic` is the signature that type variables in the annotation become parameters of. */
export function typeOf(scope: Scope, annotation: SyntaxNode, generic?: Generic, role: Role = 'type'): Expr {
  const { file } = scope;
  if (file.depth > MAX_DEPTH) return skim(scope, annotation);
  file.depth++;
  const type = typeOfNode(scope, withoutParentheses(annotation), generic, role);
  file.depth--;
  return type;
}

/** Whether an expression can only be a type, as `Optional[User]` can. */
export function isTypeExpression(scope: Scope, node: SyntaxNode): boolean {
  const origin = node.type === 'subscript' ? originOf(scope, node.children[0]) : undefined;
  return origin !== undefined && (origin.startsWith('typing.') || BUILTIN_GENERICS.test(origin));
}

function typeOfNode(scope: Scope, node: SyntaxNode, generic: Generic | undefined, role: Role): Expr {
  const { expr } = scope;
  const all = (): Expr[] => node.namedChildren.map((child) => typeOf(scope, child, generic));
  switch (node.type) {
    case 'identifier':
    case 'attribute':
      return namedType(scope, node, generic, role);
    case 'none':
      return NOTHING;
    case 'subscript':
    case 'generic_type':
      return subscriptedType(scope, node, generic, role);
    case 'union_type':
    case 'binary_operator':
      return expr.union(all());
    case 'string': {
      const inner = parseQuoted(scope, node);
      return inner ? typeOf(scope, inner, generic) : UNKNOWN;
    }
    case 'member_type': {
      const [holder, name] = node.namedChildren;
      const member = holder && name ? expr.member(typeOf(scope, holder, generic), name.text) : UNKNOWN;
      if (name) scope.facts.reference(name.text, name.start, role, member);
      return expr.instance(member);
    }
    case 'list':
    case 'tuple':
    case 'splat_type':
    case 'list_splat':
      all();
      return UNKNOWN;
    default:
      // A base class may be computed, as in `class Row(namedtuple('Row', 'id name'))`.
      return expr.instance(evaluate(scope, node));
  }
}

function namedType(scope: Scope, node: SyntaxNode, generic: Generic | undefined, role: Role): Expr {
  const { expr } = scope;
  const value = evaluate(scope, node, role);
  const variable = node.type === 'identifier' ? typeVariableIn(scope, node.text, value, generic) : undefined;
  if (variable !== undefined) return variable;
  const origin = originOf(scope, node) ?? '';
  const name = origin.slice(origin.lastIndexOf('.') + 1);
  const type = name === 'Self' ? scope.nearest('class') : undefined;
  if (type) return asForm(scope, origin, value, expr.this(type.owner), expr.instance(value));
  if (name === 'NoReturn' || name === 'Never') return asForm(scope, origin, value, NOTHING, expr.instance(value));
  // An instance of `type` is some class, which may be the project's.
  return origin === 'builtins.type' && role === 'type' ? UNKNOWN : expr.instance(value);
}

/** A form's name that comes from some other module is the form if it turns out to be external, as through a `compat.py`. */
function asForm(scope: Scope, origin: string, head: Expr, form: Expr, otherwise: Expr): Expr {
  const isCertain = origin.startsWith('*.') || isStandardModule(origin);
  return isCertain ? form : scope.values.choice(Operation.IfExternal, head, form, otherwise);
}

function subscriptedType(scope: Scope, node: SyntaxNode, generic: Generic | undefined, role: Role): Expr {
  const { expr, values } = scope;
  const [headNode = node, ...rest] = node.namedChildren;
  const items = node.type === 'generic_type' ? (rest[0]?.namedChildren ?? []) : rest;
  const head = evaluate(scope, headNode, role);
  const origin = originOf(scope, headNode) ?? '';
  const name = origin.slice(origin.lastIndexOf('.') + 1);
  if (role === 'type' && (TRANSPARENT.has(name) || OTHER_FORMS.has(name))) {
    const form = specialForm(scope, name, items.map(withoutParentheses), generic);
    return asForm(scope, origin, head, form, expr.instance(head));
  }
  const typeArguments = items.map((item) => typeOf(scope, item, generic));
  const type = expr.instance(head, typeArguments);
  // A generic base from a dependency is just that, and not a stand-in for its arguments.
  return role === 'type' || origin === '' || isStandardModule(origin)
    ? type
    : values.choice(Operation.IfExternal, head, expr.instance(head), type);
}

function specialForm(scope: Scope, name: string, items: readonly SyntaxNode[], generic: Generic | undefined): Expr {
  const { expr, values } = scope;
  const types = (nodes: readonly SyntaxNode[]): Expr[] => nodes.map((node) => typeOf(scope, node, generic));
  const [first, second] = items;
  switch (name) {
    case 'Literal':
      return values.anyOf(items.map((item) => evaluate(scope, item)));
    case 'Annotated':
      for (const metadata of items.slice(1)) evaluate(scope, metadata);
      return first ? typeOf(scope, first, generic) : UNKNOWN;
    case 'Type':
    case 'type':
      return expr.classOf(values.anyOf(types(items)));
    case 'Tuple':
    case 'tuple':
      return second?.type === 'ellipsis'
        ? values.instance('tuple', ...types(items.slice(0, 1)))
        : values.tuple(types(items));
    case 'Callable': {
      const isListed = first?.type === 'list';
      const parameters = types(isListed ? first.namedChildren : items.slice(0, 1));
      const [result = UNKNOWN] = types(items.slice(1));
      return expr.function(isListed ? { result, parameters } : { result, parameters: [UNKNOWN], variadic: true });
    }
    default:
      return values.anyOf(types(items));
  }
}

/** The expression inside a string annotation, with its place in the file. */
function parseQuoted({ facts, file }: Scope, node: SyntaxNode): SyntaxNode | undefined {
  const name = quotedName(node);
  if (name) {
    const type = name.name === 'None' ? 'none' : 'identifier';
    return new SyntaxNode(type, true, undefined, name.start, name.start + name.name.length, node, facts.source);
  }
  const content = stringContent(node);
  if (!content) return undefined;
  const { root, errors } = file.parse(`(${content.text})`);
  const expression = errors.length === 0 && root.children.length === 1 ? root.firstNamed?.firstNamed : undefined;
  const shift = content.start - 1;
  const moved = (each: SyntaxNode, parent: SyntaxNode): SyntaxNode =>
    new SyntaxNode(each.type, each.isNamed, each.field, each.start + shift, each.end + shift, parent, facts.source);
  if (!expression) return undefined;
  const copy = moved(expression, node);
  const pending: [SyntaxNode, SyntaxNode][] = [[expression, copy]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [original, parent] = pair;
    parent.children = original.children.map((child) => {
      const childCopy = moved(child, parent);
      pending.push([child, childCopy]);
      return childCopy;
    });
  }
  return copy;
}
