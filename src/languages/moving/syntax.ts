// Walks that movers make over a tree-sitter tree.
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { holds } from './file-editor.ts';

/** The nodes and all below them, in source order. */
export function* descendantsOf(nodes: readonly SyntaxNode[]): Generator<SyntaxNode> {
  const pending = nodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of node.children.toReversed()) pending.push(child);
  }
}

/** The nodes that hold an offset, outermost first. */
export function nodesAt(nodes: readonly SyntaxNode[], offset: number): SyntaxNode[] {
  const holders: SyntaxNode[] = [];
  const holderIn = (among: readonly SyntaxNode[]): SyntaxNode | undefined => among.find((each) => holds(each, offset));
  for (let node = holderIn(nodes); node; node = holderIn(node.children)) holders.push(node);
  return holders;
}
