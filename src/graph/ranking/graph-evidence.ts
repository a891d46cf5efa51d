// What points at code at one remove: its neighbours in the call graph and the type hierarchy, and documents that name it.
import { groupBy } from '../../model/collections.ts';
import { isCallableKind, isTypeKind, isUse } from '../../model/facts.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import { bestWordMatches } from '../../store/word-search.ts';
import { Tally } from './tally.ts';

/** A symbol with more users is a utility, and being near it means little. */
const MAX_NEIGHBOURS = 60;
const MAX_ANCESTRY = 4;

export class Spreader {
  private readonly byName: Map<string, IndexedSymbol[]>;

  /** An unproven call counts towards those of `known` that have its name. That is a hint for ranking, never an edge. */
  constructor(
    private readonly index: Snapshot,
    known: IndexedSymbol[],
  ) {
    this.byName = groupBy(
      known.filter(({ kind, isTest }) => isCallableKind(kind) && !isTest),
      ({ name }) => name,
    );
  }

  /** Passes each source's weight to what its code uses. A widely used target gets less. */
  toCallees(sources: Tally, limit: number): Tally {
    const reached = new Tally();
    for (const source of sources.top(limit)) {
      const targets = new Tally();
      for (const { to, role, name } of this.index.referencesFrom(source)) {
        if (to !== undefined && (isUse(role) || role === 'overrides')) targets.raise(to, 1);
        const namesakes = to === undefined && role === 'call' ? (this.byName.get(name) ?? []) : [];
        for (const { key } of namesakes) targets.raise(key, 0.7 / namesakes.length);
      }
      targets.delete(source);
      for (const [target, share] of targets)
        reached.add(target, (share * sources.of(source)) / Math.sqrt(2 + targets.size));
    }
    const damped = new Tally();
    for (const key of reached.top(150))
      damped.set(key, reached.of(key) / Math.log2(3 + this.index.countReferencesTo(key, 300)));
    return damped;
  }

  toCallers(sources: Tally, limit: number): Tally {
    const reached = new Tally();
    for (const source of sources.top(limit)) {
      if (this.index.countReferencesTo(source, 3 * MAX_NEIGHBOURS) === 3 * MAX_NEIGHBOURS) continue;
      const users = new Set(
        this.index
          .referencesTo(source)
          .flatMap(({ from, role, file }) => (role === 'import' || file.isTest ? [] : from)),
      );
      for (const user of users.size > MAX_NEIGHBOURS ? [] : users)
        reached.add(user, sources.of(source) / Math.sqrt(users.size));
    }
    return reached;
  }

  /** What a named type does may be written in a type that it inherits from. */
  toAncestors(sources: Tally, limit: number): Tally {
    const reached = new Tally();
    const isType = (key: number): boolean => isTypeKind(this.index.symbol(key).kind);
    for (const source of sources.top(limit, isType)) {
      let types = [source];
      for (let depth = 0; depth < MAX_ANCESTRY; depth++) {
        types = [...new Set(types.flatMap((key) => this.index.targetsOf(key, 'extends')))];
        for (const key of types) reached.raise(key, sources.of(source) * 0.8 ** depth);
      }
    }
    return reached;
  }
}

const DOC_SECTIONS = 6;
const CODE_NAME = /[`.]([A-Za-z_]\w{3,})(?=[`(])/g;

/** Symbols that the best-matching sections of the documents name as code. */
export function namedInDocs(index: Snapshot, words: readonly string[]): Tally {
  const named = new Tally();
  const sections = bestWordMatches(
    index,
    { terms: [...new Set(words)].slice(0, 16), match: 'any', corpus: 'docs' },
    DOC_SECTIONS,
  );
  for (const [rank, { key }] of sections.entries()) {
    const { file, start, end } = index.symbol(key);
    const text = index.lines(file).text.slice(start, Math.min(end, start + 3_000));
    const names = [...new Set([...text.matchAll(CODE_NAME)].map(([, name = '']) => name))].slice(0, 20);
    for (const name of names) {
      const symbols = index
        .symbolsNamed(name)
        .filter((symbol) => symbol.name === name && symbol.file.corpus === 'code' && !symbol.isTest);
      for (const symbol of symbols.length > 10 ? [] : symbols)
        named.add(symbol.key, 1 / ((2 + rank) * symbols.length * Math.sqrt(names.length)));
    }
  }
  return named;
}
