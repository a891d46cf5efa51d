// Comments that speak to the toolchain.
import { groupBy } from '../../../model/collections.ts';
import { Flag } from '../../../model/facts.ts';
import { BUILD_ATTRIBUTE } from '../encoding.ts';
import type { GoFile } from './go-file.ts';

const NAMING_DIRECTIVE = /(\/\/(?:export|go:linkname) +)([\p{L}\p{N}_]+)/uy;

/** `header` is the comments above the package clause. Every term must hold. */
export function buildTermsIn(header: readonly string[]): string[] {
  const linesAfter = (prefix: RegExp): string[] =>
    header.filter((line) => prefix.test(line)).map((line) => line.replace(prefix, '').trim());
  const modern = linesAfter(/^\/\/go:build\s/);
  const legacy = linesAfter(/^\/\/\s*\+build\s/).map((line) => line.replace(/\s+/g, ' || ').replaceAll(',', ' && '));
  return modern.length > 0 ? modern : legacy;
}

/** `headerEnd` is where the package clause starts. */
export function readBuildConstraint({ source, comments, facts, imports }: GoFile, headerEnd: number): void {
  const header = comments.filter(({ end }) => end <= headerEnd).map(({ start, end }) => source.slice(start, end));
  const terms = buildTermsIn(header);
  if (facts.declarations.some(({ name, parent }) => parent === imports && name === 'C')) terms.push('cgo');
  if (terms.length > 0) facts.attributes[BUILD_ATTRIBUTE] = terms.map((term) => `(${term})`).join(' && ');
}

/** `//export` and `//go:linkname` hand a function to code that we cannot see, and spell its name again. */
export function markDirectives({ source, comments, facts, expr }: GoFile): void {
  let shared: Map<string | undefined, number[]> | undefined;
  for (const { start } of comments) {
    NAMING_DIRECTIVE.lastIndex = start;
    const [, directive = '', name] = NAMING_DIRECTIVE.exec(source) ?? [];
    if (name === undefined) continue;
    shared ??= groupBy(facts.declarations.keys(), (index) => facts.declaration(index).sharedAs);
    for (const index of shared.get(name) ?? []) facts.declaration(index).flags |= Flag.Decorated;
    facts.reference(name, start + directive.length, 'declares', expr.name(name));
  }
}
