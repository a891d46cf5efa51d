// Code that finds a symbol by its name as it runs. No compiler follows that, and a rename breaks it silently.

import { canRefer } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTopLevel, ownerOf } from '../../graph/symbols.ts';
import type { Replacement } from '../../model/compiling.ts';
import { around, type Rename, type RenameRules, type Word } from '../../model/renaming.ts';
import { escapeRegExp } from '../../model/text.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { linesOf } from '../engine/file-text.ts';
import { covers } from './compiler-edits.ts';
import { dataDoubts } from './data-keys.ts';
import { exampleDoubts } from './examples.ts';
import { isMember } from './family.ts';
import { filesMentioning, mentionsIn, wordsNamingOwner } from './mentions.ts';
import { placeKeyedByName, registrarOf } from './own-names.ts';

/** A sentence for each place to check. `verb` says what is to be done with a name that is found. */
export async function lookupDoubts(
  graph: Graph,
  rules: RenameRules | undefined,
  family: readonly IndexedSymbol[],
  rename: Rename,
  edits: readonly Replacement[],
  verb: 'Rename' | 'Remove' = 'Rename',
): Promise<string[]> {
  if (!rules) return [];
  const { oldName } = rename;
  const doubts = new Set(rules.searchesModule ? family.flatMap((each) => searchesFor(graph, rules, each)) : []);
  for (const doubt of await exampleDoubts(graph, rules, rename, edits, verb)) doubts.add(doubt);
  const files = rules.looksUp ? await filesMentioning(graph, oldName) : [];
  const homes = family.map((member) => member.file.path);
  const named = family.filter(({ kind }) => kind === 'Function' || kind === 'Method' || kind === 'Class');
  const ownNames = named.length > 0 ? rules.ownNames : undefined;
  let keyed: Promise<string | undefined> | undefined;
  const isOwnName = async ({ source, start, end }: Word, line: string): Promise<boolean> => {
    if (!ownNames) return false;
    if (ownNames.compares.test(line)) return true;
    if (!/^(["']).*\1$/.test(source.slice(start - 1, end + 1))) return false;
    keyed ??= placeKeyedByName(graph, ownNames);
    return (await keyed) !== undefined;
  };
  for (const file of files.filter((each) => canReach(each, family) || rules.templates?.test(each.path))) {
    const lines = linesOf(graph, file);
    const words = await mentionsIn(graph, file, oldName);
    // A wrapper's name may be built from it, as `load_cached` is.
    const parts = ownNames ? await mentionsIn(graph, file, partOfName(oldName)) : [];
    const compared = parts.filter(
      ({ start, medium }) => medium === 'string' && ownNames?.compares.test(lines.line(lines.lineAt(start))),
    );
    for (const { start, medium, references } of [...words, ...compared]) {
      const site = { source: lines.text, start, end: start + oldName.length };
      const line = lines.lineAt(start);
      const isAccounted =
        (medium === 'string' && references.length > 0) ||
        edits.some((edit) => edit.path === file.path && covers(edit, start));
      if (medium === 'comment' || isAccounted) continue;
      if (rules.looksUp?.(site, homes, rename) || (medium === 'string' && (await isOwnName(site, lines.line(line)))))
        doubts.add(
          `${verb} ${oldName} at ${file.path}:${line} if it means this one: it is looked up as the code runs.`,
        );
    }
  }
  const registrar = ownNames && named.flatMap((each) => registrarOf(graph, ownNames, each) ?? [])[0];
  return [
    ...frameworkDoubts(graph, rules, family, rename),
    ...(registrar ? [`Check what looks up ${oldName}: ${registrar.name} registers it under that name.`] : []),
    ...doubts,
    ...(await loaderDoubts(graph, rules, family)),
    ...(await builtNameDoubts(graph, rules, family, rename)),
    ...new Set(family.filter(isMember).flatMap((each) => memberDoubts(graph, rules, each, rename))),
  ];
}

async function loaderDoubts(
  graph: Graph,
  { loaders }: RenameRules,
  family: readonly IndexedSymbol[],
): Promise<string[]> {
  const homes = new Set(family.filter(isTopLevel).map(({ file }) => file.path));
  const doubts = new Set<string>();
  for (const word of homes.size > 0 ? (loaders?.words ?? []) : [])
    for (const file of (await filesMentioning(graph, word)).filter((each) => canReach(each, family)))
      for (const home of homes)
        if (loaders?.searches(linesOf(graph, file).text, home, home === file.path))
          doubts.add(`Check ${file.path}: it loads ${home} as it runs, and goes through its names.`);
  return [...doubts];
}

function partOfName(name: string): RegExp {
  const word = escapeRegExp(name);
  return new RegExp(`(?<=_)${word}(?![^\\W_])|(?<![^\\W_])${word}(?=_)`, 'g');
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

function memberDoubts(graph: Graph, rules: RenameRules, member: IndexedSymbol, rename: Rename): string[] {
  const owner = ownerOf(graph.index, member);
  if (!owner) return [];
  const picks = rules.indexesOwner ? wordsNamingOwner(graph, member) : [];
  return [
    ...dataDoubts(graph, rules, member, rename),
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
