// One call's hold on a project: waiting for a fresh index, and the generation that it then reads.
import type { Graph } from '../../graph/graph.ts';
import type { UpdateReport } from '../../indexer/indexer.ts';
import { describeProgress } from '../../indexer/progress.ts';
import { type Notice, notice } from '../../model/notice.ts';
import { isDamage } from '../../store/sqlite.ts';
import { exclusively } from '../kit/edits.ts';
import { type Call, type Connection, NoAnswer, type Tool } from '../kit/tool.ts';
import type { Engine } from './engine.ts';
import { locateProject } from './locate-project.ts';
import type { Project } from './project.ts';

export interface CallOptions {
  signal?: AbortSignal;
  requestId?: string;
  /** How the call arrived, for metrics and traces. */
  frontEnd?: 'cli' | 'mcp_stdio' | 'mcp_http' | 'rest' | 'dashboard';
  /** W3C Trace Context of the caller's span. */
  traceparent?: string;
  tracestate?: string;
  onProgress?: (message: string, done?: number, total?: number) => void;
}

const TICK_MS = 250;
/** With an older index to answer from, a server's read waits only this long for another process. */
const LOCK_PATIENCE_MS = 3_000;

export class RunningCall implements Call {
  readonly signal: AbortSignal;
  readonly given: Record<string, unknown> = {};
  readonly warnings: Notice[] = [];
  readonly diagnoses: Notice[] = [];
  /** Set once the call has asked for it. */
  located: Project | undefined;
  /** The generations that the call has opened, oldest first. */
  readonly graphs: Graph[] = [];
  private isFresh = false;
  private refreshedAt = performance.now();

  constructor(
    readonly engine: Engine,
    readonly connection: Connection,
    private readonly tool: Pick<Tool, 'name' | 'effect'>,
    readonly options: CallOptions,
  ) {
    this.signal = options.signal ?? new AbortController().signal;
  }

  readonly warn = (warning: Notice): void => addOnce(this.warnings, warning);
  readonly diagnose = (diagnosis: Notice): void => addOnce(this.diagnoses, diagnosis);

  progress(message: string, done?: number, total?: number): void {
    this.options.onProgress?.(message, done, total);
  }

  project(directory?: string): Project {
    const named = directory ?? (typeof this.given.project === 'string' ? this.given.project : undefined);
    this.located ??= this.engine.project(locateProject(this.engine.home, this.connection, named));
    return this.located;
  }

  async refresh(force = false): Promise<UpdateReport | undefined> {
    const project = this.project();
    for (const warning of project.workspace.config().warnings) this.warn(warning);
    // An edit that is being written is waited for, and one that a crash cut short is rolled back.
    if (project.journal.isMidWrite) await exclusively(this, async () => undefined);
    let report: UpdateReport | undefined;
    try {
      report = await this.awaitUpdate(project, force);
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.discardIndex();
      report = await this.awaitUpdate(project, false);
    }
    this.isFresh = true;
    if (report) return report;
    const state = describeProgress(project.indexer.progress);
    const data = { ...project.indexer.progress };
    if (project.store.currentCatalog().generation === 0) {
      this.warn(notice('stale_index', `Still indexing: ${state}.`, data));
      const again = { tool: this.tool.name, args: { ...this.given }, why: 'indexing goes on in the background' };
      throw new NoAnswer('stale_index', `The first index of ${project.record.root} is not finished: ${state}.`, [
        again,
      ]);
    }
    this.warn(notice('stale_index', `This answer is from before the latest changes to the files: ${state}.`, data));
    return undefined;
  }

  async graph({ precise = false } = {}): Promise<Graph> {
    // A refresh made just now by the handler itself need not be repeated.
    if (!this.isFresh) await this.refresh();
    this.isFresh = false;
    const isStale = this.warnings.some(({ code }) => code === 'stale_index');
    const graph = { ...this.project().openGraph({ precise, signal: this.signal, warn: this.warn }), isStale };
    if (graph.index.catalog.generation === 0) {
      // The index was deleted under the update.
      graph.index.close();
      return this.graph({ precise });
    }
    this.graphs.push(graph);
    return graph;
  }

  discardIndex(): void {
    this.release();
    this.located?.store.discard(this.refreshedAt);
    this.warn({ ...notice('index_rebuilt', 'The index was damaged and has been rebuilt.'), severity: 'info' });
  }

  release(): void {
    for (const { index } of this.graphs.splice(0)) index.close();
  }

  /** Undefined when patience runs out. The update goes on either way. */
  private awaitUpdate({ indexer, store }: Project, force: boolean): Promise<UpdateReport | undefined> {
    const { signal } = this;
    signal.throwIfAborted();
    const patience = this.tool.effect === 'writes' ? Number.POSITIVE_INFINITY : this.connection.patienceMs;
    const startedAt = performance.now();
    this.refreshedAt = startedAt;
    let stop = (): void => undefined;
    return new Promise<UpdateReport | undefined>((resolve, reject) => {
      const onAbort = (): void => reject(signal.reason);
      const timer = setInterval(() => {
        const { progress } = indexer;
        this.progress(`Indexing: ${describeProgress(progress)}`, progress.done, progress.total);
        const waited = performance.now() - startedAt;
        const isBlocked = progress.phase === 'waiting' && Number.isFinite(patience) && waited > LOCK_PATIENCE_MS;
        if (waited > patience || (isBlocked && store.hasGeneration)) resolve(undefined);
      }, TICK_MS);
      signal.addEventListener('abort', onAbort);
      stop = (): void => {
        clearInterval(timer);
        signal.removeEventListener('abort', onAbort);
      };
      indexer.refresh(force).then(resolve, reject);
    }).finally(() => stop());
  }
}

function addOnce(notices: Notice[], added: Notice): void {
  if (!notices.some(({ code, message }) => code === added.code && message === added.message)) notices.push(added);
}
