// Finds the private declarations that must go with a symbol, since its two files would else need each other to load.
import type { Node } from 'oxc-parser';
import { holds } from '../../moving/file-editor.ts';
import type { Module } from './module.ts';
import { declaredBy, type Use } from './uses.ts';

/** What is made with these is the same whenever it is made. */
const TIMELESS = /^(?:Symbol|Map|Set|WeakMap|WeakSet|RegExp|Error|undefined|NaN|Infinity)$/;

/** Only those that serve nothing else, and that may be set up earlier than they were. */
export function companionsOf(source: Module, target: Module, name: string, own: readonly Node[]): Node[] {
  const isIn = (statements: readonly Node[], use: Use): boolean => statements.some((each) => holds(each, use.start));
  const isListed = (use: Use): boolean => source.links.some((link) => holds(link, use.start));
  const isBack = (use: Use): boolean => use.name === name && !use.isType && !isIn(own, use) && !isListed(use);
  if (!source.uses.some(isBack)) return [];
  // An old file that needs the symbol as it loads cannot be imported at all.
  const isNeededAtOnce = source.eagerUses().some(isBack);
  const moving = [...own];
  const names = new Set<string>();
  for (let count = 0; count < moving.length; ) {
    count = moving.length;
    const uses = isNeededAtOnce ? source.uses.filter((use) => isIn(moving, use)) : source.eagerUses(moving);
    for (const { name: used, isType } of uses) {
      if (isType || used === name || names.has(used) || !canGo(source, target, used)) continue;
      names.add(used);
      moving.push(...source.declarationsOf(used));
    }
  }
  const isShared = source.uses.some((use) => names.has(use.name) && !isIn(moving, use));
  return isShared ? [] : moving.slice(own.length);
}

function canGo(source: Module, target: Module, name: string): boolean {
  const declarations = source.declarationsOf(name);
  const isTaken =
    target.importOf(name) || target.declarationsOf(name).length > 0 || target.uses.some((use) => use.name === name);
  const isTimeless = (use: Use): boolean =>
    source.importOf(use.name) || source.declarationsOf(use.name).length > 0
      ? !use.isInCall && !use.member
      : TIMELESS.test(use.name);
  return (
    declarations.length > 0 &&
    !isTaken &&
    source.exportedAs(name) === undefined &&
    declarations.every((each) => declaredBy(each).length === 1) &&
    source.eagerUses(declarations).every(isTimeless)
  );
}
