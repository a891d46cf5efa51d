// Plans a replacement, insertion or deletion at a named symbol.
import { Accounting } from '../graph/accounting.ts';
import type { Graph } from '../graph/graph.ts';
import { twinsOf } from '../graph/hierarchy.ts';
import { usesOf } from '../graph/references.ts';
import { isFileModule, isInvocable, withNested } from '../graph/symbols.ts';
import { renameRulesFor } from '../languages/renaming.ts';
import { refusal } from '../model/edit-plan.ts';
import { Flag, isTypeKind } from '../model/facts.ts';
import type { Lines } from '../model/lines.ts';
import { count } from '../model/text.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import { refusalOver, type Workbench } from './engine/verify.ts';
import { fitIndentation, indentOf } from './indentation.ts';

export type SymbolAction = 'replace' | 'insert_before' | 'insert_after' | 'delete';

const STARTS_WITH_COMMENT = /^\s*(\/\/|\/\*|#(?![[!\w])|--)/;
/** What may follow a symbol on its last line and still belong to it. */
const TRAILER = /^[ \t]*[;,]?[ \t]*((\/\/|#).*|\/\*.*\*\/[ \t]*)?$/;

/** The whole lines of a symbol with its leading comment. Undefined if it shares a line with other code. */
export function ownLinesOf(
  lines: Lines,
  { docStart, start, end }: IndexedSymbol,
): { first: number; last: number } | undefined {
  const [first, last] = [lines.lineAt(docStart ?? start), lines.lineAt(Math.max(start, end - 1))];
  const isAlone =
    lines.text.slice(lines.startOf(first), docStart ?? start).trim() === '' &&
    TRAILER.test(lines.text.slice(end, lines.endOf(last)));
  return isAlone ? { first, last } : undefined;
}

function blankLinesFrom(lines: Lines, line: number, step: 1 | -1): number {
  let blank = 0;
  for (let next = line + step; next >= 1 && next <= lines.count && lines.line(next).trim() === ''; next += step)
    blank++;
  return blank;
}

/** The span to cut for whole lines to go, with as many blank lines as leave the neighbours spaced as before. */
export function spanToCut(
  lines: Lines,
  { first, last }: { first: number; last: number },
): { start: number; end: number } {
  const [above, below] = [blankLinesFrom(lines, first, -1), blankLinesFrom(lines, last, 1)];
  const next = lines.line(last + below + 1);
  const isLastInBlock = last + below >= lines.count || indentOf(next).length < indentOf(lines.line(first)).length;
  return isLastInBlock
    ? { start: lines.startOf(first - above), end: lines.startOf(last + 1) }
    : { start: lines.startOf(first), end: lines.startOf(last + below + 1) };
}

export async function planSymbolEdit(
  bench: Workbench,
  symbol: IndexedSymbol,
  action: SymbolAction,
  source: string,
): Promise<void> {
  const { plan, graph } = bench;
  const { file, start, end, docStart, startLine, endLine } = symbol;
  if (isFileModule(symbol)) throw refusal('not_a_symbol', `${file.path} is a file. Name a symbol in it.`);
  const lines = graph.index.lines(file);
  const own = ownLinesOf(lines, symbol);
  const text = fitIndentation(source, lines, startLine, endLine);
  if (action === 'replace') {
    // `read_code` shows whole lines, so a replacement may well repeat what stands around the symbol on them.
    const from = docStart !== undefined && file.corpus === 'code' && STARTS_WITH_COMMENT.test(text) ? docStart : start;
    const [lead, trail] = [
      lines.text.slice(lines.startOf(lines.lineAt(from)), from).trimStart(),
      lines.text.slice(end, lines.endOf(endLine)).trimEnd(),
    ];
    const separator = /^[;,]/.exec(trail)?.[0] ?? '';
    const declarator = text.startsWith(lead) && text.endsWith(trail) ? undefined : asListItem(lines, symbol, text);
    if (declarator !== undefined) return plan.rewrite(file.path, start, end, declarator);
    plan.rewrite(
      file.path,
      text.startsWith(lead) ? from - lead.length : from,
      end + ([trail, separator].find((each) => text.endsWith(each))?.length ?? 0),
      text,
    );
  } else if (action === 'delete') {
    for (const each of [symbol, ...prototypesOf(graph, symbol)]) {
      await refuseIfUsed(bench, each);
      refuseIfShared(bench, each);
      await planCut(bench, each);
    }
  } else if (!own) {
    throw refusal(
      'shared_line',
      `${symbol.qualifiedName} shares a line with other code, so there is no place beside it. Use replace on what holds it.`,
    );
  } else {
    const spacing = Math.max(
      blankLinesFrom(lines, own.first, -1),
      own.last < lines.count ? blankLinesFrom(lines, own.last, 1) : 0,
    );
    const isBlock = text.includes('\n') || endLine > startLine;
    const gap = '\n'.repeat(1 + Math.min(2, spacing || Number(isBlock && file.corpus !== 'config')));
    const indented = indentOf(lines.line(startLine)) + text;
    if (action === 'insert_before') plan.insert(file.path, lines.startOf(own.first), indented + gap);
    else plan.insert(file.path, lines.endOf(own.last), gap + indented);
  }
}

/** One of `const a = 1, b = 2` shares the keyword and the semicolon, which a whole declaration brings again. */
function asListItem({ text }: Lines, { start, end, nameStart }: IndexedSymbol, source: string): string | undefined {
  const isListed =
    start === nameStart && (/,\s*$/.test(text.slice(Math.max(0, start - 200), start)) || text[end] === ',');
  const [opening, keyword] = /^(?:export\s+)?(const|let|var)\s+/.exec(source) ?? [];
  const shared = [...text.slice(0, start).matchAll(/^[ \t]*(?:export\s+)?(const|let|var)\s/gm)].at(-1)?.[1];
  return isListed && opening && keyword === shared ? source.slice(opening.length).replace(/;$/, '') : undefined;
}

/** A function's prototypes go with it, unless another definition, as for another platform, still needs them. */
function prototypesOf(graph: Graph, symbol: IndexedSymbol): IndexedSymbol[] {
  const twins = symbol.flags & Flag.Abstract || isTypeKind(symbol.kind) ? [] : twinsOf(graph, symbol);
  return twins.every(({ flags }) => flags & Flag.Abstract) ? twins : [];
}

async function planCut({ graph, plan }: Workbench, symbol: IndexedSymbol): Promise<void> {
  const { file, start, end, docStart } = symbol;
  const lines = graph.index.lines(file);
  const own = ownLinesOf(lines, symbol);
  const filler = (await renameRulesFor(file.language))?.fillerFor?.({ source: lines.text, start, end });
  const span = lastOfList(lines, symbol) ?? (own ? spanToCut(lines, own) : withSeparator(lines, symbol));
  if (filler) plan.rewrite(file.path, docStart ?? start, end, filler);
  else plan.rewrite(file.path, span.start, span.end);
}

function withSeparator({ text }: Lines, { start, end }: IndexedSymbol): { start: number; end: number } {
  return { start, end: end + (/^[ \t]*[;,]?[ \t]*/.exec(text.slice(end))?.[0].length ?? 0) };
}

/** The `b` of `const a = 1, b = 2;` takes the comma before it, and leaves the semicolon. */
function lastOfList({ text }: Lines, { kind, start, end }: IndexedSymbol): { start: number; end: number } | undefined {
  const comma = /,\s*$/.exec(text.slice(Math.max(0, start - 200), start))?.[0];
  const last = text[end - 1] === ';' ? end - 1 : end;
  const isInComment = /\/\/.*,\s*$/.test(text.slice(Math.max(0, start - 200), start));
  return kind !== 'Method' && comma && !isInComment && text[last] === ';'
    ? { start: start - comma.length, end: last }
    : undefined;
}

/** As in `a = b = 0`, where cutting the one declaration would cut the other. */
function refuseIfShared({ graph: { index } }: Workbench, symbol: IndexedSymbol): void {
  const other = index
    .symbolsIn(symbol.file)
    .find(
      ({ name, parentKey, start, end, nameStart }) =>
        name !== symbol.name &&
        parentKey === symbol.parentKey &&
        symbol.start <= nameStart &&
        nameStart < symbol.end &&
        start <= symbol.nameStart &&
        symbol.nameStart < end,
    );
  if (other)
    throw refusal(
      'shared_line',
      `The statement that declares ${symbol.name} also declares ${other.name}. Use replace on it.`,
    );
}

/** A replacement takes the place of the decorators and attributes too, which is easy to overlook. */
export function droppedDecorators(
  { graph }: Workbench,
  { file, start, nameStart }: IndexedSymbol,
  source: string,
): string[] {
  const head = graph.index.lines(file).text.slice(start, nameStart);
  const decorators = [...head.matchAll(/^[ \t]*(@[\w.]+|#\[[\w:]+)/gm)].map(([, opening = '']) => opening);
  return [...new Set(decorators)]
    .filter((opening) => !source.includes(opening))
    .map((opening) => `The new source does not have its ${opening}${opening.startsWith('#') ? ']' : ''}.`);
}

async function refuseIfUsed({ graph }: Workbench, symbol: IndexedSymbol): Promise<void> {
  const { index } = graph;
  const inside = withNested(index, symbol);
  const keys = new Set(inside.map(({ key }) => key));
  const accounting = new Accounting(graph);
  // A member can be reached without its type's name, but only from code that got hold of the type somehow.
  const [own, ...members] = await usesOf(graph, accounting, isInvocable(symbol) ? [symbol] : inside);
  const isOutside = ({ from }: IndexedReference): boolean => !keys.has(from);
  const used = [...(own?.proven ?? []), ...members.flatMap(({ proven }) => proven.filter(({ via }) => !via))].filter(
    isOutside,
  );
  const doubted = (own?.unproven ?? []).filter(isOutside);
  const findings = (sites: IndexedReference[]): { file_path: string; line: number; message: string }[] =>
    sites.map(({ file, line }) => ({ file_path: file.path, line, message: index.lines(file).line(line).trim() }));
  if (used.length > 0)
    throw refusalOver(
      'has_references',
      `${symbol.qualifiedName} still has ${count(used.length, 'reference')}:`,
      findings(used),
    );
  if (doubted.length > 0)
    throw refusalOver(
      'unproven',
      `${count(doubted.length, 'site')} may refer to ${symbol.qualifiedName}:`,
      findings(doubted),
    );
  const isImplicit = inside.some(({ flags }) => flags & Flag.CalledImplicitly);
  if (!isImplicit && !accounting.coverage(0).complete)
    throw refusal('unproven', `A file that is not indexed may refer to ${symbol.qualifiedName}.`);
}
