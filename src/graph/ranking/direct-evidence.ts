// What a task points at outright: names, paths, stack frames, identifiers and error messages.
import { append, getOrAdd, groupBy } from '../../model/collections.ts';
import { Flag } from '../../model/facts.ts';
import { baseName } from '../../model/paths.ts';
import { wordsOf } from '../../model/words.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { Postings } from '../../store/postings.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import { isFileModule, symbolAtLine } from '../symbols.ts';
import { Tally } from './tally.ts';
import { type Mention, STOP_WORDS, type TaskText } from './task-text.ts';

const MAX_MENTIONS = 150;
const MAX_NAMESAKES = 150;
const MAX_PHRASES = 50;
/** A phrase that more symbols have tells nothing. */
const MAX_PHRASE_HITS = 300;

export class DirectEvidence {
  /** By symbol key. */
  readonly named = new Tally();
  readonly namedInProse = new Tally();
  readonly namedInTitle = new Tally();
  readonly qualified = new Tally();
  readonly framed = new Tally();
  readonly linked = new Tally();
  readonly quoted = new Tally();
  readonly prosePairs = new Tally();
  readonly identifiers = new Tally();
  readonly messages = new Tally();
  readonly titlePairs = new Tally();
  /** By file id. */
  readonly pathNamed = new Tally();
  readonly moduleNamed = new Tally();
  readonly pathFramed = new Tally();
  /** The innermost frame that is not in a test. */
  innermost: IndexedSymbol | undefined;
  /** By path. */
  readonly frameLines = new Map<string, number[]>();
  private readonly phrases = new Map<string, number[]>();

  constructor(
    private readonly index: Snapshot,
    private readonly postings: Postings,
    task: TaskText,
  ) {
    const priority = ({ inTitle, inProse, isCode, count }: Mention): number =>
      8 * Number(inTitle) + 4 * Number(isCode) + 2 * Number(inProse) + Math.min(1.9, count / 4);
    const mentions = task.mentions.toSorted((a, b) => priority(b) - priority(a)).slice(0, MAX_MENTIONS);
    const files = index.files().filter((file) => file.corpus === 'code' && isParsed(file));
    for (const mention of mentions) this.findNamed(mention);
    this.findModules(mentions, files);
    this.findPlaces(task, files);
    this.findPhrases(task, mentions);
  }

  private findNamed({ parts, inTitle, inProse, isCode, count }: Mention): void {
    for (const [position, name] of parts.entries()) {
      const all = this.index
        .symbolsNamed(name)
        .filter((symbol) => symbol.file.corpus === 'code' && !isFileModule(symbol) && !isNamedForItsType(symbol));
      const exact = all.filter((symbol) => symbol.name === name);
      const namesakes = exact.length > 0 ? exact : all;
      const owner = parts[position - 1]?.toLowerCase();
      const owned = namesakes.filter(
        ({ qualifiedName }) => owner !== undefined && qualifiedName.toLowerCase().split('.').at(-2) === owner,
      );
      for (const { key } of owned) this.qualified.raise(key, (inProse ? 1 : 0.5) / Math.sqrt(owned.length));
      const meant = owned.length > 0 ? owned : namesakes;
      if (meant.length > MAX_NAMESAKES) continue;
      const rivals = Math.max(1, meant.filter(({ isTest }) => !isTest).length);
      const weight = ((isCode ? 1 : 0.3) * (exact.length > 0 ? 1 : 0.6)) / Math.sqrt(rivals);
      for (const { key } of meant) {
        this.named.raise(key, weight * Math.min(1, 0.6 + 0.2 * Math.log2(count)));
        if (inProse) this.namedInProse.raise(key, weight);
        if (inTitle) this.namedInTitle.raise(key, weight);
      }
    }
  }

  /** `app.models.query` or `crate::net::tcp` names a file by its last two segments. */
  private findModules(mentions: Mention[], files: IndexedFile[]): void {
    const byTail = groupBy(files, ({ path }) => segmentsOf(path).slice(-2).join('/'));
    for (const { parts, inProse } of mentions) {
      for (let end = parts.length; end >= 2; end--) {
        const found = byTail.get(parts.slice(end - 2, end).join('/'));
        for (const { id } of found ?? []) this.moduleNamed.raise(id, (inProse ? 0.8 : 0.4) / (found?.length ?? 1));
        if (found) break;
      }
    }
  }

