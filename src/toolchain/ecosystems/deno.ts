import { byPath, checkAndFix, type Ecosystem, type Package, sharing } from '../ecosystem.ts';
import { scriptsAt, stringsAt } from '../manifest.ts';
import { memberTest } from '../patterns.ts';
import { namedScripts } from '../script-names.ts';
import { SCRIPT_SOURCES } from './node.ts';
import { managerOf } from './node-manager.ts';

export const deno: Ecosystem = {
  name: 'deno',
  manifests: ['deno.json', 'deno.jsonc', 'deno.lock'],
  sources: SCRIPT_SOURCES,
  uninstalled: /--cached-only is specified/,
  describe(folder): Package | undefined {
    // Many packages keep a deno.json only to publish with.
    if (folder.has('package.json') && managerOf(folder).source !== undefined) return undefined;
    const config = folder.data(folder.first('deno.json', 'deno.jsonc'));
    const tasks = { ...scriptsAt(folder.data('package.json'), 'scripts'), ...scriptsAt(config, 'tasks') };
    const { recipes, scripts } = namedScripts(folder, tasks, (name) => ['deno', 'task', name]);
    const hasMember = memberTest([...stringsAt(config, 'workspace'), ...stringsAt(config, 'workspace', 'members')]);
    const test = { select: byPath('--filter'), report: { flags: (path: string) => [`--junit-path=${path}`] } };
    // A task that is `deno test` with options alone keeps its permissions when it is narrowed.
    const forwards = (script = ''): boolean => /^deno test( -[^\s&|;]+)*$/.test(script);
    return {
      toolchain: 'deno',
      install: 'deno install',
      scripts,
      hasMember,
      recipes: sharing({ covers: hasMember }, [
        ...recipes.map((recipe) => (forwards(recipe.script) ? { ...recipe, ...test } : recipe)),
        { task: 'test', command: ['deno', 'test'], offline: ['--cached-only'], ...test },
        { task: 'typecheck', command: ['deno', 'check'], select: byPath(), whole: ['.'] },
        ...checkAndFix('lint', { command: ['deno', 'lint'], select: byPath() }, { fix: ['--fix'] }),
        ...checkAndFix('format', { command: ['deno', 'fmt'], select: byPath() }, { check: ['--check'] }),
      ]),
    };
  },
};
