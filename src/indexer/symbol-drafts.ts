// Turns a file's facts into the rows that the index keeps for its symbols.
import { at, getOrAdd } from '../model/collections.ts';
import { type Facts, Flag, ownedSpans } from '../model/facts.ts';
import type { Lines } from '../model/lines.ts';
import { baseName } from '../model/paths.ts';
import { nameSymbols } from '../model/symbol-id.ts';
import { splitCase, wordsOf } from '../model/words.ts';
import type { SymbolDraft } from '../store/rows.ts';

/** Beyond this a body is a table of data. Text search still finds all of it. */
const MAX_SEARCHED_LENGTH = 40_000;

export function draftSymbols(path: string, { declarations }: Facts, lines: Lines): SymbolDraft[] {
  const { text } = lines;
  const bodies = declarations.map(() => '');
  const spans = ownedSpans(declarations, true);
  spans.forEach(({ start, owner }, position) => {
    const from = Math.max(start, at(declarations, owner).start);
    const end = Math.min(
      spans[position + 1]?.start ?? text.length,
      from + MAX_SEARCHED_LENGTH - at(bodies, owner).length,
    );
    if (end > from) bodies[owner] += `${text.slice(from, end)} `;
  });
  const place = splitCase(path.replace(/\.[^./]+$/, ''));
  const nearestSymbols: number[] = [];
  const drafts: SymbolDraft[] = [];
  const scopes = new Map<string, string>();
  nameSymbols(declarations).forEach((naming, index) => {
    const {
      name,
      flags,
      parent,
      start,
      end,
      nameStart,
      docStart,
      signature = '',
      branches = 0,
    } = at(declarations, index);
    const enclosing = nearestSymbols[parent] ?? -1;
    nearestSymbols.push(naming ? index : enclosing);
    if (!naming) return;
    const outerNames = index === 0 ? '' : naming.qualifiedName.slice(0, -name.length);
    const comment = docStart === undefined ? '' : text.slice(docStart, Math.min(start, docStart + MAX_SEARCHED_LENGTH));
    drafts.push({
      index,
      parent: enclosing,
      name: index === 0 ? baseName(path) : name,
      qualifiedName: naming.qualifiedName,
      suffix: naming.suffix,
      kind: naming.kind,
      flags: flags | (at(declarations, Math.max(0, enclosing)).flags & Flag.Test),
      startLine: lines.lineAt(start),
      endLine: lines.lineAt(Math.max(start, end - 1)),
      start,
      end,
      nameStart,
      docStart,
      signature,
      branches,
      words: [
        nameWords(index === 0 ? baseName(path).replace(/\.[^.]+$/, '') : name),
        getOrAdd(scopes, outerNames, () => `${place} ${outerNames.split('.').map(nameWords).join(' ')}`),
        searchable(`${signature} ${comment}`),
        searchable(at(bodies, index)),
      ],
    });
  });
  return drafts;
}

/** Also the words run together, so that `username` finds `userName`. */
function nameWords(name: string): string {
  const words = wordsOf(name);
  return words.length > 1 ? `${words.join(' ')} ${words.join('')}` : (words[0] ?? '');
}

/** SQLite would stop reading at a NUL. */
function searchable(text: string): string {
  return splitCase(text).replaceAll('\0', ' ');
}
