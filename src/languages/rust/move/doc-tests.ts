// The examples in a library's documentation, each of which `cargo test` compiles as a crate that uses it.
import { examplesIn, includedBy } from '../examples.ts';
import { type Crates, emptyCrate } from './crates.ts';
import type { Crate } from './model.ts';

/** Only those that mention one of the names. */
export function docTestsOf(crates: Crates, library: Crate, names: readonly string[]): Crate[] {
  const sources = [...new Set(library.isLibrary ? library.modules.map(({ file }) => file) : [])];
  const included = sources.flatMap((file) => includedBy(crates.textOf(file), file));
  return [...new Set([...sources, ...included])].flatMap((file) =>
    examplesIn(crates.textOf(file), file).flatMap(({ code, ...body }) => {
      if (!names.some((name) => code.includes(name))) return [];
      const crate = emptyCrate(`an example in ${file}`, library.owner, false);
      crate.isDocTest = true;
      Object.assign(crate.root, { file, body });
      crates.read(crate.root, ' '.repeat(body.start) + code, 'loose');
      return crate;
    }),
  );
}
