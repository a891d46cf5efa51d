// What an ecosystem's file says about one folder: which commands do which jobs, and how to narrow them.
import type { Folder } from './folder.ts';

export const TASKS = ['test', 'build', 'typecheck', 'lint', 'lint:fix', 'format', 'format:fix'] as const;
/** Only the `:fix` tasks may change source files. */
export type Task = (typeof TASKS)[number];

export interface Ecosystem {
  name: string;
  /** File names that make a folder a candidate. `*.ext` stands for any file with that extension. */
  manifests: string[];
  /** The source files that it owns. A task runner has none, and serves whatever shares its folder. */
  sources?: RegExp;
  /** Whether its tests can run with no manifest at all. */
  worksBare?: true;
  /** Whether its tests are packages of their own, so that one in a `tests` folder is no fixture. */
  testsArePackages?: true;
  /** Variables that stop its tools from downloading or installing as they run. */
  offline?: Record<string, string>;
  /** Where a project keeps programs of its own, which any of its commands may call by name. */
  programFolders?: string[];
  /** Matches output which means that dependencies are not installed. */
  uninstalled?: RegExp;
  /** `manifest` is the first of `manifests` that the folder has. Reads files, and never runs anything. */
  describe(folder: Folder, manifest: string): Package | undefined;
}

export interface Package {
  /** The package manager or build tool, such as `pnpm`. */
  toolchain: string;
  /** The file that named the toolchain, if it was not the manifest. */
  source?: string;
  name?: string;
  /** In order of preference. */
  recipes: Recipe[];
  scripts?: Record<string, Invocation>;
  /** Scripts that hold tests which the test task leaves out. */
  otherTests?: string[];
  dependencies?: string[];
  /** The command that installs the dependencies. */
  install?: string;
  /** Whether a dependency is installed, or with no name, any at all. */
  isInstalled?(dependency: string): boolean;
  /** Whether a folder below, given relative to this one, is a declared workspace member. */
  hasMember?(directory: string): boolean;
}

export interface Invocation {
  command: string[];
  /** A project path. By default, the package's folder. */
  cwd?: string;
  env?: Record<string, string>;
  /** Commands that must succeed first. */
  before?: string[][];
  /** Flags that stop it from downloading. */
  offline?: string[];
  /** What must be installed first. Asked only when the command is about to run. */
  lacks?(): Lack | undefined;
}

export interface Lack {
  what: string;
  /** The command that installs it. */
  fix?: string;
  /** The tool would fetch it by itself if it were allowed to download. */
  fetchable?: true;
}

export interface Recipe extends Invocation {
  task: Task;
  /** The test runner, linter or other tool, where it is known. */
  tool?: string;
  /** The file that named the tool, if it was not the manifest. */
  source?: string;
  /** The text of the project's own script. The first such recipe that fits wins over all defaults. */
  script?: string;
  /** Goes between the command and any added arguments. */
  separator?: string[];
  /** The last arguments when no files are chosen. */
  whole?: string[];
  /** The arguments for a selection, or nothing if it cannot be expressed. */
  select?: Selector;
  /** `select` also makes sense of source files that hold no tests by name. */
  selectsSources?: true;
  /** It stands in when the tool's usual command cannot express a selection. */
  narrowOnly?: true;
  report?: Report;
  /** Whether it also does the work of this ecosystem's package in a folder below. */
  covers?(directory: string): boolean;
  /** It lists offending files and still exits with 0. */
  listsFiles?: true;
}

export interface Selection {
  /** Files or folders, relative to the command's working directory. */
  files: string[];
  /** In the runner's own syntax. Never starts with a dash. */
  filter?: string;
  /** Test functions in `files`. Running more than these is allowed. */
  names?: string[];
}

export type Selector = (selection: Selection) => string[] | undefined;

/** Where machine-readable results come from. */
export interface Report {
  /** Flags that ask for them, given a file to write to. */
  flags?(path: string): string[];
  /** Project paths of folders into which the tool writes JUnit XML anyway. */
  folders?(): string[];
  /** Whether the output vouches for a file there that this run did not rewrite. */
  isReused?(file: string, output: string[]): boolean;
  /** Whether the output of a success that wrote no report means that no tests ran. */
  saysNone?(output: string[]): boolean;
}

/** For a tool that takes paths, and perhaps a flag for test names. */
export function byPath(filterFlag?: string): Selector {
  return ({ files, filter }) => {
    if (filter === undefined) return files;
    return filterFlag === undefined ? undefined : [filterFlag, filter, ...files];
  };
}

/** For a test runner that takes names and not paths. */
export function byName(flags: (filter: string) => string[]): Selector {
  return ({ files, filter }) => (filter === undefined || files.length > 0 ? undefined : flags(filter));
}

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
  lint: ['lint', 'lint:check', 'check:lint'],
  'lint:fix': ['lint:fix', 'fix:lint'],
  format: ['format:check', 'fmt:check', 'check:format', 'check:fmt', 'prettier:check', 'fmtcheck', 'format', 'fmt'],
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

/** Each task's script among `bodies`, passing over any that would watch, or write when asked to check. */
export function scriptsByTask(bodies: Record<string, string>): { task: Task; name: string; script: string }[] {
  const names = new Map(Object.keys(bodies).map((name) => [name.replace(/[-_]/g, ':'), name]));
  return TASKS.flatMap((task) => {
    for (const usual of SCRIPT_NAMES[task]) {
      const name = names.get(usual);
      const script = name === undefined ? undefined : bodies[name];
      if (name !== undefined && script !== undefined && suits(task, usual, script)) return [{ task, name, script }];
    }
    return [];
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
  bodies: Record<string, string>,
  commandFor: (name: string) => string[],
): { recipes: Recipe[]; scripts: Record<string, Invocation> } {
  return {
    recipes: scriptsByTask(bodies).map(({ task, name, script }) => ({ task, script, command: commandFor(name) })),
    scripts: Object.fromEntries(Object.keys(bodies).map((name) => [name, { command: commandFor(name) }])),
  };
}

/** A formatter's or linter's two recipes, which differ only in their flags. */
export function checkAndFix(
  task: 'lint' | 'format',
  recipe: Omit<Recipe, 'task'>,
  flags: { check?: string[]; fix?: string[] },
): Recipe[] {
  return [
    { ...recipe, task, command: [...recipe.command, ...(flags.check ?? [])] },
    { ...recipe, task: `${task}:fix`, command: [...recipe.command, ...(flags.fix ?? [])] },
  ];
}

/** Gives every recipe the same settings, except where it has its own. */
export function sharing(common: Partial<Recipe>, recipes: Recipe[]): Recipe[] {
  return recipes.map((recipe) => ({ ...common, ...recipe }));
}

export function everything(): boolean {
  return true;
}
