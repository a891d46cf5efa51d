// Resolving the symbol or file that a call names, with the same warnings and suggestions in every tool.
import type { Coverage } from '../../graph/accounting.ts';
import { filesCalled, nearPaths } from '../../graph/find-file.ts';
import { findSymbols, nearSymbols } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { languageNamed } from '../../languages/registry.ts';
import { SextantError } from '../../model/errors.ts';
import { notice } from '../../model/notice.ts';
import { describeSkip } from '../../model/skipping.ts';
import { clip, count, quote } from '../../model/text.ts';
import { type IndexedFile, isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { EmptyReason } from './empty-reasons.ts';
import { type Call, type NextStep, NoAnswer } from './tool.ts';

const NAMED_CANDIDATES = 5;

function listOf(names: readonly string[]): string {
  const more = names.length - NAMED_CANDIDATES;
  return `${names.slice(0, NAMED_CANDIDATES).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

export function warnOfOthers(call: Call, typed: string, [chosen, ...others]: readonly string[]): void {
  if (others.length === 0) return;
  const data = { chosen, candidates: [chosen, ...others].slice(0, 20), total: others.length + 1 };
  call.warn(notice('ambiguous_match', `${quote(typed)} also matches ${listOf(others)}.`, data));
}

/** For a reading tool: takes the likeliest match, and warns if there were rivals. */
export function symbolToRead(call: Call, graph: Graph, typed: string, file?: string): IndexedSymbol {
  const { best } = findSymbols(graph, typed, file);
  const [symbol] = best;
  if (!symbol) throw unresolvedSymbol(call, graph, typed, file);
  warnOfOthers(
    call,
    typed,
    best.map(({ id }) => id),
  );
  return symbol;
}

/** For an editing tool: refuses to choose. */
export function symbolToEdit(call: Call, graph: Graph, typed: string, file?: string): IndexedSymbol {
  const { best } = findSymbols(graph, typed, file);
  const [symbol] = best;
  if (!symbol) throw unresolvedSymbol(call, graph, typed, file);
  if (best.length === 1) return symbol;
  const candidates = best.map(({ id }) => id);
  throw new SextantError(
    'refused',
    `${quote(typed)} matches ${count(best.length, 'symbol')}: ${listOf(candidates)}. Name one by its id.`,
    {
      reason: 'ambiguous',
      candidates: candidates.slice(0, 50),
    },
  );
}

export function unresolvedSymbol(call: Call, graph: Graph, typed: string, file?: string): NoAnswer {
  const place = file ?? /^([^:]*[/.][^:]*?)(::|:\d|$)/.exec(typed)?.[1];
  const [named] = place === undefined ? [] : filesCalled(graph, place);
  if (named && !isParsed(named)) return unparsedFile(named);
  const nothing = emptyProject(graph);
  if (nothing) return nothing;
  const isPath = place === typed && typed.includes('/');
  const suggestions = isPath ? nearPaths(graph, typed) : nearSymbols(graph, typed).map(({ id }) => id);
  const message = `No ${isPath ? 'file' : 'symbol'} matches ${quote(typed)}${file === undefined ? '' : ` in ${file}`}.`;
  call.diagnose(
    notice('not_found', suggestions.length > 0 ? `Did you mean ${suggestions.join(' or ')}?` : message, {
      suggestions,
    }),
  );
  const query = clip(typed.replace(/^.*::|#\w+$/g, '').trim(), 200);
  const search: NextStep[] =
    query === ''
      ? []
      : [
          {
            tool: 'search',
            args: { query, ...(suggestions.length === 0 && /^\w+$/.test(query) && { mode: 'text' }) },
            why: 'look for it more widely',
          },
        ];
  const read = suggestions
    .slice(0, 1)
    .map((symbol) => ({ tool: 'read_code', args: { symbol }, why: 'the closest name' }));
  return new NoAnswer('target_not_resolved', message, [...read, ...search]);
}

/** A path, or the end of one. */
export function fileToRead(call: Call, graph: Graph, typed: string): IndexedFile {
  const files = filesCalled(graph, typed);
  const [file] = files;
  if (!file) throw unresolvedFile(call, graph, typed);
  warnOfOthers(
    call,
    typed,
    files.map(({ path }) => path),
  );
  return file;
}

export function unresolvedFile(call: Call, graph: Graph, typed: string): NoAnswer {
  const suggestions = nearPaths(graph, typed);
  if (suggestions.length > 0)
    call.diagnose(notice('not_found', `Did you mean ${suggestions.join(' or ')}?`, { suggestions }));
  const steps = suggestions.slice(0, 1).map((file) => ({ tool: 'read_code', args: { file }, why: 'the closest path' }));
  return new NoAnswer(
    'target_not_resolved',
    `The project has no file ${quote(typed)}, or it is ignored or excluded.`,
    steps,
  );
}

export function unparsedFile({ path, skip }: IndexedFile): NoAnswer {
  if (skip) return new NoAnswer('all_files_blocked', `${path} is not indexed: ${describeSkip(skip)}.`);
  const step = { tool: 'read_code', args: { file: path, start_line: 1 }, why: 'read it by line' };
  return new NoAnswer('unsupported_language', `${path} is in a language that Sextant does not parse.`, [step]);
}

/** Set when the project has no parsed file at all, which explains any empty answer. */
export function emptyProject({ index, workspace }: Graph): NoAnswer | undefined {
  const files = index.files();
  if (files.some(isParsed)) return undefined;
  if (files.some(({ skip }) => !skip)) {
    return new NoAnswer(
      'unsupported_language',
      `No file in ${workspace.root} is in a language that Sextant parses. Text search and line ranges still work.`,
    );
  }
  return new NoAnswer('all_files_blocked', `${workspace.root} has no file to index.`, [
    { tool: 'index', args: {}, why: 'lists what was skipped, and why' },
  ]);
}

/** Why nothing is shown to use a symbol. Only a complete account may call it unreferenced. */
export function whyUnreferenced(symbol: IndexedSymbol | undefined, { complete }: Coverage): EmptyReason {
  if (languageNamed(symbol?.file.language ?? '')?.depth === 'outline') return 'same_file_only';
  return complete ? 'no_references' : 'none_proven';
}
