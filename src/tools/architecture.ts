import { churnAmong, languagesOf, type Overview, overviewOf } from '../investigate/architecture/overview.ts';
import type { Package } from '../investigate/architecture/partition.ts';
import { sumOf } from '../model/collections.ts';
import { ancestorsOf } from '../model/paths.ts';
import { readHistory } from '../workspace/history.ts';
import { type Architecture, ArchitectureShape } from './architecture/result.ts';
import { architectureLines, mermaidOf } from './architecture/show.ts';
import { directoryToRead } from './kit/directories.ts';
import { flag, text, withDefault } from './kit/parameters.ts';
import { toEntryPointResult, toSymbolResult } from './kit/shapes.ts';
import { toolchainOf } from './kit/surroundings.ts';
import { emptyProject } from './kit/targets.ts';
import { defineTool, NoAnswer } from './kit/tool.ts';

/** At the default budget. These rankings have no natural end, so they grow only with `max_tokens`. */
const RANKED_ROWS = 12;
const MAX_CYCLE_MEMBERS = 50;

export const architecture = defineTool({
  name: 'architecture',
  description:
    'The first call in an unknown repository: languages, packages and their dependencies, cycles, entry points, key symbols, churn.',
  details:
    'A package is a folder with a manifest, or else a folder at the depth that gives about a dozen; one with over 40% of the code is divided further. Tests and vendored code are counted but not mapped. `dependencies` sum the references that the linker proved, and join the packages that are shown, by `name`. A `cycles` entry is a set of packages, or of JavaScript, TypeScript or Python files that import one another (for types too), with one `path` round it; between packages it starts with the `lightest` link. A package may hold many folders, so a cycle between two need not be one of imports. `most_changed` counts the latest 500 commits to the mapped files, without merges and commits of over 30 files.',
  tier: 'heavy',
  effect: 'reads',
  isComposite: true,
  parameters: {
    directory: withDefault('.', text('Map only this folder.', { aliases: ['path', 'dir', 'folder'] })),
    mermaid: flag('Add a Mermaid diagram of the packages.', { aliases: ['diagram'] }),
  },
  result: ArchitectureShape,
  async run({ directory: typed, mermaid }, call) {
    const graph = await call.graph();
    const named = directoryToRead(call, graph, typed, 'architecture');
    const directory = graph.index.file(named) ? (ancestorsOf(named)[0] ?? '') : named;
    const project = call.project();
    const [history, toolchain, overview] = await Promise.all([
      readHistory(project.record.root, project.record.cache),
      toolchainOf(project, directory),
      overviewOf(graph, directory),
    ]);
    const { code, languages, packages, entryPoints } = overview;
    if (code.length === 0) {
      const message = `${directory || 'The project'} has no source file in a language that Sextant parses.`;
      throw emptyProject(graph) ?? new NoAnswer('unsupported_language', message);
    }
    const names = shortNames(packages);
    const nameOf = (each: Package): string => names.get(each) ?? '';
    const cycles = cyclesOf(overview, nameOf);
    const hubs = overview.dependencies.hubs();
    const churn = churnAmong(
      packages.flatMap(({ files }) => files),
      history,
    );
    // Each package's heaviest dependency comes before any package's second.
    const links = packages
      .flatMap((each) => overview.dependencies.from(each).map((link, turn) => ({ ...link, turn })))
      .sort((a, b) => a.turn - b.turn);
    const rankedRows = Math.ceil(RANKED_ROWS * Math.max(1, Number(call.given.max_tokens ?? 0) / 3_000));
    const totals = {
      files: code.length,
      test_files: code.filter(({ isTest }) => isTest).length,
      lines: sumOf(code, ({ lines }) => lines),
      packages: packages.length,
      dependencies: links.length,
      cycles: cycles.length,
      entry_points: entryPoints.length,
      commits: churn.commits,
    };
    return (fit) => {
      const ranked = <Row>(label: string, rows: readonly Row[]): Row[] =>
        fit.take(label, rows.slice(0, rankedRows), { weight: 0.4, isExtra: true });
      const shown = fit.take('packages', packages);
      const between = links.filter(({ from, to }) => shown.includes(from) && shown.includes(to));
      const map = {
        packages: shown.map((each) => ({
          name: nameOf(each),
          path: each.folder || '.',
          language: languagesOf(each.files)[0]?.language ?? '',
          files: each.files.length,
          lines: each.lines,
        })),
        dependencies: fit
          .take('dependencies', between, { weight: 3 })
          .map(({ from, to, references }) => ({ from: nameOf(from), to: nameOf(to), references })),
      };
      const payload: Architecture = {
        directory: directory || '.',
        languages,
        ...map,
        cycles: fit.take('cycles', cycles, { weight: 0.15 }),
        entry_points: ranked('entry points', entryPoints).map(toEntryPointResult),
        most_depended_on: ranked('symbols', hubs).map(({ symbol, files }) => ({
          ...toSymbolResult(symbol),
          dependent_files: files,
        })),
        most_changed: ranked('changed files', churn.files),
        toolchain,
        ...(mermaid && { mermaid: mermaidOf(map) }),
        totals,
      };
      const [largest] = map.packages;
      return {
        payload,
        text: architectureLines(payload),
        nextSteps: [
          largest && { tool: 'onboard_module', args: { directory: largest.path }, why: 'the largest package' },
        ],
      };
    };
  },
});

function cyclesOf({ dependencies, importCycles }: Overview, nameOf: (each: Package) => string): Architecture['cycles'] {
  return [
    ...dependencies.packageCycles().map(({ members, path, lightest }) => ({
      level: 'package' as const,
      size: members.length,
      members: members.slice(0, MAX_CYCLE_MEMBERS).map(nameOf),
      path: path.map(nameOf),
      lightest: { references: lightest.references, file_path: lightest.file.path },
    })),
    ...importCycles.map(({ members, path }) => ({
      level: 'file' as const,
      size: members.length,
      members: members.slice(0, MAX_CYCLE_MEMBERS).map((file) => file.path),
      path: path.map((file) => file.path),
    })),
  ];
}

/** Folders that any package might have, and so name none. */
const PLAIN_FOLDER = /^(src|lib|source|main|java|include|internal|pkg)$/;

/** The shortest end of each path that no other has, since a name is repeated in every dependency on it. */
function shortNames(packages: readonly Package[]): Map<Package, string> {
  const endsOf = ({ folder }: Package): string[] =>
    (folder || '.').split('/').map((_, start, parts) => parts.slice(start).join('/'));
  const uses = new Map<string, number>();
  for (const end of packages.flatMap(endsOf)) uses.set(end, (uses.get(end) ?? 0) + 1);
  return new Map(
    packages.map((each) => {
      const ends = endsOf(each);
      const name = ends.findLast((end) => uses.get(end) === 1 && !PLAIN_FOLDER.test(end)) ?? ends[0];
      return [each, `${name}${each.includesSubfolders ? '' : '/*'}`];
    }),
  );
}
