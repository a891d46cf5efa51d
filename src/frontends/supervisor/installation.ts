// Which installed release the supervisor should be running.
import { dirname, join } from 'node:path';
import type { Home } from '../../store/home.ts';
import { isNewer, recordedRelease, releaseIn } from '../../store/releases.ts';
import { realPath, statsOf } from '../../workspace/disk.ts';

export interface Build {
  entry: string;
  /** Changes whenever the files are replaced, even by the same version. */
  identity: string;
}

export class Installation {
  /** The folder of another release that has used the store. */
  private followed: string | undefined;
  /** The identity of a build in that folder that does not start. */
  private unfit: string | undefined;

  /** `entry` is the path that Sextant was started by, which an upgrade may link elsewhere. */
  constructor(
    private readonly entry: string,
    private readonly home: Home,
  ) {}

  /** Undefined in the middle of an upgrade. */
  current(): Build | undefined {
    const newer = this.newerBuild();
    return newer && newer.identity !== this.unfit ? newer : buildAt(this.entry);
  }

  /** Prefers the release that has used the store, for as long as that is installed and newer than our own. */
  followStore(): void {
    this.followed = recordedRelease(this.home)?.folder;
  }

  /** Another release may need another Node. Our own is always tried again, since there is nothing to go back to. */
  didNotStart({ identity }: Build): void {
    if (identity === this.newerBuild()?.identity) this.unfit = identity;
  }

  private newerBuild(): Build | undefined {
    const other = this.followed === undefined ? undefined : releaseIn(this.followed);
    if (!other) return undefined;
    const own = releaseIn(dirname(realPath(this.entry)));
    return !own || isNewer(other, own) ? buildAt(join(other.folder, 'sextant.js')) : undefined;
  }
}

/** A build writes `build.json` once all that it needs to run is there. */
function buildAt(path: string): Build | undefined {
  const entry = realPath(path);
  const stats = statsOf(join(dirname(entry), 'build.json'));
  return stats && statsOf(entry) && { entry, identity: `${entry} ${stats.ino} ${stats.ctimeMs}` };
}
