// From any way of naming a symbol to the symbols that it may mean.
import { uniqueBy } from '../model/collections.ts';
import { Flag, type Kind } from '../model/facts.ts';
import { FILE_MODULE_NAME, splitKind } from '../model/symbol-id.ts';
import { closest } from '../model/text.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { filesCalled } from './find-file.ts';
import type { Graph } from './graph.ts';
import { bySourceOrder, isFileModule, isTopLevel, symbolAtLine } from './symbols.ts';

export interface SymbolMatches {
  /** The equally good matches, likeliest first. More than one is an ambiguity. */
  best: IndexedSymbol[];
  /** Matches that the naming rules rank lower, such as a method beside a top-level function. */
  others: IndexedSymbol[];
}

export const MAX_NAME_LENGTH = 2_000;
const LOOKS_LIKE_PATH = /[/\\]|\.[A-Za-z]\w*$/;

/** Takes an id, a bare name, `Class.method`, `path::name`, `path:line` or a path. `file` narrows it. */
export function findSymbols(graph: Graph, typed: string, file?: string): SymbolMatches {
  const text = typed.trim().replace(/^`(.*)`$/, '$1');
  const within = file === undefined ? undefined : filesCalled(graph, file);
  return rank(graph.index, text.length > MAX_NAME_LENGTH ? [] : candidates(graph, text, within));
}

