import * as z from 'zod/mini';
import type { Graph } from '../graph/graph.ts';
import type { SearchFilters } from '../graph/search.ts';
import { LANGUAGES } from '../languages/registry.ts';
import { groupBy } from '../model/collections.ts';
import { SextantError } from '../model/errors.ts';
import { KINDS } from '../model/facts.ts';
import { CORPORA } from '../model/language.ts';
import { notice } from '../model/notice.ts';
import { quote } from '../model/text.ts';
import { EVERY_PROJECT, withEveryProject } from './kit/every-project.ts';
import { knownLanguage, knownValue } from './kit/filters.ts';
import { choice, integer, required, text, withDefault } from './kit/parameters.ts';
import { type SiteResult, SiteShape, type SymbolResult, SymbolShape } from './kit/shapes.ts';
import { emptyProject } from './kit/targets.ts';
import { siteLines, symbolLine } from './kit/text-forms.ts';
import { type Call, defineTool, type NextStep, NoAnswer } from './kit/tool.ts';
import {
  type Finder,
  type Found,
  finderAcross,
  finderIn,
  MODES,
  type Mode,
  type Row,
  summaryOf,
} from './search/finders.ts';

const MAX_PATTERN_LENGTH = 4_000;

const IN_PROJECT = { project: z.optional(z.string()) };

export const search = defineTool({
  name: 'search',
  description:
    'Find symbols by name or by what they do, ranked. Modes text and regex replace grep, and name the symbol around each hit.',
  details:
    'Symbol mode splits names on case and underscore and stems words. It wants all the words, then words that start so, then any word. In text and regex modes case matters only if the query has a capital, a match lies within one line, and every text file is searched unless `corpus` is given. `project: "*"` searches every indexed project, each brought up to date first, and adds `project` to each result. Symbols of the very name come first, and then the projects take turns.',
  tier: 'lite',
  effect: 'reads',
  isCore: true,
  loadsUpFront: true,
  parameters: {
    query: required(
      text('Words, a name, a string or a pattern.', { aliases: ['q', 'pattern', 'text', 'name', 'symbol'] }),
    ),
    mode: withDefault(
      'symbol',
      choice('What to match.', MODES, {
        synonyms: { symbols: 'symbol', literal: 'text', regexp: 'regex', grep: 'regex' },
      }),
    ),
    corpus: choice('Code (the default for symbols), configuration keys or document sections.', CORPORA),
    kind: text('Only symbols of this kind, such as `Function` or `Class`.', { hint: 'Function, Class, Method…' }),
    language: text('Only files in this language.', { aliases: ['lang'] }),
    path: text('Only this file, folder or pattern. A leading `!` leaves it out.', {
      hint: 'File, folder or glob',
      aliases: ['file', 'file_path', 'glob', 'directory'],
    }),
    limit: withDefault(20, integer('Results on a page.', 1, 1_000, { aliases: ['max_results'] })),
    offset: withDefault(0, integer('Results to skip.', 0, 1_000_000)),
  },
  result: z.object({
    results: z.array(z.union([z.extend(SymbolShape, IN_PROJECT), z.extend(SiteShape, IN_PROJECT)])),
    total: z.number(),
  }),
  async run({ query, mode, corpus, kind, language, path, limit, offset }, call) {
    checkQuery(query, mode);
    const filters = readFilters(call, mode, { corpus, kind, language, path });
    const searchWith = async (find: Finder, graph?: Graph): Promise<Found> => {
      const page = await find(mode, filters, { limit, offset });
      if (page.total > 0) return page;
      throw await explainEmpty(call, find, graph && emptyProject(graph), { query, mode, filters });
    };
    const graph = call.given.project === EVERY_PROJECT ? undefined : await call.graph();
    const found = graph
      ? await searchWith(finderIn(graph, query), graph)
      : await withEveryProject(call, (projects) => searchWith(finderAcross(projects, query)));
    return (fit) => {
      const results = fit.take('results', found.rows);
      const next = offset + results.length;
      const [best] = results;
      fit.offersRest = true;
      const isPastEnd = found.rows.length === 0;
      return {
        payload: { results, total: found.total },
        text: [
          `${summaryOf(found)}${results.length < found.total ? `; showing ${results.length}${offset > 0 ? ` after ${offset}` : ''}` : ''}`,
          ...resultLines(results, mode),
        ],
        emptyReason: isPastEnd ? 'query_too_narrow' : undefined,
        nextSteps: [
          isPastEnd && { tool: 'search', args: { ...call.given, offset: 0 }, why: 'offset is past the last result' },
          best &&
            mode === 'symbol' &&
            offset === 0 && {
              tool: 'read_code',
              args: { ...(best.project && { project: best.project }), symbol: best.id },
              why: 'the best match',
            },
          best && next < found.total && { tool: 'search', args: { ...call.given, offset: next }, why: 'the next page' },
        ],
      };
    };
  },
});

