import * as z from 'zod/mini';
import { filesCalled, pathFilter } from '../graph/find-file.ts';
import { uniqueBy } from '../model/collections.ts';
import { isWithin } from '../model/paths.ts';
import { clip, count } from '../model/text.ts';
import type { IndexedFile } from '../store/catalog.ts';
import { choice, FILE_ALIASES, integer, PRECISE, required, symbolName, text, withDefault } from './kit/parameters.ts';
import { CoverageShape, SiteShape, SymbolShape, toSymbolResult } from './kit/shapes.ts';
import { fileToRead, symbolToRead, unresolvedFile, whyUnreferenced } from './kit/targets.ts';
import { coverageLine, pathLines, section, siteLines } from './kit/text-forms.ts';
import { defineTool, NoAnswer } from './kit/tool.ts';
import { diagnostics, outlineOfFile, outlineOfSymbol } from './navigate/file-actions.ts';
import { type Found, Navigator } from './navigate/found.ts';
import * as ofName from './navigate/name-actions.ts';
import { LocationShape, locationLines, toLocationResult, usualContext } from './navigate/show.ts';
import { findSubject, type Naming, type Subject } from './navigate/subject.ts';
import * as ofSymbol from './navigate/symbol-actions.ts';
import { missingArgument } from './runtime/arguments.ts';

const NAME_ACTIONS = [
  'definition',
  'references',
  'implementations',
  'call_hierarchy',
  'type_hierarchy',
  'type_info',
] as const;
const TYPE_INFO_LENGTH = 2_000;

export const navigate = defineTool({
  name: 'navigate',
  description:
    "Go to a name's definition (also in dependencies), references, implementations, hierarchy or type, or get a file's errors. Use it instead of grepping for a name: it needs no position and skips namesakes.",
  details: [
    '`backend` says what answered: `language_server` (a compiler took part), `graph` (the index alone) or `text_search`.',
    'With `file`, a name means what it means in that file. `path:line:column`, or `file` with `line`, names the use of a name at one place.',
    'For `type_hierarchy`, `incoming` is subtypes and `outgoing` is supertypes; by default both are given.',
    '`diagnostics` takes a file, a folder, a symbol or nothing, and gives each location a `severity`, `code` and `message`.',
    'A definition outside the project has an absolute `file_path`.',
  ].join(' '),
  tier: 'standard',
  effect: 'reads',
  isCore: true,
  loadsUpFront: true,
  positionals: ['action', 'symbol'],
  parameters: {
    action: required(
      choice('What to find.', [...NAME_ACTIONS, 'outline', 'diagnostics'], {
        synonyms: {
          declaration: 'definition',
          go_to_definition: 'definition',
          find_references: 'references',
          usages: 'references',
          implementation: 'implementations',
          hover: 'type_info',
          document_symbols: 'outline',
          errors: 'diagnostics',
        },
      }),
    ),
    symbol: symbolName('An id, a bare name, `Class.method`, `path::name`, `path:line` or `path:line:column`.'),
    file: text('The file to outline or check, or the one in which the name is declared or used.', {
      aliases: FILE_ALIASES,
    }),
    direction: choice('For a hierarchy. `call_hierarchy` gives callers by default.', ['incoming', 'outgoing'], {
      synonyms: {
        inbound: 'incoming',
        callers: 'incoming',
        subtypes: 'incoming',
        outbound: 'outgoing',
        callees: 'outgoing',
        supertypes: 'outgoing',
      },
    }),
    precise: PRECISE,
    line: integer('With `file`, the line on which the name is.', 1, 100_000_000, { unlisted: true }),
    column: integer('With `line`, where on it.', 1, 100_000_000, { unlisted: true, aliases: ['character'] }),
    context_lines: integer('Lines to show on each side of a location. By default up to 2, when there are few.', 0, 20, {
      unlisted: true,
    }),
    offset: withDefault(0, integer('Locations to skip, for the next page.', 0, 10_000_000, { unlisted: true })),
  },
  result: z.object({
    symbol: z.nullable(SymbolShape),
    locations: z.array(LocationShape),
    total: z.number(),
    /** The files that hold a location, even those whose rows were cut. */
    files: z.array(z.string()),
    unproven: z.array(SiteShape),
    type_info: z.string(),
    /** One of `language_server`, `graph` and `text_search`. Empty when the name was not found at all. */
    backend: z.string(),
    coverage: CoverageShape,
  }),
  async run({ action, direction, precise, context_lines, offset, ...naming }, call) {
    if (action !== 'diagnostics' && naming.symbol === undefined && naming.file === undefined)
      throw missingArgument('navigate', '`symbol` or `file`');
    const graph = await call.graph({ precise });
    const navigator = new Navigator(call, graph, precise ? call.project().compilers.about(graph) : undefined);
    let subject: Subject | undefined;
    let found: Found;
    if (action === 'outline' || action === 'diagnostics') {
      found = await onFiles(navigator, action, naming);
    } else {
      subject = await findSubject(navigator, naming);
      found = await onSubject(navigator, action, subject, direction);
    }
    const { hits, unproven: doubts = [], backend, coverage } = found;
    const symbol = subject?.symbol ? toSymbolResult(subject.symbol) : null;
    const around = context_lines ?? usualContext(found);
    const allFiles = [...new Set(hits.map(({ path }) => path))];
    const typeLines = found.typeInfo ? clip(found.typeInfo, TYPE_INFO_LENGTH).split('\n') : [];
    return (fit) => {
      const shown = fit.take('locations', hits.slice(offset), { weight: 1 / (1 + 2 * around) });
      const locations = shown.map((hit) => toLocationResult(hit, found, around, fit));
      const files = fit.take('files', allFiles, { weight: 8 });
      const unproven = fit.take('unproven sites', doubts, { weight: 0.25 }).map((hit) => hit.site());
      const type_info = fit.take('lines of type information', typeLines).join('\n');
      const unlisted = offset > 0 ? [] : files.filter((path) => !shown.some((hit) => hit.path === path));
      const next = offset + shown.length;
      const [first] = locations;
      fit.offersRest = fit.cuts.every(({ label }) => label === 'locations');
      return {
        payload: { symbol, locations, total: hits.length, files, unproven, type_info, backend, coverage },
        text: [
          found.summary,
          type_info,
          ...locationLines(locations, found, around),
          unlisted.length > 0 && `also in ${count(allFiles.length - (files.length - unlisted.length), 'more file')}:`,
          ...pathLines(unlisted),
          ...section('unproven', unproven.length, doubts.length, siteLines(unproven)),
          `backend: ${backend}; ${action === 'diagnostics' ? `checked by ${coverage.checked_by.join(', ')}` : coverageLine(coverage)}`,
        ],
        emptyReason:
          hits.length === 0
            ? (found.whenEmpty ?? whyUnreferenced(subject?.symbol, coverage))
            : shown.length === 0 && offset >= hits.length
              ? 'query_too_narrow'
              : undefined,
        shown:
          found.layout === 'declarations'
            ? uniqueBy(shown, ({ path }) => path).flatMap(({ path }) => parsedFile(navigator, path))
            : [],
        nextSteps: [
          shown.length > 0 &&
            next < hits.length && {
              tool: 'navigate',
              args: { ...call.given, offset: next },
              why: 'the next locations',
            },
          found.layout === 'declarations' &&
          first?.id &&
          first.context_start_line + first.context.split('\n').length <= (first.end_line ?? 0)
            ? { tool: 'read_code', args: { symbol: first.id }, why: 'all of its source' }
            : undefined,
          !precise &&
            !coverage.complete && { tool: 'navigate', args: { ...call.given, precise: true }, why: 'ask the compiler' },
        ],
      };
    };
  },
});

