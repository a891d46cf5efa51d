// A tokenizer's vocabulary as one block of bytes that is used as it is read. Building a map of 200,000 strings
// instead would cost every command a third of a second.

const SLOTS = 2 ** 19;

/** The layout: the number of tokens, a hash table of their ranks plus one, where each one starts, and their bytes. */
export class Vocabulary {
  private readonly slots: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly bytes: Uint8Array;
  private readonly scratch = new Uint8Array(64);

  constructor(block: ArrayBuffer) {
    const [size = 0] = new Uint32Array(block, 0, 1);
    this.slots = new Uint32Array(block, 4, SLOTS);
    this.starts = new Uint32Array(block, 4 * (1 + SLOTS), size + 1);
    this.bytes = new Uint8Array(block, 4 * (2 + SLOTS + size));
  }

  /** `tokens` are in order of rank. */
  static pack(tokens: readonly Uint8Array[]): Uint8Array {
    const numbers = new Uint32Array(2 + SLOTS + tokens.length);
    const [slots, starts] = [numbers.subarray(1, 1 + SLOTS), numbers.subarray(1 + SLOTS)];
    numbers[0] = tokens.length;
    tokens.forEach((token, rank) => {
      let slot = slotOf(token, 0, token.length);
      while (slots[slot] !== 0) slot = (slot + 1) % SLOTS;
      slots[slot] = rank + 1;
      starts[rank + 1] = (starts[rank] as number) + token.length;
    });
    return Buffer.concat([new Uint8Array(numbers.buffer), ...tokens]);
  }

  /** Whether this part of the text is ASCII and one token, as most pieces are. It allocates nothing. */
  hasAscii(text: string, start: number, end: number): boolean {
    const { scratch } = this;
    if (end - start > scratch.length) return false;
    for (let i = start; i < end; i++) {
      const code = text.charCodeAt(i);
      if (code >= 0x80) return false;
      scratch[i - start] = code;
    }
    return this.rankOf(scratch, 0, end - start) < Number.POSITIVE_INFINITY;
  }

  /** How many tokens byte-pair merging leaves of one piece of text. */
  count(piece: Uint8Array): number {
    if (this.rankOf(piece, 0, piece.length) < Number.POSITIVE_INFINITY) return 1;
    const cuts = Array.from({ length: piece.length + 1 }, (_, position) => position);
    const rankOfPair = (first: number): number => {
      const [start, end] = [cuts[first], cuts[first + 2]];
      return start === undefined || end === undefined ? Number.POSITIVE_INFINITY : this.rankOf(piece, start, end);
    };
    const ranks = cuts.map((_, first) => rankOfPair(first));
    for (;;) {
      let best = 0;
      for (let pair = 1; pair < ranks.length; pair++)
        if ((ranks[pair] as number) < (ranks[best] as number)) best = pair;
      if (ranks[best] === Number.POSITIVE_INFINITY) return cuts.length - 1;
      cuts.splice(best + 1, 1);
      ranks.splice(best + 1, 1);
      ranks[best] = rankOfPair(best);
      if (best > 0) ranks[best - 1] = rankOfPair(best - 1);
    }
  }

  /** Infinite for bytes that are no token. */
  private rankOf(text: Uint8Array, start: number, end: number): number {
    const { slots, starts, bytes } = this;
    const length = end - start;
    for (let slot = slotOf(text, start, end); slots[slot] !== 0; slot = (slot + 1) % SLOTS) {
      const rank = (slots[slot] as number) - 1;
      const offset = starts[rank] as number;
      if (starts[rank + 1] !== offset + length) continue;
      let same = 0;
      while (same < length && bytes[offset + same] === text[start + same]) same++;
      if (same === length) return rank;
    }
    return Number.POSITIVE_INFINITY;
  }
}

/** FNV-1a. */
function slotOf(text: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let position = start; position < end; position++)
    hash = Math.imul(hash ^ (text[position] as number), 0x01000193);
  return (hash >>> 0) % SLOTS;
}
