// What can be told about a registered server without starting it.
import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { assetPath } from '../../model/assets.ts';
import { quote } from '../../model/text.ts';
import { Home } from '../../store/home.ts';
import { realPath } from '../../workspace/disk.ts';
import { valueAt } from '../files/settings.ts';
import { isWrittenByInit, type Launch, launchIn } from '../launch.ts';
import { openSettings } from '../setup/parts.ts';
import type { Spot } from '../setup/record.ts';
import type { Examination } from './examination.ts';
import { expanded, programOf } from './runnable.ts';

const DOWNLOADS = /(^|[\s/\\])(npx|bunx|pnpx|uvx|dlx|npm exec)(\.cmd|\.exe)?\s/;

/** Gives the command, if there is one that is worth a handshake. */
export function examineServer(examination: Examination, spot: Spot): Launch | undefined {
  const { site, health } = examination;
  const entry = examination.read(spot, (text) => openSettings(spot, text).get(spot.at));
  if (entry === undefined) return undefined;
  const [file, fix] = [site.show(spot.file), examination.fixFor(spot)];
  health.files = [...new Set([...health.files, spot.file])];
  if (valueAt(entry, ['enabled']) === false || valueAt(entry, ['disabled']) === true)
    examination.report('warning', 'server_disabled', `The server is switched off in ${file}.`, 'Switch it on there.');
  const written = launchIn(entry);
  if (!written) {
    examination.report(
      'info',
      'server_not_run',
      `The entry in ${file} starts no program, so it was not tried.`,
      `For a local server, delete it and run ${examination.initFor(spot)}.`,
    );
    return undefined;
  }
  const launch = expanded(written, site);
  if (DOWNLOADS.test([launch.command, ...launch.args].join(' '))) {
    const message = `${file} would download a package by name, and Sextant is not published.`;
    examination.report(
      'error',
      'server_downloaded',
      message,
      `Delete that entry and run ${examination.initFor(spot)}.`,
    );
    return undefined;
  }
  const [script = ''] = launch.args;
  // Named as written, since a variable may hold a secret.
  const lost =
    programOf(launch, site) === undefined
      ? written.command
      : isWrittenByInit(launch) && !existsSync(script) && written.args[0];
  if (lost) {
    examination.report('error', 'command_missing', `${file} starts ${quote(lost)}, which is not on this machine.`, fix);
    return undefined;
  }
  if (!isAbsolute(launch.command)) {
    const message = `${file} starts ${quote(written.command)} by name, and a host opened from the desktop may not find it.`;
    examination.report('info', 'command_needs_path', message, fix);
  }
  if (isWrittenByInit(launch) && realPath(script) !== realPath(assetPath('sextant.js')))
    examination.report(
      'warning',
      'other_install',
      `${file} starts another copy of Sextant, ${quote(written.args[0] ?? '')}.`,
      fix,
    );
  examinePaths(examination, spot, launch);
  return launch;
}

function examinePaths(examination: Examination, spot: Spot, { args, env }: Launch): void {
  const { site } = examination;
  const [file, fix] = [site.show(spot.file), examination.fixFor(spot)];
  const store = resolve(env.SEXTANT_HOME || site.inHome('.sextant'));
  if (realPath(store) !== realPath(new Home().path)) {
    const message = `${file} does not give the server this SEXTANT_HOME, so it may keep an index and figures apart.`;
    examination.report('warning', 'other_store', message, fix);
  }
  const project = args.includes('--project') ? args[args.indexOf('--project') + 1] : undefined;
  const isElsewhere = project !== undefined && isAbsolute(project) && !site.isInProject(realPath(project));
  if (isElsewhere && site.isInProject(spot.file))
    examination.report(
      'error',
      'other_project',
      `${file} serves another folder, as if it had been moved or copied here.`,
      fix,
    );
}
