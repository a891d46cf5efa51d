// Changes to the user's files, held in memory until all of them are known to be sound.
import { accessSync, constants, readFileSync, readlinkSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type DecodedText, decodeText, encodeText } from '../../model/encoding.ts';
import { systemCode } from '../../model/errors.ts';
import { MAX_FILE_BYTES_CEILING } from '../../model/limits.ts';
import { linkStatsOf, realPath, statsOf } from '../../workspace/disk.ts';
import { missingFolders, replaceFiles } from './replace.ts';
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

  /**
   * Writes all or none. False, with nothing written, if a file has changed since it was read.
   * `modeOf` gives the permissions for a new file, where the usual ones will not do.
   */
  commit(changes: readonly Change[], modeOf: (file: string) => number | undefined): Promise<boolean> {
    return replaceFiles(
      changes.map(({ file, after: text }) => {
        const { bytes, encoding = 'utf8' } = this.originalOf(file) ?? {};
        const after = text === undefined ? undefined : encodeText({ text, encoding });
        return { file, before: bytes, after, mode: statsOf(file)?.mode ?? modeOf(file) };
      }),
    );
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
