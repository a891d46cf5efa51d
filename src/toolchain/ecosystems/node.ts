// npm, pnpm, Yarn and Bun.
import { ancestorsOf, directoryOf } from '../../model/paths.ts';
import { type Ecosystem, type Lack, type Package, type Recipe, TASKS, type Task } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { scriptsAt, stringsAt, tableAt, textAt } from '../manifest.ts';
import { isAuxiliary, looksLikeTest, memberTest } from '../patterns.ts';
import { scriptsByTask } from '../script-names.ts';
import { isInstalled, managerOf, type NodeManager } from './node-manager.ts';
import { expandPaths, forwarding, toolCallIn, toolNamedIn, withCalledScripts } from './node-scripts.ts';
import { NODE_TOOLS, type NodeTool } from './node-tools.ts';

export const SCRIPT_SOURCES = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const FANS_OUT =
  /\b(turbo|nx|lerna|moon|wireit|workspaces?)\b|\b(pnpm|bun|npm)\b.*\s(-r|--recursive|--filter|-F|-ws)\b/;

interface NodePackage {
  folder: Folder;
  manager: NodeManager;
  dependencies: string[];
  hasMember(directory: string): boolean;
}

export const node: Ecosystem = {
  name: 'node',
  manifests: ['package.json'],
  sources: SCRIPT_SOURCES,
  programFolders: ['node_modules/.bin'],
  offline: {
    COREPACK_ENABLE_NETWORK: '0',
    npm_config_yes: 'false',
    npm_config_update_notifier: 'false',
    pnpm_config_verify_deps_before_run: 'false',
    pnpm_config_pm_on_fail: 'ignore',
  },
  uninstalled:
    /Couldn't find the node_modules state file|doesn't seem to (be present in your lockfile|have been installed)/,
  describe(folder): Package | undefined {
    const manifest = folder.data('package.json');
    const bodies = scriptsAt(manifest, 'scripts');
    const manager = managerOf(folder);
    if (manager.source === undefined && folder.first('deno.json', 'deno.jsonc', 'deno.lock')) return undefined;
    const dependencies = ['dependencies', 'devDependencies'].flatMap((key) => Object.keys(tableAt(manifest, key)));
    const hasMember = memberTest([
      ...stringsAt(manifest, 'workspaces'),
      ...stringsAt(manifest, 'workspaces', 'packages'),
      ...stringsAt(folder.data('pnpm-workspace.yaml'), 'packages'),
    ]);
    const self = { folder, manager, dependencies, hasMember };
    const common = {
      // pnpm would otherwise download the version that the manifest names. It blanks the lower-case name for its
      // scripts, so only this spelling reaches a pnpm that one of them starts.
      env: manager.name === 'pnpm' ? { NPM_CONFIG_MANAGE_PACKAGE_MANAGER_VERSIONS: 'false' } : undefined,
      lacks: () => lackOf(self),
    };
    const run = (name: string): string[] => [manager.name, 'run', name];
    return {
      toolchain: manager.name,
      source: manager.source,
      name: textAt(manifest, 'name'),
      dependencies,
      install: `${manager.name} install`,
      isInstalled: (dependency) => isInstalled(folder, dependency),
      hasMember,
      scripts: Object.fromEntries(Object.keys(bodies).map((name) => [name, { ...common, command: run(name) }])),
      recipes: [
        ...scriptsByTask(folder, manager.name, bodies).flatMap(({ task, name }) =>
          scriptRecipes(self, task, bodies, name),
        ),
        ...TASKS.flatMap((task) => defaultRecipes(self, task, Object.values(bodies).join('\n'))),
      ].map((recipe) => ({ ...common, ...recipe, env: { ...common.env, ...recipe.env } })),
    };
  },
};

function scriptRecipes(self: NodePackage, task: Task, bodies: Record<string, string>, name: string): Recipe[] {
  const { folder, manager } = self;
  const script = withCalledScripts(bodies, name);
  const call = toolCallIn(folder, task, bodies[name] ?? '');
  const tool = call?.tool ?? toolNamedIn(task, script);
  const recipe: Recipe = {
    task,
    script,
    tool: tool?.tool,
    command: [manager.name, 'run', name],
    separator: manager.separator,
    lacks: () => lackOf(self, tool),
    covers: membersCovered(self, task, script, call?.paths ?? []),
    ...(call && forwarding(call)),
  };
  // Someone who asks for one test does not want a lint error in its place.
  const skipsChecks = task === 'test' && call?.followsChecks === true && !Object.hasOwn(bodies, `pre${name}`);
  if (!call || !(skipsChecks || (call.alone && call.paths.length > 0))) return [recipe];
  // The script's own options, with other paths in place of its own.
  const direct: Recipe = {
    ...recipe,
    command: launch(manager, call.command),
    env: call.env,
    separator: [],
    select: (selection) =>
      call.tool.select?.(
        selection.files.length > 0 ? selection : { ...selection, files: expandPaths(folder, call.paths) },
      ),
  };
  return [skipsChecks ? { ...recipe, select: undefined } : recipe, direct];
}

