// Code that finds a symbol by its name as it runs. No compiler follows that, and a rename breaks it silently.

import { canRefer } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTopLevel } from '../../graph/symbols.ts';
import type { Replacement } from '../../model/compiling.ts';
import { around, type Rename, type RenameRules } from '../../model/renaming.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { covers } from './compiler-edits.ts';
import { filesMentioning, mentionsIn } from './mentions.ts';

/** A sentence for each place to check. */
export async function lookupDoubts(
  graph: Graph,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
  rename: Rename,
  edits: readonly Replacement[],
): Promise<string[]> {
  const { index } = graph;
  const { oldName } = rename;
  const doubts = new Set(rules?.searchesModule ? family.flatMap((each) => searchesFor(graph, rules, each)) : []);
  const files = rules?.looksUp ? await filesMentioning(graph, oldName) : [];
  for (const file of files.filter((each) => isParsed(each) && family.some((member) => canRefer(each, member.file)))) {
    const lines = index.lines(file);
    for (const { start, medium, references } of await mentionsIn(graph, file, oldName)) {
      const site = { source: lines.text, start, end: start + oldName.length };
      if (
        medium === 'comment' ||
        !rules?.looksUp?.(
          site,
          family.map((member) => member.file.path),
        )
      )
        continue;
      const isAccounted =
        (medium === 'string' && references.length > 0) ||
        edits.some((edit) => edit.path === file.path && covers(edit, start));
      if (!isAccounted)
        doubts.add(
          `Rename ${oldName} at ${file.path}:${lines.lineAt(start)} if it means this one: it is looked up as the code runs.`,
        );
    }
  }
  return [...frameworkDoubts(graph, rules, family, rename), ...doubts];
}

/** What the project itself imports is taken to be exported for that. */
function frameworkDoubts(
  graph: Graph,
  rules: RenameRules | undefined,
  [symbol]: readonly IndexedSymbol[],
  rename: Rename,
): string[] {
  const project = symbol && graph.linkerFor(symbol.file)?.project;
  if (!symbol || !project || graph.index.referencesTo(symbol.key).some(({ role }) => role === 'import')) return [];
  const head = graph.index.lines(symbol.file).text.slice(symbol.start, symbol.nameStart);
  const use = rules?.frameworkUse?.(rename, head, project);
  return use ? [`Check that no framework finds ${rename.oldName} by that name (${use}).`] : [];
}

function searchesFor({ index }: Graph, rules: RenameRules, symbol: IndexedSymbol): string[] {
  if (!isTopLevel(symbol)) return [];
  return index.referencesTo(index.moduleOf(symbol.file).key).flatMap((site) => {
    const lines = index.lines(site.file);
    const start = lines.offsetAt(site);
    return site.line > 0 &&
      rules.searchesModule?.(...around({ source: lines.text, start, end: start + site.name.length }))
      ? `Check ${site.file.path}:${site.line}: it goes through the names in ${symbol.file.path} as it runs.`
      : [];
  });
}
