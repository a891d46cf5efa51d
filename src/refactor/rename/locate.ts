// From the way that a call names something to a symbol or, failing that, to the places where the word occurs.

import { filesCalled } from '../../graph/find-file.ts';
import { findSymbols } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isFileModule, symbolAtLine } from '../../graph/symbols.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { statusOf } from '../../model/binding.ts';
import { uniqueBy } from '../../model/collections.ts';
import { Flag } from '../../model/facts.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { linesOf } from '../engine/file-text.ts';
import type { Workbench } from '../engine/verify.ts';
import { familyOf } from './family.ts';
import { addressOf, ambiguous } from './local-rename.ts';
import { filesMentioning, type Mention, mentionsIn } from './mentions.ts';

export type Located = { symbol: IndexedSymbol } | { name: string; candidates: Mention[] };

const WORD = /#?[\p{L}_$][\p{L}\p{M}\p{N}_$]*/gu;
const POSITION = /^(.+?):(\d+)(?::(\d+))?$/;

/** Undefined when the usual rules for naming a symbol should decide, or explain why they cannot. */
export async function locate(bench: Workbench, typed: string, file: string | undefined): Promise<Located | undefined> {
  const { graph } = bench;
  const [, path, line, column] = POSITION.exec(typed) ?? POSITION.exec(file ?? '') ?? [];
  if (path !== undefined) {
    const [only, other] = filesCalled(graph, path);
    const name = POSITION.test(typed) ? undefined : typed;
    return only && !other
      ? atPosition(graph, only, Number(line), column === undefined ? undefined : Number(column), name)
      : undefined;
  }
  const [first, ...rivals] = findSymbols(graph, typed, file).best;
  if (first?.file.corpus !== 'code') return byText(bench, typed, file);
  if (rivals.length === 0) return { symbol: first };
  // An interface's method and its implementations are one rename, whichever of them is meant.
  const family = new Set(familyOf(graph, await renameRulesFor(first.file.language), first).map(({ key }) => key));
  return rivals.every(({ key }) => family.has(key)) ? { symbol: first } : undefined;
}

async function atPosition(
  graph: Graph,
  file: IndexedFile,
  line: number,
  column: number | undefined,
  name: string | undefined,
): Promise<Located | undefined> {
  const lines = linesOf(graph, file);
  const words = await mentionsIn(graph, file, WORD);
  const wordOf = ({ start }: Mention): string => lines.text.slice(start, start + 500).match(WORD)?.[0] ?? '';
  const onLine = words.filter(({ start }) => lines.lineAt(start) === line);
  const offset = column === undefined ? undefined : lines.offsetAt({ line, column });
  const meant = onLine.filter((word) =>
    offset === undefined ? wordOf(word) === name : word.start <= offset && offset < word.start + wordOf(word).length,
  );
  const [word] = meant;
  if (word) return among(graph, wordOf(word), meant);
  const holder = symbolAtLine(graph.index, file, line);
  if (name !== undefined) return undefined;
  const declared = (isParsed(file) ? graph.index.symbolsIn(file).slice(1) : []).find(
    ({ nameStart, flags }) => lines.lineAt(nameStart) === line && !(flags & Flag.Inline),
  );
  if (declared) return { symbol: declared };
  // A line that introduces a local names that local. Any other line names the symbol around it.
  const keywords = (await renameRulesFor(file.language))?.keywords;
  const fresh = uniqueBy(
    words.filter((each) => each.start >= (holder?.start ?? 0) && isCode(each) && each.references.length === 0),
    wordOf,
  ).filter(
    (each) =>
      onLine.includes(each) && !keywords?.has(wordOf(each)) && isIntroduced(lines.text, each.start, wordOf(each)),
  );
  const [local, another] = fresh;
  if (another)
    throw ambiguous(
      `${file.path}:${line} has several names`,
      fresh.map((each) => addressOf(graph, each)),
    );
  return local && { name: wordOf(local), candidates: [local] };
}

/** A name that is being declared is followed by its value, its type or the next name, unlike a keyword. */
function isIntroduced(source: string, start: number, word: string): boolean {
  const after = source.slice(start + word.length, start + word.length + 40);
  return source[start - 1] !== '.' && /^\s*(:?=(?!=)|:(?!:|\s*\n)|,|(in|of)\b)/.test(after);
}

function isCode({ medium }: Mention): boolean {
  return medium === 'code' || medium === 'text';
}

/** `name`, `function.name` or `path::name`, where the graph has no such symbol. */
async function byText(
  { graph, inquiry }: Workbench,
  typed: string,
  file: string | undefined,
): Promise<Located | undefined> {
  const [, scope, name] = /^(?:(.+)(?:::|\.))?([^\s.:/\\]+)$/.exec(typed.trim()) ?? [];
  if (name === undefined) return undefined;
  const [holder, rival] = scope === undefined ? [] : findSymbols(graph, scope, file).best;
  const place = scope ?? file;
  const files =
    holder && !rival
      ? [holder.file]
      : place === undefined
        ? await filesMentioning(graph, name)
        : filesCalled(graph, place);
  const mentions: Mention[] = [];
  for (const each of files)
    if (each.corpus === 'code' || inquiry.handles(each.path) || each.path === file)
      mentions.push(...(await mentionsIn(graph, each, name)));
  const isInside = ({ start }: Mention): boolean =>
    !holder || isFileModule(holder) || (holder.start <= start && start < holder.end);
  return among(
    graph,
    name,
    mentions.filter((each) => isCode(each) && isInside(each)),
  );
}

/** The word as a local if it is ever one, or else the one symbol that it means. */
function among({ index }: Graph, name: string, mentions: readonly Mention[]): Located | undefined {
  const symbolsAt = ({ file, start, references }: Mention): IndexedSymbol[] => {
    const used = references.flatMap(({ to, evidence }) =>
      to === undefined || evidence === 'alias' ? [] : index.symbol(to),
    );
    const declared = isParsed(file) ? index.symbolsIn(file).filter(({ nameStart }) => nameStart === start) : [];
    return [...used, ...declared].filter((symbol) => symbol.name === name && !isFileModule(symbol));
  };
  const isForeign = ({ references }: Mention): boolean =>
    references.length > 0 && references.every(({ evidence }) => statusOf(evidence) === 'external');
  const candidates = mentions.filter((each) => symbolsAt(each).length === 0 && !isForeign(each));
  if (candidates.length > 0) return { name, candidates };
  const [symbol, other] = uniqueBy(mentions.flatMap(symbolsAt), ({ key }) => key);
  return symbol && (!other || mentions.length === 1) ? { symbol } : undefined;
}
