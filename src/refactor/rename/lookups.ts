// Code that finds a symbol by its name as it runs. No compiler follows that, and a rename breaks it silently.

import { canRefer } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTopLevel, ownerOf } from '../../graph/symbols.ts';
import type { Replacement } from '../../model/compiling.ts';
import { around, type Rename, type RenameRules } from '../../model/renaming.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { linesOf } from '../engine/file-text.ts';
import { covers } from './compiler-edits.ts';
import { isMember } from './family.ts';
import { filesMentioning, mentionsIn, wordsNamingOwner } from './mentions.ts';

/** A sentence for each place to check. */
export async function lookupDoubts(
  graph: Graph,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
  rename: Rename,
  edits: readonly Replacement[],
): Promise<string[]> {
  const { oldName } = rename;
  const doubts = new Set(rules?.searchesModule ? family.flatMap((each) => searchesFor(graph, rules, each)) : []);
  const files = rules?.looksUp ? await filesMentioning(graph, oldName) : [];
  const homes = family.map((member) => member.file.path);
  for (const file of files.filter((each) => canReach(each, family) || rules?.templates?.test(each.path))) {
    const lines = linesOf(graph, file);
    for (const { start, medium, references } of await mentionsIn(graph, file, oldName)) {
      const site = { source: lines.text, start, end: start + oldName.length };
      if (medium === 'comment' || !rules?.looksUp?.(site, homes, rename)) continue;
      const isAccounted =
        (medium === 'string' && references.length > 0) ||
        edits.some((edit) => edit.path === file.path && covers(edit, start));
      if (!isAccounted)
        doubts.add(
          `Rename ${oldName} at ${file.path}:${lines.lineAt(start)} if it means this one: it is looked up as the code runs.`,
        );
    }
  }
  return [
    ...frameworkDoubts(graph, rules, family, rename),
    ...doubts,
    ...(await builtNameDoubts(graph, rules, family, rename)),
    ...new Set(family.filter(isMember).flatMap((each) => memberDoubts(graph, rules, each, rename))),
  ];
}

function canReach(file: IndexedFile, family: readonly IndexedSymbol[]): boolean {
  return isParsed(file) && family.some((member) => canRefer(file, member.file));
}

/** As where `visit_` and a node's kind make `visit_call`. */
async function builtNameDoubts(
  graph: Graph,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
  { oldName }: Rename,
): Promise<string[]> {
  if (!rules?.buildsName) return [];
  const doubts = new Set<string>();
  for (const { index: last } of oldName.matchAll(/(?<=[^_])_(?=.)/g)) {
    const prefix = oldName.slice(0, last + 1);
    for (const file of (await filesMentioning(graph, prefix)).filter((each) => canReach(each, family))) {
      const lines = graph.index.lines(file);
      for (const { start, medium } of await mentionsIn(graph, file, prefix))
        if (medium !== 'comment' && rules.buildsName({ source: lines.text, start, end: start + prefix.length }))
          doubts.add(
            `Check ${file.path}:${lines.lineAt(start)}: it builds a name from ${prefix}, which may be ${oldName}.`,
          );
    }
  }
  return [...doubts];
}

function memberDoubts(graph: Graph, rules: RenameRules | undefined, member: IndexedSymbol, rename: Rename): string[] {
  const owner = ownerOf(graph.index, member);
  if (!rules || !owner) return [];
  const textOf = ({ file, start, end }: IndexedSymbol): string => graph.index.lines(file).text.slice(start, end);
  const isStored = member.kind === 'Field' && rules.isSerialized?.(textOf(member), textOf(owner), rename);
  const picks = rules.indexesOwner ? wordsNamingOwner(graph, member) : [];
  return [
    ...(isStored
      ? [`Keep the key ${rename.oldName} if data depends on it: ${owner.name} is serialized by its fields' names.`]
      : []),
    ...picks
      .filter(({ word }) => rules.indexesOwner?.(word, rename))
      .map(({ path, line }) => `Check ${path}:${line}: it picks a member of ${owner.name} by a computed key.`),
  ];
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
