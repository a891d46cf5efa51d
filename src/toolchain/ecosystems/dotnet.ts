import { baseName, directoryOf, joinPath } from '../../model/paths.ts';
import { checkAndFix, type Ecosystem, type Lack, type Package, type Selection, sharing } from '../ecosystem.ts';
import { captures } from '../manifest.ts';

export const dotnet: Ecosystem = {
  name: 'dotnet',
  manifests: ['*.slnx', '*.sln', '*.csproj', '*.fsproj', '*.vbproj'],
  sources: /\.(cs|fs|vb|razor)$/,
  testsArePackages: true,
  uninstalled: /error NETSDK1004|A compatible \.NET SDK was not found/,
  describe(folder, manifest): Package | undefined {
    const isSolution = /\.slnx?$/.test(manifest);
    const members = captures(isSolution ? folder.text(manifest) : '', /"([^"]+\.(?:cs|fs|vb)proj)"/g).map((path) =>
      joinPath(directoryOf(path.replaceAll('\\', '/'))),
    );
    // Such a solution is Visual Studio's build of C or C++, which `dotnet` cannot run.
    if (members.length === 0 && isSolution && /\.vcx?proj/.test(folder.text(manifest))) return undefined;
    const hasMember = (directory: string): boolean => members.includes(directory);
    // The file must be named when the folder holds more than one.
    const target = folder.matching(/\.(slnx?|\w*proj)$/).length > 1 ? [`./${manifest}`] : [];
    const run = (verb: string): string[] => ['dotnet', verb, ...target];
    const hasTests = isSolution || /test|xunit|nunit/i.test(manifest + folder.text(manifest));
    // Before a restore, `dotnet test --no-restore` finds no test project and exits with 0.
    const restored = (): boolean =>
      ['', ...members].some((each) => folder.has(joinPath(each, 'obj/project.assets.json'))) ||
      folder.upwards.some((each) => each.has('artifacts/obj'));
    const lacks = (): Lack | undefined =>
      restored() ? undefined : { what: 'The NuGet packages', fix: 'dotnet restore', fetchable: true };
    const env = { MSBUILDDISABLENODEREUSE: '1', UseSharedCompilation: 'false', DOTNET_CLI_UI_LANGUAGE: 'en' };
    return {
      toolchain: 'dotnet',
      install: 'dotnet restore',
      hasMember,
      recipes: sharing({ covers: hasMember, offline: ['--no-restore'], env, lacks }, [
        ...(hasTests ? [{ task: 'test' as const, command: run('test'), select: selectTests }] : []),
        { task: 'build', command: run('build') },
        { task: 'typecheck', command: run('build') },
        ...checkAndFix(
          'lint',
          { command: ['dotnet', 'format', 'analyzers', ...target] },
          { check: ['--verify-no-changes'] },
        ),
        ...checkAndFix(
          'format',
          { command: run('format'), select: ({ files }) => ['--include', ...files] },
          { check: ['--verify-no-changes'] },
        ),
      ]),
    };
  },
};

/** A file is taken to hold the class of its name. */
function selectTests({ files, filter }: Selection): string[] | undefined {
  const classes = files.map((file) => /^(\w+)\.(cs|fs|vb)$/.exec(baseName(file))?.[1]);
  if (classes.includes(undefined)) return undefined;
  const byClass = classes.map((name) => `FullyQualifiedName~${name}`).join('|');
  return ['--filter', byClass && filter ? `(${byClass})&(${filter})` : (filter ?? byClass)];
}
