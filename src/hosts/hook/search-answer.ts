// The answer to a search for an identifier: where it is declared, and some of what uses it.
import { compareText, uniqueBy } from '../../model/collections.ts';
import { Flag, isCallableKind } from '../../model/facts.ts';
import { isWithin } from '../../model/paths.ts';
import type { CitedFile, CitedSymbol, HookIndex } from '../../store/hook-index.ts';
import { fileIdOf } from '../../store/schema.ts';
import { realPath, toProjectPath } from '../../workspace/disk.ts';
import { ownTokens } from './estimate.ts';
import type { Search, Verdict } from './event.ts';
import { type HookRun, isCurrent } from './hook-run.ts';
import { oneLine, span, withMeta, withOwner } from './wording.ts';

interface Declaration extends CitedSymbol {
  file: CitedFile;
}

const MOST_NAMESAKES_READ = 200;
/** With more declarations than this, three of them would be no answer. */
const MOST_CANDIDATES = 12;
const MOST_USES_READ = 40;
const MOST_USES_COUNTED = 200;
const MOST_CITED = 4;
/** By an estimate that runs high for this text. */
const TOKEN_BUDGET = 175;

export function answerSearch(run: HookRun, search: Search): Verdict | undefined {
  const places = search.paths.map(realPath);
  const projects = run.home.projectsAbove(places[0] ?? run.event.cwd);
  const subject = search.qualifier === '' ? search.name : `${search.qualifier}.${search.name}`;
  const key = `${projects[0]?.root} ${subject}`;
  const index = run.conversation.has('told', key) ? undefined : run.indexAmong(projects);
  if (!index) return undefined;
  const scope = places.flatMap((place) => toProjectPath(index.root, place) ?? []);
  if (!scope.some((path) => index.holdsSource(path))) return undefined;
  const declarations = declarationsOf(index, search, scope);
  const [best] = declarations;
  if (!best) return undefined;
  if (!declarations.slice(0, MOST_CITED).every(({ file }) => isCurrent(index, file))) {
    run.counts.stale = 1;
    return undefined;
  }
  const text = describe(index, best, declarations.slice(1), run.projectArgument(index));
  if (!run.conversation.claim({ kind: 'told', key, subject: best.name })) return undefined;
  run.count('advised');
  return { kind: 'context', text };
}

/** Likeliest first. */
function declarationsOf(index: HookIndex, { name, qualifier, ignoresCase }: Search, scope: string[]): Declaration[] {
  const namesakes = index.symbolsNamed(name, qualifier.split('.').at(-1) ?? '', MOST_NAMESAKES_READ);
  if (qualifier === '' && namesakes.length === MOST_NAMESAKES_READ) return [];
  const files = index.sourceFiles(namesakes.map(({ key }) => fileIdOf(key)));
  const found = namesakes.flatMap((symbol): Declaration[] => {
    const file = files.get(fileIdOf(symbol.key));
    const isWanted = symbol.kind !== 'Module' && (ignoresCase || symbol.name === name);
    return file && isWanted && isQualifiedBy(qualifier, symbol, file) ? [{ ...symbol, file }] : [];
  });
  const preferences: ((each: Declaration) => boolean)[] = [
    (each) => each.name === name,
    ({ file }) => scope.some((path) => isWithin(file.path, path)),
    ({ file }) => !file.isTest,
    ({ flags }) => !(flags & Flag.Constructor),
    ({ kind }) => kind !== 'Field',
    ({ flags }) => !(flags & Flag.Abstract),
    ({ parentKey, kind }) => parentKey === 0 && kind !== 'Method',
    ({ flags }) => (flags & Flag.Exported) !== 0,
  ];
  const scoreOf = (each: Declaration): number => preferences.reduce((sum, prefers) => 2 * sum + +prefers(each), 0);
  const inScope = found.filter(({ file }) => scope.some((path) => isWithin(file.path, path)));
  const candidates = found.length > MOST_CANDIDATES ? inScope : found;
  if (candidates.length > MOST_CANDIDATES) return [];
  return candidates
    .map((each) => ({ each, score: scoreOf(each), uses: index.countUses(each.key, MOST_USES_COUNTED) }))
    .sort((a, b) => b.score - a.score || b.uses - a.uses || compareText(a.each.file.path, b.each.file.path))
    .map(({ each }) => each);
}

