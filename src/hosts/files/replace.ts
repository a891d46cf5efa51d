// Replaces a set of files anywhere on the machine, wholly or not at all.
import { chmodSync, chownSync, mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SextantError, systemCode } from '../../model/errors.ts';
import { linkStatsOf } from '../../workspace/disk.ts';

export interface Replacement {
  file: string;
  /** Undefined where there is no file. */
  before: Buffer | undefined;
  after: Buffer | undefined;
  mode: number | undefined;
}

/** A lock is held for moments, so one this old was left by a crash. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 20;

/** The folders that making `file` would make, deepest first. */
export function missingFolders(file: string): string[] {
  const folder = dirname(file);
  return folder === file || linkStatsOf(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds something, or is gone already.
    }
  }
}

/** False, with nothing written, if a file does not hold what `before` says. */
export async function replaceFiles(replacements: readonly Replacement[]): Promise<boolean> {
  const madeFolders = replacements.flatMap(({ file }) => missingFolders(file));
  const locks: string[] = [];
  const begun: Replacement[] = [];
  try {
    // Always in the same order, so that two runs cannot wait for each other.
    for (const { file, mode } of replacements.toSorted((a, b) => (a.file < b.file ? -1 : 1)))
      locks.push(...(await lock(file, mode)));
    if (!replacements.every(isUnchanged)) return false;
    for (const replacement of replacements) {
      // First, since a write in place that fails leaves its file cut short.
      begun.unshift(replacement);
      put(replacement.file, replacement.after, replacement.mode);
    }
    return true;
  } catch (error) {
    const changed = begun.filter((replacement) => !restore(replacement)).map(({ file }) => file);
    const outcome = changed.length === 0 ? 'Nothing was changed' : `${changed.join(' and ')} could not be put back`;
    throw new SextantError(
      'storage',
      `A write failed: ${messageOf(error)}. ${outcome}. Remove the cause and try again.`,
    );
  } finally {
    removeIfEmpty([...locks, ...madeFolders]);
  }
}

function isUnchanged({ file, before }: Replacement): boolean {
  return linkStatsOf(file) ? before?.equals(readFileSync(file)) === true : before === undefined;
}

/** One file that cannot be restored must not keep the others from it. */
function restore(replacement: Replacement): boolean {
  try {
    if (!isUnchanged(replacement)) put(replacement.file, replacement.before, replacement.mode);
    return true;
  } catch {
    return false;
  }
}

/** A folder beside the file, which is also how Claude Code locks its own. Empty if the name is not to be had. */
async function lock(file: string, mode: number | undefined): Promise<string[]> {
  const folder = `${file}.lock`;
  const giveUpAt = Date.now() + 2 * STALE_LOCK_MS;
  for (;;) {
    mkdirSync(dirname(file), { recursive: true, mode: mode !== undefined && (mode & 0o077) === 0 ? 0o700 : undefined });
    try {
      mkdirSync(folder);
      return [folder];
    } catch (error) {
      if (!['EEXIST', 'ENOENT'].includes(systemCode(error) ?? '') || Date.now() > giveUpAt) throw error;
    }
    const held = linkStatsOf(folder);
    if (held && Date.now() - held.mtimeMs > STALE_LOCK_MS) {
      // Programs that lock with `flock` leave their file there for good.
      if (!held.isDirectory()) return [];
      removeIfEmpty([folder]);
    }
    await sleep(LOCK_POLL_MS);
  }
}

/** Swaps the file in whole, so that no reader and no crash finds it cut short. */
function put(file: string, bytes: Buffer | undefined, mode: number | undefined): void {
  if (bytes === undefined) {
    rmSync(file, { force: true });
    return;
  }
  const old = linkStatsOf(file);
  const next = `${file}.sextant-${process.pid}`;
  try {
    writeFileSync(next, bytes, { flag: 'wx', mode, flush: true });
    if (old && process.getuid?.() === 0) chownSync(next, old.uid, old.gid);
    if (mode !== undefined) chmodSync(next, mode & 0o7777);
    // A swap would part a file from its hard links, and cannot replace one that is mounted into a container.
    if (old && old.nlink > 1) writeFileSync(file, bytes);
    else renameSync(next, file);
  } catch (error) {
    if (systemCode(error) !== 'EBUSY') throw error;
    writeFileSync(file, bytes);
  } finally {
    rmSync(next, { force: true });
  }
}
