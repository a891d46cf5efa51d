// The Python tests that reach a view through its route, which they name in a string.
import { Flag } from '../model/facts.ts';
import { escapeRegExp } from '../model/text.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { type Match, matchesIn, testFilesBelow } from './unnamed-users.ts';

const ROUTES_PATH = /(^|\/)(\w*urls(\/\w+)?|routes|routers?)\.py$/;
const ROUTE_START = /\b(?:path|re_path|url|register)\(/;
const ROUTE_PATH = /\bpath\(\s*["']([^"']+)["']/;
const ROUTE_NAME = /name=["']([\w.-]+)["']/;
const ROUTE_DECORATOR = /@[\w.]+\.(?:route|get|post|put|patch|delete|websocket)\(\s*["']([^"']*)["']/g;
const PARAMETER = /<[^>]*>|\{[^}]*\}/;
/** The longest that one route's declaration is taken to be. */
const ROUTE_LENGTH = 400;

const REVERSED_NAME = /\breverse(?:_lazy)?\(\s*["'](?:[\w-]+:)*([\w.-]+)["']/g;
const REQUESTED_PATH = /\.(?:get|post|put|patch|delete|head|websocket_connect)\(\s*f?["']((?:\{[^}]*\})?\/[^"'?#]*)/g;

const requestsByIndex = new WeakMap<Snapshot, { names: Match[]; paths: Match[] }>();

function requestsIn(index: Snapshot): { names: Match[]; paths: Match[] } {
  let requests = requestsByIndex.get(index);
  if (!requests) {
    const tests = testFilesBelow(index, '', 'python');
    requests = { names: matchesIn(index, tests, REVERSED_NAME), paths: matchesIn(index, tests, REQUESTED_PATH) };
    requestsByIndex.set(index, requests);
  }
  return requests;
}

/** A route may be mounted under any prefix, so only the end of a requested path has to fit. */
function testsRequesting(index: Snapshot, route: string): IndexedSymbol[] {
  const pieces = route.replace(/^\/|\/$/g, '').split(PARAMETER);
  const pattern = new RegExp(`/${pieces.map(escapeRegExp).join('.+')}/?$`);
  return requestsIn(index).paths.flatMap(({ symbol, text }) => (pattern.test(text) ? symbol : []));
}

/** For a Flask or FastAPI handler. */
export function testsOfHandler(index: Snapshot, { file, flags, start, nameStart }: IndexedSymbol): IndexedSymbol[] {
  if (file.language !== 'python' || !(flags & Flag.Decorated)) return [];
  const routes = index.lines(file).text.slice(start, nameStart).matchAll(ROUTE_DECORATOR);
  return [...routes].flatMap(([, route = '']) => testsRequesting(index, route));
}

/** For a site that gives a view to a Django route. */
export function testsOfRoute(index: Snapshot, { file, line, role }: IndexedReference): IndexedSymbol[] {
  if (role === 'import' || !ROUTES_PATH.test(file.path)) return [];
  const lines = index.lines(file);
  // A formatter puts the call, the path and the view on a line each.
  const first = [line, line - 1, line - 2].find((each) => each > 0 && ROUTE_START.test(lines.line(each)));
  if (first === undefined) return [];
  const start = lines.startOf(first);
  const [own = '', ...following] = lines.text.slice(start, start + ROUTE_LENGTH).split('\n');
  const end = following.findIndex((text) => ROUTE_START.test(text));
  const route = [own, ...(end < 0 ? following : following.slice(0, end))].join(' ');
  const [name, path] = [ROUTE_NAME.exec(route)?.[1], ROUTE_PATH.exec(route)?.[1]];
  // A router makes `name-list`, `name-detail` and the like from a base name.
  const isNamed = ({ text }: Match): boolean => text === name || text.startsWith(`${name}-`);
  return [
    ...(name === undefined ? [] : requestsIn(index).names.filter(isNamed)).map(({ symbol }) => symbol),
    ...(path === undefined ? [] : testsRequesting(index, path)),
  ];
}
