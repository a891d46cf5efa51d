import { ciRuns } from '../ci.ts';
import {
  byPath,
  checkAndFix,
  type Ecosystem,
  type Package,
  type Recipe,
  type Report,
  type Selection,
  sharing,
} from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { scriptsAt, stringsAt, tableAt, textAt } from '../manifest.ts';
import { memberTest } from '../patterns.ts';
import { namedScripts } from '../script-names.ts';
import { type Declaration, declaredDependencies, environmentOf, type PythonEnvironment } from './python-environment.ts';
import { ciRunsPytest, fileRunningPytest, type OwnRunner, ownRunner } from './python-suite.ts';

const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/;
const CONFIG_FILES: Record<string, string[]> = {
  pytest: ['pytest.ini', 'pytest.toml', '.pytest.ini', 'conftest.py', 'tests/conftest.py'],
  ruff: ['ruff.toml', '.ruff.toml'],
  mypy: ['mypy.ini', '.mypy.ini'],
  pyright: ['pyrightconfig.json'],
  flake8: ['.flake8'],
};

/** A project's `pretty` setting wraps each message over several lines. */
const MYPY_REPORT: Report = { flags: () => ['--no-pretty'] };

export const python: Ecosystem = {
  name: 'python',
  manifests: [
    'pyproject.toml',
    'setup.py',
    'setup.cfg',
    'Pipfile',
    'requirements.txt',
    'requirements-dev.txt',
    'pytest.ini',
    'tox.ini',
    'manage.py',
  ],
  sources: /\.pyi?$/,
  testedBy: /\b(pytest|unittest|tox|nox)\b/,
  worksBare: true,
  programFolders: ['.venv/bin', '.venv/Scripts', 'venv/bin', 'venv/Scripts'],
  offline: { UV_NO_SYNC: '1', UV_OFFLINE: '1' },
  uninstalled: /Couldn't import Django/,
  describe(folder, manifest): Package | undefined {
    if (manifest === '' && folder.files(TEST_FILE).length === 0) return undefined;
    const project = folder.data('pyproject.toml');
    const declared = declaredDependencies(folder);
    const environment = environmentOf(folder, declared);
    const own = ownScripts(folder, environment);
    const workspace = tableAt(project, 'tool', 'uv', 'workspace');
    const excluded = stringsAt(workspace, 'exclude').map((glob) => `!${glob}`);
    const hasMember = memberTest([...stringsAt(workspace, 'members'), ...excluded]);
    const tool = (name: string, ...args: string[]): Omit<Recipe, 'task'> | undefined => {
      const source = evidenceOf(folder, declared, name);
      if (source === undefined) return undefined;
      const launch = environment.launch(name);
      return { ...launch, command: [...launch.command, ...args], tool: name, source, select: byPath(), whole: ['.'] };
    };
    const [ruff, flake8, black] = [tool('ruff', 'check'), tool('flake8'), tool('black')];
    const [formatter, mypy, pyright] = [black ?? tool('ruff', 'format'), tool('mypy'), tool('pyright')];
    const checks: Recipe[] = [
      ...(ruff ? checkAndFix('lint', ruff, { check: ['--no-fix'], fix: ['--fix'] }) : []),
      ...(flake8 ? [{ ...flake8, task: 'lint' as const }] : []),
      ...(formatter ? checkAndFix('format', formatter, { check: ['--check'] }) : []),
      ...(mypy
        ? [{ ...mypy, task: 'typecheck' as const, whole: mypyHasTargets(folder) ? [] : ['.'], report: MYPY_REPORT }]
        : []),
      ...(pyright ? [{ ...pyright, task: 'typecheck' as const, whole: [] }] : []),
    ];
    return {
      toolchain: environment.toolchain,
      source: environment.source,
      name: textAt(project, 'project', 'name'),
      dependencies: [...declared.keys()],
      install: environment.install,
      probe: environment.probe,
      scripts: own.scripts,
      hasMember,
      recipes: [
        ...own.recipes,
        ...testRecipes(folder, declared, environment, hasMember),
        ...sharing({ covers: hasMember }, checks),
        ...buildRecipes(folder, environment),
      ],
    };
  },
};

/** The file that shows a tool to be in use. */
function evidenceOf(folder: Folder, declared: Map<string, Declaration>, tool: string): string | undefined {
  const section = new RegExp(`^\\[(tool[.:])?${tool}[\\].]`, 'm');
  const file =
    folder.first(...(CONFIG_FILES[tool] ?? [])) ??
    ['pyproject.toml', 'setup.cfg', 'tox.ini'].find((name) => section.test(folder.text(name)));
  if (file) return folder.path(file);
  return [...declared].find(([name]) => name === tool || (tool === 'pytest' && name.startsWith('pytest-')))?.[1].source;
}

function mypyHasTargets(folder: Folder): boolean {
  const options = tableAt(folder.data('pyproject.toml'), 'tool', 'mypy');
  const inIni = ['mypy.ini', '.mypy.ini', 'setup.cfg'].some((name) => /^files\s*=/m.test(folder.text(name)));
  return inIni || ['files', 'packages', 'modules'].some((key) => key in options);
}

