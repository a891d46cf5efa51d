// The result shapes that tools share, and how index rows become them.
import * as z from 'zod/mini';
import type { EntryPoint } from '../../graph/entry-points.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Use } from '../../graph/references.ts';
import { ENTRY_KINDS } from '../../model/entry-rules.ts';
import { KINDS } from '../../model/facts.ts';
import type { IndexedSymbol } from '../../store/rows.ts';

export const SymbolShape = z.object({
  id: z.string(),
  name: z.string(),
  qualified_name: z.string(),
  kind: z.enum(KINDS),
  language: z.string(),
  file_path: z.string(),
  start_line: z.number(),
  end_line: z.number(),
  signature: z.string(),
  /** The first paragraph of its leading comment. */
  doc: z.optional(z.string()),
  source: z.optional(z.string()),
  /** The last line in `source`, when that stops short of `end_line`. */
  source_end_line: z.optional(z.number()),
});
export type SymbolResult = z.infer<typeof SymbolShape>;

const RISKS = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const;

export const SiteShape = z.object({
  id: z.string(),
  name: z.string(),
  file_path: z.string(),
  line: z.number(),
  text: z.string(),
  evidence: z.string(),
  column: z.optional(z.number()),
  role: z.optional(z.string()),
  /** The interface or base member that the site names, when it reaches the target through that. */
  via: z.optional(z.string()),
  depth: z.optional(z.number()),
  risk: z.optional(z.enum(RISKS)),
  /** In a trace beyond depth 1: the symbol that the site was found from. */
  origin: z.optional(z.string()),
});
export type SiteResult = z.infer<typeof SiteShape>;

export const CoverageShape = z.object({ complete: z.boolean(), unproven: z.number(), checked_by: z.array(z.string()) });

export function toSymbolResult(symbol: IndexedSymbol): SymbolResult {
  return {
    id: symbol.id,
    name: symbol.name,
    qualified_name: symbol.qualifiedName,
    kind: symbol.kind,
    language: symbol.file.language ?? '',
    file_path: symbol.file.path,
    start_line: symbol.startLine,
    end_line: symbol.endLine,
    signature: symbol.signature,
  };
}

export const EntryPointShape = z.extend(SymbolShape, { entry_kind: z.enum(ENTRY_KINDS), reason: z.string() });
export type EntryPointResult = z.infer<typeof EntryPointShape>;

export function toEntryPointResult({ symbol, kind, reason }: EntryPoint): EntryPointResult {
  return { ...toSymbolResult(symbol), entry_kind: kind, reason };
}

const SITE_WIDTH = 160;

/** A line without its indentation. A long one is cut down to the part around `column`. */
export function excerpt(line: string, column = 1): string {
  const trimmed = line.trim();
  if (trimmed.length <= SITE_WIDTH) return trimmed;
  const start = Math.max(0, Math.min(column - 1 - line.search(/\S/) - SITE_WIDTH / 3, trimmed.length - SITE_WIDTH));
  const part = trimmed.slice(start, start + SITE_WIDTH).toWellFormed();
  return `${start > 0 ? '…' : ''}${part}${start + SITE_WIDTH < trimmed.length ? '…' : ''}`;
}

type TracedUse = Use & { depth?: number; origin?: IndexedSymbol };

/** `id` and `name` are the enclosing symbol's. */
export function toSiteResult({ index }: Graph, site: TracedUse): SiteResult {
  const { id, name } = index.symbol(site.from);
  const { file, line, column, role, via, depth, origin } = site;
  return {
    id,
    name,
    file_path: file.path,
    line,
    column,
    text: excerpt(index.lines(file).line(line), column),
    role,
    evidence: via ? routeThrough({ index }, via) : site.evidence,
    ...(via && { via: via.id }),
    ...(depth !== undefined && { depth, risk: RISKS[Math.min(depth, RISKS.length) - 1] }),
    ...(depth !== undefined && depth > 1 && origin && { origin: origin.id }),
  };
}

/** `id` and `name` are the target's. */
export function toCalleeResult(graph: Graph, site: TracedUse): SiteResult {
  const { id, name } = graph.index.symbol(site.to ?? site.from);
  return { ...toSiteResult(graph, site), id, name };
}

function routeThrough({ index }: Pick<Graph, 'index'>, via: IndexedSymbol): string {
  if (via.kind !== 'Method' && via.kind !== 'Field') return 'construction';
  const owner = index.symbol(via.parentKey ?? via.key);
  return owner.kind === 'Class' || owner.kind === 'Struct' ? 'via_base_class' : 'via_interface';
}
