// The examples in documentation, which `cargo test` compiles.
import { Flag } from '../../model/facts.ts';
import { Lines } from '../../model/lines.ts';
import type { Stretch } from '../../model/moving.ts';
import { directoryOf, joinPath } from '../../model/paths.ts';
import type { Rename, Word } from '../../model/renaming.ts';
import { wholeWord } from '../../model/text.ts';

const DOC_LINE = /^[ \t]*\/\/[/!](?!\/)/;
const FENCE = /^\s*(?:```+|~~~+)\s*(.*)/;
const RUST_TAG = /^(?:rust|no_run|should_panic|test_harness|edition\d+|)$/;
const INCLUDED = /\bdoc\s*=\s*include_str!\(\s*"([^"]+)"/g;

/** The files that it takes as documentation. */
export function includedBy(text: string, file: string): string[] {
  return [...text.matchAll(INCLUDED)].map(([, path = '']) => joinPath(directoryOf(file), path));
}

/** An example is a crate of its own, so it sees only what is public. */
export function mayUseInExample({ source, start }: Word, file: string, { symbol }: Rename): boolean {
  const example = examplesIn(source, file).find((each) => each.start <= start && start < each.end);
  if (!example || !symbol) return false;
  const line = example.code.slice(0, start - example.start).replace(/^[\s\S]*\n/, '');
  const outsideStrings = line.replace(/"(?:[^"\\]|\\.)*"/g, '');
  if (/"|\/\//.test(outsideStrings)) return false;
  const isSelected = /(?<!\.)\.$/.test(line);
  if (symbol.isTopLevel) return !isSelected && (symbol.kind === 'Macro' || (symbol.flags & Flag.Exported) !== 0);
  return isSelected || wholeWord(symbol.ownerName ?? '').test(example.code);
}

/** `code` is as long as the stretch, with the comment's marks blanked out. */
export function examplesIn(text: string, file: string): (Stretch & { code: string })[] {
  const margin = file.endsWith('.rs') ? DOC_LINE : /^/;
  const lines = new Lines(text);
  const examples: (Stretch & { code: string })[] = [];
  let open: { start: number; code: string; isRust: boolean } | undefined;
  for (let number = 1; number <= lines.count; number++) {
    const line = text.slice(lines.startOf(number), lines.startOf(number + 1));
    const content = margin.test(line) ? line.replace(margin, '') : undefined;
    const tags = content === undefined ? undefined : FENCE.exec(content)?.[1];
    if (tags === undefined) {
      const code = content?.replace(/^\s*#(?=\s)/, (marks) => ' '.repeat(marks.length)) ?? '';
      if (open) open.code += code.padStart(line.length);
    } else if (open) {
      if (open.isRust) examples.push({ start: open.start, end: lines.startOf(number), code: open.code });
      open = undefined;
    } else {
      const isRust = tags
        .trim()
        .split(/[\s,]+/)
        .every((tag) => RUST_TAG.test(tag));
      open = { start: lines.startOf(number + 1), code: '', isRust };
    }
  }
  return examples;
}
