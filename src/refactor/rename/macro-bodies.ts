// A name in a macro's body is looked up wherever the macro is called, so no compiler binds it there.
// It is settled all the same if the project knows the name in no other meaning.
import type { Graph } from '../../graph/graph.ts';
import { isTopLevel } from '../../graph/symbols.ts';
import type { RenameRules } from '../../model/renaming.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { type Site, siteOf } from './graph-edits.ts';

export function sitesInMacros(graph: Graph, rules: RenameRules | undefined, family: readonly IndexedSymbol[]): Site[] {
  const { index } = graph;
  const [symbol] = family;
  if (!symbol || !rules?.isFreeInMacro || !family.every(isTopLevel)) return [];
  const { name, file: home } = symbol;
  const hasNamesake = index
    .symbolsNamed(name)
    .some(({ key, file }) => file.language === home.language && !family.some((each) => each.key === key));
  const open = index
    .openSites(name)
    .filter(({ file, line }) => file.language === home.language && line > 0)
    .map((each) => siteOf(graph, each));
  const isInMacro = ({ file, start }: Site): boolean =>
    index.symbolsIn(file).some((each) => each.kind === 'Macro' && each.start <= start && start < each.end);
  if (hasNamesake || !open.every(isInMacro)) return [];
  return open.filter(({ file, start }) => rules.isFreeInMacro?.(index.lines(file).text, start, start + name.length));
}
