import * as z from 'zod/mini';
import { filesCalled } from '../graph/find-file.ts';
import { findSymbols } from '../graph/find-symbol.ts';
import type { Graph } from '../graph/graph.ts';
import { filesMentioning, findByPattern, isUnparsedCode, linesOf, nameParts } from '../graph/patterns.ts';
import { isFileModule, isInvocable, membersOf, symbolAtLine } from '../graph/symbols.ts';
import { SextantError } from '../model/errors.ts';
import { Lines } from '../model/lines.ts';
import { notice } from '../model/notice.ts';
import { describeSkip } from '../model/skipping.ts';
import { clip, count, wholeWord } from '../model/text.ts';
import { type IndexedFile, isParsed } from '../store/catalog.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { readTextFile } from '../workspace/disk.ts';
import { dependencyFolderOf, skipByName } from '../workspace/skip-rules.ts';
import { FILE_ALIASES, integer, symbolName, text } from './kit/parameters.ts';
import { SymbolShape, toSymbolResult } from './kit/shapes.ts';
import { restOfSource, takeLines, withSource } from './kit/source.ts';
import { fileToRead, symbolToRead, warnOfOthers } from './kit/targets.ts';
import { lineSpan, numbered, symbolBlock, symbolLine } from './kit/text-forms.ts';
import { type Answer, type Call, defineTool } from './kit/tool.ts';
import { missingArgument } from './runtime/arguments.ts';

const Result = z.object({
  symbol: z.nullable(SymbolShape),
  file_path: z.string(),
  start_line: z.number(),
  end_line: z.number(),
  source: z.string(),
  outline: z.array(SymbolShape),
  /** How the code was found: `parser`, `pattern` or `line_range`. */
  backend: z.string(),
});
type Reading = Answer<z.infer<typeof Result>>;

const MENTION_MARGIN = 10;

export const readCode = defineTool({
  name: 'read_code',
  description: "Read one symbol by name, a line range, or a file's outline, in place of the whole file.",
  details:
    'For a type, `outline` holds its members, including those declared in other files. For a range, `symbol` is the one around its first line. In a language that is not parsed, a symbol is found by the look of its declaration, or else its first mention in `file` is shown; `backend` says which. Files that may hold secrets are refused.',
  tier: 'lite',
  effect: 'reads',
  isCore: true,
  loadsUpFront: true,
  parameters: {
    symbol: symbolName('An id, a bare name, `Class.method`, `path::name`, `path:line`, `path:first-last` or a path.'),
    file: text('Alone, the file to outline. With `symbol`, where to look for it.', { aliases: FILE_ALIASES }),
    start_line: integer('The first line of a range.', 1, 100_000_000, { aliases: ['start', 'from', 'line'] }),
    end_line: integer('The last line of a range. By default, the end of the file.', 1, 100_000_000, {
      aliases: ['end', 'to'],
    }),
  },
  result: Result,
  async run({ symbol, file, start_line, end_line }, call) {
    const typed = symbol ?? file;
    if (typed === undefined) throw missingArgument('read_code', '`symbol` or `file`');
    const graph = await call.graph();
    const [, rangePath, first, last] = /^(.+):(\d+)-(\d+)$/.exec(typed) ?? [];
    if (rangePath !== undefined) return readRange(call, graph, rangePath, Math.max(1, Number(first)), Number(last));
    const isRange = start_line !== undefined || end_line !== undefined;
    const isFile = symbol === undefined || (file === undefined && isPathToText(graph, symbol));
    const unparsed = isFile || isRange ? undefined : await readUnparsed(call, graph, typed, file);
    if (unparsed) return unparsed;
    const target = isFile ? undefined : symbolToRead(call, graph, typed, file);
    if (isRange)
      return readRange(
        call,
        graph,
        target?.file.path ?? typed,
        start_line ?? target?.startLine ?? 1,
        end_line ?? target?.endLine,
      );
    if (target) return isFileModule(target) ? readOutline(call, graph, target.file) : readSymbol(graph, target);
    const [known] = filesCalled(graph, typed);
    return known && isParsed(known)
      ? readOutline(call, graph, fileToRead(call, graph, typed))
      : readRange(call, graph, typed, 1, undefined);
  },
});

