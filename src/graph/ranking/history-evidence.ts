// What past commits say about files: how often they change, under what subjects, and together with what.
import { append, at } from '../../model/collections.ts';
import { wordsOf } from '../../model/words.ts';
import { stemsOf } from '../../store/postings.ts';
import type { Commit } from '../../workspace/history.ts';
import { Tally } from './tally.ts';
import type { Term } from './term-matches.ts';

const SIMILAR_COMMITS = 25;
/** In commits. */
const HALF_LIFE = 150;

const known = new WeakMap<readonly Commit[], HistoryEvidence>();

/** Every tally is by path. */
export class HistoryEvidence {
  readonly recentChurn = new Tally<string>();
  private readonly churn = new Tally<string>();
  /** Positions in `commits`. */
  private readonly byStem = new Map<string, number[]>();
  private readonly byPath = new Map<string, number[]>();

  static of(commits: readonly Commit[]): HistoryEvidence {
    const evidence = known.get(commits) ?? new HistoryEvidence(commits);
    known.set(commits, evidence);
    return evidence;
  }

  private constructor(private readonly commits: readonly Commit[]) {
    const subjects = commits.map(({ subject }) => wordsOf(subject));
    const stems = stemsOf(subjects.flat());
    for (const [position, { files }] of commits.entries()) {
      for (const stem of new Set(at(subjects, position).map((word) => stems.get(word) ?? word)))
        append(this.byStem, stem, position);
      for (const path of files) {
        append(this.byPath, path, position);
        this.churn.add(path, 1 / Math.sqrt(files.length));
        this.recentChurn.add(path, 0.5 ** (position / HALF_LIFE) / Math.sqrt(files.length));
      }
    }
  }

  /** The files of the commits whose subjects are most like the task. */
  similar(terms: readonly Term[]): Tally<string> {
    const scores = new Tally();
    for (const term of terms) {
      const positions = this.byStem.get(term.stem) ?? [];
      for (const position of positions) scores.add(position, this.weightOf(term, positions));
    }
    scores.normalised();
    const similar = new Tally<string>();
    for (const position of scores.top(SIMILAR_COMMITS)) this.credit(similar, position, scores.of(position) ** 3);
    return similar;
  }

  /** All of a file's subjects, read as one description of it in the words that people use. */
  described(terms: readonly Term[]): Tally<string> {
    const described = new Tally<string>();
    for (const term of terms) {
      const positions = this.byStem.get(term.stem) ?? [];
      const counts = new Tally<string>();
      for (const position of positions) this.credit(counts, position, 1);
      for (const [path, count] of counts)
        described.add(path, (this.weightOf(term, positions) * count) / (count + 0.7 + this.churn.of(path) / 30));
    }
    return described;
  }

  /** The files of the commits whose subjects have one of these issue numbers. */
  cited(tickets: readonly string[]): Tally<string> {
    const cited = new Tally<string>();
    for (const ticket of tickets) {
      const positions = (this.byStem.get(ticket) ?? []).filter((each) =>
        at(this.commits, each).subject.includes(`#${ticket}`),
      );
      for (const position of positions) this.credit(cited, position, 1 / positions.length);
    }
    return cited;
  }

  /** Passes each file's weight to those that were changed in the same commits. */
  changedWith(sources: Tally<string>, limit: number): Tally<string> {
    const partners = new Tally<string>();
    for (const source of sources.top(limit)) {
      const positions = this.byPath.get(source) ?? [];
      for (const position of positions)
        this.credit(partners, position, sources.of(source) / (2 + positions.length), source);
    }
    return partners;
  }

  private weightOf({ title, prose }: Term, positions: number[]): number {
    return (title + 0.25 * prose) * Math.log(1 + this.commits.length / positions.length);
  }

  private credit(tally: Tally<string>, position: number, weight: number, except?: string): void {
    const { files } = at(this.commits, position);
    for (const path of files) if (path !== except) tally.add(path, weight / Math.sqrt(files.length));
  }
}
