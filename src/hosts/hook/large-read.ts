// Whole reads of large files: the outline, the advice, and what follows when the model wants the text after all.
import { basename, dirname } from 'node:path';
import type { Note } from '../../store/hook-conversation.ts';
import { readTextFile, realPath, statsOf, toProjectPath } from '../../workspace/disk.ts';
import { LEAST_LARGE_FILE_TOKENS, largeFileTokens } from '../../workspace/hook-settings.ts';
import { ownTokens, sourceTokens } from './estimate.ts';
import type { Read, Verdict } from './event.ts';
import { type HookRun, isCurrent } from './hook-run.ts';
import { outlineOf } from './outline.ts';
import { oneLine, withMeta } from './wording.ts';

/** A range that holds this much of what the outline replaced is the whole read by another name. */
const OVERRIDING_SHARE = 0.8;

/** With `maySpeak` false, the read is only noted. */
export function onRead(run: HookRun, read: Read, maySpeak: boolean): Verdict | undefined {
  const { conversation } = run;
  const key = realPath(read.file);
  const [earlier] = conversation.notes('read', key);
  if (earlier) return earlier.outlined === undefined ? undefined : followUp(run, earlier, read);
  const size = statsOf(key)?.size ?? 0;
  if (read.extent === 'part' || sourceTokens(size) <= LEAST_LARGE_FILE_TOKENS) return undefined;
  let verdict: Verdict | undefined;
  try {
    verdict = maySpeak && read.extent === 'whole' ? firstRead(run, read, key, size) : undefined;
    return verdict;
  } finally {
    // Whatever let this read through, the same read again must get the real file too.
    if (!verdict) conversation.add({ kind: 'read', key });
  }
}

function firstRead(run: HookRun, { isAlone }: Read, key: string, size: number): Verdict | undefined {
  const projects = run.home.projectsAbove(dirname(key));
  const threshold = largeFileTokens(run.home.path, projects[0]?.root);
  const index = sourceTokens(size) > threshold ? run.indexAmong(projects) : undefined;
  const file = index?.sourceFile(toProjectPath(index.root, key) ?? '');
  const tokens = sourceTokens(file?.length ?? 0);
  if (!index || !file || tokens <= threshold) return undefined;
  if (!isCurrent(index, file)) {
    run.counts.stale = 1;
    return undefined;
  }
  const project = run.projectArgument(index);
  const { output } = run.event;
  const baseline = Math.min(tokens, sourceTokens(output?.length ?? Number.POSITIVE_INFINITY));
  const outline = outlineOf(index, { file, baseline, project });
  if (outline === undefined) return undefined;
  if (run.substitutes && isAlone && output !== undefined) {
    if (!run.conversation.claim({ kind: 'read', key, outlined: file.path, tokens: baseline })) return undefined;
    run.count('substituted');
    run.count('tokens_avoided', baseline);
    return { kind: 'replace', text: outline };
  }
  if (!run.conversation.claim({ kind: 'read', key, subject: basename(key) })) return undefined;
  run.count('advised');
  const advice = [
    `Sextant: reading all of ${oneLine(file.path)} costs about ${tokens} tokens.`,
    `For a file this large, read_code gives an outline in about ${ownTokens(outline)}, and then any one symbol by name.`,
  ];
  const step = { tool: 'read_code', args: { file: file.path, project }, why: 'its outline' };
  return { kind: 'context', text: withMeta(advice.join(' '), step) };
}

function followUp(run: HookRun, outlined: Note, { extent }: Read): Verdict | undefined {
  const { output = '', isWithheld } = run.event;
  // The host believes that the model already has the text, though all it has is our outline.
  const owed = isWithheld && extent !== 'part' && !run.conversation.has('overridden', outlined.key);
  const text = owed ? readTextFile(outlined.key) : undefined;
  chargeFor(run, outlined, extent === 'part' ? sourceTokens(output.length) : (outlined.tokens ?? 0));
  return text === undefined ? undefined : { kind: 'replace', text: text.replaceAll('\r\n', '\n'), isSource: true };
}

/** Text that the model fetches of an outlined file is taken off what the outline saved. */
export function chargeFor(run: HookRun, { key, tokens: baseline = 0 }: Note, tokens: number): void {
  const { conversation } = run;
  if (conversation.has('overridden', key)) return;
  if (tokens >= OVERRIDING_SHARE * baseline) {
    if (!conversation.claim({ kind: 'overridden', key })) return;
    run.count('overridden');
    run.count('tokens_spent', Math.max(tokens, baseline));
    return;
  }
  // Once the parts add up to the whole, further reads would have been made with or without the outline.
  const charged = conversation.notes('part', key).reduce((sum, part) => sum + (part.tokens ?? 0), 0);
  if (charged >= baseline) return;
  conversation.add({ kind: 'part', key, tokens });
  run.count('tokens_spent', tokens);
}

/** The one call that the hook stops. `length` is that of the text which the model wrote in vain. */
export function guardOverwrite(run: HookRun, file: string, length: number): Verdict | undefined {
  const { conversation } = run;
  const key = realPath(file);
  const [earlier] = conversation.notes('read', key);
  // A model has seen all of a file that it wrote.
  if (!earlier && sourceTokens(length) > LEAST_LARGE_FILE_TOKENS) conversation.add({ kind: 'read', key });
  const outlined = earlier?.outlined;
  const hasSeenText = conversation.has('overridden', key) || conversation.has('part', key);
  if (outlined === undefined || hasSeenText || !statsOf(key)?.size) return undefined;
  run.count('overwrites_stopped');
  run.count('tokens_spent', sourceTokens(length));
  const text = `Sextant stopped this overwrite. You have seen ${oneLine(outlined)} only as an outline, so it would discard code that you have not read. Read the file again, which now gives its real text, and then write it. Or edit just the part that must change.`;
  return { kind: 'deny', text };
}
