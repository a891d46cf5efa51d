// Finds the code that no entry point reaches, and how safe each piece is to delete.
import { Accounting } from '../../graph/accounting.ts';
import { EntryPoints } from '../../graph/entry-points.ts';
import type { Graph } from '../../graph/graph.ts';
import { bySourceOrder, isFileModule } from '../../graph/symbols.ts';
import { append, uniqueBy } from '../../model/collections.ts';
import { Flag } from '../../model/facts.ts';
import { count } from '../../model/text.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { CONFIDENCES, type Confidence, type Doubt, low, medium } from './doubt.ts';
import { Hazards, isInside } from './hazards.ts';
import { Mentions } from './mentions.ts';
import { UseGraph } from './use-graph.ts';

export interface Candidate {
  symbol: IndexedSymbol;
  confidence: Confidence;
  reasons: string[];
  isTestOnly: boolean;
}

export interface Audit {
  /** Surest first. */
  candidates: Candidate[];
  /** Those that the scope leaves out. */
  elsewhere: number;
  /** Entry points other than tests and vendored code. */
  entryPoints: number;
  checkedBy: string[];
}

export const NO_USE = 'No use of it is known.';
export const UNREACHED = 'Used only by unreached code';
export const NEEDED = 'It is needed by';

/** The names with the fewest unproven sites go to the compiler first, until this many sites have. */
const MAX_SETTLED_SITES = 3_000;
const MAX_DOUBTS_SHOWN = 3;

/** What production code keeps in use, and that together with what tests keep. */
interface Reach {
  live: Set<number>;
  used: Set<number>;
}

export async function auditUnused(graph: Graph, isInScope: (symbol: IndexedSymbol) => boolean): Promise<Audit> {
  const entryPoints = await EntryPoints.load(graph);
  const web = new UseGraph(graph, entryPoints);
  const accounting = new Accounting(graph);
  let reach = reachOf(web);
  if (await settleDoubts(graph, web, accounting, suspectsOf(web, reach).filter(isInScope))) reach = reachOf(web);

  const suspects = suspectsOf(web, reach);
  const mentions = new Mentions(graph, entryPoints, suspects, reach.used);
  await mentions.scan();
  const hazards = new Hazards(graph, web, reach.used);
  const doubts = new Map<number, Doubt[]>();
  for (const symbol of suspects) {
    const isTested = reach.used.has(symbol.key);
    const found = [...unprovenUses(accounting, symbol, isTested), ...(mentions.doubts.get(symbol.key) ?? [])];
    const hints = hazards.hints(symbol);
    // For code that tests need, only what hints at another use is news.
    doubts.set(symbol.key, [
      // That a framework calls it says more than that some file has the same word.
      ...hints.filter(isLow),
      ...found.filter(({ confidence }) => !isTested || confidence === 'low'),
      ...hints.filter((hint) => !isLow(hint)),
      ...(isTested ? [] : [...hazards.obstacles(symbol), ...registeredMembers(graph, web, symbol)]),
    ]);
  }
  const hasOwnDoubt = new Set(suspects.filter(({ key }) => doubts.get(key)?.some(isLow)));
  const mayBeLive = spreadDoubts(graph, web, reach, suspects, doubts, isInScope);

  const users = usersAmong(graph, web, suspects);
  const candidates = suspects.filter(isInScope).map((symbol) => {
    const isTested = reach.used.has(symbol.key);
    const isTestOnly = isTested && !mayBeLive.has(symbol.key);
    const finding = findingOf(users.get(symbol.key) ?? [], isTested, isTestOnly, reach);
    return describe(symbol, isTestOnly, finding, doubts.get(symbol.key) ?? []);
  });
  // What is in doubt only through its user comes after every such user, since settling those settles it.
  const rank = ({ symbol, confidence, isTestOnly }: Candidate): number =>
    CONFIDENCES.indexOf(confidence) * 4 +
    2 * Number(confidence === 'low' && !hasOwnDoubt.has(symbol)) +
    Number(isTestOnly);
  return {
    candidates: candidates.sort((a, b) => rank(a) - rank(b) || bySourceOrder(a.symbol, b.symbol)),
    elsewhere: suspects.filter((symbol) => !isInScope(symbol)).length,
    entryPoints: web.entries.filter(
      ({ kind, isAssumed }) => kind !== 'test' && kind !== 'foreign' && (!isAssumed || kind === 'script'),
    ).length,
    checkedBy: accounting.coverage(0).checked_by,
  };
}