/** Whether the main argument is the path of a file that has no symbols to name. */
function isPathToText(graph: Graph, typed: string): boolean {
  if (typed.includes('::') || typed.length > 1_000) return false;
  const path = graph.workspace.confine(typed);
  const file = graph.index.file(path);
  return file ? !isParsed(file) && !graph.index.isDeclared(typed) : dependencyFolderOf(path) !== undefined;
}

/** A name that no parser found: by the look of its declaration, or else the lines around it in the given file. */
async function readUnparsed(
  call: Call,
  graph: Graph,
  typed: string,
  file: string | undefined,
): Promise<Reading | undefined> {
  if (findSymbols(graph, typed, file).best.length > 0) return undefined;
  const [, place = file, rest = typed] = /^(.+\.\w+)::(.+)$/.exec(typed) ?? [];
  const { name, owner } = nameParts(rest);
  const files =
    place === undefined
      ? graph.index.files().filter(isUnparsedCode)
      : filesCalled(graph, place).filter((each) => !each.skip && !isParsed(each));
  const [match, ...others] = await findByPattern(graph, files, name, owner);
  if (match) {
    warnOfOthers(
      call,
      typed,
      [match, ...others].map((each) => `${each.file.path}:${lineSpan(each.startLine, each.endLine)}`),
    );
    return readRange(call, graph, match.file.path, match.startLine, match.endLine, 'pattern');
  }
  const [holder] = place === undefined ? [] : await filesMentioning(graph, files, name);
  if (!holder) return undefined;
  const lines = linesOf(graph, holder);
  const line = lines.lineAt(Math.max(0, lines.text.search(wholeWord(name))));
  call.warn(notice('not_declared', `Found no declaration of ${name}. These are the lines around its first mention.`));
  return readRange(
    call,
    graph,
    holder.path,
    Math.max(1, line - MENTION_MARGIN),
    Math.min(lines.count, line + MENTION_MARGIN),
  );
}

function readSymbol(graph: Graph, target: IndexedSymbol): Reading {
  const members = isInvocable(target) ? [] : membersOf(graph.index, target);
  return (fit) => {
    const symbol = withSource(graph, target, fit);
    const lastShown = symbol.source_end_line ?? target.endLine;
    const isInView = ({ file, startLine }: IndexedSymbol): boolean =>
      file === target.file && startLine >= target.startLine && startLine <= lastShown;
    const beyond = fit.take(
      'members',
      members.filter((member) => !isInView(member)),
      { weight: 0.5 },
    );
    fit.offersRest = fit.cuts.every(({ label }) => label !== 'members');
    const outline = [...members.filter(isInView), ...beyond].map(toSymbolResult);
    return {
      payload: {
        symbol,
        file_path: target.file.path,
        start_line: target.startLine,
        end_line: lastShown,
        source: symbol.source ?? '',
        outline,
        backend: 'parser',
      },
      text: [
        ...symbolBlock(symbol),
        beyond.length > 0 && 'members not shown above:',
        ...beyond.map((member) =>
          member.file === target.file ? outlineLine(member, 1) : symbolLine(toSymbolResult(member)),
        ),
      ],
      shown: [target.file],
      nextSteps: [restOfSource(symbol)],
    };
  };
}

function outlineLine(
  { startLine, endLine, signature, name, qualifiedName, kind }: IndexedSymbol,
  depth: number,
): string {
  // A method that is declared apart from its type has nothing above it to say whose it is.
  const owner = depth === 0 && kind === 'Method' ? (qualifiedName.split('.').at(-2) ?? '') : '';
  const text = signature.includes(name) ? signature : `${name} ${signature}`.trim();
  return `${' '.repeat(depth)}${lineSpan(startLine, endLine)} ${text.includes(owner) ? '' : `${owner}: `}${clip(text, 120)}`;
}

