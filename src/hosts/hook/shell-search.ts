// The arguments of grep, rg and git grep. A flag that is not listed here means that the command is not understood.
import { resolve } from 'node:path';
import type { Search } from './event.ts';
import { identifierIn } from './search-pattern.ts';

interface Flags {
  /** Letters that take no value, and those that take one. */
  plain: string;
  valued: string;
}

const SHORT_FLAGS: Record<string, Flags> = {
  grep: { plain: 'EFGHIPRachilnorsw', valued: 'ABCem' },
  rg: { plain: 'FHILNPSUacilnopsuw.', valued: 'ABCMTdegjmt' },
  'git grep': { plain: 'EFGHIPWachilnoprw', valued: 'ABCem' },
};

const PLAIN = new Set(
  `basic-regexp break case-sensitive color colour column count count-matches extended-regexp files-with-matches
   fixed-strings follow full-name heading hidden ignore-case line-number multiline name-only no-color no-filename
   no-heading no-ignore no-line-number no-messages only-matching pcre2 perl-regexp recursive smart-case untracked
   vimgrep with-filename word-regexp`.split(/\s+/),
);
const VALUED = new Set(
  `after-context before-context binary-files context exclude exclude-dir glob iglob include max-columns max-count
   max-depth regexp sort type type-not`.split(/\s+/),
);

export function searchBy([program = '', ...rest]: string[], cwd: string): Search | undefined {
  const isGit = program === 'git' && rest[0] === 'grep';
  const name = isGit ? 'git grep' : program.replace(/^[ef]grep$/, 'grep');
  const flags = Object.hasOwn(SHORT_FLAGS, name) && program !== 'git grep' ? SHORT_FLAGS[name] : undefined;
  const parsed = flags && readArguments(isGit ? rest.slice(1) : rest, flags, name === 'rg');
  if (!parsed) return undefined;
  const { given, operands } = parsed;
  const has = (...names: string[]): boolean => given.some(([flag]) => names.includes(flag));
  const patterns = given.flatMap(([flag, value]) => (flag === 'e' || flag === 'regexp' ? [value] : []));
  const identifier = identifierIn(patterns.length > 0 ? patterns : operands.splice(0, 1));
  const readsInput = name === 'grep' && operands.length === 0 && !has('r', 'R', 'recursive');
  if (!identifier || readsInput) return undefined;
  const places = operands.length > 0 ? operands : ['.'];
  return {
    kind: 'search',
    ...identifier,
    ignoresCase: has('i', 'ignore-case') || (has('S', 'smart-case') && !/[A-Z]/.test(identifier.name)),
    // Of a glob, the folder that it starts from.
    paths: places.map((place) => resolve(cwd, place.replace(/[^/]*[*?].*/s, ''))),
  };
}

function readArguments(
  words: string[],
  { plain, valued }: Flags,
  colorTakesValue: boolean,
): { given: [string, string][]; operands: string[] } | undefined {
  const given: [string, string][] = [];
  const operands: string[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === '--') operands.push(...words.splice(0));
    else if (word.startsWith('--')) {
      const [flag = '', value] = word.slice(2).split(/=(.*)/s);
      const takesValue = VALUED.has(flag) || (colorTakesValue && flag === 'color');
      if (!takesValue && !PLAIN.has(flag)) return undefined;
      given.push([flag, value ?? (takesValue ? (words.shift() ?? '') : '')]);
    } else if (word.startsWith('-')) {
      const letters = [...word.slice(1)];
      const end = letters.findIndex((letter) => !plain.includes(letter) && !/\d/.test(letter));
      for (const letter of end < 0 ? letters : letters.slice(0, end)) given.push([letter, '']);
      const flag = letters[end];
      if (letters.length === 0 || (flag !== undefined && !valued.includes(flag))) return undefined;
      if (flag !== undefined) given.push([flag, letters.slice(end + 1).join('') || (words.shift() ?? '')]);
    } else operands.push(word);
  }
  return { given, operands };
}
