// What the build systems for C and C++ share.
import { join } from 'node:path';
import type { Folder } from '../folder.ts';

export const NATIVE_SOURCES = /\.([ch](pp|xx|\+\+)?|cc|hh|cu|mm?|ipp|inl)$/;

const OWN_TESTS =
  /^(([a-z\d]+_)*(BUILD|ENABLE|WITH)_|[a-z\d]+_(?<!(SKIP|NO|DISABLE|WITHOUT|INSTALL|FUZZ)_))?(UNIT_?)?TEST(S|ING)?$/i;

/** Whether a build option, such as `SHOP_BUILD_TESTS`, is the one for the project's ordinary tests. */
export function turnsOnTests(option: string): boolean {
  return OWN_TESTS.test(option.replaceAll('-', '_'));
}

/** A file below another of its name is a part of that build. One with no sources is an alternative to a Makefile above. */
export function isOwnBuild(folder: Folder, manifest: string): boolean {
  const above = folder.upwards.slice(1);
  if (above.some((each) => each.has(manifest))) return false;
  return !above.some((each) => each.has('Makefile')) || folder.files(NATIVE_SOURCES).length > 0;
}

/** A build tree outside the repository. */
export function privateTree(folder: Folder, tool: string): string {
  return join(folder.project.stateFolder, tool, encodeURIComponent(folder.directory) || 'build');
}
