// Files as people save them. Decoding loses nothing, so an edit can write back the same encoding.

export type Encoding = 'utf8' | 'utf8-bom' | 'utf16le' | 'utf16le-bom' | 'utf16be' | 'utf16be-bom' | 'latin1';

export interface DecodedText {
  /** Without a byte-order mark, and with its own line ends. */
  text: string;
  encoding: Encoding;
}

/** How much of a file decides whether it is text. */
export const SNIFF_BYTES = 8192;

let strictUtf8: InstanceType<typeof TextDecoder> | undefined;

/** Undefined for a binary file. */
export function decodeText(content: Uint8Array): DecodedText | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const wide = wideEncoding(bytes);
  if (wide) {
    const units = bytes.subarray(wide.endsWith('bom') ? 2 : 0, bytes.length - (bytes.length % 2));
    const text = (wide.startsWith('utf16be') ? Buffer.from(units).swap16() : units).toString('utf16le');
    return looksBinary(text.slice(0, SNIFF_BYTES)) ? undefined : { text, encoding: wide };
  }
  if (bytes.subarray(0, SNIFF_BYTES).includes(0) && looksBinary(bytes.toString('latin1', 0, SNIFF_BYTES)))
    return undefined;
  strictUtf8 ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  try {
    const text = strictUtf8.decode(bytes);
    return text.startsWith('\uFEFF') ? { text: text.slice(1), encoding: 'utf8-bom' } : { text, encoding: 'utf8' };
  } catch {
    // Latin-1 text almost never forms a UTF-8 character by chance, so a few bad bytes among good ones are strays.
    const text = bytes.toString();
    const [beyondAscii, bad] = [/\P{ASCII}/gu, /\uFFFD/g].map((pattern) => text.match(pattern)?.length ?? 0) as [
      number,
      number,
    ];
    if (beyondAscii < 2 * bad) return { text: bytes.toString('latin1'), encoding: 'latin1' };
    return text.startsWith('\uFEFF') ? { text: text.slice(1), encoding: 'utf8-bom' } : { text, encoding: 'utf8' };
  }
}

/** Undefined when the encoding cannot hold the text. */
export function encodeText({ text, encoding }: DecodedText): Buffer | undefined {
  if (encoding === 'latin1') return /[\u0100-\uffff]/.test(text) ? undefined : Buffer.from(text, 'latin1');
  const marked = encoding.endsWith('bom') ? `\uFEFF${text}` : text;
  if (encoding.startsWith('utf8')) return Buffer.from(marked);
  const bytes = Buffer.from(marked, 'utf16le');
  return encoding.startsWith('utf16be') ? bytes.swap16() : bytes;
}

function wideEncoding(bytes: Buffer): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf16le-bom';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be-bom';
  // With no mark, mostly ASCII text shows as a zero in every other byte.
  const pairs = Math.min(bytes.length, 512) >> 1;
  let [even, odd] = [0, 0];
  for (let i = 0; i < pairs; i++) {
    if (bytes[2 * i] === 0) even++;
    if (bytes[2 * i + 1] === 0) odd++;
  }
  if (odd > pairs * 0.7 && even < pairs * 0.1) return 'utf16le';
  return even > pairs * 0.7 && odd < pairs * 0.1 ? 'utf16be' : undefined;
}

/** Source may hold a stray NUL in a string, but never many control characters. */
function looksBinary(sample: string): boolean {
  let controls = 0;
  for (let i = 0; i < sample.length; i++) {
    const code = sample.charCodeAt(i);
    if (code < 9 || (code > 13 && code < 27)) controls++;
  }
  return controls > Math.max(2, sample.length / 100);
}
