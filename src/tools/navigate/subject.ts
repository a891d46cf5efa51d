// What a call to `navigate` is about: a symbol, or else a name that the index has no symbol for.
import { filesCalled } from '../../graph/find-file.ts';
import { findSymbols } from '../../graph/find-symbol.ts';
import { filesMentioning, isUnparsedCode, nameParts } from '../../graph/patterns.ts';
import { statusOf } from '../../model/binding.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Location } from '../../model/compiling.ts';
import type { Position } from '../../model/lines.ts';
import { extensionOf } from '../../model/paths.ts';
import type { OpenSite } from '../../model/settling.ts';
import { wholeWord } from '../../model/text.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { unboundImports } from '../../store/whole-graph.ts';
import { fileToRead, symbolToRead, unresolvedSymbol } from '../kit/targets.ts';
import { NoAnswer } from '../kit/tool.ts';
import type { Navigator } from './found.ts';

/** Something in a dependency, a local, or a declaration in a language that is not parsed. */
export interface ForeignName {
  name: string;
  /** The name before the dot, if it was written with one. */
  owner?: string;
  /** The files in which it occurs. */
  files: IndexedFile[];
  /** The import from outside the project that brings it, or its owner, into the file that it was found in. */
  imported?: IndexedReference;
  /** Set if a compiler knows it. */
  known?: { site: OpenSite; declarations: Location[]; compiler: string };
}

export type Subject = { symbol: IndexedSymbol } | ({ symbol?: undefined } & ForeignName);

export interface Naming {
  symbol: string | undefined;
  file: string | undefined;
  line: number | undefined;
  column: number | undefined;
}

