import { around, IDENTIFIER, proseOf, QUOTED, type RenameRules, wordSet } from '../../model/renaming.ts';
import { isLibraryName } from './move/standard-names.ts';

const CPP_KEYWORDS = wordSet(`and and_eq asm bitand bitor catch char8_t char16_t char32_t class co_await co_return
  co_yield compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable
  namespace new noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast
  template this throw try typeid typename using virtual wchar_t xor xor_eq`);

export const renaming: RenameRules = {
  identifier: IDENTIFIER,
  keywords: wordSet(`_Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn _Static_assert _Thread_local alignas
    alignof auto bool break case char const constexpr continue default do double else enum extern false float for goto
    if inline int long nullptr register restrict return short signed sizeof static static_assert struct switch
    thread_local true typedef typeof union unsigned void volatile while`),
  prose: proseOf([/\bR"(?<fence>[^\s()\\]*)\([\s\S]*?\)\k<fence>"/, /(?<=#\s*include\s*)<.*?>/, QUOTED]),
  overrideMark: /\)[^{;]*\b(override|final)\b/,
  marksAreUsual: true,

  objection: ({ newName, path }, users) =>
    CPP_KEYWORDS.has(newName) && [path, ...users].some((each) => !/\.[ch]$/.test(each))
      ? `${newName} is a keyword in C++.`
      : undefined,

  uncheckedRisk: ({ newName, path, symbol }) =>
    symbol?.isTopLevel && isLibraryName(newName) && (/\.[ch]$/.test(path) || symbol.kind !== 'Function')
      ? `Build it: ${newName} is also a name in the standard library, and no compiler has checked that they do not clash.`
      : undefined,

  // A macro replaces every later word of its name, whatever that word is.
  captures: ({ isInEditedFile }, { symbol }) => isInEditedFile && symbol?.kind === 'Macro',
  buildsName: (word) => /^\s*##/.test(around(word)[1]),

  variant: (spelled, { oldName, newName }) => (spelled === `~${oldName}` ? `~${newName}` : undefined),
};
