// One page of a search, in one project or merged from several.
import type { Graph } from '../../graph/graph.ts';
import { type Page, type SearchFilters, searchSymbols, searchText } from '../../graph/search.ts';
import { sumOf } from '../../model/collections.ts';
import { count } from '../../model/text.ts';
import type { WordQuery } from '../../store/word-search.ts';
import type { OpenProject } from '../kit/every-project.ts';
import { excerpt, type SiteResult, type SymbolResult, toSymbolResult } from '../kit/shapes.ts';

export const MODES = ['symbol', 'text', 'regex'] as const;
export type Mode = (typeof MODES)[number];

export type Row = (SymbolResult | SiteResult) & { project?: string };

export interface Found {
  rows: Row[];
  total: number;
  /** How many files hold the lines. Absent for symbols. */
  files?: number;
  /** How loosely the words had to be matched. Absent for lines. */
  match?: WordQuery['match'];
  /** How many projects hold the matches, when several were searched. */
  projects?: number;
}

export type Finder = (mode: Mode, filters: SearchFilters, page: Page) => Promise<Found>;

const MATCHES = { all: '', prefix: ' by the start of a word', any: ' with some of the words; none has all' };

export function summaryOf({ total, files, match = 'all', projects }: Found): string {
  const what =
    files === undefined ? count(total, 'match', 'matches') : `${count(total, 'line')} in ${count(files, 'file')}`;
  return `${what}${projects === undefined ? '' : ` across ${count(projects, 'project')}`}${MATCHES[match]}`;
}

export function finderIn(graph: Graph, query: string): Finder {
  return async (mode, filters, page) => {
    if (mode === 'symbol') {
      const { symbols, total, match } = searchSymbols(graph, query, filters, page);
      return { rows: symbols.map(toSymbolResult), total, match };
    }
    const { matches, total, files } = await searchText(
      graph,
      { pattern: query, isRegex: mode === 'regex' },
      filters,
      page,
    );
    const rows = matches.map(({ file, line, text, symbol }) => ({
      id: symbol?.id ?? file.path,
      name: symbol?.name ?? '',
      file_path: file.path,
      line,
      text: excerpt(text, text.toLowerCase().indexOf(query.toLowerCase()) + 1),
      evidence: 'text',
    }));
    return { rows, total, files };
  };
}

/** Scores from two indexes cannot be compared, so the projects take turns, after every symbol of that very name. */
export function finderAcross(projects: readonly OpenProject[], query: string): Finder {
  const wanted = query.trim().toLowerCase();
  const isNamed = (row: Row): boolean =>
    'qualified_name' in row && [row.name, row.qualified_name].some((name) => name.toLowerCase() === wanted);
  return async (mode, filters, { limit, offset }) => {
    const all: (Found & { project: string })[] = [];
    for (const { name, graph } of projects) {
      const found = await finderIn(graph, query)(mode, filters, { limit: offset + limit, offset: 0 });
      if (found.total > 0) all.push({ ...found, project: name });
    }
    const match = (['all', 'prefix', 'any'] as const).find((each) => all.some((found) => found.match === each));
    const best = all.filter((found) => found.match === match);
    const ranked = best.flatMap(({ rows, project }) => {
      // Only a leading run counts, so that a later page never reorders an earlier one.
      const named = rows.findIndex((row) => !isNamed(row));
      return rows.map((row, turn) => ({ row: { ...row, project }, turn, isLater: named >= 0 && turn >= named }));
    });
    if (mode === 'symbol') ranked.sort((a, b) => Number(a.isLater) - Number(b.isLater) || a.turn - b.turn);
    return {
      rows: ranked.slice(offset, offset + limit).map(({ row }) => row),
      total: sumOf(best, ({ total }) => total),
      files: mode === 'symbol' ? undefined : sumOf(best, ({ files = 0 }) => files),
      match,
      projects: best.length,
    };
  };
}
