// The newest release that has used the store, so that an older one which is still running can tell.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import isGreater from 'semver/functions/gt.js';
import isValid from 'semver/functions/valid.js';
import type { Home } from './home.ts';

export interface Release {
  version: string;
  /** The `dist` folder that it is installed in. */
  folder: string;
}

const RECORD_FILE = 'release.json';
/** Later formats may add fields, but must keep `folder`. */
const RECORD_VERSION = 1;

export function isNewer(release: Release, than: Release): boolean {
  return isValid(than.version) !== null && isGreater(release.version, than.version);
}

/** Whatever is installed in the folder now, which after an upgrade or a rollback is not what once was. */
export function releaseIn(folder: string): Release | undefined {
  const version = fieldOf(join(folder, 'build.json'), 'version');
  return version !== undefined && isValid(version) ? { version, folder } : undefined;
}

/** Undefined if there is none, or it has been uninstalled since. */
export function recordedRelease(home: Home): Release | undefined {
  const folder = fieldOf(join(home.path, RECORD_FILE), 'folder');
  return folder === undefined ? undefined : releaseIn(folder);
}

/** Gives the recorded release if it is newer than `own`. Otherwise `own` is recorded, unless one as new is. */
export function checkIn(home: Home, own: Release): Release | undefined {
  const recorded = recordedRelease(home);
  if (recorded && !isNewer(own, recorded)) return isNewer(recorded, own) ? recorded : undefined;
  try {
    const file = join(home.path, RECORD_FILE);
    mkdirSync(home.path, { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify({ version: RECORD_VERSION, folder: own.folder }));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // A store that cannot be written is reported by whatever needs it more.
  }
  return undefined;
}

function fieldOf(file: string, name: string): string | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(file, 'utf8'))[name];
    return typeof value === 'string' ? value : undefined;
  } catch {
    return undefined;
  }
}
