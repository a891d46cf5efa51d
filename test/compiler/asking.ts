// Puts questions straight to a compiler, so that a test of it does not depend on how much the linker can prove.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findSymbols } from '../../src/graph/find-symbol.ts';
import type { Role } from '../../src/model/facts.ts';
import { type Files, writeFiles } from '../support/files.ts';
import { project, type TestProject } from '../support/project.ts';

/** The default deadline is for a machine that is not shared. */
const PATIENT = { compiler_timeout_ms: 300_000 };

export function configure(made: TestProject, config: object) {
  writeFiles(made.engine.home.path, { 'config.json': JSON.stringify({ ...PATIENT, ...config }) });
}

export function compiled(files: Files, config: object = {}) {
  const made = project(files, { ownHome: true });
  configure(made, config);
  return made;
}

type Graph = Parameters<Parameters<TestProject['withGraph']>[0]>[0];

/** `marked` is some text of the file, with `|` before the name. */
function siteAt({ index }: Graph, path: string, marked: string, role: Role = 'call') {
  const lines = index.lines(index.file(path));
  const start = lines.text.indexOf(marked.replace('|', ''));
  if (start < 0) throw new Error(`${path} has no ${marked}`);
  const offset = start + marked.indexOf('|');
  return { path, ...lines.positionAt(offset), name: /^#?[\p{L}\w]+/u.exec(lines.text.slice(offset))[0], role };
}

/** For each site: its targets' ids, `ruled out` or `unproven`. Warnings follow. */
export function settled(made: TestProject, path: string, ...marks: (string | [string, Role])[]) {
  return made.withGraph(async (graph) => {
    const sites = marks.map((mark) => siteAt(graph, path, ...([mark].flat() as [string, Role])));
    const { settlements, problems } = await graph.settler.settle(sites);
    const verdicts = settlements.map((each) =>
      each ? each.targets.map((key) => graph.index.symbol(key).id).join(' and ') || 'ruled out' : 'unproven',
    );
    return [...verdicts, ...problems.map(({ code, message }) => `${code}: ${message}`)];
  }, true);
}

function inquiry(made: TestProject, graph: Graph) {
  return made.engine.project(made.root).compilers.about(graph);
}

/** Errors as `path:line message`, then what could not be checked. */
export function errors(
  made: TestProject,
  paths: string[],
  draft: Record<string, string | null> = {},
  isThorough = false,
) {
  return made.withGraph(async (graph) => {
    const options = { draft: new Map(Object.entries(draft)), isThorough };
    const { diagnostics, unchecked } = await inquiry(made, graph).diagnose(paths, options);
    return [
      ...diagnostics.flatMap(({ severity, path, line, message }) =>
        severity === 'error' ? `${path}:${line} ${message}` : [],
      ),
      ...unchecked.map(({ problem, paths }) => `${paths} unchecked, ${problem.code}: ${problem.message}`),
    ];
  });
}

/** The text that each changed file would have. */
export function renamed(made: TestProject, typed: string, newName: string) {
  return made.withGraph(async (graph) => {
    const [{ file, name, nameStart }] = findSymbols(graph, typed).best;
    const place = { path: file.path, ...graph.index.lines(file).positionAt(nameStart) };
    const reply = await inquiry(made, graph).renameAt(place, name, newName);
    if (reply.problem) return { problem: `${reply.problem.code}: ${reply.problem.message}` };
    const texts: Record<string, string> = {};
    for (const { path, start, end, text } of reply.value.replacements.toSorted((a, b) => b.start - a.start)) {
      const before = texts[path] ?? graph.index.lines(graph.index.file(path)).text;
      texts[path] = before.slice(0, start) + text + before.slice(end);
    }
    return { texts, moves: reply.value.moves };
  });
}

/** Every file and folder, with the content of each file. */
export function treeOf({ root }: TestProject) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
      const file = join(entry.parentPath, entry.name);
      return [file, entry.isFile() ? readFileSync(file, 'latin1') : null];
    }),
  );
}
