import { byPath, checkAndFix, type Ecosystem, type Package, type Recipe } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { captures } from '../manifest.ts';

export const ruby: Ecosystem = {
  name: 'ruby',
  manifests: ['Gemfile', 'Rakefile', '*.gemspec'],
  sources: /\.(rb|rake)$/,
  uninstalled: /Bundler::GemNotFound|Run `bundle install`|Install missing gem executables/,
  describe(folder): Package {
    const bundled = folder.upwards.some((each) => each.has('Gemfile'));
    const run = (...command: string[]): string[] => (bundled ? ['bundle', 'exec', ...command] : command);
    const tasks = captures(folder.text('Rakefile'), /^task[ (]+[:"']?(\w[\w:]*\w|\w)/gm);
    const source = folder.first('.rubocop.yml') && folder.path('.rubocop.yml');
    const rubocop = { tool: 'rubocop', source, select: byPath() };
    return {
      toolchain: bundled ? 'bundler' : 'ruby',
      install: 'bundle install',
      scripts: Object.fromEntries(tasks.map((name) => [name, { command: run('rake', name) }])),
      recipes: [
        ...testRecipes(folder, run),
        ...(source
          ? [
              ...checkAndFix('lint', { ...rubocop, command: run('rubocop') }, { fix: ['-a'] }),
              ...checkAndFix(
                'format',
                { ...rubocop, command: run('rubocop') },
                { check: ['--only', 'Layout'], fix: ['-x'] },
              ),
            ]
          : []),
        ...(folder.has('sorbet/config')
          ? [{ task: 'typecheck' as const, tool: 'sorbet', command: run('srb', 'tc') }]
          : []),
      ],
    };
  },
};

function testRecipes(folder: Folder, run: (...command: string[]) => string[]): Recipe[] {
  const declared = ['Gemfile', ...folder.matching(/\.gemspec$/)].map((name) => folder.text(name)).join('\n');
  // A Minitest suite may use RSpec's mocks or matchers, so the gem alone does not outweigh it.
  const onlyOtherTests = folder.has('test') && folder.files(/_spec\.rb$/).every((path) => path.startsWith('test/'));
  const listed = /["']rspec/.test(declared) && !onlyOtherTests;
  if (folder.has('.rspec') || listed || folder.text('spec/spec_helper.rb').includes('RSpec')) {
    return [{ task: 'test', tool: 'rspec', command: run('rspec'), select: byPath('-e') }];
  }
  const pattern = (filter: string | undefined): string[] => (filter === undefined ? [] : ['-n', `/${filter}/`]);
  if (folder.has('bin/rails')) {
    const command = run('rails', 'test');
    return [{ task: 'test', tool: 'minitest', command, select: ({ files, filter }) => [...files, ...pattern(filter)] }];
  }
  if (!/TestTask|\btask[ (]+[:"']?test\b/.test(folder.text('Rakefile'))) return [];
  return [
    { task: 'test', tool: 'rake', source: folder.path('Rakefile'), command: run('rake', 'test') },
    {
      // Rake hands its options to a shell, so a narrowed run loads the test files itself.
      task: 'test',
      narrowOnly: true,
      command: run('ruby', '-Ilib', '-Itest'),
      select({ files, filter }): string[] | undefined {
        const paths = files.length > 0 ? files : folder.files(/^test\/(.*\/)?((test|spec)_[^/]*|[^/]*_test)\.rb$/);
        const required = paths.map((path) => `-r./${path}`);
        return paths.every((path) => path.endsWith('.rb'))
          ? [...required, '-e', 'nil', '--', ...pattern(filter)]
          : undefined;
      },
    },
  ];
}
