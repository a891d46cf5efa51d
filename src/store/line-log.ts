// A file of JSON lines that many processes add to at once. An append is one write, so nobody takes a lock or waits.
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { systemCode } from '../model/errors.ts';

/** Gives the size that the file had. At `maxBytes` or more, nothing is added. */
export function appendLine(file: string, entry: object, maxBytes: number): number {
  const descriptor = openToAppend(file);
  try {
    const { size } = fstatSync(descriptor);
    // The break comes first, so that a line which a full disk cut short does not spoil the next.
    if (size < maxBytes) writeSync(descriptor, `\n${JSON.stringify(entry)}`);
    return size;
  } finally {
    closeSync(descriptor);
  }
}

function openToAppend(file: string): number {
  try {
    return openSync(file, 'a', 0o600);
  } catch {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return openSync(file, 'a', 0o600);
  }
}

/** Empty when there is no such file. */
export function readLog(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return '';
    throw error;
  }
}

/** Damaged lines are left out. */
export function entriesOf(log: string): Record<string, unknown>[] {
  return log.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}