/** `os.Exit` is not the project's `Exit`. The qualifier must be the symbol's owner, its file or its folder. */
function isQualifiedBy(qualifier: string, { qualifiedName }: CitedSymbol, { path }: CitedFile): boolean {
  if (qualifier === '') return true;
  const owners = qualifiedName.toLowerCase().split('.').slice(0, -1);
  const places = path.toLowerCase().replaceAll('-', '_').split(/[/.]/).slice(0, -1);
  const parts = qualifier.toLowerCase().split('.');
  const nearest = owners.length > 0 ? owners.slice(-1) : places.slice(-2);
  return nearest.includes(parts.at(-1) ?? '') && parts.every((part) => owners.includes(part) || places.includes(part));
}

function describe(index: HookIndex, best: Declaration, others: Declaration[], project: string | undefined): string {
  const isCallable = isCallableKind(best.kind);
  const uses = usesOf(index, best, isCallable);
  const namesakes = others.slice(0, MOST_CITED - 1).map((each) => `${withOwner(each.qualifiedName)} ${placeOf(each)}`);
  const symbol = others.length > 0 ? `${best.file.path}::${best.qualifiedName}` : best.qualifiedName;
  const step = { tool: 'navigate', args: { action: 'references', symbol, project }, why: 'every use, checked' };
  for (;;) {
    const unnamed = others.length - namesakes.length;
    const lines = [
      `Sextant: ${best.qualifiedName} (${best.kind}) is at ${placeOf(best)}`,
      oneLine(best.signature, 140),
      uses.length > 0 ? `${isCallable ? 'Callers' : 'Users'} include: ${uses.join(', ')}` : '',
      others.length > 0 ? `Same name: ${[...namesakes, ...(unnamed > 0 ? [`${unnamed} more`] : [])].join(', ')}` : '',
    ];
    const body = lines.filter(Boolean).map((line) => oneLine(line, 600));
    const text = withMeta(body.join('\n'), step);
    const longer = uses.length > namesakes.length ? uses : namesakes;
    if (ownTokens(text) <= TOKEN_BUDGET || longer.length <= 1) return text;
    longer.pop();
  }
}

function placeOf(declaration: Declaration): string {
  return `${declaration.file.path}:${span(declaration)}`;
}

/** A site in a file that has changed is left out, so the list is never called complete. */
function usesOf(index: HookIndex, { key }: Declaration, isCallable: boolean): string[] {
  const roles = isCallable
    ? (['call'] as const)
    : (['call', 'read', 'write', 'type', 'extends', 'implements'] as const);
  const sites = uniqueBy(index.uses(key, roles, MOST_USES_READ), ({ fileId, from }) => `${fileId} ${from}`);
  const files = index.sourceFiles(sites.map(({ fileId }) => fileId));
  const placed = sites.flatMap((site) => {
    const file = files.get(site.fileId);
    return file ? [{ ...site, file }] : [];
  });
  placed.sort((a, b) => a.file.isTest - b.file.isTest || compareText(a.file.path, b.file.path) || a.line - b.line);
  // One from each file says more than several from the first.
  const spread = new Set([...uniqueBy(placed, ({ file }) => file).filter(({ file }) => !file.isTest), ...placed]);
  return [...spread]
    .slice(0, MOST_CITED)
    .filter(({ file }) => isCurrent(index, file))
    .map(({ from, file, line }) => `${from === undefined ? '' : `${withOwner(from)} `}${file.path}:${line}`);
}
