// Which of several classes with one qualified name a file is compiled against.
import { best } from '../../../model/collections.ts';
import type { Entity, LinkedFile, ProjectView } from '../../../model/linking.ts';
import { ancestorsOf, baseName, directoryOf, joinPath, sharedDepth } from '../../../model/paths.ts';

const POM = 'pom.xml';
const GRADLE_FILES = ['build.gradle', 'build.gradle.kts'];
export const BUILD_FILES = [POM, ...GRADLE_FILES];

export const TEST_ROOT = /(^|\/)src\/(test|\w+Test|it)\/java$/;
const MAIN_ROOT = /(^|\/)src\/main\/java$/;
const POM_NOISE = /<!--[\s\S]*?-->|<(parent|dependencyManagement|build|reporting|exclusions)>[\s\S]*?<\/\1>/g;
const POM_DEPENDENCY = /<dependency>[\s\S]*?<\/dependency>/g;
const ARTIFACT = /<artifactId>\s*([^<\s]+)/;
const GRADLE_DEPENDENCY =
  /^(?!\s*\/\/).*?(?:\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"']+)["']|\bprojects\.([\w.]+))/gm;

interface BuildModule {
  /** How others name it: an artifact id, or a Gradle project's folder. */
  name: string;
  /** Artifact ids, or Gradle project paths written with slashes. */
  dependencies: string[];
}

/** A file, and its package. */
type Placed = Pick<LinkedFile, 'path' | 'sharedScope'>;

/** The folder that holds the file's package folders. */
export function sourceRootOf({ path, sharedScope = '' }: Placed): string {
  const directory = directoryOf(path);
  const folders = sharedScope.replaceAll('.', '/');
  if (folders === '' || !`/${directory}`.endsWith(`/${folders}`)) return directory;
  return directory.slice(0, Math.max(0, directory.length - folders.length - 1));
}

/** The candidates that `from` would get. More than one is a tie. */
export function visibleFrom(project: ProjectView, from: LinkedFile, candidates: readonly Entity[]): readonly Entity[] {
  const root = sourceRootOf(from);
  const reachable = MAIN_ROOT.test(root)
    ? candidates.filter(({ file }) => !TEST_ROOT.test(sourceRootOf(file)))
    : candidates;
  if (reachable.length < 2) return reachable;
  const beside = reachable.filter(({ file }) => sourceRootOf(file) === root);
  if (beside.length > 0) return best(beside, ({ file }) => sharedDepth(file.path, from.path));
  if (moduleOf(project, from) === undefined) return best(reachable, ({ file }) => sharedDepth(file.path, from.path));
  const nearest = best(reachable, ({ file }) => -distance(project, from, file));
  if (nearest.some(({ file }) => !isOnClassPath(project, from, file))) return nearest;
  return best(nearest, ({ file }) => Number(MAIN_ROOT.test(sourceRootOf(file))));
}

/** False when the build files show no way from one file's module to the other's. */
export function isOnClassPath(project: ProjectView, from: Placed, to: Placed): boolean {
  return directoryOf(from.path) === directoryOf(to.path) || Number.isFinite(distance(project, from, to));
}

function distance(project: ProjectView, from: Placed, to: Placed): number {
  const [start, end] = [moduleOf(project, from), moduleOf(project, to)];
  if (start === end) return 0;
  const steps = start === undefined || end === undefined ? undefined : dependenciesOf(project, start).get(end);
  return steps ?? Number.POSITIVE_INFINITY;
}

export function moduleOf(project: ProjectView, file: Placed): string | undefined {
  const root = sourceRootOf(file);
  return project.remember(`java module of ${root}`, () =>
    [root, ...ancestorsOf(root)].find((directory) =>
      BUILD_FILES.some((name) => project.hasFile(joinPath(directory, name))),
    ),
  );
}

/** The folders of the modules that one depends on, with the number of steps to each. */
function dependenciesOf(project: ProjectView, start: string): ReadonlyMap<string, number> {
  return project.remember(`java dependencies of ${start}`, () => {
    const steps = new Map([[start, 0]]);
    for (const [directory, count] of steps) {
      for (const name of readModule(project, directory).dependencies) {
        const next = moduleNamed(project, name, directory);
        if (next !== undefined && !steps.has(next)) steps.set(next, count + 1);
      }
    }
    return steps;
  });
}

/** A repository may hold several builds, so the module that is fewest folders away wins. */
function moduleNamed(project: ProjectView, name: string, from: string): string | undefined {
  const namesakes = project.remember(`java module named ${name}`, () => {
    const directories = new Set(BUILD_FILES.flatMap((file) => project.filesNamed(file)).map(directoryOf));
    return [...directories].filter((directory) =>
      name.startsWith('/') ? looseName(`/${directory}`).endsWith(name) : readModule(project, directory).name === name,
    );
  });
  const nearest = best(namesakes, (each) => 2 * sharedDepth(`${each}/`, `${from}/`) - each.split('/').length);
  return nearest.length === 1 ? nearest[0] : undefined;
}

/** Gradle's accessors spell the project `my-lib` as `myLib`. */
function looseName(path: string): string {
  return path.replace(/[-_]/g, '').toLowerCase();
}

function readModule(project: ProjectView, directory: string): BuildModule {
  return project.remember(`java build of ${directory}`, () => {
    const pomIn = (folder: string): string => project.readText(joinPath(folder, POM))?.replace(POM_NOISE, '') ?? '';
    const pom = pomIn(directory);
    // A Maven module inherits the dependencies of its parents, which by convention lie above it.
    const declared = (pom === '' ? '' : pom + ancestorsOf(directory).map(pomIn).join('')).match(POM_DEPENDENCY) ?? [];
    const script = GRADLE_FILES.map((name) => project.readText(joinPath(directory, name)) ?? '').join('\n');
    const projects = [...script.matchAll(GRADLE_DEPENDENCY)].map(([, path, accessor]) =>
      looseName(`/${path?.replace(/^:/, '').replaceAll(':', '/') ?? accessor?.replaceAll('.', '/')}`),
    );
    return {
      name: ARTIFACT.exec(pom.replace(POM_DEPENDENCY, ''))?.[1] ?? baseName(directory),
      dependencies: [...declared.flatMap((dependency) => ARTIFACT.exec(dependency)?.[1] ?? []), ...projects],
    };
  });
}
