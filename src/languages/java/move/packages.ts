// The package that a file has, and the one that a folder gives to a file that is put in it.
import { refusal } from '../../../model/edit-plan.ts';
import type { ProjectView } from '../../../model/linking.ts';
import { ancestorsOf, baseName, directoryOf, isWithin } from '../../../model/paths.ts';
import { renaming } from '../renaming.ts';
import { sourceRootOf } from '../rules/build-modules.ts';

const CLAUSE =
  /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|\bpackage\s+([\p{L}\p{M}\p{N}_$.\s]+);|(?<![\w.])(?:import|class|interface|enum|record)\s/gu;
const USUAL_ROOT = /^(.*\/)?src\/\w+\/java(?=\/|$)/;

export const MODULE_INFO = 'module-info.java';

/** Empty for the unnamed package. */
export function packageOf(project: ProjectView, path: string): string {
  return project.remember(`java package of ${path}`, () => {
    for (const [token, name] of (project.readText(path) ?? '').matchAll(CLAUSE))
      if (/^\w/.test(token)) return name?.replace(/\s/g, '') ?? '';
    return '';
  });
}

export function rootOf(project: ProjectView, path: string): string {
  return sourceRootOf({ path, sharedScope: packageOf(project, path) });
}

/** `stays` tells the files that do not move. */
export function packageFor(project: ProjectView, from: string, to: string, stays: (path: string) => boolean): string {
  const directory = directoryOf(to);
  const old = packageOf(project, from);
  if (directory === directoryOf(from)) return old;
  const residentIn = (folder: string): string | undefined =>
    project.filesIn(folder).find((path) => path.endsWith('.java') && baseName(path) !== MODULE_INFO && stays(path));
  const resident = residentIn(directory);
  if (resident !== undefined) return packageOf(project, resident);
  const endsInPackage = (folder: string): boolean =>
    old === '' || `/${folder}`.endsWith(`/${old.replaceAll('.', '/')}`);
  // A file that is not in its package's folder has no reason to follow one.
  if (!endsInPackage(directoryOf(from))) return old;
  const ownRoot = rootOf(project, from);
  const neighbour = ancestorsOf(directory).flatMap((folder) => residentIn(folder) ?? [])[0];
  const root =
    USUAL_ROOT.exec(directory)?.[0] ??
    (isWithin(directory, ownRoot) ? ownRoot : neighbour === undefined ? undefined : rootOf(project, neighbour));
  if (root === undefined && endsInPackage(directory)) return old;
  if (root === undefined)
    throw refusal(
      'not_importable',
      `${directory || 'The root'} is in no source folder, so the package of ${to} is unknown. The source folder of ${from} is ${ownRoot}.`,
    );
  const segments = directory
    .slice(root.length)
    .split('/')
    .filter((each) => each !== '');
  const invalid = segments.find((each) => !renaming.identifier.test(each) || renaming.keywords.has(each));
  if (invalid !== undefined) throw refusal('not_importable', `A Java package cannot be called \`${invalid}\`.`);
  return segments.join('.');
}
