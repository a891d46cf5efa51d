// From a file to the specifier that names it. Candidates are tried against the resolver, so each is known to work.
import { posix } from 'node:path';
import { isRecord } from '../../../model/collections.ts';
import type { ProjectView } from '../../../model/linking.ts';
import { directoryOf, joinPath } from '../../../model/paths.ts';
import { bestPattern, fillStar, findFile, isSourcePath } from '../resolve/files.ts';
import { stringsIn } from '../resolve/json.ts';
import { findPackageEntry, mappedTargets } from '../resolve/package-entry.ts';
import { resolveSpecifier } from '../resolve/specifier.ts';
import { tsconfigFor } from '../resolve/tsconfig.ts';
import { type Package, packagesAbove, splitSpecifier } from '../resolve/workspace.ts';

const SCRIPT_ENDING = /(?:\.d)?\.([cm]?)[jt]sx?$/;

export function isRelative(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** The project file that a specifier names, be it code or an asset. */
export function locate(project: ProjectView, written: string, from: string): string | undefined {
  const found = resolveSpecifier(project, written, from);
  if (found.kind === 'file') return found.path;
  const specifier = written.replace(/\?.*/, '');
  if (isRelative(specifier)) return findFile(project, joinPath(directoryOf(from), specifier));
  const paths = tsconfigFor(project, directoryOf(from))?.paths;
  const match = paths && bestPattern(paths.keys(), specifier);
  const targets = match ? (paths.get(match.pattern) ?? []).map((target) => joinPath(fillStar(target, match.star))) : [];
  return targets.find((path) => project.hasFile(path));
}

export function relativePath(from: string, target: string): string {
  const path = posix.relative(`/${directoryOf(from)}`, `/${target}`);
  return isRelative(path) ? path : `./${path}`;
}

/** The ways to spell a path, the one most like `model` first. */
function spellingsOf(path: string, model: string): string[] {
  const ending = SCRIPT_ENDING.exec(path);
  if (!ending) return path.endsWith('.json') && !model.endsWith('.json') ? [path.slice(0, -5), path] : [path];
  const stem = path.slice(0, ending.index);
  const built = /\.[cm]?tsx?$/.test(path) ? `${stem}.${ending[1]}js` : path;
  const folder = /\/index$/.test(model) ? [] : [stem.replace(/(?:^|\/)index$/, '')];
  if (/\.[cm]?tsx?$/.test(model)) return [path, built, stem];
  return /\.[cm]?jsx?$/.test(model) || ending[1] ? [built, path, ...folder, stem] : [...folder, stem, built, path];
}

function tailsOf(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, index) => parts.slice(index).join('/')).reverse();
}

/** The named package that holds `target`, if `from` is outside it. */
export function boundaryBetween(
  project: ProjectView,
  from: string,
  target: string,
): (Package & { name: string }) | undefined {
  const [home, there] = [from, target].map((path) => packagesAbove(project, directoryOf(path))[0]);
  const name = there?.manifest.name;
  return there && home?.directory !== there.directory && typeof name === 'string' ? { ...there, name } : undefined;
}

/** Whether a specifier is a relative path into another package. A file that has one may be given another. */
export function reachesIn(project: ProjectView, from: string, specifier: string): boolean {
  const target = isRelative(specifier) ? locate(project, specifier, from) : undefined;
  return target !== undefined && boundaryBetween(project, from, target) !== undefined;
}

/** The resolver finds the source behind any subpath. At run time only those work that the package really has. */
function isServed(project: ProjectView, { directory, manifest }: Package, subpath: string, target: string): boolean {
  if (subpath === '.') return true;
  const { exports, main, module } = manifest;
  if (exports !== undefined) return isRecord(exports) && mappedTargets(exports, subpath).length > 0;
  const isBuilt = stringsIn(main ?? module).some((each) => findFile(project, joinPath(directory, each)) === undefined);
  return !isBuilt && target.startsWith(joinPath(directory, subpath.replace(SCRIPT_ENDING, '')));
}

/** For a candidate that starts with the name of the target's package. Any other passes. */
function isProper(project: ProjectView, from: string, target: string, candidate: string, model: string): boolean {
  const [holder] = packagesAbove(project, directoryOf(target));
  const [wanted, old] = [splitSpecifier(candidate), splitSpecifier(model)];
  if (!holder || wanted.name !== holder.manifest.name) return true;
  const isLikeModel = wanted.name === old.name && old.subpath !== '.';
  if (isLikeModel && holder.manifest.exports === undefined) return true;
  // Within a package, its own name is only for the files that already use it.
  const mayUseName = isLikeModel || boundaryBetween(project, from, target) !== undefined;
  return mayUseName && isServed(project, holder, wanted.subpath, target);
}

/**
 * How `from` should name `target`, in the manner of `written`. Undefined when only a relative path into
 * another package would do, unless `mayCross`.
 */
export function specifierFor(
  project: ProjectView,
  from: string,
  target: string,
  written: string,
  mayCross = false,
): string | undefined {
  const [, model = '', query = ''] = /^([^?]*)(.*)$/.exec(written) ?? [];
  const spellings = spellingsOf(target, model);
  const there = boundaryBetween(project, from, target);
  const aliases = [...(tsconfigFor(project, directoryOf(from))?.paths.keys() ?? [])];
  const parts = model.split('/');
  const prefixes = [
    ...(isRelative(model)
      ? []
      : [...parts.map((_, index) => `${parts.slice(0, parts.length - index).join('/')}/`), '']),
    ...aliases.filter((alias) => alias.endsWith('*')).map((alias) => alias.slice(0, -1)),
    ...(there ? [`${there.name}/`] : []),
  ];
  const bare = [
    ...prefixes.flatMap((prefix) => spellings.flatMap(tailsOf).map((tail) => prefix + tail)),
    ...aliases.filter((alias) => !alias.includes('*')),
    ...(there ? [there.name] : []),
  ].filter((candidate) => bestPattern(aliases, candidate) || isProper(project, from, target, candidate, model));
  const relative = spellings.map((path) => relativePath(from, path)).filter((path) => !/^[./]*$/.test(path));
  const candidates = there && !mayCross ? bare : isRelative(model) ? relative : [...bare, ...relative];
  const found = candidates.find((candidate) => locate(project, candidate, from) === target);
  return found && found + query;
}

/** Whether code outside the project may import the file, as its package's manifest offers it. */
export function isPackageEntry(project: ProjectView, path: string): boolean {
  const [holder] = packagesAbove(project, directoryOf(path));
  if (!holder || !isSourcePath(path)) return false;
  const { exports, main, module, types, private: isPrivate } = holder.manifest;
  if (isPrivate === true || (exports ?? main ?? module ?? types) === undefined) return false;
  const listed =
    exports && typeof exports === 'object' ? Object.keys(exports).filter((key) => key.startsWith('./')) : [];
  const tails = spellingsOf(path, '')
    .flatMap(tailsOf)
    .map((tail) => `./${tail}`);
  const subpaths = [
    ...listed,
    ...(listed.some((key) => key.includes('*')) ? tails.filter((tail) => !tail.includes('internal/')) : []),
  ];
  return ['.', ...subpaths].some((subpath) => findPackageEntry(project, holder.directory, subpath) === path);
}

/** Every string in a file that could be a specifier, found without parsing. */
export function quotedIn(project: ProjectView, path: string): string[] {
  const quoted = /(?:\b(?:from|import|module)|\(|path=|\*\/)\s*(['"`])(.+?)\1/g;
  return Array.from(project.readText(path)?.matchAll(quoted) ?? [], (match) => match[2] ?? '');
}