/** Places at which a compiler is asked what a name means before the search falls back to text. */
const MAX_TRIES = 6;
const WORD = /[\p{L}_$#][\p{L}\p{M}\p{N}_$]*/gu;

export async function findSubject(navigator: Navigator, naming: Naming): Promise<Subject> {
  const { call, graph } = navigator;
  const [, path, row, place] = /^(.+):(\d+):(\d+)$/.exec(naming.symbol ?? '') ?? [];
  if (path !== undefined)
    return atPosition(navigator, fileToRead(call, graph, path), { line: Number(row), column: Number(place) });
  const { file, line, column } = naming;
  if (file !== undefined && line !== undefined) {
    const holder = fileToRead(call, graph, file);
    const spelt =
      naming.symbol === undefined
        ? -1
        : navigator
            .linesOf(holder)
            .line(line)
            .search(wholeWord(nameParts(naming.symbol).name));
    if (column !== undefined || spelt >= 0) return atPosition(navigator, holder, { line, column: column ?? spelt + 1 });
  }
  const typed = naming.symbol ?? (line === undefined ? `${file}` : `${file}:${line}`);
  const [best] = findSymbols(graph, typed, file).best;
  if (best?.file.corpus === 'code') return { symbol: symbolToRead(call, graph, typed, file) };
  const [, inFile = file, rest = typed] = /^(.+\.\w+)::(.+)$/.exec(typed) ?? [];
  const subject = await byMentions(navigator, nameParts(rest), inFile);
  if (subject && (!best || subject.symbol || subject.known)) return subject;
  // A setting or a heading.
  if (best) return { symbol: symbolToRead(call, graph, typed, file) };
  throw unresolvedSymbol(call, graph, typed, file);
}

async function byMentions(
  navigator: Navigator,
  { name, owner }: Pick<ForeignName, 'name' | 'owner'>,
  file: string | undefined,
): Promise<Subject | undefined> {
  const { graph } = navigator;
  const files = await codeMentioning(navigator, name);
  const narrowed = file === undefined ? files : filesCalled(graph, file).filter((each) => files.includes(each));
  const sites: OpenSite[] = [];
  for (const each of narrowed) {
    if (sites.length >= MAX_TRIES) break;
    sites.push(...sitesIn(navigator, each, name, owner).slice(0, narrowed.length === 1 ? MAX_TRIES : 2));
  }
  // In parsed code, a word that is only in comments and strings names nothing.
  const [first] = sites;
  return first && identify(navigator, sites.slice(0, MAX_TRIES), { name, owner, files });
}

function codeMentioning({ graph }: Navigator, name: string): Promise<IndexedFile[]> {
  const code = graph.index.files().filter((file) => isUnparsedCode(file) || (isParsed(file) && file.corpus === 'code'));
  return filesMentioning(graph, code, name);
}

/** Where a word occurs in a file. */
export function positionsOf(navigator: Navigator, file: IndexedFile, name: string): Position[] {
  const lines = navigator.linesOf(file);
  return [...lines.text.matchAll(wholeWord(name))].map(({ index }) => lines.positionAt(index));
}

function sitesIn(navigator: Navigator, file: IndexedFile, name: string, owner: string | undefined): OpenSite[] {
  const lines = navigator.linesOf(file);
  const sites = isParsed(file)
    ? navigator.graph.index.referencesIn(file).filter((each) => each.name === name && each.line > 0)
    : positionsOf(navigator, file, name).map((position) => ({ ...position, role: 'read' as const }));
  const follows = ({ line, column }: Position): boolean =>
    owner !== undefined &&
    lines
      .line(line)
      .slice(0, column - 1)
      .replace(/(\.|::|->|\?\.)$/, '')
      .endsWith(owner);
  // `Store.save` must not come to mean whatever else is called `save`.
  const fitting = owner !== undefined && isParsed(file) ? sites.filter(follows) : sites;
  return fitting.map(({ line, column, role }) => ({ path: file.path, line, column, name, role }));
}

async function atPosition(navigator: Navigator, file: IndexedFile, { line, column }: Position): Promise<Subject> {
  const { index } = navigator.graph;
  const lines = navigator.linesOf(file);
  const word = [...lines.line(line).matchAll(WORD)].find(
    (each) => each.index < column && column <= each.index + each[0].length + 1,
  );
  if (!word) throw new NoAnswer('target_not_resolved', `${file.path} has no name at line ${line}, column ${column}.`);
  const [name, start] = [word[0], { line, column: word.index + 1 }];
  const declared = index.symbolsIn(file).find((each) => each.nameStart === lines.offsetAt(start) && each.name === name);
  if (declared) return { symbol: declared };
  const role =
    index.referencesIn(file).find((each) => each.line === line && each.column === start.column)?.role ?? 'read';
  return identify(navigator, [{ path: file.path, ...start, name, role }], {
    name,
    files: await codeMentioning(navigator, name),
  });
}

/** What the first of the sites that anyone understands means. */
async function identify(navigator: Navigator, sites: readonly OpenSite[], foreign: ForeignName): Promise<Subject> {
  const { call, graph, inquiry } = navigator;
  const { index } = graph;
  const failed = new Set<string>();
  for (const site of uniqueBy(sites, ({ path, line, column }) => `${path} ${line} ${column}`)) {
    const file = index.file(site.path);
    const bound =
      file && index.referencesIn(file).find((each) => each.line === site.line && each.column === site.column);
    if (bound?.to !== undefined) return { symbol: index.symbol(bound.to) };
    if (!inquiry || failed.has(extensionOf(site.path))) continue;
    const reply = await inquiry.definition(site);
    if (reply.problem) {
      call.warn(reply.problem);
      failed.add(extensionOf(site.path));
      continue;
    }
    const {
      locations,
      symbols: [symbol],
    } = reply.value;
    if (symbol) return { symbol };
    if (locations.length > 0) return { ...foreign, known: { site, declarations: locations, compiler: reply.compiler } };
  }
  const [first] = sites;
  const file = first && index.file(first.path);
  return { ...foreign, imported: file && isParsed(file) ? importOf(navigator, file, foreign) : undefined };
}

function importOf(navigator: Navigator, file: IndexedFile, { name, owner }: ForeignName): IndexedReference | undefined {
  // `net/html` and `java.util.List` end in the word that their users write.
  const brings = (site: IndexedReference): boolean => site.name.split(/[./]/).at(-1) === (owner ?? name);
  return unboundImports(navigator.graph.index, file).find(
    (site) => statusOf(site.evidence) === 'external' && brings(site),
  );
}