function resultLines(results: readonly Row[], mode: Mode): string[] {
  return [...groupBy(results, ({ project }) => project)].flatMap(([project, rows]) => [
    ...(project === undefined ? [] : [`project ${project}:`]),
    ...(mode === 'symbol' ? (rows as SymbolResult[]).map(symbolLine) : siteLines(rows as SiteResult[])),
  ]);
}

function checkQuery(query: string, mode: Mode): void {
  if (query.trim() === '')
    throw new SextantError('invalid_argument', '`query` is empty. Give a name, some words or a pattern.', {
      argument: 'query',
    });
  if (query.length > MAX_PATTERN_LENGTH) {
    throw new SextantError(
      'limit_exceeded',
      `\`query\` is over ${MAX_PATTERN_LENGTH} characters. For a whole report or log, use context_for_task.`,
      { limit: MAX_PATTERN_LENGTH },
    );
  }
  if (mode !== 'symbol' && /[\r\n\0]/.test(query)) {
    throw new SextantError(
      'invalid_argument',
      'A match lies within one line, so `query` cannot hold a line break or NUL. Search for one of its lines.',
      { argument: 'query' },
    );
  }
}

function readFilters(call: Call, mode: Mode, given: Omit<SearchFilters, 'kind'> & { kind?: string }): SearchFilters {
  const kind = knownValue(call, 'kind', given.kind, KINDS);
  if (kind && mode !== 'symbol')
    call.diagnose(
      notice('unused_argument', 'Ignored `kind`, which applies only in symbol mode.', { argument: 'kind' }),
    );
  const language = knownLanguage(call, given.language);
  const implied =
    kind === 'Setting'
      ? 'config'
      : kind === 'Section'
        ? 'docs'
        : LANGUAGES.find(({ name }) => name === language)?.corpus;
  return { kind: mode === 'symbol' ? kind : undefined, language, path: given.path, corpus: given.corpus ?? implied };
}

/** Finds the filter or mode that is to blame, and offers the call without it. */
async function explainEmpty(
  call: Call,
  find: Finder,
  nothingParsed: NoAnswer | undefined,
  { query, mode, filters }: { query: string; mode: Mode; filters: SearchFilters },
): Promise<NoAnswer> {
  const totalWith = async (changed: SearchFilters, otherMode = mode): Promise<number> =>
    (await find(otherMode, changed, { limit: 1, offset: 0 })).total;
  const step = (changes: Record<string, unknown>, why: string): NextStep => {
    const args = Object.entries({ ...call.given, offset: undefined, ...changes }).filter(
      ([, value]) => value !== undefined,
    );
    return { tool: 'search', args: Object.fromEntries(args), why };
  };
  const active = (['kind', 'language', 'path', 'corpus'] as const).filter(
    (name) => filters[name] !== undefined && name in call.given,
  );
  for (const names of [...active.map((name) => [name]), ...(active.length > 1 ? [active] : [])]) {
    const without = Object.fromEntries(names.map((name) => [name, undefined]));
    const total = await totalWith({
      ...filters,
      corpus: call.given.corpus === undefined ? undefined : filters.corpus,
      ...without,
    });
    const blamed = names.map((name) => `\`${name}\``).join(' and ');
    if (total > 0)
      return new NoAnswer('query_too_narrow', `No match passes ${blamed}; there are ${total} without it.`, [
        step(without, `without ${names.join(' and ')}`),
      ]);
  }
  const steps: NextStep[] = [];
  for (const corpus of mode === 'symbol' ? CORPORA : []) {
    const total = corpus === (filters.corpus ?? 'code') ? 0 : await totalWith({ ...filters, corpus });
    if (total > 0) steps.push(step({ corpus }, `${total} in ${corpus}`));
  }
  const otherMode = mode === 'text' ? 'symbol' : 'text';
  const total = /[\r\n\0]/.test(query) ? 0 : await totalWith({ ...filters, kind: undefined }, otherMode);
  if (total > 0) steps.push(step({ mode: otherMode, kind: undefined }, `${total} in ${otherMode} mode`));
  const nothing = mode === 'symbol' ? nothingParsed : undefined;
  if (nothing) return new NoAnswer(nothing.reason, nothing.message, [...steps, ...nothing.nextSteps]);
  return new NoAnswer(
    'no_results_in_corpus',
    `No ${mode === 'symbol' ? 'symbol' : 'line'} matches ${quote(query)}.`,
    steps,
  );
}
