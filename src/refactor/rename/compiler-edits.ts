// A language server's rename, cut into edits of one name each.

import type { Graph } from '../../graph/graph.ts';
import { groupBy } from '../../model/collections.ts';
import type { Renaming, Replacement } from '../../model/compiling.ts';
import { refusal } from '../../model/edit-plan.ts';
import type { Notice } from '../../model/notice.ts';
import type { Rename, RenameRules } from '../../model/renaming.ts';
import { wholeWord } from '../../model/text.ts';
import { linesOf } from '../engine/file-text.ts';
import { mediumsOf } from './mentions.ts';

/** The protocol has one error for "this would be wrong" and for "I cannot see that code". Only the words differ. */
const OBJECTION =
  /conflict|shadow|collid|no longer|already (exists|de)|unexport|invalid|not a valid|keyword|non-local/i;
const FOREIGN = /not the project's own|outside the project|ignored or not indexed|system header/i;

/** Throws if the problem is the server's verdict on the rename, and not its failure to give one. */
export function heed({ code, message }: Notice): void {
  if (code !== 'compiler_declined') return;
  if (FOREIGN.test(message)) throw refusal('external_member', message);
  if (OBJECTION.test(message)) throw refusal('conflict', message);
}

export function covers({ start, end }: Replacement, offset: number): boolean {
  return start <= offset && offset < end;
}

/** Servers send anything from one changed letter to one edit for a whole file. */
export async function wordEdits(
  graph: Graph,
  rules: RenameRules | undefined,
  { replacements }: Renaming,
  rename: Rename,
): Promise<Replacement[]> {
  const edits: Replacement[] = [];
  for (const [path, inFile] of groupBy(replacements, (each) => each.path)) {
    const file = graph.index.file(path);
    if (!file || file.skip) throw refusal('not_indexed', `${path} would have to change, but it is not indexed.`);
    const source = linesOf(graph, file).text;
    const words = widened(source, inFile).flatMap((edit) => narrowed(source, edit, rename));
    const mediumAt = rules?.isCodeInComment && (await mediumsOf(graph, file));
    for (const edit of words) {
      const isProse = mediumAt?.(edit.start) === 'comment' && !rules?.isCodeInComment?.(source, edit.start, edit.end);
      if (!isProse && source.slice(edit.start, edit.end) !== edit.text) edits.push(edit);
    }
  }
  return edits;
}

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}_$]/u;

/** Grows each edit to the whole words that it touches, and joins those that then overlap. */
function widened(source: string, edits: readonly Replacement[]): Replacement[] {
  const isWord = (offset: number): boolean => WORD_CHARACTER.test(source.charAt(offset));
  const joined: Replacement[] = [];
  for (const { path, start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    let [from, to] = [start, end];
    if (start === end || isWord(start)) while (isWord(from - 1)) from--;
    if (start === end || isWord(end - 1)) while (isWord(to)) to++;
    const last = joined.at(-1);
    if (last && from < last.end && start <= last.end) {
      const tail = last.end - start;
      // The last edit ends in old text that it only grew over, unless this one repeats it.
      if (!last.text.endsWith(source.slice(start, last.end)) || (from === last.start && last.text === text)) continue;
      last.text = last.text.slice(0, last.text.length - tail) + text + source.slice(end, to);
      last.end = to;
    } else {
      joined.push({ path, start: from, end: to, text: source.slice(from, start) + text + source.slice(end, to) });
    }
  }
  return joined;
}

/** Splits an edit that changes nothing but the name, however much text it spans. */
function narrowed(source: string, edit: Replacement, { oldName, newName }: Rename): Replacement[] {
  const either = new RegExp(`${wholeWord(oldName).source}|${wholeWord(newName).source}`, 'gu');
  const old = source.slice(edit.start, edit.end);
  const skeleton = (text: string): string => text.replace(either, '\0').replace(/\r\n?/g, '\n');
  if (skeleton(old) !== skeleton(edit.text)) return [edit];
  const names = edit.text.match(either) ?? [];
  return [...old.matchAll(either)].map(({ 0: name, index }, position) => {
    const start = edit.start + index;
    return { path: edit.path, start, end: start + name.length, text: names[position] ?? name };
  });
}
