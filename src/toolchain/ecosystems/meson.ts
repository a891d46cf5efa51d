import { byName, type Ecosystem, everything, type Package, sharing } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { isOwnBuild, NATIVE_SOURCES, privateTree, turnsOnTests } from './native.ts';

export const meson: Ecosystem = {
  name: 'meson',
  manifests: ['meson.build'],
  sources: NATIVE_SOURCES,
  testedBy: /\bmeson test\b|\bninja .*\btest\b/,
  uninstalled: /Automatic wrap-based subproject downloading is disabled/,
  describe(folder, manifest): Package | undefined {
    if (!isOwnBuild(folder, manifest) || folder.text('pyproject.toml').includes('mesonpy')) return undefined;
    const own = folder.matching(/^_?build/).find((name) => folder.has(`${name}/meson-info`));
    const tree = own ?? privateTree(folder, 'meson');
    const before = own ? [] : [['meson', 'setup', tree, '--wrap-mode=nodownload', ...testSwitches(folder)]];
    const compile = ['meson', 'compile', '-C', tree];
    return {
      toolchain: 'meson',
      install: 'meson subprojects download',
      recipes: sharing({ covers: everything, before }, [
        {
          task: 'test',
          command: ['meson', 'test', '-C', tree, '--print-errorlogs'],
          select: byName((filter) => [filter]),
        },
        { task: 'build', command: compile },
        { task: 'typecheck', command: compile },
      ]),
    };
  },
};

function testSwitches(folder: Folder): string[] {
  const options = folder.text(folder.first('meson.options', 'meson_options.txt')).split(/^\s*option\s*\(/m);
  return options.flatMap((option) => {
    const [, name = '', value] = /^\s*'([\w-]+)'.*?\bvalue\s*:\s*(false|'disabled')/s.exec(option) ?? [];
    return turnsOnTests(name) ? [`-D${name}=${value === 'false' ? 'true' : 'enabled'}`] : [];
  });
}