  private findPlaces({ places }: TaskText, files: IndexedFile[]): void {
    const byName = groupBy(files, ({ path }) => baseName(path));
    const frames: { file: IndexedFile; symbol: IndexedSymbol | undefined; share: number }[] = [];
    for (const { path, line, names, isLink } of places.slice(0, 400)) {
      const found = longestMatches(path, byName.get(baseName(path)) ?? []);
      for (const file of found.length > 5 ? [] : found) {
        const share = 1 / found.length;
        // IPython gives a frame's function without its line.
        const isFrame = !isLink && (line !== undefined || (names[0] === 'in' && path.includes('/')));
        const symbol = isFrame || line !== undefined ? this.symbolOfFrame(file, line, names) : undefined;
        if (line !== undefined) append(this.frameLines, file.path, line);
        if (isFrame) frames.push({ file, symbol, share });
        else this.pathNamed.raise(file.id, path.includes('/') ? share : share / 2);
        if (symbol && !isFrame) this.linked.raise(symbol.key, share);
      }
    }
    // Python prints the innermost frame last, and most other runtimes print it first.
    const isInnermostLast =
      places.some(({ names }) => names[0] === 'File') || places.some(({ names }) => names[0] === 'in');
    for (const [position, { file, symbol, share }] of (isInnermostLast ? frames.toReversed() : frames).entries()) {
      const weight = share * (0.3 + 0.7 / (1 + position / 2));
      this.pathFramed.raise(file.id, weight);
      if (symbol) this.framed.raise(symbol.key, weight);
      if (symbol && !symbol.isTest) this.innermost ??= symbol;
    }
  }

  /** By name where the text gives one, since the report's lines may be from another version. */
  private symbolOfFrame(file: IndexedFile, line: number | undefined, names: string[]): IndexedSymbol | undefined {
    const distance = ({ startLine, endLine }: IndexedSymbol): number =>
      line === undefined ? 0 : Math.max(0, startLine - line, line - endLine);
    const named = this.index
      .symbolsIn(file)
      .filter(({ name, kind }) => (kind === 'Function' || kind === 'Method') && names.includes(name));
    const [nearest] = named.sort((a, b) => distance(a) - distance(b));
    return nearest ?? (line === undefined ? undefined : symbolAtLine(this.index, file, line));
  }

  private findPhrases({ messages, titleWords, quotations, pairs }: TaskText, mentions: Mention[]): void {
    const compounds = new Map<string, number>();
    for (const { parts, inTitle, inProse } of mentions) {
      for (const part of parts.filter((each) => wordsOf(each).length > 1))
        if (!compounds.has(part)) compounds.set(part, inTitle ? 2 : inProse ? 1.3 : 0.7);
    }
    for (const [identifier, weight] of [...compounds].slice(0, MAX_PHRASES))
      this.credit(this.identifiers, identifier, weight);
    const triples = messages
      .flatMap((words) => runsOf(words.slice(0, 24), 3))
      .filter((run) => run.some((word) => !STOP_WORDS.has(word)));
    for (const phrase of [...new Set(triples.map((run) => run.join(' ')))].slice(0, MAX_PHRASES))
      this.credit(this.messages, phrase, 1);
    for (const pair of runsOf(titleWords.slice(0, 16), 2)) this.credit(this.titlePairs, pair.join(' '), 1);
    for (const pair of [...new Set(pairs.map((each) => each.join(' ')))].slice(0, MAX_PHRASES))
      this.credit(this.prosePairs, pair, 1);
    // A long paste has its point at one end or the other.
    const lines = [...new Set(quotations.map((words) => words.slice(0, 8).join(' ')))];
    for (const line of new Set([...lines.slice(0, MAX_PHRASES / 2), ...lines.slice(-MAX_PHRASES / 2)])) {
      const keys = this.withPhrase(line);
      for (const key of keys) this.quoted.add(key, line.split(' ').length / 8 / keys.length);
    }
  }

  private withPhrase(phrase: string): number[] {
    const keys = getOrAdd(this.phrases, wordsOf(phrase).join(' '), () =>
      this.postings.withPhrase(phrase, MAX_PHRASE_HITS),
    );
    return keys.length < MAX_PHRASE_HITS ? keys : [];
  }

  private credit(tally: Tally, phrase: string, weight: number): void {
    const keys = this.withPhrase(phrase);
    for (const key of keys) tally.add(key, weight * Math.log(MAX_PHRASE_HITS / keys.length));
  }
}

/** A Java or C++ constructor. A text that has the name means the type. */
function isNamedForItsType({ name, qualifiedName, flags }: IndexedSymbol): boolean {
  return (flags & Flag.Constructor) !== 0 && qualifiedName.endsWith(`${name}.${name}`);
}

/** A path's folders and its name without the extension. A folder's main file goes by the folder's name. */
export function segmentsOf(path: string): string[] {
  return path
    .replace(/\.[^./]+$/, '')
    .replace(/\/(__init__|index|mod)$/, '')
    .split('/');
}

/** The files that share the most trailing folders with a path from another machine. */
function longestMatches(path: string, sameName: IndexedFile[]): IndexedFile[] {
  const given = path.split('/').reverse();
  const depths = sameName.map((file) => {
    const own = file.path.split('/').reverse();
    const differs = own.findIndex((segment, position) => segment !== given[position]);
    // A long path that agrees on nothing but the name is some other package's file.
    return differs < 0 ? own.length : differs === 1 && given.length > 2 ? 0 : differs;
  });
  const best = Math.max(1, ...depths);
  return sameName.filter((_, position) => depths[position] === best);
}

function runsOf(words: string[], length: number): string[][] {
  return words.slice(length - 1).map((_, position) => words.slice(position, position + length));
}
