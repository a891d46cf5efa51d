// Finds declarations by their look, in languages that Sextant does not parse.
import { compareText } from '../model/collections.ts';
import type { OutlineEntry } from '../model/compiling.ts';
import { Lines } from '../model/lines.ts';
import { escapeRegExp } from '../model/text.ts';
import type { IndexedFile } from '../store/catalog.ts';
import { readTextFile } from '../workspace/disk.ts';
import { countMatches } from '../workspace/text-search.ts';
import type { Graph } from './graph.ts';

export interface PatternMatch extends OutlineEntry {
  file: IndexedFile;
  lines: Lines;
  column: number;
}

const KEYWORD =
  '(?:def\\w*|fn|func|function|fun|sub|proc|procedure|subroutine|method|macro|class|struct|enum|union|interface|trait|protocol|extension|actor|module|package|namespace|object|record|data|newtype|type|typealias|contract|message|service|rpc|table|view|rule|task|let|const|var|val)';
const MODIFIERS = '[ \\t]*\\(?(?:[\\w@]+(?:\\([^()]{0,60}\\))?[ \\t]+){0,5}?';
const ANY_NAME = '[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*(?:-\\p{L}+)*[?!]?';
const NAME_END = '(?![\\p{L}\\p{M}\\p{N}_$-])';
const NOT_A_DECLARATION =
  /^\s*(?:if|else|elif|for|while|switch|catch|return|await|throw|new|end|case|when|import|use)\b/i;
const PROSE = /(?:^|\/)(?:[A-Z_-]+|.*\.(?:txt|log|csv|tsv|patch|diff|svg|snap|pot?|adoc|tex))$/;
const MAX_LINE_LENGTH = 1_000;
const MAX_BLOCK_LINES = 2_000;
const MAX_SEARCHED_FILES = 200;

/** The surest first. The name is the first group. */
function shapesOf(name: string): RegExp[] {
  return [
    `^${MODIFIERS}${KEYWORD}[ \\t]+(?:rec |mut |if not exists )?(?:\\w+[.:])*"?(${name})${NAME_END}`,
    `^[ \\t]*(?:[\\w<>\\[\\],.?*&]+[ \\t]+){1,6}[*&]?(${name})[ \\t]*\\([^;]*(?:\\{|=>.*)[ \\t]*$`,
    `^(${name})(?:[ \\t]*(?:::|:=|<-|=(?!=)|:(?:\\s|$))|\\(.*\\)[ \\t]*(?:->|=(?!=)|\\{|:-))`,
  ].map((shape) => new RegExp(shape, 'diu'));
}

