// Small questions about one symbol and where it sits.
import { compareText } from '../model/collections.ts';
import { Flag, isCallableKind } from '../model/facts.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import { SLOTS_PER_FILE } from '../store/schema.ts';
import type { Snapshot } from '../store/snapshot.ts';

export function isFileModule({ parentKey }: IndexedSymbol): boolean {
  return parentKey === undefined;
}

export function isTopLevel({ parentKey, kind }: IndexedSymbol): boolean {
  return parentKey !== undefined && parentKey % SLOTS_PER_FILE === 0 && kind !== 'Method' && kind !== 'Field';
}

export function isInvocable({ kind, flags }: IndexedSymbol): boolean {
  return isCallableKind(kind) && !(flags & Flag.Accessor);
}

/** The type or other symbol that it is a member of, even if it is declared apart from it. */
export function ownerOf(index: Snapshot, { key, parentKey }: IndexedSymbol): IndexedSymbol | undefined {
  const owner = index.targetsOf(key, 'belongs')[0] ?? parentKey;
  return owner === undefined ? undefined : index.symbol(owner);
}

/** Direct members, including those that are declared apart from it. */
export function membersOf(index: Snapshot, symbol: IndexedSymbol): IndexedSymbol[] {
  const { key } = symbol;
  const apart = index.sourcesOf(key, 'belongs').map((member) => index.symbol(member));
  return [...index.childrenOf(symbol), ...apart.filter(({ parentKey }) => parentKey !== key).sort(bySourceOrder)];
}

/** The symbol and everything declared inside it. */
export function withNested(index: Snapshot, symbol: IndexedSymbol): IndexedSymbol[] {
  if (isFileModule(symbol)) return [...index.symbolsIn(symbol.file)];
  return [symbol, ...index.childrenOf(symbol).flatMap((child) => withNested(index, child))];
}

/** The innermost symbol on a line, or the file's Module. Undefined for a file that is not parsed. */
export function symbolAtLine(index: Snapshot, file: IndexedFile, line: number): IndexedSymbol | undefined {
  if (!isParsed(file)) return undefined;
  let best = index.moduleOf(file);
  for (const symbol of index.symbolsIn(file)) {
    if (symbol.startLine > line) break;
    if (symbol.endLine < line || symbol.flags & Flag.Inline) continue;
    // Of symbols that start on the line itself, the outermost is the one that a person means.
    if (isFileModule(best) || best.startLine < line) best = symbol;
  }
  return best;
}

export function bySourceOrder(a: IndexedSymbol, b: IndexedSymbol): number {
  return compareText(a.file.path, b.file.path) || a.start - b.start;
}

/** Production code first, then by position. */
export function bySiteOrder(a: IndexedReference, b: IndexedReference): number {
  return (
    Number(a.file.isTest) - Number(b.file.isTest) ||
    compareText(a.file.path, b.file.path) ||
    a.line - b.line ||
    a.column - b.column
  );
}

/** A comment that is meant for a tool. */
const DIRECTIVE =
  /^(@ts-|[et]slint[:-]|(biome|prettier|deno-lint)-ignore|(istanbul|[cv]8) ignore|go:\w|no(lint|qa|inspection)\b|pylint:)/;

/** Its leading comment as plain text, up to the first blank line or tag. */
export function summaryOf(index: Snapshot, { file, docStart, start }: IndexedSymbol): string {
  if (docStart === undefined) return '';
  const lines = index
    .lines(file)
    .text.slice(docStart, start)
    .split(/\r\n?|\n/)
    .map((line) =>
      line
        .replace(/\*\/\s*$/, '')
        .replace(/^\s*(\/\*+!?|\*+|\/\/[/!]?|#+|--+)/, '')
        .trim(),
    )
    .filter((line) => !DIRECTIVE.test(line));
  const first = lines.findIndex((line) => /[\p{L}\p{N}]/u.test(line));
  const end = lines.findIndex((line, position) => position >= first && (line === '' || /^(@|```)/.test(line)));
  return first < 0 ? '' : lines.slice(first, end < 0 ? undefined : end).join(' ');
}
