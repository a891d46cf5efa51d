// Counts o200k tokens, with gpt-tokenizer's vocabulary and pattern. A test compares the counts with that library's.
import { readFileSync } from 'node:fs';
import { O200K_TOKEN_SPLIT_REGEX } from 'gpt-tokenizer/encodingParams/constants';
import { assetPath } from '../../model/assets.ts';
import { RecentCache } from '../../model/collections.ts';
import { Vocabulary } from './vocabulary.ts';

export const VOCABULARY_FILE = 'o200k.bin';

const CONTRACTION = "(?:'(?:[sSdDmMtT]|[lL][lL]|[vV][eE]|[rR][eE]))?";
/** Our own mark for a cut is split like any other sign. */
const ELLIPSIS = 0x2026;
const FOREIGN = String.raw`\x80-\u2025\u2027-\uffff`;
/** The same pattern for ASCII alone. The whole one takes longer to compile than most answers take to count. */
const ASCII_PIECE = new RegExp(
  String.raw`[^\r\nA-Za-z\d${FOREIGN}]?(?:[A-Z]*[a-z]+|[A-Z]+)${CONTRACTION}|\d{1,3}| ?[^\sA-Za-z\d${FOREIGN}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+`,
  'y',
);
/** The two patterns disagree on whether these are space, or end a contraction. */
const DISPUTED = /[\x85\ufeffſ]/;
/** Merging is quadratic in the length of a piece, and no real word is this long. */
const LONGEST_PIECE = 2_000;
const MAX_REMEMBERED = 50_000;

const remembered = new Map<string, number>();
/** Parts of longer pieces. Fitting a page counts the same text many times, and a run of one character repeats itself. */
const longParts = new RecentCache<string, number>(4_096);
let anyPiece: RegExp | undefined;
let vocabulary: Vocabulary | undefined;

export function countTokens(text: string): number {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  vocabulary ??= new Vocabulary(readFileSync(assetPath(VOCABULARY_FILE)).buffer);
  const isDisputed = DISPUTED.test(text);
  let total = 0;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = (isDisputed ? undefined : endOfAsciiPiece(text, start)) ?? endOfPiece(text, start);
    total += vocabulary.hasAscii(text, start, end) ? 1 : countPiece(vocabulary, text.slice(start, end));
  }
  return total;
}

/** Undefined if the piece might start with, or go on into, any other character. */
function endOfAsciiPiece(text: string, start: number): number | undefined {
  ASCII_PIECE.lastIndex = start;
  if (!ASCII_PIECE.test(text)) return undefined;
  const end = ASCII_PIECE.lastIndex;
  const next = end < text.length ? text.charCodeAt(end) : 0;
  return next < 0x80 || next === ELLIPSIS ? end : undefined;
}

function endOfPiece(text: string, start: number): number {
  anyPiece ??= new RegExp(O200K_TOKEN_SPLIT_REGEX.source, O200K_TOKEN_SPLIT_REGEX.flags.replace('g', 'y'));
  anyPiece.lastIndex = start;
  return anyPiece.test(text) ? anyPiece.lastIndex : start + 1;
}

function countPiece(words: Vocabulary, piece: string): number {
  const known = remembered.get(piece);
  if (known !== undefined) return known;
  const bytes = Buffer.from(piece);
  const total = bytes.length > LONGEST_PIECE ? countInParts(words, bytes) : words.count(bytes);
  // A longer piece may be a view that keeps all of its text in memory.
  if (piece.length < 13) remembered.set(piece, total);
  return total;
}

function countInParts(words: Vocabulary, bytes: Buffer): number {
  let total = 0;
  for (let start = 0; start < bytes.length; start += LONGEST_PIECE) {
    const part = bytes.subarray(start, start + LONGEST_PIECE);
    total += longParts.get(part.toString('latin1'), () => words.count(part));
  }
  return total;
}