function parsedFile({ graph }: Navigator, path: string): IndexedFile[] {
  const file = graph.index.file(path);
  return file?.content === undefined ? [] : [file];
}

function onSubject(
  navigator: Navigator,
  action: (typeof NAME_ACTIONS)[number],
  subject: Subject,
  direction: ofSymbol.Direction,
): Found | Promise<Found> {
  const { symbol } = subject;
  switch (action) {
    case 'definition':
      return symbol ? ofSymbol.definition(navigator, symbol) : ofName.definition(navigator, subject);
    case 'references':
      return symbol ? ofSymbol.references(navigator, symbol) : ofName.references(navigator, subject);
    case 'implementations':
      return symbol ? ofSymbol.implementations(navigator, symbol) : ofName.implementations(navigator, subject);
    case 'type_info':
      return symbol ? ofSymbol.typeInfo(navigator, symbol) : ofName.typeInfo(navigator, subject);
    case 'type_hierarchy':
      return symbol ? ofSymbol.typeHierarchy(navigator, symbol, direction) : ofName.implementations(navigator, subject);
    case 'call_hierarchy':
      if (direction !== 'outgoing')
        return symbol ? ofSymbol.references(navigator, symbol, true) : ofName.references(navigator, subject);
      if (symbol) return ofSymbol.callees(navigator, symbol);
      throw new NoAnswer(
        'unsupported_language',
        `The code of ${subject.name} is not parsed, so what it calls is not known.`,
        [{ tool: 'navigate', args: { ...navigator.call.given, action: 'definition' }, why: 'read it' }],
      );
  }
}

function onFiles(
  navigator: Navigator,
  action: 'outline' | 'diagnostics',
  { symbol, file }: Naming,
): Found | Promise<Found> {
  const { call, graph, inquiry } = navigator;
  const isPlace = (typed: string): boolean => {
    if (typed.includes('::') || typed.length > 1_000) return false;
    const folder = graph.workspace.confine(typed);
    const isFolder = action === 'diagnostics' && graph.index.files().some(({ path }) => isWithin(path, folder));
    return isFolder || filesCalled(graph, typed).length > 0;
  };
  const place = symbol === undefined ? (file ?? '.') : isPlace(symbol) ? symbol : undefined;
  if (place === undefined) {
    const target = symbolToRead(call, graph, symbol ?? '', file);
    return action === 'outline' ? outlineOfSymbol(navigator, target) : diagnostics(navigator, [target.file], target);
  }
  if (action === 'outline') return outlineOfFile(navigator, fileToRead(call, graph, place));
  if (filesCalled(graph, place).length > 0) return diagnostics(navigator, [fileToRead(call, graph, place)]);
  const isInside = pathFilter(graph, place);
  const files = graph.index
    .files()
    .filter(({ path, skip, corpus }) => !skip && isInside(path) && (corpus === 'code' || inquiry?.handles(path)));
  if (files.length === 0) throw unresolvedFile(call, graph, place);
  return diagnostics(navigator, files);
}