/** Every file's top-level code counts as run, since any file can be started or loaded. */
function reachOf(web: UseGraph): Reach {
  const { entryPoints } = web;
  const unlinked = web.symbols.filter((symbol) => isFileModule(symbol) || !entryPoints.rulesFor(symbol.file));
  const roots = [...unlinked, ...web.entries.filter(({ isAssumed }) => !isAssumed).map(({ symbol }) => symbol)];
  const live = new Set<number>();
  web.flood(
    roots.filter(({ isTest }) => !isTest).map(({ key }) => key),
    live,
  );
  const used = new Set(live);
  web.flood(
    roots.map(({ key }) => key),
    used,
  );
  // A name that other projects can import, and that tests exercise, is taken to be meant for them.
  const tested = web.entries.filter(({ kind, symbol }) => kind === 'public_api' && used.has(symbol.key));
  web.flood(
    tested.map(({ symbol }) => symbol.key),
    live,
  );
  return { live, used };
}

/** The outermost symbols that production code does not keep. Members are reported only as part of their owner. */
function suspectsOf(web: UseGraph, { live, used }: Reach): IndexedSymbol[] {
  return web.symbols.filter(({ key, isTest, kind }) => {
    if (live.has(key) || isTest || kind === 'Field' || kind === 'Module') return false;
    const holder = web.holderOf(key);
    return used.has(key) ? live.has(holder) : used.has(holder);
  });
}

function openSitesOf(accounting: Accounting, symbol: IndexedSymbol): IndexedReference[] {
  const isOwn = ({ file, line }: IndexedReference): boolean =>
    file === symbol.file && line > symbol.startLine && line < symbol.endLine;
  return accounting.doubtsAbout(symbol).filter((site) => !isOwn(site));
}

/** Asks the compiler about the sites that may mean a suspect. Returns whether that added an edge. */
async function settleDoubts(
  graph: Graph,
  web: UseGraph,
  accounting: Accounting,
  suspects: IndexedSymbol[],
): Promise<boolean> {
  if (!graph.settler) return false;
  const asked = new Set<IndexedReference>();
  for (const sites of suspects.map((symbol) => openSitesOf(accounting, symbol)).sort((a, b) => a.length - b.length)) {
    if (asked.size + sites.length > MAX_SETTLED_SITES) break;
    for (const site of sites) asked.add(site);
  }
  await accounting.settle([...asked]);
  const edges = [...asked].flatMap(
    (site) => accounting.settlementOf(site)?.targets.map((to) => ({ ...site, to })) ?? [],
  );
  for (const { from, to, role } of edges) web.add(from, to, role);
  return edges.length > 0;
}

/** One more use by a test says nothing new about a symbol that `isTested`. */
function unprovenUses(accounting: Accounting, symbol: IndexedSymbol, isTested: boolean): Doubt[] {
  const open = openSitesOf(accounting, symbol).filter((site) => {
    const settlement = accounting.settlementOf(site);
    return (!settlement || settlement.isPartial) && !(isTested && site.file.isTest);
  });
  const [first] = open;
  return first
    ? [low(`${count(open.length, 'unproven site')} may mean it, as at ${first.file.path}:${first.line}.`)]
    : [];
}

