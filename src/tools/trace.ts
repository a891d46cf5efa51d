import * as z from 'zod/mini';
import { Accounting, placeOf } from '../graph/accounting.ts';
import type { Graph } from '../graph/graph.ts';
import { type Step, type Trace, trace as walk } from '../graph/trace.ts';
import { uniqueBy } from '../model/collections.ts';
import { count } from '../model/text.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Fit } from './kit/fit.ts';
import { choice, IN_FILE, integer, PRECISE, required, symbolName, withDefault } from './kit/parameters.ts';
import {
  CoverageShape,
  type SiteResult,
  SiteShape,
  SymbolShape,
  toCalleeResult,
  toSiteResult,
  toSymbolResult,
} from './kit/shapes.ts';
import { symbolToRead, whyUnreferenced } from './kit/targets.ts';
import {
  calleeLines,
  coverageLine,
  pathLines,
  riskSections,
  section,
  siteLines,
  symbolLine,
} from './kit/text-forms.ts';
import { defineTool } from './kit/tool.ts';

const NOT_TRACED: Trace = { steps: [], otherUses: [], unproven: [], isWhole: true };

export const trace = defineTool({
  name: 'trace',
  description:
    'Who calls a symbol and what it calls, transitively. Unlike grep it skips namesakes, follows aliases, and says whether the list is complete.',
  details:
    'For a type, field or variable, `callers` are its users. `caller_files` names the files with a direct caller, even those whose rows were cut. `other_uses` are direct uses that are not calls or imports, such as being passed as a callback. Each callee is listed once for each symbol that calls it.',
  tier: 'standard',
  effect: 'reads',
  parameters: {
    id: required(symbolName()),
    direction: withDefault(
      'both',
      choice('Callers, callees or both.', ['inbound', 'outbound', 'both'], {
        synonyms: {
          incoming: 'inbound',
          callers: 'inbound',
          in: 'inbound',
          outgoing: 'outbound',
          callees: 'outbound',
          out: 'outbound',
        },
      }),
    ),
    depth: withDefault(2, integer('How many calls away to go.', 1, 10, { aliases: ['max_depth'] })),
    precise: PRECISE,
    offset: withDefault(0, integer('Callers to skip, for the next page.', 0, 10_000_000, { unlisted: true })),
    file: IN_FILE,
  },
  result: z.object({
    symbol: z.nullable(SymbolShape),
    callers: z.array(SiteShape),
    callees: z.array(SiteShape),
    caller_files: z.array(z.string()),
    other_uses: z.array(SiteShape),
    unproven: z.array(SiteShape),
    totals: z.object({
      callers: z.number(),
      direct_callers: z.number(),
      caller_files: z.number(),
      callees: z.number(),
      other_uses: z.number(),
    }),
    coverage: CoverageShape,
  }),
  async run({ id, direction, depth, precise, offset, file }, call) {
    const graph = await call.graph({ precise });
    const target = symbolToRead(call, graph, id, file);
    const accounting = new Accounting(graph);
    const inbound =
      direction === 'outbound' ? NOT_TRACED : await walk(graph, accounting, [target], { direction: 'inbound', depth });
    const outbound =
      direction === 'inbound' ? NOT_TRACED : await walk(graph, accounting, [target], { direction: 'outbound', depth });
    const calls = uniqueBy(outbound.steps, ({ origin, to }) => `${origin.key} ${to}`);
    const direct = inbound.steps.filter((step) => step.depth === 1);
    const files = [...new Set(direct.map((step) => step.file.path))];
    const others = inbound.otherUses.filter(({ role }) => role !== 'import');
    const doubts = uniqueBy([...inbound.unproven, ...outbound.unproven.filter(({ role }) => role === 'call')], placeOf);
    const coverage = accounting.coverage(doubts.length);
    const totals = {
      callers: inbound.steps.length,
      direct_callers: direct.length,
      caller_files: files.length,
      callees: calls.length,
      other_uses: others.length,
    };
    const isDirectWhole = accounting.coverage(inbound.unproven.filter((step) => step.depth === 1).length).complete;
    const isEmpty = inbound.steps.length + calls.length + others.length === 0;
    return (fit) => {
      const callers = takeSteps(graph, fit, 'callers', inbound.steps.slice(offset), 1, toSiteResult);
      const callees = takeSteps(graph, fit, 'callees', calls, 0.5, toCalleeResult);
      const caller_files = fit.take('caller files', files, { weight: 8 });
      const other_uses = fit.take('other uses', others, { weight: 0.25 }).map((site) => toSiteResult(graph, site));
      const shownDoubts = fit.take('unproven sites', doubts, { weight: 0.25 });
      const unproven = shownDoubts.map((site) => toSiteResult(graph, site));
      const maybeCallers = unproven.slice(0, inbound.unproven.length);
      const unknownCalls = [...new Set(shownDoubts.slice(inbound.unproven.length).map(({ name }) => name))];
      const listed = new Set(callers.flatMap((site) => (site.depth === 1 ? site.file_path : [])));
      const unlisted = offset > 0 ? [] : caller_files.filter((path) => !listed.has(path));
      const next = offset + callers.length;
      fit.offersRest = fit.cuts.every(({ label }) => label === 'callers');
      return {
        payload: {
          symbol: toSymbolResult(target),
          callers,
          callees,
          caller_files,
          other_uses,
          unproven,
          totals,
          coverage,
        },
        text: [
          symbolLine(toSymbolResult(target)),
          direction !== 'outbound' &&
            directSummary(
              target,
              direct,
              isDirectWhole,
              others.some(({ role }) => role === 'read'),
            ),
          ...riskSections('callers', callers, inbound.steps),
          unlisted.length > 0 && 'direct callers also in:',
          ...pathLines(unlisted),
          ...section('other uses', other_uses.length, others.length, siteLines(other_uses)),
          direction !== 'inbound' &&
            calls.length === 0 &&
            !outbound.unproven.some(({ role }) => role === 'call') &&
            'Calls nothing in the project.',
          ...riskSections('callees', callees, calls, calleeLines),
          unknownCalls.length > 0 && `calls with unproven targets: ${unknownCalls.join(', ')}`,
          ...section('unproven, may be callers', maybeCallers.length, inbound.unproven.length, siteLines(maybeCallers)),
          coverageLine(coverage),
        ],
        emptyReason: isEmpty ? whyUnreferenced(target, coverage) : undefined,
        nextSteps: [
          callers.length > 0 &&
            next < inbound.steps.length && {
              tool: 'trace',
              args: { ...call.given, direction: 'inbound', offset: next },
              why: 'the next callers',
            },
          !precise &&
            !coverage.complete && {
              tool: 'trace',
              args: { ...call.given, precise: true },
              why: 'ask the compiler about the unproven sites',
            },
        ],
      };
    };
  },
});

function takeSteps(
  graph: Graph,
  fit: Fit,
  label: string,
  steps: Step[],
  weight: number,
  convert: typeof toSiteResult,
): SiteResult[] {
  return fit.take(label, steps, { weight }).map((step) => convert(graph, step));
}

function directSummary({ name }: IndexedSymbol, direct: Step[], isWhole: boolean, isPassedOn: boolean): string {
  const asValue = isPassedOn ? ' by name; it is also used as a value' : '';
  if (direct.length === 0)
    return isWhole
      ? `Nothing calls ${name}${asValue}.`
      : `No caller of ${name} is proven, but some sites are unproven.`;
  const named = direct.filter(({ via }) => via?.kind !== 'Method' && via?.kind !== 'Field');
  const files = new Set(named.map(({ file }) => file)).size;
  const others = direct.length - named.length;
  const callers = [
    named.length > 0 && `${count(named.length, 'direct caller')} in ${count(files, 'file')}`,
    others > 0 && `${named.length > 0 ? others : count(others, 'caller')} through an interface or base class`,
  ];
  return `${callers.filter(Boolean).join(', and ')}. ${isWhole ? `That is all that call it${asValue}.` : 'Unproven sites may add more.'}`;
}
