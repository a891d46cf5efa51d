import { compareText, groupBy } from '../model/collections.ts';
import type { Facts } from '../model/facts.ts';
import type { LinkRules, ProjectView } from '../model/linking.ts';
import { baseName, directoryOf } from '../model/paths.ts';
import {
  baseNameKey,
  directoriesOf,
  directoryKey,
  type Key,
  listingKey,
  listingStartKey,
  pathKey,
  textKey,
} from './keys.ts';
import type { Memo, MemoTable } from './memo.ts';

/** Where the linker gets its input: the index, or an edit that has not been written yet. */
export interface LinkSource {
  readonly paths: PathIndex;
  /** Undefined unless the file is parsed, and links by these rules. */
  facts(path: string, rules: LinkRules): Facts | undefined;
  prelude(rules: LinkRules): Facts | undefined;
  text(path: string): string | undefined;
  /** The files that may declare something under a `sharedKey`. */
  providers(key: Key): string[];
}

/** The project's paths, grouped on demand. */
export class PathIndex {
  private directories?: Set<string>;
  private byDirectory?: Map<string, string[]>;
  private byName?: Map<string, string[]>;

  constructor(readonly all: ReadonlySet<string>) {}

  hasDirectory(path: string): boolean {
    this.directories ??= directoriesOf(this.all);
    return this.directories.has(path);
  }

  filesIn(directory: string): readonly string[] {
    this.byDirectory ??= groupBy([...this.all].sort(compareText), directoryOf);
    return this.byDirectory.get(directory) ?? [];
  }

  filesNamed(name: string): readonly string[] {
    this.byName ??= groupBy([...this.all].sort(compareText), baseName);
    return this.byName.get(name) ?? [];
  }
}

export class RecordingView implements ProjectView {
  private readonly remembered: MemoTable<string, unknown> = new Map();

  constructor(
    private readonly source: LinkSource,
    private readonly memo: Memo,
  ) {}

  hasFile(path: string): boolean {
    this.memo.ask(pathKey(path));
    return this.source.paths.all.has(path);
  }

  hasDirectory(path: string): boolean {
    this.memo.ask(directoryKey(path));
    return this.source.paths.hasDirectory(path);
  }

  filesIn(directory: string): readonly string[] {
    this.memo.ask(listingKey(directory));
    return this.source.paths.filesIn(directory);
  }

  firstIn(directory: string, accepts: (path: string) => boolean): string | undefined {
    const paths = this.source.paths.filesIn(directory);
    const position = paths.findIndex(accepts);
    this.memo.ask(position < 0 ? listingKey(directory) : listingStartKey(directory, position + 1));
    return paths[position];
  }

  filesNamed(name: string): readonly string[] {
    this.memo.ask(baseNameKey(name));
    return this.source.paths.filesNamed(name);
  }

  readText(path: string): string | undefined {
    this.memo.ask(textKey(path));
    return this.source.text(path);
  }

  remember<T>(key: string, compute: () => T): T {
    return this.memo.get(this.remembered, key, undefined, compute) as T;
  }
}
