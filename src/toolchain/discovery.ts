// Finds the project's packages. A manifest is read only when its folder is asked about.
import { compareText, getOrAdd, uniqueBy } from '../model/collections.ts';
import { ancestorsOf, baseName, directoryOf, isWithin } from '../model/paths.ts';
import { ciRuns } from './ci.ts';
import type { Ecosystem, Package, Recipe } from './ecosystem.ts';
import { Folder, type ProjectFiles } from './folder.ts';
import { isAuxiliary, looksLikeTest } from './patterns.ts';
import { ECOSYSTEMS } from './registry.ts';

export interface FoundPackage extends Package {
  ecosystem: Ecosystem;
  folder: Folder;
  /** A project path; empty for a project with no manifest. */
  manifest: string;
}

const TESTS = /((^|[/_-])([Tt]ests?|[Ss]pecs?|e2e)|[a-z.]Tests?)(\/|$)/;

const MANIFEST_NAMES = new Set(ECOSYSTEMS.flatMap(({ manifests }) => manifests));
const manifestFolders = new WeakMap<readonly string[], string[]>();

export class Discovery {
  readonly root: Folder;
  private readonly described = new Map<string, FoundPackage[]>();

  constructor(project: ProjectFiles) {
    this.root = new Folder(project);
  }

  /** Shallowest first. */
  get directories(): string[] {
    const { paths } = this.root.project;
    const known = manifestFolders.get(paths) ?? foldersWithManifests(paths);
    manifestFolders.set(paths, known);
    return known;
  }

  packagesAt(directory: string): FoundPackage[] {
    return getOrAdd(this.described, directory, () => {
      const folder = this.root.at(directory);
      const all = ECOSYSTEMS.flatMap((ecosystem) => {
        const bare = ecosystem.worksBare && directory === '' && this.directories.length === 0;
        const manifest = manifestIn(folder, ecosystem) ?? (bare ? '' : undefined);
        const found = manifest === undefined ? undefined : ecosystem.describe(folder, manifest);
        return found ? [{ ...found, ecosystem, folder, manifest: manifest ? folder.path(manifest) : '' }] : [];
      });
      return all.length > 1
        ? all.filter((found) => !isSecondBuild(found, all) && found === amongRivals(found, all))
        : all;
    });
  }

  /** The folder itself if it holds packages, and otherwise that of the package which owns the path. */
  scopeOf(path: string): string {
    if (this.directories.some((directory) => isWithin(directory, path))) return path;
    return ancestorsOf(path).find((directory) => this.packagesAt(directory).length > 0) ?? '';
  }

  /** The packages in and below `scope` that belong to it, parents first. Lazy, so a caller may stop early. */
  *packagesWithin(scope: string): Generator<FoundPackage> {
    const accepted = new Map([[scope, this.packagesAt(scope)]]);
    yield* this.packagesAt(scope);
    for (const directory of this.directories) {
      if (directory === scope || !isWithin(directory, scope)) continue;
      const above = ancestorsOf(directory).flatMap((each) => accepted.get(each) ?? []);
      const route = this.root.at(scope).routeTo(directory);
      const folder = this.root.at(directory);
      const wanted = ECOSYSTEMS.filter((ecosystem) => {
        const parents = above.filter((each) => each.ecosystem === ecosystem);
        if (parents.some((parent) => isMember(parent, directory))) return true;
        if (isAuxiliary(route) || (TESTS.test(route) && !mayBeTests(ecosystem, above))) return false;
        return manifestIn(folder, ecosystem) !== undefined && !parents.some((parent) => this.isWorkspace(parent));
      });
      if (wanted.length === 0) continue;
      const found = this.packagesAt(directory).filter(
        (each) =>
          wanted.includes(each.ecosystem) &&
          (above.some((parent) => isMember(parent, directory)) || !isSecondBuild(each, above)),
      );
      accepted.set(directory, found);
      yield* found;
    }
  }

  private isWorkspace(found: FoundPackage): boolean {
    return found.hasMember !== undefined && this.directories.some((directory) => isMember(found, directory));
  }
}

/** A manifest with no scripts and none of its own kind of source, but others', only packages another's code. */
function isSecondBuild({ ecosystem: { sources }, folder, recipes }: FoundPackage, others: FoundPackage[]): boolean {
  if (!sources || recipes.some(({ script }) => script !== undefined)) return false;
  if (!others.some(({ ecosystem }) => ecosystem.sources && ecosystem.sources !== sources)) return false;
  const holds = (pattern: RegExp | undefined): boolean => pattern !== undefined && folder.files(pattern).length > 0;
  return !holds(sources) && ECOSYSTEMS.some((ecosystem) => holds(ecosystem.sources));
}

/** Of several builds for the same sources, such as Maven's and Gradle's, the one that CI keeps working. */
function amongRivals(found: FoundPackage, all: FoundPackage[]): FoundPackage | undefined {
  const { sources } = found.ecosystem;
  const rivals = all.filter(({ ecosystem }) => ecosystem.sources === sources);
  if (!sources || rivals.length === 1) return found;
  const withTests = rivals.filter((rival) => rival.recipes.some((recipe) => offersTests(rival, recipe)));
  return withTests.find(({ folder, ecosystem }) => ciRuns(folder, ecosystem.testedBy)) ?? withTests[0] ?? rivals[0];
}

/** In the tests of another ecosystem's package, even a test project is a fixture. */
function mayBeTests(ecosystem: Ecosystem, above: FoundPackage[]): boolean {
  const owners = above.filter(
    (each) => each.ecosystem.sources && each.recipes.some((recipe) => offersTests(each, recipe)),
  );
  return (
    ecosystem.testsArePackages === true && (owners.length === 0 || owners.some((each) => each.ecosystem === ecosystem))
  );
}

/** Whether it is a test command, and anything shows that there are tests for it to run. */
export function offersTests({ folder, ecosystem }: FoundPackage, { task, script, doubtful }: Recipe): boolean {
  if (task !== 'test' || doubtful !== undefined) return task === 'test' && !doubtful;
  const sources = script === undefined && ecosystem.sources ? folder.files(ecosystem.sources) : [];
  return sources.length === 0 || sources.some(looksLikeTest);
}

export function isMember({ folder, hasMember }: FoundPackage, directory: string): boolean {
  const below = directory !== folder.directory && isWithin(directory, folder.directory);
  return below && hasMember?.(folder.routeTo(directory)) === true;
}

function manifestIn(folder: Folder, { manifests }: Ecosystem): string | undefined {
  for (const name of manifests) {
    const found = name.startsWith('*') ? folder.matching(new RegExp(`.\\${name.slice(1)}$`))[0] : folder.first(name);
    if (found) return found;
  }
  return undefined;
}

function foldersWithManifests(paths: readonly string[]): string[] {
  const manifests = paths.filter((path) => {
    const name = baseName(path);
    return MANIFEST_NAMES.has(name) || MANIFEST_NAMES.has(`*${name.slice(name.lastIndexOf('.'))}`);
  });
  const depth = (directory: string): number => ancestorsOf(directory).length;
  return uniqueBy(manifests.map(directoryOf), String).sort((a, b) => depth(a) - depth(b) || compareText(a, b));
}
