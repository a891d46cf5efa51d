// What moved code needs from its new file, and what its users need in order to find it.
import { uniqueBy } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import type { Declared, MoveContext, Site, Stretch, SymbolMove } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import { isSource } from '../rules/visibility.ts';
import { Own } from '../terms.ts';
import { announcementsOf, type Cargo, isConstant, isLinkable, prototypeOf } from './definitions.ts';
import { closed, type IncludeGraph } from './include-graph.ts';
import { offersAnyOf } from './standard-names.ts';
import type { Include, Unit } from './unit.ts';

export interface Passage {
  context: MoveContext;
  move: SymbolMove;
  source: Unit;
  cargo: Cargo;
  graph: IncludeGraph;
}

export interface NeededInclude {
  /** With its marks. */
  spelling: string;
  /** The old file's own line for it. */
  model: Include | undefined;
  /** A name that it is needed for. */
  name: string;
  /** Set if the name is only known to come from some header outside the project. */
  isGuess?: boolean;
}

/** The moved text, and the conditions around it. */
function stretchesOf({ source, cargo }: Passage): Stretch[] {
  const conditions = cargo.extents.flatMap(({ start }) => source.wrappersAt(start));
  const heads = conditions.map(({ from, start }) => ({
    start: Math.max(from, source.lines.startOf(source.lines.lineAt(start))),
    end: start,
  }));
  return [...cargo.extents, ...heads];
}

/** `landing` is where the code goes in the target. What no include can supply is left as a step. */
export function includesNeeded(passage: Passage, landing: number): NeededInclude[] {
  const { context, move, source, cargo, graph } = passage;
  const { from, to } = move;
  const stretches = stretchesOf(passage);
  const sites = context.links
    .sitesIn(from)
    .filter(({ start, role }) => role !== 'overrides' && stretches.some((each) => holds(each, start)));
  const seen = graph.closureOf(from);
  // A name with a form for each platform is unproven, and any of those leads to the right include.
  const likely = ({ status, name }: Site): Declared | undefined =>
    status === 'unproven'
      ? context.links.declaredAs(name).find(({ path, parent }) => !parent && seen.has(path))
      : undefined;
  const targets = new Map(
    sites.map((site) => [site, site.target ?? (isMember(source, site) ? undefined : likely(site))]),
  );
  const used = [...targets.values()].flatMap((target) =>
    target && target.kind !== 'Module' && !cargo.symbols.includes(target) ? target : [],
  );
  // A definition is checked against its prototype, and a method cannot be defined without its class.
  const own = cargo.symbols.filter(
    (each) => isSource(to) && announcementsOf(context, each).some(({ path }) => !isSource(path) && path !== each.path),
  );
  const needed: NeededInclude[] = [];
  const missing = new Set<Declared>();
  for (const symbol of new Set([...own, ...used])) {
    const places = announcementsOf(context, symbol).filter(
      ({ path, start }) => path !== from || !cargo.extents.some((each) => holds(each, start)),
    );
    const closure = graph.closureOf(to);
    if (places.some(({ path, start }) => (path === to ? start < landing : closure.has(path)))) continue;
    const headers = places.map(({ path }) => path).filter((path) => !isSource(path) && path !== to);
    const header = headers.find((path) => seen.has(path)) ?? (own.includes(symbol) ? undefined : headers[0]);
    if (header === undefined) {
      if (!own.includes(symbol)) missing.add(outermostOf(symbol));
      continue;
    }
    const leadsThere = (include: Include, isDirect: boolean): boolean =>
      graph
        .filesOf(include, from)
        .some((file) =>
          isDirect
            ? file === header
            : file !== to && !graph.closureOf(file).has(to) && graph.closureOf(file).has(header),
        );
    // A header that the old file reaches through another may not be meant to stand alone.
    const model =
      header === from
        ? undefined
        : (source.includes.find((each) => leadsThere(each, true)) ??
          source.includes.find((each) => leadsThere(each, false)));
    const file = (model && graph.filesOf(model, from)[0]) ?? header;
    graph.promise(to, file);
    needed.push({ spelling: graph.spell(file, to, [from]), model, name: symbol.name });
  }
  for (const symbol of missing) context.leave(stepFor(passage, symbol));
  return [
    ...needed,
    ...outsidersNeeded(
      passage,
      sites.map((site) => ({ ...site, target: targets.get(site) })),
      stretches,
    ),
  ];
}

function isMember({ text }: Unit, { start }: Site): boolean {
  return /(\.|->)\s*$/.test(text.slice(Math.max(0, start - 4), start));
}

function outermostOf(symbol: Declared): Declared {
  return symbol.parent ? outermostOf(symbol.parent) : symbol;
}

function stepFor({ move: { name, to }, context }: Passage, symbol: Declared): string {
  const place = `${symbol.path}:${context.textOf(symbol.path).slice(0, symbol.nameStart).split('\n').length}`;
  const opening = `${name} uses \`${symbol.name}\` (${place})`;
  if (symbol.path === to) return `${opening}, which now comes after it. Declare that first.`;
  if (!isLinkable(symbol) || isConstant(symbol)) return `${opening}, which ${to} cannot see. Move that to a header.`;
  const linkage = symbol.flags & Own.Internal ? 'give it external linkage and ' : '';
  return `${opening}, which ${to} cannot see. Move it too, or ${linkage}declare \`${prototypeOf(symbol)}\` in a header.`;
}

