// How text, facts and lists of numbers are packed for the index. Workers use this too, so it loads no driver.
import { deflateSync, inflateSync } from 'node:zlib';
import { messageOf } from '../model/errors.ts';
import type { Facts } from '../model/facts.ts';
import { decodeFacts, encodeFacts } from './facts-codec.ts';
import { DamagedIndex } from './sqlite.ts';

function compress(bytes: Uint8Array): Uint8Array {
  // Copied, because zlib's result may be a view of a larger buffer, all of which a worker would send.
  return new Uint8Array(deflateSync(bytes, { level: 1 }));
}

function expand(blob: Uint8Array): Buffer {
  try {
    return inflateSync(blob, { chunkSize: Math.max(1024, blob.length * 6) });
  } catch (error) {
    throw new DamagedIndex(messageOf(error));
  }
}

export function packText(text: string): Uint8Array {
  return compress(Buffer.from(text));
}

export function unpackText(blob: Uint8Array): string {
  return expand(blob).toString();
}

export function packFacts(facts: Facts): Uint8Array {
  return compress(encodeFacts(facts));
}

export function unpackFacts(blob: Uint8Array): Facts {
  return decodeFacts(expand(blob));
}

export function packNumbers(numbers: Int32Array): Uint8Array {
  // The driver binds an empty array as NULL.
  return numbers.length === 0
    ? new Uint8Array(4)
    : new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

export function unpackNumbers(blob: Uint8Array): Int32Array {
  const aligned = blob.byteOffset % 4 === 0 ? blob : new Uint8Array(blob);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
}
