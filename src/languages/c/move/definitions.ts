// The declarations that travel with a symbol, and who is left needing them.
import { refusal } from '../../../model/edit-plan.ts';
import { Flag, isTypeKind } from '../../../model/facts.ts';
import type { Declared, MoveContext, Site, Stretch, SymbolMove } from '../../../model/moving.ts';
import { holds } from '../../moving/file-editor.ts';
import { isSource } from '../rules/visibility.ts';
import { Own } from '../terms.ts';
import type { Unit } from './unit.ts';

export interface Cargo {
  /** The text of each declaration, with its comments, in source order. */
  extents: Stretch[];
  /** What that text declares, at any depth. */
  symbols: Declared[];
  /** The references to those from other code. */
  uses: Site[];
}

export function cargoOf(context: MoveContext, { symbol, from, to }: SymbolMove, source: Unit): Cargo {
  const { links } = context;
  if (source.isGuard(symbol)) throw refusal('not_movable', `${symbol.name} is the include guard of ${from}.`);
  if (symbol.kind === 'Variable' && source.isInList(symbol))
    throw refusal('not_top_level', `${symbol.name} is a constant of an enum, and cannot leave it.`);
  const declared = links.declaredIn(from);
  const free = declared.filter(({ parent }) => !parent);
  const isForm = (each: Declared): boolean =>
    each.qualifiedName === symbol.qualifiedName &&
    (source.areExclusive(each.nameStart, symbol.nameStart) ||
      /^template\s*<\s*>/.test(each.signature) ||
      (isTypeKind(symbol.kind) && isTypeKind(each.kind)));
  // Definitions that are fine in a source file would be repeated in a header.
  const takesMembers = isTypeKind(symbol.kind) && isSource(from) === isSource(to);
  const isMember = (each: Declared): boolean =>
    takesMembers && each.qualifiedName.startsWith(`${symbol.qualifiedName}.`);
  const chosen = free.filter((each) => each === symbol || isForm(each) || isMember(each));

  const extents: Stretch[] = [];
  for (const each of chosen.map((one) => wholeOf(one, free)).sort((a, b) => a.start - b.start)) {
    const open = extents.at(-1);
    if (open && each.start < open.end) open.end = Math.max(open.end, each.end);
    else extents.push(each);
  }
  const travels = (path: string, offset: number): boolean =>
    path === from && extents.some((each) => holds(each, offset));
  const symbols = declared.filter(({ nameStart }) => travels(from, nameStart));
  const riders = new Set(
    free
      .filter((each) => symbols.includes(each) && !chosen.includes(each) && each.name !== symbol.name)
      .map(({ name }) => name),
  );
  if (riders.size > 0) context.note(`${[...riders].join(', ')} moved with it, from the same declaration.`);
  // A use of a prototype is bound to its definition.
  const meant = symbols.flatMap((each) => (each.flags & Own.Forward ? definitionsOf(context, each) : []));
  const uses = [...symbols, ...meant].flatMap((each) => links.usesOf(each));
  const doubted = symbols.filter((each) => free.includes(each)).flatMap(({ name }) => links.unproven(name));
  const isUse = ({ path, start, role }: Site): boolean => !travels(path, start) && role !== 'overrides';
  return { extents, symbols, uses: [...uses, ...doubted.filter(({ path }) => path === from)].filter(isUse) };
}

/** `typedef struct a { } a_t;` and `int a, b;` each declare two symbols, which cannot be parted. */
function wholeOf(symbol: Declared, neighbours: readonly Declared[]): Stretch {
  const overlapping = neighbours.filter(({ start, end }) => start < symbol.end && symbol.start < end);
  return {
    start: Math.min(...overlapping.map(({ start, docStart }) => docStart ?? start)),
    end: Math.max(...overlapping.map(({ end }) => end)),
  };
}

function definitionsOf({ links }: MoveContext, prototype: Declared): Declared[] {
  const sites = links
    .sitesIn(prototype.path)
    .filter(({ start, role }) => role === 'declares' && start === prototype.nameStart);
  return sites.flatMap(({ target }) => target ?? []);
}

/** Where code can learn of the symbol: its definition and its prototypes. */
export function announcementsOf({ links }: MoveContext, symbol: Declared): Pick<Site, 'path' | 'start'>[] {
  const prototypes = links.usesOf(symbol).filter(({ role }) => role === 'declares');
  return [{ path: symbol.path, start: symbol.nameStart }, ...prototypes];
}

/** Whether other files can use it through a prototype alone. */
export function isLinkable({ kind, signature, flags }: Declared): boolean {
  const needsBody =
    /\b(template|inline|constexpr|consteval)\b/.test(signature) &&
    !(flags & Flag.Static && !/\b(template|conste\w+)\b/.test(signature));
  return (
    (kind === 'Function' || kind === 'Method' || kind === 'Variable' || kind === 'Field') &&
    !needsBody &&
    !(flags & Own.Forward)
  );
}

/** In C++, such a variable is private to its file unless it is marked `extern`. */
export function isConstant({ kind, signature }: Declared): boolean {
  return kind === 'Variable' && /\bconstexpr\b|\bconst\b[^*(]*$/.test(signature.replace(/=.*/, ''));
}

export function prototypeOf({ kind, signature }: Declared): string {
  const head = signature.replace(/\b(static|inline)\s+/g, '');
  return kind === 'Variable' ? `extern ${head.replace(/\s*=.*/, '')};` : `${head};`;
}
