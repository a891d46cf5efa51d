// The compact text of the shared shapes. Whatever names a symbol here can be sent back as an argument.
import type { Coverage } from '../../graph/accounting.ts';
import { at, groupBy } from '../../model/collections.ts';
import { baseName, directoryOf } from '../../model/paths.ts';
import { splitKind } from '../../model/symbol-id.ts';
import { clip, count } from '../../model/text.ts';
import type { EntryPointResult, SiteResult, SymbolResult } from './shapes.ts';

export function lineSpan(first: number, last: number): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

/** The qualified name in an id, with whatever tells it from its namesakes. */
export function nameInId(id: string): string {
  const separator = id.indexOf('::');
  return separator < 0 ? '' : splitKind(id.slice(separator + 2)).rest;
}

/** `src/cart.ts::Cart.total#Method 12-20` */
export function symbolHeading({ id, start_line, end_line }: SymbolResult): string {
  return `${id} ${lineSpan(start_line, end_line)}`;
}

/** The heading and the signature. */
export function symbolLine(symbol: SymbolResult): string {
  return `${symbolHeading(symbol)} ${clip(symbol.signature, 140)}`.trimEnd();
}

export function entryPointLine(entry: EntryPointResult): string {
  return `${entry.kind === 'Module' ? entry.file_path : symbolHeading(entry)}: ${entry.reason}`;
}

/** Beyond this a line is data, and would crowd out everything else. */
const SHOWN_LINE_LENGTH = 1_000;

/** Lines under their numbers, with the indentation that they all share kept, since an edit needs it. */
export function numbered(lines: readonly string[], first: number): string[] {
  return lines.map((line, offset) => `${first + offset}\t${clip(line, SHOWN_LINE_LENGTH)}`.trimEnd());
}

/** The heading, summary and numbered source. */
export function symbolBlock(symbol: SymbolResult): string[] {
  const { source, doc, start_line, end_line, source_end_line } = symbol;
  if (!source) return [symbolLine(symbol)];
  const rest = source_end_line === undefined ? [] : [`… lines ${lineSpan(source_end_line + 1, end_line)} not shown`];
  return [
    symbolHeading(symbol),
    ...(doc ? [`doc: ${doc}`] : []),
    ...numbered(source.split(/\r\n?|\n/), start_line),
    ...rest,
  ];
}

/** `callers (40 of 124)`. `note` goes inside the brackets. */
export function sectionHeading(label: string, shown: number, total: number, note = ''): string {
  return `${label} (${shown < total ? `${shown} of ${total}` : total}${note ? `, ${note}` : ''}):`;
}

/** A heading and its lines, or nothing for an empty list. */
export function section(label: string, shown: number, total: number, lines: readonly string[]): string[] {
  return total === 0 ? [] : [sectionHeading(label, shown, total), ...lines];
}

/** Sites under their files, as `line enclosing-symbol: source`. Several on one line share a row, which counts them. */
export function siteLines(sites: readonly SiteResult[]): string[] {
  return [...groupBy(sites, ({ file_path }) => file_path)].flatMap(([path, inFile]) => [
    path,
    ...[...groupBy(inFile, ({ id, line, via }) => `${line} ${id} ${via}`).values()].map((onLine) => {
      const { id, line, text, via } = at(onLine, 0);
      const owner = nameInId(id);
      const place = owner === '' || owner.startsWith('<') ? '' : ` ${owner}`;
      const times = onLine.length > 1 ? ` (x${onLine.length})` : '';
      return ` ${line}${place}${via ? ` [via ${nameInId(via)}]` : ''}${times}: ${text}`;
    }),
  ]);
}

/** Targets under their own files, each with the line that calls it. */
export function calleeLines(sites: readonly SiteResult[]): string[] {
  return [...groupBy(sites, ({ id }) => id.slice(0, id.indexOf('::')))].flatMap(([path, inFile]) => [
    path,
    ...inFile.map(
      ({ id, line, text, origin }) => ` ${nameInId(id)}, from ${origin ? nameInId(origin) : 'line'} ${line}: ${text}`,
    ),
  ]);
}

/** Many paths in few tokens: `src/lib/: a.ts b.ts`. */
export function pathLines(paths: readonly string[]): string[] {
  return [...groupBy(paths, directoryOf)].map(([directory, files]) =>
    files.length === 1 || directory === '' ? files.join(', ') : `${directory}/: ${files.map(baseName).join(', ')}`,
  );
}

export function coverageLine({ complete, unproven, checked_by }: Coverage): string {
  const checkers = `checked by ${checked_by.join(', ')}`;
  return complete
    ? `coverage: complete; ${checkers}`
    : `coverage: INCOMPLETE, ${count(unproven, 'same-named site')} unproven; ${checkers}`;
}

/** Sites under a heading for each depth, with its risk. `all` gives the true totals. */
export function riskSections(
  label: string,
  shown: readonly SiteResult[],
  all: readonly { depth: number }[],
  lines = siteLines,
): string[] {
  const shownAt = groupBy(shown, ({ depth }) => depth);
  return [...groupBy(all, ({ depth }) => depth)].flatMap(([depth, steps]) => {
    const sites = shownAt.get(depth) ?? [];
    return [
      sectionHeading(`depth ${depth} ${label}`, sites.length, steps.length, lines === siteLines ? sites[0]?.risk : ''),
      ...lines(sites),
    ];
  });
}

/** Tests by file and class, as `test/cart.py: CartTest.{test_total, test_empty}`, then the files that are to run whole. */
export function testLines(tests: readonly SymbolResult[]): string[] {
  const whole = new Set(tests.flatMap(({ kind, file_path }) => (kind === 'Module' ? file_path : [])));
  const named = tests.filter(({ file_path }) => !whole.has(file_path));
  const lines = [...groupBy(named, ({ file_path }) => file_path)].map(([path, inFile]) => {
    const byOwner = groupBy(inFile, ({ qualified_name, name }) => qualified_name.slice(0, -name.length));
    const groups = [...byOwner].map(([prefix, group]) => {
      const names = group.map(({ name }) => name).join(', ');
      return prefix !== '' && group.length > 1 ? `${prefix}{${names}}` : `${prefix}${names}`;
    });
    return `${path}: ${groups.join(', ')}`;
  });
  return [...lines, ...pathLines([...whole])];
}
