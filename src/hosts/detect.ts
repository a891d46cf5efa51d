// Which hosts are in use. It looks, and starts none of them.
import { isAbsolute } from 'node:path';
import { isWithin } from '../model/paths.ts';
import { runGit, splitAtNul } from '../workspace/git.ts';
import { findProgram } from '../workspace/processes/find-program.ts';
import type { Host } from './host.ts';
import type { Site } from './site.ts';

/** A host's files that came from git are a teammate's, and count only if nothing else shows a host. */
export async function detectHosts(hosts: readonly Host[], site: Site): Promise<Host[]> {
  const inProject = hosts.flatMap(({ signs }) => signs.paths.filter((path) => !isAbsolute(path)));
  const listing = site.root && (await runGit(site.root, ['ls-files', '-z', '--', ...inProject]));
  const tracked = listing ? splitAtNul(listing.stdout) : [];
  const own = hosts.filter(
    ({ signs }) =>
      signs.paths.some((path) => site.has(path) && !tracked.some((file) => isWithin(file, path))) ||
      signs.programs.some((program) => findProgram(program, { env: site.env }) !== undefined),
  );
  return own.length > 0 ? own : hosts.filter(({ signs }) => signs.paths.some((path) => site.has(path)));
}
