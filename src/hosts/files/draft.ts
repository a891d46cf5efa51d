// Changes to the user's files, held in memory until all of them are known to be sound.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type DecodedText, decodeText, encodeText } from '../../model/encoding.ts';
import { messageOf, SextantError, systemCode } from '../../model/errors.ts';
import { MAX_FILE_BYTES_CEILING } from '../../model/limits.ts';
import { linkStatsOf, realPath, statsOf } from '../../workspace/disk.ts';
import { Unfit } from './settings.ts';

export interface Change {
  file: string;
  /** Undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
}

interface Original extends DecodedText {
  bytes: Buffer;
}

const MAX_LINKS = 40;

/** The file that a write to `path` must go to, so that links stay links. It need not exist. */
export function targetOf(path: string): string {
  let file = realPath(path);
  for (let hops = 0; hops < MAX_LINKS && linkStatsOf(file)?.isSymbolicLink(); hops++)
    file = realPath(resolve(dirname(file), readlinkSync(file)));
  return file;
}

/** The folders that making `file` would make, deepest first. */
export function missingFolders(file: string): string[] {
  const folder = dirname(file);
  return folder === file || linkStatsOf(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds something, or is gone already.
    }
  }
}

/** Every `file` is one that `targetOf` gave. */
export class Draft {
  private readonly originals = new Map<string, Original | undefined>();
  private texts = new Map<string, string | undefined>();

  read(file: string): string | undefined {
    return this.texts.has(file) ? this.texts.get(file) : this.originalOf(file)?.text;
  }

  /** Without reading it. */
  has(file: string): boolean {
    return this.texts.has(file) ? this.texts.get(file) !== undefined : statsOf(file)?.isFile() === true;
  }

  /** Undefined deletes it. Files are written in the order of their first change. */
  write(file: string, text: string | undefined): void {
    if (text === this.read(file)) return;
    const original = this.originalOf(file);
    try {
      if (original) accessSync(file, constants.W_OK);
      accessSync(dirname(missingFolders(file).at(-1) ?? file), constants.W_OK);
    } catch {
      throw new Unfit('is read-only, or in a folder that is');
    }
    if (original?.encoding === 'latin1' && beyondAscii(text ?? '') > beyondAscii(original.text))
      throw new Unfit("is not UTF-8, so it cannot hold this machine's paths");
    this.texts.set(file, text);
  }

  /** Gives a function that forgets every change made after now. */
  checkpoint(): () => void {
    const saved = new Map(this.texts);
    return () => {
      this.texts = saved;
    };
  }

  changes(): Change[] {
    return [...this.texts]
      .map(([file, after]) => ({ file, before: this.originalOf(file)?.text, after }))
      .filter(({ before, after }) => before !== after);
  }

  /** Writes all or none. `modeOf` gives the permissions for a new file, where the usual ones will not do. */
  commit(changes: readonly Change[], modeOf: (file: string) => number | undefined): void {
    const undo: (() => void)[] = [];
    for (const { file, after } of changes) {
      const original = this.originalOf(file);
      const folders = missingFolders(file);
      const mode = statsOf(file)?.mode ?? modeOf(file);
      try {
        // A running host rewrites its own settings.
        const now = linkStatsOf(file) && readFileSync(file);
        if (now && original ? !now.equals(original.bytes) : now !== original) throw new Error('it changed meanwhile');
        undo.unshift(() => removeIfEmpty(folders));
        put(
          file,
          after === undefined ? after : encodeText({ text: after, encoding: original?.encoding ?? 'utf8' }),
          mode,
        );
        undo.unshift(() => put(file, original?.bytes, mode));
      } catch (error) {
        for (const step of undo) step();
        throw new SextantError('storage', `Cannot write ${file}: ${messageOf(error)}. Nothing was changed. Try again.`);
      }
    }
  }

  private originalOf(file: string): Original | undefined {
    if (!this.originals.has(file)) this.originals.set(file, load(file));
    return this.originals.get(file);
  }
}

function beyondAscii(text: string): number {
  return text.match(/\P{ASCII}/gu)?.length ?? 0;
}

function load(file: string): Original | undefined {
  const stats = linkStatsOf(file);
  if (!stats) {
    const holder = dirname(missingFolders(file).at(-1) ?? file);
    if (!statsOf(holder)?.isDirectory()) throw new Unfit(`cannot be made, because ${holder} is not a folder`);
    return undefined;
  }
  if (!stats.isFile()) throw new Unfit('is not a regular file');
  if (stats.size > MAX_FILE_BYTES_CEILING) throw new Unfit(`is over ${MAX_FILE_BYTES_CEILING / 2 ** 20} MiB`);
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new Unfit(`cannot be read (${systemCode(error)})`);
  }
  const decoded = decodeText(bytes);
  if (decoded && encodeText(decoded)?.equals(bytes)) return { ...decoded, bytes };
  if (!decoded?.encoding.startsWith('utf8')) throw new Unfit('is not a text file');
  // Stray bytes among UTF-8 survive only if each byte is taken as a character.
  return { text: bytes.toString('latin1'), encoding: 'latin1', bytes };
}

/** Swaps the file in whole, so that no reader and no crash finds it cut short. */
function put(file: string, bytes: Buffer | undefined, mode: number | undefined): void {
  const old = linkStatsOf(file);
  if (bytes === undefined) {
    rmSync(file, { force: true });
    return;
  }
  const isPrivate = mode !== undefined && (mode & 0o077) === 0;
  mkdirSync(dirname(file), { recursive: true, mode: isPrivate ? 0o700 : undefined });
  const next = `${file}.sextant-${process.pid}`;
  try {
    writeFileSync(next, bytes, { flag: 'wx', mode, flush: true });
    if (old && process.getuid?.() === 0) chownSync(next, old.uid, old.gid);
    if (mode !== undefined) chmodSync(next, mode & 0o7777);
    // A swap would part a file from its hard links, and cannot replace one that is mounted into a container.
    if (old && old.nlink > 1) writeFileSync(file, bytes);
    else renameSync(next, file);
  } catch (error) {
    if (systemCode(error) !== 'EBUSY') throw error;
    writeFileSync(file, bytes);
  } finally {
    rmSync(next, { force: true });
  }
}
