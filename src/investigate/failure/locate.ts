// Places a frame in the project as it is now: by file and line, or by name and quoted code when those have drifted.
import { basename } from 'node:path';
import type { Graph } from '../../graph/graph.ts';
import { isFileModule, symbolAtLine } from '../../graph/symbols.ts';
import { best } from '../../model/collections.ts';
import { isCallableKind, isTypeKind } from '../../model/facts.ts';
import type { Frame } from '../../model/frames.ts';
import { wholeWord } from '../../model/text.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import { isStandardLibrary, sourceOfInstalled } from './installed-copies.ts';
import { type PathMatch, PrintedPaths, plainPath, segmentsOf } from './printed-paths.ts';
import { SourceMaps } from './source-maps.ts';

export interface Location {
  file: IndexedFile;
  /** Undefined in a file that is not parsed. */
  symbol: IndexedSymbol | undefined;
  /** Undefined when only the function is known. */
  line: number | undefined;
  by: 'line' | 'source_map' | 'quoted_source' | 'name';
}

/** A location, and whether anything but its line number speaks for it. */
type Candidate = Location & { isConfirmed: boolean };

/** The function that runs a line, and not a variable that is declared on it. */
export function runnerOf(index: Snapshot, file: IndexedFile, line: number): IndexedSymbol | undefined {
  const innermost = symbolAtLine(index, file, line);
  for (let symbol = innermost; symbol?.parentKey !== undefined; symbol = index.symbol(symbol.parentKey))
    if (isCallableKind(symbol.kind)) return symbol;
  return innermost;
}

function holds({ startLine, endLine }: IndexedSymbol, line: number | undefined): boolean {
  return line !== undefined && startLine <= line && line <= endLine;
}

function only<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function canRun({ kind }: IndexedSymbol): boolean {
  return isCallableKind(kind) || isTypeKind(kind);
}

export class Locator {
  private readonly index: Snapshot;
  private readonly paths: PrintedPaths;
  private readonly maps: SourceMaps;

  constructor(private readonly graph: Graph) {
    this.index = graph.index;
    this.paths = new PrintedPaths(graph);
    this.maps = new SourceMaps(graph.workspace.root);
  }

  locate(frame: Frame): Location | undefined {
    if (frame.isRuntime && !this.paths.own(plainPath(frame.path ?? '')) && !isStandardLibrary(this.graph))
      return undefined;
    const source = frame.packagePath ? sourceOfInstalled(this.graph, plainPath(frame.path ?? '')) : undefined;
    const installed = source && this.inFile(source, frame);
    if (installed) return installed;
    const original = frame.mayBeBuilt && !frame.packagePath ? this.maps.original(frame) : undefined;
    if (original) {
      // A map may lead into a bundled dependency, whose file only looks like one of ours.
      const exact = this.index.file(original.path);
      const mapped = { ...original, logLine: frame.logLine, names: [] };
      const found = exact ? this.inFile(exact, mapped) : this.byPath({ ...mapped, packagePath: original.path });
      return found && { ...found, by: 'source_map' };
    }
    const mayBeElsewhere = frame.path === undefined || (frame.mayBeBuilt && !frame.packagePath);
    return this.byPath(frame) ?? (mayBeElsewhere ? this.byName(frame) : undefined);
  }

