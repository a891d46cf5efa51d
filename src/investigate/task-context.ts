// Chooses what an agent should see first for a task: the seeds, and what surrounds them in the graph.
import { Accounting, type Coverage, placeOf } from '../graph/accounting.ts';
import type { Graph } from '../graph/graph.ts';
import { Evidence } from '../graph/ranking/evidence.ts';
import { describeCandidates } from '../graph/ranking/features.ts';
import { chooseLeads, type Lead, type Shortlist } from '../graph/ranking/shortlist.ts';
import { readTask } from '../graph/ranking/task-text.ts';
import { WEIGHTS } from '../graph/ranking/weights.ts';
import { isFileModule, isInvocable } from '../graph/symbols.ts';
import { type Step, trace } from '../graph/trace.ts';
import { groupBy, uniqueBy } from '../model/collections.ts';
import type { IndexedSymbol } from '../store/rows.ts';
import type { Commit } from '../workspace/history.ts';

export interface Finding extends Shortlist {
  /** The weight of each stem of the task, for picking the lines that matter. */
  stems: Map<string, number>;
  /** Lines that the task's stack frames point at, by path. */
  frameLines: Map<string, number[]>;
}

export function findForTask({ index }: Graph, task: string, history: readonly Commit[]): Finding {
  const text = readTask(task);
  const evidence = new Evidence(index, text, history);
  return {
    ...chooseLeads(describeCandidates(evidence), text, WEIGHTS),
    stems: new Map(evidence.terms.terms.map(({ stem, rarity, text, title }) => [stem, rarity * (text + title)])),
    frameLines: evidence.direct.frameLines,
  };
}

/** The leads whose source is shown. One that lies inside a function already chosen would only repeat it. */
export function chooseSeeds(leads: readonly Lead[], most: number): Lead[] {
  const seeds: Lead[] = [];
  const holds = (outer: IndexedSymbol, inner: IndexedSymbol): boolean =>
    outer.file === inner.file && isInvocable(outer) && outer.start <= inner.start && inner.end <= outer.end;
  for (const lead of leads) {
    if (seeds.length === most || lead.score < (leads[0]?.score ?? 0) / 50) break;
    if (!seeds.some(({ symbol }) => holds(symbol, lead.symbol))) seeds.push(lead);
  }
  return seeds;
}

export interface Surroundings {
  callers: Step[];
  callees: Step[];
  /** What the seeds use directly: functions, types and constants. */
  neighbors: IndexedSymbol[];
  coverage: Coverage;
}

export async function surroundingsOf(
  graph: Graph,
  seeds: readonly IndexedSymbol[],
  depth: number,
): Promise<Surroundings> {
  const accounting = new Accounting(graph);
  // A whole file's importers and callees would drown those of the functions.
  const starts = seeds.length > 1 ? seeds.filter((seed) => !isFileModule(seed)) : seeds;
  const inbound = await trace(graph, accounting, starts, { direction: 'inbound', depth });
  const outbound = await trace(graph, accounting, starts, { direction: 'outbound', depth });
  const seedKeys = new Set(seeds.map(({ key }) => key));
  const callees = inTurns(uniqueBy(outbound.steps, ({ origin, to }) => `${origin.key} ${to}`));
  const used = [
    ...callees.filter((step) => step.depth === 1),
    ...outbound.otherUses.filter(({ role }) => role !== 'import'),
  ];
  const neighbors = [...new Set(used.flatMap(({ to }) => (to === undefined || seedKeys.has(to) ? [] : to)))]
    .map((key) => graph.index.symbol(key))
    .filter((symbol) => symbol.kind !== 'Field' && !isFileModule(symbol));
  return {
    callers: inTurns(uniqueBy(inbound.steps, ({ origin, from }) => `${origin.key} ${from}`)),
    callees,
    neighbors,
    coverage: accounting.coverage(new Set(inbound.unproven.map(placeOf)).size),
  };
}

/** Nearest first, and one from each seed in turn, so that a much-used seed leaves room for the others. */
function inTurns(steps: Step[]): Step[] {
  const turns = [...groupBy(steps, ({ origin }) => origin.key).values()].flatMap((own) =>
    own.map((step, turn) => ({ step, turn })),
  );
  return turns.sort((a, b) => a.step.depth - b.step.depth || a.turn - b.turn).map(({ step }) => step);
}
