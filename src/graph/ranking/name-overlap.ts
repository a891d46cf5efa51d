// How much of a name or a path the task has.
import { getOrAdd } from '../../model/collections.ts';
import { wordsOf } from '../../model/words.ts';
import { stemsOf } from '../../store/postings.ts';
import type { Field, Term, TermMatches } from './term-matches.ts';

const LEAST_PART_LENGTH = 4;
const PART_WEIGHT = 0.6;

interface WordMatch extends Record<Field, number> {
  rarity: number;
}

export class NameOverlap {
  private readonly words = new Map<string, string[]>();
  private readonly matches = new Map<string, WordMatch | undefined>();
  private readonly rarest: number;

  /** `names` has all that will be asked about, so that they are stemmed at once. */
  constructor({ terms, symbolCount }: TermMatches, names: string[]) {
    this.rarest = Math.log(2 + symbolCount);
    const byStem = new Map(terms.map((term) => [term.stem, term]));
    const long = terms.filter(({ stem, prose }) => prose > 0 && stem.length >= LEAST_PART_LENGTH);
    for (const [word, stem] of stemsOf([...new Set(names)].flatMap((name) => this.wordsOf(name)))) {
      const whole = byStem.get(stem);
      const part = whole ?? long.find((term) => isPartOf(term.stem, word) || isPartOf(word, term.stem));
      this.matches.set(word, part && matchOf(part, whole ? 1 : PART_WEIGHT));
    }
  }

  /** The share of its words that the field has. */
  share(name: string, field: Field): number {
    const words = this.wordsOf(name);
    return words.reduce((sum, word) => sum + (this.matches.get(word)?.[field] ?? 0), 0) / (words.length || 1);
  }

  /** How rare those words are together, where one of the rarest is 1. */
  mass(name: string, field: Field): number {
    let sum = 0;
    for (const word of this.wordsOf(name)) {
      const match = this.matches.get(word);
      if (match) sum += match[field] * match.rarity;
    }
    return sum / this.rarest;
  }

  /** Both at once: a name that is rare and wholly there scores highest. */
  strength(name: string, field: Field): number {
    return this.share(name, field) * Math.min(1.5, this.mass(name, field));
  }

  wordsOf(name: string): string[] {
    return getOrAdd(this.words, name, () => [...new Set(wordsOf(name))]);
  }
}

function matchOf({ rarity, text, prose, title }: Term, weight: number): WordMatch {
  const scaled = (value: number): number => weight * Math.min(1, value);
  return { rarity, text: scaled(text), prose: scaled(prose), title: scaled(title) };
}

/** File names run words together, as in `sqlmigrate`, or add a version, as in `sqlite3`. */
function isPartOf(part: string, whole: string): boolean {
  return part.length >= LEAST_PART_LENGTH && (whole.startsWith(part) || whole.endsWith(part));
}
