// Gathers every signal for a task, and picks the symbols that are worth scoring in full.
import { Postings } from '../../store/postings.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { fileIdOf, keyRange } from '../../store/schema.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import type { Commit } from '../../workspace/history.ts';
import { isFileModule } from '../symbols.ts';
import { DirectEvidence } from './direct-evidence.ts';
import { namedInDocs, Spreader } from './graph-evidence.ts';
import { HistoryEvidence } from './history-evidence.ts';
import { Tally } from './tally.ts';
import type { TaskText } from './task-text.ts';
import { type Field, TermMatches } from './term-matches.ts';

const MAX_COUNTED_REFERENCES = 200;

export class Evidence {
  readonly terms: TermMatches;
  readonly direct: DirectEvidence;
  readonly history: HistoryEvidence;
  /** By path. */
  readonly similarCommits: Tally<string>;
  readonly candidates = new Map<number, IndexedSymbol>();
  /** All by symbol key. */
  readonly words = new Tally();
  readonly references = new Tally();
  readonly match: Record<Field, Tally> = { text: new Tally(), prose: new Tally(), title: new Tally() };
  readonly tests = new Tally();
  readonly usedByNamed: Tally;
  readonly nearNamed: Tally;
  readonly usesNamed: Tally;
  readonly usedByMatch: Tally;
  readonly usedByTests: Tally;
  readonly inherited: Tally;
  readonly inDocs: Tally;
  private readonly owners = new Map<number, number>();
  private readonly postings: Postings;

  constructor(
    readonly index: Snapshot,
    readonly task: TaskText,
    commits: readonly Commit[],
  ) {
    this.postings = new Postings(index);
    this.terms = new TermMatches(index, this.postings, task);
    this.direct = new DirectEvidence(index, this.postings, task);
    this.history = HistoryEvidence.of(commits);
    this.similarCommits = this.history.similar(this.terms.terms);
    this.inDocs = namedInDocs(index, task.titleWords);
    this.admit(this.firstCut());

    const [pointedAt, matching] = [new Tally(), new Tally()];
    const { named, namedInProse, namedInTitle, framed, linked } = this.direct;
    for (const { key, isTest } of this.candidates.values()) {
      (isTest ? this.tests : matching).set(key, this.match.text.of(key) + 2 * this.match.title.of(key));
      const pointers = [named, namedInProse, namedInTitle, framed, linked];
      if (!isTest) for (const tally of pointers) pointedAt.add(key, tally.of(key));
    }
    const spreader = new Spreader(index, [...this.candidates.values()]);
    this.usedByNamed = spreader.toCallees(pointedAt, 20);
    this.nearNamed = spreader.toCallees(this.usedByNamed, 15);
    this.usesNamed = spreader.toCallers(pointedAt, 12);
    this.usedByMatch = spreader.toCallees(matching.normalised(), 12);
    this.usedByTests = spreader.toCallees(this.tests.normalised(), 12);
    this.inherited = spreader.toAncestors(pointedAt, 8).normalised();
    const spread = [this.usedByNamed, this.nearNamed, this.usesNamed, this.usedByMatch, this.usedByTests];
    this.admit([...spread, this.inDocs].flatMap((tally) => tally.top(20, this.isProduction)));
    this.admit([...this.owners.values()]);
  }

  readonly isProduction = (key: number): boolean => this.isProductionFile(fileIdOf(key));

  readonly isProductionFile = (id: number): boolean => this.index.catalog.byId.get(id)?.isTest === false;

  readonly isProductionPath = (path: string): boolean => {
    const file = this.index.file(path);
    return file?.corpus === 'code' && !file.isTest;
  };

  /** The type or function that a candidate is part of. */
  ownerOf({ key }: IndexedSymbol): IndexedSymbol | undefined {
    const owner = this.candidates.get(this.owners.get(key) ?? -1);
    return owner && !isFileModule(owner) ? owner : undefined;
  }

  private firstCut(): number[] {
    const { index, terms, direct, isProduction, isProductionFile } = this;
    const files = new Set([
      ...terms.files.text.top(8, isProductionFile),
      ...terms.files.title.top(5, isProductionFile),
      ...[direct.pathNamed, direct.moduleNamed, direct.pathFramed].flatMap((tally) => tally.top(5)),
      ...this.similarCommits.top(4, this.isProductionPath).flatMap((path) => index.file(path)?.id ?? []),
    ]);
    const members = direct.namedInProse.top(8, isProduction).flatMap((key) =>
      index
        .symbolsIn(index.catalog.fileOf(key))
        .filter(({ parentKey }) => parentKey === key)
        .slice(0, 60),
    );
    const rough = terms.rough.top(Number.POSITIVE_INFINITY);
    return [
      ...rough.filter(isProduction).slice(0, 350),
      ...rough.filter((key) => !isProduction(key)).slice(0, 50),
      ...rough.filter((key) => files.has(fileIdOf(key))).slice(0, 200),
      ...[...files].map((id) => keyRange(id)[0]),
      ...terms.roughNames.top(80, isProduction),
      ...[direct.named, direct.identifiers, direct.messages, direct.titlePairs].flatMap((tally) =>
        tally.top(60, isProduction),
      ),
      ...[direct.namedInTitle, direct.framed, direct.linked, direct.quoted, direct.qualified].flatMap((tally) =>
        tally.top(30),
      ),
      ...members.map(({ key }) => key),
    ];
  }

  private admit(keys: number[]): void {
    const measured = this.postings
      .measured(new Set(keys.filter((key) => !this.candidates.has(key))))
      .filter(({ symbol }) => symbol.file.corpus === 'code');
    const references = this.postings.referenceCounts(
      measured.map(({ symbol }) => symbol.key),
      MAX_COUNTED_REFERENCES,
    );
    for (const [position, { symbol, words }] of measured.entries()) {
      const { key, kind, parentKey } = symbol;
      this.candidates.set(key, symbol);
      this.words.set(key, words);
      this.references.set(key, references[position] ?? 0);
      for (const field of ['text', 'prose', 'title'] as const)
        this.match[field].set(key, this.terms.score(key, words, field));
      const isApart = kind === 'Method' && parentKey === keyRange(symbol.file.id)[0];
      const owner = isApart ? this.index.targetsOf(key, 'belongs')[0] : parentKey;
      if (owner !== undefined) this.owners.set(key, owner);
    }
  }
}
