import type { Replacement } from '../../model/compiling.ts';
import { isTypeKind } from '../../model/facts.ts';
import { baseName, directoryOf, joinPath } from '../../model/paths.ts';
import { around, isOfMember, proseOf, QUOTED, type RenameRules, wordSet } from '../../model/renaming.ts';

const NOT_TYPE_NAMES = wordSet('permits record sealed var yield');

export const renaming: RenameRules = {
  identifier: /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  keywords: wordSet(`_ abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface long native new null
    package private protected public return short static strictfp super switch synchronized this throw throws
    transient true try void volatile while`),
  prose: proseOf([/"""[\s\S]*?"""/, QUOTED]),
  overrideMark: /@(java\.lang\.)?Override\b/,
  marksAreUsual: true,

  objection: ({ newName, symbol }) =>
    symbol && isTypeKind(symbol.kind) && NOT_TYPE_NAMES.has(newName)
      ? `A type cannot be called ${newName}.`
      : undefined,

  looksUp(word, _homes, rename): boolean {
    const [before, after] = around(word);
    if (!after.startsWith('"')) return false;
    if (!isOfMember(rename)) return /\b(?:forName|loadClass)\(\s*"(?:[\w.$]+[.$])?$/.test(before);
    const owner = /([\w$]+)\.valueOf\(\s*"$/.exec(before)?.[1];
    return owner ? owner === rename.symbol?.ownerName : /\bget(?:Declared)?(?:Method|Field)\(\s*"$/.test(before);
  },

  // `@Tag("x")` is short for `@Tag(value = "x")`.
  spellOut(word, { oldName, newName }): Omit<Replacement, 'path'> | undefined {
    const [before, after] = around(word);
    const opening = /^\s*\(\s*(?![\s)]|[\w$]+\s*=(?!=))/.exec(after)?.[0];
    if (oldName !== 'value' || opening === undefined || !/@[\w$.]*$/.test(before)) return undefined;
    const start = word.end + opening.length;
    return { start, end: start, text: `${newName} = ` };
  },

  fileAfter: ({ oldName, newName, path, symbol }) =>
    symbol?.isTopLevel && baseName(path) === `${oldName}.java`
      ? joinPath(directoryOf(path), `${newName}.java`)
      : undefined,
};
