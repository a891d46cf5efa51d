// The findings about one host, and the words that they share.
import type { Finding } from '../../model/finding.ts';
import type { Draft } from '../files/draft.ts';
import { Unfit } from '../files/settings.ts';
import { isSameSpot, type Setup, type Spot } from '../setup/record.ts';
import type { Site } from '../site.ts';

export interface HostHealth {
  host: string;
  /** The files that register the server. */
  files: string[];
  hook: 'substitute' | 'advise' | 'off';
  handshake: 'passed' | 'failed' | 'not_run';
}

export class Examination {
  readonly findings: Finding[] = [];
  readonly health: HostHealth;

  constructor(
    readonly host: string,
    readonly site: Site,
    /** For reading alone. */
    readonly files: Draft,
    /** What `init` did for this host, in this project or for all. */
    readonly setups: readonly Setup[],
  ) {
    const hook = setups.find(({ hooks }) => hooks)?.hooks ?? 'off';
    this.health = { host, files: [], hook, handshake: 'not_run' };
  }

  report(severity: 'info' | 'warning' | 'error', code: string, message: string, fix: string): void {
    if (!this.findings.some((finding) => finding.message === message))
      this.findings.push({ code, severity, subject: this.host, message, fix });
  }

  /** The command that writes this spot afresh, in backticks. */
  initFor(spot?: Spot, flags = ''): string {
    const setup = this.setups.findLast(({ spots }) => spots.some(({ file }) => file === spot?.file));
    const isGlobal = setup ? setup.root === undefined : !this.site.root || (spot !== undefined && this.isUsers(spot));
    return `\`sextant init --target=${this.host}${isGlobal ? ' --global' : ''}${flags}\``;
  }

  /** `init` rewrites its own entries, and may never touch the file that holds another. */
  fixFor(spot: Spot): string {
    const isOurs = this.setups.some(({ spots }) => spots.some((each) => isSameSpot(each, spot)));
    return `${isOurs ? 'Run' : 'Delete that entry and run'} ${this.initFor(spot)}.`;
  }

  /** Undefined, with a finding, for a file that cannot be read or does not parse. */
  read<T>(spot: Spot, use: (text: string) => T): T | undefined {
    try {
      return use(this.files.read(spot.file) ?? '');
    } catch (error) {
      if (!(error instanceof Unfit)) throw error;
      const message = `${this.site.show(spot.file)} ${error.message}.`;
      this.report(this.setups.length > 0 ? 'error' : 'warning', 'config_invalid', message, 'Correct the file.');
      return undefined;
    }
  }

  private isUsers({ file, at }: Spot): boolean {
    return !this.site.isInProject(file) && at[0] !== 'projects';
  }
}
