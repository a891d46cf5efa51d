// Which of a crate's features, and of a workspace's members, its tests are meant to run with.
import { ciCommands, ciRuns } from '../ci.ts';
import type { Folder } from '../folder.ts';
import { captures, tableAt, valueAt } from '../manifest.ts';

export const CARGO_TEST = /\b(cargo|cross) (\+\S+ )?(test|nextest run|llvm-cov)\b/;
const SIDE_RUN =
  /\s(--(doc|no-default-features|package|benches|test|lib|target|no-run)|-p)(?![\w-])|--manifest-path \w|nightly/;
const FEATURE_LIST = /(?:--features|\s-F)[ =](?:"([^"]+)"|'([^']+)'|([\w,-]+))/g;
const MAX_MANIFESTS_READ = 50;

/** Where CI never tests with the default features alone, the tests are likely to need more. */
export function testFeatures(folder: Folder): string[] {
  const commands = mainCommands(folder);
  if (commands.length === 0 || commands.some((command) => !/features|\s-F/i.test(command))) return [];
  const declared = featuresOf(folder);
  // A variable may stand for any features, the default ones among them, but `full` by custom is what tests need.
  if (commands.some((command) => !/\s(--all-features|(--features|-F)[ =]["']?\w)/.test(command))) {
    return declared.includes('full') && ciCommands(folder, /features\b.*\bfull\b/).length > 0
      ? ['--features', 'full']
      : [];
  }
  const named = commands
    .map((command) => captures(command, FEATURE_LIST).flatMap((list) => list.split(/[ ,]+/)))
    .find((names) => names.length > 0 && names.every((name) => declared.includes(name)));
  if (named) return ['--features', named.join()];
  const withAll = commands.filter((command) => command.includes('--all-features'));
  const worksOnStable = withAll.length === commands.length && ciRuns(folder, /\bstable\b/);
  return withAll.length > 0 && (worksOnStable || !mayNeedNightly(folder)) ? ['--all-features'] : [];
}

/** The flags for the members that CI always leaves out of a run of the whole workspace. */
export function testExclusions(folder: Folder): string[] {
  const [first = [], ...rest] = mainCommands(folder).map((command) => captures(command, /--exclude[ =](\w[\w-]*)/g));
  const isMember = (name: string): boolean =>
    manifestsIn(folder).some((text) => captures(text, /^\s*name\s*=\s*["']([\w-]+)["']/gm).includes(name));
  return first
    .filter((name) => rest.every((names) => names.includes(name)) && isMember(name))
    .flatMap((name) => ['--exclude', name]);
}

function mainCommands(folder: Folder): string[] {
  const all = ciCommands(folder, CARGO_TEST).filter((command) => !SIDE_RUN.test(command));
  const whole = all.filter((command) => /\s--(workspace|all)(\s|$)/.test(command));
  return whole.length > 0 ? whole : all;
}

/** An optional dependency is a feature too. */
function featuresOf(folder: Folder): string[] {
  const manifest = folder.data('Cargo.toml');
  const optional = Object.keys(tableAt(manifest, 'dependencies')).filter(
    (name) => valueAt(manifest, 'dependencies', name, 'optional') === true,
  );
  return [...Object.keys(tableAt(manifest, 'features')), ...optional];
}

function mayNeedNightly(folder: Folder): boolean {
  return manifestsIn(folder).some((text) => /^(nightly[\w-]*|unstable) *= *\[/m.test(text));
}

function manifestsIn(folder: Folder): string[] {
  return folder
    .files(/(^|\/)Cargo\.toml$/)
    .slice(0, MAX_MANIFESTS_READ)
    .map((path) => folder.text(path));
}
