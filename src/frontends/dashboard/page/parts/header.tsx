import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { linkTo } from '../route.ts';

const VIEWS = { overview: 'Overview', map: 'Packages', symbols: 'Symbols' };
const THEME_ITEM = 'sextant-theme';

interface Project {
  name: string;
  root: string;
}

interface HeaderProps {
  view: keyof typeof VIEWS;
  projects: Project[];
  project: Project | undefined;
}

export function Header({ view, projects, project }: HeaderProps): JSX.Element {
  useEffect(() => {
    document.title = [VIEWS[view], project?.name, 'Sextant'].filter(Boolean).join(' · ');
  }, [view, project]);
  useEffect(() => {
    addEventListener('keydown', searchOnSlash);
    return () => removeEventListener('keydown', searchOnSlash);
  }, []);
  return (
    <header>
      <button type="button" class="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to content
      </button>
      <span class="brand">
        <img src="assets/icon.svg" alt="" width="24" height="24" />
        Sextant
      </span>
      {projects.length > 1 ? (
        <select
          aria-label="Project"
          value={project?.root}
          onChange={({ currentTarget }) => location.assign(linkTo({ view, project: currentTarget.value }))}
        >
          {projects.map(({ name, root }) => (
            <option key={root} value={root}>
              {projects.filter((each) => each.name === name).length > 1 ? root : name}
            </option>
          ))}
        </select>
      ) : (
        <span class="project" title={project?.root}>
          {project?.name}
        </span>
      )}
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([name, label]) => (
          <a key={name} href={linkTo({ view: name })} aria-current={name === view ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <ThemeButton />
    </header>
  );
}

function searchOnSlash(event: KeyboardEvent): void {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  const box = document.querySelector<HTMLInputElement>('input[type=search]');
  if (box) box.select();
  else location.assign(linkTo({ view: 'symbols' }));
}

/** The system's theme holds until one is chosen here. */
function ThemeButton(): JSX.Element {
  const [chosen, setChosen] = useState(() => localStorage.getItem(THEME_ITEM));
  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);
  const isDark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const toggle = (): void => {
    const theme = isDark ? 'light' : 'dark';
    localStorage.setItem(THEME_ITEM, theme);
    setChosen(theme);
  };
  return (
    <button type="button" onClick={toggle}>
      {isDark ? 'Light theme' : 'Dark theme'}
    </button>
  );
}