/** `Cart.total()` is the name `total` and its owner `Cart`. */
export function nameParts(typed: string): { name: string; owner?: string } {
  const [name = '', owner] = typed
    .trim()
    .replace(/\(.*\)$/, '')
    .split(/::|->|[.#](?=.)/)
    .reverse();
  return { name, owner: owner || undefined };
}

/** Text in a language that has no parser here, and that is not plainly prose or data. */
export function isUnparsedCode({ path, language, skip }: IndexedFile): boolean {
  return language === undefined && !skip && (!PROSE.test(path) || path.endsWith('CMakeLists.txt'));
}

export function linesOf({ index, workspace }: Graph, file: IndexedFile): Lines {
  return file.content === undefined ? new Lines(readTextFile(workspace.onDisk(file.path)) ?? '') : index.lines(file);
}

/** Those of the files in which the name occurs as a word, production code first. */
export async function filesMentioning(
  graph: Graph,
  files: readonly IndexedFile[],
  name: string,
): Promise<IndexedFile[]> {
  if (!/^[^\s\0]{1,200}$/.test(name)) return [];
  const query = { pattern: name, isRegex: false, matchCase: true, wholeWord: true };
  const counts = await countMatches(graph.workspace.root, files, query, graph.signal);
  return files
    .filter(({ path }) => counts.has(path))
    .sort((a, b) => Number(a.isTest) - Number(b.isTest) || compareText(a.path, b.path));
}

/** What looks like a declaration of the name, likeliest first. One inside a block that names `owner` comes first. */
export async function findByPattern(
  graph: Graph,
  files: readonly IndexedFile[],
  name: string,
  owner?: string,
): Promise<PatternMatch[]> {
  const shapes = shapesOf(escapeRegExp(name));
  const found: (PatternMatch & { rank: number })[] = [];
  for (const file of (await filesMentioning(graph, files, name)).slice(0, MAX_SEARCHED_FILES)) {
    const lines = linesOf(graph, file);
    const owners = owner === undefined ? [] : declarationsIn(lines, shapesOf(escapeRegExp(owner)));
    for (const { shape, ...match } of declarationsIn(lines, shapes).filter((each) => each.name === name)) {
      const isOwned = owners.some(({ startLine, endLine }) => startLine <= match.startLine && match.endLine <= endLine);
      found.push({ ...match, file, lines, rank: shape - (isOwned ? shapes.length : 0) });
    }
  }
  found.sort((a, b) => a.rank - b.rank);
  return found.filter(({ rank }) => rank === found[0]?.rank);
}

/** Variables are left out unless they are at the margin, as most are locals. */
export function outlineByPattern(lines: Lines): OutlineEntry[] {
  const open: number[] = [];
  return declarationsIn(lines, shapesOf(ANY_NAME))
    .filter(({ startLine }) => !/^\s+(?:let|const|var|val)\b/.test(lines.line(startLine)))
    .map(({ name, startLine, endLine }) => {
      while ((open.at(-1) ?? startLine) < startLine) open.pop();
      return { name, startLine, endLine, depth: open.push(endLine) - 1 };
    });
}

function declarationsIn(lines: Lines, shapes: readonly RegExp[]): (OutlineEntry & { column: number; shape: number })[] {
  const found: ReturnType<typeof declarationsIn> = [];
  for (let line = 1; line <= lines.count; line++) {
    const text = lines.line(line);
    if (text.length > MAX_LINE_LENGTH || NOT_A_DECLARATION.test(text)) continue;
    const shape = shapes.findIndex((each) => each.test(text));
    const [start, end] = shapes[shape]?.exec(text)?.indices?.[1] ?? [];
    if (start === undefined) continue;
    const name = text.slice(start, end);
    found.push({ name, depth: 0, startLine: line, endLine: endOfBlock(lines, line, name), column: start + 1, shape });
  }
  return found;
}

/** A block goes on while a bracket is open, the code is indented further, or another clause of the name follows. */
function endOfBlock(lines: Lines, first: number, name: string): number {
  const margin = lines.line(first).search(/\S/);
  let [last, brackets] = [first, balanceOf(lines.line(first))];
  for (let line = first + 1; line <= Math.min(lines.count, first + MAX_BLOCK_LINES); line++) {
    const text = lines.line(line);
    const indent = text.search(/\S/);
    if (indent < 0) continue;
    const code = text.slice(indent);
    if (indent < margin) break;
    if (brackets <= 0 && indent === margin) {
      if (/^end(?:[a-z]*\b|$)(?!\s*[=(:])/i.test(code)) return line;
      const isClause = margin === 0 && code.startsWith(name) && /^[ (]/.test(code.slice(name.length));
      if (!isClause && !/^(?:\{|(?:begin|do|where|rescue|catch|else|after)\b)/i.test(code)) break;
    }
    brackets += balanceOf(text);
    last = line;
  }
  return last;
}

function balanceOf(line: string): number {
  const code = line.slice(0, MAX_LINE_LENGTH).replace(/"(?:\\.|[^"\\])*"|'\\?.'|(?:\/\/|# |-- ).*/g, '');
  return (code.match(/[({[]/g)?.length ?? 0) - (code.match(/[)}\]]/g)?.length ?? 0);
}
