// The packages of one directory and what joins them. Choosing a package looks inside it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Architecture } from '../../../../tools/architecture/result.ts';
import { useTool } from '../api.ts';
import { compact, counted, whole } from '../format.ts';
import { Diagram } from '../parts/diagram.tsx';
import { Answered, Empty, Panel, Table } from '../parts/panel.tsx';
import { linkTo, symbolLink } from '../route.ts';

const MAX_BOXES = 30;
/** With every arrow, a real project's map is a thicket. */
const ARROWS_FROM_EACH = 2;
const MAX_ROWS = 12;

export function MapView({ directory }: { directory: string }): JSX.Element {
  const asked = useTool<Architecture>('architecture', { directory });
  const parts = directory === '.' ? [] : directory.split('/');
  return (
    <>
      <h1>
        <a href={linkTo({ view: 'map' })}>Packages</a>
        {parts.map((part, depth) => (
          <span key={depth}>
            {' / '}
            <a href={linkTo({ view: 'map', directory: parts.slice(0, depth + 1).join('/') })}>{part}</a>
          </span>
        ))}
      </h1>
      <Answered asked={asked}>
        {(result) =>
          result.packages.length === 0 ? (
            <Empty>There is no source code here in a language that Sextant parses.</Empty>
          ) : (
            <>
              <PackageMap {...result} />
              <Lists {...result} />
            </>
          )
        }
      </Answered>
    </>
  );
}

function PackageMap({ directory, packages, dependencies, totals, toolchain }: Architecture): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const shown = packages.slice(0, MAX_BOXES);
  const heaviest = Math.max(...dependencies.map(({ references }) => references));
  const between = dependencies
    .filter(({ from, to }) => [from, to].every((end) => shown.some(({ name }) => name === end)))
    .sort((a, b) => b.references - a.references);
  const main = shown.flatMap(({ name }) => [
    ...between.filter(({ from }) => from === name).slice(0, ARROWS_FROM_EACH),
    ...between.filter(({ to }) => to === name).slice(0, 1),
  ]);
  const arrows = showsAll ? between : [...new Set(main)];
  const isJoined = ({ name }: Architecture['packages'][number]): boolean =>
    between.length === 0 || between.some(({ from, to }) => from === name || to === name);
  const apart = shown.filter((each) => !isJoined(each));
  // The directory's own files have nothing further to map.
  const linkFor = (path: string): string =>
    linkTo(
      path === directory
        ? { view: 'symbols', query: path === '.' ? '' : path.split('/').at(-1) }
        : { view: 'map', directory: path },
    );
  const facts = [
    shown.length < totals.packages
      ? `The largest ${shown.length} of ${totals.packages} packages`
      : counted(totals.packages, 'package'),
    counted(totals.files, 'file'),
    counted(totals.lines, 'line'),
    toolchain,
  ];
  const toggle = (
    <label>
      <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> Every dependency
    </label>
  );
  return (
    <Panel title="Package map" note={toggle}>
      <p class="note">
        {facts.filter(Boolean).join(' · ')}.{' '}
        {arrows.length < between.length && `The main ${arrows.length} of ${between.length} dependencies are drawn.`}
      </p>
      <Diagram
        label="Packages and their dependencies"
        direction="TB"
        boxes={shown.filter(isJoined).map(({ name, path, files, lines }) => ({
          id: name,
          label: name,
          title: path,
          detail: `${counted(files, 'file')} · ${compact(lines)} lines`,
          href: linkFor(path),
        }))}
        arrows={arrows.map(({ from, to, references }) => ({ from, to, weight: Math.sqrt(references / heaviest) }))}
      />
      {apart.length > 0 && (
        <p class="note apart">
          Joined to no other:
          {apart.map(({ name, path }) => (
            <a key={name} href={linkFor(path)}>
              <code>{name}</code>
            </a>
          ))}
        </p>
      )}
    </Panel>
  );
}

function Lists({ most_depended_on, entry_points, cycles, most_changed, totals }: Architecture): JSX.Element {
  const link = (id: string, label: string): JSX.Element => (
    <a href={symbolLink(id)}>
      <code>{label}</code>
    </a>
  );
  return (
    <div class="columns">
      <Panel title="Most depended on">
        {most_depended_on.length === 0 ? (
          <Empty>No file here uses another.</Empty>
        ) : (
          <Table
            label="Symbols"
            rows={most_depended_on.slice(0, MAX_ROWS)}
            columns={[
              { title: 'Symbol', cell: ({ id, qualified_name }) => link(id, qualified_name) },
              { title: 'In', cell: ({ file_path }) => <span class="note path">{file_path}</span> },
              { title: 'Files', isNumber: true, cell: ({ dependent_files }) => whole(dependent_files) },
            ]}
          />
        )}
      </Panel>
      <Panel title="Changed most" note={totals.commits > 0 && `In the last ${counted(totals.commits, 'commit')}`}>
        {most_changed.length === 0 ? (
          <Empty>There is no git history.</Empty>
        ) : (
          <Table
            label="Files"
            rows={most_changed.slice(0, MAX_ROWS)}
            columns={[
              { title: 'File', cell: ({ file_path }) => link(file_path, file_path) },
              { title: 'Commits', isNumber: true, cell: ({ commits }) => whole(commits) },
            ]}
          />
        )}
      </Panel>
      <Panel
        title="Entry points"
        note={totals.entry_points > MAX_ROWS && `${MAX_ROWS} of ${whole(totals.entry_points)}`}
      >
        {entry_points.length === 0 ? (
          <Empty>No program or published file was found.</Empty>
        ) : (
          <Table
            label="Places where execution starts"
            rows={entry_points.slice(0, MAX_ROWS)}
            columns={[
              {
                title: 'Where',
                cell: ({ id, kind, file_path, name }) =>
                  link(id, kind === 'Module' ? file_path : `${file_path} ${name}`),
              },
              { title: 'Why', cell: ({ reason }) => <span class="note path">{reason}</span> },
            ]}
          />
        )}
      </Panel>
      <Panel title="Cycles" note={totals.cycles > MAX_ROWS && `${MAX_ROWS} of ${whole(totals.cycles)}`}>
        {cycles.length === 0 ? (
          <Empty>None among the proven references.</Empty>
        ) : (
          <Table
            label="One way round each cycle"
            rows={cycles.slice(0, MAX_ROWS)}
            columns={[
              { title: 'One way round', cell: ({ path }) => <code>{path.join(' → ')}</code> },
              { title: 'Among', isNumber: true, cell: ({ level, size }) => counted(size, level) },
            ]}
          />
        )}
      </Panel>
    </div>
  );
}
