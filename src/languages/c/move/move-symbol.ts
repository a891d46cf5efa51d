// Moves a definition, and lists the includes and build files that are left to update.
import { uniqueBy } from '../../../model/collections.ts';
import type { Piece } from '../../../model/edit-plan.ts';
import { Flag } from '../../../model/facts.ts';
import type { MoveContext, Stretch, SymbolMove } from '../../../model/moving.ts';
import { baseName, extensionOf } from '../../../model/paths.ts';
import { wholeWord } from '../../../model/text.ts';
import { copyOf, holds } from '../../moving/file-editor.ts';
import { LineEditor, licenceOf } from '../../moving/line-editor.ts';
import { isSource } from '../rules/visibility.ts';
import { Own } from '../terms.ts';
import { listingsIn, names, placeOf, takes } from './build-files.ts';
import { cargoOf, isConstant, isLinkable } from './definitions.ts';
import { IncludeGraph } from './include-graph.ts';
import { includesNeeded, type NeededInclude, type Passage, reportUsers, strandedUses } from './needs.ts';
import { landingIn, type Wrapped, wrap } from './placement.ts';
import { ANONYMOUS, Unit } from './unit.ts';

const USING = /^[ \t]*(using\s+namespace\s[^;]+|using\s+[\w:]*::(\w+)|namespace\s+(\w+)\s*=[^;]+);/gm;

export function moveSymbol(context: MoveContext, move: SymbolMove): void {
  const { from, to } = move;
  const [source, target] = [new Unit(from, context.textOf(from)), new Unit(to, context.textOf(to))];
  const [giver, taker] = [new LineEditor(context.plan, from), new LineEditor(context.plan, to)];
  const cargo = cargoOf(context, move, source);
  const passage: Passage = { context, move, source, cargo, graph: new IncludeGraph(context) };
  const stranded = strandedUses(passage);
  const isShared = settleLinkage(passage, giver);
  const items = cargo.extents.map((extent) => ({
    wrappers: source.wrappersAt(extent.start).filter(({ key }) => !(isShared && key === ANONYMOUS)),
    pieces: copyOf(from, giver.withTrailer(extent), giver.replaced),
  }));
  for (const extent of cargo.extents) giver.remove(giver.withTrailer(extent));

  const firstUse = stranded.find(({ path }) => path === to)?.start;
  const { offset, depth } = landingIn(target, items, context.links.declaredIn(to), firstUse);
  const includes = uniqueBy(includesNeeded(passage, offset ?? target.text.length), ({ spelling }) => spelling);
  const usings = usingsOf(passage).filter(({ pieces: [line] }) => !target.text.includes(String(line)));
  if (target.text.trim() === '') {
    context.plan.replace(to, 0, target.text.length, ...newFile(passage, includes, [...usings, ...items]));
  } else {
    reportIncludes(passage, includes);
    for (const { pieces } of usings)
      context.leave(`Add \`${pieces[0]}\` to ${to}, or qualify the names that rely on it.`);
    const code = wrap(items, depth, '\n\n');
    const isSpaced = offset === undefined || target.lines.line(target.lines.lineAt(offset) - 1).trim() === '';
    if (offset === undefined) taker.append(...code);
    else taker.insert(offset, isSpaced ? '' : '\n', ...code, '\n\n');
  }
  reportUsers(passage, stranded);
  reportBuild(passage);
  giver.flush();
  taker.flush();
}

function reportIncludes({ context, move: { to } }: Passage, includes: readonly NeededInclude[]): void {
  const guesses = includes.filter(({ isGuess }) => isGuess);
  for (const { spelling, name, isGuess } of includes)
    if (!isGuess) context.leave(`Add #include ${spelling} to ${to}, for \`${name}\`.`);
  const choices = guesses.map(({ spelling }) => spelling).join(', ');
  if (guesses[0])
    context.leave(
      `If ${to} lacks \`${guesses[0].name}\`, which is from outside the project, #include its header. The old file has ${choices}.`,
    );
}

/** Returns whether a definition that was private to its file now has to be linked from another. */
function settleLinkage({ context, move, source, cargo }: Passage, giver: LineEditor): boolean {
  const { symbol, name, from, to } = move;
  const isInternal = (symbol.flags & Own.Internal) !== 0;
  const prototypes = cargo.uses.filter(({ role, path }) => role === 'declares' && path === from);
  const isUsed = cargo.uses.some(({ role, path }) => role !== 'declares' && path !== to);
  const isShared = isInternal && isUsed && isSource(to) && isLinkable(symbol);
  const declared = context.links.declaredIn(from);
  const forwards = declared.filter(({ nameStart }) => prototypes.some(({ start }) => start === nameStart));
  if (isShared) {
    for (const each of [...cargo.symbols.filter((one) => one.name === name), ...forwards])
      for (const { text, start, end } of source.tokensIn({ start: each.start, end: each.nameStart }))
        if (text === 'static' || text === 'inline') giver.replace({ start, end: end + spaceAfter(source, end) }, '');
    context.note(`It now has external linkage, since ${from} still uses it.`);
  } else if (isInternal && isSource(from) && !isUsed) {
    for (const { start, end, docStart } of forwards) giver.remove({ start: docStart ?? start, end });
  }
  const isDefinedOnce = isLinkable(symbol) && !isInternal && !(source.isCpp && isConstant(symbol));
  if (!isSource(to) && isSource(from) && isDefinedOnce)
    context.leave(
      `Make \`${name}\` ${source.isCpp ? 'inline' : 'static inline'} in ${to}, or each file that includes it will define it again.`,
    );
  if (!isSource(to) && isSource(from) && isInternal && symbol.kind === 'Variable' && !isConstant(symbol))
    context.leave(
      `Each file that includes ${to} gets its own \`${name}\`. Declare it extern there if they should share one.`,
    );
  if (
    isSource(from) &&
    isSource(to) &&
    (extensionOf(from) === '.c') !== (extensionOf(to) === '.c') &&
    !(symbol.flags & Flag.Static && !isShared)
  )
    context.leave(`\`${name}\` changes between C and C++. Declare it extern "C" so that both find it.`);
  return isShared;
}

