// Finds the package that an import path names, as the `go` command would.
import type { Facts } from '../../../model/facts.ts';
import type { LinkedFile, Linker, ModuleTarget, ProjectView } from '../../../model/linking.ts';
import { ancestorsOf, baseName, directoryOf, isWithin, joinPath } from '../../../model/paths.ts';
import { PACKAGE_ATTRIBUTE } from '../encoding.ts';
import { type ModuleFile, readModuleFile } from './module-files.ts';
import { buildOf, isTestFile } from './variants.ts';

const EXTERNAL: ModuleTarget = { kind: 'external' };
const UNRESOLVED: ModuleTarget = { kind: 'unresolved' };
const STANDARD_MODULE = 'std';
const STANDARD_ROOTS = new Set(
  `archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt
  go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort
  strconv strings structs sync syscall testing text time unicode unique unsafe uuid weak`.split(/\s+/),
);

/** A folder may hold several packages: `a`, `a_test`, and the `main` of a generator. */
export function scopeOf(path: string, facts: Facts): string {
  return `${directoryOf(path)}:${facts.attributes[PACKAGE_ATTRIBUTE] ?? ''}`;
}

export function packageNameOf(scope: string): string {
  return scope.slice(scope.lastIndexOf(':') + 1);
}

export function isStandard(specifier: string): boolean {
  return STANDARD_ROOTS.has(specifier.split('/', 1)[0] ?? '');
}

export function resolveImport(specifier: string, from: LinkedFile, linker: Linker): ModuleTarget {
  if (from.isPrelude || specifier === 'C' || specifier === 'unsafe') return EXTERNAL;
  if (/^\.\.?(\/|$)/.test(specifier))
    return packageIn(linker, joinPath(directoryOf(from.path), specifier)) ?? UNRESOLVED;
  const { project } = linker;
  const module = project.remember(`module of ${directoryOf(from.path)}`, () => nearest(project, from.path, 'go.mod'));
  if (module?.path === undefined) return resolveWithoutModule(linker, specifier, from.path);
  return project.remember(`import ${module.directory}\0${specifier}`, () => resolveInModule(linker, specifier, module));
}

export function nearest(project: ProjectView, path: string, name: string): ModuleFile | undefined {
  for (const directory of ancestorsOf(path)) {
    const file = readModuleFile(project, joinPath(directory, name));
    if (file) return file;
  }
  return undefined;
}

function resolveInModule(linker: Linker, specifier: string, module: ModuleFile): ModuleTarget {
  const { directories, requires, vendors, standard } = linker.project.remember(`build list ${module.directory}`, () =>
    buildList(linker.project, module),
  );
  const provides = (path: string): boolean => path !== '' && isWithin(specifier, path);
  const [provider = ''] = [...directories.keys(), ...requires].filter(provides).sort((a, b) => b.length - a.length);
  // Modules can nest, so the package is in whichever of them has it.
  for (const [path, directory] of directories) {
    const found = provides(path) && packageIn(linker, joinPath(directory, specifier.slice(path.length)));
    if (found && path === provider) return found;
    if (found && nearest(linker.project, found.path ?? '', 'go.mod')?.directory === directory) return found;
  }
  for (const root of [...(standard === undefined ? [] : [standard]), ...vendors]) {
    const found = packageIn(linker, joinPath(root, specifier));
    if (found) return found;
  }
  const directory = directories.get(provider);
  if (directory !== undefined) return isWithin(directory, '..') ? EXTERNAL : UNRESOLVED;
  if (provider === '' && isStandard(specifier)) return EXTERNAL;
  // Nothing ties this module to its neighbour, so it builds with a published copy, or with a `go.work` that we lack.
  const isNeighbour = projectModules(linker.project).some((path) => provides(path) && path.length >= provider.length);
  return isNeighbour || (provider === '' && !/^[^/]*\./.test(specifier)) ? UNRESOLVED : EXTERNAL;
}

interface BuildList {
  /** The modules whose source is a directory, by import path. */
  directories: Map<string, string>;
  requires: string[];
  vendors: string[];
  /** The standard library's directory, when it is part of the project. */
  standard: string | undefined;
}

export function buildList(project: ProjectView, module: ModuleFile): BuildList {
  const manifest = joinPath(module.directory, 'go.mod');
  const nearestWork = nearest(project, manifest, 'go.work');
  const workspace = nearestWork?.uses.includes(module.directory) ? nearestWork : undefined;
  const members = workspace?.uses.flatMap((use) => readModuleFile(project, joinPath(use, 'go.mod')) ?? []) ?? [module];
  const enclosing = ancestorsOf(manifest).map((directory) => readModuleFile(project, joinPath(directory, 'go.mod')));
  return {
    directories: new Map([
      ...members.flatMap(({ replacements }) => replacements),
      ...(workspace?.replacements ?? []),
      ...members.map(({ path = '', directory }): [string, string] => [path, directory]),
    ]),
    requires: members.flatMap(({ requires }) => requires),
    vendors: [joinPath((workspace ?? module).directory, 'vendor')],
    standard: enclosing.find((each) => each?.path === STANDARD_MODULE)?.directory,
  };
}

function projectModules(project: ProjectView): string[] {
  return project.remember('modules', () =>
    project
      .filesNamed('go.mod')
      .filter((path) => !/(^|\/)(testdata|vendor)\//.test(path))
      .flatMap((path) => readModuleFile(project, path)?.path ?? []),
  );
}

/** A GOPATH tree, or part of a module. The project's own import path is unknown, so any import may be of it. */
function resolveWithoutModule(linker: Linker, specifier: string, from: string): ModuleTarget {
  if (isStandard(specifier)) return EXTERNAL;
  for (const directory of ancestorsOf(from)) {
    const vendored = packageIn(linker, joinPath(directory, 'vendor', specifier));
    const found = vendored ?? (baseName(directory) === 'src' && packageIn(linker, joinPath(directory, specifier)));
    if (found) return found;
  }
  return UNRESOLVED;
}

/**
 * The importable package of a directory. Its import is recorded against the file named after it, or `doc.go`, or else
 * its first. So a new file seldom changes the answer, on which all of the package's importers rest.
 */
function packageIn(linker: Linker, directory: string): (ModuleTarget & { kind: 'scope' }) | undefined {
  const { project } = linker;
  const scopeAt = (path: string): string | undefined => {
    const file = path.endsWith('.go') && !isTestFile(path) ? linker.file(path) : undefined;
    return file && !buildOf(file).isIgnored ? file.sharedScope : undefined;
  };
  const find = (isWanted: (name: string) => boolean): string | undefined => {
    const accepts = (path: string): boolean => isWanted(packageNameOf(scopeAt(path) ?? ''));
    const preferred = [`${baseName(directory)}.go`, 'doc.go'].map((name) => joinPath(directory, name));
    return preferred.find((path) => project.hasFile(path) && accepts(path)) ?? project.firstIn(directory, accepts);
  };
  return project.remember(`package ${directory}`, () => {
    const path = find((name) => name !== '' && name !== 'main') ?? find((name) => name === 'main');
    const name = path && scopeAt(path);
    return name === undefined ? undefined : { kind: 'scope', name, path };
  });
}
