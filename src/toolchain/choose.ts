// Picks each package's commands for a task, and drops those whose work another command already does.
import { baseName, isWithin } from '../model/paths.ts';
import { escapeRegExp } from '../model/text.ts';
import { ciRuns, ciRunsScript } from './ci.ts';
import { type FoundPackage, isMember, offersTests } from './discovery.ts';
import type { Ecosystem, Recipe, Selection, Task } from './ecosystem.ts';
import { looksLikeTest, mentions } from './patterns.ts';
import { ECOSYSTEMS } from './registry.ts';

const ODDS_AND_ENDS = /^(contrib|tools?|scripts?|utils?|misc|extras?|hack|build|packaging|ci)(\/|$)/i;
const PACKAGING_TOOL = /\b(docker|podman|buildah|rpmbuild|debuild|dpkg|fpm|nfpm|makensis|pkgbuild|snapcraft|helm)\b/i;
const PACKAGING_FILE = /(^|\/)((Docker|Container)file[^/]*|[^/]+\.(spec|nsi|wxs)|debian\/control)$/;

/** What to narrow a task to. `paths` are project paths of files or folders. */
export interface Focus {
  paths: string[];
  filter?: string;
  names?: string[];
}

export interface Choice {
  found: FoundPackage;
  recipe: Recipe;
  /** What follows the command. */
  args: string[];
  /** The parts of the focus that the command cannot express, so that it does more than was asked. */
  ignored: ('file' | 'filter')[];
  /** For a task runner's target, the package that it runs, which knows what must be installed. */
  serves?: FoundPackage;
}

/** The narrowest that the package can do: its own script if that serves, else its tools directly. */
export function chooseIn(found: FoundPackage, task: Task, focus: Focus): Choice[] {
  const recipes = found.recipes.filter((recipe) => recipe.task === task);
  const paths = focus.paths.filter((path) => path !== found.folder.directory);
  const attempts: Focus[] = [{ ...focus, paths }, { paths: [], filter: focus.filter }, { paths }, { paths: [] }];
  for (const attempt of attempts) {
    const ignored: Choice['ignored'] = [];
    if (attempt.paths.length < paths.length) ignored.push('file');
    if (attempt.filter !== focus.filter) ignored.push('filter');
    const fitting = recipes.flatMap((recipe) => {
      const args = argumentsFor(found, recipe, attempt);
      return args ? [{ found, recipe, args, ignored }] : [];
    });
    const own = fitting.find(({ recipe }) => recipe.script !== undefined);
    if (own) return [own];
    if (fitting.length > 0) return task === 'test' ? fitting.slice(0, 1) : fitting;
  }
  return [];
}

function argumentsFor({ folder }: FoundPackage, recipe: Recipe, { paths, filter, names }: Focus): string[] | undefined {
  const whole = paths.length === 0 ? (recipe.whole ?? []) : [];
  if (paths.length === 0 && filter === undefined) return recipe.narrowOnly ? undefined : whole;
  const holdsTests = (path: string): boolean =>
    looksLikeTest(folder.routeTo(path)) || folder.at(folder.routeTo(path)).files(/./).some(looksLikeTest);
  if (recipe.task === 'test' && !recipe.selectsSources && !paths.every(holdsTests)) return undefined;
  const cwd = folder.at(folder.routeTo(recipe.cwd ?? folder.directory));
  // A name that starts with anything else could be read as an option, or as a file of options.
  const files = paths.map((path) => cwd.routeTo(path).replace(/^(?![\p{L}\d_.])/u, './'));
  const selection: Selection = { files, filter, names };
  const selected = recipe.select?.(selection);
  return selected && [...selected, ...whole];
}

/** `choices` come parents first. */
export function withoutRepeats(choices: Choice[], packages: FoundPackage[]): Choice[] {
  const sure = choices.filter(({ found, recipe }) => recipe.task !== 'test' || offersTests(found, recipe));
  const likely = sure.length > 0 ? sure : choices;
  const useful = likely.filter((choice) => !givesWay(choice, likely, packages) && !isBypassedByCi(choice, likely));
  const repeats = (choice: Choice, index: number): boolean =>
    useful.some((other, otherIndex) => {
      if (other.found === choice.found || other.ignored.length > choice.ignored.length) return false;
      return includes(other, choice, useful) && (otherIndex < index || !includes(choice, other, useful));
    });
  const servedBy = ({ found }: Choice): FoundPackage | undefined =>
    found.ecosystem.sources
      ? undefined
      : packages.find((each) => each.folder === found.folder && each.ecosystem.sources);
  return useful
    .filter((choice, index) => !repeats(choice, index))
    .map((choice) => ({ ...choice, serves: servedBy(choice) }));
}

/**
 * A package that no workspace lists and CI never names is rarely part of the suite, if it lies inside another of its
 * kind, or in a folder of odds and ends.
 */
