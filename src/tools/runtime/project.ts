import { Compilers } from '../../compiler/compilers.ts';
import type { Graph } from '../../graph/graph.ts';
import type { ExtractionPool } from '../../indexer/extraction-pool.ts';
import { linkSourceOf, rulesOf } from '../../indexer/link-source.ts';
import { FamilyLinker } from '../../link/linker.ts';
import { getOrAdd } from '../../model/collections.ts';
import type { Linker, LinkRules } from '../../model/linking.ts';
import type { Notice } from '../../model/notice.ts';
import type { Home, ProjectRecord } from '../../store/home.ts';
import { IndexStore } from '../../store/index-store.ts';
import { Journal } from '../../store/journal.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { otherWorktrees } from '../../workspace/worktrees.ts';
import type { EngineEvent, Topic } from './events.ts';
import { ReportingIndexer } from './reporting-indexer.ts';

export interface GraphOptions {
  precise: boolean;
  signal: AbortSignal;
  warn(warning: Notice): void;
}

/** One working tree and everything that is kept for it while Sextant runs. */
export class Project {
  readonly record: ProjectRecord;
  readonly workspace: Workspace;
  readonly store: IndexStore;
  readonly indexer: ReportingIndexer;
  readonly journal: Journal;
  /** `compilers.about(graph)` gives diagnostics, rename edits, definitions and types in any language. */
  readonly compilers: Compilers;

  constructor(root: string, home: Home, pool: ExtractionPool, events: Topic<EngineEvent>) {
    this.record = home.recordOf(root);
    this.workspace = new Workspace(root);
    this.store = new IndexStore(home, this.record);
    this.journal = new Journal(home, this.record);
    this.indexer = new ReportingIndexer(root, events, this.workspace, this.store, pool, () =>
      otherWorktrees(root).map((each) => home.recordOf(each)),
    );
    this.compilers = new Compilers(this.record, home, ({ contents }) => linkSourceOf(contents));
  }

  /** The index as last committed. Close its `index` when done. */
  openGraph({ precise, signal, warn }: GraphOptions): Graph {
    const index = this.store.snapshot();
    const linkers = new Map<LinkRules, Linker>();
    return {
      index,
      workspace: this.workspace,
      settler: precise ? this.compilers.settlerFor({ index, signal }) : undefined,
      signal,
      warn,
      linkerFor: (file) => {
        const rules = rulesOf(file);
        return rules && getOrAdd(linkers, rules, () => new FamilyLinker(rules, linkSourceOf(index.contents)));
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.indexer.close(), this.compilers.close()]);
    this.store.close();
    this.journal.close();
  }
}
