import { directoryOf } from '../../model/paths.ts';
import { around, IDENTIFIER, isOfMember, proseOf, QUOTED, type RenameRules, wordSet } from '../../model/renaming.ts';
import { PREDECLARED } from './rules/prelude.ts';

const EXPORTED = /^\p{Lu}/u;

/** The standard library asks for these at run time, so losing one is no compile error. */
const FOUND_AT_RUN_TIME = wordSet(`String GoString Error Unwrap MarshalJSON UnmarshalJSON MarshalText UnmarshalText
  MarshalBinary UnmarshalBinary MarshalXML UnmarshalXML MarshalYAML UnmarshalYAML GobEncode GobDecode LogValue`);

const ENCODING_TAG = /`[^`]*\b(?:json|yaml|xml|toml|bson|mapstructure):"/;
const TAG_WITH_KEY = new RegExp(`${ENCODING_TAG.source}[^,"]`);

export const renaming: RenameRules = {
  identifier: IDENTIFIER,
  keywords: wordSet(`_ break case chan const continue default defer else fallthrough for func go goto if import
    interface map package range return select struct switch type var`),
  prose: proseOf([/`[^`]*`/, QUOTED]),
  contractMethods: wordSet(`Read Write Close Seek ReadAt WriteAt ReadFrom WriteTo ReadByte WriteByte WriteString Flush
    Len Less Swap Push Pop ServeHTTP RoundTrip Header WriteHeader Scan Value Format Is As Set Lock Unlock Open Stat
    Name Size Mode ModTime IsDir Sys Deadline Done Err Timeout Sum Reset BlockSize Accept Addr Handle Enabled
    ${[...FOUND_AT_RUN_TIME].join(' ')}`),

  objection({ oldName, newName, path, symbol }, users): string | undefined {
    if (symbol?.kind === 'Method' && FOUND_AT_RUN_TIME.has(oldName))
      return `Other packages find a method called ${oldName} by that name at run time.`;
    if (symbol?.isTopLevel && newName === 'init')
      return 'Go runs a function called init by itself, and nothing can refer to it.';
    const outsider = users.find((user) => directoryOf(user) !== directoryOf(path));
    return outsider !== undefined && EXPORTED.test(oldName) && !EXPORTED.test(newName)
      ? `${newName} would not be exported, but ${outsider} uses ${oldName} from another package. Start it with a capital.`
      : undefined;
  },

  captures: ({ path, isUse, ...word }, { newName, path: home, symbol }) =>
    isUse &&
    PREDECLARED.has(newName) &&
    symbol?.kind !== 'Method' &&
    symbol?.isTopLevel === true &&
    directoryOf(path) === directoryOf(home) &&
    !/\.\s*$/.test(around(word)[0]),

  templates: /\.(?:tmpl|tpl|gotmpl|gohtml|html)$/,
  looksUp(word, _homes, rename): boolean {
    const isNamed = /\{\{[^{}]*\.$|\b(?:Method|Field)ByName\(\s*"$/.test(around(word)[0]);
    return isNamed && isOfMember(rename) && EXPORTED.test(rename.oldName);
  },

  // A tag on any field shows that the struct is encoded. An unexported field is left out, whatever its tag.
  isSerialized: (field, owner, { oldName, newName }) =>
    EXPORTED.test(oldName) && ENCODING_TAG.test(owner) && !(TAG_WITH_KEY.test(field) && EXPORTED.test(newName)),

  data: {
    encodes:
      /\b(?:json|yaml|xml|toml|bson|gob|mapstructure|viper)\.(?:Marshal|Unmarshal|Decode|New(?:En|De)coder)\w*\(|\.(?:(?:Should)?Bind)?JSON\(/,
    takesAnything: /\bany\b|\binterface\s*\{\}/,
    hasOwnKey: (field, { oldName }) => !EXPORTED.test(oldName) || TAG_WITH_KEY.test(field),
  },
  convertsByShape: true,

  // gopls also rewrites the word wherever it occurs in the doc comment. Only a [Link] is sure to mean the symbol.
  isCodeInComment: (source, start, end) =>
    /\[\*?(\w+\.)*$/.test(source.slice(Math.max(0, start - 200), start)) &&
    /^(\.\w+)*\]/.test(source.slice(end, end + 200)),
};
