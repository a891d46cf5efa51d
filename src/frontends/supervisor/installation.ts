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
  /** `entry` is the path that Sextant was started by, which an upgrade may link elsewhere. */
  constructor(
    private entry: string,
    private readonly home: Home,
  ) {}

  /** Undefined in the middle of an upgrade. `build.json` is the last file that a build writes. */
  current(): Build | undefined {
    const entry = realPath(this.entry);
    const stats = statsOf(join(dirname(entry), 'build.json'));
    return stats && statsOf(entry) && { entry, identity: `${entry} ${stats.ino} ${stats.ctimeMs}` };
  }

  /** Moves to the release that has used the store, if that is newer and still installed. */
  followStore(): void {
    const [recorded, own] = [recordedRelease(this.home), releaseIn(dirname(realPath(this.entry)))];
    if (recorded && (!own || isNewer(recorded, own))) this.entry = join(recorded.folder, 'sextant.js');
  }
}
