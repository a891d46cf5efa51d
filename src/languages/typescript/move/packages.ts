// Between the packages of a workspace, code is imported through a package's entry and not by a path into it.
import type { ProjectView } from '../../../model/linking.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';
import { findPackageEntry } from '../resolve/package-entry.ts';
import { dependencyOn, packagesAbove, splitSpecifier } from '../resolve/workspace.ts';
import { moduleAt } from './module.ts';
import { boundaryBetween, isRelative, locate } from './specifiers.ts';

/** The package's name and its entry file, if `target` is in another package than `from`. */
export function doorTo(
  project: ProjectView,
  from: string,
  target: string,
): { name: string; entry: string } | undefined {
  const there = boundaryBetween(project, from, target);
  const entry = there && findPackageEntry(project, there.directory, '.');
  return entry !== undefined && there && locate(project, there.name, from) === entry
    ? { name: there.name, entry }
    : undefined;
}

/** The files that an import of `name` from `path` may pass through under that name, `path` first. */
function behind(project: ProjectView, path: string, name: string): Set<string> {
  const files = new Set([path]);
  for (const file of files) {
    const module = moduleAt(project, file);
    const isStarred = name !== 'default' && !module.exports().has(name);
    for (const link of module.links.filter(({ kind }) => kind === 'export')) {
      const passes = link.entries.some(({ given, taken }) =>
        taken === '*' ? isStarred : given === name && taken === name,
      );
      const next = passes ? module.targetOf(link) : undefined;
      if (next !== undefined) files.add(next);
    }
  }
  return files;
}

/** Whether importing `name` from `path` gives the export of that name that `target` has, or is about to have. */
export function offers(project: ProjectView, path: string, name: string, target: string): boolean {
  return behind(project, path, name).has(target);
}

/** The file that declares what `path` exports as `name`, or else `path`. */
export function originOf(project: ProjectView, path: string, name: string): string {
  const files = name === '*' ? [] : [...behind(project, path, name)];
  return files.find((file) => moduleAt(project, file).exports().get(name) !== undefined) ?? path;
}

/** Leaves a step if a file comes to import a package of the workspace that its own does not list. */
export function checkDependency({ after, leave }: MoveContext, from: string, specifier: string, target: string): void {
  const there = boundaryBetween(after, from, target);
  const [home] = packagesAbove(after, directoryOf(from));
  const isByName = !isRelative(specifier) && splitSpecifier(specifier).name === there?.name;
  if (there && home && isByName && !dependencyOn(after, there.name, directoryOf(from)))
    leave(`Add ${there.name} to the dependencies in ${joinPath(home.directory, 'package.json')}.`);
}