function spaceAfter({ text }: Unit, offset: number): number {
  return /^\s*/.exec(text.slice(offset, offset + 80))?.[0].length ?? 0;
}

/** The `using` lines and namespace aliases that are in force for the moved code. */
function usingsOf({ source, cargo, context }: Passage): Wrapped[] {
  const code = cargo.extents.map(({ start, end }) => source.text.slice(start, end)).join('\n');
  const last = cargo.extents.at(-1)?.start ?? 0;
  const bodies = context.links.declaredIn(source.path);
  return [...source.text.slice(0, last).matchAll(USING)].flatMap(({ 0: line, 2: member, 3: alias, index }) => {
    const start = index + line.search(/\S/);
    const name = member ?? alias;
    const isCode =
      source.tokensIn({ start, end: start + 1 }).length > 0 &&
      !bodies.some((each) => holds(each, start) && each.name !== name);
    return isCode && (name === undefined || wholeWord(name).test(code))
      ? { wrappers: source.wrappersAt(start), pieces: [line.trim()] }
      : [];
  });
}

/** A new file has no includes of its own to respect, so it is given those that it needs. */
function newFile(
  { source, move, context }: Passage,
  includes: readonly NeededInclude[],
  items: readonly Wrapped[],
): Piece[] {
  const conditionsAt = ({ start }: Stretch): Wrapped['wrappers'] =>
    source.wrappersAt(start).filter(({ closing }) => closing === '#endif');
  const macros = isSource(move.to)
    ? source.featureMacros.map((each) => ({ at: each, line: source.text.slice(each.start, each.end) }))
    : [];
  const lines = [...macros, ...includes.map(({ model, spelling }) => ({ at: model, line: `#include ${spelling}` }))]
    .sort((a, b) => (a.at?.start ?? source.text.length) - (b.at?.start ?? source.text.length))
    .map(({ at, line }) => ({ wrappers: at ? conditionsAt(at) : [], pieces: [line] }));
  if (includes.length > 0) context.note(`${move.to} includes ${includes.map(({ spelling }) => spelling).join(', ')}.`);
  const guard = baseName(move.to).toUpperCase().replace(/\W/g, '_').replace(/^\d/, 'H_$&');
  const usesPragma = /^\s*#\s*pragma\s+once/m.test(source.text);
  const [opening, closing] = isSource(move.to)
    ? ['', '']
    : usesPragma
      ? ['#pragma once\n\n', '']
      : [`#ifndef ${guard}\n#define ${guard}\n\n`, '\n#endif\n'];
  const head = lines.length > 0 ? [...wrap(lines, 0, '\n'), '\n\n'] : [];
  return [licenceOf(source.text), opening, ...head, ...wrap(items, 0, '\n\n'), '\n', closing];
}

function reportBuild({ context, move }: Passage): void {
  const { from, to, name, isNewFile } = move;
  const listings = listingsIn(context);
  const lists = (path: string): typeof listings =>
    listings.filter((each) => names(context, each, path) || takes(each, path));
  // A definition that leaves a header has to be linked wherever the header's own source file is.
  const partner =
    isSource(to) && !isSource(from)
      ? context.files.find((path) => isSource(path) && stemOf(path) === stemOf(from))
      : undefined;
  const model = partner ?? from;
  const needsListing = isSource(to) ? isSource(model) : isNewFile && !isSource(from);
  const there = new Set(lists(to).map(({ statement }) => statement));
  const lacking = needsListing
    ? uniqueBy(lists(model), ({ statement }) => statement).filter(({ statement }) => !there.has(statement))
    : [];
  for (const each of lacking)
    context.leave(
      `${placeOf(each)} lists ${model}. ${isNewFile ? `Add ${to} there.` : `What it builds now needs ${to} too, for \`${name}\`.`}`,
    );
  if (isNewFile && isSource(to) && lacking.length === 0 && there.size === 0)
    context.leave(`Add ${to} to the build. No build file was found that lists ${from}.`);
}

function stemOf(path: string): string {
  return baseName(path).replace(/\.\w+$/, '');
}
