// Decides which of a host's files get what.
import { join } from 'node:path';
import { toProjectPath } from '../../workspace/disk.ts';
import { type Draft, targetOf } from '../files/draft.ts';
import { type HookSupport, type Host, type Place, type RuleFiles, SERVER_NAME } from '../host.ts';
import { type HookMode, hookCommand, hookWords, serverLaunch } from '../launch.ts';
import { hostsAt } from '../registry.ts';
import type { Site } from '../site.ts';
import { FileProblem, naming } from './file-problem.ts';
import type { Part } from './parts.ts';
import { hasRule, hiddenBy, loadedRules, ruleBlock, ruleFilesOf } from './rule.ts';
import { serverWords, standardEntry } from './server-entry.ts';
import { leavesByTrackedLink, patternFor, sharingOf } from './sharing.ts';

export interface Plan {
  /** In the order of writing: a file is ignored before it gets a path. */
  parts: Part[];
  notes: string[];
}

/** Those that apply, with absolute paths. */
export function placesAt(site: Site, places: readonly Place[]): Place[] {
  return places
    .filter(({ reach }) => reach === 'user' || site.root !== undefined)
    .map((place) => ({ ...place, file: site.locate(place.file) ?? place.file }));
}

function seedText({ seed }: Pick<Place, 'seed'>): string | undefined {
  return seed && JSON.stringify(seed, null, 2);
}

export function serverPart(
  host: Host,
  site: Site,
  { file, at = ['mcpServers'], syntax = 'jsonc', ...place }: Place,
): Part {
  const target = targetOf(file);
  // A file that is linked in from elsewhere may serve other projects too.
  const project = place.reach === 'project' && !site.isInProject(target) ? undefined : place.project;
  const entry = (earlier: unknown): Record<string, unknown> =>
    (host.entry ?? standardEntry)(serverLaunch(site, serverWords(earlier, project)));
  return { kind: 'server', file: target, at: [...at, SERVER_NAME], syntax, entry, seed: seedText(place) };
}

export function hookPart(hooks: HookSupport, site: Site, place: Place, mode: HookMode): Part {
  const { at = ['hooks'], syntax = 'jsonc' } = place;
  const file = targetOf(place.file);
  const words = hookWords(site, mode);
  if ('plugin' in hooks) return { kind: 'plugin', file, at: [], text: hooks.plugin(words) };
  const unixShell = hooks.usesLoginShell ? 'any-unix' : 'posix';
  const command = hookCommand(words, site.platform === 'win32' ? 'powershell' : unixShell);
  const wanted = { events: hooks.events, layout: hooks.layout, handler: { ...hooks.handler, command } };
  return { kind: 'hooks', file, at, syntax, wanted, seed: seedText(place) };
}

export function rulePart(files: RuleFiles, site: Site, name: string, hidden: readonly string[] = []): Part {
  const seed = name === files.create && files.frontMatter ? `---\n${files.frontMatter}\n---` : undefined;
  return { kind: 'rule', file: targetOf(site.locate(name) ?? name), at: [], text: ruleBlock(hidden), seed };
}

/** `wasMade` tells whether a file is there only because `init` made it. */
export async function planHost(
  host: Host,
  site: Site,
  draft: Draft,
  mode: HookMode | undefined,
  wasMade: (file: string) => boolean,
): Promise<Plan> {
  const plan: Plan = { parts: [], notes: [] };
  for (const places of host.servers) plan.parts.push(serverPart(host, site, await privatePlace(places, site, plan)));
  if (mode && typeof host.hooks === 'string') plan.notes.push(`${host.title} gets no hook: ${host.hooks}.`);
  else if (mode && typeof host.hooks !== 'string')
    plan.parts.push(hookPart(host.hooks, site, await privatePlace(host.hooks.places, site, plan), mode));
  const files = ruleFilesOf(host, site);
  if (typeof files === 'string') plan.notes.push(`${host.title} gets no rule at the user's level: ${files}.`);
  else await planRule(files, site, draft, plan, wasMade);
  return { parts: plan.parts, notes: [...new Set(plan.notes)] };
}

/** The first place that git will not pass on, with the ignore rule that sees to it. */
async function privatePlace(places: readonly Place[], site: Site, { parts, notes }: Plan): Promise<Place> {
  let problem = new FileProblem('', 'has no file of its own');
  for (const place of placesAt(site, places)) {
    const file = targetOf(place.file);
    const sharing = await sharingOf(file);
    const isTeams = site.isInProject(place.file) || site.isInProject(file);
    const isLedOut = site.root !== undefined && (await leavesByTrackedLink(site.root, place.file));
    if (isLedOut || (isTeams && sharing.state === 'shared')) {
      problem = new FileProblem(
        place.file,
        sharing.state === 'shared' ? sharing.reason : 'is a link out of the project',
      );
      notes.push(`${site.show(place.file)} ${problem.reason}, so this machine's paths stay out of it.`);
      continue;
    }
    if (sharing.state === 'shared') {
      if (sharing.isTracked)
        notes.push(`${site.show(file)} is in a git repository of yours, and gets this machine's paths.`);
    } else if (isTeams && sharing.state !== 'no_repository') {
      parts.push({ kind: 'ignore', file: sharing.ignoreFile, at: [sharing.pattern] });
      if (sharing.state === 'untracked' && site.has(file))
        notes.push(
          `${site.show(file)} is to stay out of git while it has this machine's paths. To commit it, first run \`sextant init --remove\`.`,
        );
    } else if (site.root !== undefined && site.isInProject(file)) {
      // The folder may become a repository later.
      const pattern = patternFor(toProjectPath(site.root, file) ?? '');
      parts.push({ kind: 'ignore', file: targetOf(join(site.root, '.gitignore')), at: [pattern] });
    }
    if (place.reach === 'user' && site.root !== undefined)
      notes.push(`${site.show(place.file)} applies to all your projects.`);
    return place;
  }
  throw problem;
}

async function planRule(
  files: RuleFiles,
  site: Site,
  draft: Draft,
  { parts, notes }: Plan,
  wasMade: (file: string) => boolean,
): Promise<void> {
  const loaded = loadedRules(files, site, draft);
  // Where the rule already is, it stays. Those that `init` makes come last.
  const name = loaded.findLast((each) => naming(each, () => hasRule(each, site, draft))) ?? loaded[0] ?? files.create;
  const file = site.locate(name) ?? name;
  if (site.root !== undefined && (await leavesByTrackedLink(site.root, file))) {
    notes.push(`${name} is a link out of the project, so it gets no rule.`);
    return;
  }
  const isNew = !draft.has(targetOf(file)) || wasMade(targetOf(file));
  const hidden = isNew ? naming(file, () => hiddenBy(name, hostsAt(site), site, draft)) : [];
  if (hidden.length > 0 && !draft.has(targetOf(file)))
    notes.push(`Some hosts read ${name} in place of ${hidden.join(' and ')}, so it points there.`);
  parts.push(rulePart(files, site, name, hidden));
}
