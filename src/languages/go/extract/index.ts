import type { Facts } from '../../../model/facts.ts';
import type { Extractor } from '../../../model/language.ts';
import { readTopLevel } from './declarations.ts';
import { markDirectives, readBuildConstraint } from './directives.ts';
import { GoFile } from './go-file.ts';
import { markMisnamedImports } from './imports.ts';
import { loadGoParser, type ParsedFile } from './parse-file.ts';

export async function loadGoExtractor(): Promise<Extractor> {
  const parse = await loadGoParser();
  return (source) => extract(source, parse(source));
}

export function extract(source: string, { nodes, comments, errors }: ParsedFile): Facts {
  const file = new GoFile(source, comments, errors);
  for (const node of nodes) readTopLevel(file, node);
  for (const { start, end } of errors) file.facts.syntaxError(start, end);
  markMisnamedImports(file);
  markDirectives(file);
  readBuildConstraint(file, nodes[0]?.start ?? source.length);
  return file.facts.finish();
}
