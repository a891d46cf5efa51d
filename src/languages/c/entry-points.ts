// The headers that a library installs. Only a link step knows what else uses a symbol with external linkage.
import type { EntryRules } from '../../model/entry-rules.ts';
import { Flag } from '../../model/facts.ts';
import type { ProjectView } from '../../model/linking.ts';
import { ancestorsOf, baseName, joinPath } from '../../model/paths.ts';

const PUBLIC_HEADER = /(^|\/)(include|public|api)\/(?!(.*\/)?(internal|detail|private)\/)/;
const HEADER = /\.(h\w*|inl|ipp|tcc)$/i;
/** How CMake, Automake and Meson list the headers to install. */
const INSTALL_LISTS: [buildFile: string, list: RegExp][] = [
  ['CMakeLists.txt', /\b(?:install\s*\(\s*FILES|PUBLIC_HEADER)\b[^)]*/gi],
  ['Makefile.am', /^\w*include_HEADERS(?:.*\\\r?\n)*.*/gm],
  ['meson.build', /\binstall_headers\([^)]*/g],
];

function isInstalled(project: ProjectView, path: string): boolean {
  return ancestorsOf(path).some((folder) =>
    project
      .remember(`c installed headers ${folder}`, () =>
        INSTALL_LISTS.flatMap(([name, list]) => project.readText(joinPath(folder, name))?.match(list) ?? []).flatMap(
          (text) => text.split(/[^\w.+-]+/),
        ),
      )
      .includes(baseName(path)),
  );
}

export const entryRules: EntryRules = {
  files: ({ paths, linker: { project } }) =>
    paths
      .filter((path) => HEADER.test(path) && (PUBLIC_HEADER.test(path) || isInstalled(project, path)))
      .map((path) => ({
        path,
        kind: 'public_api',
        reason: `declared in the public header ${path}`,
        covers: 'exports',
      })),
  implementsOutside: ({ head }) => /\bvirtual\b/.test(head),
  doubt({ kind, flags, path }): string | undefined {
    if (kind === 'Macro') return 'A header outside the project may test the macro.';
    if (flags & Flag.Private || !(flags & Flag.Exported)) return undefined;
    return HEADER.test(path)
      ? 'It is in a header, which code outside the project may include.'
      : 'It has external linkage, so code outside the project may link to it.';
  },
};
