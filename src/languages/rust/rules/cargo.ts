// What Cargo.toml says about a package's crates and about the crates that they can name.
import { parse } from 'smol-toml';
import type { ProjectView } from '../../../model/linking.ts';
import { ancestorsOf, joinPath } from '../../../model/paths.ts';

export const MANIFEST = 'Cargo.toml';

export interface CargoPackage {
  directory: string;
  edition: number;
  /** The library's crate name and root file. The file need not exist. */
  library: { name: string; path: string };
  /** The root files that the manifest names. */
  targets: ReadonlySet<string>;
  /** The folders, from `src/bin` to `benches`, in which each file is a crate of its own. */
  discovered: readonly string[];
  /** By their key in the manifest, with `-` as `_`. */
  dependencies: ReadonlyMap<string, Dependency>;
}

export interface Dependency {
  /** Its name in the registry, with `-` as `_`. */
  package: string;
  isRenamed: boolean;
  /** Where its source is, if the manifest says so. */
  directory?: string;
  /** The tables that list it, such as `dev-dependencies`. One for a platform, or where it is optional, ends in `?`. */
  tables: string[];
}

type Table = Record<string, unknown>;

const TARGET_KINDS = [
  { key: 'bin', auto: 'autobins', folder: 'src/bin' },
  { key: 'test', auto: 'autotests', folder: 'tests' },
  { key: 'example', auto: 'autoexamples', folder: 'examples' },
  { key: 'bench', auto: 'autobenches', folder: 'benches' },
];
const DEPENDENCY_TABLE = /^(?:(?:dev|build)[-_])?dependencies$/;
/** Stands in for a manifest that is being edited, so that its crates keep their usual layout. */
const UNREADABLE: Table = { package: { edition: '2021' } };

const table = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const crateName = (name: string): string => name.replaceAll('-', '_');
const relative = (directory: string, path: string): string => joinPath(directory, path.replaceAll('\\', '/'));

function manifestIn(project: ProjectView, directory: string): Table | undefined {
  return project.remember(`rust manifest ${directory}`, () => {
    const source = project.readText(joinPath(directory, MANIFEST));
    try {
      return source === undefined ? undefined : parse(source.replace(/^\uFEFF/, ''));
    } catch {
      return UNREADABLE;
    }
  });
}

/** The package whose folder is nearest above a file. */
export function packageOf(project: ProjectView, path: string): CargoPackage | undefined {
  for (const directory of ancestorsOf(path)) {
    const found = packageIn(project, directory);
    if (found) return found;
  }
  return undefined;
}

export function packageIn(project: ProjectView, directory: string): CargoPackage | undefined {
  return project.remember(`rust package ${directory}`, () => {
    const manifest = manifestIn(project, directory);
    if (!manifest?.package) return undefined;
    const about = table(manifest.package);
    const workspace = workspaceOf(project, directory, text(about.workspace));
    const inherited = table(table(workspace.manifest.workspace).package).edition ?? '2021';
    const lib = table(manifest.lib);
    const library = {
      name: crateName(text(lib.name) ?? text(about.name) ?? ''),
      path: relative(directory, text(lib.path) ?? 'src/lib.rs'),
    };
    const targets = ['src/main.rs', text(about.build) ?? 'build.rs', ...namedTargets(manifest)];
    return {
      directory,
      edition: Number(table(about.edition).workspace ? inherited : (about.edition ?? 2015)),
      library,
      targets: new Set([library.path, ...targets.map((path) => relative(directory, path))]),
      discovered: TARGET_KINDS.flatMap(({ auto, folder }) =>
        about[auto] === false ? [] : joinPath(directory, folder),
      ),
      dependencies: dependenciesOf({ directory, manifest }, workspace),
    };
  });
}

/** Whether Cargo compiles a file as the root of a crate. */
export function isTarget(project: ProjectView, path: string): boolean {
  const owner = packageOf(project, path);
  if (!owner) return /(?:^|\/)(?:lib|main)\.rs$/.test(path);
  const isIn = (folder: string): boolean =>
    path.startsWith(`${folder}/`) && /^[^/]+(?:\/main)?\.rs$/.test(path.slice(folder.length + 1));
  return owner.targets.has(path) || owner.discovered.some(isIn);
}

