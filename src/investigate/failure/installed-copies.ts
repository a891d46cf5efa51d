// A user's trace runs through an installed copy of this project, which is known by the name that it is published under.
import type { Graph } from '../../graph/graph.ts';
import { baseName, directoryOf, joinPath } from '../../model/paths.ts';
import type { IndexedFile } from '../../store/catalog.ts';

/** For each manifest: how it states its name, and how a path splits into an installed package's name and its file. */
const ECOSYSTEMS = [
  {
    manifest: 'package.json',
    name: /^\s{0,4}\{?\s*"name"\s*:\s*"([^"]+)"/m,
    installed: /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)\/(.+)/,
  },
  {
    manifest: 'go.mod',
    name: /^module\s+"?([^\s"]+)/m,
    installed: /^(?:.*\/pkg\/mod\/)?([^@]+)@v\d[^/]*\/(.+)/,
  },
  {
    manifest: 'Cargo.toml',
    name: /^\[package\][\s\S]*?^name\s*=\s*"([^"]+)"/m,
    installed: /\/registry\/src\/[^/]+\/([\w-]+)-\d+\.\d+\.[^/]+\/(.+)/,
  },
];

export function sourceOfInstalled({ index }: Graph, path: string): IndexedFile | undefined {
  for (const { manifest, name, installed } of ECOSYSTEMS) {
    const [, printed, within] = installed.exec(path) ?? [];
    if (printed === undefined || within === undefined) continue;
    // Go's module cache writes a capital letter as `!` and the small one.
    const wanted = printed.replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const home = index
      .files()
      .find((file) => baseName(file.path) === manifest && name.exec(index.lines(file).text)?.[1] === wanted);
    if (home) return index.file(joinPath(directoryOf(home.path), within));
  }
  return undefined;
}

/** A runtime's frame is ours only if this project is that runtime. Go's library says so, as the module `std`. */
export function isStandardLibrary({ index }: Graph): boolean {
  return ['go.mod', 'src/go.mod'].some((path) => {
    const file = index.file(path);
    return file !== undefined && /^module\s+std\s*$/m.test(index.lines(file).text);
  });
}
