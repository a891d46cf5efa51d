// Files that are named by their path: in `include!` and its like, and in Cargo.toml.
import { posix } from 'node:path';
import type { Stretch } from '../../../model/moving.ts';
import { directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { escapeRegExp } from '../../../model/text.ts';
import { MANIFEST, packageOf } from '../rules/cargo.ts';
import type { Crates } from './crates.ts';
import type { Writer } from './writer.ts';

const INCLUDE =
  /\binclude(?:_str|_bytes)?!\s*[([{]\s*(concat!\(\s*env!\("CARGO_MANIFEST_DIR"\),\s*)?(?:r#*)?"([^"]+)(?=")/g;
const PATH_SETTING =
  /\b(?:path|build|readme|license-file|workspace)\s*=\s*["'][^"'\n]+["']|\b(?:(?:default-)?members|exclude)\s*=\s*\[[^\]]*\]/g;

export function relativePath(directory: string, path: string): string {
  return posix.relative(`/${directory}`, `/${path}`) || '.';
}

/** Keeps each include in a stretch of a file leading to its file. `home` is where that text will be. */
export function rewriteIncludes(
  crates: Crates,
  writer: Writer,
  { file, home, start, end }: Stretch & { file: string; home: string },
  moves: ReadonlyMap<string, string> = new Map(),
): void {
  const { before, after } = crates.context;
  for (const { index, 0: whole, 1: fromPackage, 2: written = '' } of crates
    .textOf(file)
    .slice(start, end)
    .matchAll(INCLUDE)) {
    const oldBase = fromPackage ? (packageOf(before, file)?.directory ?? '') : directoryOf(file);
    const newBase = fromPackage ? (packageOf(after, home)?.directory ?? '') : directoryOf(home);
    const old = joinPath(oldBase, written);
    const target = moves.get(old) ?? old;
    const isAbsolute = !fromPackage && /^(?:\/|\w:)/.test(written);
    if (isAbsolute || joinPath(newBase, written) === target) continue;
    const stop = start + index + whole.length;
    const path = old.startsWith('../') ? joinPath(relativePath(newBase, ''), old) : relativePath(newBase, target);
    writer.replace(file, { start: stop - written.length, end: stop }, fromPackage ? `/${path}` : path);
  }
}

/** The paths of targets, dependencies and workspace members. Returns the files that the manifests name. */
export function rewriteManifests(crates: Crates, writer: Writer, moves: ReadonlyMap<string, string>): Set<string> {
  const { before } = crates.context;
  const named = new Set<string>();
  const packages = before.filesNamed(MANIFEST).map((file) => [file, moves.get(file) ?? file].map(directoryOf));
  for (const file of before.filesNamed(MANIFEST)) {
    const [oldBase, newBase] = [directoryOf(file), directoryOf(moves.get(file) ?? file)];
    for (const setting of crates.textOf(file).matchAll(PATH_SETTING)) {
      for (const { index, 0: literal, 1: written = '' } of setting[0].matchAll(/["']([^"'\n]+)["']/g)) {
        const start = setting.index + index + 1;
        const old = joinPath(oldBase, written);
        named.add(old);
        if (written.includes('*') && setting[0].includes('members')) {
          const pattern = (base: string): RegExp =>
            new RegExp(`^${escapeRegExp(joinPath(base, written)).replaceAll('\\*', '[^/]*')}$`);
          const strays = packages.filter(
            ([from = '', to = '']) => pattern(oldBase).test(from) && !pattern(newBase).test(to),
          );
          const added = strays.map(([, to = '']) => `, "${relativePath(newBase, to)}"`);
          writer.insert(file, start + literal.length - 1, added.join(''));
          continue;
        }
        const target = moves.get(old) ?? packages.find(([from]) => from === old)?.[1] ?? old;
        const isKnown = before.hasFile(old) || before.hasDirectory(old) || old === '';
        if (isKnown && !isWithin(old, '..') && joinPath(newBase, written) !== target)
          writer.replace(file, { start, end: start + written.length }, relativePath(newBase, target));
      }
    }
  }
  return named;
}
