// Keeps the module by which an import cycle is entered, since it may load in that order alone.
import type { SyntaxNode } from '../../tree-sitter/syntax-node.ts';
import { type EditorOf, reachOf } from './cycles.ts';
import type { Module } from './module.ts';
import { isImport } from './uses.ts';

/** The statement for a new import of `name` to follow: `old`, or a later import that was the first to load `to`. */
export function anchorFor(module: Module, old: SyntaxNode, name: string, to: string, editorOf: EditorOf): SyntaxNode {
  const loadsOf = (path: string): string[] => (path === module.path ? [] : editorOf(path).loads());
  if (old.parent !== module.root || !reachOf(loadsOf(to), loadsOf).has(to)) return old;
  for (const statement of module.root.namedChildren) {
    const isLater = statement.start > old.start;
    const imports = module.imports.filter((each) => each.statement === statement);
    const loaded = [
      ...reachOf(
        imports.flatMap((each) => module.loadedBy(each)),
        loadsOf,
      ),
    ];
    const involvesName = (): boolean =>
      imports.some(
        (each) => each.local === name || (each.name === '*' && mayOffer(module.originOf(each), name, editorOf)),
      ) || loaded.some((path) => [name, '*'].some((each) => editorOf(path).module.takes(each, module.path)));
    if (isLater && (!isImport(statement) || involvesName())) break;
    if (loaded.includes(to)) return isLater ? statement : old;
  }
  return old;
}

function mayOffer(path: string | undefined, name: string, editorOf: EditorOf): boolean {
  if (path === undefined) return true;
  const { module } = editorOf(path);
  return module.bindings.has(name) || module.imports.some((each) => each.name === '*');
}
