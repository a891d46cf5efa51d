// Turns a request into the commands that carry it out.
import { groupBy, uniqueBy } from '../model/collections.ts';
import { SextantError } from '../model/errors.ts';
import { isWithin } from '../model/paths.ts';
import { type Choice, chooseIn, type Focus, isOutsideSuite, isPackaging, withoutRepeats } from './choose.ts';
import { Discovery, type FoundPackage } from './discovery.ts';
import type { Task } from './ecosystem.ts';
import type { ProjectFiles } from './folder.ts';
import { type Override, parseOverrides } from './overrides.ts';
import { ECOSYSTEMS } from './registry.ts';
import { findScript } from './scripts.ts';
import { overridePackage, type Step, stepFor } from './step.ts';

export type Action = 'test' | 'build' | 'lint' | 'format' | 'typecheck' | 'check' | 'run';

export interface Request {
  action: Action;
  filter?: string;
  /** Project paths that exist. */
  file?: string;
  cwd?: string;
  /** Run these tests and no others, as far as the runners allow. */
  tests?: { file: string; name?: string }[];
  script?: string;
  fix?: boolean;
  /** Lets tools that fetch dependencies as they run do so. */
  download?: boolean;
}

export interface Plan {
  steps: Step[];
  /** Where the commands differ from what was asked. */
  notes: string[];
  /** Tests were asked for, and none of the steps runs any. */
  lacksTests?: boolean;
}

/** Windows allows a batch file's command line 8,191 characters. */
const MAX_PATHS_LENGTH = 6_000;

/** `commands` is that value in sextant.json, not yet validated. */
export function planCommands(project: ProjectFiles, commands: unknown, request: Request): Plan {
  checkFilter(request.filter);
  const discovery = new Discovery(project);
  const overrides = parseOverrides(commands);
  const { action, download = false } = request;
  const target = request.file ?? request.cwd ?? '';
  if (action === 'run' || (action === 'check' && overrides.some(({ name }) => name === action))) {
    const scripts = findScript(discovery, overrides, action === 'run' ? request.script : action, target);
    const steps = scripts.map((script) => ({
      ...stepFor({ ...script, args: [] }, download),
      script: action === 'run' ? script.name : undefined,
    }));
    return { steps, notes: [] };
  }
  const planner = new Planner(discovery, overrides);
  const tasks = action === 'check' ? (['typecheck', 'lint', 'test'] as const) : [action];
  const choices = tasks.flatMap((task) => {
    if (task === 'test') return planner.tests(request, target);
    if (!request.fix || (task !== 'lint' && task !== 'format')) return planner.forPath(task, target);
    return planner.fixes(task, target);
  });
  if (choices.length === 0 && action !== 'test') throw nothingFound(planner, action, target);
  const steps = uniqueBy(
    choices.map((choice) => stepFor(choice, download)),
    ({ cwd, command }) => JSON.stringify([cwd, command]),
  );
  const unchecked = action === 'check' ? (['typecheck', 'lint'] as const) : [];
  for (const task of unchecked.filter((each) => !steps.some((step) => step.task?.startsWith(each)))) {
    planner.notes.push(`No ${task} command was found, so that part was not checked.`);
  }
  const lacksTests = (action === 'test' || action === 'check') && !steps.some(({ task }) => task === 'test');
  if (lacksTests && request.tests === undefined) {
    planner.notes.push('No test command was found. Set commands.test in sextant.json if there is one.');
  }
  return { steps, lacksTests, notes: [...new Set([...planner.notes, ...choices.flatMap(notesOn)])] };
}

class Planner {
  readonly notes: string[] = [];

  constructor(
    private readonly discovery: Discovery,
    private readonly overrides: Override[],
  ) {}

  tests({ tests, filter }: Request, target: string): Choice[] {
    if (tests === undefined) return this.forPath('test', target, filter);
    const wanted = tests.filter(({ file }) => isWithin(file, target));
    if (wanted.length < tests.length) this.notes.push(`Tests outside ${target} were left out.`);
    const byOwner = groupBy(wanted, ({ file }) => {
      const [owner] = this.byOwner('test', { paths: [file] });
      if (!owner) this.notes.push(`No test command was found for ${file}.`);
      return owner && `${owner.found.toolchain} ${owner.found.folder.directory}`;
    });
    return [...byOwner.values()].flatMap((group) => {
      const names = group.flatMap(({ name }) => name ?? []);
      const known = names.length === group.length && names.every((name) => /^\w+$/.test(name));
      const paths = [...new Set(group.map(({ file }) => file))];
      const fits = (words: string[]): boolean => words.join(' or ').length <= MAX_PATHS_LENGTH;
      const choices = this.byOwner('test', {
        paths,
        filter,
        names: known && fits(names) ? [...new Set(names)] : undefined,
      });
      if (fits(paths)) return choices;
      this.notes.push(`${paths.length} test files are too many to name, so their whole package is run.`);
      return choices.flatMap(({ found }) => chooseIn(found, 'test', { paths: [], filter }));
    });
  }

