// The constructors that a mention of a class may call. The linker binds `new A()` to the class, not to one of them.
import type { Site } from '../../../model/moving.ts';
import { nodesAt } from '../../moving/syntax.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import type { Unit } from './unit.ts';

export interface Construction {
  /** Undefined for `A::new`. */
  argumentCount: number | undefined;
  /** From a subclass's constructor, written or not. */
  isSuper: boolean;
}

function countArguments(call: SyntaxNode | undefined): number {
  return call?.get('arguments')?.namedChildren.length ?? 0;
}

export function constructionsAt(unit: Unit, { start }: Site): Construction[] {
  let type = nodesAt(unit.nodes, start).at(-1);
  const isNamedBy = (outer: SyntaxNode, inner: SyntaxNode): boolean =>
    outer.type === 'generic_type' ||
    (/^(scoped_\w+|annotated_type|field_access)$/.test(outer.type) && outer.end === inner.end);
  while (type?.parent && isNamedBy(type.parent, type)) type = type.parent;
  const holder = type?.parent;
  if (holder?.type === 'object_creation_expression' && type?.field === 'type')
    return [{ argumentCount: countArguments(holder), isSuper: holder.ofType('class_body') !== undefined }];
  if (holder?.type === 'method_reference' && holder.ofType('new'))
    return [{ argumentCount: undefined, isSuper: false }];
  if (holder?.type !== 'superclass') return [];
  const members = holder.parent?.get('body')?.children ?? [];
  const calls = members
    .filter((member) => member.type === 'constructor_declaration')
    .map((member) => member.get('body')?.ofType('explicit_constructor_invocation'));
  return (calls.length > 0 ? calls : [undefined])
    .filter((call) => call?.get('constructor')?.type !== 'this')
    .map((call) => ({ argumentCount: countArguments(call), isSuper: true }));
}

export function accepts(declaration: SyntaxNode | undefined, { argumentCount }: Construction): boolean {
  const parameters = declaration?.get('parameters')?.namedChildren.filter(({ type }) => type !== 'receiver_parameter');
  if (!parameters || argumentCount === undefined) return true;
  const isVariadic = parameters.at(-1)?.type === 'spread_parameter';
  return isVariadic ? argumentCount >= parameters.length - 1 : argumentCount === parameters.length;
}
