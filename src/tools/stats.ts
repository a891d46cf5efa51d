import * as z from 'zod/mini';
import { groupBy, sumOf } from '../model/collections.ts';
import { count } from '../model/text.ts';
import { dayOf, hookUsageByDay, netTokensSaved, sumHookCounts } from '../store/hook-usage.ts';
import type { UsageRow } from '../store/usage-store.ts';
import { integer, withDefault } from './kit/parameters.ts';
import { section } from './kit/text-forms.ts';
import { defineTool } from './kit/tool.ts';

const FiguresShape = z.object({
  calls: z.number(),
  errors: z.number(),
  tokens_used: z.number(),
  tokens_saved: z.number(),
  latency_ms: z.object({ mean: z.number(), p50: z.number(), p95: z.number() }),
});
type Figures = z.infer<typeof FiguresShape>;

const HookDayShape = z.object({
  day: z.string(),
  calls_seen: z.number(),
  advised: z.number(),
  advice_taken: z.number(),
  substituted: z.number(),
  overridden: z.number(),
  net_tokens_saved: z.number(),
});

const StatsShape = z.object({
  days: z.number(),
  totals: FiguresShape,
  all_time: FiguresShape,
  by_tool: z.array(z.extend(FiguresShape, { tool: z.string() })),
  by_day: z.array(z.extend(FiguresShape, { day: z.string() })),
  hook_by_day: z.array(HookDayShape),
});
export type Stats = z.infer<typeof StatsShape>;

export const stats = defineTool({
  name: 'stats',
  description: "Sextant's own calls, tokens used and saved, and latency, by tool and by day.",
  details:
    "It covers every project unless `project` is given. Days are in UTC, the latest first. Latencies are stored by power of two, so a percentile is within a factor of two of the true one. `hook_by_day` holds the hook's estimates for the whole machine, since the hook records no project. The history keeps 50,000 rows, one for each day, project, tool and latency; older ones then count only in `all_time`, and only when no project is named.",
  tier: 'lite',
  effect: 'reads',
  parameters: { days: withDefault(30, integer('How far back to look, today included.', 1, 3_650)) },
  result: StatsShape,
  async run({ days }, call) {
    const { engine, connection, given } = call;
    const all = engine.usage.rows(given.project === undefined ? connection.roots : [call.project().record.root]);
    const firstDay = dayOf(Date.now(), days - 1);
    const rows = all.filter(({ day }) => day >= firstDay);
    const [totals, all_time] = [figuresOf(rows), figuresOf(all)];
    const tools = [...groupBy(rows, ({ tool }) => tool)]
      .map(([tool, own]) => ({ tool, ...figuresOf(own) }))
      .sort((a, b) => b.calls - a.calls);
    const daily = [...groupBy(rows, ({ day }) => day)].map(([day, own]) => ({ day, ...figuresOf(own) })).reverse();
    const hookDaily = [...groupBy(hookUsageByDay(engine.home, firstDay), ({ day }) => day)]
      .reverse()
      .map(([day, hosts]) => {
        const counts = sumHookCounts(hosts);
        return z.parse(HookDayShape, { day, ...counts, net_tokens_saved: netTokensSaved(counts) });
      });
    return (fit) => {
      const by_tool = fit.take('tools', tools);
      const by_day = fit.take('days', daily);
      const hook_by_day = fit.take('days of the hook', hookDaily);
      return {
        payload: { days, totals, all_time, by_tool, by_day, hook_by_day },
        text: [
          `In the last ${count(days, 'day')}: ${totals.calls === 0 ? 'no call' : figuresLine(totals)}`,
          all_time.calls > totals.calls && `In all: ${figuresLine(all_time)}`,
          ...section(
            'by tool',
            by_tool.length,
            tools.length,
            by_tool.map((each) => `${each.tool}: ${figuresLine(each)}`),
          ),
          ...section(
            'by day',
            by_day.length,
            daily.length,
            by_day.map((each) => `${each.day}: ${figuresLine(each)}`),
          ),
          ...section('the hook, estimated', hook_by_day.length, hookDaily.length, hook_by_day.map(hookLine)),
        ],
        emptyReason:
          rows.length + hookDaily.length > 0 ? undefined : all.length > 0 ? 'query_too_narrow' : 'nothing_recorded',
      };
    };
  },
});

function figuresOf(rows: readonly UsageRow[]): Figures {
  const sum = (part: readonly UsageRow[], name: Exclude<keyof UsageRow, 'day' | 'tool'>): number =>
    sumOf(part, (row) => row[name]);
  const meanOf = (part: readonly UsageRow[]): number =>
    Math.round((10 * sum(part, 'latency_ms')) / Math.max(1, sum(part, 'calls'))) / 10;
  const calls = sum(rows, 'calls');
  const buckets = [...groupBy(rows, ({ latency_bucket }) => latency_bucket)].sort(([a], [b]) => a - b);
  const percentile = (share: number): number => {
    let seen = 0;
    for (const [, bucket] of buckets) {
      seen += sum(bucket, 'calls');
      if (seen >= calls * share) return meanOf(bucket);
    }
    return 0;
  };
  return {
    calls,
    errors: sum(rows, 'errors'),
    tokens_used: sum(rows, 'tokens_used'),
    tokens_saved: sum(rows, 'tokens_saved'),
    latency_ms: { mean: meanOf(rows), p50: percentile(0.5), p95: percentile(0.95) },
  };
}

function figuresLine({ calls, errors, tokens_used, tokens_saved, latency_ms: { p50, p95 } }: Figures): string {
  const failures = errors > 0 ? ` (${count(errors, 'error')})` : '';
  return `${count(calls, 'call')}${failures}, ${tokens_used} tokens used, ${tokens_saved} saved, p50 ${Math.round(p50)} ms, p95 ${Math.round(p95)} ms`;
}

function hookLine({
  day,
  calls_seen,
  advised,
  substituted,
  overridden,
  net_tokens_saved,
}: Stats['hook_by_day'][number]): string {
  return `${day}: ${calls_seen} seen, ${advised} advised, ${substituted} substituted, ${overridden} overridden, ${net_tokens_saved} tokens saved`;
}
