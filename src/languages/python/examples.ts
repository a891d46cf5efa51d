// The examples in docstrings, which `doctest` runs with the globals of their module.
import { isOfMember, type Rename, type Word } from '../../model/renaming.ts';

const PROMPT = /^[ \t]*(?:[rRuU]?(?:"""|'''))?[ \t]*(?:>>>|\.\.\.) /;

export function mayUseInExample({ source, start, end }: Word, _path: string, rename: Rename): boolean {
  const before = source.slice(source.lastIndexOf('\n', start) + 1, start);
  if (!PROMPT.test(before) || /["'#]/.test(withoutStrings(before.replace(PROMPT, '')))) return false;
  const isKeyword = /(?:[(,]|^\s*\.\.\.)\s*$/.test(before) && /^[ \t]*=(?!=)/.test(source.slice(end, end + 40));
  return isOfMember(rename) ? before.endsWith('.') || isKeyword : rename.symbol?.isTopLevel === true;
}

/** The names that the examples in a text take from their module. */
export function globalsOfExamples(text: string): Set<string> {
  const lines = text.split('\n').filter((line) => PROMPT.test(line));
  const code = lines.map((line) => withoutStrings(line.replace(PROMPT, '')).replace(/#.*/, '')).join('\n');
  const bindings = code.match(/\bimport .*|\b(?:def|class) \w+|^\w+(?= *=[^=])/gm)?.join(' ') ?? '';
  const bound = new Set(bindings.match(/\w+/g));
  return new Set(code.match(/(?<![.\w])\w+\b(?!=[^=])/g)?.filter((name) => !bound.has(name)));
}

function withoutStrings(code: string): string {
  return code.replace(/(["'])(?:\\.|(?!\1)[^\\])*\1/g, '');
}
