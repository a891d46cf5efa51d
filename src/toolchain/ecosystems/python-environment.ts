// Which environment a Python project runs in, and what it declares.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Invocation, Lack, Probe } from '../ecosystem.ts';
import type { Folder } from '../folder.ts';
import { scriptsAt, stringsAt, tableAt, valueAt } from '../manifest.ts';
import { showCommand } from '../words.ts';

/** Where a dependency is declared. */
export interface Declaration {
  source: string;
  extra?: string;
  group?: string;
}

export interface PythonEnvironment {
  toolchain: string;
  source?: string;
  install: string;
  probe?: Probe;
  scripts: Record<string, string>;
  /** How to start `python`, or an installed tool. */
  launch(program: string): Invocation;
}

const WINDOWS = process.platform === 'win32';
const PROGRAMS = WINDOWS ? 'Scripts' : 'bin';
const MANAGERS = [
  { name: 'uv', lock: 'uv.lock' },
  { name: 'poetry', lock: 'poetry.lock' },
  { name: 'pdm', lock: 'pdm.lock' },
  { name: 'pipenv', lock: 'Pipfile' },
];

/** These tools keep environments outside the project, and `run` would create an empty one where there is none. */
const ENVIRONMENT_QUESTIONS: Record<string, Probe['questions']> = {
  poetry: [
    { command: ['poetry', 'env', 'info', '--path'], answer: /\S/ },
    { command: ['poetry', 'config', 'virtualenvs.create'], answer: /^false/m },
  ],
  pipenv: [{ command: ['pipenv', '--venv'], answer: /\S/ }],
};

/** By normalised name. Where one is declared twice, the place that needs the fewest flags wins. */
export function declaredDependencies(folder: Folder): Map<string, Declaration> {
  const declared = new Map<string, Declaration>();
  const add = (requirements: string[], file: string, where: Omit<Declaration, 'source'> = {}): void => {
    for (const requirement of requirements) {
      const name = /^\s*([a-z0-9][\w.-]*)/i.exec(requirement)?.[1]?.toLowerCase().replace(/[_.]/g, '-');
      if (name && !declared.has(name)) declared.set(name, { source: folder.path(file), ...where });
    }
  };
  const project = folder.data('pyproject.toml');
  const addEach = (kind: 'extra' | 'group', ...keys: string[]): void => {
    const usualFirst = (a: string, b: string): number => Number(/^(dev|test)/.test(b)) - Number(/^(dev|test)/.test(a));
    for (const name of Object.keys(tableAt(project, ...keys)).sort(usualFirst)) {
      const listed = [
        ...stringsAt(project, ...keys, name),
        ...Object.keys(tableAt(project, ...keys, name, 'dependencies')),
      ];
      add(listed, 'pyproject.toml', { [kind]: name });
    }
  };
  add(stringsAt(project, 'project', 'dependencies'), 'pyproject.toml');
  add(stringsAt(project, 'dependency-groups', 'dev'), 'pyproject.toml');
  add(stringsAt(project, 'tool', 'uv', 'dev-dependencies'), 'pyproject.toml');
  for (const key of ['dependencies', 'dev-dependencies']) {
    add(Object.keys(tableAt(project, 'tool', 'poetry', key)), 'pyproject.toml');
  }
  addEach('group', 'dependency-groups');
  addEach('group', 'tool', 'poetry', 'group');
  addEach('group', 'tool', 'pdm', 'dev-dependencies');
  addEach('extra', 'project', 'optional-dependencies');
  for (const key of ['packages', 'dev-packages']) add(Object.keys(tableAt(folder.data('Pipfile'), key)), 'Pipfile');
  const inFolder = folder
    .at('requirements')
    .matching(/\.txt$/)
    .map((name) => `requirements/${name}`);
  for (const file of [...folder.matching(/requirements.*\.txt$/), ...inFolder])
    add(folder.text(file).split('\n'), file);
  return declared;
}

