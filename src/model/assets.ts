import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

let root: string | undefined;

/** The folder of Sextant's own package.json, whether this runs from the bundle or from source. */
export function packageRoot(): string {
  if (root === undefined) {
    root = import.meta.dirname;
    while (!existsSync(join(root, 'package.json')) && dirname(root) !== root) root = dirname(root);
  }
  return root;
}

/** A file that the build puts in `dist`. */
export function assetPath(...parts: string[]): string {
  return join(packageRoot(), 'dist', ...parts);
}

export interface BuildInfo {
  version: string;
  /** A hash of all the code that decides what an index holds. */
  engine: string;
}

let build: BuildInfo | undefined;

/** As it was when first read, since an upgrade may replace the file under a running server. */
export function buildInfo(): BuildInfo {
  build ??= JSON.parse(readFileSync(assetPath('build.json'), 'utf8')) as BuildInfo;
  return build;
}
