import { setTimeout as sleep } from 'node:timers/promises';
import { ExtractionPool } from '../../indexer/extraction-pool.ts';
import { Home } from '../../store/home.ts';
import { UsageStore } from '../../store/usage-store.ts';
import { DriftWatch } from './drift.ts';
import { type CallReport, type EngineEvent, Topic } from './events.ts';
import { Project } from './project.ts';
import { Tracer } from './tracing/tracer.ts';

/** Each holds its file catalog, database connections and perhaps language servers. */
export const MAX_OPEN_PROJECTS = 8;
const WIND_UP_MS = 1_500;

/** What all of one process's connections share. */
export class Engine {
  readonly usage: UsageStore;
  readonly drift: DriftWatch;
  readonly pool = new ExtractionPool();
  /** Over HTTP, whatever is published here goes out on `/v1/events`. */
  readonly events = new Topic<EngineEvent>();
  readonly calls = new Topic<CallReport>();
  readonly tracer = Tracer.fromEnvironment();
  /** The least recently used comes first. */
  private readonly projects = new Map<string, Project>();
  private readonly running = new Set<Promise<unknown>>();
  private evictions: Promise<unknown> = Promise.resolve();

  constructor(
    readonly home = new Home(),
    private readonly maxOpenProjects = MAX_OPEN_PROJECTS,
  ) {
    this.usage = new UsageStore(home);
    this.drift = new DriftWatch(home, this.usage, this.events);
  }

  /** `root` is absolute, with no symbolic link in it. */
  project(root: string): Project {
    const project = this.projects.get(root) ?? new Project(root, this.home, this.pool, this.events);
    this.projects.delete(root);
    this.projects.set(root, project);
    return project;
  }

  /** Runs work that uses projects. None is closed for lack of room while any such work is under way. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    const result = work();
    this.running.add(result);
    try {
      return await result;
    } finally {
      this.running.delete(result);
      if (this.running.size === 0) this.evict();
    }
  }

  /** Lets go of a project's connections and memory. It is opened again when next asked for. */
  async closeProject(root: string): Promise<void> {
    const project = this.projects.get(root);
    this.projects.delete(root);
    await project?.close();
  }

  /** Cancel the running calls first. They get a moment to end, in which an unconfirmed edit withdraws itself. */
  async close(): Promise<void> {
    if (this.running.size > 0) await Promise.race([Promise.allSettled(this.running), sleep(WIND_UP_MS)]);
    const closing = [...this.projects.values()].map((project) => project.close());
    this.projects.clear();
    // After the updates have been told to stop, so that none commits the files that this cuts off.
    this.pool.close();
    await Promise.all([...closing, this.evictions, this.tracer?.close()]);
    this.usage.close();
  }

  private evict(): void {
    for (const [root, { indexer }] of [...this.projects].slice(0, -this.maxOpenProjects)) {
      // A first index goes on after its call has stopped waiting.
      if (indexer.isUpdating) continue;
      const closing = this.closeProject(root).catch(() => undefined);
      this.evictions = this.evictions.then(() => closing);
    }
  }
}
