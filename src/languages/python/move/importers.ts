// Points the importers of a moved symbol at its new module.
import { groupBy } from '../../../model/collections.ts';
import type { MoveContext, SymbolMove } from '../../../model/moving.ts';
import { freeName } from '../../moving/file-editor.ts';
import { isPackageFile } from '../modules/module-paths.ts';
import type { EditorOf } from './cycles.ts';
import type { ImportEditor } from './import-editor.ts';
import { anchorFor } from './import-order.ts';
import type { Imported } from './module.ts';
import { specifierFor, splitLast } from './specifiers.ts';

/** `isStarred`: whether `import *` from its old module brought the symbol. */
export function redirect(
  context: MoveContext,
  editor: ImportEditor,
  move: SymbolMove,
  isStarred: boolean,
  editorOf: EditorOf,
): void {
  const { module } = editor;
  const { name, from, to } = move;
  for (const imported of module.imports) {
    const isStar = imported.name === '*' && isStarred && !module.bindings.has(name);
    if ((imported.name !== name && !isStar) || module.originOf(imported) !== from) continue;
    if (!isStar) editor.drop(imported);
    if (module.path !== to) {
      const specifier = specifierFor(context.after, module.path, to, imported.from?.startsWith('.') ?? false);
      const isOwn =
        !isStar &&
        imported.statement.parent === module.root &&
        !isPackageFile(module.path) &&
        !module.listing(imported.local);
      const uses = isOwn ? module.usesOf(imported) : [];
      editor.add({
        from: specifier,
        name,
        alias: imported.alias,
        after: imported.alias ? imported.statement : anchorFor(module, imported.statement, name, to, editorOf),
        uses: uses.length > 0 ? uses : undefined,
      });
    } else if (!isStar) {
      for (const use of module.usesOf(imported)) editor.replace(use, name);
    }
  }
  const qualified = module.moduleUses().filter(({ path, member }) => path === from && member?.name === name);
  for (const [imported, uses] of groupBy(qualified, (each) => each.imported)) {
    const reference = module.path === to ? undefined : importModule(context, editor, imported, to);
    for (const { start, end, member } of uses)
      editor.replace({ start, end: reference ? end : (member?.end ?? end) }, reference ?? name);
    if (uses.length === module.usesOf(imported).length && !module.listing(imported.local)) editor.drop(imported);
  }
}

/** Imports a module in the manner of `like`, and gives the text that names it. */
function importModule({ after }: MoveContext, editor: ImportEditor, like: Imported, path: string): string {
  const { module } = editor;
  const known = module.imports.find(
    (each) =>
      module.moduleOf(each) === path && each.statement.parent === like.statement.parent && each.start < like.start,
  );
  if (known) return known.alias ?? known.name;
  const specifier = specifierFor(after, module.path, path, like.from?.startsWith('.') ?? false);
  const { parent, name } = splitLast(specifier);
  const isTaken = (local: string): boolean =>
    module.bindings.has(local) || module.uses.some((use) => use.name === local);
  const top = specifier.replace(/\..*/, '');
  if (like.from === undefined && like.alias === undefined && top !== '' && (top === like.local || !isTaken(top))) {
    editor.add({ from: undefined, name: specifier, after: like.statement });
    return specifier;
  }
  const local = freeName(name, isTaken);
  const isFrom = parent !== undefined && (like.from !== undefined || top === '');
  const written = isFrom ? name : specifier;
  editor.add({
    from: isFrom ? parent : undefined,
    name: written,
    alias: local === written ? undefined : local,
    after: like.statement,
  });
  return local;
}
