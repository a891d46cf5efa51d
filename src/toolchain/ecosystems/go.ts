import { directoryOf, joinPath } from '../../model/paths.ts';
import { byPath, checkAndFix, type Ecosystem, type Package, type Selection } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { captures } from '../manifest.ts';

const NOT_ITS_OWN = /(^|\/)(vendor|testdata)\//;

export const go: Ecosystem = {
  name: 'go',
  manifests: ['go.mod', 'go.work'],
  sources: /\.go$/,
  testedBy: /\bgo test\b|\bgotestsum\b/,
  offline: { GOPROXY: 'off' },
  uninstalled: /disabled by GOPROXY=off|missing go\.sum entry|toolchain not available/,
  describe(folder): Package {
    const used = modulesInUse(folder);
    const common = { toolchain: 'go', install: 'go mod download', hasMember: (path: string) => used.includes(path) };
    // `./...` fails in a folder that has only a workspace file, so each module is run in its own.
    if (!folder.has('go.mod')) return { ...common, recipes: [] };
    const workspace = folder.upwards.find((each) => each.has('go.work'));
    const unlisted = workspace && !modulesInUse(workspace).includes(workspace.routeTo(folder.directory));
    const packages = { whole: ['./...'], select: packagesOf, env: unlisted ? { GOWORK: 'off' } : undefined };
    const [config] = folder.upwards.flatMap((each) =>
      each.matching(/^\.golangci\.(ya?ml|toml|json)$/).map((name) => each.path(name)),
    );
    const golangci = { ...packages, tool: 'golangci-lint', source: config, command: ['golangci-lint', 'run'] };
    return {
      ...common,
      recipes: [
        {
          ...packages,
          task: 'test',
          command: ['go', 'test'],
          select: (selection) => selectTests(folder, selection),
          selectsSources: true,
          doubtful: onlyExcludes(folder) || undefined,
          report: { flags: () => ['-json'] },
        },
        { ...packages, task: 'build', command: ['go', 'build'] },
        // Unlike `go build`, this compiles the test files too. It links and runs nothing, and prints only errors.
        { ...packages, task: 'typecheck', command: ['go', 'list', '-export', '-test', '-f={{if false}}{{end}}'] },
        ...(config
          ? // Its config file can turn fixing on.
            checkAndFix('lint', golangci, { check: ['--fix=false'], fix: ['--fix'] })
          : [{ ...packages, task: 'lint' as const, tool: 'go vet', command: ['go', 'vet'] }]),
        ...checkAndFix(
          'format',
          {
            tool: 'gofmt',
            command: ['gofmt'],
            select: byPath(),
            listsFiles: true,
            whole: formattedPaths(folder),
          },
          { check: ['-l'], fix: ['-w'] },
        ),
      ],
    };
  },
};

/** A go.mod with no code keeps its folder out of the module above. */
function onlyExcludes(folder: Folder): boolean {
  return folder.upwards.slice(1).some((each) => each.has('go.mod')) && folder.files(/\.go$/).length === 0;
}

function modulesInUse(folder: Folder): string[] {
  const text = folder.text('go.work').replace(/\/\/.*/g, '');
  const lists = captures(text, /^\s*use\s*(?:\(([^)]*)\)|(.+))/gm).join('\n');
  return captures(lists, /"([^"]+)"|(\S+)/g).map((path) => joinPath(path));
}

function packagesOf({ files }: Selection): string[] {
  const patterns = files.map((file) => (file.endsWith('.go') ? `./${directoryOf(file)}` : `./${file}/...`));
  return [...new Set(patterns.map((pattern) => (pattern === './' ? '.' : pattern)))];
}

/** Go runs packages, not files, so a test file is chosen by the names of its tests. */
function selectTests(folder: Folder, selection: Selection): string[] {
  const { files, filter } = selection;
  const declared = (file: string): string[] =>
    captures(folder.text(file), /^func ((?:Test(?!Main\()|Example|Fuzz)[\p{L}\d_]*)\(/gmu);
  const byFile = files.every((file) => file.endsWith('_test.go') && declared(file).length > 0);
  const all = byFile ? files.flatMap(declared) : [];
  const names = selection.names?.every((name) => all.includes(name)) ? selection.names : all;
  const pattern = filter ?? (names.length > 0 ? `^(${names.join('|')})$` : undefined);
  return [...(pattern === undefined ? [] : ['-run', pattern]), ...packagesOf(selection)];
}

/** Unlike the go command, gofmt enters vendored code and test data. */
function formattedPaths(folder: Folder): string[] {
  const files = folder.files(/\.go$/);
  const skipped = files.filter((file) => NOT_ITS_OWN.test(file));
  if (skipped.length === 0) return ['.'];
  const mixed = new Set(skipped.map((file) => file.split('/')[0]));
  const paths = files
    .filter((file) => !NOT_ITS_OWN.test(file))
    .map((file) => (mixed.has(file.split('/')[0]) ? file : file.split('/')[0]));
  return [...new Set(paths)].map((path) => `./${path}`);
}
