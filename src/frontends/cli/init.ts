// `sextant init`: sets agent hosts up, or takes Sextant out of them.
import { detectHosts } from '../../hosts/detect.ts';
import type { Change } from '../../hosts/files/draft.ts';
import type { Host } from '../../hosts/host.ts';
import type { HookMode } from '../../hosts/launch.ts';
import { hostsAt } from '../../hosts/registry.ts';
import { Installer, type Outcome } from '../../hosts/setup/installer.ts';
import { Site } from '../../hosts/site.ts';
import { messageOf, SextantError } from '../../model/errors.ts';
import { didYouMean, quote } from '../../model/text.ts';
import { Home } from '../../store/home.ts';
import { NoAnswer } from '../../tools/kit/tool.ts';
import { Engine } from '../../tools/runtime/engine.ts';
import { locateProject } from '../../tools/runtime/locate-project.ts';
import { RunningCall } from '../../tools/runtime/running-call.ts';
import { realPath } from '../../workspace/disk.ts';
import { isForbiddenRoot } from '../../workspace/root.ts';
import { print, readFlags, UsageError } from './command.ts';
import { diffText, outcomeText, stepsText } from './init-text.ts';
import { cliConnection, ProgressLine } from './terminal.ts';

const HOOK_MODES: Record<string, HookMode | 'off'> = { on: 'substitute', advise: 'advise', off: 'off' };
const ATTEMPTS = 20;

interface Request {
  targets: string[];
  hooks: HookMode | 'off' | undefined;
  remove: boolean;
  isDryRun: boolean;
}

interface Result {
  outcomes: Outcome[];
  changes: Change[];
  hasHook: boolean;
}

export async function initCommand(words: string[]): Promise<number> {
  const flags = readFlags(withHooksValue(words), {
    target: { type: 'string', multiple: true },
    hooks: { type: 'string' },
    'dry-run': { type: 'boolean' },
    remove: { type: 'boolean' },
    global: { type: 'boolean' },
    project: { type: 'string' },
  });
  if (flags.hooks !== undefined && !Object.hasOwn(HOOK_MODES, flags.hooks))
    throw new UsageError('--hooks stands alone, or takes "advise" or "off".');
  if (flags.global && flags.project !== undefined) throw new UsageError('Give --global or --project, not both.');
  const { remove = false, 'dry-run': isDryRun = false } = flags;
  const home = new Home();
  const site = new Site(flags.global ? undefined : projectRoot(home, flags.project));
  const targets = (flags.target ?? ['detect']).flatMap((each) => each.split(','));
  const hooks = flags.hooks === undefined ? undefined : HOOK_MODES[flags.hooks];
  const { outcomes, changes, hasHook } = await carryOut(site, home, { targets, hooks, remove, isDryRun });

  const paragraphs = outcomes.map((outcome) => outcomeText(outcome, site, isDryRun));
  const problems = outcomes.flatMap(({ host, problems }) => problems.map((problem) => ({ host, problem })));
  if (isDryRun) paragraphs.push(diffText(changes, site), 'This was a dry run. Nothing was written.');
  else if (changes.length === 0 && problems.length === 0)
    paragraphs.push(remove ? 'Nothing to remove.' : 'Nothing to change.');
  else if (!remove) paragraphs.push(stepsText(outcomes));
  if (paragraphs.some(Boolean)) await print(paragraphs.filter(Boolean).join('\n\n'));
  for (const { host, problem } of problems) {
    const result = remove ? 'Sextant is still in it' : `${host.title} was not set up`;
    console.error(
      `sextant: ${problem.file} ${problem.reason}. It is untouched, and ${result}. Correct it and run this again.`,
    );
  }
  if (site.root && !isDryRun && !remove && problems.length < outcomes.length) {
    // A server and `doctor` know a folder with no repository or manifest by its place in the store.
    if (defaultProject(home, site.root) !== site.root) home.register(home.recordOf(site.root));
    if (hasHook) await buildIndex(site.root);
  }
  return problems.length > 0 ? 1 : 0;
}

/** Starts over if a file changes under it, since a running host rewrites its own settings. */
async function carryOut(site: Site, home: Home, { targets, hooks, remove, isDryRun }: Request): Promise<Result> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const installer = new Installer(site, home);
    const hosts = await chosenHosts(site, targets, (host) => remove || installer.setupOf(host) !== undefined);
    const outcomes = await (remove ? installer.remove(hosts) : installer.install(hosts, hooks));
    const changes = installer.changes();
    const hasHook = hosts.some((host) => installer.setupOf(host)?.hooks);
    if (isDryRun || (await installer.commit())) return { outcomes, changes, hasHook };
  }
  throw new SextantError(
    'storage',
    'The settings keep changing, so nothing was written. Close the host and try again.',
  );
}

/** `parseArgs` has no flag whose value is optional. */
function withHooksValue(words: string[]): string[] {
  return words.map((word, index) =>
    word === '--hooks' && (words[index + 1] ?? '-').startsWith('-') ? '--hooks=on' : word,
  );
}

function defaultProject(home: Home, cwd: string): string | undefined {
  try {
    return locateProject(home, { cwd }, undefined);
  } catch (error) {
    if (error instanceof NoAnswer) return undefined;
    throw error;
  }
}

/** A folder with no repository or manifest yet is a project too, since the user says so. */
function projectRoot(home: Home, named: string | undefined): string {
  const cwd = realPath(process.cwd());
  if (named !== undefined) return locateProject(home, { cwd }, named);
  if (!isForbiddenRoot(cwd)) return defaultProject(home, cwd) ?? cwd;
  throw new SextantError('refused', `${cwd} is not a project. Run this in one, or add --global for all of them.`);
}

/** `detect` stands for the hosts that are found, and those that `isImplied` adds. */
async function chosenHosts(site: Site, targets: string[], isImplied: (host: Host) => boolean): Promise<Host[]> {
  const hosts = hostsAt(site);
  const names = hosts.map(({ name }) => name);
  const unknown = targets.find((target) => target !== 'detect' && !names.includes(target));
  if (unknown !== undefined)
    throw new UsageError(
      `There is no host ${quote(unknown)}.${didYouMean(unknown, names)} --target takes ${names.join(', ')} or detect.`,
    );
  const found = targets.includes('detect') ? [...(await detectHosts(hosts, site)), ...hosts.filter(isImplied)] : [];
  const chosen = hosts.filter((host) => targets.includes(host.name) || found.includes(host));
  if (chosen.length > 0) return chosen;
  throw new SextantError(
    'not_found',
    `Found no agent host on this machine. Name one with --target: ${names.join(', ')}.`,
  );
}

/** The hook never builds an index, and says nothing without one. */
async function buildIndex(root: string): Promise<void> {
  const engine = new Engine();
  const progress = new ProgressLine();
  const call = new RunningCall(
    engine,
    cliConnection(root),
    { name: 'index', effect: 'reads' },
    { onProgress: progress.show },
  );
  try {
    call.project(root);
    await call.refresh();
  } catch (error) {
    console.error(`warning: The hook is silent until there is an index, and none could be built. ${messageOf(error)}`);
  } finally {
    progress.clear();
    await engine.close();
  }
}
