// Reverses a journalled change, byte for byte.
import { refusal } from '../model/edit-plan.ts';
import { SextantError } from '../model/errors.ts';
import type { FileWrite } from '../model/file-write.ts';
import { quote } from '../model/text.ts';
import { type Change, type Journal, KEPT_CHANGES } from '../store/journal.ts';
import { readState, sameState } from '../workspace/edits/transaction.ts';

interface Caller {
  readonly changeIds?: readonly string[];
  readonly isShared?: boolean;
}

/** With no id: the caller's latest that is still in effect. Undoing an undo by its id redoes the edit. */
export function changeToUndo(journal: Journal, id: string | undefined, { changeIds: own, isShared }: Caller): Change {
  const changes = journal.changes('done');
  const isUndone = (change: Change): boolean => changes.some((other) => other.undoes === change.id && !isUndone(other));
  const standing = changes.filter((change) => change.undoes === undefined && !isUndone(change));
  const recent = standing.slice(0, 3).map((each) => `${each.id} (${each.summary})`);
  const candidates = standing.filter((each) => own?.includes(each.id) ?? true);
  if (id === undefined && isShared && candidates.length > 1) {
    throw refusal('ambiguous', `The latest edit may be another client's. Pass a change_id: ${recent.join(', ')}.`);
  }
  const change = id === undefined ? candidates[0] : changes.find((each) => each.id === id);
  if (change && isUndone(change)) throw refusal('already_undone', `Change ${change.id} has been undone already.`);
  if (change) return change;
  const problem =
    id === undefined
      ? `${own ? 'This connection' : 'This project'} has no edit to undo.`
      : `No change ${quote(id)} is among this project's last ${KEPT_CHANGES}.`;
  throw new SextantError(
    'not_found',
    `${problem}${recent.length > 0 ? ` Pass a change_id: ${recent.join(', ')}.` : ''}`,
  );
}

/** Refuses if any file has changed since. */
export function reverseOf(root: string, journal: Journal, change: Change): FileWrite[] {
  const writes = journal.writesOf(change);
  const written = new Set(writes.flatMap(({ path, after }) => (after ? path.toLowerCase() : [])));
  // Where names ignore case, a file that changed only its case still answers to its old name.
  const changed = writes
    .filter(
      ({ path, after }) => (after || !written.has(path.toLowerCase())) && !sameState(readState(root, path), after),
    )
    .map(({ path }) => path);
  if (changed.length > 0) {
    throw refusal(
      'changed',
      `${changed.slice(0, 5).join(', ')}${changed.length > 5 ? ' and more' : ''} changed after ${change.id}, and undoing it would lose that work.`,
      { files: changed },
    );
  }
  return writes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}
