// The actions on a symbol that the index knows. The graph answers, and a compiler settles what it left open.
import { Accounting, questionAt } from '../../graph/accounting.ts';
import {
  closure,
  contractsOf,
  implementersOf,
  overridersOf,
  subtypesOf,
  supertypesOf,
  twinsOf,
} from '../../graph/hierarchy.ts';
import { usesBy, usesOf } from '../../graph/references.ts';
import { membersOf, ownerOf, summaryOf } from '../../graph/symbols.ts';
import { isCallOf } from '../../graph/trace.ts';
import { statusOf } from '../../model/binding.ts';
import { at, uniqueBy } from '../../model/collections.ts';
import { Flag, isTypeKind } from '../../model/facts.ts';
import { count } from '../../model/text.ts';
import type { IndexedReference, IndexedSymbol } from '../../store/rows.ts';
import { type Found, FROM_GRAPH, fromAccounting, fromCompiler, type Navigator } from './found.ts';

export type Direction = 'incoming' | 'outgoing' | undefined;

export function definition(navigator: Navigator, symbol: IndexedSymbol): Found {
  const hits = [symbol, ...twinsOf(navigator.graph, symbol)].map((each) => navigator.atSymbol(each, 'declaration'));
  return { ...FROM_GRAPH, summary: symbol.id, hits, layout: 'declarations' };
}

export async function references(navigator: Navigator, symbol: IndexedSymbol, callsOnly = false): Promise<Found> {
  const accounting = new Accounting(navigator.graph);
  const uses = at(await usesOf(navigator.graph, accounting, [symbol]), 0);
  const counts = (site: IndexedReference): boolean => !callsOnly || isCallOf(site, symbol);
  const proven = uses.proven.filter(counts);
  // An unresolved import may bring the symbol in under another name, and so hide any number of calls.
  const unproven = uses.unproven.filter((site) => counts(site) || site.evidence === 'unresolved_import');
  const overriders = callsOnly ? [] : overridersOf(navigator.graph, symbol);
  // `{ delay: () => 1 }` declares a method, and sets the field as much as `{ delay: 1 }` does.
  const setters = symbol.kind === 'Field' ? overriders.filter(({ kind }) => kind === 'Method') : [];
  const hits = [
    ...proven.map((use) => navigator.atUse(use)),
    ...setters.map((each) => navigator.atSymbol(each, 'override')),
  ];
  const files = new Set(hits.map(({ path }) => path)).size;
  const others = uses.proven.filter((site) => !counts(site) && site.role !== 'import').length;
  const overrides = overriders.length - setters.length;
  const parts = [
    `${count(hits.length, callsOnly ? 'call' : 'reference')} ${unproven.length > 0 ? 'proven ' : ''}in ${count(files, 'file')}`,
    others > 0 && `${count(others, 'other use')} that \`references\` lists`,
    overrides > 0 && `${count(overrides, 'override')} that \`implementations\` lists`,
  ];
  return {
    ...fromAccounting(accounting, unproven.length),
    summary: `${symbol.id}: ${parts.filter(Boolean).join(', and ')}.`,
    hits,
    unproven: unproven.map((use) => navigator.atUse(use)),
    layout: 'uses',
  };
}

export async function callees(navigator: Navigator, symbol: IndexedSymbol): Promise<Found> {
  const accounting = new Accounting(navigator.graph);
  const uses = at(await usesBy(navigator.graph, accounting, [symbol]), 0);
  const isCall = ({ role }: IndexedReference): boolean => role === 'call';
  const [proven, unproven] = [uses.proven.filter(isCall), uses.unproven.filter(isCall)];
  return {
    ...fromAccounting(accounting, unproven.length),
    summary: `${symbol.id} makes ${count(proven.length, 'call')} into the project.`,
    hits: proven.map((use) => navigator.atUse(use, true)),
    unproven: unproven.map((use) => navigator.atUse(use)),
    layout: 'callees',
  };
}

/** All that extends, implements or satisfies a type, with the clauses that name one of them but are not proven to. */
async function descendants(
  { graph }: Navigator,
  accounting: Accounting,
  type: IndexedSymbol,
): Promise<{ types: IndexedSymbol[]; settled: IndexedSymbol[]; doubts: IndexedReference[] }> {
  const family = new Map([type, ...implementersOf(graph, type)].map((each) => [each.key, each]));
  const settled: IndexedSymbol[] = [];
  const doubts: IndexedReference[] = [];
  for (const member of family.values()) {
    const clauses = accounting.doubtsAbout(member).filter(({ role }) => role === 'extends' || role === 'implements');
    await accounting.settle(clauses);
    for (const clause of clauses) {
      const settlement = accounting.settlementOf(clause);
      const subtype = graph.index.symbol(clause.from);
      if (!settlement || (settlement.targets.includes(member.key) && !isTypeKind(subtype.kind))) doubts.push(clause);
      else if (settlement.targets.includes(member.key)) {
        for (const each of [subtype, ...implementersOf(graph, subtype)]) {
          if (!family.has(each.key)) settled.push(each);
          family.set(each.key, each);
        }
      }
    }
  }
  await accounting.allowForUnreadFiles([type]);
  return { types: [...family.values()].slice(1), settled, doubts: uniqueBy(doubts, questionAt) };
}

