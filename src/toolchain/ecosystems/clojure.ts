import { byPath, type Ecosystem, type Package, type Recipe, type Selection } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';

export const clojure: Ecosystem = {
  name: 'clojure',
  manifests: ['project.clj', 'deps.edn'],
  sources: /\.clj[cs]?$/,
  offline: { LEIN_OFFLINE: 'true' },
  uninstalled: /in offline mode and the artifact/,
  describe(folder, manifest): Package {
    const kondo: Recipe = {
      task: 'lint',
      tool: 'clj-kondo',
      command: ['clj-kondo', '--lint'],
      select: byPath(),
      whole: ['src', 'test'].filter((name) => folder.has(name)),
    };
    const lint = folder.has('.clj-kondo') ? [kondo] : [];
    if (manifest === 'project.clj') {
      return {
        toolchain: 'lein',
        install: 'lein deps',
        recipes: [
          { task: 'test', command: ['lein', 'test'], select: namespacesOf },
          { task: 'build', command: ['lein', 'jar'] },
          { task: 'typecheck', command: ['lein', 'check'] },
          ...lint,
        ],
      };
    }
    const command = testCommand(folder);
    return { toolchain: 'clojure', recipes: [...(command ? [{ task: 'test' as const, command }] : []), ...lint] };
  },
};

/** An alias that names nothing to start would open a REPL, which exits with 0 when it gets no input. */
function testCommand(folder: Folder): string[] | undefined {
  const deps = folder.text('deps.edn').replace(/"(?:\\.|[^"\\])*"|;.*/g, '');
  const test = aliasIn(deps, 'test');
  const entry = /:(exec-fn|main-opts)/.exec(test ?? '')?.[1];
  if (entry) return ['clojure', entry === 'exec-fn' ? '-X:test' : '-M:test'];
  const base = test === undefined ? '-M' : '-M:test';
  const runner = ['kaocha', 'runner', 'test-runner'].find((name) => aliasIn(deps, name)?.includes(':main-opts'));
  if (runner) return ['clojure', `${base}:${runner}`];
  if (test?.includes('lambdaisland/kaocha')) return ['clojure', base, '-m', 'kaocha.runner'];
  return test?.includes('cognitect') ? ['clojure', base, '-m', 'cognitect.test-runner'] : undefined;
}

/** The text of an alias's map. `deps` has no strings or comments. */
function aliasIn(deps: string, name: string): string | undefined {
  const rest = new RegExp(`:${name}\\s*(\\{.*)`, 's').exec(deps)?.[1];
  let depth = 0;
  for (const brace of rest?.matchAll(/[{}]/g) ?? []) {
    depth += brace[0] === '{' ? 1 : -1;
    if (depth === 0) return rest?.slice(0, brace.index);
  }
  return rest;
}

/** Leiningen takes test files, namespaces, or `:only namespace/test`. */
function namespacesOf({ files, filter }: Selection): string[] | undefined {
  if (filter === undefined) return files;
  return files.length === 0 && /^[\w.-]+(\/[\w?!*<>=-]+)?$/.test(filter) ? [':only', filter] : undefined;
}