  /** A linter that cannot fix still runs. A fix never reaches beyond the path that was given. */
  fixes(task: 'lint' | 'format', target: string): Choice[] {
    const fixing = this.forPath(`${task}:fix`, target);
    const tooWide = fixing.find(({ ignored }) => ignored.length > 0);
    if (tooWide) {
      const { directory } = tooWide.found.folder;
      throw new SextantError(
        'invalid_argument',
        `\`${tooWide.recipe.command.join(' ')}\` cannot be limited to ${target}. To fix its whole package, pass cwd "${directory || '.'}" instead.`,
      );
    }
    if (fixing.length > 0 && task === 'format') return fixing;
    const others = this.forPath(task, target).filter(
      ({ found }) =>
        !fixing.some((fixer) => fixer.found.folder === found.folder && fixer.found.toolchain === found.toolchain),
    );
    for (const { recipe } of others) this.notes.push(`\`${recipe.command.join(' ')}\` has no separate way to fix.`);
    return [...fixing, ...others];
  }

  /** Everything in and below a folder; or, for a path inside a package, that part of the package. */
  forPath(task: Task, path: string, filter?: string): Choice[] {
    const configured = this.overrides.filter(({ name, cwd }) => name === task && isWithin(cwd, path));
    const focus = { paths: [], filter };
    const own = configured.flatMap((each) => chooseIn(overridePackage(this.discovery.root, each, task), task, focus));
    if (configured.some(({ cwd }) => cwd === path)) return own;
    if (this.overrides.some(({ name, cwd }) => name === task && isWithin(path, cwd))) {
      return [...this.byOwner(task, { paths: [path], filter }), ...own];
    }
    const packages = [...this.discovery.packagesWithin(path)].filter(
      ({ folder }) => !configured.some(({ cwd }) => isWithin(folder.directory, cwd)),
    );
    const ordered = task === 'build' ? dependenciesFirst(packages) : packages;
    const detected = withoutRepeats(
      ordered.flatMap((found) => chooseIn(found, task, focus)),
      packages,
    );
    // A filter may be meant for any package.
    const isWholeSuite = task === 'test' && filter === undefined;
    const outside = detected.filter((choice) =>
      task === 'build' ? isPackaging(choice, detected) : isWholeSuite && isOutsideSuite(choice, detected, packages),
    );
    if (outside.length > 0) {
      const folders = outside.map(({ found }) => found.folder.directory).join(', ');
      const reason = task === 'build' ? 'they make images or installers' : 'no workspace or CI file names them';
      this.notes.push(`Not run, since ${reason}: ${folders}. Pass one as cwd to run it.`);
    }
    const choices = [...own, ...detected.filter((choice) => !outside.includes(choice))];
    return choices.length > 0 || path === '' ? choices : this.byOwner(task, { paths: [path], filter });
  }

  /** The nearest package above the paths that can do the task, among those whose kind of file they are. */
  private byOwner(task: Task, focus: Focus): Choice[] {
    const [path = ''] = focus.paths;
    const start = this.discovery.root.at(path);
    const configured = this.overrides.filter(({ name, cwd }) => name === task && isWithin(path, cwd));
    const nearest = Math.max(...configured.map(({ cwd }) => cwd.length));
    if (configured.length > 0) {
      return configured
        .filter(({ cwd }) => cwd.length === nearest)
        .flatMap((each) => chooseIn(overridePackage(this.discovery.root, each, task), task, focus));
    }
    const kinds = ECOSYSTEMS.filter(
      ({ sources }) => sources && (sources.test(path) || start.files(sources).length > 0),
    );
    for (const { directory } of start.upwards) {
      const packages = this.discovery.packagesAt(directory);
      const owners = packages.filter(
        ({ ecosystem }) => !ecosystem.sources || kinds.length === 0 || kinds.includes(ecosystem),
      );
      const choices = withoutRepeats(
        owners.flatMap((found) => chooseIn(found, task, focus)),
        packages,
      );
      if (choices.length > 0) return choices;
    }
    return [];
  }
}

function dependenciesFirst(packages: FoundPackage[]): FoundPackage[] {
  const byName = groupBy(packages, ({ name }) => name);
  const seen = new Set<FoundPackage>();
  const visit = (found: FoundPackage): FoundPackage[] => {
    if (seen.has(found)) return [];
    seen.add(found);
    return [...(found.dependencies ?? []).flatMap((name) => byName.get(name) ?? []).flatMap(visit), found];
  };
  return packages.flatMap(visit);
}

function checkFilter(filter: string | undefined): void {
  if (filter === undefined || !/^\s*([-@]|$)|\p{Cc}/u.test(filter)) return;
  throw new SextantError(
    'invalid_argument',
    'filter must be one line, and must not start with "-" or "@", which a runner could take for an option. Give a part of the test\'s name without them.',
  );
}

function notesOn({ found, recipe, ignored, args }: Choice): string[] {
  if (recipe.task !== 'test') return [];
  const command = `\`${recipe.command.join(' ')}\``;
  const others = args.length === 0 ? (found.otherTests ?? []) : [];
  return [
    ...(ignored.includes('filter') ? [`${command} takes no such filter, so it runs without one.`] : []),
    ...(ignored.includes('file') ? [`${command} cannot pick tests by that path, so it covers its whole package.`] : []),
    ...(others.length > 0 ? [`Other test tasks, for action "run": ${others.join(', ')}.`] : []),
  ];
}

function nothingFound(planner: Planner, action: Action, target: string): SextantError {
  const onlyWrites = action === 'format' && planner.forPath('format:fix', target).length > 0;
  const remedy = onlyWrites
    ? 'The format script only rewrites files; pass fix to run it.'
    : `Add one under commands.${action} in sextant.json, or see what was found with action "detect".`;
  return new SextantError('not_found', `No ${action} command was found for ${target || 'this project'}. ${remedy}`);
}
