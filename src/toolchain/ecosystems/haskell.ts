import { ciRuns } from '../ci.ts';
import { byPath, type Ecosystem, everything, type Package, type Recipe, sharing } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';

export const haskell: Ecosystem = {
  name: 'haskell',
  manifests: ['stack.yaml', 'cabal.project', '*.cabal'],
  sources: /\.l?hs$/,
  uninstalled: /--offline was specified|No compiler found, expected/,
  describe(folder, manifest): Package {
    const stack = folder.upwards.find((each) => each.has('stack.yaml') && !testsWithCabal(each));
    const cabalFile = folder.path(folder.first('cabal.project') ?? folder.matching(/.\.cabal$/)[0] ?? manifest);
    const isProject = !manifest.endsWith('.cabal');
    // Below the project's folder, `.` is this package for Stack, and no target is for Cabal.
    const targets = stack ? (isProject ? [] : ['.']) : isProject ? ['all'] : [];
    const run = (verb: string): string[] => [stack ? 'stack' : 'cabal', verb, ...targets];
    const hlint: Recipe = {
      task: 'lint',
      tool: 'hlint',
      source: folder.path('.hlint.yaml'),
      command: ['hlint'],
      select: byPath(),
      whole: ['.'],
    };
    return {
      toolchain: stack ? 'stack' : 'cabal',
      source: stack?.path('stack.yaml') ?? cabalFile,
      recipes: sharing({ covers: isProject ? everything : undefined }, [
        ...sharing({ offline: [stack ? '--no-install-ghc' : '--offline'], source: stack ? undefined : cabalFile }, [
          { task: 'test', command: run('test') },
          { task: 'build', command: run('build') },
          { task: 'typecheck', command: run('build') },
        ]),
        ...(folder.has('.hlint.yaml') ? [hlint] : []),
      ]),
    };
  },
};

/** Many packages offer both tools, and only their CI shows which of them is kept working. */
function testsWithCabal(folder: Folder): boolean {
  if (!folder.has('cabal.project') && folder.matching(/.\.cabal$/).length === 0) return false;
  return ciRuns(folder, /\bcabal\}? (v2-|new-)?test\b/i) && !ciRuns(folder, /\bstack .*\btest\b/);
}
