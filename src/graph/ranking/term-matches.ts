// BM25 of a task's words over symbols and over whole files, from one pass over the postings.
import { getOrAdd } from '../../model/collections.ts';
import { COLUMN, type Postings, stemsOf } from '../../store/postings.ts';
import { fileIdOf } from '../../store/schema.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import { Tally } from './tally.ts';
import type { TaskText } from './task-text.ts';
import { FAINT_WORDS, otherSpellings } from './vocabulary.ts';

export interface Term {
  stem: string;
  /** The task's own stem, where this is another spelling of it. */
  origin: string;
  rarity: number;
  /** Its weight in the whole text, in the writer's own sentences and in the title. */
  text: number;
  prose: number;
  title: number;
}

export type Field = 'text' | 'prose' | 'title';

const MAX_TERMS = 70;
const FAINT_WEIGHT = 0.4;
const RESPELLED_WEIGHT = 0.5;
/** Bounds the time: the commonest terms are dropped once this many symbols have been visited. */
const MAX_POSTINGS = 100_000;
const COLUMN_WEIGHTS = [3, 0.3, 1, 1];
const TYPICAL_SYMBOL_WORDS = 90;
const TYPICAL_FILE_LINES = 400;

function saturate(frequency: number, relativeLength: number, lengthShare: number): number {
  return (frequency * 2.2) / (frequency + 1.2 * (1 - lengthShare + lengthShare * relativeLength));
}

export class TermMatches {
  readonly terms: Term[] = [];
  readonly symbolCount: number;
  /** Of the title's words that occur nowhere in the code. */
  private readonly unknownWeight: number;
  /** For a first cut, before lengths are known. */
  readonly rough = new Tally();
  readonly roughNames = new Tally();
  readonly files = { text: new Tally(), title: new Tally() };
  /** By file id: the title's words in the names that it declares, and anywhere in it, however often. */
  readonly fileNames = new Tally();
  readonly fileCoverage = new Tally();
  /** By symbol: a term's position, then its weighted frequency, and so on. */
  private readonly hits = new Map<number, number[]>();

  constructor(
    private readonly index: Snapshot,
    postings: Postings,
    task: TaskText,
  ) {
    this.symbolCount = postings.symbolCount();
    const weighed = this.weigh(postings, task);
    this.unknownWeight = weighed
      .filter(({ term, frequency }) => frequency === 0 && term.origin === term.stem)
      .filter(({ term }) => !weighed.some((other) => other.frequency > 0 && other.term.origin === term.stem))
      .reduce((sum, { term }) => sum + term.title * term.rarity, 0);
    let visited = 0;
    for (const { term, frequency } of weighed.filter((each) => each.frequency > 0).slice(0, MAX_TERMS)) {
      if (visited > 0 && visited + frequency > MAX_POSTINGS) continue;
      visited += frequency;
      this.scan(this.terms.push(term) - 1, term, postings.occurrences(term.stem));
    }
  }

  score(key: number, words: number, field: Field): number {
    const hits = this.hits.get(key) ?? [];
    let score = 0;
    for (let i = 0; i < hits.length; i += 2) {
      const term = this.terms[hits[i] as number] as Term;
      score += term[field] * term.rarity * saturate(hits[i + 1] as number, words / TYPICAL_SYMBOL_WORDS, 0.7);
    }
    return score;
  }

  /** The share of the title's weight that the symbol has at all, in any spelling. */
  titleCoverage(key: number): number {
    const hits = this.hits.get(key) ?? [];
    const present = new Set<string>();
    for (let i = 0; i < hits.length; i += 2) present.add((this.terms[hits[i] as number] as Term).origin);
    let [found, whole] = [0, this.unknownWeight];
    for (const { stem, origin, title, rarity } of this.terms) {
      if (title === 0 || stem !== origin) continue;
      whole += title * rarity;
      if (present.has(origin)) found += title * rarity;
    }
    return found / (whole || 1);
  }