export function isOutsideSuite({ found }: Choice, choices: Choice[], packages: FoundPackage[]): boolean {
  const { folder, ecosystem, manifest } = found;
  const above = packages.filter(
    (other) => other.folder !== folder && isWithin(folder.directory, other.folder.directory),
  );
  if (above.some((parent) => isMember(parent, folder.directory))) return false;
  const tested = above.filter((parent) => choices.some((other) => other.found.folder === parent.folder));
  const isInCi = (name: string): boolean =>
    ciRuns(folder, new RegExp(`${name}|\\b(find|for|ls-files) .*${escapeRegExp(baseName(manifest))}`));
  if (tested.some((parent) => ODDS_AND_ENDS.test(parent.folder.routeTo(folder.directory)))) {
    return !isInCi(`${escapeRegExp(folder.directory)}/?(["'\\s]|$)`);
  }
  if (!ecosystem.sources || !tested.some((parent) => parent.ecosystem === ecosystem)) return false;
  const names = folder.directory.split('/').map(escapeRegExp).join('|');
  return ciRuns(folder, /\b(tests?|pytest|rake|rspec|tox|nox)\b/) && !isInCi(`(?<![\\w-])(${names})(?![\\w-])`);
}

/** A task runner's folder that makes images or installers and has no code, inside a package with its own build. */
export function isPackaging({ found: { folder, ecosystem }, recipe }: Choice, choices: Choice[]): boolean {
  const holdsIt = ({ found }: Choice): boolean =>
    found.folder !== folder && isWithin(folder.directory, found.folder.directory);
  const hasCode = ({ sources }: Ecosystem): boolean => sources !== undefined && folder.files(sources).length > 0;
  const packs = PACKAGING_TOOL.test(recipe.script ?? '') || folder.files(PACKAGING_FILE).length > 0;
  return !ecosystem.sources && packs && choices.some(holdsIt) && !ECOSYSTEMS.some(hasCode);
}

/** A wide command yields to narrower ones within it, and a task runner's mere conventions to any other build tool. */
function givesWay(choice: Choice, choices: Choice[], packages: FoundPackage[]): boolean {
  const { found, recipe, ignored } = choice;
  const { directory } = found.folder;
  const narrower = choices.filter((other) => other.ignored.length < ignored.length);
  if (found.ecosystem.sources) return narrower.some((other) => includes(choice, other, choices));
  if (recipe.script !== undefined) return narrower.some((other) => isWithin(other.found.folder.directory, directory));
  const builds = packages.filter((other) => other.ecosystem.sources && isWithin(directory, other.folder.directory));
  return builds.some(
    (build) =>
      recipe.task !== 'test' || !build.recipes.some((each) => each.task === 'test' && !offersTests(build, each)),
  );
}

/** A task runner's test target that does something other than the folder's own tool, while CI uses only that tool. */
function isBypassedByCi({ found, recipe }: Choice, choices: Choice[]): boolean {
  const { task, script, command } = recipe;
  if (task !== 'test' || script === undefined || found.ecosystem.sources) return false;
  const tools = choices.map((other) => other.found).filter((other) => other.folder === found.folder && other !== found);
  return (
    tools.some(({ folder, ecosystem }) => ciRuns(folder, ecosystem.testedBy)) &&
    !tools.some((tool) => tool.ecosystem.sources && startsToolOf(script, tool)) &&
    !ciRunsScript(found.folder, found.toolchain, command.at(-1) ?? '')
  );
}

/** Whether running `outer` does the work of `inner`. */
function includes(outer: Choice, inner: Choice, choices: Choice[]): boolean {
  const { folder, ecosystem } = outer.found;
  if (!isWithin(inner.found.folder.directory, folder.directory)) return false;
  const route = folder.routeTo(inner.found.folder.directory);
  const { script, covers } = outer.recipe;
  if (route !== '') {
    if (inner.found.ecosystem === ecosystem && covers?.(route)) return true;
    return script !== undefined && entersFolder(script, route);
  }
  if (script === undefined) return false;
  if (startsToolOf(script, inner.found)) return true;
  if (ecosystem.sources) return false;
  if (!inner.found.ecosystem.sources) return outer.found.toolchain < inner.found.toolchain;
  // A target that names none of the folder's tools is the project's way of running whichever has no script.
  const neighbours = choices.filter(({ found }) => found.folder === folder && found.ecosystem.sources);
  return inner.recipe.script === undefined && !neighbours.some(({ found }) => startsToolOf(script, found));
}

function entersFolder(script: string, route: string): boolean {
  const words = script.split(/[\s=;()&"']+/).map((word) => word.replace(/^\.\/|\/(\.\.\.|[^/]*\.(toml|xml))?$/g, ''));
  return words.some(
    (word, index) => word === route && (route.includes('/') || /^(cd|-.*|pushd)$/.test(words[index - 1] ?? '')),
  );
}

function startsToolOf(script: string, { toolchain, recipes }: FoundPackage): boolean {
  const programs = recipes.flatMap(({ tool, command }) => [
    tool ?? toolchain,
    command[0]?.replace(/.*\//, '') ?? toolchain,
  ]);
  return [...new Set([toolchain, ...programs])].some((program) => mentions(script, program));
}
