// The benchmark's tables, in Markdown.
import { groupBy, sumOf } from '../../src/model/collections.ts';
import type { Job } from './job.ts';

export const WAYS = ['full', 'core', 'whole', 'careful'] as const;
export type Way = (typeof WAYS)[number];

export interface Cost {
  tokens: number;
  steps: number;
  missing: string[];
}

export interface Outcome {
  job: Job;
  costs: Record<Way, Cost>;
}

const INVESTIGATIONS = ['read', 'understand', 'callers', 'bug', 'trace'];

function total(outcomes: readonly Outcome[], way: Way, what: 'tokens' | 'steps' = 'tokens'): number {
  return sumOf(outcomes, ({ costs }) => costs[way][what]);
}

function table(heading: string[], rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => cell.toLocaleString('en-US')));
  return [heading, heading.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function ratios(outcomes: readonly Outcome[], ours: number): string[] {
  return (['whole', 'careful'] as const).map((way) => (total(outcomes, way) / ours).toFixed(2));
}

function costTable(label: string, groups: [string, readonly Outcome[]][]): string {
  return table(
    [label, 'Sextant', 'Core set', 'Whole files', 'Careful', 'Whole / Sextant', 'Careful / Sextant'],
    groups.map(([name, group]) => [
      name,
      ...WAYS.map((way) => `${total(group, way).toLocaleString('en-US')} (${total(group, way, 'steps')})`),
      ...ratios(group, total(group, 'full')),
    ]),
  );
}

/** `lists` is what each set's tool list and instructions cost. */
export function tablesOf(outcomes: readonly Outcome[], lists: Record<'full' | 'core', number>): string[] {
  const kinds = groupBy(outcomes, ({ job }) => job.kind);
  const investigations = outcomes.filter(({ job }) => INVESTIGATIONS.includes(job.kind));
  const groups: [string, readonly Outcome[]][] = [...kinds, ['investigations', investigations], ['all', outcomes]];
  const charges = (['full', 'core'] as const).flatMap((set) =>
    Object.entries({ never: 0, 'once a session': 1, 'once a job': investigations.length }).map(([when, times]) => {
      const ours = total(investigations, set) + times * lists[set];
      return [`${set}, ${lists[set]} tokens`, when, ours, ...ratios(investigations, ours)];
    }),
  );
  const renames = kinds.get('rename') ?? [];
  const fewerSteps = (way: Way): string =>
    `${(100 - (100 * total(renames, 'full', 'steps')) / total(renames, way, 'steps')).toFixed(0)}%`;
  return [
    'Tokens of calls and results, and steps in brackets:',
    costTable(
      'Job',
      outcomes.map((outcome) => [`${outcome.job.kind}, ${outcome.job.corpus}: ${outcome.job.name}`, [outcome]]),
    ),
    costTable(
      'Kind',
      groups.filter(([, group]) => group.length > 0).map(([name, group]) => [`${name} (${group.length})`, group]),
    ),
    ...(investigations.length > 0
      ? [
          'The investigations, with the tool list and instructions. The targets are 16 and 3:',
          table(['Tool list', 'Charged', 'Sextant', 'Whole / Sextant', 'Careful / Sextant'], charges),
        ]
      : []),
    ...(renames.length > 0
      ? [
          `Renames take ${fewerSteps('whole')} fewer steps than with whole files, and ${fewerSteps('careful')} fewer than the careful agent's. The target is 84%.`,
        ]
      : []),
  ];
}
