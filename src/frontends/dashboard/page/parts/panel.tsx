// The frames that every view is made of.
import type { ComponentChildren, JSX } from 'preact';
import type { Asked, Meta } from '../api.ts';

interface PanelProps {
  title: string;
  note?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, note, children }: PanelProps): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        <div class="note">{note}</div>
      </div>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

interface AnsweredProps<Result> {
  asked: Asked<Result>;
  children(result: Result & { _meta: Meta }): ComponentChildren;
}

/** Shows a tool's result once there is one, with its warnings, or else its error. */
export function Answered<Result>({
  asked: { result, error, isLoading },
  children,
}: AnsweredProps<Result>): JSX.Element {
  if (error && !isLoading)
    return (
      <p class="problem" role="alert">
        {error.message}
      </p>
    );
  if (!result)
    return (
      <p class="empty" role="status">
        Loading…
      </p>
    );
  const { warnings = [], binary_drift_warning: drift } = result._meta;
  return (
    <div class="answer" aria-busy={isLoading}>
      {children(result)}
      {[...warnings, ...(drift ? [drift] : [])].map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
    </div>
  );
}

/** What may be wider or taller than its frame. It takes the focus, so that arrow keys can scroll it. */
export function Scroller({
  label,
  kind = '',
  children,
}: {
  label: string;
  kind?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: not every browser lets the keyboard reach a scrolling box.
    <section class={`scroller ${kind}`} tabIndex={0} aria-label={label}>
      {children}
    </section>
  );
}

export interface Column<Row> {
  title: string;
  isNumber?: boolean;
  cell(row: Row): ComponentChildren;
}

export function Table<Row>({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
}): JSX.Element {
  const align = ({ isNumber }: Column<Row>): string | undefined => (isNumber ? 'number' : undefined);
  return (
    <Scroller label={label} kind="table">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" class={align(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={position}>
              {columns.map((column) => (
                <td key={column.title} class={align(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
