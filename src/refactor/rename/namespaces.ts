// A member of an untyped value can be a module's export only if some code holds that module as a value.
import type { Graph } from '../../graph/graph.ts';
import { isTopLevel } from '../../graph/symbols.ts';
import { isUse } from '../../model/facts.ts';
import type { RenameRules } from '../../model/renaming.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';

/** Gives a test for the unproven sites that cannot mean any of the family. */
export function unreachableIn(
  graph: Graph,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
): (site: IndexedReference) => boolean {
  const modules = rules?.modules;
  if (!modules || !family.every((each) => isTopLevel(each) && isOnlyImported(graph, modules, each))) return () => false;
  return ({ evidence, file }) =>
    (evidence === 'unknown_receiver' || evidence === 'unknown_member') &&
    !modules.computedImport.test(graph.index.lines(file).text);
}

/** Follows the files that may pass the symbol on. A file that nothing imports is loaded in some other way. */
function isOnlyImported(
  { index }: Graph,
  modules: NonNullable<RenameRules['modules']>,
  symbol: IndexedSymbol,
): boolean {
  const offering = new Set([symbol.file]);
  for (const file of offering) {
    const sites = index.referencesTo(index.moduleOf(file).key).filter(({ role }) => isUse(role));
    if (sites.length === 0 && file === symbol.file) return false;
    for (const site of sites) {
      const lines = index.lines(site.file);
      const start = lines.offsetAt(site);
      if (site.role !== 'import' || modules.loadsAsValue.test(lines.text.slice(Math.max(0, start - 200), start)))
        return false;
      if (modules.passesOn.test(lines.text)) offering.add(site.file);
    }
  }
  return true;
}
