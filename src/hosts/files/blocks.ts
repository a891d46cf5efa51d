// Adds lines to the end of a text, and takes them out so that the text is as it was.
import { lineEndOf } from '../../model/lines.ts';

const LINE_END = /\r\n|\n|\r/;

/** The block follows a blank line and goes before the last line end, so a text that has none gains none. */
export function appendBlock(text: string, block: string): string {
  const eol = lineEndOf(text);
  const lines = block.replaceAll('\n', eol);
  if (text === '') return lines + eol;
  const end = backOverLineEnds(text, text.length, 1);
  return text.slice(0, end) + eol + eol + lines + text.slice(end);
}

/** Takes out `start` to `end`, which is whole lines without the last one's end, and `lineEnds` before it. */
export function removeBlock(text: string, start: number, end: number, lineEnds = 2): string {
  if (start > 0) return text.slice(0, backOverLineEnds(text, start, lineEnds)) + text.slice(end);
  return text.slice(end).replace(new RegExp(`^(?:${LINE_END.source}){1,${lineEnds}}`), '');
}

function backOverLineEnds(text: string, from: number, limit: number): number {
  let offset = from;
  for (let passed = 0; passed < limit && /[\r\n]/.test(text.charAt(offset - 1)); passed++)
    offset -= text.endsWith('\r\n', offset) ? 2 : 1;
  return offset;
}