function readOutline(call: Call, { index }: Graph, file: IndexedFile): Reading {
  const depths = new Map<number | undefined, number>([[undefined, -2]]);
  const all = index.symbolsIn(file);
  for (const { key, parentKey } of all) depths.set(key, (depths.get(parentKey) ?? -1) + 1);
  const depthOf = ({ key }: IndexedSymbol): number => depths.get(key) ?? 0;
  // When the budget is short, the innermost symbols go first.
  const byDepth = all.slice(1).sort((a, b) => depthOf(a) - depthOf(b));
  return (fit) => {
    const kept = new Set(fit.take('symbols', byDepth));
    const outline = all.filter((symbol) => kept.has(symbol));
    const symbol = toSymbolResult(index.moduleOf(file));
    return {
      payload: {
        symbol,
        file_path: file.path,
        start_line: 1,
        end_line: file.lines,
        source: '',
        outline: outline.map(toSymbolResult),
        backend: 'parser',
      },
      text: [
        `${file.path}: ${count(file.lines, 'line')}, ${count(byDepth.length, 'symbol')}`,
        ...outline.map((each) => outlineLine(each, depthOf(each))),
      ],
      shown: [file],
      emptyReason: byDepth.length === 0 ? 'extractor_emitted_nothing' : undefined,
      nextSteps: [
        byDepth.length === 0 &&
          call.given.start_line === undefined && {
            tool: 'read_code',
            args: { file: file.path, start_line: 1 },
            why: 'its text',
          },
      ],
    };
  };
}

function readRange(
  call: Call,
  graph: Graph,
  typed: string,
  start: number,
  end: number | undefined,
  backend = 'line_range',
): Reading {
  const { path, file, lines } = textOf(call, graph, typed);
  if (end !== undefined && end < start)
    throw new SextantError('invalid_argument', `\`end_line\` ${end} is before \`start_line\` ${start}. Swap them.`);
  const [first, last] = [Math.min(start, lines.count), Math.min(end ?? lines.count, lines.count)];
  if (Math.max(start, end ?? 0) > lines.count)
    call.warn(notice('clamped', `${path} has only ${count(lines.count, 'line')}.`, { lines: lines.count }));
  const around = file && symbolAtLine(graph.index, file, first);
  return (fit) => {
    const { source, lastShown } = takeLines(fit, 'lines', lines, first, last);
    const symbol = around ? toSymbolResult(around) : null;
    fit.offersRest = true;
    return {
      payload: {
        symbol,
        file_path: path,
        start_line: first,
        end_line: lastShown,
        source,
        outline: [],
        backend,
      },
      text: [
        `${path} ${lineSpan(first, Math.max(first, lastShown))} of ${lines.count}${around && !isFileModule(around) ? `, in ${around.qualifiedName}` : ''}${backend === 'pattern' ? ', found by pattern as the language is not parsed' : ''}`,
        ...numbered(lines.range(first, lastShown), first),
      ],
      shown: file?.content === undefined ? [] : [file],
      nextSteps: [
        lastShown < last && {
          tool: 'read_code',
          args: { file: path, start_line: lastShown + 1, end_line: last },
          why: 'the rest',
        },
      ],
    };
  };
}

/** From the index if it holds the text, else from disk. Ignored files stay unread, except installed dependencies. */
function textOf(call: Call, graph: Graph, typed: string): { path: string; file?: IndexedFile; lines: Lines } {
  const { index, workspace } = graph;
  const confined = workspace.confine(typed);
  const file =
    dependencyFolderOf(confined) || skipByName(confined) === 'secret' ? undefined : fileToRead(call, graph, typed);
  const path = file?.path ?? confined;
  if (file?.content !== undefined) return { path, file, lines: index.lines(file) };
  if (skipByName(path) === 'secret')
    throw new SextantError('forbidden', `${path} may hold secrets, so Sextant does not read it.`, { file_path: path });
  const text = file?.skip?.code === 'symlink' ? undefined : readTextFile(workspace.onDisk(workspace.confine(path)));
  if (text !== undefined) return { path, file, lines: new Lines(text) };
  throw new SextantError(
    'not_found',
    `${path} cannot be read as text${file?.skip ? `: ${describeSkip(file.skip)}` : ''}.`,
    { file_path: path },
  );
}
