// Reads one listed file and decides what it is.
import { createHash } from 'node:crypto';
import { isManifest, isTestPath, languageOf, languageOfScript } from '../languages/registry.ts';
import { decodeText, SNIFF_BYTES } from '../model/encoding.ts';
import type { Language } from '../model/language.ts';
import type { ProjectLimits } from '../model/limits.ts';
import { extensionOf } from '../model/paths.ts';
import type { SkipCode } from '../model/skipping.ts';
import type { IndexedFile } from '../store/catalog.ts';
import { isMinified } from '../workspace/skip-rules.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A file's row before parsing, with its text if the index is to hold it. */
export interface Source extends Omit<IndexedFile, 'id'> {
  text?: string;
}

const NO_STAMP = { size: 0, mtimeMs: 0, ctimeMs: 0, ino: 0 };

/** Undefined when the file is gone. */
export function readSource(
  workspace: Workspace,
  path: string,
  skip: SkipCode | undefined,
  limits: ProjectLimits,
): Source | undefined {
  const language = languageOf(path);
  if (skip) return { ...describe(path, language), skip: { code: skip } };
  return readAs(workspace, path, language, limits);
}

function readAs(
  workspace: Workspace,
  path: string,
  language: Language | undefined,
  limits: ProjectLimits,
): Source | undefined {
  const isKept = language !== undefined || isManifest(path);
  // Of any other file, the start is enough to tell a binary or a script.
  const read = isKept ? workspace.read(path, limits.max_file_bytes) : workspace.read(path, SNIFF_BYTES, SNIFF_BYTES);
  if (!read) return undefined;
  const source: Source = { ...describe(path, language), stamp: read.stamp, isRecent: read.isRecent };
  if ('skip' in read) return { ...source, skip: read.skip };
  const decoded = decodeText(isKept ? read.bytes : withoutCutCharacter(read.bytes));
  if (!decoded) return { ...source, skip: { code: 'binary' } };
  const { text, encoding } = decoded;
  source.hasLoneCr = text.includes('\r') && /\r[^\n]/.test(text);
  if (!isKept) {
    const scripted = extensionOf(path) === '' ? languageOfScript(text) : undefined;
    return scripted ? readAs(workspace, path, scripted, limits) : { ...source, encoding };
  }
  if (language?.corpus === 'code' && isMinified(text)) return { ...source, skip: { code: 'bundle' } };
  const hash = createHash('sha1').update(read.bytes).digest('base64url');
  return { ...source, text, encoding, content: `${hash} ${language?.name ?? ''}${extensionOf(path)}` };
}

function describe(path: string, language: Language | undefined): Source {
  return {
    path,
    stamp: NO_STAMP,
    isRecent: false,
    language: language?.name,
    corpus: language?.corpus,
    content: undefined,
    encoding: undefined,
    skip: undefined,
    isTest: isTestPath(path, language),
    lines: 0,
    errors: [],
  };
}

/** Half a UTF-8 character at the end of a sample would make the file pass for Latin-1. */
function withoutCutCharacter(bytes: Buffer): Buffer {
  const lastBreak = bytes.lastIndexOf(10);
  return bytes.length === SNIFF_BYTES && lastBreak > 0 ? bytes.subarray(0, lastBreak) : bytes;
}

export function sameContent(source: Source, known: IndexedFile): boolean {
  return (
    source.content === known.content &&
    source.skip?.code === known.skip?.code &&
    source.encoding === known.encoding &&
    Boolean(source.hasLoneCr) === Boolean(known.hasLoneCr)
  );
}
