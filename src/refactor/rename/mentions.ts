// Where a word occurs in the project's text, and whether as code, in a comment or in a string.

import type { Graph } from '../../graph/graph.ts';
import { ownerOf } from '../../graph/symbols.ts';
import { countEndingBy } from '../../languages/leading-comment.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { compareText, groupBy } from '../../model/collections.ts';
import type { Word } from '../../model/renaming.ts';
import { wholeWord } from '../../model/text.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { countMatches } from '../../workspace/text-search.ts';
import { linesOf } from '../engine/file-text.ts';

export interface Mention {
  file: IndexedFile;
  start: number;
  /** `text` is in a language whose comments and strings cannot be told from its code. */
  medium: 'code' | 'comment' | 'string' | 'config' | 'docs' | 'text';
  /** What the index has at this very place. */
  references: IndexedReference[];
}

/** The files in which the word occurs, in path order. */
export async function filesMentioning({ index, workspace, signal }: Graph, word: string): Promise<IndexedFile[]> {
  const files = index.files().filter(({ skip }) => !skip);
  const query = { pattern: word, isRegex: false, matchCase: true, wholeWord: true };
  const counts = await countMatches(workspace.root, files, query, signal);
  return files.filter(({ path }) => counts.has(path)).sort((a, b) => compareText(a.path, b.path));
}

/** A pattern must be global. */
export async function mentionsIn(graph: Graph, file: IndexedFile, word: string | RegExp): Promise<Mention[]> {
  const lines = linesOf(graph, file);
  const pattern = typeof word === 'string' ? wholeWord(word) : word;
  const starts = [...lines.text.matchAll(pattern)].map(({ index }) => index);
  if (starts.length === 0) return [];
  const sited = isParsed(file) ? graph.index.referencesIn(file).filter(({ line }) => line > 0) : [];
  const references = groupBy(sited, (site) => lines.offsetAt(site));
  const mediumAt = await mediumsOf(graph, file);
  return starts.map((start) => ({ file, start, medium: mediumAt(start), references: references.get(start) ?? [] }));
}

export function textOf({ index }: Graph, { file, start, end }: IndexedSymbol): string {
  return index.lines(file).text.slice(start, end);
}

interface Naming {
  path: string;
  line: number;
  word: Word;
}

/** The places where code names the type or object that holds a member. */
export function wordsNamingOwner(graph: Graph, member: IndexedSymbol): Naming[] {
  const owner = ownerOf(graph.index, member);
  return owner ? wordsNaming(graph, owner) : [];
}

export function wordsNaming({ index }: Graph, symbol: IndexedSymbol): Naming[] {
  const sites = index.referencesTo(symbol.key).filter(({ line }) => line > 0);
  return sites.map((site) => {
    const lines = index.lines(site.file);
    const start = lines.offsetAt(site);
    return {
      path: site.file.path,
      line: site.line,
      word: { source: lines.text, start, end: start + site.name.length },
    };
  });
}

/** The files that name both a member and its owner. They may use it in ways that only a compiler sees, as by a key. */
export async function filesNamingBoth(graph: Graph, family: readonly IndexedSymbol[], name: string): Promise<string[]> {
  const users = new Set(family.flatMap((each) => wordsNamingOwner(graph, each)).map(({ path }) => path));
  return users.size === 0
    ? []
    : (await filesMentioning(graph, name)).flatMap(({ path }) => (users.has(path) ? path : []));
}

export async function mediumsOf({ index }: Graph, file: IndexedFile): Promise<(offset: number) => Mention['medium']> {
  const { corpus, language } = file;
  const rules = await renameRulesFor(language);
  if (!rules) return () => (corpus === 'config' || corpus === 'docs' ? corpus : 'text');
  const spans = [...index.lines(file).text.matchAll(rules.prose)].map((found) => ({
    start: found.index,
    end: found.index + found[0].length,
    isComment: found[1] !== undefined,
  }));
  return (offset) => {
    const span = spans[countEndingBy(spans, offset)];
    return span && span.start <= offset ? (span.isComment ? 'comment' : 'string') : 'code';
  };
}