export function environmentOf(folder: Folder, declared: Map<string, Declaration>): PythonEnvironment {
  const project = folder.data('pyproject.toml');
  for (const home of folder.upwards) {
    const tools = tableAt(home.data('pyproject.toml'), 'tool');
    // Only a uv workspace shares its environment with the folders below.
    if (home !== folder && valueAt(tools, 'uv', 'workspace') === undefined) continue;
    const locked = MANAGERS.find(({ lock }) => home.has(lock));
    const name = locked?.name ?? MANAGERS.find((manager) => manager.name in tools)?.name;
    if (name === undefined) continue;
    const source = home.path(locked?.lock ?? 'pyproject.toml');
    if (name === 'uv') return { ...uvEnvironment(home, declared), source };
    const { extra, group } = declared.get('pytest') ?? {};
    const chosen = extra ?? group;
    const flag = name === 'pdm' ? '--group' : extra ? '--extras' : '--with';
    const install =
      name === 'pipenv' ? 'pipenv install --dev' : showCommand([name, 'install', ...(chosen ? [flag, chosen] : [])]);
    const questions = ENVIRONMENT_QUESTIONS[name];
    return {
      toolchain: name,
      source,
      install,
      probe: questions && { questions, otherwise: { what: 'The environment', fix: install } },
      scripts:
        name === 'pipenv' ? scriptsAt(folder.data('Pipfile'), 'scripts') : scriptsAt(project, 'tool', name, 'scripts'),
      launch: (program) => ({
        command: [name, 'run', program],
        lacks: name === 'pdm' ? () => pdmLack(home) : undefined,
      }),
    };
  }
  return plainEnvironment(folder, declared);
}

/** With no environment, `pdm run` would create one in the project. */
function pdmLack(home: Folder): Lack | undefined {
  if (process.env.VIRTUAL_ENV || home.first('.pdm-python', '.venv', 'venv', '__pypackages__')) return undefined;
  return { what: 'The environment', fix: 'pdm install' };
}

function uvEnvironment(home: Folder, declared: Map<string, Declaration>): PythonEnvironment {
  const flagsFor = (program: string): string[] => {
    const { extra, group } = declared.get(program) ?? {};
    return extra ? ['--extra', extra] : group ? ['--group', group] : [];
  };
  const installFor = (program: string): string => showCommand(['uv', 'sync', ...flagsFor(program)]);
  const lacks = (program: string): Lack | undefined => {
    const environment = resolve(home.absolute(), process.env.UV_PROJECT_ENVIRONMENT ?? '.venv');
    // With no copy of its own, uv would quietly run one from PATH, which cannot see the project.
    const needed = declared.has(program) ? join(environment, PROGRAMS, program + (WINDOWS ? '.exe' : '')) : environment;
    if (declared.size === 0 || existsSync(needed)) return undefined;
    return { what: declared.has(program) ? program : 'The environment', fix: installFor(program), fetchable: true };
  };
  return {
    toolchain: 'uv',
    install: installFor('pytest'),
    scripts: {},
    launch: (program) => ({ command: ['uv', 'run', ...flagsFor(program), program], lacks: () => lacks(program) }),
  };
}

function plainEnvironment(folder: Folder, declared: Map<string, Declaration>): PythonEnvironment {
  const [environment] = folder.upwards.flatMap((each) =>
    ['.venv', 'venv', 'env', '.env'].filter((name) => each.has(`${name}/pyvenv.cfg`)).map((name) => each.at(name)),
  );
  const inside = (program: string): string | undefined =>
    environment?.has(`${PROGRAMS}/${program}${WINDOWS ? '.exe' : ''}`)
      ? folder.routeTo(environment.path(`${PROGRAMS}/${program}`))
      : undefined;
  const python = inside('python') ?? (WINDOWS ? 'python' : 'python3');
  return {
    toolchain: environment ? 'venv' : 'python',
    source: environment?.path('pyvenv.cfg'),
    install: showCommand([python, '-m', 'pip', 'install', ...pipTargets(folder, declared.get('pytest'))]),
    scripts: {},
    launch(program): Invocation {
      if (program === 'python') return { command: [python] };
      return { command: program === 'pytest' ? [python, '-m', program] : [inside(program) ?? program] };
    },
  };
}

function pipTargets(folder: Folder, pytest: Declaration | undefined): string[] {
  if (pytest?.extra) return ['-e', `.[${pytest.extra}]`];
  const base = folder.has('requirements.txt') ? ['-r', 'requirements.txt'] : [];
  const own = base.length === 0 && folder.first('pyproject.toml', 'setup.py') ? ['-e', '.'] : base;
  if (pytest?.group) return [...own, '--group', pytest.group];
  const file = pytest && folder.routeTo(pytest.source);
  if (file === undefined) return [...own, 'pytest'];
  return file.endsWith('.txt') && file !== 'requirements.txt' ? [...own, '-r', file] : own;
}
