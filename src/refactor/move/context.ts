// What a language's mover is given to work with.
import type { Graph } from '../../graph/graph.ts';
import { pathsOf } from '../../indexer/link-source.ts';
import { MOVERS } from '../../languages/movers.ts';
import { PathIndex } from '../../link/project-view.ts';
import { getOrAdd } from '../../model/collections.ts';
import { refusal } from '../../model/edit-plan.ts';
import type { ProjectView } from '../../model/linking.ts';
import type { MoveContext, MoverEntry } from '../../model/moving.ts';
import { isParsed } from '../../store/catalog.ts';
import { Draft } from '../engine/draft.ts';
import { linesOf } from '../engine/file-text.ts';
import type { Workbench } from '../engine/verify.ts';
import { IndexLinks } from './links.ts';

export interface MoveReport {
  claims: string[];
  manualSteps: string[];
  onBreakage: 'refuse' | 'report';
  /** Old spellings, each with the one that replaces it. */
  retired: Map<string, string>;
}

export function emptyReport(): MoveReport {
  return { claims: [], manualSteps: [], onBreakage: 'refuse', retired: new Map() };
}

export function moverFor(language: string | undefined): MoverEntry | undefined {
  return MOVERS.find(({ languages }) => languages.includes(language ?? ''));
}

export function unsupported(path: string, language: string | undefined): Error {
  const supported = MOVERS.flatMap(({ languages }) => languages).join(', ');
  return refusal(
    'unsupported_language',
    `${path} is ${language ?? 'not code'}, and imports can be updated only in ${supported}.`,
    { file_path: path },
  );
}

/** The project with some texts changed. Null takes a file away, and undefined adds one that is not text. */
export function viewOf(
  { graph, plan }: Workbench,
  changes: ReadonlyMap<string, string | null | undefined> = new Map(),
): ProjectView {
  const all = pathsOf(graph.index.catalog);
  for (const [path, text] of changes) {
    if (text === null) all.delete(path);
    else all.add(path);
  }
  const paths = new PathIndex(all);
  const remembered = new Map<string, unknown>();
  return {
    hasFile: (path) => all.has(path),
    hasDirectory: (path) => paths.hasDirectory(path),
    filesIn: (directory) => paths.filesIn(directory),
    firstIn: (directory, accepts) => paths.filesIn(directory).find(accepts),
    filesNamed: (name) => paths.filesNamed(name),
    readText: (path) => (changes.has(path) ? (changes.get(path) ?? undefined) : plan.textOf(path)),
    remember<T>(key: string, compute: () => T): T {
      if (!remembered.has(key)) remembered.set(key, compute());
      return remembered.get(key) as T;
    },
  };
}

/** The project as the plan so far would leave it. */
export function draftedView(bench: Workbench): ProjectView {
  const draft = new Draft(bench.plan);
  const unread = draft.files.flatMap(({ to }) => (to === undefined ? [] : [[to, undefined] as const]));
  return viewOf(bench, new Map([...unread, ...draft.texts()]));
}

export function contextFor(bench: Workbench, entry: MoverEntry, after: ProjectView, report: MoveReport): MoveContext {
  const { graph, plan } = bench;
  const targets = new Map<string, Map<number, number | undefined>>();
  return {
    plan,
    before: viewOf(bench),
    after,
    files: graph.index
      .files()
      .filter((file) => isParsed(file) && moverFor(file.language) === entry)
      .map(({ path }) => path),
    paths: graph.index.files().map(({ path }) => path),
    textOf(path): string {
      const file = graph.index.file(path);
      return file ? linesOf(graph, file).text : '';
    },
    links: new IndexLinks(graph.index),
    targetAt(path, offset): string | undefined {
      const key = getOrAdd(targets, path, () => targetsIn(graph, path)).get(offset);
      return key === undefined ? undefined : graph.index.symbol(key).id;
    },
    note: (sentence) => report.claims.push(sentence),
    leave: (step) => report.manualSteps.includes(step) || report.manualSteps.push(step),
    retire: (spelling, successor) => report.retired.set(spelling, successor),
  };
}

function targetsIn({ index }: Graph, path: string): Map<number, number | undefined> {
  const file = index.file(path);
  if (!file) return new Map();
  const lines = index.lines(file);
  return new Map(index.referencesIn(file).map((site) => [lines.offsetAt(site), site.to]));
}
