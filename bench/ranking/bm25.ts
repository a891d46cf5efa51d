// The peer: textbook BM25 of the whole text, over whole files and over functions. Tests are left out for it.
import { MAX_FILES, MAX_LEADS } from '../../src/graph/ranking/shortlist.ts';
import { Tally } from '../../src/graph/ranking/tally.ts';
import { getOrAdd } from '../../src/model/collections.ts';
import { isCallableKind } from '../../src/model/facts.ts';
import { wordsOf } from '../../src/model/words.ts';
import { isParsed } from '../../src/store/catalog.ts';
import type { Snapshot } from '../../src/store/snapshot.ts';
import type { Named } from './reports.ts';
import type { Answer } from './score.ts';

const [K1, B] = [1.2, 0.75];

interface Document<Item> {
  item: Item;
  length: number;
  counts: Tally<string>;
}

function documentOf<Item>(item: Item, text: string): Document<Item> {
  const [words, counts] = [wordsOf(text), new Tally<string>()];
  for (const word of words) counts.add(word, 1);
  return { item, length: words.length, counts };
}

function best<Item>(documents: Document<Item>[], task: string, limit: number): Item[] {
  const query = documentOf(task, task).counts;
  const mean = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const hits = new Map<string, Document<Item>[]>();
  for (const document of documents) {
    const [few, many] = document.counts.size < query.size ? [document.counts, query] : [query, document.counts];
    for (const word of few.keys()) if (many.has(word)) getOrAdd(hits, word, () => []).push(document);
  }
  const scores = new Tally<Item>();
  for (const [word, found] of hits) {
    const rarity = Math.log(1 + (documents.length - found.length + 0.5) / (found.length + 0.5));
    for (const { item, length, counts } of found) {
      const count = counts.of(word);
      scores.add(item, (query.of(word) * rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / mean)));
    }
  }
  return scores.top(limit);
}

export class Bm25 {
  /** By path and content, for the commit last asked about: the next one has mostly the same files. */
  private known = new Map<string, { whole: Document<string>; functions: Document<Named>[] }>();

  read(index: Snapshot): void {
    const before = this.known;
    this.known = new Map();
    for (const file of index.files().filter((each) => each.corpus === 'code' && isParsed(each) && !each.isTest)) {
      const { path, content } = file;
      getOrAdd(this.known, `${path} ${content}`, () => {
        const kept = before.get(`${path} ${content}`);
        if (kept) return kept;
        const { text } = index.lines(file);
        const functions = index
          .symbolsIn(file)
          .filter(({ kind, isTest }) => isCallableKind(kind) && !isTest)
          .map(({ qualifiedName, start, end }) =>
            documentOf({ qualifiedName, file: { path } }, `${path} ${qualifiedName} ${text.slice(start, end)}`),
          );
        return { whole: documentOf(path, `${path} ${text}`), functions };
      });
    }
  }

  answer(task: string): Answer {
    const all = [...this.known.values()];
    const functions = best(
      all.flatMap((each) => each.functions),
      task,
      MAX_LEADS,
    );
    return {
      files: best(
        all.map(({ whole }) => whole),
        task,
        MAX_FILES,
      ),
      leads: functions.map((symbol) => ({ symbol })),
    };
  }
}
