// Ranks symbols and files for a task by a weighted sum of features.
import { at, compareText } from '../../model/collections.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Candidates, Columns } from './features.ts';

/** By feature. */
export type WeightTable = Record<string, number>;

export interface Weights {
  /** A symbol is scored on its own features and on its file's. */
  symbol: WeightTable;
  /** A file is scored on its own features and on how its symbols scored. */
  file: WeightTable;
}

/** A sentence has no trace or paste to go by, and what it names it usually means. */
export type WeightSets = Record<'report' | 'sentence', Weights>;

export interface RankedSymbol {
  symbol: IndexedSymbol;
  /** These sum to 1. */
  likelihood: number;
  /** Its row in the candidates' columns. */
  position: number;
}

/** Best first. */
export interface Ranking {
  symbols: RankedSymbol[];
  files: IndexedFile[];
}

export function weightedSums(columns: Columns, weights: WeightTable, length: number): Float64Array {
  const sums = new Float64Array(length);
  for (const name in columns) {
    const [column, weight] = [columns[name] as Float32Array, weights[name]];
    if (weight) for (let i = 0; i < length; i++) sums[i] = (sums[i] as number) + weight * (column[i] as number);
  }
  return sums;
}

export function softmax(scores: Float64Array): Float64Array {
  const best = scores.reduce((most, score) => Math.max(most, score), Number.NEGATIVE_INFINITY);
  const odds = scores.map((score) => Math.exp(score - best));
  const whole = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / whole);
}

export function symbolLikelihoods(candidates: Candidates, weights: WeightTable): Float64Array {
  const { files, symbols, ofFiles, ofSymbols, filePositions } = candidates;
  const fileScores = weightedSums(ofFiles, weights, files.length);
  const own = weightedSums(ofSymbols, weights, symbols.length);
  return softmax(own.map((score, position) => score + at(fileScores, at(filePositions, position))));
}

/** The files' features, with two more: how likely their symbols are together, and how likely the best of them is. */
export function withSymbolScores({ files, ofFiles, filePositions }: Candidates, likelihoods: Float64Array): Columns {
  const [all, best] = [new Float32Array(files.length), new Float32Array(files.length)];
  filePositions.forEach((file, position) => {
    all[file] = at(all, file) + at(likelihoods, position);
    best[file] = Math.max(at(best, file), at(likelihoods, position));
  });
  const scaled = (likelihood: number): number => Math.log(likelihood + 1e-9) / 3;
  return { ...ofFiles, allSymbols: all.map(scaled), bestSymbol: best.map(scaled) };
}

export function rank(candidates: Candidates, weights: Weights): Ranking {
  const { symbols, files } = candidates;
  const likelihoods = symbolLikelihoods(candidates, weights.symbol);
  const fileScores = weightedSums(withSymbolScores(candidates, likelihoods), weights.file, files.length);
  return {
    symbols: symbols
      .map((symbol, position) => ({ symbol, position, likelihood: at(likelihoods, position) }))
      .sort((a, b) => b.likelihood - a.likelihood || compareText(a.symbol.id, b.symbol.id)),
    files: files
      .map((file, position) => ({ file, score: at(fileScores, position) }))
      .sort((a, b) => b.score - a.score || compareText(a.file.path, b.file.path))
      .map(({ file }) => file),
  };
}
