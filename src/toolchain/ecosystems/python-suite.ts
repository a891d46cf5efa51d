// How a Python project starts its tests, when its dependencies do not say.
import { ciRuns } from '../ci.ts';
import type { Folder } from '../folder.ts';
import { listAt, stringsAt, tableAt, textAt } from '../manifest.ts';
import { splitCommands } from '../words.ts';

/** Arguments for `python`. */
export interface OwnRunner {
  args: string[];
  source: string;
  env?: Record<string, string>;
}

interface TestCommands {
  source: string;
  commands: string[][];
  variables: [string, string][];
}

const RUNS_PYTEST = /(?<![\w-])py\.?test(?![\w-])/;
const RUNNER_SCRIPTS = ['', 'tests/', 'test/'].flatMap((at) => [`${at}runtests.py`, `${at}run_tests.py`]);
const PYTHON = /^(python3?|\{env_?python\})$/;

/** The file of tox, Nox or Hatch that runs pytest. Sextant starts none of them, since they install as they run. */
export function fileRunningPytest(folder: Folder): string | undefined {
  const hatch = JSON.stringify(tableAt(folder.data('pyproject.toml'), 'tool', 'hatch', 'envs'));
  if (RUNS_PYTEST.test(hatch)) return 'pyproject.toml';
  return ['tox.ini', 'tox.toml', 'noxfile.py', 'hatch.toml'].find((name) =>
    RUNS_PYTEST.test(folder.text(name).replace(/#.*/g, '')),
  );
}

export function ciRunsPytest(folder: Folder): boolean {
  return ciRuns(folder, RUNS_PYTEST);
}

/** The test command of tox or Hatch, or else a script with a usual name. */
export function ownRunner(folder: Folder): OwnRunner | undefined {
  const script = folder.first(...RUNNER_SCRIPTS);
  return (
    runnerAmong(toxEnvironment(folder)) ??
    runnerAmong(hatchScripts(folder)) ??
    (script ? { args: [script], source: script } : undefined)
  );
}

function runnerAmong({ source, commands, variables }: TestCommands): OwnRunner | undefined {
  const args = commands.map(pythonArguments).find((words) => words?.some((word) => /test|trial/.test(word)));
  if (args === undefined || args.some((word) => /[{}]|setup\.py/.test(word) || RUNS_PYTEST.test(word)))
    return undefined;
  // Django cannot start without these. Others are more often about tox's own environments.
  const needed = variables.filter(
    ([name, value]) => /^(DJANGO_SETTINGS_MODULE|PYTHONPATH)$/.test(name) && !/[{}]/.test(value),
  );
  // A runner script works alone, and tox's arguments for it are about CI's reports.
  const isScript = RUNNER_SCRIPTS.includes(args[0]?.replace(/^\.\//, '') ?? '');
  return { args: isScript ? args.slice(0, 1) : args, source, env: Object.fromEntries(needed) };
}

function hatchScripts(folder: Folder): TestCommands {
  const source = folder.first('hatch.toml') ?? 'pyproject.toml';
  const environments = tableAt(folder.data(source), ...(source === 'hatch.toml' ? [] : ['tool', 'hatch']), 'envs');
  const lines = ['test', 'tests', 'hatch-test', 'default'].flatMap((environment) =>
    ['test', 'tests', 'run'].flatMap((name) => stringsAt(environments, environment, 'scripts', name)),
  );
  return { source, commands: lines.flatMap((line) => splitCommands(withoutPlaceholders(line)) ?? []), variables: [] };
}

function toxEnvironment(folder: Folder): TestCommands {
  if (!folder.has('tox.ini')) {
    const source = folder.first('tox.toml') ?? 'pyproject.toml';
    const base = tableAt(folder.data(source), ...(source === 'tox.toml' ? [] : ['tool', 'tox']), 'env_run_base');
    const wordsOf = (word: unknown): unknown[] =>
      textAt(word, 'replace') === 'posargs' ? listAt(word, 'default') : [word];
    const textOf = (word: unknown): string => withoutPlaceholders(textAt(word) ?? '{unknown}');
    return {
      source,
      commands: listAt(base, 'commands').map((command) => listAt(command).flatMap(wordsOf).map(textOf).filter(Boolean)),
      variables: Object.entries(tableAt(base, 'set_env')).map(([name, value]) => [name, textOf(value)]),
    };
  }
  const section =
    folder
      .text('tox.ini')
      .split(/^(?=\[)/m)
      .find((each) => each.startsWith('[testenv]')) ?? '';
  const linesOf = (key: string): string[] => {
    const value = new RegExp(`^${key} *=(.*(?:\\n(?:[ \\t#].*)?)*)`, 'm').exec(section)?.[1] ?? '';
    return withoutPlaceholders(value.replace(/\\\n/g, ' ')).split('\n');
  };
  return {
    source: 'tox.ini',
    commands: linesOf('commands').flatMap((line) => splitCommands(line) ?? []),
    variables: linesOf('set_?env').flatMap((line): [string, string][] => {
      const [, name, value] = /^\s*(\w+)\s*=\s*(\S+)\s*$/.exec(line) ?? [];
      return name && value ? [[name, value]] : [];
    }),
  };
}

function withoutPlaceholders(text: string): string {
  return text.replace(/\{(toxinidir|tox_root)\}/g, '.').replace(/\{(?:pos)?args:?([^{}]*)\}|\[\]/g, '$1');
}

/** What Python would be given, without coverage or the interpreter's own options. */
function pythonArguments([program = '', ...rest]: string[]): string[] | undefined {
  if (program === 'django-admin') return ['-m', 'django', ...rest];
  if (program.endsWith('.py')) return [program, ...rest];
  if (!PYTHON.test(program) && !(program === 'coverage' && rest[0] === 'run')) return undefined;
  const start = rest.findIndex(
    (word, index) => word.endsWith('.py') || (word === '-m' && rest[index + 1] !== 'coverage'),
  );
  return start < 0 || rest[start + 1] === 'pip' ? undefined : rest.slice(start);
}
