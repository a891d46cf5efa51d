// What still spells a moved path or name once the imports are updated: manifests, scripts, docs and strings.
import type { Graph } from '../../graph/graph.ts';
import { Lines } from '../../model/lines.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { escapeRegExp } from '../../model/text.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import { countMatches } from '../../workspace/text-search.ts';
import type { Draft } from '../engine/draft.ts';
import { linesOf } from '../engine/file-text.ts';
import { mediumsOf } from '../rename/mentions.ts';

/** Its place is after the edit. */
export interface Mention {
  /** Of the file's Module. */
  id: string;
  name: string;
  path: string;
  line: number;
  text: string;
  spelling: string;
  /** In a comment or a document, where it cannot break anything. */
  isProse: boolean;
}

const PLAIN_PROSE = /(^|\/)(changes|changelog|news|readme|notice|license)[^/]*$|\.(adoc|html?)$/i;

export function mentionsOfPath(graph: Graph, draft: Draft, moved: string): Promise<Mention[]> {
  // A top folder's name alone is too common a word.
  const ending = moved.includes('/') || graph.index.file(moved) ? '(?![\\w-]|\\.\\w)' : '(?=/)';
  return mentionsOf(graph, draft, moved, new RegExp(`(?<![\\w-]|\\w/)${escapeRegExp(moved)}${ending}`, 'g'));
}

/** `spellings` are dotted names or import paths. A longer path is another package. */
export async function mentionsOfNames(graph: Graph, draft: Draft, spellings: readonly string[]): Promise<Mention[]> {
  const [first = ''] = spellings;
  let shared = first;
  for (const each of spellings) while (!each.startsWith(shared)) shared = shared.slice(0, -1);
  const choices = spellings.toSorted((a, b) => b.length - a.length).map(escapeRegExp);
  const pattern = new RegExp(`(?<![\\w.-])(?:${choices.join('|')})(?![\\w-]|/\\w)`, 'g');
  return spellings.length === 0 ? [] : mentionsOf(graph, draft, shared, pattern);
}

/** Each match of `pattern` holds `needle`. */
async function mentionsOf(graph: Graph, draft: Draft, needle: string, pattern: RegExp): Promise<Mention[]> {
  const files = graph.index.files().filter(({ skip }) => !skip);
  const query = { pattern: needle, isRegex: false, matchCase: true };
  const counts = await countMatches(graph.workspace.root, files, query, graph.signal);
  const texts = draft.texts();
  const mentions: Mention[] = [];
  for (const file of files.filter(({ path }) => counts.has(path))) {
    const before = linesOf(graph, file).text;
    const mediumAt = await mediumsOf(graph, file);
    const linesAfter = new Map<string, Lines>();
    for (const { index, 0: spelling } of before.matchAll(pattern)) {
      const landing = draft.landingOf(file.path, index);
      if (landing?.how !== 'exact') continue;
      const { path, start } = landing;
      const lines = linesAfter.get(path) ?? new Lines(texts.get(path) ?? before);
      linesAfter.set(path, lines);
      const sticky = new RegExp(pattern, 'y');
      sticky.lastIndex = start;
      const line = lines.lineAt(start);
      const last = mentions.at(-1);
      if (!sticky.test(lines.text) || (last?.path === path && last.line === line)) continue;
      const isProse = ['comment', 'docs'].includes(mediumAt(index)) || PLAIN_PROSE.test(path);
      mentions.push({ ...moduleOf(graph, file, path), path, line, text: lines.line(line).trim(), spelling, isProse });
    }
  }
  return mentions;
}

function moduleOf({ index }: Graph, file: IndexedFile, path: string): { id: string; name: string } {
  if (!isParsed(file)) return { id: path, name: path };
  const module = index.moduleOf(file);
  return { id: symbolId(path, module), name: module.name };
}
