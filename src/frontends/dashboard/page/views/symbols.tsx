// Search, and beside it the chosen symbol's blast radius and source.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { SymbolResult } from '../../../../tools/kit/shapes.ts';
import { useTool } from '../api.ts';
import { whole } from '../format.ts';
import { Answered, Empty, Panel, Scroller } from '../parts/panel.tsx';
import { linkTo, symbolLink } from '../route.ts';
import { BlastRadius } from './blast-radius.tsx';

const TYPING_PAUSE_MS = 150;
const MAX_RESULTS = 50;

export function SymbolsView({ query, symbol }: { query: string; symbol: string | undefined }): JSX.Element {
  return (
    <div class="split">
      <Search query={query} symbol={symbol} />
      {symbol === undefined ? (
        <div class="panel">
          <h1>Symbols</h1>
          <Empty>
            Search by a name, or by what the code does. <kbd>/</kbd> goes to the search box, <kbd>↓</kbd> <kbd>↑</kbd>{' '}
            move through the results, and <kbd>Enter</kbd> opens one.
          </Empty>
        </div>
      ) : (
        <Chosen key={symbol} symbol={symbol} />
      )}
    </div>
  );
}

function Search({ query, symbol }: { query: string; symbol: string | undefined }): JSX.Element {
  const [typed, setTyped] = useState(query);
  const [opensFirst, setOpensFirst] = useState(false);
  const frame = useRef<HTMLElement>(null);
  const asked = useTool<{ results: SymbolResult[]; total: number }>(
    'search',
    query.trim() ? { query, limit: MAX_RESULTS } : undefined,
  );
  useEffect(() => {
    if (symbol === undefined) frame.current?.querySelector('input')?.focus();
  }, []);
  useEffect(
    () => setTyped((now) => (document.activeElement instanceof HTMLInputElement && now !== '' ? now : query)),
    [query],
  );
  useEffect(() => {
    if (typed === query) return;
    const timer = setTimeout(
      () => location.replace(linkTo({ view: 'symbols', query: typed, symbol })),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [typed, symbol]);
  // Enter may come before the results of what was typed.
  const isSettled = typed === query && !asked.isLoading;
  useEffect(() => {
    if (!opensFirst || !isSettled) return;
    setOpensFirst(false);
    frame.current?.querySelector('a')?.click();
  }, [opensFirst, isSettled]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const stops = [...(frame.current?.querySelectorAll<HTMLElement>('input, a') ?? [])];
    const position = stops.indexOf(event.target as HTMLElement);
    setOpensFirst(event.key === 'Enter' && position === 0);
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    stops[position + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  };
  return (
    <search class="panel" ref={frame} onKeyDown={onKeyDown}>
      <input
        type="search"
        aria-label="Search symbols"
        placeholder="Search symbols"
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      {query.trim() !== '' && (
        <Answered asked={asked}>
          {({ results, total }) => (
            <>
              <p class="note" role="status">
                {total === 0
                  ? 'Nothing matches.'
                  : `${results.length < total ? `${results.length} of ` : ''}${whole(total)} found`}
              </p>
              <ul class="results">
                {results.map(({ id, kind, qualified_name, file_path }) => (
                  <li key={id}>
                    {/* The arrow keys reach these, so that Tab need not pass through all of them. */}
                    <a href={symbolLink(id)} tabIndex={-1} aria-current={id === symbol ? 'true' : undefined}>
                      <code>{qualified_name}</code>
                      <span class="note">
                        {kind} · {file_path}
                      </span>
                    </a>
                  </li>
                ))}
              </ul>
            </>
          )}
        </Answered>
      )}
    </search>
  );
}

interface Reading {
  symbol: SymbolResult | null;
  file_path: string;
  start_line: number;
  source: string;
}

function Chosen({ symbol }: { symbol: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const [path, name] = /^(.*?)(?:::(.*?)(?:#\w+)?)?$/s.exec(symbol)?.slice(1) ?? [];
  const isFile = name === undefined || name.startsWith('<');
  const asked = useTool<Reading>('read_code', isFile ? { file: path, start_line: 1 } : { symbol });
  // Following a link in the drawing removes that link, and the focus would go with it.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  return (
    <div class="stack">
      <div class="heading">
        <h1 ref={heading} tabIndex={-1}>
          <code>{isFile ? path : name}</code>
        </h1>
        {!isFile && (
          <span class="note">
            {asked.result?.symbol?.kind} in <a href={symbolLink(path ?? '')}>{path}</a>
          </span>
        )}
      </div>
      <BlastRadius target={symbol} />
      <Panel title="Source">
        <Answered asked={asked}>
          {({ source, start_line, _meta }) =>
            _meta.empty_reason ? (
              <Empty>It is no longer in the project.</Empty>
            ) : (
              <Source text={source} firstLine={start_line} />
            )
          }
        </Answered>
      </Panel>
    </div>
  );
}

function Source({ text, firstLine }: { text: string; firstLine: number }): JSX.Element {
  const lines = text.split(/\r\n?|\n/);
  return (
    <Scroller label="Source text" kind="source">
      <pre class="gutter" aria-hidden="true">
        {lines.map((_, offset) => firstLine + offset).join('\n')}
      </pre>
      <pre>{lines.join('\n')}</pre>
    </Scroller>
  );
}
