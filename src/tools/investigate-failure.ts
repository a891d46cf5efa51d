import * as z from 'zod/mini';
import type { Graph } from '../graph/graph.ts';
import { isFileModule } from '../graph/symbols.ts';
import type { LocatedTrace, Suspect } from '../investigate/failure/suspects.ts';
import { runsOf, tellingLines } from '../investigate/telling-lines.ts';
import { notice } from '../model/notice.ts';
import { clip } from '../model/text.ts';
import { readHistory } from '../workspace/history.ts';
import type { Fit } from './kit/fit.ts';
import { integer, required, text, withDefault } from './kit/parameters.ts';
import { SymbolShape, toSymbolResult } from './kit/shapes.ts';
import { uncommittedAmong } from './kit/surroundings.ts';
import { emptyProject } from './kit/targets.ts';
import { nameInId, numbered, section, symbolHeading } from './kit/text-forms.ts';
import { defineTool } from './kit/tool.ts';
import { missingArgument } from './runtime/arguments.ts';

const SuspectShape = z.extend(SymbolShape, {
  score: z.number(),
  evidence: z.array(z.string()),
  /** The error that it is suspected of. */
  error: z.string(),
  /** The failing line, where it is known. */
  line: z.optional(z.number()),
  /** The first and last line of each part of `source`. A line of `…` stands between the parts. */
  source_ranges: z.array(z.array(z.number())),
});
type SuspectResult = z.infer<typeof SuspectShape>;

const FrameShape = z.object({
  /** The project's path, or else the path as printed. */
  file_path: z.string(),
  line: z.optional(z.number()),
  name: z.string(),
  error: z.string(),
  external: z.boolean(),
  id: z.optional(z.string()),
  mapped_by: z.optional(z.enum(['line', 'source_map', 'quoted_source', 'name'])),
});
type FrameResult = z.infer<typeof FrameShape>;

const ERROR_LENGTH = 200;
const SOURCE_LINES = 30;

export const investigateFailure = defineTool({
  name: 'investigate_failure',
  description: 'From a stack trace, compiler error or error message, pasted as is: ranked suspects with their source.',
  details:
    'Each suspect has the `evidence` for its `score`, and the source around its failing `line`. `frames` lists project frames first, innermost first within each trace; an `external` frame is one that is not in the project. See [Investigating a failure](failures.md).',
  tier: 'heavy',
  effect: 'reads',
  isComposite: true,
  parameters: {
    error_text: required(
      text('The output of the failure. Colour codes and log prefixes may stay in.', {
        aliases: ['error', 'text', 'trace', 'stack_trace', 'traceback', 'log', 'message'],
      }),
    ),
    max_suspects: withDefault(5, integer('The most suspects to give.', 1, 20, { aliases: ['limit'] })),
  },
  result: z.object({ suspects: z.array(SuspectShape), frames: z.array(FrameShape) }),
  async run({ error_text, max_suspects }, call) {
    if (error_text.trim() === '')
      throw missingArgument('investigate_failure', '`error_text`', 'Paste the stack trace or the error message.');
    const [graph, { investigate }] = await Promise.all([call.graph(), import('../investigate/failure/investigate.ts')]);
    const nothing = emptyProject(graph);
    if (nothing) throw nothing;
    const { root, cache } = call.project().record;
    const found = await investigate(graph, error_text, await readHistory(root, cache), async (symbols) => {
      const changes = await uncommittedAmong(call, graph, symbols);
      return new Set(changes.flatMap(({ symbol }) => symbol?.key ?? []));
    });
    const suspects = found.suspects.slice(0, max_suspects);
    const lineOrders = suspects.map((suspect) => lineOrder(graph, suspect));
    const frames = found.traces.flatMap(toFrameResults);
    const [ours, outside] = [frames.filter(({ external }) => !external), frames.filter(({ external }) => external)];
    if (found.tracesLeftOut > 0) {
      const message = `Read ${found.traces.length} traces from the start and end of the log, and left out ${found.tracesLeftOut}.`;
      call.warn(notice('traces_left_out', message, { left_out: found.tracesLeftOut }));
    }
    if (found.isByWords && suspects.length > 0)
      call.warn(
        notice('weak_match', 'No frame or message was found in the project. The suspects only share its words.'),
      );
    return (fit) => {
      const shown = fit.take('suspects', suspects);
      const results = shown.map((suspect, rank) => toSuspectResult(graph, suspect, lineOrders[rank] ?? [], rank, fit));
      const shownOurs = fit.take('frames', ours, { weight: 0.5 });
      const shownOutside = fit.take('external frames', outside.slice(0, 20), { weight: 0.3, first: 0, isExtra: true });
      const marked = new Set(results.map(({ id, line }) => `${id} ${line}`));
      const isUnmarked = ({ id, line }: FrameResult): boolean => !marked.has(`${id} ${line}`);
      const others = shownOurs.filter(isUnmarked);
      const [top] = results;
      const isEmpty = suspects.length === 0 && ours.length === 0;
      return {
        payload: { suspects: results, frames: [...shownOurs, ...shownOutside] },
        text: [
          isEmpty && 'Nothing in the project matches a frame, the message or its words.',
          ...results.flatMap((suspect, rank) => suspectLines(graph, suspect, results[rank - 1])),
          ...section('other project frames', others.length, ours.filter(isUnmarked).length, [
            ...new Set(others.map(frameLine)),
          ]),
          ...section(
            'external frames',
            shownOutside.length,
            outside.length,
            shownOutside.length > 0 ? [shownOutside.map(shortName).join(', ')] : [],
          ),
        ],
        shown: shown.map(({ symbol }) => symbol.file),
        emptyReason: isEmpty ? 'no_results_in_corpus' : undefined,
        nextSteps: [
          top && !found.isByWords && { tool: 'plan_change', args: { target: top.id }, why: 'before changing it' },
        ],
      };
    };
  },
});

