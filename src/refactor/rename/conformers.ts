// Where types fit by their shape, nothing ties a member to the one that it must match, until a rename makes them differ.
// The compiler's errors then name the other member. It joins the rename, and the whole is checked again.
import type { Graph } from '../../graph/graph.ts';
import { ownerOf, symbolAtLine } from '../../graph/symbols.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Place } from '../../model/compiling.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Finding } from '../engine/link-check.ts';
import { covers } from './compiler-edits.ts';
import { isMember } from './family.ts';
import { type Mention, mentionsIn } from './mentions.ts';
import type { PlannedRename } from './outcome.ts';

/** The declarations that the errors say must have the renamed member's name. */
export async function conformersIn(graph: Graph, planned: PlannedRename, errors: readonly Finding[]): Promise<Place[]> {
  const { index } = graph;
  const { rename, family, replacements } = planned;
  const rules = await renameRulesFor(family[0]?.file.language);
  const isEdited = (path: string, start: number): boolean =>
    replacements.some((edit) => edit.path === path && covers(edit, start));
  const places: Place[] = [];
  for (const { file_path, line, message } of errors) {
    for (const type of rules?.mismatchedTypes?.(message, rename) ?? []) {
      const candidates =
        type === undefined
          ? await keysAround(graph, file_path, line, rename.oldName)
          : index
              .symbolsNamed(rename.oldName)
              .filter((each) => isMember(each) && ownerOf(index, each)?.name === type)
              .map(({ file, nameStart }) => ({ file, start: nameStart }));
      const [only, other] = candidates.filter(({ file, start }) => !isEdited(file.path, start));
      if (only && !other) places.push({ path: only.file.path, ...index.lines(only.file).positionAt(only.start) });
    }
  }
  return places;
}

/** The keys of that name in the object literals of the declaration around a line, or else of those that the line names. */
async function keysAround(graph: Graph, path: string, line: number, name: string): Promise<Mention[]> {
  const { index } = graph;
  const file = index.file(path);
  let holder = file && symbolAtLine(index, file, line);
  for (let outer = holder; outer; outer = ownerOf(index, outer)) holder = outer;
  if (!file || !holder) return [];
  const named = index
    .referencesIn(file)
    .flatMap((site) => (site.line === line && site.to !== undefined ? index.symbol(site.to) : []))
    .filter(({ kind }) => kind === 'Variable' || kind === 'Function');
  const near = await keysIn(graph, holder, name);
  const far = await Promise.all(uniqueBy(named, ({ key }) => key).map((each) => keysIn(graph, each, name)));
  return near.length > 0 ? near : far.flat();
}

async function keysIn(graph: Graph, { file, start: from, end: to }: IndexedSymbol, name: string): Promise<Mention[]> {
  const { text } = graph.index.lines(file);
  return (await mentionsIn(graph, file, name)).filter(({ start, medium }) => {
    if (medium !== 'code' || start < from || to <= start) return false;
    const [before, next] = [text.slice(from, start), text[start + name.length]];
    return /[{,]\s*$/.test(before) && (next === ':' || (next === '(' && /(?:[=(:]\s*\{|,)\s*$/.test(before)));
  });
}
