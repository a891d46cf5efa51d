// Finding symbols by their words, and lines by their text.
import { compareText } from '../model/collections.ts';
import type { Kind } from '../model/facts.ts';
import type { Corpus } from '../model/language.ts';
import { wordsOf } from '../model/words.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { countWordMatches, pageOfWordMatches, type WordQuery } from '../store/word-search.ts';
import { countMatches, findMatches, type TextQuery } from '../workspace/text-search.ts';
import { pathFilter } from './find-file.ts';
import type { Graph } from './graph.ts';
import { STOP_WORDS } from './ranking/task-text.ts';
import { symbolAtLine } from './symbols.ts';

export interface SearchFilters {
  corpus?: Corpus;
  kind?: Kind;
  language?: string;
  path?: string;
}

export interface Page {
  limit: number;
  offset: number;
}

export interface TextMatch {
  file: IndexedFile;
  line: number;
  text: string;
  /** Undefined in a file that is not parsed. */
  symbol: IndexedSymbol | undefined;
}

export const MAX_QUERY_WORDS = 64;

function filesPassing(graph: Graph, { corpus, language, path }: SearchFilters): IndexedFile[] {
  const isInPlace = path === undefined ? undefined : pathFilter(graph, path);
  return graph.index
    .files()
    .filter(
      (file) =>
        (corpus ?? file.corpus) === file.corpus &&
        (language ?? file.language) === file.language &&
        (isInPlace?.(file.path) ?? true),
    );
}

/** Symbols with all of the words; failing that, with words that start so; failing that, with any of them. */
export function searchSymbols(
  graph: Graph,
  text: string,
  filters: SearchFilters,
  { limit, offset }: Page,
): { symbols: IndexedSymbol[]; total: number; match: WordQuery['match'] } {
  const { index } = graph;
  const { corpus = 'code', kind, language, path } = filters;
  const name = text.trim();
  const words = [...new Set(wordsOf(text))];
  // In a sentence, only a long comment would have all of the small words. In a name such as `isOn` they count.
  const telling = name.split(/\s+/).length > 2 ? words.filter((word) => !STOP_WORDS.has(word)) : [];
  const terms = (telling.length > 0 ? telling : words).slice(0, MAX_QUERY_WORDS);
  const files = language === undefined && path === undefined ? undefined : filesPassing(graph, filters);
  if (terms.length === 0) {
    // A name such as `$` or `_` has no words.
    const named = index
      .symbolsNamed(name)
      .filter(
        (each) =>
          each.file.corpus === corpus && (kind ?? each.kind) === each.kind && (files?.includes(each.file) ?? true),
      );
    return { symbols: named.slice(offset, offset + limit), total: named.length, match: 'all' };
  }
  // `refresh feed` spells `RefreshFeed`, whereas a heading's name has its spaces.
  const spelt = corpus === 'code' ? name.replace(/\s+/g, '') : name;
  for (const match of ['all', 'prefix', 'any'] as const) {
    const query: WordQuery = { terms, match, corpus, kinds: kind && [kind], files };
    const total = countWordMatches(index, query);
    if (total > 0) return { symbols: pageOfWordMatches(index, query, spelt, limit, offset), total, match };
  }
  return { symbols: [], total: 0, match: 'any' };
}

/** Lines in any text file of the project, parsed or not. Code comes first, then tests, then the rest. */
export async function searchText(
  graph: Graph,
  query: TextQuery,
  filters: SearchFilters,
  { limit, offset }: Page,
): Promise<{ matches: TextMatch[]; total: number; files: number }> {
  const { index, workspace, signal } = graph;
  const searched = filesPassing(graph, filters).filter(
    ({ skip }) => !skip || ['too_large', 'too_deep', 'parser_failed'].includes(skip.code),
  );
  const counts = await countMatches(workspace.root, searched, query, signal);
  const groupOf = ({ corpus, isTest }: IndexedFile): number => (corpus === 'code' ? 0 : 2) + Number(isTest);
  const matching = searched
    .filter(({ path }) => counts.has(path))
    .sort((a, b) => groupOf(a) - groupOf(b) || compareText(a.path, b.path));
  // Only the files on this page are read again for their lines.
  const onPage = new Map<string, { file: IndexedFile; order: number }>();
  let [total, skipped] = [0, 0];
  for (const file of matching) {
    const lines = counts.get(file.path) ?? 0;
    if (total + lines <= offset) skipped += lines;
    else if (total < offset + limit) onPage.set(file.path, { file, order: onPage.size });
    total += lines;
  }
  const hits = await findMatches(
    workspace.root,
    [...onPage.values()].map(({ file }) => file),
    query,
    offset - skipped + limit,
    signal,
  );
  const matches = hits
    .flatMap(({ path, line, text }) => {
      const place = onPage.get(path);
      return place ? { ...place, line, text } : [];
    })
    .sort((a, b) => a.order - b.order || a.line - b.line)
    .slice(offset - skipped, offset - skipped + limit)
    .map(({ file, line, text }) => ({ file, line, text, symbol: symbolAtLine(index, file, line) }));
  return { matches, total, files: matching.length };
}
