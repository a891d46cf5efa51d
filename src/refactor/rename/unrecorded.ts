// Uses that are no sites in the graph, so that neither its edits nor the check of references reach them.
import { canRefer } from '../../graph/accounting.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Replacement } from '../../model/compiling.ts';
import { referencesOf } from '../../model/facts.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Finding } from '../engine/link-check.ts';
import { refusalOver } from '../engine/verify.ts';
import { findingAt } from './graph-edits.ts';
import { filesMentioning, mentionsIn, wordsNamingOwner } from './mentions.ts';

export async function refuseCaptures(
  graph: Graph,
  rules: RenameRules | undefined,
  symbol: IndexedSymbol,
  rename: Rename,
  edits: readonly Replacement[],
): Promise<void> {
  if (!rules?.captures) return;
  const { newName } = rename;
  const findings: Finding[] = [];
  for (const file of await filesMentioning(graph, newName)) {
    if (!isParsed(file) || !canRefer(file, symbol.file)) continue;
    const lines = graph.index.lines(file);
    const facts = graph.index.contents.facts(file);
    const uses = new Set((facts ? referencesOf(facts) : []).map((each) => lines.offsetAt(each)));
    const isInEditedFile = edits.some(({ path }) => path === file.path);
    for (const { start, medium } of await mentionsIn(graph, file, newName)) {
      const word = { source: lines.text, start, end: start + newName.length };
      const site = { ...word, path: file.path, isUse: uses.has(start), isInEditedFile };
      if (medium === 'code' && rules.captures(site, rename)) findings.push(findingAt(graph, { file, start }));
    }
  }
  if (findings.length > 0)
    throw refusalOver('conflict', `\`${newName}\` would come to mean ${symbol.qualifiedName} here:`, findings);
}

/** The edits for uses that leave the member's name out, which only its old name allows. */
export function spelledOut(
  graph: Graph,
  rules: RenameRules | undefined,
  member: IndexedSymbol,
  rename: Rename,
): Replacement[] {
  return (rules?.spellOut ? wordsNamingOwner(graph, member) : []).flatMap(({ path, word }) => {
    const edit = rules?.spellOut?.(word, rename);
    return edit ? { ...edit, path } : [];
  });
}
