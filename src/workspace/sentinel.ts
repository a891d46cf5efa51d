// Proves that a set of files and folders has not changed, without looking at each.
// Only Linux can: it queues an inotify event before the call that made the change returns, whereas
// macOS and Windows report some time later. An event is never trusted to say what changed.
import { type FSWatcher, readFileSync, statfsSync, watch } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Stamp, sameStamp } from '../model/stamp.ts';
import { areUnchanged, type Stamps, statsOf } from './disk.ts';

/** ext, XFS, Btrfs, tmpfs, F2FS, ZFS and overlayfs. A network or virtual machine's share can change with no event. */
const LOCAL_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x01021994, 0xf2f52010, 0x2fc12fc1, 0x794c7630]);
/** The user's editor and build tools draw on the same allowance of watches. */
const SHARE_OF_ALLOWANCE = 1 / 8;
/** The caller's answer goes out first. */
const ARMING_DELAY_MS = 10;
const WATCHES_PER_TURN = 100;
/** Ending a watch queues an event that Node does not pass on, so ending many could fill the queue unseen. */
const MOST_ENDED_AT_ONCE = 1_000;
/** A write through a memory map makes no event, so no proof is trusted for long. */
const PROOF_LIFETIME_MS = 30_000;
const IDLE_LIFETIME_MS = 5 * 60_000;

/** In all of this process's projects. */
let watchCount = 0;
/** They share one queue of events, and a full queue drops the rest unannounced. So any event ends every proof. */
let current: Mark | undefined;

/** What a look at the disk found, by absolute path. */
export interface Sighting {
  /** Files as well as folders, since a write through a hard link elsewhere tells only the file. */
  watched: ReadonlyMap<string, Stamp>;
  /** The few that cannot be watched, such as absent ones, and so are looked at every time. */
  checked: Stamps;
}

/** Stands for a stretch of time with no event. */
export type Mark = symbol;

interface Proof {
  mark: Mark;
  subject: readonly unknown[];
  checked: Stamps;
  mounts: string | undefined;
  expiresAt: number;
}

export class Sentinel {
  private readonly watched = new Map<string, { stamp: Stamp; watcher: FSWatcher }>();
  private proof: Proof | undefined;
  private isUsable = process.platform === 'linux';
  private isArming = false;
  private idle: NodeJS.Timeout | undefined;

  /** Take one before looking at the disk. */
  mark(): Mark {
    current ??= Symbol();
    return current;
  }

  /** Whether all that was guarded for this very subject is still as it was sighted. */
  async isQuiet(subject: readonly unknown[]): Promise<boolean> {
    const { proof } = this;
    if (!proof || proof.mark !== current || performance.now() > proof.expiresAt) return false;
    if (subject.some((part, index) => part !== proof.subject[index])) return false;
    // Between two turns the event loop polls, which empties the queue of events.
    await nextTurn();
    await nextTurn();
    return proof.mark === current && areUnchanged(proof.checked) && proof.mounts === readMounts();
  }

  /** Starts, in the background, to watch what was sighted since `mark`. */
  guard(mark: Mark, subject: readonly unknown[], sight: () => Sighting): void {
    if (!this.isUsable || this.isArming) return;
    this.isArming = true;
    const [mounts, expiresAt] = [readMounts(), performance.now() + PROOF_LIFETIME_MS];
    const arm = async (): Promise<void> => {
      if (mark === current) {
        const { watched, checked } = sight();
        if (await this.watchOnly(watched, mark)) this.proof = { mark, subject, checked, mounts, expiresAt };
      }
      this.isArming = false;
    };
    setTimeout(arm, ARMING_DELAY_MS).unref();
  }

  /** For good: calls go back to looking at every file. */
  close(): void {
    this.isUsable = false;
    this.release();
  }

  private async watchOnly(stamps: Sighting['watched'], mark: Mark): Promise<boolean> {
    this.proof = undefined;
    const before = this.watched.size;
    for (const [path, { stamp }] of this.watched) if (!sameStamp(stamp, stamps.get(path))) this.forget(path);
    if (before - this.watched.size > MOST_ENDED_AT_ONCE) current = undefined;
    const allowance = Number(readSystemFile('/proc/sys/fs/inotify/max_user_watches') ?? 0);
    if (watchCount - this.watched.size + stamps.size > SHARE_OF_ALLOWANCE * allowance) return false;
    this.idle = this.idle?.refresh() ?? setTimeout(() => this.release(), IDLE_LIFETIME_MS).unref();
    let added = 0;
    for (const [path, stamp] of stamps) {
      if (this.watched.has(path)) continue;
      if (++added % WATCHES_PER_TURN === 0) await nextTurn();
      if (mark !== current) return false;
      this.add(path, stamp);
    }
    return true;
  }

  private release(): void {
    current = undefined;
    clearTimeout(this.idle);
    this.idle = undefined;
    for (const path of this.watched.keys()) this.forget(path);
  }

  /** A change since the stamp was taken counts as an event. */
  private add(path: string, stamp: Stamp): void {
    const onEvent = (): void => {
      current = undefined;
      // One event is enough, and a busy folder must not keep an idle server awake.
      this.forget(path);
    };
    try {
      this.watched.set(path, { stamp, watcher: watch(path, { persistent: false }, onEvent).on('error', onEvent) });
      watchCount++;
      const stats = statsOf(path);
      if (!sameStamp(stamp, stats)) onEvent();
      else if (stats?.isDirectory() && !LOCAL_FILE_SYSTEMS.has(statfsSync(path).type >>> 0)) this.close();
    } catch {
      if (statsOf(path)) this.close();
      else onEvent();
    }
  }

  private forget(path: string): void {
    this.watched.get(path)?.watcher.close();
    if (this.watched.delete(path)) watchCount--;
  }
}

/** A mount hides what is under it with no event. */
function readMounts(): string | undefined {
  return readSystemFile('/proc/self/mountinfo');
}

function readSystemFile(file: string): string | undefined {
  try {
    return readFileSync(file, 'latin1');
  } catch {
    return undefined;
  }
}
