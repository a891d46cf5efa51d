// Plans the move of a top-level symbol to another file.
import { isFileModule } from '../../graph/symbols.ts';
import { languageOf } from '../../languages/registry.ts';
import { refusal } from '../../model/edit-plan.ts';
import { SextantError } from '../../model/errors.ts';
import type { Stretch, SymbolMove } from '../../model/moving.ts';
import { extensionOf } from '../../model/paths.ts';
import { isParsed } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import type { Workbench } from '../engine/verify.ts';
import { ownLinesOf, spanToCut } from '../symbol-edit.ts';
import { contextFor, draftedView, emptyReport, type MoveReport, moverFor, unsupported, viewOf } from './context.ts';
import { checkLoadOrder } from './load-order.ts';
import { planFileMove } from './move-file.ts';
import { projectPath } from './paths.ts';

export async function planSymbolMove(
  bench: Workbench,
  symbol: IndexedSymbol,
  typed: string,
): Promise<MoveReport & { from?: string; to: string }> {
  const { graph, plan } = bench;
  const { file, name, nameStart, parentKey } = symbol;
  if (isFileModule(symbol)) throw refusal('not_a_symbol', `${file.path} is a file. Use move_file.`);
  const entry = moverFor(file.language);
  if (!entry) throw unsupported(file.path, file.language);
  const mover = await entry.load();
  if (parentKey !== graph.index.moduleOf(file).key && !mover.movesNested)
    throw refusal('not_top_level', `${symbol.qualifiedName} is not at the top level of its file. Move what holds it.`);

  const report = emptyReport();
  const present = contextFor(bench, entry, viewOf(bench), report);
  const declared = present.links.declared(symbol.key);
  const route = mover.routeOf?.(present, declared, projectPath(graph, typed));
  const to = route?.to ?? destinationOf(bench, typed, file.path);
  const target = graph.index.file(to);
  if (to === file.path) throw refusal('no_change', `${name} is already in ${to}.`);
  if (moverFor(target?.language ?? languageOf(to)?.name) !== entry)
    throw refusal('unsupported_language', `${to} is not a file for ${file.language} code.`);
  if (target && !isParsed(target)) throw refusal('not_indexed', `${to} would have to change, but it is not indexed.`);
  if (route?.isWholeFile) {
    const fileMove = await planFileMove(bench, file.path, to);
    return { ...fileMove, claims: [...report.claims, ...fileMove.claims] };
  }
  for (const each of target ? [file, target] : [file]) {
    // Where macros hide the syntax, most large files have some line that does not parse.
    const error = each.errors.find((lines) => !entry.leavesErrors || (each === file && straddles(lines, symbol)));
    if (error) throw refusal('syntax_error', `${each.path} does not parse at line ${error.startLine}. Fix that first.`);
  }

  if (!target) plan.create(to, file.path);
  if (entry.leavesErrors) report.onBreakage = 'report';
  const context = { ...present, after: viewOf(bench, new Map(target ? [] : [[to, '']])) };
  mover.moveSymbol(context, {
    symbol: declared,
    name,
    nameStart,
    from: file.path,
    to,
    isNewFile: !target,
    extentOf: (declarations) => extentOf(graph.index, symbol, declarations),
  });
  mover.review?.(context, draftedView(bench));
  report.manualSteps.push(...checkLoadOrder(bench, mover, [file.path, to]));
  return { ...report, to };
}

function straddles(error: { startLine: number; endLine: number }, { startLine, endLine }: IndexedSymbol): boolean {
  return [startLine, endLine].some((line) => error.startLine <= line && line <= error.endLine);
}

function destinationOf(bench: Workbench, typed: string, source: string): string {
  const path = projectPath(bench.graph, typed);
  if (path === '' || /[\\/]$/.test(typed) || viewOf(bench).hasDirectory(path))
    throw new SextantError('invalid_argument', `\`to\` must name a file, and ${typed} is a folder.`);
  return extensionOf(path) === '' && !bench.graph.index.file(path) ? path + extensionOf(source) : path;
}

function extentOf(index: Snapshot, symbol: IndexedSymbol, { start, end }: Stretch): ReturnType<SymbolMove['extentOf']> {
  const lines = index.lines(symbol.file);
  const first = index
    .symbolsIn(symbol.file)
    .find((each) => !isFileModule(each) && start <= each.start && each.start < end);
  const docStart = Math.min(start, first?.docStart ?? start);
  const own = ownLinesOf(lines, { ...symbol, start, end, docStart });
  return own
    ? { text: { start: docStart, end: lines.endOf(own.last) }, cut: spanToCut(lines, own) }
    : { text: { start: docStart, end }, cut: { start: docStart, end } };
}
