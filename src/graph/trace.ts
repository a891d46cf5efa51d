// Follows calls outwards from a symbol, a level at a time.
import { at, uniqueBy } from '../model/collections.ts';
import { notice } from '../model/notice.ts';
import type { IndexedReference, IndexedSymbol } from '../store/rows.ts';
import { type Accounting, placeOf } from './accounting.ts';
import type { Graph } from './graph.ts';
import { type Use, usesBy, usesOf } from './references.ts';
import { isFileModule, isInvocable } from './symbols.ts';

export interface Step extends Use {
  depth: number;
  /** The symbol, one level nearer the start, that this site was found from. */
  origin: IndexedSymbol;
}

export interface Trace {
  steps: Step[];
  /** Direct uses that the trace does not follow, such as imports and uses as a value. */
  otherUses: Use[];
  unproven: Step[];
  /** False when the walk was stopped at its size limit. */
  isWhole: boolean;
}

export interface TraceOptions {
  direction: 'inbound' | 'outbound';
  depth: number;
  /** Which uses of a symbol count as edges. By default, `isCallOf`. */
  follows?: (site: IndexedReference, target: IndexedSymbol) => boolean;
  /** Whether a symbol that is reached has its own uses followed. By default, all do. */
  expands?: (symbol: IndexedSymbol) => boolean;
}

/** Symbols expanded beyond the first level. No answer could show more, and the time would be unbounded. */
const MAX_EXPANDED = 2_000;

/** What cannot be called, such as a type or a field, has its users for callers. */
export function isCallOf({ role }: IndexedReference, target: IndexedSymbol): boolean {
  if (isFileModule(target)) return true;
  return isInvocable(target) || target.kind === 'Class' ? role === 'call' : role !== 'import';
}

function isCall({ role }: IndexedReference): boolean {
  return role === 'call';
}

export async function trace(
  graph: Graph,
  accounting: Accounting,
  starts: readonly IndexedSymbol[],
  options: TraceOptions,
): Promise<Trace> {
  const isInbound = options.direction === 'inbound';
  const follows = options.follows ?? (isInbound ? isCallOf : isCall);
  const expands = (symbol: IndexedSymbol): boolean => !isFileModule(symbol) && (options.expands?.(symbol) ?? true);
  const result: Trace = { steps: [], otherUses: [], unproven: [], isWhole: true };
  const seen = new Set(starts.map(({ key }) => key));
  let level = starts;
  for (let depth = 1; depth <= options.depth && level.length > 0; depth++) {
    graph.signal.throwIfAborted();
    const next: IndexedSymbol[] = [];
    const found = await (isInbound ? usesOf : usesBy)(graph, accounting, level);
    for (const [position, { proven, unproven }] of found.entries()) {
      const origin = at(level, position);
      for (const site of unproven) {
        // An unresolved import may bring the symbol in under another name, and so hide any number of callers.
        const mayHideCallers = depth === 1 && (site.role !== 'import' || site.evidence !== 'ambiguous');
        if (mayHideCallers || follows(site, origin)) result.unproven.push({ ...site, depth, origin });
      }
      for (const site of proven) {
        if (!follows(site, origin)) {
          if (depth === 1) result.otherUses.push(site);
          continue;
        }
        result.steps.push({ ...site, depth, origin });
        const key = isInbound ? site.from : site.to;
        if (key === undefined || seen.has(key) || depth === options.depth) continue;
        if (seen.size - starts.length >= MAX_EXPANDED) result.isWhole = false;
        else if (seen.add(key) && expands(graph.index.symbol(key))) next.push(graph.index.symbol(key));
      }
    }
    level = next;
  }
  if (!result.isWhole) {
    graph.warn(
      notice(
        'trace_limit',
        `Stopped widening after ${MAX_EXPANDED} symbols, so deeper levels are partial. Depth 1 is whole.`,
        { limit: MAX_EXPANDED },
      ),
    );
  }
  // One site can lead to several symbols of a level, as a call through an interface does.
  result.steps = uniqueBy(result.steps, (step) => (isInbound ? placeOf(step) : `${placeOf(step)} ${step.to}`));
  const proven = new Set(result.steps.map(placeOf));
  result.unproven = uniqueBy(result.unproven, placeOf).filter((site) => site.depth === 1 || !proven.has(placeOf(site)));
  return result;
}
