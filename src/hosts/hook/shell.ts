// What a shell command does, when every part of it is understood.
import { resolve } from 'node:path';
import { statsOf } from '../../workspace/disk.ts';
import type { Action, Read } from './event.ts';
import { searchBy } from './shell-search.ts';
import { type Command, type Pipeline, pipelinesOf } from './shell-words.ts';

const SED_RANGES = /^(?:\d+(?:,(?:\+?\d+|\$))?p;? ?)+$/;

/** With `hasRun`, `cwd` may be where a `cd` in the command led, as it is in Claude Code. */
export function shellActions(command: unknown, cwd: string, hasRun = false): Action[] {
  const line = scriptOf(command);
  const [firstLine = ''] = line.split('\n', 1);
  const pipelines = pipelinesOf(firstLine.includes('<<') ? firstLine : line) ?? [];
  const moved = folderEnteredBy(pipelines[0]);
  const rest = pipelines.slice(moved === undefined ? 0 : 1);
  const actions = actionsOf(rest, resolve(cwd, moved ?? ''), line.length);
  if (!hasRun || moved === undefined) return actions;
  const unmoved = actionsOf(rest, cwd, line.length);
  return actions.flatMap((action, position): Action[] => {
    const other = unmoved[position];
    if (action.kind !== 'read' || other?.kind !== 'read' || other.file === action.file) return [action];
    const existing = [action, other].filter(({ file }) => statsOf(file));
    return existing.length === 1 ? existing : [];
  });
}

/** Some hosts give `["bash", "-lc", script]`, and some models write it out. */
function scriptOf(command: unknown): string {
  const isWrapped = typeof command === 'string' && /^\S*sh -l?c /.test(command);
  const [only, ...others] = isWrapped ? (pipelinesOf(command) ?? []).flatMap(({ commands }) => commands) : [];
  const words: unknown = only && others.length === 0 && only.writes === undefined ? only.words : command;
  if (!Array.isArray(words)) return typeof command === 'string' ? command.trim() : '';
  const [shell, flag, script] = words.map(String);
  const isScript = words.length === 3 && /(?:^|\/)(?:ba|z)?sh$/.test(shell ?? '') && /^-l?c$/.test(flag ?? '');
  return isScript ? (script ?? '').trim() : '';
}

function folderEnteredBy(pipeline: Pipeline | undefined): string | undefined {
  const [command, ...others] = pipeline?.commands ?? [];
  const [program, folder, ...more] = command && isPlain(command) && !command.hasGlob ? command.words : [];
  const isOnlyThat = others.length + more.length === 0 && pipeline?.next === '&&';
  return program === 'cd' && isOnlyThat && !folder?.startsWith('-') ? folder : undefined;
}

function isPlain({ writes, hasHereDocument }: Command): boolean {
  return writes === undefined && !hasHereDocument;
}

function actionsOf(pipelines: Pipeline[], cwd: string, length: number): Action[] {
  const [first] = pipelines[0]?.commands ?? [];
  if (first?.hasHereDocument) {
    const file = overwrittenBy(first);
    return file === undefined ? [] : [{ kind: 'overwrite', file: resolve(cwd, file), length }];
  }
  const each = pipelines.map((pipeline) => actionsOfPipeline(pipeline, cwd));
  if (each.includes(undefined)) return [];
  return each
    .flatMap((actions) => actions ?? [])
    .map((action) => (action.kind === 'read' && pipelines.length > 1 ? { ...action, isAlone: false } : action));
}

/** `cat > file <<EOF` and `tee file <<EOF`. */
function overwrittenBy({ words: [program, ...operands], writes, hasGlob }: Command): string | undefined {
  if (program === 'cat' && operands.length === 0) return writes;
  return program === 'tee' && operands.length === 1 && !hasGlob ? operands[0] : undefined;
}

/** Undefined when it is not understood, and empty when it is but is of no interest. */
function actionsOfPipeline({ commands, next }: Pipeline, cwd: string): Action[] | undefined {
  const [source, ...filters] = commands;
  if (!source || !commands.every(isPlain)) return undefined;
  const [program, ...operands] = source.words;
  if (program === 'sextant')
    return [{ kind: 'sextant', tool: operands[0] ?? '', words: operands.join(' '), isCommand: true }];
  if ((program === 'echo' || program === 'true') && filters.length === 0) return [];
  const search = searchBy([...source.words], cwd);
  if (search) return filters.every(({ words }) => narrowsMatches(words)) ? [search] : undefined;
  const read = source.hasGlob || next === '||' ? undefined : readBy(source.words);
  if (!read || read.files.length === 0 || !filters.every(({ words }) => takesLines(words))) return undefined;
  const extent = filters.length > 0 ? 'part' : read.extent;
  return read.files.map((file) => ({
    kind: 'read',
    file: resolve(cwd, file),
    extent,
    isAlone: read.files.length === 1,
  }));
}

function readBy([program, ...words]: string[]): { files: string[]; extent: Read['extent'] } | undefined {
  const after = (flags: RegExp, extent: Read['extent']): ReturnType<typeof readBy> => {
    const count = words.findLastIndex((word) => word.startsWith('-')) + 1;
    const given = words.slice(0, count).join(' ');
    if (!flags.test(given)) return undefined;
    // A count may stand apart from its flag.
    return { files: words.slice(extent === 'part' && /^-[nc]$/.test(given) ? count + 1 : count), extent };
  };
  if (program === 'cat') return after(/^(?:-n|-b)? ?(?:--)?$/, 'whole');
  if (program === 'nl') return after(/^(?:-ba)?$/, 'whole');
  if (program === 'head' || program === 'tail') return after(/^(?:-[nc]?\+?\d*)?$/, 'part');
  if (program !== 'sed' || words[0] !== '-n' || !SED_RANGES.test(words[1] ?? '')) return undefined;
  return words.slice(2).some((word) => word.startsWith('-')) ? undefined : { files: words.slice(2), extent: 'part' };
}

function takesLines(words: string[]): boolean {
  const read = readBy(words);
  return read?.extent === 'part' && read.files.length === 0;
}

function narrowsMatches(words: string[]): boolean {
  const isExclusion = words.length === 3 && /^(?:grep|rg) -[EFi]*v[EFi]* /.test(words.join(' '));
  return takesLines(words) || isExclusion || /^(?:sort(?: -u)?|uniq|wc -l|cat)$/.test(words.join(' '));
}
