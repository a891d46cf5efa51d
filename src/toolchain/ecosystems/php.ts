import { byPath, checkAndFix, type Ecosystem, type Package, type Recipe } from '../ecosystem.ts';
import { scriptsAt, tableAt, textAt } from '../manifest.ts';
import { namedScripts } from '../script-names.ts';

const PHPCS_CONFIG = /^\.?phpcs\.xml/;

export const php: Ecosystem = {
  name: 'php',
  manifests: ['composer.json'],
  sources: /\.php$/,
  uninstalled: /(Failed opening required|Could not open input file:) .*vendor\//,
  describe(folder): Package {
    const manifest = folder.data('composer.json');
    const dependencies = ['require', 'require-dev'].flatMap((key) => Object.keys(tableAt(manifest, key)));
    const programs =
      textAt(manifest, 'config', 'bin-dir') ?? `${textAt(manifest, 'config', 'vendor-dir') ?? 'vendor'}/bin`;
    const tool = (name: string, dependency: string, config?: RegExp): Omit<Recipe, 'task'>[] => {
      const [file] = config ? folder.matching(config) : [];
      if (file === undefined && !dependencies.includes(dependency)) return [];
      return [{ tool: name, source: file && folder.path(file), command: [`${programs}/${name}`], select: byPath() }];
    };
    const [runner] = [...tool('pest', 'pestphp/pest'), ...tool('phpunit', 'phpunit/phpunit', /^phpunit\.(dist\.)?xml/)];
    const report = { flags: (path: string) => ['--log-junit', path] };
    const { recipes, scripts } = namedScripts(folder, scriptsAt(manifest, 'scripts'), (name) => [
      'composer',
      'run-script',
      name,
    ]);
    const withVerb = (recipe: Omit<Recipe, 'task'>, verb: string): Omit<Recipe, 'task'> => ({
      ...recipe,
      command: [...recipe.command, verb],
    });
    return {
      toolchain: 'composer',
      install: 'composer install',
      scripts,
      recipes: [
        ...recipes,
        ...(runner ? [{ ...runner, task: 'test' as const, select: byPath('--filter'), report }] : []),
        ...tool('phpstan', 'phpstan/phpstan', /^phpstan\.(dist\.)?neon/).map((phpstan) => ({
          ...withVerb(phpstan, 'analyse'),
          task: 'typecheck' as const,
          report: { flags: () => ['--error-format=raw', '--no-progress'] },
        })),
        ...tool('psalm', 'vimeo/psalm', /^psalm\.xml/).map((psalm) => ({
          ...psalm,
          task: 'typecheck' as const,
          report: { flags: () => ['--output-format=emacs', '--no-progress'] },
        })),
        ...tool('phpcs', 'squizlabs/php_codesniffer', PHPCS_CONFIG).map((phpcs) => ({
          ...phpcs,
          task: 'lint' as const,
          // It refuses to start unless its ruleset or its command line names a path.
          whole: folder.text(folder.matching(PHPCS_CONFIG)[0]).includes('<file>') ? [] : ['--ignore=*/vendor/*', '.'],
          report: { flags: () => ['--report=emacs'] },
        })),
        ...tool('pint', 'laravel/pint').flatMap((pint) => checkAndFix('format', pint, { check: ['--test'] })),
        ...tool('php-cs-fixer', 'friendsofphp/php-cs-fixer', /^\.php-cs-fixer\./).flatMap((fixer) =>
          checkAndFix('format', withVerb(fixer, 'fix'), { check: ['--dry-run'] }),
        ),
      ],
    };
  },
};
