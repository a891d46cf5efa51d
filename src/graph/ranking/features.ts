// Turns the evidence into numbers of about unit size, a column for each weight in `weights.ts`.
import { uniqueBy } from '../../model/collections.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Evidence } from './evidence.ts';
import { fileFeatures } from './file-features.ts';
import { NameOverlap } from './name-overlap.ts';
import { symbolFeatures } from './symbol-features.ts';

/** Each feature's value for every candidate. */
export type Columns = Record<string, Float32Array>;

export interface Candidates {
  files: IndexedFile[];
  symbols: IndexedSymbol[];
  /** For each symbol, its file's position in `files`. */
  filePositions: Int32Array;
  ofFiles: Columns;
  ofSymbols: Columns;
}

export function describeCandidates(evidence: Evidence): Candidates {
  const symbols = [...evidence.candidates.values()];
  const files = uniqueBy(
    symbols.map(({ file }) => file),
    ({ id }) => id,
  );
  const positions = new Map(files.map(({ id }, position) => [id, position]));
  const overlap = new NameOverlap(evidence.terms, [
    ...symbols.map(({ name }) => name),
    ...files.map(({ path }) => path),
  ]);
  return {
    files,
    symbols,
    filePositions: Int32Array.from(symbols, ({ file }) => positions.get(file.id) ?? 0),
    ofFiles: columnsOf(files, fileFeatures(evidence, overlap)),
    ofSymbols: columnsOf(symbols, symbolFeatures(evidence, overlap)),
  };
}

function columnsOf<Item>(items: Item[], features: Record<string, (item: Item) => number | boolean>): Columns {
  return Object.fromEntries(
    Object.entries(features).map(([name, measure]) => [
      name,
      new Float32Array(items.map((item) => Number(measure(item)))),
    ]),
  );
}
