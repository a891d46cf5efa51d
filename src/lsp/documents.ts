// Keeps a language server's view of the files equal to ours.
import { pathToFileURL } from 'node:url';
import type { Channel, Sources } from '../model/compiling.ts';
import type { LanguageServer } from '../model/language-server.ts';
import { baseName, extensionOf } from '../model/paths.ts';

const FileChange = { Created: 1, Changed: 2, Deleted: 3 } as const;

/** Past this many files held open for having changed, as after a branch switch, a restart is cheaper. */
const MAX_CHANGED = 200;

interface OpenDocument {
  uri: string;
  text: string;
  version: number;
  visited?: number;
  holders: number;
}

export function uriOf(sources: Sources, path: string): string {
  return pathToFileURL(sources.onDisk(path)).href;
}

/** Each file that others include comes before those that include it. */
export function inOpeningOrder(
  { opensFirst }: Pick<LanguageServer, 'opensFirst'>,
  paths: readonly string[],
  textOf: (path: string) => string | undefined,
): string[] {
  const included = paths.filter((path) => opensFirst?.test(path));
  const [entered, ordered] = [new Set<string>(), new Set<string>()];
  const enter = (path: string): void => {
    if (entered.has(path)) return;
    entered.add(path);
    const directives = textOf(path)?.match(/^\s*#\s*(?:include|import)\b.*/gm) ?? [];
    const names = new Set(
      directives.flatMap((line) => /([^"</\\]+)[">]/.exec(line.replace(/^[^"<]*./, ''))?.[1] ?? []),
    );
    for (const other of included) if (names.has(baseName(other))) enter(other);
    ordered.add(path);
  };
  included.forEach(enter);
  return [...new Set([...ordered, ...paths])];
}

/**
 * A file is open only while it is asked about, unless the disk cannot be relied on for it. That includes files that
 * have changed since the start, because servers read those in the background and answer from the old text meanwhile.
 */
export class Documents {
  private readonly open = new Map<string, OpenDocument>();
  private readonly changed = new Set<string>();
  private readonly versionsOnDisk = new Map<string, string>();
  private pinned = new Set<string>();
  private syncedTo: string | undefined;
  private lastVersion = 0;

  constructor(
    private readonly channel: Channel,
    private readonly server: LanguageServer,
    start: Sources,
  ) {
    for (const { path, version } of start.files.values()) this.versionsOnDisk.set(path, version);
  }

  isOutrunBy(sources: Sources): boolean {
    if (sources.version === this.syncedTo || this.server.hasNoIndex) return false;
    const stale = this.differences(sources).filter(({ path }) => this.serves(path) && !this.changed.has(path));
    return this.changed.size + stale.length > MAX_CHANGED;
  }

  sync(sources: Sources): void {
    if (sources.version === this.syncedTo) return;
    const differences = this.differences(sources);
    for (const { path } of differences) {
      const version = sources.files.get(path)?.version;
      if (version === undefined) this.versionsOnDisk.delete(path);
      else this.versionsOnDisk.set(path, version);
      if (this.serves(path) && !this.server.hasNoIndex) this.changed.add(path);
    }
    const wanted = [...sources.files.values()]
      .filter(({ path, mustBeSent }) => mustBeSent || this.changed.has(path))
      .map(({ path }) => path);
    const before = this.pinned;
    // The protocol cannot hide a file that is on disk, so one that is to go is shown empty.
    const pinned = new Set([...wanted, ...sources.removed].filter((path) => this.serves(path)));
    // A server with no index has parsed each open file with the files that it includes as they were then.
    this.pinned = this.server.hasNoIndex ? new Set() : pinned;
    for (const path of before) {
      if (!this.pinned.has(path) && !this.server.hasNoIndex) this.show(sources, path);
      this.closeIfUnused(path);
    }
    this.pinned = pinned;
    if (differences.length > 0) {
      const changes = differences.map(({ path, type }) => ({ uri: uriOf(sources, path), type }));
      this.channel.notify('workspace/didChangeWatchedFiles', { changes });
    }
    for (const path of inOpeningOrder(this.server, [...this.pinned], (each) => sources.lines(each).text)) {
      const isNew = !this.open.has(path);
      const document = this.show(sources, path);
      // Some servers check what depends on a file again when it changes, but not when it is opened.
      if (isNew && !this.server.hasNoIndex) this.change(document, document.text);
    }
    this.syncedTo = sources.version;
  }

  async during<T>(sources: Sources, paths: readonly string[], work: () => Promise<T>): Promise<T> {
    const order = inOpeningOrder(this.server, paths, (path) => sources.lines(path).text);
    const held = order.map((path) => this.show(sources, path));
    for (const document of held) document.holders++;
    try {
      return await work();
    } finally {
      for (const document of held) document.holders--;
      for (const path of paths) this.closeIfUnused(path);
    }
  }

  /** Makes the server treat open files as new, and so check them again. Returns their versions. */
  async reopen(paths: readonly string[], whileClosed: () => Promise<void>): Promise<Map<string, number>> {
    const order = inOpeningOrder(this.server, paths, (path) => this.open.get(path)?.text);
    const documents = [...this.open]
      .filter(([path]) => paths.includes(path))
      .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    for (const [, document] of documents) this.withdraw(document);
    await whileClosed();
    for (const [path, document] of documents) if (this.open.get(path) === document) this.announce(path, document);
    return new Map(documents.map(([path, { version }]) => [path, version]));
  }

  /** Visits each file that is held open because the disk cannot be relied on, once for each time that it was sent. */
  async visitFreshDrafts(visit: (path: string) => Promise<unknown>): Promise<void> {
    for (const path of this.pinned) {
      const document = this.open.get(path);
      if (!document || document.visited === document.version) continue;
      const { version } = document;
      await visit(path);
      document.visited = version;
    }
  }

  serves(path: string): boolean {
    return Object.hasOwn(this.server.languageIds, extensionOf(path));
  }

  private differences({ files, added, removed }: Sources): { path: string; type: number }[] {
    const found: { path: string; type: number }[] = [];
    for (const { path, version, isDraft } of files.values()) {
      const known = this.versionsOnDisk.get(path);
      if (known === version || (isDraft && known !== undefined) || added.includes(path)) continue;
      found.push({ path, type: known === undefined ? FileChange.Created : FileChange.Changed });
    }
    for (const path of this.versionsOnDisk.keys())
      if (!files.has(path) && !removed.includes(path)) found.push({ path, type: FileChange.Deleted });
    return found;
  }

  private show(sources: Sources, path: string): OpenDocument {
    const { text } = sources.lines(path);
    let document = this.open.get(path);
    if (!document) {
      document = { uri: uriOf(sources, path), text, version: 0, holders: 0 };
      this.open.set(path, document);
      this.announce(path, document);
    } else if (document.text !== text) {
      this.change(document, text);
    }
    return document;
  }

  private change(document: OpenDocument, text: string): void {
    document.text = text;
    document.version = ++this.lastVersion;
    const { uri, version } = document;
    this.channel.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text }] });
  }

  private announce(path: string, document: OpenDocument): void {
    document.version = ++this.lastVersion;
    const { uri, version, text } = document;
    const languageId = this.server.languageIds[extensionOf(path)] ?? Object.values(this.server.languageIds)[0];
    this.channel.notify('textDocument/didOpen', { textDocument: { uri, languageId, version, text } });
  }

  private closeIfUnused(path: string): void {
    const document = this.open.get(path);
    if (!document || document.holders > 0 || this.pinned.has(path)) return;
    this.open.delete(path);
    this.withdraw(document);
  }

  private withdraw({ uri }: OpenDocument): void {
    this.channel.notify('textDocument/didClose', { textDocument: { uri } });
  }
}
