// The examples in a library's documentation, each of which `cargo test` compiles as a crate that uses it.
import { Lines } from '../../../model/lines.ts';
import type { Stretch } from '../../../model/moving.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';
import { type Crates, emptyCrate } from './crates.ts';
import type { Crate } from './model.ts';

const DOC_LINE = /^[ \t]*\/\/[/!](?!\/)/;
const FENCE = /^\s*(?:```+|~~~+)\s*(.*)/;
const RUST_TAG = /^(?:rust|no_run|should_panic|test_harness|edition\d+|)$/;
const INCLUDED = /\bdoc\s*=\s*include_str!\(\s*"([^"]+)"/g;

/** Only those that mention one of the names. */
export function docTestsOf(crates: Crates, library: Crate, names: readonly string[]): Crate[] {
  const sources = [...new Set(library.isLibrary ? library.modules.map(({ file }) => file) : [])];
  const included = sources.flatMap((file) =>
    [...crates.textOf(file).matchAll(INCLUDED)].map(([, path = '']) => joinPath(directoryOf(file), path)),
  );
  return [...new Set([...sources, ...included])].flatMap((file) =>
    examplesIn(crates.textOf(file), file.endsWith('.rs') ? DOC_LINE : /^/).flatMap(({ code, ...body }) => {
      if (!names.some((name) => code.includes(name))) return [];
      const crate = emptyCrate(`an example in ${file}`, library.owner, false);
      crate.isDocTest = true;
      Object.assign(crate.root, { file, body });
      crates.read(crate.root, ' '.repeat(body.start) + code, 'loose');
      return crate;
    }),
  );
}

/** `code` is as long as the stretch, with the comment's marks blanked out. */
function examplesIn(text: string, margin: RegExp): (Stretch & { code: string })[] {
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