function defaultRecipes(self: NodePackage, task: Task, allScripts: string): Recipe[] {
  const { folder, manager } = self;
  const tools = NODE_TOOLS.filter((tool) => tool.tasks[task] && isInUse(self, tool, allScripts));
  // Linters add up. Two formatters or runners would only fight, and Biome often lints beside Prettier.
  const chosen = task.startsWith('lint') ? tools : task.startsWith('format') ? tools.slice(-1) : tools.slice(0, 1);
  return chosen.map(({ tool, command, tasks, config, select, whole, report, dependency }) => {
    const [configFile] = config ? folder.matching(config) : [];
    // A tsconfig that only refers to others holds no files, so without --build it checks nothing.
    const refers = task === 'typecheck' && /"references"\s*:\s*\[\s*\{/.test(folder.text('tsconfig.json'));
    const args = refers && tool.endsWith('tsc') ? ['--build'] : (tasks[task] ?? []);
    return {
      task,
      tool,
      select,
      whole,
      report,
      source: configFile && folder.path(configFile),
      doubtful: task === 'test' && membersTestThemselves(self, configFile !== undefined),
      command: launch(manager, [...command, ...args]),
      lacks: () => lackOf(self, { dependency }),
      covers: task === 'typecheck' && !refers ? undefined : membersCovered(self, task, '', []),
    };
  });
}

/** A workspace's root may list a runner only so that the members' own scripts can share it. */
function membersTestThemselves(self: NodePackage, hasConfig: boolean): boolean {
  const { folder, hasMember } = self;
  const members = folder
    .files(/\/package\.json$/)
    .map(directoryOf)
    .filter(hasMember)
    .map((path) => folder.at(path));
  const hasScript = (member: Folder): boolean => /"test"\s*:\s*"(?!echo )/.test(member.text('package.json'));
  if (!members.some(hasScript) || ownTests(self).length > 0) return false;
  return (
    !hasConfig || members.every((member) => hasScript(member) || !member.files(SCRIPT_SOURCES).some(looksLikeTest))
  );
}

function isInUse(self: NodePackage, { tool, dependency, config }: NodeTool, allScripts: string): boolean {
  const { folder, manager, dependencies } = self;
  if (config && folder.matching(config).length > 0) return true;
  if (dependency) return tool !== 'tsc' && dependencies.includes(dependency);
  if (tool === 'bun') return manager.name === 'bun' && ownTests(self).length > 0;
  const imports = (path: string): boolean => folder.text(path).includes('node:test');
  return allScripts.includes('node --test') || ownTests(self).slice(0, 5).some(imports);
}

function ownTests({ folder, hasMember }: NodePackage): string[] {
  // A package.json in a folder of tests often only sets their module type.
  const packages = new Set(
    folder
      .files(/\/package\.json$/)
      .map(directoryOf)
      .filter((path) => !looksLikeTest(path)),
  );
  const isAnothers = (directory: string): boolean => packages.has(directory) || hasMember(directory);
  return folder
    .files(SCRIPT_SOURCES)
    .filter(
      (path) =>
        looksLikeTest(path) &&
        !ancestorsOf(path).some(isAnothers) &&
        !isAuxiliary(directoryOf(path).replace(/__tests__/g, 'tests')),
    );
}

/** A workspace root's command is taken to reach the members, unless it has tests of its own to be about. */
function membersCovered(self: NodePackage, task: Task, script: string, paths: string[]): Recipe['covers'] {
  const { folder, hasMember } = self;
  let reaches: boolean | undefined;
  const reachesMembers = (): boolean => {
    if (task !== 'test' || FANS_OUT.test(script) || ownTests(self).length === 0) return true;
    const configs = folder.matching(/^(vitest|jest|vite)\.(config|workspace)\./);
    return paths.length === 0 && configs.some((name) => /\b(projects|workspace)\b/.test(name + folder.text(name)));
  };
  return (directory) => {
    if (!hasMember(directory)) return false;
    reaches ??= reachesMembers();
    return reaches;
  };
}

function launch(manager: NodeManager, command: string[]): string[] {
  return command[0] === 'node' || command[0] === 'bun' ? command : [...manager.exec, ...command];
}

function lackOf({ folder, manager, dependencies }: NodePackage, tool?: { dependency?: string }): Lack | undefined {
  const fix = `${manager.name} install`;
  const needed = tool?.dependency;
  if (needed && dependencies.includes(needed) && !isInstalled(folder, needed)) return { what: needed, fix };
  // With no node_modules, Bun downloads whatever is imported.
  const bunWouldFetch = manager.name === 'bun' && dependencies.length > 0 && !isInstalled(folder);
  return bunWouldFetch ? { what: 'node_modules', fix } : undefined;
}