function candidates(graph: Graph, text: string, within: IndexedFile[] | undefined): IndexedSymbol[] {
  const { index } = graph;
  const { rest, kind } = splitKind(text);
  const [, linePath, line] = /^(.+?):(\d+)(?::\d+|-\d+)?$/.exec(rest) ?? [];
  if (linePath !== undefined) {
    const files = filesCalled(graph, linePath).filter(({ lines }) => Number(line) <= lines);
    return files.flatMap((file) => symbolAtLine(index, file, Number(line)) ?? []);
  }
  const [, path, name] = /^(.+?)::(.+)$/s.exec(rest) ?? /^(.+\.\w+)[:#](.+)$/s.exec(rest) ?? [];
  if (path !== undefined && name !== undefined) {
    const files = filesCalled(graph, path);
    if (files.length > 0 || LOOKS_LIKE_PATH.test(path)) return named(index, name, kind, files);
  }
  const found = named(index, rest, kind, within);
  if (found.length > 0 || !LOOKS_LIKE_PATH.test(rest)) return found;
  return named(index, FILE_MODULE_NAME, kind, filesCalled(graph, rest));
}

function named(
  index: Snapshot,
  typed: string,
  kind: Kind | undefined,
  files: IndexedFile[] | undefined,
): IndexedSymbol[] {
  if (typed === FILE_MODULE_NAME) return (files ?? []).filter(isParsed).map((file) => index.moduleOf(file));
  const byId = files?.flatMap((file) => index.symbolsQualifiedAs(file, typed)).filter((each) => each.kind === kind);
  if (byId?.length) return byId;
  const [, base = typed, suffix = ''] = /^(.+?)((?:\([^)]*\).*?)?(?:~\d+)?)$/s.exec(typed) ?? [];
  const dotted = base.replace(/\(\*?(\w+)\)\./, '$1.').replace(/\.prototype\.|::|->|(?<=\w)#/g, '.');
  // A heading or a setting may have dots and brackets in its own name, so every tail is a possible name.
  const tails = [typed, dotted].flatMap((whole) => [
    whole,
    ...[...whole.matchAll(/\./g)].slice(-8).map((dot) => whole.slice(dot.index + 1)),
  ]);
  const pool = (
    files
      ? files.flatMap((file) => index.symbolsIn(file))
      : [...new Set(tails)].flatMap((tail) => index.symbolsNamed(tail))
  ).filter((symbol) => kind === undefined || symbol.kind === kind);
  const fitsSuffix = (symbol: IndexedSymbol): boolean =>
    suffix === '' || suffix === '()' || symbol.suffix === suffix.replace(/, /g, ',');
  const endsWith = (whole: string, tail: string): boolean => whole === tail || whole.endsWith(`.${tail}`);
  const tests: ((symbol: IndexedSymbol) => boolean)[] = [
    (symbol) => symbol.name === typed || endsWith(symbol.qualifiedName, typed),
    (symbol) => suffix !== '' && endsWith(symbol.qualifiedName, dotted) && symbol.suffix === suffix,
    (symbol) => endsWith(symbol.qualifiedName, dotted) && fitsSuffix(symbol),
    (symbol) => dotted.includes('.') && isQualifiedByPlace(symbol, dotted) && fitsSuffix(symbol),
  ];
  for (const test of tests) {
    const found = uniqueBy(pool.filter(test), ({ key }) => key);
    if (found.length > 0) return found;
  }
  return files ? [] : inherited(index, dotted, kind);
}

/** `app.models.User.save` or `crate::cart::total`: the leading names are folders or the file. */
function isQualifiedByPlace({ qualifiedName, file }: IndexedSymbol, dotted: string): boolean {
  if (!dotted.endsWith(`.${qualifiedName}`)) return false;
  const place = file.path
    .replace(/\.[^./]+$/, '')
    .replaceAll('-', '_')
    .split('/');
  const qualifiers = dotted.slice(0, -qualifiedName.length - 1).split('.');
  return qualifiers.every(
    (qualifier, position) => place.includes(qualifier) || (position === 0 && qualifiers.length > 1),
  );
}

/** `Child.method`, where only an ancestor of Child declares it. */
function inherited(index: Snapshot, dotted: string, kind: Kind | undefined): IndexedSymbol[] {
  const [member, typeName] = dotted.split('.').reverse();
  if (member === undefined || typeName === undefined) return [];
  const namesakes = index
    .symbolsNamed(member)
    .filter((symbol) => symbol.name === member && (kind ?? symbol.kind) === symbol.kind);
  const types = new Set(index.symbolsNamed(typeName).flatMap(({ name, key }) => (name === typeName ? key : [])));
  for (const type of namesakes.length > 0 ? types : []) {
    const found = namesakes.filter(
      ({ key, parentKey }) => parentKey === type || index.targetsOf(key, 'belongs').includes(type),
    );
    if (found.length > 0) return found;
    for (const base of index.targetsOf(type, 'extends')) types.add(base);
  }
  return [];
}

function rank(index: Snapshot, symbols: IndexedSymbol[]): SymbolMatches {
  // A prototype is its definition's other face, not a rival to it.
  const keys = new Set(symbols.map(({ key }) => key));
  const isEcho = ({ key, flags }: IndexedSymbol): boolean =>
    (flags & Flag.Abstract) !== 0 &&
    index.targetsOf(key, 'declares').some((target) => target !== key && keys.has(target));
  const tierOf = (symbol: IndexedSymbol): number =>
    (symbol.file.corpus === 'code' ? 64 : 0) +
    (isFileModule(symbol) || isEcho(symbol) ? 0 : 32) +
    (isTopLevel(symbol) ? 16 : 0) +
    (symbol.isTest ? 0 : 8) +
    (symbol.flags & Flag.Constructor ? 0 : 4) +
    (symbol.flags & Flag.Exported && isTopLevel(symbol) ? 2 : 0);
  if (symbols.length < 2) return { best: symbols, others: [] };
  const ranked = symbols
    .map((symbol) => ({ symbol, tier: tierOf(symbol), uses: index.countReferencesTo(symbol.key, 2_000) }))
    .sort(
      (a, b) =>
        b.tier - a.tier ||
        Number(isBodiless(a.symbol)) - Number(isBodiless(b.symbol)) ||
        b.uses - a.uses ||
        bySourceOrder(a.symbol, b.symbol),
    );
  const tied = ranked.filter(({ tier }) => tier === ranked[0]?.tier).length;
  const ordered = ranked.map(({ symbol }) => symbol);
  return { best: ordered.slice(0, tied), others: ordered.slice(tied) };
}

function isBodiless({ flags, kind }: IndexedSymbol): boolean {
  return (flags & Flag.Abstract) !== 0 && kind !== 'Class';
}

/** Symbols that a name which matched nothing may have meant. */
export function nearSymbols({ index }: Graph, typed: string, limit = 3): IndexedSymbol[] {
  const parts = splitKind(typed.trim())
    .rest.replace(/\(.*|~\d+$/s, '')
    .split(/::|[.#]/);
  const [name = '', owner = ''] = parts.reverse();
  if (name === '' || name.length > 200) return [];
  const exact = index.symbolsNamed(name);
  const near =
    exact.length > 0
      ? [exact]
      : closest(name, index.namesOfLength(name.length - 4, name.length + 4)).map((each) => index.symbolsNamed(each));
  const ranked = near.map((symbols) => Object.values(rank(index, symbols.slice(0, 200))).flat() as IndexedSymbol[]);
  const sameOwner = ranked
    .flat()
    .filter(({ qualifiedName }) => closest(owner, qualifiedName.split('.').slice(-2, -1)).length > 0);
  const firsts = ranked.flatMap((symbols) => symbols.slice(0, ranked.length === 1 ? limit : 1));
  return uniqueBy([...sameOwner, ...firsts], ({ key }) => key).slice(0, limit);
}
