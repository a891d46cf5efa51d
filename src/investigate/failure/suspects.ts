// Turns located frames and raising sites into suspects, each with the reasons for its score.
import type { Graph } from '../../graph/graph.ts';
import { isFileModule } from '../../graph/symbols.ts';
import { compareText, getOrAdd, uniqueBy } from '../../model/collections.ts';
import { isCallableKind } from '../../model/facts.ts';
import type { Frame, Trace } from '../../model/frames.ts';
import { clip, count, quote } from '../../model/text.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Commit } from '../../workspace/history.ts';
import { type Location, runnerOf } from './locate.ts';
import type { RaisingSite } from './raising-sites.ts';

export interface LocatedTrace extends Trace {
  frames: (Frame & { location: Location | undefined })[];
}

export interface Suspect {
  symbol: IndexedSymbol;
  score: number;
  evidence: string[];
  /** The failing line, where it is known. */
  line: number | undefined;
  error: string;
}

/** One reason to suspect a symbol. `score` is for that reason alone. */
export type Clue = Omit<Suspect, 'evidence'> & { reason: string };

const ROLE_WEIGHTS: Record<Trace['role'], number> = { failure: 1, consequence: 0.55, aside: 0.25 };
const TEST_WEIGHT = 0.6;
/** A frame that only carries the message scores as one this many frames out. */
const CARRIER_STEPS = 2;
const UNCOMMITTED_BONUS = 0.45;
const COMMIT_BONUS = 0.12;
const CALLERS_BONUS = 0.08;
const RECENT_COMMITS = 20;
const RECENT_DAYS = 30;
const MAX_CALLERS = 100;
const MAX_CALLEES = 4;
const MAX_REASONS = 4;

function placeReason(depth: number, { frames, role }: LocatedTrace, { by }: Location, printed: Frame): string {
  const innermost = frames.length === 1 ? 'reported here' : 'innermost project frame';
  const place = depth === 0 ? innermost : `${count(depth, 'frame')} out`;
  const of = { failure: '', consequence: ' of a later error', aside: ' in a warning or side trace' }[role];
  const was = printed.line === undefined ? '' : `, not line ${printed.line}`;
  const how = {
    line: '',
    source_map: ', by source map',
    quoted_source: `, by its quoted code${was}`,
    name: `, by name${was}`,
  };
  return `${place}${of}${how[by]}`;
}

/** A test that spells a message out only expects it. */
export function isAt({ location }: LocatedTrace['frames'][number], { file, line }: RaisingSite): boolean {
  return location?.symbol?.file === file && location.line === line && !location.symbol.isTest;
}

/** `raising` are the lines that the failure's messages were made from. */
export function frameClues(graph: Graph, traces: readonly LocatedTrace[], raising: readonly RaisingSite[]): Clue[] {
  const ours = traces.filter(({ frames }) => frames.some(({ location }) => location?.symbol));
  return ours.flatMap((trace, position) => {
    // Later errors often follow from the first.
    const weight = ROLE_WEIGHTS[trace.role] * (0.8 + 0.2 / (1 + position));
    const placed = uniqueBy(
      trace.frames.flatMap(({ location, ...frame }) =>
        location?.symbol ? { frame, location, symbol: location.symbol } : [],
      ),
      ({ symbol }) => symbol.key,
    );
    // The frames inside the one that words the error only build or throw it, as `fail("…")` does.
    const origin = placed.findIndex(({ location, frame }) =>
      raising.some((site) => trace.error.includes(site.message) && isAt({ ...frame, location }, site)),
    );
    const stepsTo = (depth: number): number => (depth < origin ? CARRIER_STEPS : depth - Math.max(0, origin));
    const clues = placed.map(({ frame, location, symbol }, depth) => ({
      symbol,
      line: location.line,
      error: trace.error,
      score: (weight * (symbol.isTest ? TEST_WEIGHT : 1)) / (1 + 0.5 * stepsTo(depth)),
      reason: placeReason(depth, trace, location, frame),
    }));
    return [...clues, ...(clues[0] ? calleeClues(graph, clues[0], weight) : [])];
  });
}