function outsidersNeeded(
  { source, graph, move, context }: Passage,
  sites: readonly Site[],
  stretches: readonly Stretch[],
): NeededInclude[] {
  const bound = new Set(sites.flatMap(({ target, start }) => (target ? start : [])));
  const words = stretches.flatMap(({ start, end }) => {
    const code = source.text
      .slice(start, end)
      .matchAll(/\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|(?:\.|->)\w+|([A-Za-z_]\w*)/g);
    return [...code].flatMap(({ 1: word, index }) =>
      word && !bound.has(start + index) && !(source.isCpp && /^(bool|true|false)$/.test(word)) ? word : [],
    );
  });
  const present = graph.outsidersOf(move.to);
  const all = [...graph.outsidersOf(move.from)];
  const isCovered = (word: string, by: Iterable<string>): boolean => [...by].some((each) => offersAnyOf(each, [word]));
  const unbound = sites.filter((site) => !site.target && !isMember(source, site));
  const usedThere = new Set(context.links.sitesIn(move.to).map(({ name }) => name));
  const unknown = unbound.find(({ name }) => name !== 'std' && !usedThere.has(name) && !isCovered(name, all));
  const needed: NeededInclude[] = [];
  const direct = (specifier: string): Include | undefined =>
    source.includes.find((each) => each.specifier === specifier);
  for (const specifier of [...all.filter(direct), ...all.filter((each) => !direct(each))]) {
    const isOpaque = offersAnyOf(specifier, []) === undefined;
    const name = isOpaque
      ? direct(specifier) && unknown?.name
      : words.find((word) => offersAnyOf(specifier, [word]) && !isCovered(word, present));
    if (name === undefined || present.has(specifier)) continue;
    present.add(specifier);
    needed.push({ spelling: closed(specifier), model: direct(specifier), name, isGuess: isOpaque });
  }
  // Otherwise the name comes from outside by way of one of the project's headers.
  const carriers = unknown
    ? source.includes.filter((each) =>
        graph
          .filesOf(each, move.from)
          .some(
            (file) =>
              file !== move.to &&
              !graph.closureOf(file).has(move.to) &&
              [...graph.outsidersOf(file)].some(
                (outsider) => offersAnyOf(outsider, []) === undefined && !present.has(outsider),
              ),
          ),
      )
    : [];
  for (const model of carriers)
    needed.push({
      spelling: graph.spell(graph.filesOf(model, move.from)[0] ?? '', move.to, [move.from]),
      model,
      name: unknown?.name ?? '',
      isGuess: true,
    });
  return needed;
}

/** The first use in each file that would be left with no declaration of what it uses. */
export function strandedUses({ context, move, cargo, graph }: Passage): Site[] {
  const stranded = cargo.uses.filter(({ path, start, target, role }) => {
    if (role === 'declares') return false;
    const places = target ? announcementsOf(context, target) : [];
    const staying = places.filter(
      (each) => each.path !== move.from || !cargo.extents.some((extent) => holds(extent, each.start)),
    );
    const closure = graph.closureOf(path);
    const isAnnounced = staying.some((each) =>
      each.path === path ? each.start < start : closure.has(each.path) && !isSource(each.path),
    );
    return !(isAnnounced && target && (isLinkable(target) || target.flags & Own.Forward)) && closure.has(move.from);
  });
  return uniqueBy(
    stranded.toSorted((a, b) => a.start - b.start),
    ({ path }) => path,
  );
}

/** Headers come first, since one include there may serve many files. */
export function reportUsers(passage: Passage, stranded: readonly Site[]): void {
  const { context, move, graph } = passage;
  const { from, to, symbol } = move;
  const rank = ({ path }: Site): number => (path === from ? 0 : isSource(path) ? 2 : 1);
  for (const { path, start, name, target } of stranded.toSorted((a, b) => rank(a) - rank(b))) {
    if (graph.closureOf(path).has(to)) continue;
    const line = context.textOf(path).slice(0, start).split('\n').length;
    if (!isSource(to)) {
      const cycle = graph.closureOf(to).has(path)
        ? ` ${to} needs ${path} too, so include it after what it uses, or break the cycle.`
        : '';
      context.leave(
        `Add #include ${graph.spell(to, path, [from])} to ${path}, for \`${name}\` on line ${line}.${cycle}`,
      );
      graph.promise(path, to);
    } else if (isLinkable(outermostOf(target ?? symbol))) {
      const namespace = (target ?? symbol).qualifiedName.split('.').slice(0, -1).join('::');
      context.leave(
        `Declare \`${prototypeOf(target ?? symbol)}\` ${namespace && `in namespace ${namespace}, `}in ${path} or a header that it includes, for its use on line ${line}.`,
      );
      if (passage.source.isCpp && isConstant(symbol)) context.leave(`Mark \`${symbol.name}\` extern in ${to}.`);
    } else {
      throw refusal(
        'not_importable',
        `${path}:${line} needs the whole definition of \`${name}\`, and ${to} is not a header.`,
      );
    }
  }
}
