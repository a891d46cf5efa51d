// From a draft to bytes on disk, through the journal; and back again after a crash.
import type { Graph } from '../../graph/graph.ts';
import { refusal } from '../../model/edit-plan.ts';
import { decodeText, encodeText } from '../../model/encoding.ts';
import type { FileState, FileWrite } from '../../model/file-write.ts';
import { type Notice, notice } from '../../model/notice.ts';
import { ancestorsOf } from '../../model/paths.ts';
import type { Change, Journal } from '../../store/journal.ts';
import { linkStatsOf } from '../../workspace/disk.ts';
import {
  foldersToMake,
  readState,
  removeEmptyFolders,
  sameState,
  Transaction,
} from '../../workspace/edits/transaction.ts';
import { dependencyFolderOf } from '../../workspace/skip-rules.ts';
import type { Draft, DraftFile } from './draft.ts';

export const MAX_EDIT_BYTES = 256 * 1024 * 1024;

/** Refuses if a file is not the one that the plan was made against, or must not or cannot be written. */
export function writesOf(graph: Graph, draft: Draft): FileWrite[] {
  const writes = new Map<string, FileWrite>();
  let size = 0;
  const sides = draft.files.map((file) => {
    for (const path of [file.from, file.to]) {
      if (path === undefined || !(dependencyFolderOf(path) || /(^|\/)\.git(\/|$)/i.test(path))) continue;
      throw refusal('dependency', `${path} belongs to an installed dependency or to git.`, { file_path: path });
    }
    size += file.from === undefined ? 0 : (linkStatsOf(graph.workspace.onDisk(file.from))?.size ?? 0);
    if (size > MAX_EDIT_BYTES)
      throw refusal(
        'too_large',
        `The edit covers over ${MAX_EDIT_BYTES / 2 ** 20} MiB of files, more than can be kept for undo.`,
      );
    const before = oldState(graph, file);
    if (file.from !== undefined) writes.set(file.from, { path: file.from, before, after: undefined });
    return { file, before };
  });
  for (const { file, before } of sides) {
    const { from, to } = file;
    if (to === undefined) continue;
    const vacated = writes.get(to);
    const isSameEntry =
      from?.toLowerCase() === to.toLowerCase() &&
      linkStatsOf(graph.workspace.onDisk(to))?.ino === linkStatsOf(graph.workspace.onDisk(from))?.ino;
    if (vacated?.after || (!vacated && !isSameEntry && readState(graph.workspace.root, to)))
      throw refusal('conflict', `${to} already exists.`, { file_path: to });
    writes.set(to, { path: to, before: vacated?.before, after: newState(graph, file, before) });
  }
  return [...writes.values()].filter(({ before, after }) => !sameState(before, after));
}

function oldState({ workspace }: Graph, { from, before, after }: DraftFile): FileState | undefined {
  if (from === undefined) return undefined;
  const state = readState(workspace.root, from);
  const decoded = state && before !== undefined ? decodeText(state.bytes) : undefined;
  if (!state || decoded?.text !== before)
    throw refusal('changed', `${from} changed while the edit was being planned. Try again.`, { file_path: from });
  if (after === before) return state;
  if (!((state.mode ?? 0) & 0o200)) throw refusal('read_only', `${from} is read-only.`, { file_path: from });
  if (decoded && !encodeText(decoded)?.equals(state.bytes))
    throw refusal('encoding', `${from} has bytes that are not text, which an edit would lose.`, { file_path: from });
  return state;
}

function newState(
  { index }: Graph,
  { from, to, like, after }: DraftFile,
  before: FileState | undefined,
): FileState | undefined {
  if (after === undefined) return before;
  const encoding = index.file(from ?? like ?? '')?.encoding ?? (before && decodeText(before.bytes)?.encoding) ?? 'utf8';
  const bytes = encodeText({ text: after, encoding });
  if (!bytes)
    throw refusal('encoding', `${to} is saved as ${encoding}, which cannot hold the new text.`, { file_path: to });
  return { bytes, mode: before?.mode };
}

/** Call it under the journal's lock. `undoes` is the change that these writes reverse. */
export function commitWrites(
  root: string,
  journal: Journal,
  writes: readonly FileWrite[],
  summary: string,
  undoes?: Change,
): Change {
  const change = journal.begin({ summary, undoes: undoes?.id, folders: foldersToMake(root, writes) }, writes);
  try {
    new Transaction(root, writes, change.folders).commit();
    journal.finish(change);
  } catch (error) {
    recover(root, journal);
    throw error;
  }
  const emptied = writes
    .flatMap(({ path, after }) => (after ? [] : ancestorsOf(path)))
    .sort((a, b) => b.length - a.length);
  removeEmptyFolders(root, undoes?.folders ?? emptied);
  return change;
}

/** Puts back the files of any edit that did not finish. Call it under the journal's lock. */
export function recover(root: string, journal: Journal): Notice[] {
  if (!journal.isMidWrite) return [];
  const notices = journal.changes('unfinished').map((change) => {
    const foreign = new Transaction(root, journal.writesOf(change), change.folders).rollBack();
    const except = foreign.length > 0 ? `, except ${foreign.join(', ')}, which changed since` : '';
    return notice('edit_rolled_back', `An interrupted edit (${change.summary}) was rolled back${except}.`, {
      left: foreign,
    });
  });
  journal.tidy();
  return notices;
}
