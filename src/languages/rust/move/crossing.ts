// What can stop code from moving to another crate, besides the names that it uses.
import { sidesOfImpl } from './headers.ts';
import { isDenied } from './lints.ts';
import type { Mender } from './mender.ts';
import { attributeOf, type Crate, type Item, type Place } from './model.ts';
import { reachOf } from './reach.ts';
import { isWithoutStd } from './routes.ts';
import { NEEDS_STD, STANDARD_MACROS } from './standard.ts';

/** To be called once the code is in its new crate. */
export function checkCrossing(
  mender: Mender,
  from: Crate,
  to: Crate,
  isMoved: (place: Place) => boolean,
  moved: readonly Item[],
): void {
  const { crates, uses } = mender;
  const refuse = (place: { file: string; start: number }, why: string): never => {
    throw crates.blocked('not_movable', place, `${why}, so it cannot move from the crate ${from.path} to ${to.path}.`);
  };
  const [first] = moved;
  if (first && Math.min(from.edition, 2021) !== Math.min(to.edition, 2021))
    refuse(first, `this is written in edition ${from.edition}`);
  for (const item of moved) {
    if (
      attributeOf(item, 'non_exhaustive') &&
      uses.paths.some(({ path, targets }) => path.scope.crate !== to && targets.some((each) => each.item === item))
    )
      refuse(item, `\`${item.name}\` is \`#[non_exhaustive]\` and is used in its old crate`);
    const text = crates.textOf(item.file).slice(item.start, item.end);
    if (from.owner !== to.owner && /\bfeature\s*=\s*"|\benv!\s*\(\s*"(?:OUT_DIR|CARGO_)/.test(text))
      refuse(item, 'this depends on the features or the build of its package');
  }
  const usesMacros = (crate: Crate): string[] =>
    crate.root.imports.flatMap(({ statement, name }) => (statement && attributeOf(statement, 'macro_use') ? name : []));
  const lostMacros = usesMacros(from).find((name) => !usesMacros(to).includes(name));
  for (const { path, targets } of uses.paths.filter(({ path }) => isMoved(path))) {
    const [name = ''] = path.names;
    if (targets.length > 0) continue;
    if (isWithoutStd(to) && !isWithoutStd(from) && NEEDS_STD.has(name)) refuse(path, `\`${name}\` needs \`std\``);
    if (lostMacros && path.space === 'macro' && path.names.length === 1 && !STANDARD_MACROS.has(name))
      refuse(path, `\`${name}\` may come from \`#[macro_use] extern crate ${lostMacros}\``);
  }
  for (const [impl, subjects] of mender.widening.subjects) {
    if (!impl || subjects.length === 0) continue;
    const isInherent = sidesOfImpl(impl.tokens).trait.length === 0;
    const local = (isInherent ? subjects.slice(0, 1) : subjects).filter(
      ({ scope }) => scope.crate === impl.scope.crate,
    );
    const isAffected = [impl, ...subjects].some((item) => moved.includes(item));
    if (isAffected && !local.some(({ kind }) => kind !== 'type'))
      refuse(impl, 'this impl would be in another crate than its type and its trait');
  }
}

/** A crate may require documentation on all that is public. */
export function checkDocumented({ crates }: Mender, items: Iterable<Item>): void {
  for (const item of items) {
    const { file, gapStart, visibility, scope, name, inner } = item;
    if (reachOf(item) !== 'public' || !isDenied(crates.context.before, scope, 'missing_docs')) continue;
    const isDocumented = /\/\/\/|\/\*\*|\bdoc\b|missing_docs/.test(
      crates.textOf(file).slice(gapStart, visibility.start),
    );
    if (!isDocumented && !(inner && /\/[/*]!/.test(crates.textOf(inner.file))) && !/^\d/.test(name))
      throw crates.blocked(
        'not_visible',
        item,
        `\`${name}\` would become public, and the crate denies \`missing_docs\`. Document it first.`,
      );
  }
}