  private byPath(frame: Frame): Location | undefined {
    const path = plainPath(frame.path ?? '');
    const required = frame.packagePath === undefined ? 0 : segmentsOf(plainPath(frame.packagePath)).length;
    const isExact = ({ file }: PathMatch): boolean => file.path === path.replace(/^\.\//, '');
    const candidates = best(
      this.paths.matches(path).filter(({ shared }) => shared >= required),
      ({ shared }) => shared,
    ).flatMap((match) => {
      const found = this.inFile(match.file, frame);
      // A base name alone is weak evidence: many projects have a `utils` or a `main`.
      const isBare = frame.names.length === 0 && frame.source === undefined;
      const isEnough = match.shared > 1 ? match.isWhole || isBare : isExact(match) || (match.isWhole && isBare);
      // And a `run` in it. When the folder and the quoted code both differ, the line has to fall in the function.
      const isStranger =
        match.shared === 1 &&
        !match.isWhole &&
        frame.source !== undefined &&
        found?.by === 'name' &&
        !(found.symbol && holds(found.symbol, frame.line));
      return found && !isStranger && (found.isConfirmed || isEnough) ? { found, match } : [];
    });
    const rank = ({ found, match }: (typeof candidates)[number]): number =>
      8 * Number(found.isConfirmed) +
      4 * Number(isExact(match)) +
      2 * Number(found.by === 'line') +
      Number(match.isWhole);
    return only(best(candidates, rank))?.found;
  }

  private inFile(file: IndexedFile, frame: Frame): Candidate | undefined {
    const { index } = this;
    const { line, names, source, within } = frame;
    const lines = index.lines(file);
    const at = (number: number, by: Location['by'], isConfirmed: boolean): Candidate => ({
      file,
      symbol: runnerOf(index, file, number),
      line: number,
      by,
      isConfirmed,
    });
    const symbols = index.symbolsIn(file);
    const named = best(
      symbols.filter((symbol) => symbol.name === names.at(-1) && canRun(symbol)),
      (symbol) => Number(symbol.qualifiedName.split('.').at(-2) === names.at(-2)),
    );
    const distance = (number: number): number => Math.abs(number - (line ?? 0));
    if (source) {
      const quoted = lines.range(1, lines.count).flatMap((text, offset) => (text.trim() === source ? offset + 1 : []));
      const inNamed = quoted.filter((number) => named.some((symbol) => holds(symbol, number)));
      const [nearest] = best(named.length > 0 ? inNamed : quoted, (number) => -distance(number));
      if (nearest !== undefined) return at(nearest, nearest === line ? 'line' : 'quoted_source', true);
    }
    const holder = named.find((symbol) => holds(symbol, line));
    if (holder && line !== undefined && !source) {
      const found = at(line, 'line', true);
      // A function on one line with its class, or with its neighbours, is told from them by its name.
      return found.symbol && found.symbol.start >= holder.start && found.symbol.end <= holder.end
        ? found
        : { ...found, symbol: holder };
    }
    const [nearest] = holder ? [holder] : best(named, ({ startLine }) => -distance(startLine));
    if (nearest) return { file, symbol: nearest, line: undefined, by: 'name', isConfirmed: true };
    // Quoted code that is not in the file shows that the line number is from other code.
    if (line === undefined || line < 1 || line > lines.count || source) return undefined;
    const name = names.at(-1);
    const isMentioned = name !== undefined && wholeWord(name).test(lines.text);
    return at(line, 'line', isMentioned || symbols.some((symbol) => symbol.name === within));
  }

  /** For a frame with no file, or in built code with no map. Its qualifier or its file's name has to agree. */
  private byName({ names, path }: Frame): Location | undefined {
    const [name, qualifier] = [names.at(-1), names.at(-2)];
    if (name === undefined) return undefined;
    const stem = segmentsOf(plainPath(path ?? ''))
      .at(-1)
      ?.split('.')[0];
    const namesakes = this.index
      .symbolsNamed(name)
      .filter((symbol) => symbol.name === name && isCallableKind(symbol.kind) && !isFileModule(symbol));
    const agreement = ({ qualifiedName, file }: IndexedSymbol): number => {
      const places = `${basename(this.graph.workspace.root)}/${file.path}`.replaceAll('-', '_').split(/[/.]/);
      const owner = qualifiedName.split('.').at(-2);
      const fits =
        qualifier === undefined ? owner === undefined : owner === qualifier || (!owner && places.includes(qualifier));
      // A minifier's short names match by chance.
      if (!fits || (qualifier === undefined && name.length < 4)) return 0;
      return 1 + Number(stem !== undefined && places.at(-2) === stem.replaceAll('-', '_'));
    };
    const symbol = only(
      best(
        namesakes.filter((each) => agreement(each) > 0),
        agreement,
      ),
    );
    return symbol && { file: symbol.file, symbol, line: undefined, by: 'name' };
  }
}
