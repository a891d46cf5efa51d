// Cuts stdio into lines. The SDK's own reader ends the connection at a long one, and never answers it.
import type { Readable } from 'node:stream';

/** Room for the longest arguments that a call takes, with every character escaped. */
export const MAX_LINE_LENGTH = 32_000_000;
const KEPT_LENGTH = 512;
const INVALID_REQUEST = -32_600;

const ID = String.raw`"id"\s*:\s*(-?\d+|"(?:[^"\\]|\\.)*")`;
const PLAIN_MEMBER = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_AT_START = new RegExp(String.raw`^\s*\{(?:\s*${PLAIN_MEMBER}\s*,)*\s*${ID}`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${PLAIN_MEMBER})*\s*\}\s*$`);

/**
 * Not `readline`, which also ends a line at U+2028, a character that JSON may hold as it is.
 * Of a line that is too long only the ends are kept, and `refuse` gets the line that answers it.
 */
export function readLines(stream: Readable, receive: (line: string) => void, refuse: (answer: string) => void): void {
  let line = '';
  let start: string | undefined;
  const add = (text: string): void => {
    line += text;
    if (start === undefined && line.length <= MAX_LINE_LENGTH) return;
    start ??= line.slice(0, KEPT_LENGTH);
    line = line.slice(-KEPT_LENGTH);
  };
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const pieces = chunk.split('\n');
    const unfinished = pieces.pop() ?? '';
    for (const piece of pieces) {
      add(piece);
      if (start !== undefined) refuse(refusalOf(start, line));
      else if (line.trim() !== '') receive(line);
      [line, start] = ['', undefined];
    }
    add(unfinished);
  });
}

/** The id stands before `params` or after it, so one end of the line has it. */
function refusalOf(start: string, end: string): string {
  const [, id = 'null'] = ID_AT_START.exec(start) ?? ID_AT_END.exec(end) ?? [];
  const message = `The request is over ${MAX_LINE_LENGTH} characters, and was not run. Send only the part that matters.`;
  return `{"jsonrpc":"2.0","id":${id},"error":${JSON.stringify({ code: INVALID_REQUEST, message })}}\n`;
}
