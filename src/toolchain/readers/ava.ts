// AVA's default reporter: a line for each test, then each failure under its bare title.
import { escapeRegExp } from '../../model/text.ts';
import { blocksOf, MAX_PROBLEMS, problemFrom, type Reading, tally } from './reading.ts';

const SUMMARY = /^ {2}\d+ (tests?|hooks?) (passed|failed|skipped|todo)\b/;
const NONE = /^ {2}[✘×] (Couldn’t find any (files to test|matching tests)|Based on your configuration, \d+ test)/;
const RULE = /^ {2}─$/;
const FAILED = /^ {2}[✘×] \[fail\]: (.+)/;
/** The position that heads the quoted source, the quoted source, and the stack. */
const NOT_THE_MESSAGE = /^\s*(\S+:\d+$|\d+: |› )/;

export function readAva(lines: string[]): Reading | undefined {
  const summaries = lines.filter((line) => SUMMARY.test(line));
  const foundNone = lines.some((line) => NONE.test(line));
  const rule = lines.findIndex((line) => RULE.test(line));
  if (!foundNone && (summaries.length === 0 || rule < 0)) return undefined;
  // In the list a title may be followed by its error, so only the details show where it ends.
  const listed = lines.flatMap((line) => FAILED.exec(line)?.[1] ?? []).slice(0, MAX_PROBLEMS);
  const details = lines.slice(rule + 1);
  const titles = details
    .filter((line, index) => /^ {2}\S/.test(line) && details[index - 1] === '' && !details[index - 2])
    .map((line) => line.trim())
    .filter((title) => listed.some((each) => each === title || each.startsWith(`${title} `)));
  const start = new RegExp(`^ {2}(${[...new Set(titles)].map(escapeRegExp).join('|')})$`);
  const problems = (titles.length > 0 ? blocksOf(details, start, RULE) : []).map(({ start, body }) => ({
    ...problemFrom(start[1] ?? '', body),
    message: problemFrom(
      '',
      body.filter((line) => !NOT_THE_MESSAGE.test(line)),
    ).message,
  }));
  // Once a test has failed, the summary leaves out those that passed.
  const counts = tally(summaries.map((line) => line.replace(/ (tests?|hooks?)/, '')).join(', '));
  const passed = counts.passed || lines.filter((line) => /^ {2}[✔√] /.test(line)).length;
  return { counts: { ...counts, passed }, problems, foundNone };
}
