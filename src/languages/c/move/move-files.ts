// Keeps `#include` lines leading to the same files, and lists the build files that name a moved one.
import { uniqueBy } from '../../../model/collections.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { ancestorsOf, baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { listingsIn, names, placeOf, takes } from './build-files.ts';
import { closed, IncludeGraph, relativePath, searchRootOf } from './include-graph.ts';
import type { Include } from './unit.ts';

type Moves = ReadonlyMap<string, string>;

/** Files that go through the preprocessor, but are not parsed as C. */
const ALSO_INCLUDES = /\.(inc|def|in|S|m|mm|cuh?|y|yy|l|ll|rc|i|ino)$/;

export function moveFiles(context: MoveContext, moves: Moves): void {
  const graph = new IncludeGraph(context);
  const movedNames = [...new Set([...moves.keys()].map(baseName))];
  const searchRoots = new Map<string, string>();
  const parsed = new Set(context.files);
  for (const path of [...parsed, ...context.paths.filter((each) => ALSO_INCLUDES.test(each))]) {
    const text = context.textOf(path);
    if (!moves.has(path) && !movedNames.some((name) => text.includes(name))) continue;
    for (const include of graph.includesOf(path)) {
      const [file, ...rivals] = graph.filesOf(include, path);
      const place = (): string => `${moves.get(path) ?? path}:${text.slice(0, include.start).split('\n').length}`;
      if (file === undefined) continue;
      if (rivals.length > 0) {
        const moved = [file, ...rivals].find((each) => moves.has(each));
        if (moved) context.leave(`${place()} includes ${closed(include.specifier)}. Update it if that means ${moved}.`);
        continue;
      }
      const specifier = respell(context, moves, include, path, file, searchRoots);
      if (specifier === include.specifier) continue;
      if (!parsed.has(path)) context.leave(`${place()} has to include ${closed(specifier)}.`);
      else context.plan.replace(path, include.path.start - 1, include.path.end + 1, closed(specifier));
    }
  }
  for (const [root, moved] of searchRoots)
    context.leave(`Put ${moved || 'the root'} on the include path, in place of ${root}.`);
  if (context.files.some((path) => moves.has(path))) reportBuildFiles(context, moves);
}

/** An include keeps its manner where it can. A folder on the search path that moves whole is noted in `searchRoots`. */
function respell(
  context: MoveContext,
  moves: Moves,
  include: Include,
  path: string,
  file: string,
  searchRoots: Map<string, string>,
): string {
  const [from, to] = [moves.get(path) ?? path, moves.get(file) ?? file];
  const { specifier } = include;
  const root = searchRootOf(include, path, file);
  if (root === undefined) {
    const isRight = joinPath(directoryOf(from), specifier.slice(1)) === to || (from === path && to === file);
    return isRight ? specifier : `"${relativePath(from, to)}`;
  }
  if (to === file) return specifier;
  const newRoot =
    to.endsWith(`/${specifier.slice(1)}`) || to === specifier.slice(1) ? searchRootOf(include, '\0/', to) : undefined;
  if (newRoot !== undefined && root !== '' && !context.after.hasDirectory(root)) {
    searchRoots.set(root, newRoot);
    return specifier;
  }
  return isWithin(to, root)
    ? specifier.charAt(0) + to.slice(root === '' ? 0 : root.length + 1)
    : `"${relativePath(from, to)}`;
}

function reportBuildFiles(context: MoveContext, moves: Moves): void {
  const folders = new Map<string, string>();
  for (const [path, to] of moves)
    for (const folder of ancestorsOf(path).filter((each) => each !== '' && !context.after.hasDirectory(each)))
      if (to.endsWith(path.slice(folder.length))) folders.set(folder, to.slice(0, folder.length - path.length));
  const steps = listingsIn(context).flatMap((listing) => {
    const { buildFile, written } = listing;
    const newBuildFile = moves.get(buildFile) ?? buildFile;
    const folder = joinPath(directoryOf(buildFile), written);
    const [path, to] =
      [...moves].find(
        ([old, now]) =>
          names(context, listing, old) || (takes(listing, old) && !takes({ ...listing, buildFile: newBuildFile }, now)),
      ) ?? (written === '' ? [] : [folder, folders.get(folder)]);
    if (path === undefined || to === undefined || relativePath(buildFile, path) === relativePath(newBuildFile, to))
      return [];
    const place = placeOf({ ...listing, buildFile: newBuildFile });
    return { place, step: `${place} names ${written}. ${path} is now ${to}.` };
  });
  for (const { step } of uniqueBy(steps, ({ step: text }) => text)) context.leave(step);
}
