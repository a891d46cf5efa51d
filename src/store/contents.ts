// Reads what the linker works from, inside a read or a write transaction.
import type { Facts } from '../model/facts.ts';
import { unpackFacts, unpackNumbers, unpackText } from './blobs.ts';
import { type Catalog, type IndexedFile, isParsed } from './catalog.ts';
import { type FirstProviders, providersOf } from './providers.ts';
import { SLOTS_PER_FILE } from './schema.ts';
import { DamagedIndex, type Database } from './sqlite.ts';

export function storedBlob(database: Database, column: 'facts' | 'text', content: string): Uint8Array | undefined {
  return (
    database.column<Uint8Array | null>(`SELECT ${column} FROM contents WHERE content = ?`, content)[0] ?? undefined
  );
}

export class Contents {
  private readonly slotTables = new Map<number, Int32Array | undefined>();

  constructor(
    private readonly database: Database,
    readonly catalog: Catalog,
    private readonly firstProviders?: FirstProviders,
  ) {}

  /** The text that the file's offsets and lines refer to. */
  text(file: IndexedFile): string | undefined {
    return file.content === undefined ? undefined : unpackText(this.blob('text', file.content));
  }

  facts(file: IndexedFile): Facts | undefined {
    return file.content === undefined || !isParsed(file) ? undefined : unpackFacts(this.blob('facts', file.content));
  }

  /** The sketch of a link family's built-ins. */
  prelude(family: string): Facts | undefined {
    const blob = storedBlob(this.database, 'facts', preludeContent(family));
    return blob && unpackFacts(blob);
  }

  providers(question: number): string[] {
    const ids = this.firstProviders?.of(question) ?? providersOf(this.database, question);
    return ids.flatMap((id) => this.catalog.byId.get(id)?.path ?? []);
  }

  /** The key of the symbol that is a file's declaration number `index`. */
  keyOf(file: IndexedFile, index: number): number {
    return file.id * SLOTS_PER_FILE + (this.slotsOf(file)?.[index] ?? index);
  }

  /** The inverse of `keyOf`. */
  declarationIndexOf(key: number): number {
    const slot = key % SLOTS_PER_FILE;
    return this.slotsOf(this.catalog.fileOf(key))?.indexOf(slot) ?? slot;
  }

  private slotsOf({ id }: IndexedFile): Int32Array | undefined {
    if (!this.slotTables.has(id)) {
      const [blob] = this.database.column<Uint8Array>('SELECT slots FROM slots WHERE file_id = ?', id);
      this.slotTables.set(id, blob && unpackNumbers(blob));
    }
    return this.slotTables.get(id);
  }

  private blob(column: 'facts' | 'text', content: string): Uint8Array {
    const blob = storedBlob(this.database, column, content);
    if (!blob) throw new DamagedIndex(`Content ${content} is missing`);
    return blob;
  }
}

export function preludeContent(family: string): string {
  return `prelude:${family}`;
}
