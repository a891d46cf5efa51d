// A decorator that registers a definition does so only when its module loads.
import type { MoveContext, SymbolMove } from '../../../model/moving.ts';
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { registersByItself, storesArgument } from '../decorators.ts';
import { FRAMEWORK_DECORATOR } from '../entry-points.ts';

/** For a move after which loading the old module no longer loads the definition. */
export function reportRegistration(
  context: MoveContext,
  { name, from, to }: SymbolMove,
  statements: readonly SyntaxNode[],
): void {
  const decorator = statements
    .flatMap(({ children }) => children)
    .find((each) => each.type === 'decorator' && registers(context, from, each));
  if (!decorator) return;
  context.leave(
    `Import ${to} wherever ${name} must be registered: ${calleeOf(decorator)} does that as the module loads, and loading ${from} no longer will.`,
  );
}

function calleeOf({ text }: SyntaxNode): string {
  return text.replace(/\([\s\S]*/, '').trim();
}

function registers(context: MoveContext, path: string, decorator: SyntaxNode): boolean {
  const callee = calleeOf(decorator);
  if (FRAMEWORK_DECORATOR.test(callee)) return registersByItself(callee);
  const end = decorator.start + callee.length;
  const target = context.links.sitesIn(path).find(({ start, name }) => start + name.length === end)?.target;
  return target !== undefined && storesArgument(context.textOf(target.path).slice(target.start, target.end));
}