export async function implementations(navigator: Navigator, symbol: IndexedSymbol): Promise<Found> {
  const { graph } = navigator;
  const accounting = new Accounting(graph);
  const type = isTypeKind(symbol.kind) ? symbol : ownerOf(graph.index, symbol);
  const below = type && isTypeKind(type.kind) ? await descendants(navigator, accounting, type) : undefined;
  const found =
    type === symbol
      ? (below?.types ?? [])
      : [
          ...(symbol.flags & Flag.Abstract
            ? twinsOf(graph, symbol).filter(({ flags }) => !(flags & Flag.Abstract))
            : []),
          ...overridersOf(graph, symbol),
          ...(below?.settled ?? []).flatMap((each) =>
            membersOf(graph.index, each).filter(({ name }) => name === symbol.name),
          ),
        ];
  const hits = uniqueBy(found, ({ key }) => key).map((each) =>
    navigator.atSymbol(each, type === symbol ? 'subtype' : 'override'),
  );
  return {
    ...fromAccounting(accounting, below?.doubts.length ?? 0),
    summary: `${symbol.id}: ${count(hits.length, 'implementation')}.`,
    hits,
    unproven: below?.doubts.map((site) => navigator.atUse(site)),
    layout: 'uses',
  };
}

export async function typeHierarchy(navigator: Navigator, symbol: IndexedSymbol, direction: Direction): Promise<Found> {
  const { graph } = navigator;
  const { index } = graph;
  const owner = ownerOf(index, symbol);
  const type = !isTypeKind(symbol.kind) && owner && isTypeKind(owner.kind) ? owner : symbol;
  const accounting = new Accounting(graph);
  const above = new Map([[type.key, { symbol: type, depth: 0 }]]);
  const outside: IndexedReference[] = [];
  const doubts: IndexedReference[] = [];
  for (const { symbol: each, depth } of direction === 'incoming' ? [] : above.values()) {
    const unbound = index
      .referencesFrom(each.key)
      .filter(({ role, to }) => to === undefined && (role === 'extends' || role === 'implements'));
    const open = unbound.filter(({ evidence, name }) => statusOf(evidence) === 'unproven' && index.isDeclared(name));
    await accounting.settle(open);
    const settled = open
      .flatMap((site) => accounting.settlementOf(site)?.targets ?? [])
      .map((key) => index.symbol(key));
    for (const next of [...supertypesOf(graph, each), ...contractsOf(graph, each), ...settled])
      if (!above.has(next.key)) above.set(next.key, { symbol: next, depth: depth + 1 });
    doubts.push(...open.filter((site) => !accounting.settlementOf(site)));
    outside.push(
      ...unbound.filter((site) => !open.includes(site) || accounting.settlementOf(site)?.targets.length === 0),
    );
  }
  const below = direction === 'outgoing' ? undefined : await descendants(navigator, accounting, type);
  const depths = new Map([[type.key, 0]]);
  closure(type, (each) => {
    const subtypes = subtypesOf(graph, each);
    for (const { key } of subtypes) if (!depths.has(key)) depths.set(key, (depths.get(each.key) ?? 0) + 1);
    return subtypes;
  });
  const supertypes = [
    ...[...above.values()]
      .slice(1)
      .map(({ symbol: each, depth }) => navigator.atSymbol(each, 'declaration', { role: 'supertype', depth })),
    ...outside.map(({ file, line, column, name, from }) =>
      navigator.inFile(file, line, column, 'dependency', {
        id: '',
        name,
        role: 'supertype',
        depth: (above.get(from)?.depth ?? 0) + 1,
      }),
    ),
  ];
  const subtypes = (below?.types ?? []).map((each) =>
    navigator.atSymbol(each, 'declaration', { role: 'subtype', depth: depths.get(each.key) ?? 1 }),
  );
  const unproven = [...doubts, ...(below?.doubts ?? [])];
  const totals = [
    direction !== 'incoming' && count(supertypes.length, 'supertype'),
    below && count(subtypes.length, 'subtype'),
  ];
  return {
    ...fromAccounting(accounting, unproven.length),
    summary: `${type.id}: ${totals.filter(Boolean).join(', ')}.`,
    hits: [...supertypes, ...subtypes],
    unproven: unproven.map((site) => navigator.atUse(site)),
    layout: 'list',
  };
}

export async function typeInfo(navigator: Navigator, symbol: IndexedSymbol): Promise<Found> {
  const { call, graph, inquiry } = navigator;
  const place = { path: symbol.file.path, ...graph.index.lines(symbol.file).positionAt(symbol.nameStart) };
  const reply =
    symbol.file.corpus === 'code' && symbol.parentKey !== undefined ? await inquiry?.describe(place) : undefined;
  const found = {
    summary: symbol.id,
    hits: [navigator.atSymbol(symbol, 'declaration')],
    layout: 'list',
  } satisfies Partial<Found>;
  if (reply?.problem) call.warn(reply.problem);
  else if (reply?.value) return { ...found, ...fromCompiler(reply.compiler), typeInfo: reply.value };
  return { ...found, ...FROM_GRAPH, typeInfo: `${symbol.signature}\n${summaryOf(graph.index, symbol)}`.trim() };
}
