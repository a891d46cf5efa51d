import { XMLValidator } from 'fast-xml-parser';
import { joinPath } from '../../model/paths.ts';
import { type Ecosystem, type Package, type Recipe, type Selection, sharing } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { captures, malformed } from '../manifest.ts';
import { chosenTests, JVM_SOURCES, wrapperLack } from './jvm.ts';

const PLUGIN_GOALS: { plugin: string; tool: string; task: Recipe['task']; goal: string }[] = [
  { plugin: 'maven-checkstyle-plugin', tool: 'checkstyle', task: 'lint', goal: 'checkstyle:check' },
  { plugin: 'maven-pmd-plugin', tool: 'pmd', task: 'lint', goal: 'pmd:check' },
  { plugin: 'spotless-maven-plugin', tool: 'spotless', task: 'format', goal: 'spotless:check' },
  { plugin: 'spotless-maven-plugin', tool: 'spotless', task: 'format:fix', goal: 'spotless:apply' },
];

export const maven: Ecosystem = {
  name: 'maven',
  manifests: ['pom.xml'],
  sources: JVM_SOURCES,
  testedBy: /\bmvnw?(\.cmd)? /,
  uninstalled: /^\[(ERROR|FATAL)\].* in offline mode/,
  describe(folder): Package {
    const validity = XMLValidator.validate(folder.text('pom.xml'));
    if (validity !== true) throw malformed(folder.path('pom.xml'), `${validity.err.msg} (line ${validity.err.line})`);
    // A module is built from the top, since it may need its siblings.
    const root = folder.upwards.findLast((each) => modulesOf(each).includes(folder.directory)) ?? folder;
    const wrapper = root.upwards.find((each) => each.has('mvnw'));
    const program = wrapper ? `./${root.routeTo(wrapper.path('mvnw'))}` : 'mvn';
    const module = root === folder ? [] : ['-pl', `./${root.routeTo(folder.directory)}`];
    const mvn = (goal: string): string[] => [program, '-B', goal, ...module];
    const phase = (name: string): string[] => [...mvn(name), ...(module.length > 0 ? ['-am'] : [])];
    const hasMember = (directory: string): boolean => modulesOf(folder).includes(folder.path(directory));
    const poms = root.text('pom.xml') + folder.text('pom.xml');
    const reports = (): string[] =>
      [root.directory, ...modulesOf(root)].map((each) => joinPath(each, 'target/surefire-reports'));
    const common: Partial<Recipe> = {
      cwd: root.directory,
      offline: ['--offline'],
      covers: hasMember,
      lacks: () =>
        wrapper && wrapperLack(wrapper, 'mvnw', '.mvn/wrapper/maven-wrapper.properties', process.env.MAVEN_USER_HOME),
    };
    return {
      toolchain: 'maven',
      hasMember,
      recipes: sharing(common, [
        { task: 'test', command: phase('test'), select: selectTests, report: { folders: reports, saysNone } },
        { task: 'build', command: [...phase('package'), '-DskipTests'] },
        { task: 'typecheck', command: phase('test-compile') },
        ...PLUGIN_GOALS.filter(({ plugin }) => poms.includes(plugin)).map(({ task, tool, goal }) => ({
          task,
          tool,
          command: mvn(goal),
        })),
      ]),
    };
  },
};

function saysNone(output: string[]): boolean {
  return output.some((line) => line.includes('BUILD SUCCESS')) && !output.some((line) => /Tests run: [1-9]/.test(line));
}

/** Project paths, at any depth. */
function modulesOf(folder: Folder): string[] {
  const pom = folder.text('pom.xml').replace(/<!--.*?-->/gs, '');
  return captures(pom, /<(?:module|subproject)>\s*([^<]+?)\s*</g)
    .map((path) => joinPath(path.replace(/[^/]*\.xml$/, '')))
    .filter((path) => path !== '' && !path.startsWith('..'))
    .flatMap((path) => [folder.path(path), ...modulesOf(folder.at(path))]);
}

function selectTests(selection: Selection): string[] | undefined {
  const tests = chosenTests(selection)?.map(({ owner, method }) => (method ? `${owner}#${method}` : owner));
  // Modules that hold none of these tests must not fail. Old versions of Surefire use the second name.
  return tests && [`-Dtest=${tests.join(',')}`, '-Dsurefire.failIfNoSpecifiedTests=false', '-DfailIfNoTests=false'];
}
