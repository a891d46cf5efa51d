// What a definition's decorators say about it. Each is also a call.
import { EXTERNAL, type Expr } from '../../../model/expression.ts';
import { Flag } from '../../../model/facts.ts';
import { wordSet } from '../../../model/text.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { Access, PythonFlag } from '../vocabulary.ts';
import { evaluate, readReceiver } from './expressions.ts';
import { originOf } from './names.ts';
import type { Scope } from './scope.ts';
import { lastName, stringContent } from './syntax.ts';

export interface Decoration {
  flags: number;
  /** The decorators that may replace the function, innermost first. */
  wrappers: Expr[];
  receiver: 'instance' | 'class' | 'none';
  /** For a property's setter or deleter. */
  access?: number;
  isOverload: boolean;
  isContextManager: boolean;
  /** Parameters that pytest fills from a list of cases, and not from fixtures. */
  parametrized: string[];
}

/** Known to register nothing, and to keep what a call returns. */
const INERT = wordSet(`
  functools.wraps functools.lru_cache functools.cache functools.total_ordering functools.singledispatch
  functools.singledispatchmethod dataclasses.dataclass enum.unique typing.final typing.override typing.no_type_check
  typing.runtime_checkable typing.deprecated typing.dataclass_transform typing.type_check_only warnings.deprecated
  attr.s attr.attrs attr.define attr.frozen attr.dataclass attrs.define attrs.frozen attrs.mutable
`);
const PROPERTY = /property$|^(reify|cache_readonly|memoized_attribute)$/i;
const FIXTURE = /^(pytest|pytest_asyncio)\.(yield_)?fixture$/;
const MUTATORS = new Map<string, number>([
  ['setter', Access.Setter],
  ['deleter', Access.Deleter],
]);

export function readDecorators(scope: Scope, whole: SyntaxNode): Decoration {
  const decoration: Decoration = {
    flags: 0,
    wrappers: [],
    receiver: 'instance',
    isOverload: false,
    isContextManager: false,
    parametrized: [],
  };
  for (const decorator of whole.children) {
    const node = decorator.type === 'decorator' ? decorator.firstNamed : undefined;
    if (node) readDecorator(scope, node, decoration);
  }
  return decoration;
}

function readDecorator(scope: Scope, node: SyntaxNode, decoration: Decoration): void {
  const spelled = lastName(node);
  const isMember = scope.kind === 'class';
  if (isMember && node.type === 'attribute' && (MUTATORS.has(spelled) || spelled === 'getter')) {
    readReceiver(scope, node);
    scope.facts.reference(spelled, node.end - spelled.length, 'call', EXTERNAL);
    decoration.flags |= Flag.Accessor;
    decoration.access = MUTATORS.get(spelled);
    return;
  }
  const value = evaluate(scope, node, 'call');
  const origin = originOf(scope, node.type === 'call' ? node.children[0] : node) ?? spelled;
  const name = origin.slice(origin.lastIndexOf('.') + 1);
  if (name.startsWith('abstract')) decoration.flags |= Flag.Abstract;
  if (/^(abstract)?(static|class)method$/.test(name)) {
    decoration.flags |= Flag.Static;
    decoration.receiver = name.endsWith('staticmethod') ? 'none' : 'class';
  } else if (isMember && PROPERTY.test(name)) {
    decoration.flags |= Flag.Accessor;
    if (/class/i.test(name)) decoration.receiver = 'class';
  } else if (name === 'overload') {
    decoration.isOverload = true;
  } else if (/^(async)?contextmanager$/.test(name)) {
    decoration.isContextManager = true;
  } else if (FIXTURE.test(origin)) {
    // With `name=`, tests ask for it by another name.
    decoration.flags |= Flag.Decorated | (/\bname\s*=/.test(node.text) ? 0 : PythonFlag.Fixture);
  } else if (name !== 'abstractmethod' && !INERT.has(origin)) {
    decoration.flags |= Flag.Decorated;
    decoration.wrappers.unshift(value);
    if (name === 'parametrize') decoration.parametrized.push(...casesNames(node));
  }
}

function casesNames(call: SyntaxNode): string[] {
  const first = call.get('arguments')?.firstNamed;
  return (stringContent(first)?.text ?? first?.text ?? '').match(/\w+/g) ?? [];
}
