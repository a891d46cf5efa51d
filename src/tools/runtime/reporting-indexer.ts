import { Indexer, type UpdateReport } from '../../indexer/indexer.ts';
import { messageOf } from '../../model/errors.ts';
import { type EngineEvent, MAX_EVENT_FILES, type Topic } from './events.ts';

const PROGRESS_MS = 500;

/** Publishes each update as events, whoever asked for it. */
export class ReportingIndexer extends Indexer {
  private readonly updates = new Set<Promise<UpdateReport>>();
  private ticker: NodeJS.Timeout | undefined;
  /** Whether listeners last heard that the index is current, so that an update with no change is no news. */
  private isKnownCurrent = false;

  constructor(
    private readonly project: string,
    private readonly events: Topic<EngineEvent>,
    ...parts: ConstructorParameters<typeof Indexer>
  ) {
    super(...parts);
  }

  get isUpdating(): boolean {
    return this.updates.size > 0;
  }

  override refresh(force?: boolean): Promise<UpdateReport> {
    const update = super.refresh(force);
    if (!this.updates.has(update)) void this.report(update);
    return update;
  }

  private async report(update: Promise<UpdateReport>): Promise<void> {
    const about = { type: 'index', project: this.project } as const;
    this.updates.add(update);
    this.ticker ??= this.startTicker();
    try {
      const { changed, parsed, linked } = await update;
      if (this.isKnownCurrent && changed.length === 0) return;
      this.isKnownCurrent = true;
      const counts = { changed: changed.length, parsed: parsed.length, linked: linked.length };
      this.events.publish({ ...about, status: 'current', ...counts, files: changed.slice(0, MAX_EVENT_FILES) });
    } catch (error) {
      this.isKnownCurrent = false;
      this.events.publish({ ...about, status: 'failed', message: messageOf(error) });
    } finally {
      this.updates.delete(update);
      clearInterval(this.ticker);
      this.ticker = this.isUpdating ? this.startTicker() : undefined;
    }
  }

  private startTicker(): NodeJS.Timeout {
    return setInterval(() => {
      this.isKnownCurrent = false;
      this.events.publish({ type: 'index', project: this.project, status: 'running', ...this.progress });
    }, PROGRESS_MS).unref();
  }
}