function registeredMembers({ index }: Graph, web: UseGraph, { key, kind }: IndexedSymbol): Doubt[] {
  const members = kind === 'Class' ? (web.members.get(key) ?? []).map((each) => index.symbol(each)) : [];
  const member = members.find(({ flags }) => flags & Flag.Decorated);
  return member ? [medium(`Its member ${member.name} has a decorator or annotation that may register it.`)] : [];
}

/**
 * What may have to stay keeps all that it uses, so that deleting every `high` candidate leaves nothing dangling.
 * Returns what is needed by code that production may use.
 */
function spreadDoubts(
  { index }: Graph,
  web: UseGraph,
  { live, used }: Reach,
  suspects: readonly IndexedSymbol[],
  doubts: Map<number, Doubt[]>,
  isInScope: (symbol: IndexedSymbol) => boolean,
): Set<number> {
  const kept = new Set(live);
  const needed = new Set<number>();
  const keep = (isStart: (symbol: IndexedSymbol) => boolean, doubtFrom: (user: string) => Doubt): void =>
    web.flood(
      suspects.filter(isStart).map(({ key }) => key),
      kept,
      true,
      (key, from) => {
        needed.add(key);
        if (doubts.has(key)) append(doubts, key, doubtFrom(index.symbol(from).qualifiedName));
      },
    );
  const has = ({ key }: IndexedSymbol, wanted: Confidence): boolean =>
    doubts.get(key)?.some(({ confidence }) => confidence === wanted) ?? false;
  const isNeededBy = (user: string): Doubt => low(`${NEEDED} ${user}, which may be in use.`);
  keep((symbol) => has(symbol, 'low') && !used.has(symbol.key), isNeededBy);
  const mayBeLive = new Set(needed);
  keep((symbol) => has(symbol, 'low'), isNeededBy);
  for (const key of used) kept.add(key);
  keep(
    (symbol) => has(symbol, 'medium'),
    (user) => medium(`It can go only with ${user}.`),
  );
  keep(
    (symbol) => !isInScope(symbol),
    (user) => medium(`It can go only with ${user}, which is unused but outside this scope.`),
  );
  return mayBeLive;
}

/** The inbound trace of each suspect. */
function usersAmong({ index }: Graph, web: UseGraph, suspects: readonly IndexedSymbol[]): Map<number, IndexedSymbol[]> {
  const users = new Map(suspects.map(({ key }): [number, IndexedSymbol[]] => [key, []]));
  for (const [from, targets] of web.uses) {
    for (const to of targets)
      if (users.has(to) && !isInside(index.symbol(from), index.symbol(to))) append(users, to, index.symbol(from));
  }
  return users;
}

function isLow({ confidence }: Doubt): boolean {
  return confidence === 'low';
}

function findingOf(users: IndexedSymbol[], isTested: boolean, isTestOnly: boolean, { used }: Reach): string {
  const shown = isTestOnly ? users.filter(({ key }) => used.has(key)) : users;
  const names = [...new Set(shown.map((user) => (isFileModule(user) ? user.file.path : user.qualifiedName)))];
  const listed = `${names.slice(0, 2).join(', ')}${names.length > 2 ? ` and ${names.length - 2} more` : ''}`;
  if (isTestOnly) return `Only tests reach it${listed && `, through ${listed}`}.`;
  if (isTested) return 'Tests reach it.';
  return listed === '' ? NO_USE : `${UNREACHED}: ${listed}.`;
}

function describe(symbol: IndexedSymbol, isTestOnly: boolean, finding: string, doubts: Doubt[]): Candidate {
  const lows = doubts.filter(isLow);
  const confidence = lows.length > 0 ? 'low' : doubts.length > 0 || isTestOnly ? 'medium' : 'high';
  const shown = uniqueBy([...lows, ...doubts], ({ reason }) => reason).slice(0, MAX_DOUBTS_SHOWN);
  return { symbol, confidence, isTestOnly, reasons: [finding, ...shown.map(({ reason }) => reason)] };
}
