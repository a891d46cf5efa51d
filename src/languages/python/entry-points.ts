// A distribution's scripts and public names, and what frameworks find by file name or decorator.
import type { Entry, EntryRules, FamilyFiles, FileEntry, SymbolView } from '../../model/entry-rules.ts';
import { Flag } from '../../model/facts.ts';
import type { Entity, Linker, ProjectView } from '../../model/linking.ts';
import { ancestorsOf, baseName, directoryOf, joinPath } from '../../model/paths.ts';
import { basesOf, walkExports } from '../module-exports.ts';
import { MANIFESTS } from './modules/manifests.ts';
import { isPackageFile } from './modules/module-paths.ts';
import { SETTINGS_PATH } from './settings-path.ts';
import { isDunder } from './vocabulary.ts';

const CONVENTIONS: [reason: string, path: RegExp][] = [
  ['settings module', SETTINGS_PATH],
  ['settings module', /(^|\/)(conf|\w+[._]conf(ig)?)\.py$/],
  ['database migration', /(^|\/)(migrations|alembic)\//],
  ['Django management command', /(^|\/)management\/commands\//],
  ['task file', /(^|\/)(noxfile|fabfile|dodo|locustfile|conanfile|hatch_build)\.py$/],
];

/** Top-level names that a framework reads from a file of this name. */
const NAMES_BY_FILE = new Map([
  ['urls.py', /^(urlpatterns|app_name|handler\d{3})$/],
  ['wsgi.py', /^(app|application)$/],
  ['asgi.py', /^(app|application)$/],
  ['apps.py', /Config$/],
]);

export const FRAMEWORK_DECORATOR =
  /@((?:[\w.]+\.(?:route|get|post|put|patch|delete|websocket|command|group|callback|task|register|filter|simple_tag|inclusion_tag|tag|errorhandler|exception_handler|middleware|on_event|listens_for|(?:before|after|teardown)_\w+))|(?:\w+\.)?(?:receiver|shared_task|fixture|hookimpl|(?:field_|model_|root_)?validator))\b/;

/** `name = "package.module:function"`, as every kind of manifest spells an entry point. */
const OBJECT_REFERENCE = /=\s*["']?([\w.]+):(\w+)/g;
const IS_DISTRIBUTION = /^\[(project|tool\.poetry|tool\.flit\.metadata|metadata)\]|\bsetup\(/m;

function manifestTexts(project: ProjectView, folder: string): { path: string; text: string }[] {
  return MANIFESTS.map((name) => joinPath(folder, name))
    .filter((path) => project.hasFile(path))
    .map((path) => ({ path, text: project.readText(path) ?? '' }));
}

/** The manifest of the distribution that ships the files in a folder. */
function distributionOf(project: ProjectView, folder: string): string | undefined {
  return project.remember(`python distribution ${folder}`, () => {
    const folders = ancestorsOf(joinPath(folder, '_'));
    const manifests = folders.flatMap((each) => manifestTexts(project, each));
    const manifest = manifests.find(({ text }) => IS_DISTRIBUTION.test(text));
    return manifest && !isApplication(project, manifest) ? manifest.path : undefined;
  });
}

/** It says that it is no package, or leaves out the build system without which uv builds none. */
function isApplication(project: ProjectView, { path, text }: { path: string; text: string }): boolean {
  if (/^package(-mode)?\s*=\s*false/m.test(text)) return true;
  const has = (name: string): boolean => project.hasFile(joinPath(directoryOf(path), name));
  const isBuilt = has('setup.py') || /^\[(build-system|project\.scripts)\]|^package\s*=\s*true/m.test(text);
  return baseName(path) === 'pyproject.toml' && !isBuilt && (has('uv.lock') || has('manage.py'));
}

function isInPackage(project: ProjectView, path: string): boolean {
  return ancestorsOf(path).some((folder) => project.hasFile(joinPath(folder, '__init__.py')));
}

function isPrivatePath(path: string): boolean {
  return /(^|\/)_(?!_init__\.)/.test(path);
}

function files({ paths, linker: { project } }: FamilyFiles): FileEntry[] {
  return paths.flatMap((path): FileEntry[] => {
    if (path.endsWith('.pyi')) return [{ path, kind: 'foreign', reason: 'stub file', covers: 'everything' }];
    if (baseName(path) === '__main__.py') return [{ path, kind: 'main', reason: 'python -m', covers: 'nothing' }];
    const [convention] = CONVENTIONS.find(([, pattern]) => pattern.test(path)) ?? [];
    if (convention) return [{ path, kind: 'framework', reason: convention, covers: 'exports' }];
    if (isPrivatePath(path)) return [];
    const manifest = distributionOf(project, directoryOf(path));
    if (isPackageFile(path)) {
      const reason = `exported by ${path}`;
      return [{ path, kind: 'public_api', reason, covers: 'exports', isAssumed: manifest === undefined }];
    }
    const lists = manifest !== undefined && /^__all__\b/m.test(project.readText(path) ?? '');
    return lists ? [{ path, kind: 'public_api', reason: `__all__ in ${path}`, covers: 'exports' }] : [];
  });
}

function exportsOf(start: Entity, linker: Linker): Entity[] {
  return walkExports(linker, start, {
    offered: (module) => linker.children(module).filter(({ declaration }) => !(declaration.flags & Flag.NoWildcard)),
    wildcards: (module) => basesOf(linker, module),
    entersModules: false,
  });
}

function scriptEntry(project: ProjectView, manifest: string, { name, path }: SymbolView): Entry | undefined {
  const references = project.remember(`python scripts ${manifest}`, () =>
    manifestTexts(project, directoryOf(manifest)).flatMap(({ path: source, text }) =>
      Array.from(text.matchAll(OBJECT_REFERENCE), ([, module = '', object]) => ({ source, module, object })),
    ),
  );
  const dotted = `.${path.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.')}`;
  const found = references.find(({ module, object }) => object === name && dotted.endsWith(`.${module}`));
  return found && { kind: 'main', reason: `entry point in ${found.source}` };
}

function symbol(view: SymbolView, { project }: Linker): Entry | undefined {
  const { name, flags, path, owner } = view;
  const decorator = flags & Flag.Decorated ? FRAMEWORK_DECORATOR.exec(view.head)?.[1] : undefined;
  if (decorator) return { kind: 'framework', reason: `@${decorator}` };
  if (owner) return undefined;
  if (isDunder(name)) return { kind: 'foreign', reason: 'special name' };
  if (NAMES_BY_FILE.get(baseName(path))?.test(name) || name === 'lambda_handler')
    return { kind: 'framework', reason: `conventional name in ${baseName(path)}` };
  const manifest = distributionOf(project, directoryOf(path));
  const script = manifest === undefined ? undefined : scriptEntry(project, manifest, view);
  if (script || name.startsWith('_') || isPrivatePath(path) || manifest === undefined) return script;
  const isShipped = isInPackage(project, path) || /(^|\/)src\//.test(path) || isNamedModule(project, manifest, path);
  return isShipped
    ? { kind: 'public_api', reason: `a public name in what ${manifest} ships`, isAssumed: true }
    : undefined;
}

/** A distribution of one module is named after it, or lists it. */
function isNamedModule(project: ProjectView, manifest: string, path: string): boolean {
  const stem = baseName(path).replace(/\.\w+$/, '');
  const lines = project.readText(manifest)?.match(/\b(name|py[-_]modules)\s*=.*/g) ?? [];
  return lines.some((line) => line.replaceAll('-', '_').split(/\W+/).includes(stem));
}

function doubt(view: SymbolView): string | undefined {
  const { name, kind, flags, owner } = view;
  if (kind === 'Method' && !(flags & Flag.Private))
    return 'It is a public method, which code that never names its class can call.';
  if (kind === 'Method' && /^_\w+_$/.test(name)) return 'Its name has the form of a hook that a library looks up.';
  if (kind === 'Class' && owner?.kind === 'Class') return 'A metaclass may read a nested class.';
  if (
    kind === 'Class' &&
    new RegExp(`^\\s*class\\s+${name}\\s*\\((?!\\s*(object|\\w*(Exception|Error))?\\s*\\))`, 'm').test(view.fileText)
  )
    return 'A base class or metaclass may register it.';
  if (kind === 'Variable' && !(flags & Flag.Private)) return "A framework may read a module's public variables.";
  return owner || view.isFlush ? undefined : 'It is declared inside a block, which may be left empty.';
}

export const entryRules: EntryRules = {
  files,
  exportsOf,
  symbol,
  implementsOutside: ({ head }) => /@(\w+\.)?override\b/.test(head),
  doubt,
  computedImport: /\b(?:import_module|__import__|import_string|spec_from_file_location|iter_modules|walk_packages)\(/,
  reflection:
    /\b(?:globals|locals|vars)\(\)|\b(?:eval|exec|getmembers)\(|\bdir\((?:self|cls)|\bgetattr\((?:self|cls),\s*[^\s'"]|sys\.modules\[__name__\]/,
  overridesPrivately: true,
  needsBody: true,
};
