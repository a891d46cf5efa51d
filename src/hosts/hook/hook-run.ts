// One run of the hook: its event, and what it opens and counts on the way to a verdict.
import { readFileSync } from 'node:fs';
import { sameStamp } from '../../model/stamp.ts';
import type { Home, ProjectRecord } from '../../store/home.ts';
import { Conversation } from '../../store/hook-conversation.ts';
import { type CitedFile, HookIndex } from '../../store/hook-index.ts';
import { dayOf, type HookCounts } from '../../store/hook-usage.ts';
import { linkStatsOf, onDisk, realPath } from '../../workspace/disk.ts';
import type { Dialect, HookEvent } from './event.ts';

export class HookRun {
  readonly conversation: Conversation;
  readonly counts: Partial<HookCounts> = {};
  readonly substitutes: boolean;
  private readonly indexes = new Map<string, HookIndex | undefined>();

  constructor(
    readonly home: Home,
    readonly dialect: Dialect,
    readonly event: HookEvent,
    advisesOnly: boolean,
  ) {
    this.conversation = new Conversation(home, event.conversation || `unnamed-${dayOf(Date.now())}`);
    // With no id, a guard meant for one conversation would stop another.
    this.substitutes = dialect.canReplace && !advisesOnly && event.conversation !== '';
  }

  get canAddContext(): boolean {
    return this.dialect.showsContext.some((moment) => moment === this.event.moment);
  }

  count(name: keyof HookCounts, amount = 1): void {
    this.counts[name] = (this.counts[name] ?? 0) + amount;
  }

  /** The index of the nearest of these projects that has one. */
  indexAmong(projects: readonly ProjectRecord[]): HookIndex | undefined {
    for (const record of projects) {
      if (!this.indexes.has(record.root)) this.indexes.set(record.root, HookIndex.open(record));
      const index = this.indexes.get(record.root);
      if (index) return index;
    }
    this.counts.no_index = 1;
    return undefined;
  }

  /** The `project` argument that a suggested call needs, when that is not the one in which the agent works. */
  projectArgument({ root }: HookIndex): string | undefined {
    return this.home.projectsAbove(realPath(this.event.cwd))[0]?.root === root ? undefined : root;
  }

  close(): void {
    for (const index of this.indexes.values()) index?.close();
  }
}

/** Whether the file on disk is the one that was indexed. It is read only when its stamp cannot tell. */
export function isCurrent(index: HookIndex, file: CitedFile): boolean {
  const path = onDisk(index.root, file.path);
  const stats = linkStatsOf(path);
  if (!stats?.isFile() || stats.size !== file.size) return false;
  if (!file.isRecent && sameStamp(file, stats)) return true;
  const hash = process.getBuiltinModule('node:crypto').createHash('sha1').update(readFileSync(path));
  return hash.digest('base64url') === index.hashOf(file);
}
