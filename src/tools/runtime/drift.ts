// Whether the store has been used by a newer release than the one that is running.
import { assetPath, buildInfo } from '../../model/assets.ts';
import type { Home } from '../../store/home.ts';
import { checkIn } from '../../store/releases.ts';
import type { UsageStore } from '../../store/usage-store.ts';
import type { EngineEvent, Topic } from './events.ts';

export class DriftWatch {
  /** Read now, since an upgrade may replace the files. */
  private readonly own = { version: buildInfo().version, folder: assetPath() };
  private announced: string | undefined;

  constructor(
    private readonly home: Home,
    private readonly usage: UsageStore,
    private readonly events: Topic<EngineEvent>,
  ) {}

  /** The text of `binary_drift_warning`. A new one is also published as an event. */
  check(): string | undefined {
    const newer = checkIn(this.home, this.own);
    const running = `this is ${this.own.version}`;
    const message = newer
      ? `Sextant ${newer.version} has used this store; ${running}. Restart from the newer release.`
      : this.usage.isFromNewerRelease()
        ? `A newer Sextant wrote this store; ${running}, and leaves its usage history alone. Upgrade Sextant.`
        : undefined;
    if (message !== undefined && message !== this.announced) this.events.publish({ type: 'drift', message });
    this.announced = message;
    return message;
  }
}
