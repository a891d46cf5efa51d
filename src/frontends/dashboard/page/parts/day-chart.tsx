// Bars for each of the last days. The same figures are in a table, for the keyboard and for screen readers.
import type { JSX } from 'preact';
import { compact, whole } from '../format.ts';
import { Table } from './panel.tsx';

interface Series<Row> {
  label: string;
  amountOf(row: Row): number;
}

interface DayChartProps<Row> {
  label: string;
  days: number;
  rows: readonly Row[];
  series: Series<Row>[];
}

const FRAME = { width: 620, height: 210, left: 44, top: 10, bottom: 24 };
const DAY_MS = 24 * 3600 * 1000;
const DATE = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export function DayChart<Row extends { day: string }>({ label, days, rows, series }: DayChartProps<Row>): JSX.Element {
  const dates = Array.from({ length: days }, (_, n) => new Date(Date.now() - (days - 1 - n) * DAY_MS));
  const ticks = ticksFor(rows.flatMap((row) => series.map(({ amountOf }) => amountOf(row))));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const y = (amount: number): number =>
    FRAME.top + ((high - amount) / (high - low)) * (FRAME.height - FRAME.top - FRAME.bottom);
  const slot = (FRAME.width - FRAME.left) / days;
  const bar = (slot * 0.78) / series.length;
  const labelEvery = Math.ceil(days / 7);
  return (
    <>
      <svg class="chart" viewBox={`0 0 ${FRAME.width} ${FRAME.height}`} role="img" aria-label={label}>
        {ticks.map((tick) => (
          <g key={tick}>
            <line x1={FRAME.left} x2={FRAME.width} y1={y(tick)} y2={y(tick)} class={tick === 0 ? 'axis' : undefined} />
            <text x={FRAME.left - 8} y={y(tick) + 4} text-anchor="end">
              {compact(tick)}
            </text>
          </g>
        ))}
        {dates.map((date, position) => {
          const row = rows.find(({ day }) => date.toISOString().startsWith(day));
          const left = FRAME.left + position * slot;
          const amounts = row ? series.map(({ amountOf }) => amountOf(row)) : [];
          const isLast = position === days - 1;
          return (
            <g key={position}>
              <title>
                {[DATE.format(date), ...amounts.map((amount, n) => `${series[n]?.label}: ${whole(amount)}`)].join('\n')}
              </title>
              {amounts.map((amount, n) => (
                <rect
                  key={n}
                  class={`series-${n}`}
                  x={left + slot * 0.11 + n * bar}
                  width={bar}
                  y={y(Math.max(0, amount))}
                  height={Math.abs(y(amount) - y(0))}
                  rx={1}
                />
              ))}
              {(days - 1 - position) % labelEvery === 0 && (
                <text
                  x={left + (isLast ? slot : slot / 2)}
                  y={FRAME.height - 6}
                  text-anchor={isLast ? 'end' : 'middle'}
                >
                  {DATE.format(date)}
                </text>
              )}
            </g>
          );
        })}
      </svg>
      <ul class="legend">
        {series.map((each, n) => (
          <li key={each.label} class={`series-${n}`}>
            {each.label}
          </li>
        ))}
      </ul>
      <details>
        <summary>Show as a table</summary>
        <Table
          label={`${label}, as a table`}
          rows={rows}
          columns={[
            { title: 'Day', cell: ({ day }) => day },
            ...series.map((each) => ({
              title: each.label,
              isNumber: true,
              cell: (row: Row) => whole(each.amountOf(row)),
            })),
          ]}
        />
      </details>
    </>
  );
}

/** About four round numbers that span the amounts and zero. */
function ticksFor(amounts: readonly number[]): number[] {
  const [least, most] = [Math.min(0, ...amounts), Math.max(1, ...amounts)];
  const rough = Math.max(1, (most - least) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, n) => (first + n) * step);
}
