import { byPath, checkAndFix, type Ecosystem, type Package, sharing } from '../ecosystem.ts';
import { captures } from '../manifest.ts';
import { memberTest } from '../patterns.ts';

export const elixir: Ecosystem = {
  name: 'elixir',
  manifests: ['mix.exs'],
  sources: /\.(exs?|heex)$/,
  uninstalled: /run "mix deps\.get"|Could not find (Hex|an SCM for dependency)/,
  describe(folder): Package {
    const project = folder.text('mix.exs');
    const hasMember = memberTest(captures(project, /apps_path:\s*"([^"]+)"/g).map((path) => `${path}/*`));
    const aliases = captures(
      /defp? aliases\b.*?^\s*end/ms.exec(project)?.[0] ?? '',
      /^\s*(?:\[\s*)?"?(\w[\w.]*)"?: /gm,
    );
    return {
      toolchain: 'mix',
      install: 'mix deps.get',
      hasMember,
      scripts: Object.fromEntries(aliases.map((name) => [name, { command: ['mix', name] }])),
      recipes: sharing({ covers: hasMember }, [
        {
          task: 'test',
          command: ['mix', 'test'],
          // ExUnit matches a whole name, which it begins with "test".
          select: ({ files, filter }) =>
            byPath('--only')({ files, filter: filter && `test:test ${filter.replace(/^test /, '')}` }),
        },
        { task: 'build', command: ['mix', 'compile'] },
        project.includes(':dialyxir')
          ? { task: 'typecheck', tool: 'dialyzer', command: ['mix', 'dialyzer'] }
          : { task: 'typecheck', command: ['mix', 'compile'] },
        ...(project.includes(':credo')
          ? [
              {
                task: 'lint' as const,
                tool: 'credo',
                command: ['mix', 'credo'],
                select: byPath(),
                report: { flags: () => ['--format=flycheck'] },
              },
            ]
          : []),
        ...checkAndFix('format', { command: ['mix', 'format'], select: byPath() }, { check: ['--check-formatted'] }),
      ]),
    };
  },
};
