import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, systemCode } from '../model/errors.ts';
import type { Skip } from '../model/skipping.ts';
import { isTooRecent, type Stamp, sameStamp, stampOf } from '../model/stamp.ts';
import { confine, linkStatsOf, onDisk, realPath, statsOf, toProjectPath } from './disk.ts';
import { FileLister } from './listing/file-lister.ts';
import type { Listing } from './listing/listing.ts';
import { CONFIG_FILE, type ProjectConfig, readProjectConfig } from './project-config.ts';

export type FileRead = {
  stamp: Stamp;
  /** The stamp was too fresh to prove, later on, that the content is still this. */
  isRecent: boolean;
} & ({ bytes: Buffer } | { skip: Skip });

/** One working tree. */
export class Workspace {
  readonly lister: FileLister;
  private lastFolder: { folder: string; at: number; isOutside: boolean } | undefined;
  private settings: { config: ProjectConfig; stamp: Stamp | undefined; isRecent: boolean } | undefined;

  /** `root` is absolute, with no symbolic link in it. */
  constructor(readonly root: string) {
    this.lister = new FileLister(root);
  }

  /** As `sextant.json` is now. */
  config(): ProjectConfig {
    const file = this.onDisk(CONFIG_FILE);
    const stamp = statsOf(file);
    if (!this.settings || this.settings.isRecent || !sameStamp(stamp, this.settings.stamp)) {
      const isRecent = stamp !== undefined && isTooRecent(stamp, Date.now());
      this.settings = { config: readProjectConfig(file), stamp, isRecent };
    }
    return this.settings.config;
  }

  list(): Promise<Listing> {
    return this.lister.list(this.config());
  }

  onDisk(path: string): string {
    return onDisk(this.root, path);
  }

  /** The project path for what a user typed. Refuses any that leads out of the root. */
  confine(typed: string): string {
    return confine(this.root, typed);
  }

  /** Reads a regular file of at most `maxBytes`, or only its first `headBytes`. Undefined when it is gone. */
  read(path: string, maxBytes: number, headBytes = Number.POSITIVE_INFINITY): FileRead | undefined {
    const file = this.onDisk(path);
    const readAt = Date.now();
    const stats = linkStatsOf(file);
    if (!stats || stats.isDirectory()) return undefined;
    const seen = { stamp: stampOf(stats), isRecent: isTooRecent(stats, readAt) };
    const isLinked = stats.isSymbolicLink() || this.leadsOutside(dirname(file), readAt);
    if (isLinked || !stats.isFile()) return { ...seen, skip: { code: isLinked ? 'symlink' : 'special' } };
    if (Math.min(stats.size, headBytes) > maxBytes) return { ...seen, skip: { code: 'too_large' } };
    try {
      return { ...seen, bytes: readUpTo(file, Math.min(headBytes, maxBytes)) };
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return undefined;
      // The cause may pass without the file changing, so the stamp must not be trusted.
      return { ...seen, isRecent: true, skip: { code: 'unreadable', detail: systemCode(error) ?? messageOf(error) } };
    }
  }

  /** Files are read folder by folder, so one answer serves a run of them. */
  private leadsOutside(folder: string, now: number): boolean {
    if (this.lastFolder?.folder !== folder || now - this.lastFolder.at > 20) {
      this.lastFolder = { folder, at: now, isOutside: toProjectPath(this.root, realPath(folder)) === undefined };
    }
    return this.lastFolder.isOutside;
  }
}

/** The flags guard against the file being swapped for a link or a FIFO since it was looked at. */
function readUpTo(file: string, limit: number): Buffer {
  const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0));
  try {
    const bytes = Buffer.allocUnsafeSlow(Math.min(fstatSync(descriptor).size, limit));
    let filled = 0;
    for (let got = 1; got > 0 && filled < bytes.length; filled += got)
      got = readSync(descriptor, bytes, filled, bytes.length - filled, null);
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}
