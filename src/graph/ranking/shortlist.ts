// The head of a ranking as it is shown: the leads with their reasons, the files, and whether any of it convinces.
import { uniqueBy } from '../../model/collections.ts';
import { wordsOf } from '../../model/words.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Candidates } from './features.ts';
import { type RankedSymbol, rank, type WeightSets } from './rank.ts';
import type { TaskText } from './task-text.ts';
import { FAINT_WORDS } from './vocabulary.ts';

export interface Lead {
  symbol: IndexedSymbol;
  /** Its share of the evidence, from 0 to 1. */
  score: number;
  reasons: string[];
}

/** Best first. */
export interface Shortlist {
  leads: Lead[];
  files: string[];
  isWeak: boolean;
}

export const MAX_LEADS = 10;
export const NAMED = 'named in the task';
export const MAX_FILES = 5;
const SHOWN_FIRST = 3;

const REASONS: [feature: string, least: number, reason: string][] = [
  ['framed', 0.01, 'in the stack trace'],
  ['linked', 0.01, 'linked from the task'],
  ['quoted', 0.4, 'quoted in the task'],
  ['message', 0.5, 'has the message'],
  ['qualified', 0.3, NAMED],
  ['namedInProse', 0.35, NAMED],
  ['nameInTitle', 0.35, 'name matches'],
  ['identifiers', 0.6, 'uses identifiers from the task'],
  ['title', 0.6, 'words match'],
  ['ownerNamed', 0.35, 'member of a named type'],
  ['usedByNamed', 0.4, 'used by a named symbol'],
  ['usesNamed', 0.4, 'uses a named symbol'],
  ['usedByTests', 0.4, 'used by matching tests'],
  ['inDocs', 0.4, 'named by matching docs'],
];

/** One candidate's features, by name. */
type Row = (feature: string) => number;

export function chooseLeads(candidates: Candidates, task: TaskText, weights: WeightSets): Shortlist {
  const { symbols, files } = rank(candidates, task.isSentence ? weights.sentence : weights.report);
  const rowOf =
    ({ position }: RankedSymbol): Row =>
    (feature) =>
      candidates.ofSymbols[feature]?.[position] ?? 0;
  const named = task.isSentence ? symbols.filter((each) => isNamedOutright(each.symbol, rowOf(each), task)) : [];
  // Fixes are seldom in what a title names, so the weights do not put that first. But a sentence that says little
  // else means it, and any other should at least show it.
  const asked = named.filter(({ symbol }) => symbol.isTest || isAllAbout(symbol, task)).slice(0, SHOWN_FIRST);
  const ahead = asked.length > 0 ? [] : symbols.slice(0, SHOWN_FIRST - 1);
  const promoted = asked.length > 0 ? asked : named.slice(0, 1);
  const floor = (ahead.at(-1) ?? symbols[0])?.likelihood ?? 1;
  // One of several overloads stands for them all.
  const best = uniqueBy(
    [...ahead, ...promoted.map((each) => ({ ...each, likelihood: floor })), ...symbols.slice(0, 10 * MAX_LEADS)],
    ({ symbol }) => `${symbol.file.id} ${symbol.qualifiedName}`,
  ).slice(0, MAX_LEADS);
  return {
    leads: best.map((each) => ({ symbol: each.symbol, score: each.likelihood, reasons: reasonsFor(rowOf(each)) })),
    files: uniqueBy([...asked.map(({ symbol }) => symbol.file), ...files], ({ id }) => id)
      .slice(0, MAX_FILES)
      .map(({ path }) => path),
    isWeak: !best
      .slice(0, 5)
      .map(rowOf)
      .some((row) => isConvincing(row, task)),
  };
}

function reasonsFor(row: Row): string[] {
  const reasons = REASONS.filter(([feature, least]) => row(feature) >= least).map(([, , reason]) => reason);
  return reasons.length > 0 ? [...new Set(reasons)].slice(0, 3) : ['some words match'];
}

function isConvincing(row: Row, { isSentence }: TaskText): boolean {
  return (
    row('framed') + row('linked') + row('qualified') > 0 ||
    row('namedInProse') > 0.35 ||
    row('message') > 0.5 ||
    // A report has more than its title to go by.
    row('titleCoverage') >= (isSentence ? 0.5 : 0.35)
  );
}

function isNamedOutright(symbol: IndexedSymbol, row: Row, { mentions }: TaskText): boolean {
  return (
    Math.max(row('namedInTitle'), row('qualified')) >= 0.7 &&
    mentions.some(({ parts }) => parts.at(-1) === symbol.name) &&
    (!symbol.isTest || /test/i.test(symbol.name))
  );
}

/** As in "how does Cart.total work". */
function isAllAbout({ qualifiedName }: IndexedSymbol, { allWords }: TaskText): boolean {
  const own = wordsOf(qualifiedName);
  return allWords.filter((word) => !own.includes(word) && !FAINT_WORDS.includes(word)).length <= 1;
}
