// A large file's outline, in a small share of the file's own size.
import { groupBy } from '../../model/collections.ts';
import { isCallableKind, isTypeKind } from '../../model/facts.ts';
import type { CitedSymbol, HookIndex, SourceFile } from '../../store/hook-index.ts';
import { sourceTokens } from './estimate.ts';
import { oneLine, span, withMeta, withOwner } from './wording.ts';

/** Of the file's characters. An outline's tokens are shorter than those of code, so in tokens it is about half as much again. */
const SHARE = 0.08;
const MAX_LENGTH = 7_000;
/** For a small file, under a threshold that was set low. */
const MIN_LISTING_LENGTH = 600;
const MAX_SIGNATURE_LENGTH = 120;
const MOST_SYMBOLS = 400;
/** Below this share of the text, the symbols are no map of the file: it is a script, a table or a list of tests. */
const MIN_COVERAGE = 0.4;

export interface Outlining {
  file: SourceFile;
  /** The tokens of the output that the outline replaces. */
  baseline: number;
  project: string | undefined;
}

/** Undefined when an outline would not help to find one's way in the file. */
export function outlineOf(index: HookIndex, { file, baseline, project }: Outlining): string | undefined {
  const { length, symbols: total } = file;
  const longest = index.longestSymbols(file, MOST_SYMBOLS);
  const covered = longest.reduce((sum, each) => sum + (each.parentKey === 0 ? each.length : 0), 0);
  if (total < 2 || (total <= MOST_SYMBOLS && covered < MIN_COVERAGE * length)) return undefined;
  const path = oneLine(file.path);
  const example = longest.find(({ kind }) => isCallableKind(kind)) ?? longest[0];
  const step = {
    tool: 'read_code',
    args: { symbol: example?.qualifiedName, file: file.path, project },
    why: 'any one symbol, by name',
  };
  const framed = (lines: string[], shown: number): string => {
    const label = [
      `[Sextant outline, NOT the file's text] ${path} has ${file.lines} lines, about ${sourceTokens(length)} tokens.`,
      'For the real text, read a line range, or repeat this same read for the whole file.',
      `${shown < total ? `${shown} of its ${total}` : 'Its'} symbols, each after its line range${file.hasErrors ? ' (parts did not parse)' : ''}:`,
    ];
    return withMeta([...label, ...lines].join('\n'), step, baseline);
  };
  const room = Math.max(MIN_LISTING_LENGTH, Math.min(MAX_LENGTH, SHARE * length) - framed([], 0).length);
  // Signatures that cannot fit are not worth the time to lay out.
  if (longest.reduce((sum, each) => sum + Math.min(each.signature.length, MAX_SIGNATURE_LENGTH) + 3, 0) <= room) {
    const withSignatures = listing(longest, signatureOf);
    if (withSignatures.join('\n').length <= room) return framed(withSignatures, longest.length);
  }
  const withNames = listing(longest, nameOf);
  if (withNames.join('\n').length <= room) return framed(withNames, longest.length);
  const kept = fitting(longest, room);
  return framed(listing(kept, nameOf), kept.length);
}

/** Types and functions come before fields and variables of their size, since they are what a reader looks for. */
function fitting(longest: CitedSymbol[], room: number): CitedSymbol[] {
  const weightOf = ({ kind, length }: CitedSymbol): number =>
    isCallableKind(kind) || isTypeKind(kind) ? length : length / 8;
  const byKey = new Map(longest.map((symbol) => [symbol.key, symbol]));
  const kept = new Set<CitedSymbol>();
  let left = room;
  for (const symbol of longest.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    const missing: CitedSymbol[] = [];
    for (let each = byKey.get(symbol.key); each && !kept.has(each); each = byKey.get(each.parentKey))
      missing.push(each);
    left -= missing.reduce((sum, each) => sum + span(each).length + nameOf(each).length + 3, 0);
    if (left < 0) break;
    for (const each of missing) kept.add(each);
  }
  return [...kept];
}

function listing(symbols: CitedSymbol[], show: (symbol: CitedSymbol) => string): string[] {
  const inOrder = symbols.toSorted((a, b) => a.startLine - b.startLine);
  const members = groupBy(inOrder, ({ parentKey }) => parentKey);
  const lines: string[] = [];
  const addUnder = (key: number, indent: string): void =>
    members.get(key)?.forEach((each) => {
      lines.push(`${indent}${span(each)} ${show(each)}`);
      addUnder(each.key, `${indent} `);
    });
  addUnder(0, '');
  return lines;
}

/** A method that is declared apart from its type has nothing above it to say whose it is. */
function nameOf({ name, qualifiedName, kind, parentKey }: CitedSymbol): string {
  return oneLine(kind === 'Method' && parentKey === 0 ? withOwner(qualifiedName) : name, 80);
}

function signatureOf(symbol: CitedSymbol): string {
  const name = nameOf(symbol);
  const isNamed = name.split('.').every((part) => symbol.signature.includes(part));
  return oneLine(isNamed ? symbol.signature : `${name} ${symbol.signature}`, MAX_SIGNATURE_LENGTH);
}
