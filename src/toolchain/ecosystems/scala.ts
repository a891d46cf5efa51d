import { joinPath } from '../../model/paths.ts';
import { type Ecosystem, everything, type Package, type Selection, sharing } from '../ecosystem.ts';
import { chosenTests, JVM_SOURCES } from './jvm.ts';

export const scala: Ecosystem = {
  name: 'scala',
  manifests: ['build.sbt', 'build.mill', 'build.sc'],
  sources: JVM_SOURCES,
  testedBy: /\b(sbt|mill) /,
  offline: { COURSIER_MODE: 'offline' },
  describe(folder, manifest): Package | undefined {
    if (manifest !== 'build.sbt') {
      const mill = folder.has('mill') ? './mill' : 'mill';
      return {
        toolchain: 'mill',
        recipes: [
          { task: 'test', command: [mill, '__.test'] },
          { task: 'build', command: [mill, '__.compile'] },
          { task: 'typecheck', command: [mill, '__.compile'] },
        ],
      };
    }
    // A subproject's build.sbt is a part of the build above it.
    if (!folder.has('project') && folder.upwards.slice(1).some((each) => each.has('build.sbt'))) return undefined;
    const plugins = folder.text('project/plugins.sbt');
    const sbt = (...commands: string[]): string[] => ['sbt', ...commands];
    const modules = (): string[] =>
      folder.foldersWith(/(^|\/)src\/test\//).map((path) => path.replace(/src\/test(\/.*)?$/, ''));
    const folders = (): string[] => modules().map((path) => joinPath(path, 'target/test-reports'));
    const extras = [
      { tool: 'scalafix', task: 'lint', command: sbt('scalafixAll --check') },
      { tool: 'scalafix', task: 'lint:fix', command: sbt('scalafixAll') },
      { tool: 'scalafmt', task: 'format', command: sbt('scalafmtCheckAll') },
      { tool: 'scalafmt', task: 'format:fix', command: sbt('scalafmtAll') },
    ] as const;
    return {
      toolchain: 'sbt',
      recipes: sharing({ covers: everything }, [
        { task: 'test', command: sbt('test'), report: { folders } },
        { task: 'test', narrowOnly: true, command: sbt(), select: testOnly, report: { folders } },
        { task: 'build', command: sbt('compile') },
        { task: 'typecheck', command: sbt('Test/compile') },
        ...extras.filter(({ tool }) => plugins.includes(tool)),
      ]),
    };
  },
};

/** The argument is a line of sbt's own language, so only a suite's name may enter it. */
function testOnly(selection: Selection): string[] | undefined {
  const suites = chosenTests(selection);
  if (!suites?.every(({ owner, method }) => method === undefined && /^[\w.*]+$/.test(owner))) return undefined;
  return [`testOnly ${suites.map(({ owner }) => `*${owner}`).join(' ')}`];
}
