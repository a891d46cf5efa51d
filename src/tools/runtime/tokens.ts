// Counts o200k tokens, with gpt-tokenizer's vocabulary and pattern. A test compares the counts with that library's.
import { readFileSync } from 'node:fs';
import { O200K_TOKEN_SPLIT_REGEX } from 'gpt-tokenizer/encodingParams/constants';
import { assetPath } from '../../model/assets.ts';
import { getOrAdd } from '../../model/collections.ts';
import { Vocabulary } from './vocabulary.ts';

export const VOCABULARY_FILE = 'o200k.bin';

const CONTRACTION = "(?:'(?:[sSdDmMtT]|[lL][lL]|[vV][eE]|[rR][eE]))?";
/** The same pattern for ASCII alone. The whole one takes longer to compile than most answers take to count. */
const ASCII_PIECES = new RegExp(
  String.raw`[^\r\nA-Za-z\d]?(?:[A-Z]*[a-z]+|[A-Z]+)${CONTRACTION}|\d{1,3}| ?[^\sA-Za-z\d]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+`,
  'g',
);
/** Merging is quadratic in the length of a piece, and no real word is this long. */
const LONGEST_PIECE = 2_000;
const MAX_REMEMBERED = 50_000;

const remembered = new Map<string, number>();
let vocabulary: Vocabulary | undefined;

export function countTokens(text: string): number {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  // Our own mark for a cut is split like any other sign.
  const isPlain = !/[^\0-\x7f…]/.test(text);
  let total = 0;
  for (const piece of text.match(isPlain ? ASCII_PIECES : O200K_TOKEN_SPLIT_REGEX) ?? []) {
    // A longer piece may be a view that keeps all of its text in memory.
    total += piece.length < 13 ? getOrAdd(remembered, piece, () => countPiece(piece)) : countPiece(piece);
  }
  return total;
}

function countPiece(piece: string): number {
  vocabulary ??= new Vocabulary(readFileSync(assetPath(VOCABULARY_FILE)).buffer);
  const bytes = Buffer.from(piece);
  let total = 0;
  for (let start = 0; start < bytes.length; start += LONGEST_PIECE)
    total += vocabulary.count(bytes.subarray(start, start + LONGEST_PIECE));
  return total;
}
