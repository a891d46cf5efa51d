// Valid code that a grammar rejects, rewritten at the same offsets so that it parses.
import { blank } from '../../model/text.ts';

const DIRECTIVE = /^[ \t]*#(?:if|elif|else|endif)\b.*/gm;
const LATER_BRANCHES = /^[ \t]*#(?:elif|else)\b.*(?:\r?\n(?![ \t]*#(?:if|endif)\b).*)*/gm;
/** The grammar wants a line break after every directive. */
const UNENDED_DIRECTIVE = /(?<![^\n])[ \t]*#(?:endregion|pragma|nullable)\b.*$/;
const EMPTY_COLLECTION = /(?<=(?:[=(,:]|=>|\?\?|\breturn) ?)\[\]/g;

const DETACHED_CONSTRUCTOR =
  /\bclass \w+(?:<[^\n{]{1,200}>)?(?:\s+(?:\/\/.*|@[\w.]+(?:\([^()]*\))?|private|protected|internal|public|actual)){0,8}\s+constructor\b/g;
const MODIFIER_AS_NAME =
  /\b(?:final|open|abstract|sealed|inner|data|value|actual|expect|external|internal|operator|annotation)\b(?!\s+[A-Za-z@])/g;

/** `#if` may cut through any construct. Its branches are read as one, or else the first alone. */
export function respellCSharp(source: string): string[] {
  const text = source.replace(EMPTY_COLLECTION, '""').replace(UNENDED_DIRECTIVE, blank);
  return [text.replace(DIRECTIVE, blank), text.replace(LATER_BRANCHES, blank).replace(DIRECTIVE, blank)];
}

/** The grammar wants a primary constructor on its class's line, and no variable named like a modifier. */
export function respellKotlin(source: string): string[] {
  const joined = source.replace(DETACHED_CONSTRUCTOR, (text) => text.replace(/\/\/.*/g, blank).replace(/[\r\n]/g, ' '));
  return [joined.replace(MODIFIER_AS_NAME, (name) => `_${name.slice(1)}`)];
}
