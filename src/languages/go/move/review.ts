// Checks the imports of the edited project against the rules of the `go` command, which the linker does not apply.
import { getOrAdd } from '../../../model/collections.ts';
import { refusal } from '../../../model/edit-plan.ts';
import type { ProjectView } from '../../../model/linking.ts';
import type { MoveContext } from '../../../model/moving.ts';
import { directoryOf, isWithin } from '../../../model/paths.ts';
import { isStandard } from '../rules/packages.ts';
import { isTestFile } from '../rules/variants.ts';
import { Layout } from './layout.ts';

export function review({ plan, before: old }: MoveContext, drafted: ProjectView): void {
  const [before, after] = [new Layout(old), new Layout(drafted)];
  const edits = [...plan.files.values()].filter(({ to }) => to?.endsWith('.go'));
  const wrongBefore = new Set(
    edits.flatMap(({ from }) => (from === undefined ? [] : faultsOf(before, from).map(({ key }) => key))),
  );
  for (const { to = '' } of edits) {
    const fault = faultsOf(after, to).find(({ key }) => !wrongBefore.has(key));
    if (fault) throw refusal('not_importable', `${to} would import ${fault.path}, ${fault.why}.`, { file_path: to });
  }
  const [oldGraph, graph] = [new PackageGraph(before), new PackageGraph(after)];
  const oldFolders = new Map(edits.map(({ from, to = '' }) => [directoryOf(to), directoryOf(from ?? to)]));
  // A new import can also close a cycle through the tests of any package that it leads to.
  const suspects = new Set(oldFolders.keys());
  for (const directory of suspects) {
    const cycle = graph.cycleFrom(directory);
    const wasThere = (): boolean =>
      oldGraph.cycleFrom(old.hasDirectory(directory) ? directory : (oldFolders.get(directory) ?? '')) !== undefined;
    if (cycle && !wasThere()) {
      const steps = cycle.map(({ file, path }) => `${file} imports ${path}`);
      throw refusal(
        'import_cycle',
        `The packages would import each other: ${steps.join(', and ')}. Move what both sides use to a package of its own first.`,
        { cycle: [...cycle, ...cycle.slice(0, 1)].map(({ file }) => file) },
      );
    }
    for (const { to } of graph.edgesFrom(directory)) suspects.add(to);
  }
}

function faultsOf(layout: Layout, file: string): { key: string; path: string; why: string }[] {
  const directory = directoryOf(file);
  if (/(^|\/)testdata\//.test(file) || !layout.builtIn(directory).includes(file)) return [];
  return layout.headerOf(file).imports.flatMap((path) => {
    const why = objectionTo(layout, path, directory);
    return why === undefined ? [] : { key: `${layout.moduleOf(directory)?.path}\0${path}\0${why}`, path, why };
  });
}

function objectionTo(layout: Layout, path: string, from: string): string | undefined {
  const own = layout.importPathOf(from);
  if (own === undefined || path === 'C') return undefined;
  const imported = layout.imported(path, from);
  const owner = /^(.*)\/internal(?:\/|$)/.exec(path)?.[1];
  if (owner !== undefined && !isWithin(own, owner)) return `which is internal to ${owner}`;
  if (imported?.name === 'main' && imported.directory !== from) return 'which is a program';
  if (imported) return layout.builtIn(imported.directory).every(isTestFile) ? 'which would hold only tests' : undefined;
  return isStandard(path) || layout.requires(path, from) ? undefined : 'which its go.mod does not provide';
}

interface Edge {
  file: string;
  path: string;
  to: string;
}

class PackageGraph {
  private readonly edges = new Map<string, Edge[]>();

  constructor(private readonly layout: Layout) {}

  /** A package's external tests are a package that nothing imports. */
  edgesFrom(directory: string): Edge[] {
    const { layout } = this;
    return getOrAdd(this.edges, directory, () =>
      layout
        .builtIn(directory)
        .filter((file) => !layout.isExternalTest(file))
        .flatMap((file) =>
          layout.headerOf(file).imports.flatMap((path) => {
            const to = layout.imported(path, directory)?.directory;
            return to === undefined ? [] : { file, path, to };
          }),
        ),
    );
  }

  /** The shortest way from a package, built with its tests, back to itself. */
  cycleFrom(start: string): Edge[] | undefined {
    const routes = new Map<string, Edge[]>([[start, []]]);
    for (const [directory, route] of routes) {
      for (const edge of this.edgesFrom(directory)) {
        if (directory !== start && isTestFile(edge.file)) continue;
        if (edge.to === start) return [...route, edge];
        if (!routes.has(edge.to)) routes.set(edge.to, [...route, edge]);
      }
    }
    return undefined;
  }
}
