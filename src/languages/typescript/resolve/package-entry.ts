// From a package's subpath to its source, although the manifest usually names build output.
import { isRecord } from '../../../model/collections.ts';
import type { ProjectView } from '../../../model/linking.ts';
import { isWithin, joinPath } from '../../../model/paths.ts';
import { bestPattern, fillStar, findFile, findIndex } from './files.ts';
import { type JsonObject, stringsIn } from './json.ts';
import { readTsconfig } from './tsconfig.ts';
import { packageAt } from './workspace.ts';

const ENTRY_FIELDS = ['source', 'types', 'typings', 'module', 'main'];
const CONDITIONS = [/source|^src$|^development$/, /^(?:types|import|node|module|default)$/, /^require$/];
const SOURCE_FOLDERS = ['src', 'source'];
const OUTPUT_FOLDER = /^(?:(?:dist|build|out|lib|types|typings|dts|esm?\d*|cjs|commonjs|umd|mjs)(?:[-.][\w.-]+)?\/)+/;
const OUTPUT_EXTENSION = /(?:\.(?:esm?|cjs|umd|min|module|modern))*\.(?:d\.[cm]?ts|[cm]?jsx?)$/;

/** Every target under an `exports` or `imports` entry, the likeliest to lead to source first. */
function targetsOf(entry: unknown): string[] {
  if (Array.isArray(entry)) return entry.flatMap(targetsOf);
  if (!isRecord(entry)) return stringsIn(entry);
  const rank = (condition: string): number => {
    const position = CONDITIONS.findIndex((pattern) => pattern.test(condition));
    return position < 0 ? CONDITIONS.length : position;
  };
  return Object.keys(entry)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((condition) => targetsOf(entry[condition]));
}

/** The targets that an `exports` or `imports` map gives for a key. */
export function mappedTargets(map: JsonObject, key: string): string[] {
  const match = bestPattern(Object.keys(map), key);
  return match ? targetsOf(map[match.pattern]).map((target) => fillStar(target, match.star)) : [];
}

function entryTargets(manifest: JsonObject, subpath: string): string[] {
  const { exports } = manifest;
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'));
  const mapped = mappedTargets(hasSubpaths ? exports : { '.': exports }, subpath);
  return subpath === '.' ? [...mapped, ...ENTRY_FIELDS.flatMap((field) => stringsIn(manifest[field]))] : mapped;
}

/** `subpath` is `.` or starts with `./`. */
export function findPackageEntry(project: ProjectView, directory: string, subpath: string): string | undefined {
  const inSource = (): string | undefined => findInSourceFolder(project, directory, subpath);
  for (const target of entryTargets(packageAt(project, directory)?.manifest ?? {}, subpath)) {
    // A bundle is named after the package, not after the file that it starts from.
    const found =
      findSource(project, directory, target) ?? (OUTPUT_FOLDER.test(joinPath(target)) ? inSource() : undefined);
    if (found !== undefined) return found;
  }
  return findSource(project, directory, subpath) ?? inSource();
}

/** The file at `target` in a package, or the source that it is built from. */
export function findSource(project: ProjectView, directory: string, target: string): string | undefined {
  const path = joinPath(directory, target);
  const relative = joinPath(target).replace(OUTPUT_EXTENSION, '');
  const rest = relative.replace(OUTPUT_FOLDER, '');
  const built = findByConfig(project, directory, joinPath(directory, relative));
  const mapped = built ?? (rest === relative ? undefined : findInSourceFolder(project, directory, rest));
  const stem = path.replace(/\.d\.[cm]?ts$/, '');
  const direct = mapped ?? findModule(project, stem) ?? findFile(project, path);
  return direct ?? (rest === relative || rest === '' ? undefined : findModule(project, joinPath(directory, rest)));
}

function findModule(project: ProjectView, path: string): string | undefined {
  return findFile(project, path) ?? findIndex(project, path);
}

function findInSourceFolder(project: ProjectView, directory: string, rest: string): string | undefined {
  for (const folder of SOURCE_FOLDERS) {
    const found = findModule(project, joinPath(directory, folder, rest));
    if (found !== undefined) return found;
  }
  return undefined;
}

function findByConfig(project: ProjectView, directory: string, stem: string): string | undefined {
  for (const name of ['tsconfig.build.json', 'tsconfig.json']) {
    const config = readTsconfig(project, joinPath(directory, name));
    const output = config?.outputDirs.find((each) => each !== directory && isWithin(stem, each));
    if (!config || output === undefined) continue;
    const rest = `.${stem.slice(output.length)}`;
    const { rootDir } = config;
    const found =
      rootDir === undefined
        ? findInSourceFolder(project, directory, rest)
        : findModule(project, joinPath(rootDir, rest));
    if (found !== undefined) return found;
  }
  return undefined;
}
