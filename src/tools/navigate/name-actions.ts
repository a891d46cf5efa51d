// The actions on a name that the index has no symbol for. A language server answers, or else a text search.
import type { Reply } from '../../compiler/access.ts';
import { findByPattern, isUnparsedCode } from '../../graph/patterns.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Location } from '../../model/compiling.ts';
import { count } from '../../model/text.ts';
import { type Found, fromCompiler, fromText, type Hit, type Navigator } from './found.ts';
import { type ForeignName, positionsOf } from './subject.ts';

const lineOf = ({ path, line }: Hit): string => `${line} ${path}`;

function mentionsOf(navigator: Navigator, { name, files }: ForeignName): Hit[] {
  const hits = files.flatMap((file) =>
    positionsOf(navigator, file, name).map(({ line, column }) => navigator.inFile(file, line, column, 'text_match')),
  );
  return uniqueBy(hits, lineOf);
}

export function mentions(navigator: Navigator, foreign: ForeignName): Found {
  const hits = mentionsOf(navigator, foreign);
  const summary = `${foreign.name} is not a symbol that Sextant knows. The word is on ${count(hits.length, 'line')}, some of which may mean something else.`;
  return { ...fromText(hits.length), summary, hits, layout: 'uses' };
}

export async function definition(navigator: Navigator, foreign: ForeignName): Promise<Found> {
  const { name, owner, files, known, imported } = foreign;
  if (known) {
    const hits = uniqueBy(
      known.declarations.map((each) => navigator.atLocation(each, name)),
      lineOf,
    );
    return { ...fromCompiler(known.compiler), summary: name, hits, layout: 'declarations' };
  }
  if (imported) {
    const { file, line, column } = imported;
    const own = mentionsOf(navigator, { name, files: [file] });
    const hits = uniqueBy([navigator.inFile(file, line, column, 'text_match'), ...own], lineOf);
    const summary = `${name} is declared outside the project, where only a compiler can look. Its import, and that file's lines with the word:`;
    return { ...fromText(hits.length), summary, hits, layout: 'uses' };
  }
  const matches = await findByPattern(navigator.graph, files.filter(isUnparsedCode), name, owner);
  if (matches.length === 0) return mentions(navigator, foreign);
  const hits = matches.map(({ file, startLine, endLine, column }) =>
    navigator.inFile(file, startLine, column, 'pattern', { name, end_line: endLine }),
  );
  return {
    ...fromText(hits.length),
    summary: `What looks like a declaration of ${name}:`,
    hits,
    layout: 'declarations',
  };
}

export async function references(navigator: Navigator, foreign: ForeignName): Promise<Found> {
  const { name, known } = foreign;
  const reply = known && (await navigator.inquiry?.references(known.site, name));
  const found = answered(navigator, name, reply);
  if (!known || !found) return mentions(navigator, foreign);
  // The linker cannot check this answer, so every other line with the word is left to the reader.
  const declared = new Set(known.declarations.map((each) => lineOf(navigator.atLocation(each, name))));
  const hits = found.filter((hit) => navigator.graph.index.file(hit.path) && !declared.has(lineOf(hit)));
  const listed = new Set([...declared, ...hits.map(lineOf)]);
  const unproven = mentionsOf(navigator, foreign).filter((hit) => !listed.has(lineOf(hit)));
  return {
    ...fromCompiler(known.compiler, unproven.length),
    summary: `${name}: ${count(hits.length, 'reference')}.`,
    hits,
    unproven,
    layout: 'uses',
  };
}

export async function implementations(navigator: Navigator, foreign: ForeignName): Promise<Found> {
  const { name, known } = foreign;
  const hits = answered(navigator, name, known && (await navigator.inquiry?.implementations(known.site)));
  if (!known || !hits?.length) return references(navigator, foreign);
  return {
    ...fromCompiler(known.compiler),
    summary: `${name}: ${count(hits.length, 'implementation')}.`,
    hits,
    layout: 'uses',
  };
}

export async function typeInfo(navigator: Navigator, foreign: ForeignName): Promise<Found> {
  const found = await definition(navigator, foreign);
  const reply = foreign.known && (await navigator.inquiry?.describe(foreign.known.site));
  if (reply?.problem) navigator.call.warn(reply.problem);
  else if (reply?.value) return { ...found, layout: 'list', typeInfo: reply.value };
  return found;
}

function answered(navigator: Navigator, name: string, reply: Reply<Location[]> | undefined): Hit[] | undefined {
  if (reply?.problem) navigator.call.warn(reply.problem);
  return reply && !reply.problem ? reply.value.map((each) => navigator.atLocation(each, name)) : undefined;
}
