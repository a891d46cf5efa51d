import { directoryOf } from '../../model/paths.ts';
import { ciCommands } from '../ci.ts';
import { byName, type Ecosystem, everything, type Package, sharing } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { captures, listAt, type Table, textAt, valueAt } from '../manifest.ts';
import { isAuxiliary, mentions } from '../patterns.ts';
import { isOwnBuild, NATIVE_SOURCES, privateTree, turnsOnTests } from './native.ts';

interface BuildTree {
  configure: string[][];
  build: string[];
  test: string[];
}

const MAX_LISTS_READ = 30;

export const cmake: Ecosystem = {
  name: 'cmake',
  manifests: ['CMakeLists.txt'],
  sources: NATIVE_SOURCES,
  testedBy: /\bctest|--target (test|RUN_TESTS)\b/i,
  describe(folder, manifest): Package | undefined {
    if (!isOwnBuild(folder, manifest)) return undefined;
    const { configure, build, test } = presetTree(folder) ?? plainTree(folder);
    return {
      toolchain: 'cmake',
      recipes: sharing({ covers: everything }, [
        {
          task: 'test',
          tool: 'ctest',
          doubtful: !/enable_testing|\bCTest\b|add_test|_discover_tests/i.test(listsOf(folder)),
          before: [...configure, build],
          command: ['ctest', ...test, '--output-on-failure'],
          select: byName((filter) => ['-R', filter]),
        },
        { task: 'build', before: configure, command: build },
        { task: 'typecheck', before: configure, command: build },
      ]),
    };
  },
};

/** Only where the choice is plain: a test preset that is the only one, or has a usual name. */
function presetTree(folder: Folder): BuildTree | undefined {
  const presets = folder.data('CMakePresets.json');
  const tests = usablePresets(presets, 'testPresets');
  const test = tests.length === 1 ? tests[0] : tests.find(({ name }) => /^(default|dev)$/.test(name));
  const configure = test?.configure;
  const build = usablePresets(presets, 'buildPresets').find((preset) => preset.configure === configure);
  if (test === undefined || build === undefined) return undefined;
  return {
    configure: [['cmake', `--preset=${configure}`]],
    build: ['cmake', '--build', `--preset=${build.name}`],
    test: [`--preset=${test.name}`],
  };
}

/** A hidden preset cannot be named on the command line, but others inherit from it. */
function usablePresets(presets: Table, kind: string): { name: string; configure: string }[] {
  const all = listAt(presets, kind);
  return all.flatMap((preset) => {
    const name = textAt(preset, 'name');
    const configure = configurePresetOf(preset, all);
    return name && configure && valueAt(preset, 'hidden') !== true ? [{ name, configure }] : [];
  });
}

function configurePresetOf(preset: unknown, all: unknown[]): string | undefined {
  const own = textAt(preset, 'configurePreset');
  if (own !== undefined) return own;
  const others = all.filter((each) => each !== preset);
  for (const name of [valueAt(preset, 'inherits')].flat()) {
    const parent = others.find((each) => textAt(each, 'name') === name);
    const inherited = parent === undefined ? undefined : configurePresetOf(parent, others);
    if (inherited !== undefined) return inherited;
  }
  return undefined;
}

/** The user's own build tree if there is one, and otherwise one outside the repository. */
function plainTree(folder: Folder): BuildTree {
  const own = folder.matching(/^(_?build|out|cmake-build)/).find((name) => folder.has(`${name}/CMakeCache.txt`));
  const tree = own ?? privateTree(folder, 'cmake');
  // Visual Studio's generators hold several configurations, and CTest must be told which.
  const configuration = process.platform === 'win32' ? ['-C', 'Debug'] : [];
  return {
    configure: own ? [] : [['cmake', '-S', '.', '-B', tree, ...testSwitches(folder)]],
    build: ['cmake', '--build', tree],
    test: ['--test-dir', tree, ...configuration],
  };
}

/** Libraries often leave their tests out of the build until an option such as `SHOP_BUILD_TESTS` is on. */
function testSwitches(folder: Folder): string[] {
  const lists = listsOf(folder);
  const off = captures(
    lists,
    /^\s*(?:\w*option\s*\(\s*(\w+)\s+"[^"]*"\s*(?:(?:OFF|FALSE|NO|0)\b|\))|set\s*\(\s*(\w+)\s+(?:OFF|FALSE)\s+CACHE\s+BOOL\s+"[^"]+"\s*\))/gim,
  );
  // An option's default may be computed, or be missing, so those that CI turns on count too.
  const inCi = captures(ciCommands(folder, /-D/).join('\n'), /-D ?(\w+)(?::BOOL)?=["']?(?:ON|TRUE|YES|1)\b/gi).filter(
    (name) => mentions(lists, name),
  );
  const names = [
    ...off.filter(turnsOnTests),
    ...inCi.filter((name) => turnsOnTests(name) || /_DEVELOP\w+_(MODE|BUILD)$/.test(name)),
  ];
  return [...new Set(names)].map((name) => `-D${name}=ON`);
}

/** The files in which a project declares its options and its tests. */
function listsOf(folder: Folder): string {
  const others = folder
    .files(/^((cmake\/)?[^/]+\.cmake|[^/]+\/CMakeLists\.txt)$/i)
    .filter((path) => !isAuxiliary(directoryOf(path)))
    .slice(0, MAX_LISTS_READ);
  return ['CMakeLists.txt', ...others].map((path) => folder.text(path)).join('\n');
}
