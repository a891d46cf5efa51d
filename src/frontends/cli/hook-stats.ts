import { buildInfo } from '../../model/assets.ts';
import { groupBy } from '../../model/collections.ts';
import { count } from '../../model/text.ts';
import { Home } from '../../store/home.ts';
import {
  dayOf,
  HOOK_USAGE_VERSION,
  type HookCounts,
  type HookDay,
  hookUsageByDay,
  KEPT_DAYS,
  netTokensSaved,
  sumHookCounts,
} from '../../store/hook-usage.ts';
import { print, readFlags, UsageError, wholeNumber } from './command.ts';

const DEFAULT_DAYS = 30;
const METHOD = 'Tokens are estimates: 4 characters a token for source, and 3 for what the hook adds.';

export async function hookStatsCommand(words: string[]): Promise<number> {
  const flags = readFlags(words, {
    'export-7d': { type: 'boolean' },
    json: { type: 'boolean' },
    days: { type: 'string' },
  });
  if (flags['export-7d'] && flags.days !== undefined) throw new UsageError('Give --export-7d or --days, not both.');
  const days = flags['export-7d'] ? 7 : (wholeNumber('days', flags.days, 1, KEPT_DAYS) ?? DEFAULT_DAYS);
  const rows = hookUsageByDay(new Home(), dayOf(Date.now(), days - 1));
  await print(flags['export-7d'] || flags.json ? JSON.stringify(exported(rows, days), null, 2) : report(rows, days));
  return 0;
}

function exported(rows: HookDay[], days: number): object {
  const withNet = (counts: HookCounts): object => ({ ...counts, net_tokens_saved: netTokensSaved(counts) });
  return {
    format: HOOK_USAGE_VERSION,
    sextant: buildInfo().version,
    days,
    method: METHOD,
    totals: withNet(sumHookCounts(rows)),
    by_day: rows.map(withNet),
  };
}

function report(rows: HookDay[], days: number): string {
  if (rows.length === 0)
    return `The hook has not run in the last ${count(days, 'day')}. \`sextant init --hooks\` installs it, and \`sextant doctor\` checks it.`;
  const total = sumHookCounts(rows);
  const share = (part: number, whole: number): string =>
    whole > 0 ? `${Math.min(100, Math.round((100 * part) / whole))}%` : '';
  const hosts = [...groupBy(rows, ({ host }) => host)].map(([host, own]) => `${host} ${sumHookCounts(own).calls_seen}`);
  const table: [string, number, string?][] = [
    ['Calls seen', total.calls_seen, hosts.join(', ')],
    ['Advised', total.advised],
    ['  advice taken', total.advice_taken, share(total.advice_taken, total.advised)],
    ['Substituted', total.substituted],
    ['  overridden', total.overridden, share(total.overridden, total.substituted)],
    ['Overwrites stopped', total.overwrites_stopped],
    ['Tokens avoided', total.tokens_avoided, 'the reads that outlines replaced'],
    ['Tokens spent', total.tokens_spent, 'outlines, advice, guides, overrides and follow-up reads'],
    ['Net tokens saved', netTokensSaved(total)],
  ];
  const passed = total.no_index + total.stale;
  return [
    `The hook in the last ${count(days, 'day')}:`,
    ...table.map(([label, amount, note = '']) =>
      `${label.padEnd(20)}${amount.toLocaleString('en').padStart(12)}  ${note}`.trimEnd(),
    ),
    METHOD,
    ...(passed > 0
      ? [
          `It let ${count(passed, 'call')} pass for want of a current index (${total.no_index} with none, ${total.stale} on a changed file). Any Sextant call, such as \`sextant index\`, updates it.`,
        ]
      : []),
  ].join('\n');
}
