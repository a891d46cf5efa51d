// The files as a plan would leave them, and where each old position ends up.
import { append } from '../../model/collections.ts';
import { type Copy, type EditPlan, type FileEdit, refusal } from '../../model/edit-plan.ts';
import { lineEndOf } from '../../model/lines.ts';

export interface DraftFile extends FileEdit {
  /** Both undefined for a file that is moved without being held as text. */
  before: string | undefined;
  after: string | undefined;
}

/** `exact`: the same text, at `start`. `replaced`: somewhere in the text that took its place. */
export interface Landing {
  path: string;
  start: number;
  end: number;
  how: 'exact' | 'replaced' | 'discarded';
}

interface Mapping extends Landing {
  oldStart: number;
  oldEnd: number;
}

export class Draft {
  readonly files: DraftFile[];
  private readonly mappings = new Map<string, Mapping[]>();

  constructor(private readonly plan: EditPlan) {
    this.files = [...plan.files.values()].map((edit) => this.render(edit));
  }

  /** Where a file is afterwards. Undefined if it is deleted. */
  pathOf(path: string): string | undefined {
    const edit = this.plan.files.get(path);
    return edit ? edit.to : path;
  }

  /** Undefined if its file is deleted. Text that was copied is followed to the copy, if the original is gone. */
  landingOf(path: string, offset: number): Landing | undefined {
    const covering = (this.mappings.get(path) ?? []).filter(
      ({ oldStart, oldEnd }) => oldStart <= offset && offset < oldEnd,
    );
    const exact = covering.filter(({ how }) => how === 'exact');
    const mapping = exact.find((each) => each.path === this.pathOf(path)) ?? exact[0] ?? covering[0];
    if (mapping) {
      const start = mapping.start + offset - mapping.oldStart;
      return mapping.how === 'exact' ? { path: mapping.path, start, end: start, how: 'exact' } : mapping;
    }
    const moved = this.pathOf(path);
    return moved === undefined ? undefined : { path: moved, start: offset, end: offset, how: 'exact' };
  }

  /** New texts by path, with null for a file that goes. */
  texts(): Map<string, string | null> {
    const texts = new Map<string, string | null>();
    for (const { from, to } of this.files) if (from !== undefined && from !== to) texts.set(from, null);
    for (const { to, after } of this.files) if (to !== undefined && after !== undefined) texts.set(to, after);
    return texts;
  }

  private render(edit: FileEdit): DraftFile {
    const { from, to, like, splices } = edit;
    const before = from === undefined ? undefined : this.plan.textOf(from);
    if (from !== undefined && before === undefined && splices.length > 0)
      throw refusal('not_indexed', `${from} would have to change, but it is not indexed.`);
    if (to === undefined || (from !== undefined && before === undefined)) return { ...edit, before, after: undefined };
    const lineEnd = lineEndOf(before || (like && this.plan.textOf(like)) || '');
    let [after, done] = ['', 0];
    const keep = ({ path, start, end }: Copy): void => {
      append(this.mappings, path, {
        oldStart: start,
        oldEnd: end,
        path: to,
        start: after.length,
        end: after.length + end - start,
        how: 'exact',
      });
      after += this.plan.textOf(path)?.slice(start, end) ?? '';
    };
    const copy = (piece: Copy): void => {
      let { start } = piece;
      for (const found of (this.plan.textOf(piece.path) ?? '').slice(start, piece.end).matchAll(/\r\n?|\n/g)) {
        if (found[0] === lineEnd) continue;
        keep({ path: piece.path, start, end: piece.start + found.index });
        after += lineEnd;
        start = piece.start + found.index + found[0].length;
      }
      keep({ ...piece, start });
    };
    for (const { start, end, pieces, discards } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      if (start < done || end > (before?.length ?? 0))
        throw refusal('conflict', `Two parts of the edit overlap in ${from ?? to}.`);
      if (from !== undefined) keep({ path: from, start: done, end: start });
      const newStart = after.length;
      for (const piece of pieces) {
        if (typeof piece === 'string') after += piece.replace(/\r\n?|\n/g, lineEnd);
        else copy(piece);
      }
      const how = discards ? 'discarded' : 'replaced';
      if (from !== undefined)
        append(this.mappings, from, {
          oldStart: start,
          oldEnd: end,
          path: to,
          start: newStart,
          end: after.length,
          how,
        });
      done = end;
    }
    if (from !== undefined) keep({ path: from, start: done, end: before?.length ?? 0 });
    return { ...edit, before, after };
  }
}
