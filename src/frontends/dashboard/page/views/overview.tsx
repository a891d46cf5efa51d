// What Sextant saved, and how well it knows the project.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Finding } from '../../../../model/finding.ts';
import type { LanguageHealth } from '../../../../tools/health/languages.ts';
import type { Stats } from '../../../../tools/stats.ts';
import { useTool } from '../api.ts';
import { compact, whole } from '../format.ts';
import { DayChart } from '../parts/day-chart.tsx';
import { Answered, Empty, Panel, Table } from '../parts/panel.tsx';

const PERIODS = [7, 30, 90];

export function OverviewView(): JSX.Element {
  const [days, setDays] = useState(30);
  const stats = useTool<Stats>('stats', { days });
  const health = useTool<{ languages: LanguageHealth[]; findings: Finding[] }>('health', {});
  return (
    <>
      <div class="heading">
        <h1>Overview</h1>
        <select aria-label="Period" value={days} onChange={({ currentTarget }) => setDays(Number(currentTarget.value))}>
          {PERIODS.map((period) => (
            <option key={period} value={period}>
              Last {period} days
            </option>
          ))}
        </select>
      </div>
      <Answered asked={stats}>{(result) => <Usage stats={result} />}</Answered>
      <div class="columns">
        <Panel title="Index health" note="Proven: bound or ruled out without a compiler">
          <Answered asked={health}>{(result) => <Health {...result} />}</Answered>
        </Panel>
        <Panel title="Calls by tool">{stats.result && <Tools tools={stats.result.by_tool} />}</Panel>
      </div>
    </>
  );
}

function Usage({ stats: { days, totals, by_day, hook_by_day } }: { stats: Stats }): JSX.Element {
  const byHook = hook_by_day.reduce((sum, { net_tokens_saved }) => sum + net_tokens_saved, 0);
  const tiles = [
    ['Calls', whole(totals.calls), `${whole(totals.errors)} with an error`],
    ['Tokens saved', compact(totals.tokens_saved), 'against reading whole files'],
    ['Tokens used', compact(totals.tokens_used), 'in all answers'],
    ['Saved by the hook', compact(byHook), 'estimated, in all projects'],
    ['Median latency', `${whole(totals.latency_ms.p50)} ms`, `95% within ${whole(totals.latency_ms.p95)} ms`],
  ];
  return (
    <>
      <dl class="tiles">
        {tiles.map(([name, figure, note]) => (
          <div key={name} class="panel">
            <dt>{name}</dt>
            <dd class="figure">{figure}</dd>
            <dd class="note">{note}</dd>
          </div>
        ))}
      </dl>
      <div class="columns">
        <Panel title="Tokens">
          {by_day.length === 0 ? (
            <Empty>
              No agent has called Sextant about this project in these days. <code>sextant init</code> sets one up.
            </Empty>
          ) : (
            <DayChart
              label="Tokens by day"
              days={days}
              rows={by_day}
              series={[
                { label: 'Saved', amountOf: (row) => row.tokens_saved },
                { label: 'Used', amountOf: (row) => row.tokens_used },
              ]}
            />
          )}
        </Panel>
        <Panel title="Hook results" note="All projects">
          {hook_by_day.length === 0 ? (
            <Empty>
              The hook has not run in these days. <code>sextant init --hooks</code> installs it.
            </Empty>
          ) : (
            <DayChart
              label="Hook results by day"
              days={days}
              rows={hook_by_day}
              series={[
                { label: 'Advised', amountOf: (row) => row.advised },
                { label: 'Substituted', amountOf: (row) => row.substituted },
                { label: 'Overridden', amountOf: (row) => row.overridden },
              ]}
            />
          )}
        </Panel>
      </div>
    </>
  );
}

function Health({ languages, findings }: { languages: LanguageHealth[]; findings: Finding[] }): JSX.Element {
  return (
    <>
      <Table
        label="Languages"
        rows={languages}
        columns={[
          { title: 'Language', cell: ({ language }) => language },
          { title: 'Depth', cell: ({ depth }) => <span class="note">{depth}</span> },
          { title: 'Files', isNumber: true, cell: ({ files }) => whole(files) },
          { title: 'Parse errors', isNumber: true, cell: ({ parse_errors }) => parse_errors || '' },
          {
            title: 'Proven',
            isNumber: true,
            cell: ({ proven_pct: share }) =>
              share !== null && (
                <>
                  {share}% <progress max={100} value={share} aria-hidden="true" />
                </>
              ),
          },
          {
            title: 'Compiler',
            cell: ({ language_server: server }) =>
              server && (
                <span class={server.status === 'found' ? '' : 'note'}>
                  {server.name}
                  {server.status !== 'found' && ` (${server.status})`}
                </span>
              ),
          },
        ]}
      />
      {findings
        .filter(({ severity }) => severity === 'warning' || severity === 'error')
        .map(({ subject, message, fix }) => (
          <p key={subject + message} class="warning">
            <strong>{subject}:</strong> {message} {fix}
          </p>
        ))}
    </>
  );
}

function Tools({ tools }: { tools: Stats['by_tool'] }): JSX.Element {
  if (tools.length === 0) return <Empty>No calls yet. The dashboard's own are not counted.</Empty>;
  return (
    <Table
      label="Tools"
      rows={tools}
      columns={[
        { title: 'Tool', cell: ({ tool }) => <code>{tool}</code> },
        { title: 'Calls', isNumber: true, cell: ({ calls }) => whole(calls) },
        { title: 'Used', isNumber: true, cell: ({ tokens_used }) => compact(tokens_used) },
        { title: 'Saved', isNumber: true, cell: ({ tokens_saved }) => compact(tokens_saved) },
        { title: 'Median', isNumber: true, cell: ({ latency_ms }) => `${whole(latency_ms.p50)} ms` },
        { title: '95%', isNumber: true, cell: ({ latency_ms }) => `${whole(latency_ms.p95)} ms` },
      ]}
    />
  );
}
