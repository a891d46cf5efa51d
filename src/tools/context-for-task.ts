import * as z from 'zod/mini';
import type { Graph } from '../graph/graph.ts';
import { type Lead, MAX_LEADS, NAMED } from '../graph/ranking/shortlist.ts';
import { summaryOf } from '../graph/symbols.ts';
import type { Step } from '../graph/trace.ts';
import { readRecords } from '../investigate/decisions/records.ts';
import { relatedRecords } from '../investigate/decisions/related.ts';
import { chooseSeeds, type Finding, findForTask, surroundingsOf } from '../investigate/task-context.ts';
import { runsOf, tellingLines } from '../investigate/telling-lines.ts';
import { uniqueBy } from '../model/collections.ts';
import { notice } from '../model/notice.ts';
import { clip } from '../model/text.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import { readHistory } from '../workspace/history.ts';
import type { Fit } from './kit/fit.ts';
import { flag, integer, PRECISE, symbolName, text, withDefault } from './kit/parameters.ts';
import { CoverageShape, SiteShape, SymbolShape, toCalleeResult, toSiteResult, toSymbolResult } from './kit/shapes.ts';
import {
  ChangeShape,
  changeLines,
  RecordShape,
  recordLine,
  toChangeResult,
  toolchainOf,
  toRelatedResult,
  uncommittedAmong,
} from './kit/surroundings.ts';
import { emptyProject, symbolToRead } from './kit/targets.ts';
import { coverageLine, nameInId, numbered, section, symbolHeading, symbolLine } from './kit/text-forms.ts';
import { type Call, defineTool, NoAnswer } from './kit/tool.ts';
import { missingArgument } from './runtime/arguments.ts';

const LeadShape = z.extend(SymbolShape, {
  score: z.number(),
  evidence: z.array(z.string()),
  /** When `source` is an excerpt: the first and last line of each part. A line of `…` stands between the parts. */
  source_ranges: z.optional(z.array(z.array(z.number()))),
});
type LeadResult = z.infer<typeof LeadShape>;

const GIVEN = 'given as the seed';
/** The most callers and neighbours. What surrounds a guess is seldom wanted. */
const MOST_AROUND = { usual: [12, 8], weak: [4, 3] };
/** A body up to half as long again is shown whole, since its last lines would cost a second call. */
const EXCERPT_LINES = { usual: 40, weak: 15 };

