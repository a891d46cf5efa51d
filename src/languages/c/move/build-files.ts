// Finds where build files name a source file or a folder. They are never edited: too much in them is computed.
import { Lines } from '../../../model/lines.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';

const BUILD_FILE =
  /^(CMakeLists\.txt|(GNU)?[Mm]akefile.*|Kbuild|meson\.build|BUILD(\.\w+)?|BUCK|SCons\w+|configure\.ac|(premake\d|xmake)\.lua|build\.(zig|rs|ninja|sh|bat)|setup\.py|compile_flags\.txt)$|\.(cmake|mk|mak|bzl|gni?|gypi?|vcxproj(\.filters)?|pro|pri|pbxproj|podspec)$/;
const WORD = /(?:\$[({]\w+[)}]|[\w./\\*+-])+/g;
const COMMENT = /^\s*#/;

/** A word of a build file that may be a path. */
export interface Listing {
  buildFile: string;
  line: number;
  /** Without a leading variable or `-I`. */
  written: string;
  /** The same for the words of one list or command. */
  statement: string;
}

export function listingsIn({ paths, textOf }: MoveContext): Listing[] {
  return paths
    .filter((path) => BUILD_FILE.test(baseName(path)))
    .flatMap((buildFile) => {
      const lines = new Lines(textOf(buildFile));
      let [depth, statement] = [0, 1];
      return lines.range(1, lines.count).flatMap((text, index) => {
        if (COMMENT.test(text)) return [];
        const listings = [...text.matchAll(WORD)].map(([word]) => ({
          buildFile,
          line: index + 1,
          written: word.replaceAll('\\', '/').replace(/^-I|^.*[)}]\/?/g, ''),
          statement: `${buildFile}:${statement}`,
        }));
        depth = Math.max(0, depth + text.replace(/[^([]/g, '').length - text.replace(/[^)\]]/g, '').length);
        if (depth === 0 && !text.endsWith('\\')) statement++;
        return listings;
      });
    });
}

/** Whether it names the file or its object file. */
export function names(context: MoveContext, { buildFile, written }: Listing, path: string): boolean {
  const name = baseName(written);
  const isObject = /\.(l?o|obj)$/.test(name) && /\.c\w*$/.test(path) && stemOf(name) === stemOf(baseName(path));
  if (name !== baseName(path) && !isObject) return false;
  const spelled = joinPath(directoryOf(written), baseName(path));
  const beside = joinPath(directoryOf(buildFile), spelled);
  if (context.before.hasFile(beside)) return beside === path;
  // Some variable or search path supplies the rest.
  const matches = context.before
    .filesNamed(baseName(path))
    .filter((each) => `/${each}`.endsWith(`/${spelled.replace(/^(\.\.\/)+/, '')}`));
  const below = matches.filter((each) => isWithin(each, directoryOf(buildFile)));
  return (below.length > 0 ? below : matches).includes(path);
}

/** Whether it is a pattern such as `src/*.c` that takes the file. */
export function takes({ buildFile, written }: Listing, path: string): boolean {
  const name = baseName(written);
  if (!/^\*\.\w+$/.test(name) || !path.endsWith(name.slice(1))) return false;
  const folder = joinPath(directoryOf(buildFile), directoryOf(written).replace(/\/?\*\*$/, ''));
  return written.includes('**') ? isWithin(path, folder) : directoryOf(path) === folder;
}

function stemOf(name: string): string {
  return name.replace(/\.\w+$/, '');
}

export function placeOf({ buildFile, line }: Listing): string {
  return `${buildFile}:${line}`;
}
