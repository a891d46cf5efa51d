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
  /** Matches a command in CI that runs its tests. */
  testedBy?: RegExp;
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
  /** Asked before any command that starts the toolchain. */
  probe?: Probe;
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

/** Questions that only the tool itself can answer, and which change nothing. */
export interface Probe {
  /** One must exit with 0, having printed what `answer` matches. */
  questions: { command: string[]; answer: RegExp }[];
  otherwise: Lack;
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
  /**
   * Nothing shows that the package has tests, so it is left out beside one that has.
   * By default, the names of its source files decide.
   */
  doubtful?: boolean;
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
