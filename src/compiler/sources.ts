// One index generation, as a compiler is to see it.
import { isAbsolute } from 'node:path';
import { languageOf } from '../languages/registry.ts';
import { Memo } from '../link/memo.ts';
import { type LinkSource, PathIndex, RecordingView } from '../link/project-view.ts';
import { getOrAdd } from '../model/collections.ts';
import type { SourceFile, Sources } from '../model/compiling.ts';
import { Lines } from '../model/lines.ts';
import type { ProjectView } from '../model/linking.ts';
import type { Catalog } from '../store/catalog.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { onDisk, readTextFile, toProjectPath } from '../workspace/disk.ts';

/** An edit that is not written yet: the new text of each file that it changes or adds, and null for one that it removes. */
export type Draft = ReadonlyMap<string, string | null>;

const filesByCatalog = new WeakMap<Catalog, Map<string, SourceFile>>();
let draftsMade = 0;

function filesOf(catalog: Catalog): Map<string, SourceFile> {
  let files = filesByCatalog.get(catalog);
  if (files) return files;
  files = new Map();
  for (const { path, language, content, stamp, encoding = 'utf8', skip } of catalog.byPath.values()) {
    if (skip) continue;
    const version = `${content} ${stamp.size} ${stamp.mtimeMs} ${stamp.ctimeMs}`;
    const mustBeSent = !encoding.startsWith('utf8');
    files.set(path, { path, language, version, mustBeSent, hasByteOrderMark: encoding.endsWith('bom') });
  }
  filesByCatalog.set(catalog, files);
  return files;
}

export class IndexSources implements Sources {
  readonly version: string;
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly added: string[] = [];
  readonly removed: string[] = [];
  private readonly texts = new Map<string, Lines>();
  private view: ProjectView | undefined;

  /** Nothing is read from `index` once `signal` has aborted, since the call that holds it open may have ended. */
  constructor(
    readonly root: string,
    private readonly index: Snapshot,
    private readonly linkSource: () => LinkSource,
    private readonly signal: AbortSignal,
    private readonly draft: Draft = new Map(),
  ) {
    const { catalog } = index;
    this.version = draft.size === 0 ? `${catalog.generation}` : `${catalog.generation} draft ${++draftsMade}`;
    const files = draft.size === 0 ? filesOf(catalog) : new Map(filesOf(catalog));
    for (const [path, text] of draft) {
      const language = files.get(path)?.language ?? languageOf(path)?.name;
      if (text !== null && !files.has(path)) this.added.push(path);
      if (text !== null)
        files.set(path, {
          path,
          language,
          version: this.version,
          mustBeSent: true,
          isDraft: true,
          hasByteOrderMark: false,
        });
      else if (files.delete(path)) this.removed.push(path);
    }
    this.files = files;
  }

  get project(): ProjectView {
    if (!this.view) {
      const source = this.linkSource();
      const paths = this.draft.size === 0 ? source.paths : this.draftedPaths(source.paths.all);
      const text = (path: string): string | undefined => {
        this.signal.throwIfAborted();
        return this.draft.has(path) ? (this.draft.get(path) ?? undefined) : source.text(path);
      };
      this.view = new RecordingView({ ...source, paths, text }, new Memo());
    }
    return this.view;
  }

  lines(path: string): Lines {
    this.signal.throwIfAborted();
    const file = this.index.file(path);
    if (file?.content !== undefined && !this.draft.has(path)) return this.index.lines(file);
    return getOrAdd(this.texts, path, () => {
      const text =
        this.draft.has(path) || !this.files.has(path) ? this.draft.get(path) : readTextFile(this.onDisk(path));
      return new Lines(text ?? '');
    });
  }

  onDisk(path: string): string {
    return onDisk(this.root, path);
  }

  pathOf(file: string): string | undefined {
    return isAbsolute(file) ? toProjectPath(this.root, file) : undefined;
  }

  private draftedPaths(written: ReadonlySet<string>): PathIndex {
    return new PathIndex(new Set([...written, ...this.draft.keys()].filter((path) => this.draft.get(path) !== null)));
  }
}
