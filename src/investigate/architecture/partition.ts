// Divides source files into packages: few enough to take in at a glance, and along the project's own lines.
import { manifestFolderOf } from '../../graph/packages.ts';
import { at, compareText, groupBy, sumOf } from '../../model/collections.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import type { Catalog, IndexedFile } from '../../store/catalog.ts';

export interface Package {
  folder: string;
  /** False when the folder's subfolders are packages of their own. */
  includesSubfolders: boolean;
  files: IndexedFile[];
  lines: number;
}

/** Up to this many, any folder is divided further. */
const GLANCE = 12;
/** A folder with more than this share of the code is divided, however many packages that makes. */
const LARGEST_SHARE = 0.4;
/** A package with a manifest of its own and no more files than this is never divided. */
const SMALL_MEMBER = 50;
const SIDE_FOLDER = /(^|\/)_?(examples?|samples?|demos?|bench(es|marks?)?|docs?|website|fixtures|templates)(\/|$)/i;
/** Right under a source root, a folder such as `benchmark` is a module like any other. */
const SOURCE_MODULE = /(^|\/)src\/(bench(mark)?|docs?|sample|templates)(?=\/|$)/;
/** From here on, folders spell a JVM package such as `com.example.demo`. */
const PACKAGE_FOLDERS = /(^|\/)(src\/\w+\/(java|kotlin|scala)|com|org)\/.*/;

/** Whether the path lies in a folder that illustrates or measures the code in `scope` and is not part of it. */
export function isAside(path: string, scope: string): boolean {
  return SIDE_FOLDER.test(path.replace(PACKAGE_FOLDERS, '').slice(scope.length).replace(SOURCE_MODULE, ''));
}

/** The largest first, and examples last. */
export function partition(catalog: Catalog, files: IndexedFile[], scope: string): Package[] {
  if (files.length === 0) return [];
  const whole = packageOf(scope, true, files);
  const [open, done] = [[whole], [] as Package[]];
  for (let next = open.pop(); next; next = open.pop()) {
    const parts = divide(next);
    const manifests = new Set(next.files.map(({ path }) => manifestFolderOf(catalog, path)));
    const [manifest = ''] = manifests;
    const isInMember = manifests.size === 1 && manifest.length > scope.length;
    const isDominant = next.lines > whole.lines * LARGEST_SHARE;
    const hasRoom = open.length + done.length + parts.length <= GLANCE;
    const isWanted = isInMember
      ? isDominant && next.files.length > SMALL_MEMBER
      : isDominant || (!isAside(next.folder, scope) && (manifests.size > 1 || hasRoom));
    if (parts.length > 1 && isWanted) open.push(...parts);
    else if (isInMember && isWithin(manifest, next.folder)) done.push({ ...next, folder: manifest });
    // A Java project's `src` is better known by the one package that it holds.
    else done.push(!isInMember && PACKAGE_FOLDERS.test(`${forkOf(next)}/`) ? { ...next, folder: forkOf(next) } : next);
    open.sort((a, b) => a.lines - b.lines);
  }
  const rank = ({ folder }: Package): number => Number(isAside(folder, scope));
  return done.sort((a, b) => rank(a) - rank(b) || b.lines - a.lines || compareText(a.folder, b.folder));
}

function packageOf(folder: string, includesSubfolders: boolean, files: IndexedFile[]): Package {
  return { folder, includesSubfolders, files, lines: sumOf(files, ({ lines }) => lines) };
}

/** The first folder where the files part ways. */
function forkOf({ files }: Package): string {
  return ancestorsOf(at(files, 0).path).find((each) => files.every(({ path }) => isWithin(path, each))) ?? '';
}

/** At the fork: one part for each subfolder, and one for its own files. */
function divide(whole: Package): Package[] {
  const { files } = whole;
  const fork = forkOf(whole);
  const folderOf = ({ path }: IndexedFile): string => {
    const end = path.indexOf('/', fork.length + 1);
    return end < 0 ? fork : path.slice(0, end);
  };
  return [...groupBy(files, folderOf)].map(([folder, inIt]) => packageOf(folder, folder !== fork, inIt));
}
