// Accounts for every place where the project's text spells the name of a symbol that nothing is known to use.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { canRefer } from '../../graph/accounting.ts';
import type { EntryPoints } from '../../graph/entry-points.ts';
import type { Graph } from '../../graph/graph.ts';
import { statusOf } from '../../model/binding.ts';
import { append, groupBy } from '../../model/collections.ts';
import { decodeText } from '../../model/encoding.ts';
import { Flag } from '../../model/facts.ts';
import { Lines } from '../../model/lines.ts';
import { baseName } from '../../model/paths.ts';
import { describeSkip, SKIP_REASONS } from '../../model/skipping.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { isReferredTo, referencesNamed } from '../../store/whole-graph.ts';
import { type Doubt, low, medium } from './doubt.ts';

const WORD = /[\w$\u00aa-\u1fff\u3040-\ud7ff]+/g;
const MAX_READ_BYTES = 64 * 2 ** 20;
const FILES_PER_TURN = 100;
/** A line that is a comment in one language and could be code in none. */
const COMMENT_LINE = /^\s*(\/\/|\/\*(?!.*\*\/\s*\S)|# (?!\s*(define|if|elif|pragma)))/;
const ASSET = /^\.(s?css|less|html?|svg|png|jpe?g|gif|ico|md|txt)\b/;
/** Lists of paths and packages, whose words are never a symbol's name. */
const LISTING = /(^|\/)\.(\w+ignore|gitattributes|mailmap)$/;
/** A piece of a name that is built at run time, as in `"on_" + event`, or by a macro. */
const PREFIX = /["'`](\w{2,})(?:["'`]\s*\+|\$?\{|%[s(])|\b(\w{2,})\s*##/g;
const SUFFIX = /(?:\+\s*["'`]|\}|%s)(\w{3,})["'`]|##\s*(\w{3,})/g;

export class Mentions {
  /** At most one of each confidence for a symbol. */
  readonly doubts = new Map<number, Doubt[]>();
  private readonly byName: Map<string, IndexedSymbol[]>;
  /** The exports of files that nothing imports, by the last word of the file's name. */
  private readonly orphansByWord = new Map<string, IndexedSymbol[]>();
  private readonly prefixes = new Map<string, string>();
  private readonly suffixes = new Map<string, string>();
  /** One file of each language that loads files by computed names. */
  private readonly loaders = new Map<string | undefined, IndexedFile>();

  constructor(
    private readonly graph: Graph,
    private readonly entryPoints: EntryPoints,
    private readonly symbols: readonly IndexedSymbol[],
    /** What tests are known to reach. Their mentions of it are no news. */
    private readonly tested: ReadonlySet<number>,
  ) {
    this.byName = groupBy(symbols, ({ name }) => name.replace(/^#/, ''));
    const topLevel = symbols.filter((each) => !(each.flags & Flag.Enclosed) && !entryPoints.ownerOf(each));
    for (const [file, exported] of groupBy(topLevel, (each) => each.file)) {
      if (!entryPoints.rulesFor(file)?.computedImport || isReferredTo(graph.index, file, { byTests: true })) continue;
      const entry = entryPoints.of(graph.index.moduleOf(file));
      if (entry && !entry.isAssumed) continue;
      for (const symbol of exported) append(this.orphansByWord, stemOf(file).match(WORD)?.at(-1) ?? '', symbol);
    }
  }

  async scan(): Promise<void> {
    if (this.symbols.length === 0) return;
    // Only the first mention is reported, and one in the product's own code is the likeliest to be a use.
    const rank = ({ corpus, isTest }: IndexedFile): number => 2 * Number(isTest) + Number(corpus !== 'code');
    const files = this.graph.index.files().toSorted((a, b) => rank(a) - rank(b));
    for (const [position, file] of files.entries()) {
      if (position % FILES_PER_TURN === 0) await nextTurn();
      this.graph.signal.throwIfAborted();
      const text = this.textOf(file);
      if (text !== undefined) this.scanFile(file, text);
    }
    for (const symbol of this.symbols) this.matchPieces(symbol);
    for (const symbol of [...this.orphansByWord.values()].flat()) {
      const loader = [...this.loaders.values()].find((file) => canRefer(file, symbol.file));
      if (loader)
        this.note(symbol, medium(`Nothing imports its file, but ${loader.path} loads files by computed names.`));
    }
  }

  private textOf(file: IndexedFile): string | undefined {
    const { index, workspace } = this.graph;
    const { skip, path } = file;
    if (LISTING.test(path)) return undefined;
    if (file.content !== undefined) return index.contents.text(file);
    if (skip && !SKIP_REASONS[skip.code].hidesCode) return undefined;
    const read = skip?.code === 'bad_name' ? undefined : workspace.read(path, MAX_READ_BYTES);
    if (read && 'bytes' in read) return decodeText(read.bytes)?.text;
    if (!skip || file.corpus !== 'code') return undefined;
    const doubt = medium(`${path} could not be searched (${describeSkip(skip)}).`);
    for (const symbol of this.symbols)
      if (isVisibleFrom(file, symbol) && canRefer(file, symbol.file)) this.note(symbol, doubt);
    return undefined;
  }

  private scanFile(file: IndexedFile, text: string): void {
    const hits = new Map<string, number[]>();
    for (const { 0: word, index: offset } of text.matchAll(WORD)) {
      if (this.byName.has(word)) append(hits, word, offset);
      if (file.corpus !== 'docs' && this.orphansByWord.has(word)) this.notePath(file, text, word, offset + word.length);
    }
    if (file.corpus === 'code') this.noteComputedNames(file, text);
    if (hits.size === 0) return;
    const { index } = this.graph;
    const lines = new Lines(text);
    const isCode = file.corpus === 'code' && isParsed(file);
    const declared = new Set(
      isCode
        ? index
            .symbolsIn(file)
            .slice(1)
            .map(({ nameStart }) => nameStart)
        : [],
    );
    const sites = groupBy(isCode ? referencesNamed(index, file, hits.keys()) : [], (site) => lines.offsetAt(site));
    // The words within an import's path name files, not symbols.
    for (const [start, [site]] of sites) {
      if (site?.role !== 'import' || hits.has(site.name)) continue;
      for (const word of site.name.matchAll(WORD)) declared.add(start + word.index);
    }
    for (const [name, offsets] of hits) {
      const undeclared = offsets.filter((offset) => !declared.has(offset) && !declared.has(offset - 1));
      const open = (this.byName.get(name) ?? []).filter((symbol) => !this.has(symbol, 'low'));
      // Once every namesake is in doubt, a common word costs no more.
      if (open.length === 0) this.byName.delete(name);
      for (const symbol of open.filter(
        (each) => isVisibleFrom(file, each) && !(file.isTest && this.tested.has(each.key)),
      )) {
        for (const offset of undeclared) {
          if (file === symbol.file && offset >= (symbol.docStart ?? symbol.start) && offset < symbol.end) continue;
          const doubt = this.judge(symbol, file, lines, offset, sites.get(offset));
          if (doubt) this.note(symbol, doubt);
          if (doubt?.confidence === 'low') break;
        }
      }
    }
  }

  private judge(
    symbol: IndexedSymbol,
    file: IndexedFile,
    lines: Lines,
    offset: number,
    sites?: IndexedReference[],
  ): Doubt | undefined {
    const line = lines.lineAt(offset);
    const place = `${file.path}:${line}`;
    if (sites) {
      if (sites.some(({ from, to }) => from === symbol.key && to === symbol.key))
        return medium(`It is also spelt at ${place}, which must go with it.`);
      const isOutside = sites.some(({ evidence }) => evidence === 'external_type');
      const isReachable = symbol.kind === 'Method' && !(symbol.flags & Flag.Private) && canRefer(file, symbol.file);
      if (isOutside && isReachable) return medium(`A use through an outside type at ${place} may reach it.`);
      // A name that another language cannot find may be this one, behind a binding.
      const isForeign = !canRefer(file, symbol.file) && sites.some(({ evidence }) => statusOf(evidence) === 'unproven');
      return isForeign && !(symbol.flags & Flag.Private)
        ? medium(`${place} uses the name, from another language.`)
        : undefined;
    }
    if (file.corpus === 'docs')
      return symbol.flags & (Flag.Private | Flag.Enclosed) ? undefined : medium(`It is documented at ${place}.`);
    if (file.corpus !== 'code') return low(`It is named at ${place}.`);
    if (!isParsed(file)) return low(`It is named at ${place}, which is not indexed.`);
    if (isComment(lines, line, offset)) return undefined;
    const isQuoted =
      /["'`]/.test(lines.text.slice(Math.max(lines.startOf(line), offset - 200), offset)) &&
      /["'`]/.test(lines.text.slice(offset, Math.min(lines.endOf(line), offset + 200)));
    if (isQuoted) return low(`It is named in a string at ${place}.`);
    return canRefer(file, symbol.file) ? medium(`Its name appears at ${place}, bound to no symbol.`) : undefined;
  }

  /** A file that nothing imports may be loaded by its path. */
  private notePath(file: IndexedFile, text: string, word: string, end: number): void {
    const open = (this.orphansByWord.get(word) ?? []).filter((symbol) => !this.has(symbol, 'low'));
    if (open.length === 0) this.orphansByWord.delete(word);
    for (const symbol of open) {
      const stem = stemOf(symbol.file);
      if (symbol.file === file || !text.endsWith(stem, end)) continue;
      const [before, after] = [text.charAt(end - stem.length - 1), text.slice(end, end + 12)];
      const isPath =
        after.startsWith(baseName(symbol.file.path).slice(stem.length)) ||
        (/["'`/.]/.test(before) && /^(["'`]|\.\w+["'`]|\r?\n)/.test(after) && !ASSET.test(after));
      if (isPath) this.note(symbol, low(`Nothing imports its file, but ${file.path} names that file.`));
    }
  }

  private noteComputedNames(file: IndexedFile, text: string): void {
    if (!file.isTest && this.entryPoints.rulesFor(file)?.computedImport?.test(text))
      this.loaders.set(file.language, file);
    for (const [, quoted, pasted] of text.matchAll(PREFIX)) this.prefixes.set(quoted ?? pasted ?? '', file.path);
    for (const [, quoted, pasted] of text.matchAll(SUFFIX)) this.suffixes.set(quoted ?? pasted ?? '', file.path);
  }

  private matchPieces(symbol: IndexedSymbol): void {
    const { name } = symbol;
    for (let cut = 1; cut < name.length; cut++) {
      if (!/^_|.[_\p{Lu}\d]/u.test(name.slice(cut - 1, cut + 1))) continue;
      for (const [pieces, piece] of [
        [this.prefixes, name.slice(0, cut)],
        [this.suffixes, name.slice(cut)],
      ] as const) {
        const file = this.graph.index.file(pieces.get(piece) ?? '');
        if (file && isVisibleFrom(file, symbol) && canRefer(file, symbol.file))
          this.note(symbol, medium(`${file.path} builds names from "${piece}".`));
      }
    }
  }

  private has({ key }: IndexedSymbol, confidence: Doubt['confidence']): boolean {
    return this.doubts.get(key)?.some((doubt) => doubt.confidence === confidence) ?? false;
  }

  private note(symbol: IndexedSymbol, doubt: Doubt): void {
    if (!this.has(symbol, doubt.confidence)) append(this.doubts, symbol.key, doubt);
  }
}

function isVisibleFrom(file: IndexedFile, symbol: IndexedSymbol): boolean {
  return file === symbol.file || !(symbol.flags & Flag.Enclosed);
}

function isComment(lines: Lines, line: number, offset: number): boolean {
  const text = lines.line(line);
  if (!/^\s*\*/.test(text)) return COMMENT_LINE.test(text);
  return lines.text.lastIndexOf('/*', offset) > lines.text.lastIndexOf('*/', offset);
}

function stemOf({ path }: IndexedFile): string {
  return baseName(path).replace(/\.[^.]*$/, '');
}
