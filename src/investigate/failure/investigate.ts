// From the text of a failure to the code that is most likely behind it.
import type { Graph } from '../../graph/graph.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Commit } from '../../workspace/history.ts';
import { findForTask } from '../task-context.ts';
import { Locator } from './locate.ts';
import { raisingSites } from './raising-sites.ts';
import { readLog } from './read-log.ts';
import { frameClues, gather, isAt, type LocatedTrace, messageClues, type Suspect, weigh } from './suspects.ts';

export interface Investigation {
  traces: LocatedTrace[];
  tracesLeftOut: number;
  /** Best first. */
  suspects: Suspect[];
  /** No frame and no message was found in the project, so the suspects only share words with the text. */
  isByWords: boolean;
}

const MAX_WEIGHED = 60;
const WORDS_WEIGHT = 0.3;

/** `editedAmong` gives the keys of the symbols that have uncommitted changes. */
export async function investigate(
  graph: Graph,
  text: string,
  history: readonly Commit[],
  editedAmong: (symbols: IndexedSymbol[]) => Promise<Set<number>>,
): Promise<Investigation> {
  const log = readLog(text);
  const locator = new Locator(graph);
  const traces = log.traces.map((trace) => ({
    ...trace,
    frames: trace.frames.map((frame) => ({ ...frame, location: locator.locate(frame) })),
  }));
  const sites = await raisingSites(graph, log.messages);
  const isShown = traces.some(
    ({ role, frames }) => role !== 'aside' && frames.some(({ location }) => location?.symbol?.isTest === false),
  );
  // Once a frame is seen to raise a message, other code with the same words had no part in it.
  const framed = sites.filter((site) => traces.some(({ frames }) => frames.some((frame) => isAt(frame, site))));
  const raising = sites.filter(
    (site) => framed.includes(site) || !framed.some(({ message }) => message === site.message),
  );
  const clues = [...frameClues(graph, traces, framed), ...messageClues(graph, raising, isShown ? 0.5 : 0.9)];
  const isByWords = clues.length === 0;
  const leads = isByWords ? findForTask(graph, [...log.messages.slice(0, 1), log.text].join('\n'), history).leads : [];
  for (const { symbol, score, reasons } of leads) {
    const share = score / (leads[0]?.score ?? 1);
    clues.push({ symbol, score: WORDS_WEIGHT * share, line: undefined, error: '', reason: reasons.join('; ') });
  }
  const suspects = gather(clues).slice(0, MAX_WEIGHED);
  const edited = suspects.length > 0 ? await editedAmong(suspects.map(({ symbol }) => symbol)) : new Set<number>();
  return { traces, tracesLeftOut: log.leftOut, suspects: weigh(graph, suspects, edited, history), isByWords };
}
