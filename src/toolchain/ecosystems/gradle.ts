import { joinPath } from '../../model/paths.ts';
import { type Ecosystem, type Package, type Recipe, sharing } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { captures } from '../manifest.ts';
import { chosenTests, JVM_SOURCES, wrapperLack } from './jvm.ts';

const SETTINGS = ['settings.gradle.kts', 'settings.gradle'];
const BUILDS = ['build.gradle.kts', 'build.gradle'];
const ANY_TASK =
  /\btasks\.(?:register|create)\b[^("'\n]*\(?\s*["']([\w-]+)|^\s*task\s+(\w+)|\bval (\w+) by tasks\.(?:registering|creating)/gm;
const TEST_TASK =
  /\b(?:register|create|task)<(?:Test|JvmTestSuite)>\(\s*"(\w+)|\b(?:register|create|task)\s*\(?\s*["'](\w+)["']\s*,\s*(?:type\s*:\s*)?(?:Test|JvmTestSuite)\b|\btask\s+(\w+)\s*\(\s*type\s*:\s*Test\b|\bval (\w+) by (?:tasks\.)?(?:registering|creating)\((?:Test|JvmTestSuite)::|\b(\w+)\(JvmTestSuite\)/g;
const PLUGIN_TASKS: { tool: string; task: Recipe['task']; name: string }[] = [
  { tool: 'checkstyle', task: 'lint', name: 'checkstyleMain' },
  { tool: 'detekt', task: 'lint', name: 'detekt' },
  { tool: 'spotless', task: 'format', name: 'spotlessCheck' },
  { tool: 'spotless', task: 'format:fix', name: 'spotlessApply' },
];

export const gradle: Ecosystem = {
  name: 'gradle',
  manifests: [...SETTINGS, ...BUILDS],
  sources: JVM_SOURCES,
  testedBy: /\bgradlew?(\.bat)? /,
  uninstalled: /available for offline mode|^Plugin \[id: .* was not found/,
  describe(folder): Package {
    const root = folder.upwards.find((each) => each.first(...SETTINGS)) ?? folder;
    const wrapper = folder.upwards.find((each) => each.has('gradlew'));
    // Gradle picks the subproject from the working directory, whatever the settings call it.
    const program = wrapper ? `./${folder.routeTo(wrapper.path('gradlew'))}`.replace(/^\.\/\.\./, '..') : 'gradle';
    const run = (...tasks: string[]): string[] => [program, ...tasks];
    const projects = [...new Set([folder.directory, ...folder.foldersWith(/(^|\/)build\.gradle(\.kts)?$/)])];
    const scriptOf = (each: Folder): string => each.text(each.first(...BUILDS));
    const text = [scriptOf(root), ...projects.map((path) => scriptOf(folder.at(folder.routeTo(path))))].join('\n');
    // A Kotlin Multiplatform project has no task called `test`, and `check` gathers those of its targets.
    const multiplatform =
      /kotlin\("multiplatform"\)|kotlin\.?multiplatform/i.test(text) ||
      folder.files(/(^|\/)src\/commonMain\//).length > 0;
    const usual = multiplatform ? 'jvmTest' : 'test';
    const custom = [...new Set(captures(text, TEST_TASK))].filter((name) => name !== usual);
    const common: Partial<Recipe> = {
      offline: ['--offline'],
      // A daemon would outlive Sextant.
      env: { GRADLE_OPTS: `${process.env.GRADLE_OPTS ?? ''} -Dorg.gradle.daemon=false`.trim() },
      covers: (directory) =>
        directory === 'buildSrc' ||
        !folder.at(directory).first(...SETTINGS) ||
        root.text(root.first(...SETTINGS)).includes(directory),
      lacks: () =>
        wrapper &&
        wrapperLack(wrapper, 'gradlew', 'gradle/wrapper/gradle-wrapper.properties', process.env.GRADLE_USER_HOME),
    };
    const folders = (): string[] =>
      [...projects, ...folder.foldersWith(/(^|\/)src\//).map((path) => path.replace(/(^|\/)src(\/.*)?$/, ''))].map(
        (path) => joinPath(path, 'build/test-results'),
      );
    const report = { folders, isReused, saysNone };
    const tasks = [usual, ...custom];
    return {
      toolchain: 'gradle',
      scripts: Object.fromEntries(
        [...captures(text, ANY_TASK), ...custom].map((name) => [name, { ...common, command: run(name) }]),
      ),
      otherTests: custom,
      recipes: sharing(common, [
        { task: 'test', command: run(multiplatform ? 'check' : usual, '--continue'), report },
        {
          task: 'test',
          narrowOnly: true,
          command: run('--continue'),
          report,
          // Which task holds a class is known only to Gradle, so every test task is asked.
          select(selection): string[] | undefined {
            const patterns = chosenTests(selection)?.flatMap(({ owner, method }) => [
              '--tests',
              method ? `${owner}.${method}` : owner,
            ]);
            return patterns && tasks.flatMap((task) => [task, ...patterns]);
          },
        },
        { task: 'build', command: run('assemble') },
        { task: 'typecheck', command: run(multiplatform ? 'jvmTestClasses' : 'testClasses') },
        ...PLUGIN_TASKS.filter(({ tool }) => text.includes(tool)).map(({ task, tool, name }) => ({
          task,
          tool,
          command: run(name),
        })),
      ]),
    };
  },
};

/** Reports are kept by task, and a task that is up to date does not write them again. */
function isReused(file: string, output: string[]): boolean {
  const task = /test-results[\\/]([^\\/]+)/.exec(file)?.[1];
  return output.some((line) => line.endsWith(`:${task} UP-TO-DATE`));
}

function saysNone(output: string[]): boolean {
  const tasks = output.filter((line) => /^> Task \S*:(test|\w+Test)( |$)/.test(line));
  return tasks.length > 0 && tasks.every((line) => / (NO-SOURCE|SKIPPED|FAILED)$/.test(line));
}
