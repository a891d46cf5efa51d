// The imports that still name a file which was deleted or renamed.
import { canRefer } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { languageOf } from '../../languages/registry.ts';
import { statusOf } from '../../model/binding.ts';
import { groupBy } from '../../model/collections.ts';
import { baseName, directoryOf, joinPath } from '../../model/paths.ts';
import type { IndexedReference } from '../../store/rows.ts';
import { allUnboundImports } from '../../store/unbound-imports.ts';
import type { FileChange } from '../../workspace/git-changes.ts';

/** The path by which a file is imported: with no extension, and as its folder if it stands for that. */
function importedAs(path: string): string {
  return path.replace(/(\.d)?\.\w+$/, '').replace(/(^|\/)(index|__init__|mod)$/, '');
}

/** What a specifier may mean as a path. A last dot may start an extension or part the names of a dotted module. */
function readingsOf({ name, file }: IndexedReference): { path: string; isWhole: boolean }[] {
  if (/^\.\.?(\/|$)/.test(name)) {
    const path = joinPath(directoryOf(file.path), name);
    return [path, importedAs(path)].map((each) => ({ path: each, isWhole: true }));
  }
  const bare = name.replace(/^[@~#$]\w*\/|^\.+/, '');
  const paths = file.language === 'python' ? [bare.replaceAll('.', '/')] : [bare, importedAs(bare)];
  return paths.map((path) => ({ path, isWhole: false }));
}

export function importsOfLostFiles({ index }: Graph, changes: readonly FileChange[]): IndexedReference[] {
  const lost = changes
    .filter(({ status, oldPath }) => (status === 'deleted' || status === 'renamed') && !index.file(oldPath))
    .map(({ oldPath }) => ({ path: importedAs(oldPath), language: languageOf(oldPath) }))
    .filter(({ language }) => language?.corpus === 'code');
  if (lost.length === 0) return [];
  const byName = groupBy(lost, ({ path }) => baseName(path));
  const isPackage = (folder: string): boolean => index.file(joinPath(folder, '__init__.py')) !== undefined;
  return allUnboundImports(index).filter((site) =>
    readingsOf(site).some(({ path, isWhole }) =>
      byName.get(baseName(path))?.some((gone) => {
        if (!canRefer(site.file, { ...site.file, language: gone.language?.name })) return false;
        if (gone.path !== path && (isWhole || !gone.path.endsWith(`/${path}`))) return false;
        if (statusOf(site.evidence) === 'unproven') return true;
        // Once a top-level Python module is gone, its import looks like that of an installed one.
        const line = index.lines(site.file).line(site.line);
        const isModule = !/^\s*from\s/.test(line) || line.trim().split(/\s+/)[1] === site.name;
        return site.file.language === 'python' && isModule && !isPackage(gone.path.slice(0, -path.length));
      }),
    ),
  );
}
