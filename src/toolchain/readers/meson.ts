import { NO_COUNTS, type Reading } from './reading.ts';

const NONE = /^No (suitable )?tests defined|^ERROR: .* test name does not match any test$/;

/** Only the counts: a failing test's own output tells the rest. */
export function readMeson(lines: string[]): Reading | undefined {
  if (lines.some((line) => NONE.test(line))) return { counts: NO_COUNTS, problems: [], foundNone: true };
  if (!lines.some((line) => /^Full log written to .*meson-logs/.test(line))) return undefined;
  const total = (...labels: string[]): number =>
    lines.reduce((sum, line) => {
      const [, label = '', count] = /^([A-Za-z ]+): +(\d+) *$/.exec(line) ?? [];
      return labels.includes(label) ? sum + Number(count) : sum;
    }, 0);
  const failed = total('Fail', 'Unexpected Pass', 'Timeout');
  return { counts: { passed: total('Ok', 'Expected Fail'), failed, skipped: total('Skipped') }, problems: [] };
}
