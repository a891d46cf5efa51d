// What the hook has shown in one conversation. Hooks for parallel calls share it, and the first line to be written wins.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Home } from './home.ts';
import { appendLine, entriesOf, readLog } from './line-log.ts';

export interface Note {
  kind: /** The guide or a search's answer was given. */
    | 'told'
    /** The first whole read of a large file. */
    | 'read'
    /** Some of an outlined file was read after all. */
    | 'part'
    | 'overridden'
    | 'taken'
    | 'compacted';
  /** What it is about: a file's real path, or a project and a name. */
  key: string;
  /** A Sextant call that has this in its arguments takes the advice. */
  subject?: string;
  /** On a `read` that was answered with an outline: the file's project path. */
  outlined?: string;
  /** What the read cost, or would have. */
  tokens?: number;
}

const MAX_BYTES = 256 * 1024;
const MAX_CONVERSATIONS = 300;
/** Looking at every file takes time, so a call that is not a start does it only once there are this many too many. */
const SLACK = 50;
const LIFETIME_MS = 30 * 24 * 3600 * 1000;
const MAX_NAME_LENGTH = 200;

export class Conversation {
  private readonly file: string;
  private log: string | undefined;
  private entries: (Note & { by: number })[] | undefined;

  constructor(home: Home, id: string) {
    const name = id.replace(/[^a-z\d-]/g, (character) => `_${character.charCodeAt(0).toString(36)}`);
    this.file = join(home.path, 'hook', 'conversations', `${name.slice(-MAX_NAME_LENGTH)}.v1.jsonl`);
  }

  /** A full one can note nothing more, so the hook must leave it alone. */
  get isFull(): boolean {
    this.log ??= readLog(this.file);
    return Buffer.byteLength(this.log) >= MAX_BYTES;
  }

  /** In order, and only the first of each kind and key, `part` aside. What was told before a compaction is gone. */
  notes(kind: Note['kind'], key?: string): (Note & { by: number })[] {
    this.log ??= readLog(this.file);
    this.entries ??= entriesOf(this.log) as unknown as (Note & { by: number })[];
    const start = kind === 'told' ? this.entries.findLastIndex((note) => note.kind === 'compacted') + 1 : 0;
    const found = this.entries.slice(start).filter((note) => note.kind === kind && (key ?? note.key) === note.key);
    const seen = new Set<string>();
    return kind === 'part' ? found : found.filter((note) => !seen.has(note.key) && seen.add(note.key));
  }

  has(kind: Note['kind'], key: string): boolean {
    return this.notes(kind, key).length > 0;
  }

  add(note: Note, by = 0): void {
    const isNew = appendLine(this.file, { ...note, by }, MAX_BYTES) === 0;
    this.log = undefined;
    this.entries = undefined;
    if (isNew && readdirSync(dirname(this.file)).length > MAX_CONVERSATIONS + SLACK) this.removeOldOnes();
  }

  /** Adds the note unless there is one like it. Of several processes that try at once, one alone gets true. */
  claim(note: Note): boolean {
    if (this.has(note.kind, note.key)) return false;
    const by = Math.floor(Math.random() * 2 ** 48);
    this.add(note, by);
    return this.notes(note.kind, note.key)[0]?.by === by;
  }

  /** Of all conversations, not only this one. */
  removeOldOnes(): void {
    const folder = dirname(this.file);
    const files = readdirSync(folder)
      .map((name) => join(folder, name))
      .map((file) => ({ file, age: Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) }))
      .sort((a, b) => a.age - b.age);
    for (const [position, { file, age }] of files.entries()) {
      if (position >= MAX_CONVERSATIONS || age > LIFETIME_MS) rmSync(file, { force: true });
    }
  }
}