export const contextForTask = defineTool({
  name: 'context_for_task',
  description:
    'Start here, before any grep or read. From a sentence or a pasted bug report: the most relevant code with its source, callers and callees.',
  details:
    '`seeds` come with source, cut down to the lines that matter when they are long. `neighbors` are what the seeds use. `leads` are the next best symbols, and `files` the five best paths. Unless `max_tokens` is given, a long seed that the task does not name shows about 40 lines, `callers` holds at most 12 and `neighbors` 8, or 4 and 3 after a weak match. `coverage` is for the callers. The warning `weak_match` says that nothing matched well.',
  tier: 'heavy',
  effect: 'reads',
  isCore: true,
  loadsUpFront: true,
  isComposite: true,
  parameters: {
    task: text('What you want to do or understand, or a whole bug report.', {
      aliases: ['query', 'description', 'text', 'question'],
    }),
    seed_id: {
      ...symbolName('A symbol to start from, in place of a task or as well as one.'),
      aliases: ['seed', 'symbol', 'id', 'name', 'target'],
    },
    max_seeds: withDefault(3, integer('The most symbols to show with source.', 1, MAX_LEADS)),
    trace_depth: withDefault(1, integer('How many calls away from the seeds to go.', 0, 4, { aliases: ['depth'] })),
    include_changes: withDefault(true, flag('Look for uncommitted changes around the seeds.', { unlisted: true })),
    precise: { ...PRECISE, unlisted: true },
  },
  result: z.object({
    seeds: z.array(LeadShape),
    neighbors: z.array(SymbolShape),
    callers: z.array(SiteShape),
    callees: z.array(SiteShape),
    recent_changes: z.array(ChangeShape),
    leads: z.array(LeadShape),
    files: z.array(z.string()),
    related_adrs: z.array(RecordShape),
    toolchain: z.string(),
    totals: z.object({ callers: z.number(), callees: z.number(), neighbors: z.number() }),
    coverage: CoverageShape,
  }),
  async run({ task, seed_id, max_seeds, trace_depth, include_changes, precise }, call) {
    if (!task?.trim() && seed_id === undefined)
      throw missingArgument('context_for_task', '`task` or `seed_id`', 'Say in a sentence what you want to do.');
    const graph = await call.graph({ precise });
    const finding = await find(call, graph, task?.trim(), seed_id);
    const seeds = chooseSeeds(finding.leads, max_seeds);
    const leads = finding.leads.filter((lead) => !seeds.includes(lead));
    const starts = seeds.map(({ symbol }) => symbol);
    const around = await surroundingsOf(graph, starts, trace_depth);
    const nearby = [
      ...finding.leads.map(({ symbol }) => symbol),
      ...around.neighbors,
      ...around.callers.map(({ from }) => graph.index.symbol(from)),
    ];
    const [uncommitted, toolchain] = await Promise.all([
      include_changes ? uncommittedAmong(call, graph, nearby, starts) : [],
      toolchainOf(call.project()),
    ]);
    const related_adrs = relatedRecords(readRecords(graph), starts, task).map(toRelatedResult);
    // The default budget is a limit, and no reason to fill it with a guess's body or a much-used seed's callers.
    const isBrief = call.given.max_tokens === undefined;
    const lineOrders = seeds.map((seed) => linesToShow(graph, finding, seed, starts, isBrief));
    const files = uniqueBy(
      seed_id === undefined
        ? finding.files
        : [...finding.files, ...[...around.callers, ...around.neighbors].map(({ file }) => file.path)],
      String,
    ).slice(0, 5);
    const [mostCallers, mostNeighbors] = isBrief ? MOST_AROUND[finding.isWeak ? 'weak' : 'usual'] : [];
    return (fit) => {
      const shownSeeds = fit.take('seeds', seeds, { weight: 0.5 });
      const withSource = shownSeeds.map((seed, position) =>
        excerpt(graph, seed, lineOrders[position] ?? [], fit, Math.sqrt(seed.score / (seeds[0]?.score ?? 1))),
      );
      const shownLeads = fit.take('leads', leads, { weight: 0.7, first: 0 }).map(toLeadResult);
      const callers = fit.take('callers', around.callers.slice(0, mostCallers), { weight: 0.12, first: 0 });
      const callees = fit.take('callees', around.callees, { weight: 0.25, first: 0 });
      const neighbors = fit
        .take('neighbors', around.neighbors.slice(0, mostNeighbors), { weight: 0.15, first: 0 })
        .map(toSymbolResult);
      const recent_changes = fit.take('uncommitted changes', uncommitted, { weight: 0.15 }).map(toChangeResult);
      const payload = {
        seeds: withSource,
        neighbors,
        callers: callers.map((step) => ({ ...toSiteResult(graph, step), origin: step.origin.id })),
        callees: callees.map((step) => ({ ...toCalleeResult(graph, step), origin: step.origin.id })),
        recent_changes,
        leads: shownLeads,
        files,
        related_adrs,
        toolchain,
        totals: { callers: around.callers.length, callees: around.callees.length, neighbors: around.neighbors.length },
        coverage: around.coverage,
      };
      const cut = withSource.find(({ source_ranges }) => source_ranges);
      const [top] = withSource;
      fit.offersRest = true;
      return {
        payload,
        text: [
          finding.isWeak && "No symbol has most of the task's words. These are the closest:",
          ...withSource.flatMap((seed) => seedLines(graph, seed, callees)),
          ...section(
            'callers',
            callers.length,
            around.callers.length,
            payload.callers.map(
              (site) => `${site.file_path}:${site.line} ${nameInId(site.id)} -> ${nameInId(site.origin)}: ${site.text}`,
            ),
          ),
          trace_depth > 0 && coverageLine(around.coverage),
          ...section('used by the above', neighbors.length, around.neighbors.length, neighbors.map(symbolLine)),
          ...section('other leads', shownLeads.length, leads.length, shownLeads.map(symbolHeading)),
          `files: ${files.join(', ')}`,
          ...section('uncommitted here', recent_changes.length, uncommitted.length, changeLines(recent_changes)),
          ...section('decision records', related_adrs.length, related_adrs.length, related_adrs.map(recordLine)),
          toolchain !== '' && `Toolchain: ${toolchain}`,
        ],
        shown: shownSeeds.map(({ symbol }) => symbol.file),
        nextSteps: [
          cut && { tool: 'read_code', args: { symbol: cut.id }, why: 'its whole source' },
          top && !finding.isWeak && { tool: 'plan_change', args: { target: top.id }, why: 'before changing it' },
        ],
      };
    };
  },
});

