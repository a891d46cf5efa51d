// What a file says before its first declaration. It is read without a parse, since whole packages are surveyed.
import { baseName } from '../../../model/paths.ts';
import { COMMENT, STRING } from '../extract/condense.ts';
import { buildTermsIn } from '../extract/directives.ts';
import { constraintOf, tagsInFileName } from '../rules/build-constraints.ts';
import { isIgnored, isTestFile } from '../rules/variants.ts';

export interface Header {
  packageName: string;
  /** Import paths. */
  imports: string[];
  /** The terms of its `//go:build` line. */
  terms: string[];
}

const TOKEN = new RegExp(`${COMMENT}|${STRING}|[\\p{L}\\p{N}_]+`, 'gu');
const DECLARES = /^(func|type|var|const)$/;

/** Holds when the tests are built. No real tag can be spelled so. */
export const TESTING = '@test';

export function readHeader(text: string): Header {
  const comments: string[] = [];
  const words: string[] = [];
  const imports: string[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    if (DECLARES.test(token)) break;
    if (/^["`]/.test(token)) imports.push(token.slice(1, -1));
    else if (!token.startsWith('/')) words.push(token);
    else if (words.length === 0) comments.push(token);
  }
  return { packageName: words[1] ?? '', imports, terms: buildTermsIn(comments) };
}

/** Everything that must hold for the file to be built. */
export function termsOf(path: string, { terms, imports }: Header): string[] {
  return [
    ...terms,
    ...tagsInFileName(baseName(path)),
    ...(imports.includes('C') ? ['cgo'] : []),
    ...(isTestFile(path) ? [TESTING] : []),
  ];
}

export function isBuilt(path: string, { terms }: Header): boolean {
  return !isIgnored(baseName(path), terms.join(' '));
}

/** In `//go:build` syntax. */
export function allOf(terms: readonly string[]): string {
  return terms.map((term) => (terms.length > 1 && term.includes('||') ? `(${term})` : term)).join(' && ');
}

export function canHold(terms: readonly string[]): boolean {
  return Number.isFinite(constraintOf(allOf(terms)).rankWith(constraintOf('')));
}

/** Whether every build that meets `terms` meets one of the `choices`. */
export function implies(terms: readonly string[], ...choices: (readonly string[])[]): boolean {
  if (choices.some((choice) => choice.every((term) => terms.includes(term)))) return true;
  return !canHold([...terms, ...choices.map((choice) => `!(${allOf(choice)})`)]);
}
