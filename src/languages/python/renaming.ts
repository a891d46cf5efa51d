import type { Replacement } from '../../model/compiling.ts';
import { around, IDENTIFIER, isOfMember, proseOf, QUOTED, type RenameRules, wordSet } from '../../model/renaming.ts';
import { isDunder } from './vocabulary.ts';

/** Up to a quoted name, or to the last part of a quoted dotted path. */
const LOOKUP =
  /\b(?:(?:(?:get|set|has|del)attr|patch\.object)\(\s*[^,\n]+,\s*["']|(?:patch|(?:set|del)attr|import_string)\(\s*["'][\w.]+\.|(?:attrgetter|methodcaller)\(\s*["'])$/;

export const renaming: RenameRules = {
  identifier: IDENTIFIER,
  keywords: wordSet(`False None True and as assert async await break class continue def del elif else except finally
    for from global if import in is lambda nonlocal not or pass raise return try while with yield`),
  prose: proseOf([/"""[\s\S]*?"""|'''[\s\S]*?'''/, QUOTED], /#.*/),
  mergesNamesakes: true,
  overrideMark: /@(\w+\.)?override\b/,
  memberProbe: (upToType, member) => `_ = ${/[\p{ID_Continue}.]*$/u.exec(upToType)?.[0]}.${member}`,
  companionsOf: (path) => [path.endsWith('.pyi') ? path.slice(0, -1) : `${path}i`],

  looksUp(word, _homes, rename): boolean {
    const [before, after] = around(word);
    if (/^["'.]/.test(after) && LOOKUP.test(before)) return true;
    // `Color["RED"]`, or `"{0.name}".format(…)`.
    const indexed = /^["']/.test(after) ? /(\w+)\[\s*["']$/.exec(before)?.[1] : undefined;
    const isFormatted = /\{[\w.]*\.$/.test(before) && /^[^\n]*["']\s*\.format(?:_map)?\(/.test(after);
    return isOfMember(rename) && (isFormatted || (indexed !== undefined && indexed === rename.symbol?.ownerName));
  },
  buildsName(word): boolean {
    const [before, after] = around(word);
    const isJoined = /["']$/.test(before) && /^(?:["']\s*\+|\{|%s)/.test(after);
    return isJoined && /\b(?:getattr|globals)\(/.test(before + after);
  },
  searchesModule: (before, after) =>
    after.startsWith('.__dict__') ||
    (/\b(?:vars|dir|getmembers)\(\s*[\w.]*$/.test(before) && /^\s*[,)]/.test(after)) ||
    (/\bgetattr\(\s*[\w.]*$/.test(before) && /^\s*,(?!\s*["']\w+["']\s*[,)])/.test(after)),
  // `x = module.x`, or the same through one wrapper.
  passesOn: (declaration, name) => /^\w+\s*=\s*(?:[\w.]+\(\s*)?[\w.]+\.(\w+)\s*\)?$/.exec(declaration)?.[1] === name,

  objection({ oldName, newName, symbol }): string | undefined {
    const isMember = symbol?.kind === 'Method' || symbol?.kind === 'Field';
    if (isMember && isDunder(oldName)) return `Python finds ${oldName} by that name.`;
    return isMember && isDunder(newName) ? `Python gives a name such as ${newName} a meaning of its own.` : undefined;
  },

  // `import a as a` marks a re-export, and must go on doing so.
  respell(site, { oldName }): Replacement[] | undefined {
    const { path, start, end, text, role } = site;
    const [alias = '', name] = /^\s+as\s+(\p{ID_Continue}+)/u.exec(around(site)[1]) ?? [];
    if (role !== 'import' || name !== oldName) return undefined;
    return [
      { path, start, end, text },
      { path, start: end + alias.length - name.length, end: end + alias.length, text },
    ];
  },
};
