// What goes with an item, and what keeps it from going.
import type { SymbolMove } from '../../../model/moving.ts';
import { escapeRegExp } from '../../../model/text.ts';
import { holds } from '../../moving/file-editor.ts';
import { isInline } from './crates.ts';
import { sidesOfImpl } from './headers.ts';
import type { Mender } from './mender.ts';
import { type Item, outwards, type Scope } from './model.ts';
import { traitsAround } from './needs.ts';
import type { Relocation } from './relocation.ts';

/** A raw name starts with `r#`. */
export function isNamedAt({ nameStart, kind, name }: Item, offset: number): boolean {
  return kind !== 'call' && name !== '' && Math.abs(nameStart - offset) <= 2;
}

/** `named` are the item and its alternatives under `cfg`. `items` are all that move, in order. */
export function selectItems(mender: Mender, source: Scope, move: SymbolMove): { named: Item[]; items: Item[] } {
  const { crates } = mender;
  const main = source.items.find((item) => isNamedAt(item, move.nameStart));
  const place = { file: move.from, start: move.nameStart };
  if (!main) throw crates.blocked('not_movable', place, `\`${move.name}\` is not an item of its module.`);
  const family = (kind: string): string =>
    /^(?:fn|const|static)$/.test(kind) ? 'value' : /^(?:macro|mod|call)$/.test(kind) ? kind : 'type';
  const isTwin = (item: Item): boolean =>
    item.name === main.name && family(item.kind) === family(main.kind) && (item.conditions.length > 0 || item === main);
  const named = main.name === '_' ? [main] : source.items.filter(isTwin);
  const isEntry =
    !source.parent &&
    ((main.name === 'main' && !source.crate.isLibrary) ||
      main.attributes.some(({ name }) => name.startsWith('proc_macro')));
  if (isEntry) throw crates.blocked('not_movable', place, `\`${main.name}\` must be in the root of its crate.`);
  const withFile = source.crate.modules.find(
    (module) => module.file !== source.file && named.some(({ inner }) => inner && outwards(module).includes(inner)),
  );
  if (withFile)
    throw crates.blocked('not_movable', place, `\`${main.name}\` declares ${withFile.file}. Use move_file.`);
  const wrappers = named.map(outermost);
  for (const wrapper of wrappers.filter((each) => !named.includes(each))) {
    const other = source.items.find(
      (item) =>
        outermost(item) === wrapper && item !== wrapper && !named.includes(item) && !/^(?:impl|call)$/.test(item.kind),
    );
    if (other) {
      const what = wrapper.kind === 'call' ? `\`${wrapper.name}!\`` : '`extern` block';
      throw crates.blocked(
        'not_movable',
        other,
        `this shares one ${what} with \`${main.name}\`. Give that one of its own first.`,
      );
    }
  }
  const tops = [
    ...wrappers,
    ...source.items.filter((item) => item.kind === 'impl' && !item.wrapper && belongsTo(mender, item, named)),
  ];
  return {
    named,
    items: source.items.filter((item) => tops.includes(outermost(item))).sort((a, b) => a.start - b.start),
  };
}

function outermost(item: Item): Item {
  return item.wrapper ? outermost(item.wrapper) : item;
}

/** An impl goes with its type. If that is not of this module, it goes with its trait or the trait's argument. */
function belongsTo({ uses }: Mender, impl: Item, named: readonly Item[]): boolean {
  const namedIn = (tokens: Item['tokens']): Item[] => {
    const stretch = { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
    const inside = uses.paths.filter(({ path }) => path.holder === impl && holds(stretch, path.start));
    return inside
      .flatMap(({ targets }) => targets.map(({ item }) => item))
      .filter(({ scope, kind }) => scope === impl.scope && kind !== 'const');
  };
  const { trait, type } = sidesOfImpl(impl.tokens);
  const [owner] = [...namedIn(type), ...namedIn(trait)];
  return owner !== undefined && named.includes(owner);
}

/** A name that only a macro's expansion declares cannot be imported with any certainty. */
export function checkResolved(relocation: Relocation, items: readonly Item[], source: Scope): void {
  const { uses, resolver, crates } = relocation.mender;
  const call = source.items.find(({ kind }) => kind === 'call');
  const isMoved = relocation.within(items);
  for (const path of call ? uses.unresolved : []) {
    const [name = ''] = path.names;
    if (!call || !isMoved(path) || path.space === 'macro' || path.medium === 'loose') continue;
    const isOpen = uses.sitesAt(path).some(({ status }) => status === 'unproven');
    const text = crates.textOf(path.file).slice(path.top?.start, path.top?.end);
    const isBound = new RegExp(
      `[<,(|]\\s*${escapeRegExp(name)}\\s*[:>=|](?!:)|\\b(?:let|mut|const) ${escapeRegExp(name)}\\b`,
    ).test(text);
    const hasGlob = traitsAround(resolver, path.scope).some(({ item }) => item.name.endsWith('::*'));
    const isCalled = path.arguments !== undefined || /^[A-Z]./.test(name);
    if (isOpen && isCalled && !isBound && !hasGlob)
      throw crates.blocked(
        'not_importable',
        path,
        `\`${name}\` has no declaration that can be read. It may come from \`${call.name}!\` at ${crates.where(call)}.`,
      );
  }
}

/** The target may be compiled into more crates. Each of `others` lists the files of one, which is all that the code can use. */
export function checkShared(
  relocation: Relocation,
  items: readonly Item[],
  others: readonly string[][],
  target: string,
): void {
  const { uses, needs, crates } = relocation.mender;
  const isMoved = relocation.within(items);
  const wants = [
    ...uses.paths.flatMap(({ path, targets }) => targets.map(({ item }) => ({ place: path, item }))),
    ...needs.map(({ place, found }) => ({ place, item: found.item })),
  ];
  for (const { place, item } of others.length > 0 ? wants : []) {
    const isOwn = item.kind !== 'external' && item.scope.crate === place.scope.crate && !isMoved(item);
    const file = item.inner && !isInline(item) ? item.inner.file : item.file;
    if (isOwn && isMoved(place) && others.some((files) => !files.includes(file)))
      throw crates.blocked(
        'not_importable',
        place,
        `${target} is also compiled as a part of another crate, which has no \`${item.name}\`.`,
      );
  }
}
