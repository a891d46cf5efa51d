// Which of a project's own scripts does each task.
import { ciRunsScript } from './ci.ts';
import { type Invocation, type Recipe, TASKS, type Task } from './ecosystem.ts';
import type { Folder } from './folder.ts';

/** The names under which projects keep each task as a script, best first. */
const SCRIPT_NAMES: Record<Task, string[]> = {
  test: ['test', 'tests', 'test:unit', 'unit:test', 'unit:tests', 'unittest'],
  build: ['build', 'compile'],
  typecheck: [
    'typecheck',
    'type:check',
    'check:types',
    'types:check',
    'test:types',
    'lint:types',
    'tsc',
    'mypy',
    'types',
    'check',
  ],
  lint: ['lint', 'lint:check', 'check:lint', 'test:lint'],
  'lint:fix': ['lint:fix', 'fix:lint'],
  format: [
    'format:check',
    'fmt:check',
    'check:format',
    'check:fmt',
    'prettier:check',
    'fmtcheck',
    'test:format',
    'format',
    'fmt',
  ],
  'format:fix': ['format:fix', 'fmt:fix', 'format:write', 'fix:format', 'format', 'fmt'],
};

const WRITES = /\s(--fix|--write|--apply|--autocorrect)\b(?!=false)|\b(gofmt|goimports|prettier)\b.*\s-w\b|[:-]fix\b/;
const ONLY_CHECKS = /\s(--check|--list-different|--dry-run|--diff|--verify-no-changes)\b/;
/** Tools that rewrite files unless a flag tells them not to, where a command starts them. */
const WRITES_BY_DEFAULT =
  /^[\s@-]*(\S+ (run|exec|-m) +)?(\S*\/)?(black|isort|ruff format|(cargo|go|deno|zig) fmt|(dart|dotnet|mix) format|swiftformat|pint|phpcbf|php-cs-fixer fix|rubocop\b.* -[aAx])(\s|$)/;
const HOLDS_BACK = /\s(--(check|dry-run|diff|verify-no-changes|lint|test)|-c|(-o|--output)[= ]none)\b/;
/** `types` often generates them, and `check` may be anything. */
const ONLY_CHECKS_TYPES = /^(svelte-kit sync && )?(svelte-check|(vue-)?tsc\b[^&|;]*--noEmit)[^&|;]*$/;
const WATCHES = /\s--watch(All)?(?![\w=-])|\b(vitest (watch|dev)|nodemon|cargo watch|ptw)\b|\btsc\b.*\s-w\b/;

/** Other names for the tests. Only CI can say which of them is the ordinary suite. */
const TEST_LIKE = /^((run|ci|unit|go|py):?)?(tests?|specs?|unit|jest|vitest|mocha|phpunit|cover(age)?)(:|$)/;
const SPECIAL_TESTS =
  /e2e|integration|browser|smoke|bench|perf|fuzz|watch|update|snap|lint|format|type|:d?ts[cd]?$|size|build|doc|example|deps|setup|install|clean|upload|report|publish|release|deploy/;
/** A test script with nothing but these runs no tests. */
const NO_TESTS =
  /^(\s*(echo|exit|true|eslint|tsc|prettier|biome|standard|xo|(npm|pnpm|yarn|bun) (run )?(lint|build))\b[^&;|\n]*(&&|;|$))+$/;

export interface TaskScript {
  task: Task;
  name: string;
  script: string;
}

/** Each task's script among `bodies`, passing over any that would watch, or write when asked to check. */
export function scriptsByTask(folder: Folder, program: string, bodies: Record<string, string>): TaskScript[] {
  const names = new Map(Object.keys(bodies).map((name) => [name.replace(/[-_]/g, ':'), name]));
  return TASKS.flatMap((task) => {
    const offered = (spellings: string[]): TaskScript[] =>
      spellings.flatMap((spelling) => {
        const name = names.get(spelling);
        const script = name === undefined ? undefined : bodies[name];
        return name !== undefined && script !== undefined && suits(task, spelling, script)
          ? [{ task, name, script }]
          : [];
      });
    const usual = offered(SCRIPT_NAMES[task]);
    if (task !== 'test' || (usual[0]?.name === 'test' && !NO_TESTS.test(usual[0].script))) return usual.slice(0, 1);
    const others = [...names.keys()].filter((name) => TEST_LIKE.test(name) && !SPECIAL_TESTS.test(name));
    const inCi = [...usual, ...offered(others)].find(
      ({ name, script }) => !NO_TESTS.test(script) && ciRunsScript(folder, program, name),
    );
    return inCi ? [inCi] : usual.slice(0, 1);
  });
}

function suits(task: Task, name: string, script: string): boolean {
  if (WATCHES.test(script) || script.includes('no test specified')) return false;
  if (name === 'types' || name === 'check') return ONLY_CHECKS_TYPES.test(script);
  if (task === 'lint') return !writes(script);
  if (task === 'format') return !writes(script) && (name.includes('check') || ONLY_CHECKS.test(script));
  return task !== 'format:fix' || !ONLY_CHECKS.test(script);
}

function writes(script: string): boolean {
  const commands = script.split(/\n|&&|\|\||;/);
  return WRITES.test(script) || commands.some((each) => WRITES_BY_DEFAULT.test(each) && !HOLDS_BACK.test(each));
}

/** The recipes and scripts of a tool that runs a script by its name, with no way to narrow it. */
export function namedScripts(
  folder: Folder,
  bodies: Record<string, string>,
  commandFor: (name: string) => string[],
): { recipes: Recipe[]; scripts: Record<string, Invocation> } {
  const program = commandFor('').at(0) ?? '';
  return {
    recipes: scriptsByTask(folder, program, bodies).map(({ task, name, script }) => ({
      task,
      script,
      command: commandFor(name),
    })),
    scripts: Object.fromEntries(Object.keys(bodies).map((name) => [name, { command: commandFor(name) }])),
  };
}