/** What a failed assertion checked has already returned, so it is in no frame. */
function calleeClues({ index }: Graph, { symbol, line, error }: Clue, weight: number): Clue[] {
  if (line === undefined) return [];
  const first = symbol.isTest ? Math.max(symbol.startLine, line - 15) : line;
  const calls = index
    .referencesFrom(symbol.key)
    .flatMap(({ role, to, line: at }) =>
      role === 'call' && to !== undefined && at >= first && at <= line ? { callee: index.symbol(to), at } : [],
    )
    .filter(({ callee }) => !callee.isTest && callee.key !== symbol.key)
    .reverse();
  return uniqueBy(calls, ({ callee }) => callee.key)
    .slice(0, MAX_CALLEES)
    .map(({ callee, at }, position) => ({
      symbol: callee,
      line: undefined,
      error,
      score: (weight * (symbol.isTest ? 0.8 : 0.25) * (isCallableKind(callee.kind) ? 1 : 0.6)) / (1 + 0.3 * position),
      reason: at === line ? 'called on the failing line' : 'called by the test before it failed',
    }));
}

/** `weight` is lower when frames already show where the error came from. */
export function messageClues({ index }: Graph, sites: readonly RaisingSite[], weight: number): Clue[] {
  return sites.flatMap(({ file, line, message: error, strength }) => {
    const symbol = runnerOf(index, file, line);
    if (!symbol) return [];
    const score = weight * strength * (symbol.isTest ? TEST_WEIGHT : 1);
    const own = { symbol, line, error, score, reason: 'has the message' };
    if (isCallableKind(symbol.kind) || isFileModule(symbol)) return own;
    // The message is in a constant or an error type, and is raised where that is used.
    const users = index
      .referencesTo(symbol.key)
      .filter((site) => (site.role === 'read' || site.role === 'call') && !site.file.isTest)
      .slice(0, MAX_CALLEES)
      .map((site) => ({
        ...own,
        symbol: index.symbol(site.from),
        line: site.line,
        reason: `uses ${symbol.name}, which has the message`,
      }));
    return [...users, { ...own, score: score * 0.7 }];
  });
}

/** A symbol's strongest clue counts in full, and the next for a little. Best first. */
export function gather(clues: readonly Clue[]): Suspect[] {
  const suspects = new Map<number, Suspect>();
  for (const { reason, score, ...clue } of clues.toSorted((a, b) => b.score - a.score)) {
    const suspect = getOrAdd(suspects, clue.symbol.key, () => ({ ...clue, score: 0, evidence: [] }));
    suspect.line ??= clue.line;
    if (suspect.evidence.includes(reason) || suspect.evidence.length === MAX_REASONS) continue;
    suspect.score += suspect.evidence.length === 0 ? score : score / 5;
    suspect.evidence.push(reason);
  }
  return [...suspects.values()].sort(byScore);
}

function byScore(a: Suspect, b: Suspect): number {
  return b.score - a.score || compareText(a.symbol.id, b.symbol.id);
}

/** Adds what recent edits and callers say. `edited` holds the keys of symbols with uncommitted changes. */
export function weigh(
  { index }: Graph,
  suspects: readonly Suspect[],
  edited: ReadonlySet<number>,
  history: readonly Commit[],
): Suspect[] {
  // The oldest commit may be the import of everything, or the edge of a shallow clone.
  const recent = history.slice(0, -1).slice(0, RECENT_COMMITS);
  return suspects
    .map((suspect) => {
      const { key, file } = suspect.symbol;
      const bonuses: [bonus: number, reason: string][] = [];
      if (edited.has(key)) bonuses.push([UNCOMMITTED_BONUS, 'has uncommitted changes']);
      const position = recent.findIndex(({ files }) => files.includes(file.path));
      const commit = recent[position];
      const days = commit ? Math.max(0, Math.floor((Date.now() / 1000 - commit.time) / 86_400)) : 0;
      if (commit && days <= RECENT_DAYS) {
        const when = days === 0 ? 'in the last day' : `${count(days, 'day')} ago`;
        bonuses.push([
          COMMIT_BONUS * (1 - position / RECENT_COMMITS),
          `file changed ${when} by ${quote(clip(commit.subject, 50))}`,
        ]);
      }
      const callers = new Set(index.sourcesOf(key, 'call').filter((caller) => caller !== key)).size;
      const share = Math.log1p(Math.min(callers, MAX_CALLERS)) / Math.log1p(MAX_CALLERS);
      if (callers > 0) bonuses.push([CALLERS_BONUS * share, count(callers, 'caller')]);
      return {
        ...suspect,
        score: suspect.score + bonuses.reduce((sum, [bonus]) => sum + bonus, 0),
        evidence: [...suspect.evidence, ...bonuses.map(([, reason]) => reason)],
      };
    })
    .sort(byScore);
}
