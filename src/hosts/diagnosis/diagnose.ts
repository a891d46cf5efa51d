// Checks the hosts. The quick check reads only the files that `init` wrote to, and starts nothing.
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { compareText, getOrAdd, uniqueBy } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { count } from '../../model/text.ts';
import type { Home } from '../../store/home.ts';
import { hookUsageByDay } from '../../store/hook-usage.ts';
import { detectHosts } from '../detect.ts';
import { Draft } from '../files/draft.ts';
import { type Host, SERVER_NAME } from '../host.ts';
import type { Launch } from '../launch.ts';
import { hostsAt } from '../registry.ts';
import { holds, openSettings, withPart } from '../setup/parts.ts';
import { hookPart, placesAt, rulePart, serverPart } from '../setup/plan.ts';
import { emptyMemory, readRecord, type Spot } from '../setup/record.ts';
import { loadedRules, ruleFilesOf } from '../setup/rule.ts';
import { sharingOf } from '../setup/sharing.ts';
import { Site } from '../site.ts';
import { Examination, type HostHealth } from './examination.ts';
import { type Handshake, handshake } from './handshake.ts';
import { runnable } from './runnable.ts';
import { examineServer } from './servers.ts';

export interface Diagnosis {
  hosts: HostHealth[];
  findings: Finding[];
}

export async function diagnoseHosts(project: string | undefined, home: Home, isThorough: boolean): Promise<Diagnosis> {
  const site = new Site(project);
  const files = new Draft();
  const setups = readRecord(home, files).setups.filter(({ root }) => root === undefined || root === site.root);
  const examinations = new Map<string, Examination>();
  const examine = (name: string): Examination =>
    getOrAdd(
      examinations,
      name,
      () =>
        new Examination(
          name,
          site,
          files,
          setups.filter(({ host }) => host === name),
        ),
    );
  for (const name of new Set(setups.map(({ host }) => host))) examineRecorded(examine(name));
  const handshakes = new Map<string, Promise<Handshake>>();
  const known = isThorough ? hostsAt(site) : [];
  const found = isThorough ? await detectHosts(known, site) : [];
  for (const host of known) {
    const examination = examine(host.name);
    const hasFiles = host.signs.paths.some((path) => site.has(path));
    if (examination.setups.length > 0 || found.includes(host) || hasFiles)
      await examineFully(examination, host, home, handshakes);
    if (found.includes(host) && examination.setups.length + examination.health.files.length === 0)
      examination.report(
        'info',
        'host_not_set_up',
        `${host.title} is in use here, without Sextant.`,
        `Run ${examination.initFor()}.`,
      );
  }

  const all = [...examinations.values()].sort((a, b) => compareText(a.host, b.host));
  const hosts = all.map(({ health }) => health).filter((health) => health.files.length > 0);
  const findings = all.flatMap((examination) => examination.findings);
  if (isThorough && hosts.length === 0) {
    const fix = `Run \`sextant init${site.root ? '' : ' --global'}\`.`;
    findings.push({ code: 'no_host', severity: 'warning', subject: 'hosts', message: 'No agent host is set up.', fix });
  }
  return { hosts, findings };
}

function examineRecorded(examination: Examination): void {
  for (const {
    spots,
    program: [node, script],
  } of examination.setups) {
    for (const spot of spots) {
      const [file, fix] = [examination.site.show(spot.file), `Run ${examination.initFor(spot)}.`];
      if (spot.kind === 'server') {
        examineServer(examination, spot);
        if (examination.read(spot, (text) => openSettings(spot, text).get(spot.at) === undefined))
          examination.report('error', 'server_missing', `The server is no longer in ${file}.`, fix);
      } else if (spot.kind === 'hooks' || spot.kind === 'plugin') {
        const lost = [node, join(dirname(script), 'hook.cjs')].find((path) => !existsSync(path));
        if (examination.read(spot, (text) => !holds(spot, text)))
          examination.report('warning', 'hook_missing', `The hook is no longer in ${file}.`, fix);
        else if (lost)
          examination.report(
            'warning',
            'hook_broken',
            `The hook in ${file} does nothing, because ${lost} is gone.`,
            fix,
          );
      }
    }
  }
}

