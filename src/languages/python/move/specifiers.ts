// Between files and the dotted names that imports give them. Each new name is tried against the resolver.
import { refusal } from '../../../model/edit-plan.ts';
import type { ProjectView } from '../../../model/linking.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { ancestorsOf, baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { around } from '../../../model/renaming.ts';
import { escapeRegExp } from '../../../model/text.ts';
import { absoluteSpecifier, isPackageFile, locateModule, relativeSpecifier } from '../modules/module-paths.ts';
import { renaming, searchesLoaded } from '../renaming.ts';

export function below(specifier: string, name: string): string {
  return specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`;
}

/** A module's package and its own name. The package is undefined for a top-level module. */
export function splitLast(specifier: string): { parent: string | undefined; name: string } {
  const name = specifier.slice(specifier.lastIndexOf('.') + 1);
  const head = specifier.slice(0, specifier.length - name.length);
  return { parent: head === '' ? undefined : head.replace(/(?<=[^.])\.$/, ''), name };
}

/** A package that has no `__init__.py` is given as if it had one. */
export function locate(project: ProjectView, specifier: string, path: string): string | undefined {
  const isScript = !project.hasFile(joinPath(directoryOf(path), '__init__.py'));
  const found = locateModule(specifier, { path, isScript }, project);
  if (found.kind === 'namespace') return joinPath(found.directories[0] ?? '', '__init__.py');
  return found.kind === 'file' ? found.path : undefined;
}

/** The last part of a module's name. */
export function moduleName(path: string): string {
  return baseName(isPackageFile(path) ? directoryOf(path) : path.replace(/\.\w+$/, ''));
}

function topPackageOf(project: ProjectView, path: string): string | undefined {
  return ancestorsOf(path).findLast((folder) => project.hasFile(joinPath(folder, '__init__.py')));
}

export function specifierFor(project: ProjectView, from: string, target: string, prefersRelative: boolean): string {
  const top = topPackageOf(project, from);
  const relative = top !== undefined && isWithin(target, top) ? relativeSpecifier(target, from) : undefined;
  const absolute = absoluteSpecifier(target, from, project);
  const found = (prefersRelative ? [relative, absolute] : [absolute, relative]).find(
    (specifier) => specifier !== undefined && locate(project, specifier, from) === target,
  );
  if (found === undefined)
    throw refusal('not_importable', `${from} would have to import ${target}, and no module name leads there.`);
  return found;
}

/** Gives each new folder within a package its `__init__.py`. */
export function completePackages({ plan, before, after }: MoveContext, path: string): void {
  const top = topPackageOf(after, path);
  for (const folder of top === undefined ? [] : ancestorsOf(path)) {
    const marker = joinPath(folder, '__init__.py');
    if (isWithin(folder, top ?? '') && !before.hasDirectory(folder) && !after.hasFile(marker)) plan.create(marker);
  }
}

/** Lists the strings that name a moved thing by its dotted path, as `mock.patch` and settings do. */
export function reportStrings(context: MoveContext, dotted: string | undefined, withMembers = true): void {
  if (!dotted?.includes('.')) return;
  for (const path of context.files) {
    const text = context.before.readText(path) ?? '';
    const isNamed = ['"', "'"].some((quote) =>
      (withMembers ? [quote, '.', ':'] : [quote]).some((next) => text.includes(quote + dotted + next)),
    );
    if (isNamed) context.leave(`${path} names ${dotted} in a string. Update it if it should reach the moved code.`);
  }
}

/** Lists the files that go through a module's names as they run, when the module gains or loses `name`. */
export function reportReflection(context: MoveContext, path: string, name: string): void {
  const module = moduleName(path);
  const spelled = new RegExp(`(?<!\\w)${escapeRegExp(module)}(?!\\w)`, 'g');
  for (const user of context.files) {
    const source = context.before.readText(user) ?? '';
    const isSearched = [...source.matchAll(spelled)].some(({ index: start }) =>
      renaming.searchesModule?.(...around({ source, start, end: start + module.length })),
    );
    if (isSearched || searchesLoaded(source, path, user === path))
      context.leave(`Check ${user}: it goes through the names in ${path}, and ${name} has moved.`);
  }
}
