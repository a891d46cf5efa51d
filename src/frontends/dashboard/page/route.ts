// What is on screen lives in the address, so that links, Back and reloading all work.
import { useEffect, useState } from 'preact/hooks';

export interface Route {
  view?: string;
  project?: string;
  directory?: string;
  query?: string;
  symbol?: string;
}

function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Keeps the chosen project, and within the symbols view the search. */
export function linkTo(route: Route): string {
  const { project, query } = currentRoute();
  const whole = { project, ...(route.view === 'symbols' && { query }), ...route };
  return `#${new URLSearchParams(Object.entries(whole).filter((entry): entry is [string, string] => Boolean(entry[1])))}`;
}

export function symbolLink(symbol: string): string {
  return linkTo({ view: 'symbols', symbol });
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