async function examineFully(
  examination: Examination,
  host: Host,
  home: Home,
  handshakes: Map<string, Promise<Handshake>>,
): Promise<void> {
  const { site, setups, health } = examination;
  const places = placesAt(site, [...host.servers.flat(), ...(host.alsoReads ?? [])]);
  const spots = [
    ...setups.flatMap((setup) => setup.spots.filter(({ kind }) => kind === 'server')),
    ...places.map((place) => serverPart(host, site, place)),
  ];
  for (const spot of uniqueBy(spots, ({ file, at }) => JSON.stringify([file, at]))) {
    const launch = examineServer(examination, spot);
    if (!launch) continue;
    if (isAbsolute(launch.command)) await examineSharing(examination, spot);
    await tryServer(examination, spot, launch, handshakes);
  }
  if (health.files.length === 0) return;
  examineRule(examination, host);
  await examineHooks(examination, host, home);
  for (const { code, message, fix } of host.obstacles?.(health) ?? [])
    examination.report('warning', code, message, fix);
}

async function tryServer(
  examination: Examination,
  spot: Spot,
  launch: Launch,
  handshakes: Map<string, Promise<Handshake>>,
): Promise<void> {
  const { site, setups, health, findings } = examination;
  const file = site.show(spot.file);
  const allowed = runnable(launch, spot.file, site, setups);
  if (!allowed) {
    const message = `The command in ${file} may have come with the repository and is not plainly this machine's Sextant, so it was not run.`;
    examination.report(
      'warning',
      'server_not_run',
      message,
      `Read it before your host runs it, or run ${examination.initFor()} for one of your own.`,
    );
    return;
  }
  const result = await getOrAdd(handshakes, JSON.stringify(allowed), () => handshake(allowed, site.root ?? site.home));
  if ('tools' in result && result.name === SERVER_NAME) {
    const message = `The server in ${file} answered: version ${result.version}, ${count(result.tools, 'tool')}.`;
    findings.push({ code: 'handshake', severity: 'ok', subject: health.host, message });
    if (health.handshake === 'not_run') health.handshake = 'passed';
    return;
  }
  health.handshake = 'failed';
  const failure = 'failure' in result ? result.failure : 'is not Sextant';
  examination.report(
    'error',
    'handshake_failed',
    `The server in ${file} ${failure}.`,
    `Delete that entry and run ${examination.initFor(spot)}.`,
  );
}

async function examineSharing(examination: Examination, spot: Spot): Promise<void> {
  const { site } = examination;
  if (!site.isInProject(spot.file)) return;
  const sharing = await sharingOf(spot.file);
  if (sharing.state === 'ignored' || sharing.state === 'no_repository') return;
  const state = sharing.state === 'shared' ? sharing.reason : 'is not ignored by git';
  const fix = examination.fixFor(spot);
  examination.report('warning', 'paths_shared', `${site.show(spot.file)} has one machine's paths, and ${state}.`, fix);
}

function examineRule(examination: Examination, host: Host): void {
  const { site, files } = examination;
  const levels = [...(site.root ? [host.rules.project] : []), host.rules.user].filter(
    (level) => typeof level !== 'string',
  );
  const loaded = levels.flatMap((level) => loadedRules(level, site, files).map((name) => rulePart(level, site, name)));
  if (
    typeof ruleFilesOf(host, site) === 'string' ||
    loaded.some((part) => examination.read(part, (text) => holds(part, text)))
  )
    return;
  examination.report(
    'info',
    'rule_missing',
    `No rules file that ${host.title} reads has the usage rule.`,
    `Run ${examination.initFor()}.`,
  );
}

async function examineHooks(examination: Examination, { hooks, name, title }: Host, home: Home): Promise<void> {
  const { site, health } = examination;
  if (typeof hooks === 'string') return;
  for (const place of placesAt(site, hooks.places)) {
    const spot = hookPart(hooks, site, place, 'substitute');
    if (!examination.read(spot, (text) => holds(spot, text))) continue;
    const current = (['substitute', 'advise'] as const).find((mode) =>
      examination.read(spot, (text) => withPart(hookPart(hooks, site, place, mode), text, emptyMemory()) === text),
    );
    const fix = `Run ${examination.initFor(spot, health.hook === 'off' ? ' --hooks' : '')}.`;
    if (current) health.hook = current;
    else
      examination.report(
        'warning',
        'hook_outdated',
        `The hook in ${site.show(spot.file)} is not the one that this Sextant installs.`,
        fix,
      );
    await examineSharing(examination, spot);
  }
  if (health.hook !== 'off' && !hookUsageByDay(home).some(({ host }) => host === (hooks.countedAs ?? name))) {
    const fix = [...(hooks.steps ?? []), `Start a new conversation in ${title}.`].join(' ');
    examination.report('info', 'hook_never_ran', `${title} has not run the hook yet.`, fix);
  }
}
