// Standard input and output by descriptor, since Node's streams for them take milliseconds to set up.
import { readSync, writeSync } from 'node:fs';
import { decodeText } from '../../model/encoding.ts';
import { systemCode } from '../../model/errors.ts';

const MAX_INPUT_BYTES = 32 * 2 ** 20;
const CHUNK_BYTES = 2 ** 17;
const PATIENCE_MS = 2_000;

/** Empty if there is too much. The rest is still drained, so that the host does not meet a closed pipe. */
export function readInput(): string {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let total = 0;
  for (let got = 1; got > 0; total += got) {
    got = patiently(() => readSync(0, buffer));
    if (total <= MAX_INPUT_BYTES) chunks.push(Buffer.from(buffer.subarray(0, got)));
  }
  if (total > MAX_INPUT_BYTES) return '';
  const bytes = Buffer.concat(chunks);
  const text = bytes.toString();
  // Windows PowerShell may add a byte-order mark, or turn the text into UTF-16.
  return text.startsWith('{"') ? text : (decodeText(bytes)?.text ?? '');
}

export function writeOutput(text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(1, bytes, done));
}

/** A host may hand over a pipe that does not block. */
function patiently(transfer: () => number): number {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    try {
      return transfer();
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (systemCode(error) === 'EOF') return 0;
      if (systemCode(error) !== 'EAGAIN' || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