function ownScripts(folder: Folder, environment: PythonEnvironment): ReturnType<typeof namedScripts> {
  const tools = tableAt(folder.data('pyproject.toml'), 'tool');
  const runners = [
    namedScripts(folder, scriptsAt(tools, 'poe', 'tasks'), (name) => [...environment.launch('poe').command, name]),
    namedScripts(folder, scriptsAt(tools, 'taskipy', 'tasks'), (name) => [...environment.launch('task').command, name]),
    namedScripts(folder, environment.scripts, (name) => environment.launch(name).command),
  ];
  const entryPoints = Object.keys(tableAt(folder.data('pyproject.toml'), 'project', 'scripts'));
  return {
    recipes: runners.flatMap((runner) => runner.recipes),
    scripts: Object.fromEntries([
      ...entryPoints.map((name) => [name, environment.launch(name)]),
      ...runners.flatMap((runner) => Object.entries(runner.scripts)),
    ]),
  };
}

function testRecipes(
  folder: Folder,
  declared: Map<string, Declaration>,
  environment: PythonEnvironment,
  hasMember: (directory: string) => boolean,
): Recipe[] {
  const wrapper = fileRunningPytest(folder);
  const source = evidenceOf(folder, declared, 'pytest') ?? (wrapper && folder.path(wrapper));
  const tests = folder.files(TEST_FILE).slice(0, 20);
  const own = folder.files(/\.py$/).length > 1 ? ownRunner(folder) : undefined;
  // Pytest may be declared for those who like it, while the project's own runner is the one that is kept working.
  const prefersOwn =
    own !== undefined && !wrapper && (own.source.startsWith('tox') || ciRuns(folder, /run_?tests\.py/));
  if ((source === undefined || prefersOwn) && !(tests.length > 0 && ciRunsPytest(folder))) {
    const recipes = recipesWithoutPytest(folder, environment, tests, own);
    if (recipes) return recipes;
  }
  // At a workspace's root pytest collects the members' tests too, unless it is told where to look.
  const collectsAll = !/^testpaths\s*=/m.test(folder.text('pyproject.toml') + folder.text('pytest.ini'));
  return [
    {
      ...environment.launch('pytest'),
      task: 'test',
      tool: 'pytest',
      source,
      doubtful: source === undefined && tests.every((path) => path.endsWith('_tests.py')),
      select: selectForPytest,
      report: { flags: (path) => [`--junitxml=${path}`] },
      covers: (directory) => collectsAll && hasMember(directory),
    },
  ];
}

/** Nothing if pytest is the best guess after all. */
function recipesWithoutPytest(
  folder: Folder,
  environment: PythonEnvironment,
  tests: string[],
  own: OwnRunner | undefined,
): Recipe[] | undefined {
  const launch = environment.launch('python');
  const run = (...args: string[]): Recipe => ({ ...launch, task: 'test', command: [...launch.command, ...args] });
  const whole = own ? [{ ...run(...own.args), env: own.env, source: folder.path(own.source) }] : [];
  if (folder.has('manage.py'))
    return [...whole, { ...run('manage.py', 'test'), tool: 'django', select: selectModules }];
  if (!own && tests.length === 0 && !/^\[(project|tool\.poetry)\]/m.test(folder.text('pyproject.toml'))) return [];
  const texts = tests.map((path) => folder.text(path));
  const isUnittest =
    texts.some((text) => /\bunittest\b/.test(text)) && !texts.some((text) => /^def test|\bpytest\b/m.test(text));
  // Django's tests need the settings that the project's runner supplies.
  if (own && (!isUnittest || texts.some((text) => /^from django\b/m.test(text)))) return whole;
  if (!isUnittest) return undefined;
  // Discovery does not enter a folder that is not a package, and looks only for `test*.py`.
  const start = ['tests', 'test'].find((name) => folder.has(name) && !folder.has(`${name}/__init__.py`));
  const suffix = ['_test.py', '_tests.py'].find(
    (end) => tests.filter((path) => path.endsWith(end)).length > tests.length / 2,
  );
  const options = [...(start ? ['-s', start] : []), ...(suffix ? ['-p', `*${suffix}`] : [])];
  const unittest = { tool: 'unittest', source: folder.path(tests[0] ?? '') };
  const byFilter = (selection: Selection): string[] | undefined =>
    selection.files.length > 0 ? undefined : selectModules(selection);
  return [
    ...whole,
    {
      ...run('-m', 'unittest', ...(options.length > 0 ? ['discover', ...options] : [])),
      ...unittest,
      select: byFilter,
    },
    { ...run('-m', 'unittest'), ...unittest, narrowOnly: true, select: selectModules },
  ];
}

function selectForPytest({ files, filter, names }: Selection): string[] | undefined {
  // A name as pytest prints it, `TestCart::test_total`, is not yet an expression for -k.
  return byPath('-k')({
    files,
    filter: filter?.replace(/^\S*\//, '').replaceAll('::', ' and ') ?? names?.join(' or '),
  });
}

function selectModules({ files, filter }: Selection): string[] | undefined {
  const modules = files.map((file) => file.replace(/^\.\/|\.py$/g, '').replaceAll('/', '.'));
  return modules.some((name) => !/^\w/.test(name)) ? undefined : byPath('-k')({ files: modules, filter });
}

function buildRecipes(folder: Folder, { toolchain, launch }: PythonEnvironment): Recipe[] {
  if (!('build-system' in folder.data('pyproject.toml')) && !folder.has('setup.py')) return [];
  if (['uv', 'poetry', 'pdm'].includes(toolchain)) return [{ task: 'build', command: [toolchain, 'build'] }];
  return [{ task: 'build', command: [...launch('python').command, '-m', 'build'], offline: ['--no-isolation'] }];
}
