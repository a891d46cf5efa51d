// What package.json starts and publishes, and the files that frameworks load by their names.
import { groupBy, isRecord } from '../../model/collections.ts';
import type { Entry, EntryRules, FamilyFiles, FileEntry, SymbolView } from '../../model/entry-rules.ts';
import { Flag } from '../../model/facts.ts';
import type { Entity, Linker, ProjectView } from '../../model/linking.ts';
import { ancestorsOf, directoryOf, joinPath } from '../../model/paths.ts';
import { escapeRegExp } from '../../model/text.ts';
import { basesOf, walkExports } from '../module-exports.ts';
import { bestPattern, fillStar, isSourcePath } from './resolve/files.ts';
import { type JsonObject, objectIn, readJson, stringsIn } from './resolve/json.ts';
import { findPackageEntry, findSource } from './resolve/package-entry.ts';
import { packagesAbove } from './resolve/workspace.ts';

const MANIFESTS = ['package.json', 'deno.json', 'jsr.json'];
const ENTRY_FIELDS = ['main', 'module', 'browser', 'source', 'types', 'typings', 'svelte', 'react-native'];

/** Paths within a package. One with a dependency holds only if the package has that dependency. */
const CONVENTIONS: [reason: string, path: RegExp, dependency?: RegExp][] = [
  [
    'tool configuration',
    /(^|\/)([^/]*(\.(config|conf|workspace)|[.-]setup)|\.[^/]*rc|(gulp|grunt|knex|plop)file)\.\w+$/i,
  ],
  // Deeper down, a name such as `user-config.ts` is ordinary code.
  ['tool configuration', /^[^/]*-(config|conf|workspace)\.\w+$/i],
  ['tool configuration', /(^|\/)\.[^/]+\//],
  ['Storybook story', /\.stories\.\w+$/],
  ['database migration', /(^|\/)(migrations|seeds|seeders)\//],
  ['serverless function', /^(api|functions|netlify\/(edge-)?functions|supabase\/functions)\//],
  ['Next.js route', /^(src\/)?(pages\/|(middleware|proxy|instrumentation(-client)?|mdx-components)\.)/, /^next$/],
  [
    'Next.js route',
    /^(src\/)?app\/(.*\/)?(page|layout|route|loading|(global-)?error|(global-)?not-found|template|default|sitemap|robots|manifest|forbidden|unauthorized|(apple-)?icon|\w+-image)\.\w+$/,
    /^next$/,
  ],
  [
    'Nuxt convention',
    /^(src\/|app\/)?((pages|layouts|components|composables|utils|middleware|plugins|server|modules|stores|shared)\/|(app|error)\.vue$)/,
    /^(nuxt|nitropack)$/,
  ],
  ['SvelteKit route', /(^|\/)\+[^/]+$|^src\/(hooks[./]|params\/|service-worker)/, /^@sveltejs\/kit$/],
  ['Astro route', /^src\/(pages\/|middleware|actions\/index)/, /^astro$/],
  [
    'file-based route',
    /^(app|src)\/(routes[./]|root\.|entry[.-])/,
    /^@(remix-run|react-router|solidjs|builder\.io)\/|^@tanstack\/.*(router|start)$/,
  ],
  ['Expo route', /^(src\/)?app\//, /^expo-router$/],
  ['Gatsby convention', /^gatsby-\w+\.|^src\/(pages|templates|api)\//, /^gatsby$/],
];

const FRAMEWORK_DECORATOR =
  /@(Component|Directive|Pipe|NgModule|Injectable|Module|Controller|Resolver|Entity|Get|Post|Put|Patch|Delete|Query|Mutation|Cron|OnEvent|HostListener|customElement)\(/;
export const COMPUTED_IMPORT =
  /\b(?:import|require)\(\s*(?:[^\s'"`/)]|`[^`]*\$\{|['"][^'"\n]*['"]\s*\+)|import\.meta\.glob|require\.context/;
export const LIFECYCLE =
  /^(ng(On|After|Do)[A-Z]\w+|on(Module|Application)[A-Z]\w+|(connected|disconnected|adopted|attributeChanged)Callback|component(Did|Will)[A-Z]\w+|shouldComponentUpdate|getDerivedState\w+|getSnapshotBeforeUpdate|render)$/;

function files(family: FamilyFiles): FileEntry[] {
  const { project } = family.linker;
  const manifestsIn = (folder: string): string[] =>
    MANIFESTS.map((name) => joinPath(folder, name)).filter((path) => project.hasFile(path));
  const packages = groupBy(
    family.paths,
    (path) => ancestorsOf(path).find((each) => manifestsIn(each).length > 0) ?? '',
  );
  return [...packages].flatMap(([folder, paths]) => {
    const manifests = manifestsIn(folder).map((path) => ({ path, json: readJson(project, path) ?? {} }));
    const declared = manifests.flatMap(({ path, json }) => declaredEntries(project, folder, path, json, paths));
    const json = manifests[0]?.json ?? {};
    const isSealed = json.exports !== undefined && declared.some(({ covers }) => covers === 'exports');
    return [
      ...declared,
      ...conventionalEntries(project, folder, json, paths),
      ...(isSealed ? [] : undeclaredEntries(family, json, paths)),
    ];
  });
}

/** Every string in a value, at any depth. */
function leavesOf(value: unknown): string[] {
  return isRecord(value) || Array.isArray(value) ? Object.values(value).flatMap(leavesOf) : stringsIn(value);
}

function declaredEntries(
  project: ProjectView,
  folder: string,
  manifest: string,
  json: JsonObject,
  paths: readonly string[],
): FileEntry[] {
  const entries: FileEntry[] = [];
  const add = (path: string | undefined, kind: FileEntry['kind'], field: string): void => {
    if (path !== undefined) entries.push({ path, kind, reason: `${field} in ${manifest}`, covers: 'exports' });
  };
  const sourcesOf = (target: string): (string | undefined)[] =>
    target.includes('*') ? matchingSources(project, folder, target, paths) : [findSource(project, folder, target)];
  const published = json.private === true ? 'main' : 'public_api';
  for (const path of leavesOf(json.bin).flatMap(sourcesOf)) add(path, 'main', 'bin');
  for (const field of ['exports', ...ENTRY_FIELDS]) {
    const targets = leavesOf(json[field]);
    for (const path of targets.flatMap(sourcesOf)) add(path, published, field);
    if (targets.length > 0) add(findPackageEntry(project, folder, '.'), published, field);
  }
  for (const subpath of Object.keys(objectIn(json.exports))) {
    if (/^\.\/[^*]+$/.test(subpath)) add(findPackageEntry(project, folder, subpath), published, 'exports');
  }
  for (const [name, command] of Object.entries({ ...objectIn(json.scripts), ...objectIn(json.tasks) })) {
    const words = leavesOf(command).flatMap((each) => each.split(/[\s"'=;&|]+/));
    for (const word of words.filter(isSourcePath)) add(findSource(project, folder, word), 'script', `script ${name}`);
  }
  return entries;
}

/** The sources behind a target with a `*`, which usually names build output. */
function matchingSources(project: ProjectView, folder: string, target: string, paths: readonly string[]): string[] {
  const pattern = joinPath(folder, target);
  return paths.filter((path) => {
    // The build that the pattern names does not take in its own tools' settings.
    if (directoryOf(path) === folder && /\.config\.\w+$/.test(path)) return false;
    if (bestPattern([pattern], path)) return true;
    const parts = path.replace(/(\.d)?\.\w+$/, '').split('/');
    return parts.some((_, from) => {
      const star = parts.slice(from).join('/');
      const stars = [star, star.replace(/\/index$/, '')];
      return stars.some((each) => findSource(project, folder, fillStar(target, each)) === path);
    });
  });
}

function conventionsOf(project: ProjectView, json: JsonObject): typeof CONVENTIONS {
  const dependencies = [json, readJson(project, 'package.json') ?? {}].flatMap((each) =>
    ['dependencies', 'devDependencies', 'peerDependencies'].flatMap((field) => Object.keys(objectIn(each[field]))),
  );
  return CONVENTIONS.filter(([, , needed]) => !needed || dependencies.some((name) => needed.test(name)));
}

/** A phrase such as `Next.js route`, if a framework that the package depends on loads the file by its path. */
export function frameworkRoleOf(project: ProjectView, path: string): string | undefined {
  const [holder] = packagesAbove(project, directoryOf(path));
  const within = holder?.directory ? path.slice(holder.directory.length + 1) : path;
  return conventionsOf(project, holder?.manifest ?? {}).find(
    ([, pattern, needed]) => needed && pattern.test(within),
  )?.[0];
}

function conventionalEntries(
  project: ProjectView,
  folder: string,
  json: JsonObject,
  paths: readonly string[],
): FileEntry[] {
  const conventions = conventionsOf(project, json);
  return paths.flatMap((path): FileEntry[] => {
    if (/\.d\.[cm]?ts$/.test(path))
      return [{ path, kind: 'foreign', reason: 'declaration file', covers: 'everything' }];
    const within = folder === '' ? path : path.slice(folder.length + 1);
    const [reason] = conventions.find(([, pattern]) => pattern.test(within)) ?? [];
    return reason === undefined ? [] : [{ path, kind: 'framework', reason, covers: 'exports' }];
  });
}

/** Without an `exports` map, importers may reach any file. */
function undeclaredEntries(
  { linker, isImported }: FamilyFiles,
  json: JsonObject,
  paths: readonly string[],
): FileEntry[] {
  const isShipped = json.private !== true && json.files !== undefined && json.bin === undefined;
  const kind = json.private === true ? 'main' : 'public_api';
  return paths.flatMap((path): FileEntry[] => {
    if (!isImported(path) && (/(^|\/)(index|mod)\.\w+$/.test(path) || reexports(linker, path)))
      return [{ path, kind, reason: 'offers exports, and no file imports it', covers: 'exports' }];
    if (json.main === undefined && /^(src\/)?index\.\w+$/.test(path))
      return [{ path, kind, reason: "the package's default entry", covers: 'exports', isAssumed: true }];
    const reason = 'its package is published with no exports map';
    return isShipped ? [{ path, kind, reason, covers: 'exports', isAssumed: true }] : [];
  });
}

function reexports({ project }: Linker, path: string): boolean {
  return /^export\s+(type\s+)?(\*|\{[^}]*\}\s*from\b)/m.test(project.readText(path) ?? '');
}

/** Whether it adds to a global or to another module, where it is used without being imported. */
function isAmbient(symbol: SymbolView): boolean {
  const { kind, flags, owner } = symbol;
  if (!(flags & Flag.Exported) || kind === 'Field' || (owner && owner.kind !== 'Module')) return false;
  if (symbol.isFlush) return kind === 'Interface' && !/^(import|export)\b/m.test(symbol.fileText);
  return /\bdeclare\s+(global|module)\b/.test(symbol.fileText);
}

function exportsOf(start: Entity, linker: Linker): Entity[] {
  const tableOf = (module: Entity): Entity =>
    module.index === 0 ? linker.entity(module.file, module.file.facts.exportScope) : module;
  return walkExports(linker, start, {
    offered: (module) => linker.children(tableOf(module)),
    wildcards: (module) => basesOf(linker, tableOf(module)),
    entersModules: true,
  });
}

function doubt({ name, kind, flags, owner, path, head, fileText }: SymbolView): string | undefined {
  if (kind === 'Method' && !(flags & Flag.Private))
    return 'It is a public method, which code that never names its class can call.';
  if (owner || flags & Flag.Enclosed) return undefined;
  if (/\.(vue|svelte|astro)$/.test(path)) return 'It belongs to a component, whose framework may use it by name.';
  const spelt = escapeRegExp(name);
  if (
    name === 'default' ||
    /\bexport\s+default\b/.test(head) ||
    new RegExp(`\\b${spelt}\\s+as\\s+default\\b`).test(fileText)
  )
    return 'It is a default export, which a loader can use without naming it.';
  return undefined;
}

export const entryRules: EntryRules = {
  files,
  exportsOf,
  symbol(symbol): Entry | undefined {
    const decorator = symbol.flags & Flag.Decorated ? FRAMEWORK_DECORATOR.exec(symbol.head)?.[1] : undefined;
    if (decorator) return { kind: 'framework', reason: `@${decorator}` };
    if (isAmbient(symbol)) return { kind: 'foreign', reason: 'ambient declaration' };
    const isHook = symbol.kind === 'Method' && symbol.name !== 'render' && LIFECYCLE.test(symbol.name);
    return isHook ? { kind: 'framework', reason: 'lifecycle method' } : undefined;
  },
  implementsOutside: ({ name, head }) => LIFECYCLE.test(name) || /\boverride\b/.test(head),
  doubt,
  computedImport: COMPUTED_IMPORT,
  reflection: /\beval\(|\b(?:this|exports|globalThis|window)\[[^\]'"\d]/,
};
