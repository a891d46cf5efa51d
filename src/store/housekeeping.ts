// Removes cached data that nothing will ask for again. User data is never touched.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Home, ProjectRecord } from './home.ts';

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Runs whenever an index is begun, so the cache never grows without being tidied. */
export function tidyCaches(home: Home, own: ProjectRecord): void {
  // Another release's index is kept for a while, since that release may still be in use.
  for (const name of readdirSync(own.cache).filter((each) => /^index-.*\.db$/.test(each))) {
    if (isLongUnchanged(join(own.cache, name))) removeDatabase(join(own.cache, name));
  }
  removeCachesOfGoneProjects(home);
}

export function removeCachesOfGoneProjects(home: Home): void {
  for (const { root, cache } of home.projects().filter((project) => !existsSync(project.root))) {
    try {
      // With the folder above it gone too, the project may only be on a drive that is not mounted.
      if (existsSync(dirname(root)) || isLongUnchanged(cache)) rmSync(cache, { recursive: true, force: true });
    } catch {
      // Windows keeps a file that another process has open. A later run will get it.
    }
  }
}

/** The log goes first: left beside a new database, it would be taken for that one's. */
export function removeDatabase(file: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(`${file}${suffix}`, { force: true });
}

function isLongUnchanged(path: string): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > WEEK_MS;
}