function namedTargets(manifest: Table): string[] {
  return TARGET_KINDS.flatMap(({ key, folder }) =>
    Object.values(table(manifest[key])).flatMap((entry) => {
      const { path, name } = table(entry);
      return text(path) ?? [`${folder}/${text(name)}.rs`, `${folder}/${text(name)}/main.rs`];
    }),
  );
}

interface Located {
  directory: string;
  manifest: Table;
}

/** The lints that the manifest, or its workspace's, sets to one of these levels. */
export function lintsAt(project: ProjectView, { directory }: CargoPackage, levels: readonly string[]): string[] {
  const own = table(manifestIn(project, directory)?.lints);
  const lints = own.workspace ? table(workspaceOf(project, directory, undefined).manifest.workspace).lints : own;
  return Object.entries(table(table(lints).rust)).flatMap(([name, setting]) =>
    levels.includes(text(setting) ?? text(table(setting).level) ?? '') ? crateName(name) : [],
  );
}

/** A package outside any workspace is its own. */
function workspaceOf(project: ProjectView, directory: string, named: string | undefined): Located {
  const candidates = named === undefined ? ancestorsOf(joinPath(directory, MANIFEST)) : [relative(directory, named)];
  for (const candidate of candidates) {
    const manifest = manifestIn(project, candidate);
    if (manifest?.workspace) return { directory: candidate, manifest };
  }
  return { directory, manifest: manifestIn(project, directory) ?? {} };
}

function dependenciesOf(own: Located, workspace: Located): Map<string, Dependency> {
  const sections = [own.manifest, ...Object.values(table(own.manifest.target)).map(table)];
  const entries = sections
    .flatMap((section) => Object.entries(section).map(([name, listed]) => ({ section, name, listed })))
    .filter(({ name }) => DEPENDENCY_TABLE.test(name))
    .flatMap(({ section, name, listed }) =>
      Object.entries(table(listed)).map(([key, written]) => {
        const isConditional = section !== own.manifest || table(written).optional === true;
        return { key, written, listedIn: name.replace('_', '-') + (isConditional ? '?' : '') };
      }),
    );
  const shared = table(table(workspace.manifest.workspace).dependencies);
  const patches = Object.values(table(workspace.manifest.patch)).map(table);
  const dependencies = new Map<string, Dependency>();
  for (const { key, written, listedIn } of entries) {
    const isInherited = table(written).workspace === true;
    const { path, package: renamed } = table(isInherited ? shared[key] : written);
    const name = text(renamed) ?? key;
    const patched = patches.map((patch) => text(table(patch[name]).path)).find((each) => each !== undefined);
    const base = isInherited || text(path) === undefined ? workspace.directory : own.directory;
    const source = text(path) ?? patched;
    const known = dependencies.get(crateName(key));
    known?.tables.push(listedIn);
    if (known?.directory !== undefined) continue;
    dependencies.set(crateName(key), {
      tables: known?.tables ?? [listedIn],
      package: crateName(name),
      isRenamed: renamed !== undefined,
      directory: source === undefined ? undefined : relative(base, source),
    });
  }
  return dependencies;
}

export type CrateSource = { kind: 'file'; path: string } | { kind: 'registry'; package: string };

/** The crates that a package's code can name, its own library among them. */
export function cratesOf(project: ProjectView, owner: CargoPackage): ReadonlyMap<string, CrateSource> {
  return project.remember(`rust crates ${owner.directory}`, () => {
    const crates = new Map<string, CrateSource>();
    if (project.hasFile(owner.library.path)) crates.set(owner.library.name, { kind: 'file', path: owner.library.path });
    for (const [key, dependency] of owner.dependencies) {
      const library =
        dependency.directory === undefined ? undefined : packageIn(project, dependency.directory)?.library;
      if (library) crates.set(dependency.isRenamed ? key : library.name || key, { kind: 'file', path: library.path });
      else crates.set(key, { kind: 'registry', package: dependency.package });
    }
    return crates;
  });
}