  private weigh(postings: Postings, task: TaskText): { term: Term; frequency: number }[] {
    const respelled = otherSpellings(task);
    const stems = stemsOf([...task.allWords, ...respelled.keys(), ...FAINT_WORDS]);
    const stemOf = (word: string): string => stems.get(word) ?? word;
    const faint = new Set(FAINT_WORDS.map(stemOf));
    const counts = new Map<string, Record<Field, number>>();
    for (const [field, words] of [
      ['text', task.allWords],
      ['prose', task.proseWords],
      ['title', task.titleWords],
    ] as const) {
      for (const word of words) getOrAdd(counts, stemOf(word), () => ({ text: 0, prose: 0, title: 0 }))[field]++;
    }
    const damp = (count: number): number => (count * 3) / (count + 2);
    const drafts = new Map<string, Omit<Term, 'rarity'>>();
    const draft = (stem: string, origin: string, share: number): void => {
      const { text = 0, prose = 0, title = 0 } = counts.get(origin) ?? {};
      const scale = share * (faint.has(origin) ? FAINT_WEIGHT : 1);
      const weights = { text: scale * damp(text), prose: scale * damp(prose), title: scale * Math.min(1, title) };
      if (!drafts.has(stem)) drafts.set(stem, { stem, origin, ...weights });
    };
    const foremost = [...counts].sort(([, a], [, b]) => b.title - a.title || b.prose - a.prose || b.text - a.text);
    for (const [stem] of foremost.slice(0, 2 * MAX_TERMS)) draft(stem, stem, 1);
    for (const [word, origin] of respelled) draft(stemOf(word), stemOf(origin), RESPELLED_WEIGHT);
    const frequencies = new Map<string, number>();
    const frequencyOf = (stem: string): number => getOrAdd(frequencies, stem, () => postings.frequency(stem));
    const promise = ({ text, prose, title, rarity }: Term): number => (text + prose + 4 * title) * rarity;
    return [...drafts.values()]
      .map((term) => {
        const frequency = frequencyOf(term.stem);
        // A rare spelling of a common word says no more than the word does.
        const count = Math.max(frequency, frequencyOf(term.origin) / 3);
        const rarity = Math.log(1 + (this.symbolCount - count + 0.5) / (count + 0.5));
        return { frequency, term: { ...term, rarity } };
      })
      .sort((a, b) => promise(b.term) - promise(a.term));
  }

  private scan(position: number, term: Term, occurrences: number[]): void {
    const [inFiles, inNames] = [new Tally(), new Tally()];
    const strength = (term.text + term.title) * term.rarity;
    for (let i = 0; i < occurrences.length; ) {
      const key = Math.floor((occurrences[i] as number) / 4);
      let frequency = 0;
      let inScope = 0;
      for (; i < occurrences.length && (occurrences[i] as number) < key * 4 + 4; i++) {
        const column = (occurrences[i] as number) - key * 4;
        frequency += COLUMN_WEIGHTS[column] as number;
        if (column === COLUMN.scope) inScope += COLUMN_WEIGHTS[column] as number;
        if (column !== COLUMN.name) continue;
        this.roughNames.add(key, strength);
        inNames.add(fileIdOf(key), 1);
      }
      getOrAdd(this.hits, key, () => []).push(position, frequency);
      this.rough.add(key, strength * saturate(frequency, 1, 0));
      inFiles.add(fileIdOf(key), frequency - inScope + 1e-3);
    }
    const { byId } = this.index.catalog;
    const rarity = Math.log(1 + (byId.size - inFiles.size + 0.5) / (inFiles.size + 0.5));
    for (const [id, frequency] of inFiles) {
      const score = rarity * saturate(frequency / 2, (byId.get(id)?.lines ?? 0) / TYPICAL_FILE_LINES, 0.6);
      this.files.text.add(id, term.text * score);
      if (term.title === 0) continue;
      this.files.title.add(id, term.title * score);
      this.fileCoverage.add(id, term.title * rarity);
    }
    const nameRarity = Math.log(1 + byId.size / (inNames.size + 0.5));
    for (const [id, count] of term.title > 0 ? inNames : [])
      this.fileNames.add(id, term.title * nameRarity * saturate(count, 1, 0));
  }
}
