// Compares two versions of some files symbol by symbol.
import { groupBy } from '../../model/collections.ts';
import { localId } from '../../model/symbol-id.ts';
import { wholeWord } from '../../model/text.ts';
import type { SymbolDraft } from '../../store/rows.ts';

/** One side of a file. */
export interface Version {
  path: string;
  text: string;
  symbols: readonly SymbolDraft[];
  /** Packed. */
  facts: Uint8Array;
}

/** A symbol on one side. */
export interface Placed {
  path: string;
  draft: SymbolDraft;
  /** Its lines, without those of the symbols inside it or any that are blank. */
  own: string[];
  /** The same with the symbols inside it. */
  whole: string[];
}

export type ChangeKind = 'added' | 'modified' | 'deleted' | 'renamed' | 'moved';

export interface SymbolDifference {
  change: ChangeKind;
  before?: Placed;
  after?: Placed;
}

/** The share of its lines that a symbol must keep to count as the same one under another name. */
const LIKENESS = 0.7;
const MAX_COMPARISONS = 200_000;

function linesOf(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .filter((line) => line.trim() !== '');
}

function place(version: Version | undefined): Map<string, Placed> {
  if (!version) return new Map();
  const { path, text, symbols } = version;
  const children = groupBy(symbols, ({ parent }) => parent);
  return new Map(
    symbols.map((draft) => {
      let [own, from] = ['', draft.docStart ?? draft.start];
      for (const child of (children.get(draft.index) ?? []).toSorted((a, b) => a.start - b.start)) {
        // A member that is declared in the middle of other code leaves that code to its neighbour.
        own += `${text.slice(from, Math.max(from, child.docStart ?? child.start))}\n`;
        from = Math.max(from, child.end);
      }
      // The separator after a member that came or went is not a change to what holds it.
      const lines = linesOf(own + text.slice(from, draft.end)).filter((line) => !/^\s*[,;]$/.test(line));
      return [localId(draft), { path, draft, own: lines, whole: linesOf(text.slice(draft.start, draft.end)) }];
    }),
  );
}

export function diffSymbols(files: readonly { before?: Version; after?: Version }[]): SymbolDifference[] {
  const differences: SymbolDifference[] = [];
  const [gone, fresh]: [Placed[], Placed[]] = [[], []];
  for (const file of files) {
    const [old, now] = [place(file.before), place(file.after)];
    for (const [id, before] of old) {
      const after = now.get(id);
      if (!after) gone.push(before);
      else if (before.own.join('\n') !== after.own.join('\n')) differences.push({ change: 'modified', before, after });
      else if (before.path !== after.path && before.draft.index === 0)
        differences.push({ change: 'moved', before, after });
    }
    for (const [id, after] of now) if (!old.has(id)) fresh.push(after);
  }
  return [...differences, ...pairUp(gone, fresh)];
}

/** Finds, among symbols that went and came, those that only changed their name or file. */
function pairUp(gone: Placed[], fresh: Placed[]): SymbolDifference[] {
  const unclaimed = groupBy(fresh, ({ draft }) => draft.kind);
  let budget = MAX_COMPARISONS;
  const differences = gone.map((before): SymbolDifference => {
    const rivals = before.draft.index === 0 ? [] : (unclaimed.get(before.draft.kind) ?? []);
    budget -= rivals.length;
    const scored = (budget > 0 ? rivals : [])
      .filter((after) => after.path === before.path || after.draft.name === before.draft.name)
      .map((after) => ({ after, score: likeness(before, after) }));
    const [best] = scored.filter(({ score }) => score >= LIKENESS).sort((a, b) => b.score - a.score);
    if (!best) return { change: 'deleted', before };
    rivals.splice(rivals.indexOf(best.after), 1);
    return { change: best.after.draft.name === before.draft.name ? 'moved' : 'renamed', before, after: best.after };
  });
  return [...differences, ...[...unclaimed.values()].flat().map((after) => ({ change: 'added' as const, after }))];
}

function likeness(before: Placed, after: Placed): number {
  const [shorter, longer] = [before.whole.length, after.whole.length].sort((a, b) => a - b) as [number, number];
  if (shorter < LIKENESS * longer) return 0;
  const oldName = wholeWord(before.draft.name);
  const lines = new Set(after.whole.map((line) => line.trim()));
  const kept = before.whole.filter(
    (line) => lines.has(line.trim()) || lines.has(line.trim().replace(oldName, () => after.draft.name)),
  );
  return kept.length / Math.max(1, longer);
}