/** The declaration's own line, then outwards from the failing one. Top-level code has no declaration. */
function lineOrder({ index }: Graph, { symbol, line }: Suspect): number[] {
  const lines = index.lines(symbol.file);
  if (line === undefined) return tellingLines(lines, symbol, new Map(), []).slice(0, SOURCE_LINES / 2);
  const around = Array.from(
    { length: SOURCE_LINES },
    (_, step) => line + (step % 3 === 2 ? (step + 1) / 3 : Math.floor(step / 3) - step),
  );
  const inside = around.filter(
    (number) => number >= symbol.startLine && number <= Math.min(symbol.endLine, lines.count),
  );
  return [...new Set([line, ...(isFileModule(symbol) ? [] : [lines.lineAt(symbol.nameStart)]), ...inside])];
}

function toSuspectResult({ index }: Graph, suspect: Suspect, order: number[], rank: number, fit: Fit): SuspectResult {
  const { symbol, score, evidence, error, line } = suspect;
  const lines = index.lines(symbol.file);
  const wanted = order.slice(0, Math.max(6, SOURCE_LINES / (rank + 1)));
  const runs = runsOf(fit.take(`lines of ${symbol.name}`, wanted, { weight: 1 / (rank + 1), first: 2, isExtra: true }));
  return {
    ...toSymbolResult(symbol),
    score: Math.round(score * 100) / 100,
    evidence,
    error: clip(error, ERROR_LENGTH),
    ...(line !== undefined && { line }),
    source: runs.map(([first, last]) => lines.text.slice(lines.startOf(first), lines.endOf(last))).join('\n…\n'),
    source_ranges: runs,
  };
}

function toFrameResults({ error, frames }: LocatedTrace): FrameResult[] {
  return frames.map(({ path = '', line, names, location }) => ({
    file_path: location?.file.path ?? path,
    line: location ? location.line : line,
    name: location?.symbol?.qualifiedName ?? names.join('.'),
    error: clip(error, ERROR_LENGTH),
    external: !location,
    ...(location && { id: location.symbol?.id, mapped_by: location.by }),
  }));
}

function suspectLines(
  { index }: Graph,
  suspect: SuspectResult,
  previous: SuspectResult | undefined,
): (string | false)[] {
  const file = index.file(suspect.file_path);
  const body = suspect.source_ranges.flatMap(([first = 1, last = 1], position) => [
    ...(position > 0 ? ['…'] : []),
    ...numbered(file ? index.lines(file).range(first, last) : [], first).map((line, offset) =>
      first + offset === suspect.line ? `>${line}` : line,
    ),
  ]);
  return [
    suspect.error !== previous?.error && suspect.error,
    `${symbolHeading(suspect)} score ${suspect.score} (${suspect.evidence.join('; ')})`,
    ...body,
  ];
}

function frameLine({ file_path, line, id }: FrameResult): string {
  return ` ${file_path}${line === undefined ? '' : `:${line}`} ${nameInId(id ?? '')}`.trimEnd();
}

function shortName({ file_path, name }: FrameResult): string {
  return clip(name || (file_path.split(/[/\\]/).at(-1) ?? ''), 60);
}
