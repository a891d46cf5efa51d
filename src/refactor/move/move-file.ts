// Plans the move of a file or a folder.
import { readdirSync } from 'node:fs';
import type { Graph } from '../../graph/graph.ts';
import { MOVERS } from '../../languages/movers.ts';
import { languageNamed } from '../../languages/registry.ts';
import { renameRulesFor } from '../../languages/renaming.ts';
import { refusal } from '../../model/edit-plan.ts';
import { SextantError } from '../../model/errors.ts';
import { baseName, isWithin, joinPath } from '../../model/paths.ts';
import { count, quote } from '../../model/text.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import { linkStatsOf } from '../../workspace/disk.ts';
import type { Workbench } from '../engine/verify.ts';
import { contextFor, draftedView, emptyReport, type MoveReport, moverFor, unsupported, viewOf } from './context.ts';
import { projectPath } from './paths.ts';

export interface FileMove extends MoveReport {
  from: string;
  to: string;
}

export async function planFileMove(bench: Workbench, typedFrom: string, typedTo: string): Promise<FileMove> {
  const { graph, plan } = bench;
  const from = projectPath(graph, typedFrom);
  const files = graph.index.files().filter(({ path }) => !path.endsWith('/') && isWithin(path, from));
  if (from === '') throw new SextantError('invalid_argument', 'The root of the project cannot be moved.');
  if (files.length === 0)
    throw new SextantError('not_found', `The project has no ${quote(typedFrom)}, or it is ignored or excluded.`);
  const named = projectPath(graph, typedTo);
  const isInto = named !== from && (named === '' || /[\\/]$/.test(typedTo) || viewOf(bench).hasDirectory(named));
  const to = isInto ? joinPath(named, baseName(from)) : named;
  if (to === from) throw refusal('no_change', `${from} is already there.`);
  if (isWithin(to, from)) throw refusal('conflict', `${from} cannot be moved into itself.`);

  const moves = new Map(files.map(({ path }) => [path, to + path.slice(from.length)]));
  for (const [stub, moved] of await stubsOf(graph, from, to)) {
    files.push(stub);
    moves.set(stub.path, moved);
  }
  const changes = new Map<string, string | null | undefined>(files.map(({ path }) => [path, null]));
  for (const { path, language, corpus } of files) {
    if (corpus === 'code' && !moverFor(language) && languageNamed(language ?? '')?.depth === 'linked')
      throw unsupported(path, language);
    const moved = moves.get(path) ?? path;
    if (graph.index.file(moved)) throw refusal('conflict', `${moved} already exists.`, { file_path: moved });
    plan.move(path, moved);
    changes.set(moved, plan.textOf(path));
  }

  const report = emptyReport();
  const after = viewOf(bench, changes);
  for (const entry of MOVERS) {
    const context = contextFor(bench, entry, after, report);
    const isOwn = files.some(({ language }) => moverFor(language) === entry);
    if (isOwn && entry.leavesErrors) report.onBreakage = 'report';
    if (!isOwn && !(entry.importsAssets && context.files.length > 0)) continue;
    const mover = await entry.load();
    mover.moveFiles(context, moves);
    mover.review?.(context, draftedView(bench));
  }
  const unlinked = files.filter(({ corpus, language }) => corpus === 'code' && !moverFor(language));
  for (const language of new Set(unlinked.map((file) => file.language)))
    report.manualSteps.push(
      `Update the ${language} code that names a moved file by its path, or that moved and names another.`,
    );
  const ignored = graph.index.file(from) ? [] : ignoredIn(graph, from, moves);
  if (ignored.length > 0)
    report.claims.push(
      `${count(ignored.length, 'ignored entry', 'ignored entries')} stayed behind, such as ${ignored[0]}.`,
    );
  return { ...report, from, to };
}

/** The files that give a single file its types, such as a `.d.ts` or `.pyi`, each with its new path. */
async function stubsOf({ index }: Graph, from: string, to: string): Promise<[IndexedFile, string][]> {
  const rules = await renameRulesFor(index.file(from)?.language);
  const moved = rules?.companionsOf?.(to) ?? [];
  return (rules?.companionsOf?.(from) ?? []).flatMap((path, position): [IndexedFile, string][] => {
    const [stub, heir = to] = [index.file(path), moved[position]];
    // A stub's name is the longer one, and a stub that is moved by itself leaves its code where it is.
    return stub && path.length > from.length && heir.length > to.length ? [[stub, heir]] : [];
  });
}

function ignoredIn(graph: Graph, folder: string, moves: ReadonlyMap<string, string>): string[] {
  const onDisk = graph.workspace.onDisk(folder);
  if (!linkStatsOf(onDisk)?.isDirectory()) return [];
  return readdirSync(onDisk).flatMap((name) => {
    const path = joinPath(folder, name);
    if (moves.has(path)) return [];
    return [...moves.keys()].some((moved) => isWithin(moved, path)) ? ignoredIn(graph, path, moves) : [path];
  });
}
