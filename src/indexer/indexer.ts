// Keeps one project's index equal to its files.
import { uniqueBy } from '../model/collections.ts';
import { isParsed } from '../store/catalog.ts';
import type { ProjectRecord } from '../store/home.ts';
import type { IndexStore } from '../store/index-store.ts';
import type { IndexWriter } from '../store/index-writer.ts';
import { SiblingIndexes } from '../store/sibling-indexes.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { compileLessEagerly } from './engine-flags.ts';
import type { ExtractionPool } from './extraction-pool.ts';
import { FileUpdate } from './file-update.ts';
import { rulesOf } from './link-source.ts';
import { type IndexProgress, Pacer } from './progress.ts';
import { relink } from './relink.ts';
import { type Differences, isEmpty, Sweeper } from './sweep.ts';

/** Paths. All are empty when nothing had changed. */
export interface UpdateReport {
  changed: string[];
  parsed: string[];
  linked: string[];
}

/** After an update of this many files, the workers' memory is worth more than their warm start. */
const LARGE_UPDATE = 100;

export class Indexer {
  /** Of the update that is running. */
  progress: IndexProgress = { phase: 'listing', done: 0, total: 0 };
  private readonly sweeper: Sweeper;
  private readonly stopping = new AbortController();
  private running: Promise<unknown> = Promise.resolve();
  private queued: Promise<UpdateReport> | undefined;
  private isForced = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly store: IndexStore,
    private readonly pool: ExtractionPool,
    private readonly siblings: () => ProjectRecord[],
  ) {
    this.sweeper = new Sweeper(workspace);
  }

  /** Settles once the index reflects the disk as of this call. An update already under way may have looked too early. */
  refresh(force = false): Promise<UpdateReport> {
    this.isForced ||= force;
    if (!this.queued) {
      this.queued = this.running.then(() => {
        const { isForced } = this;
        [this.queued, this.isForced] = [undefined, false];
        return this.update(isForced);
      });
      this.running = this.queued.catch(() => undefined);
    }
    return this.queued;
  }

  /** An update under way is rolled back. */
  async close(): Promise<void> {
    this.stopping.abort();
    this.sweeper.close();
    await this.running;
  }

  private async update(force: boolean): Promise<UpdateReport> {
    const { signal } = this.stopping;
    const pacer = new Pacer((progress) => {
      this.progress = progress;
    }, signal);
    await pacer.step('listing');
    const sweep = await this.sweeper.check(() => this.store.currentCatalog(), force);
    let report: UpdateReport = { changed: [], parsed: [], linked: [] };
    if (!sweep) return report;
    const { listing, catalog } = sweep;
    let { differences } = sweep;
    const onBlocked = (): void => {
      this.progress = { phase: 'waiting', done: 0, total: 0 };
    };
    await this.store.write(
      async (writer) => {
        // Another process got there first, and may have seen files that are newer than our listing.
        const isOvertaken = writer.previous !== catalog;
        const current = isOvertaken ? await this.workspace.list() : listing;
        if (isOvertaken) differences = this.sweeper.sweep(current, writer.previous);
        if (force)
          differences.suspects = new Map(
            [...current].filter(([path]) => !differences.gone.some((file) => file.path === path)),
          );
        if (writer.previous.generation > 0 && isEmpty(differences)) return false;
        report = await this.apply(writer, differences, pacer, force);
        return true;
      },
      { signal, onBlocked },
    );
    return report;
  }

  private async apply(
    writer: IndexWriter,
    differences: Differences,
    pacer: Pacer,
    force: boolean,
  ): Promise<UpdateReport> {
    const { workspace, pool } = this;
    const isLarge = differences.suspects.size > LARGE_UPDATE;
    if (isLarge) {
      compileLessEagerly();
      pool.expectMany();
    }
    const siblings = new SiblingIndexes(isLarge || writer.previous.generation === 0 ? this.siblings() : []);
    const update = new FileUpdate({ workspace, writer, pool, siblings, pacer, force });
    try {
      await update.apply(differences);
    } finally {
      siblings.close();
      if (isLarge) pool.release();
    }
    const edited = update.changed.flatMap((path) => writer.catalog.byPath.get(path) ?? []);
    const stale = uniqueBy([...edited, ...writer.askersOf(update.questions)], ({ id }) => id).filter(
      (file) => isParsed(file) && rulesOf(file),
    );
    await relink(writer, stale, pacer);
    await pacer.step('saving');
    return { changed: update.changed, parsed: update.parsed, linked: stale.map(({ path }) => path) };
  }
}