async function find(call: Call, graph: Graph, task: string | undefined, seedId: string | undefined): Promise<Finding> {
  const { root, cache } = call.project().record;
  const seed = seedId === undefined ? undefined : symbolToRead(call, graph, seedId);
  const found: Finding = task
    ? findForTask(graph, task, await readHistory(root, cache))
    : { leads: [], files: [], stems: new Map(), frameLines: new Map(), isWeak: false };
  if (seed) {
    const leads = uniqueBy([{ symbol: seed, score: 1, reasons: [GIVEN] }, ...found.leads], ({ symbol }) => symbol.key);
    return { ...found, leads: leads.slice(0, MAX_LEADS), files: [seed.file.path, ...found.files], isWeak: false };
  }
  if (found.leads.length === 0) {
    const step = { tool: 'architecture', args: {}, why: 'see what the project holds' };
    throw emptyProject(graph) ?? new NoAnswer('no_results_in_corpus', "No code has any of the task's words.", [step]);
  }
  if (found.isWeak) call.warn(notice('weak_match', 'If these miss, name a symbol, a file or an error message.'));
  return found;
}

function linesToShow(
  { index }: Graph,
  finding: Finding,
  { symbol, reasons }: Lead,
  seeds: readonly IndexedSymbol[],
  isBrief: boolean,
): number[] {
  const { file, startLine, endLine } = symbol;
  const all = tellingLines(index.lines(file), symbol, finding.stems, finding.frameLines.get(file.path) ?? []);
  if (reasons.includes(GIVEN) || reasons.includes(NAMED)) return all;
  // A file or a class would repeat the seeds that lie inside it.
  const inner = seeds.filter((each) => each.file === file && startLine < each.startLine && each.endLine <= endLine);
  const order = all.filter((line) => !inner.some((each) => each.startLine <= line && line <= each.endLine));
  const most = finding.isWeak || inner.length > 0 ? EXCERPT_LINES.weak : EXCERPT_LINES.usual;
  return isBrief && order.length > 1.5 * most ? order.slice(0, most) : order;
}

function toLeadResult({ symbol, score, reasons }: Lead): LeadResult {
  return { ...toSymbolResult(symbol), score: Math.round(score * 1000) / 1000, evidence: reasons };
}

/** Stronger evidence gets more lines. */
function excerpt({ index }: Graph, seed: Lead, lineOrder: number[], fit: Fit, weight: number): LeadResult {
  const { symbol } = seed;
  const lines = index.lines(symbol.file);
  const runs = runsOf(fit.take(`lines of ${symbol.name}`, lineOrder, { weight: Math.max(0.25, weight), first: 3 }));
  const isWhole = runs.length === 1 && runs[0]?.[0] === symbol.startLine && runs[0][1] === symbol.endLine;
  const doc = clip(summaryOf(index, symbol), 200);
  const source = runs.map(([first, last]) => lines.text.slice(lines.startOf(first), lines.endOf(last))).join('\n…\n');
  return { ...toLeadResult(seed), ...(doc && { doc }), source, ...(!isWhole && { source_ranges: runs }) };
}

function seedLines({ index }: Graph, seed: LeadResult, callees: Step[]): (string | false)[] {
  const file = index.file(seed.file_path);
  const runs = seed.source_ranges ?? [[seed.start_line, seed.end_line]];
  const body = runs.flatMap(([first = 1, last = 1], position) => [
    ...(position > 0 ? ['…'] : []),
    ...numbered(file ? index.lines(file).range(first, last) : [], first),
  ]);
  const reached = new Set([seed.id]);
  const calls = callees.flatMap(({ origin, to, depth }) => {
    if (!(depth === 1 ? origin.id === seed.id : reached.has(origin.id)) || to === undefined) return [];
    const target = index.symbol(to);
    reached.add(target.id);
    return origin.id === seed.id ? target.qualifiedName : `${origin.name} -> ${target.qualifiedName}`;
  });
  return [
    `${symbolHeading(seed)} (${seed.evidence.join('; ')})`,
    seed.doc !== undefined && `doc: ${seed.doc}`,
    ...body,
    (runs.at(-1)?.[1] ?? 0) < seed.end_line && '…',
    calls.length > 0 && `calls: ${[...new Set(calls)].join(', ')}`,
  ];
}
