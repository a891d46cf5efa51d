// Judges what the tool would return against the known answers.
import { groupBy } from '../../src/model/collections.ts';
import { isAt, type Named, type Report } from './reports.ts';

export interface Outcome {
  report: Report;
  /** The place of the worst-placed file that had to be found, from 1. Infinite if it was not returned. */
  file: number;
  symbol: number;
}

export interface Answer {
  files: string[];
  leads: { symbol: Named }[];
}

export function judge(report: Report, { files, leads }: Answer): Outcome {
  const placeOf = (positions: number[]): number =>
    (report.any_of ? Math.min : Math.max)(...positions.map((each) => (each < 0 ? Number.POSITIVE_INFINITY : each + 1)));
  return {
    report,
    file: placeOf(report.gold_files.map((path) => files.indexOf(path))),
    symbol: placeOf((report.gold_symbols ?? []).map((place) => leads.findIndex(({ symbol }) => isAt(symbol, place)))),
  };
}

const hasOneFile = ({ any_of, gold_files }: Report): boolean => any_of || gold_files.length === 1;
const hasOneFunction = (report: Report): boolean =>
  report.any_of || (hasOneFile(report) && report.gold_symbols?.length === 1);

const MEASURES: [heading: string, counts: (report: Report) => boolean, passes: (outcome: Outcome) => boolean][] = [
  ['One file: first', hasOneFile, ({ file }) => file === 1],
  ['One file: top 5', hasOneFile, ({ file }) => file <= 5],
  ['All files: top 5', ({ any_of }) => !any_of, ({ file }) => file <= 5],
  ['One function: top 3', hasOneFunction, ({ symbol }) => symbol <= 3],
  ['One function: top 10', hasOneFunction, ({ symbol }) => symbol <= 10],
  [
    'All functions: top 10',
    ({ any_of, gold_symbols }) => !any_of && !!gold_symbols?.length,
    ({ symbol }) => symbol <= 10,
  ],
];

function percent(passed: number, whole: number): string {
  return whole === 0 ? '' : `${((100 * passed) / whole).toFixed(1)} of ${whole}`;
}

function cellsOf(outcomes: Outcome[]): string[] {
  return MEASURES.map(([, counts, passes]) => {
    const counted = outcomes.filter(({ report }) => counts(report));
    return percent(counted.filter(passes).length, counted.length);
  });
}

/** A Markdown table, with a row for each set of tasks and each ranker. */
export function tableOf(byRanker: Record<string, Outcome[]>): string {
  const rows = Object.entries(byRanker).flatMap(([ranker, outcomes]) =>
    [...groupBy(outcomes, ({ report }) => report.set)].map(([set, all]) => ({
      set,
      cells: [set, ranker, ...cellsOf(all)],
    })),
  );
  const headings = ['Tasks', 'Ranker', ...MEASURES.map(([heading]) => heading)];
  const bySet = [...groupBy(rows, ({ set }) => set).values()].flat();
  return [headings, headings.map(() => '---'), ...bySet.map(({ cells }) => cells)]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
