// What would feel a change to one symbol: its users, and theirs.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy, uniqueBy } from '../../../../model/collections.ts';
import type { SiteResult, SymbolResult } from '../../../../tools/kit/shapes.ts';
import { useTool } from '../api.ts';
import { counted } from '../format.ts';
import type { Arrow, Box } from '../parts/arrange.ts';
import { Diagram } from '../parts/diagram.tsx';
import { Answered, Empty, Panel, Table } from '../parts/panel.tsx';
import { symbolLink } from '../route.ts';

interface Plan {
  target: SymbolResult | null;
  blast_radius: { callers: SiteResult[]; implementers: SymbolResult[]; unproven: SiteResult[] };
  totals: { direct_callers: number; files: number; test_files: number };
  coverage: { complete: boolean; unproven: number; checked_by: string[] };
}

const DEPTHS = [1, 2, 3];
const RISKS = ['Critical: uses or overrides it', 'High: one step away', 'Medium: two steps away'];
/** The table under the drawing has the rest. */
const BOXES_IN_A_COLUMN = 8;

export function BlastRadius({ target }: { target: string }): JSX.Element {
  const [depth, setDepth] = useState(2);
  const asked = useTool<Plan>('plan_change', { target, depth });
  const chooser = (
    <select aria-label="Depth" value={depth} onChange={({ currentTarget }) => setDepth(Number(currentTarget.value))}>
      {DEPTHS.map((each) => (
        <option key={each} value={each}>
          Depth {each}
        </option>
      ))}
    </select>
  );
  return (
    <Panel title="Blast radius" note={chooser}>
      <Answered asked={asked}>
        {(plan) =>
          plan.target ? (
            <Radius plan={plan} target={plan.target} depth={depth} />
          ) : (
            <Empty>There is no such symbol.</Empty>
          )
        }
      </Answered>
    </Panel>
  );
}

function Radius({ plan, target, depth }: { plan: Plan; target: SymbolResult; depth: number }): JSX.Element {
  const { blast_radius: radius, totals, coverage } = plan;
  const { boxes, arrows, leftOut } = drawingOf(target, radius);
  const checkers = coverage.checked_by.join(', ');
  return (
    <>
      <p class="note">
        {counted(totals.direct_callers, 'direct use')} in {counted(totals.files, 'file')}, reached by{' '}
        {counted(totals.test_files, 'test file')}.{' '}
        {coverage.complete ? (
          `Complete, as checked by ${checkers}.`
        ) : (
          <strong>Incomplete: {counted(coverage.unproven, 'site')} unproven.</strong>
        )}
        {leftOut > 0 && ` The drawing leaves out ${counted(leftOut, 'user')}.`}
      </p>
      <Diagram label="The symbol and its users" direction="RL" boxes={boxes} arrows={arrows} />
      {boxes.length > 1 && (
        <ul class="legend">
          {RISKS.slice(0, depth).map((risk, n) => (
            <li key={risk} class={`depth-${n + 1}`}>
              {risk}
            </li>
          ))}
        </ul>
      )}
      <Sites label="Every use" sites={radius.callers} />
      <Sites label="Unproven sites" sites={radius.unproven} />
    </>
  );
}

function nameOf({ id, file_path }: { id: string; file_path: string }): string {
  const name = id.slice(file_path.length + 2).replace(/#\w+$/, '');
  return name.startsWith('<') ? (file_path.split('/').at(-1) ?? '') : name;
}

function drawingOf(
  target: SymbolResult,
  { callers, implementers }: Plan['blast_radius'],
): { boxes: Box[]; arrows: Arrow[]; leftOut: number } {
  const boxOf = (user: { id: string; file_path: string }, tone: string): Box => ({
    id: user.id,
    label: nameOf(user),
    detail: user.file_path,
    title: nameOf(user),
    href: symbolLink(user.id),
    tone,
  });
  const users = uniqueBy<{ id: string; file_path: string; depth?: number; origin?: string }>(
    [...callers, ...implementers],
    ({ id }) => id,
  ).filter(({ id }) => id !== target.id);
  const [boxes, arrows] = [[boxOf(target, 'target')], [] as Arrow[]];
  for (const [depth, column] of [...groupBy(users, (user) => user.depth ?? 1)].sort(([a], [b]) => a - b)) {
    const drawn = new Set(boxes.map(({ id }) => id));
    // Each box of the column before gets one user before any gets a second.
    const turns = [...groupBy(column, ({ origin }) => origin ?? target.id)]
      .filter(([origin]) => drawn.has(origin))
      .flatMap(([origin, ofOrigin]) => ofOrigin.map((user, turn) => ({ user, origin, turn })))
      .sort((a, b) => a.turn - b.turn);
    for (const { user, origin } of turns.slice(0, BOXES_IN_A_COLUMN)) {
      boxes.push(boxOf(user, `depth-${depth}`));
      arrows.push({ from: user.id, to: origin });
    }
  }
  return { boxes, arrows, leftOut: users.length + 1 - boxes.length };
}

function Sites({ label, sites }: { label: string; sites: SiteResult[] }): JSX.Element | null {
  if (sites.length === 0) return null;
  return (
    <details>
      <summary>
        {label} ({sites.length})
      </summary>
      <Table
        label={label}
        rows={sites}
        columns={[
          { title: 'Risk', cell: ({ risk }) => <span class="note">{risk?.toLowerCase()}</span> },
          {
            title: 'In',
            cell: (site) => (
              <a href={symbolLink(site.id)}>
                <code>{nameOf(site)}</code>
              </a>
            ),
          },
          {
            title: 'At',
            cell: ({ file_path, line }) => (
              <span class="note path">
                {file_path}:{line}
              </span>
            ),
          },
          { title: 'Source', cell: ({ text }) => <code>{text}</code> },
        ]}
      />
    </details>
  );
}
