// What depends on what, summed from the linker's proven references.
import { shortestPath, tanglesAmong } from '../../graph/cycles.ts';
import type { Graph } from '../../graph/graph.ts';
import { at, compareText, getOrAdd } from '../../model/collections.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { IndexedSymbol } from '../../store/rows.ts';
import { targetsBeyond } from '../../store/whole-graph.ts';
import type { Package } from './partition.ts';

export interface Dependency {
  from: Package;
  to: Package;
  references: number;
  /** One of the files that make it. */
  file: IndexedFile;
}

export interface Hub {
  symbol: IndexedSymbol;
  /** The other files that use it. */
  files: number;
}

export interface Cycle<Node> {
  /** All of these reach one another. */
  members: Node[];
  /** One way round, which ends where it starts. */
  path: Node[];
}

const MAX_HUBS = 50;

export class DependencyMap {
  private readonly links = new Map<Package, Map<Package, Dependency>>();
  private readonly imports = new Map<IndexedFile, Set<IndexedFile>>();
  private readonly userCounts = new Map<number, number>();

  constructor(
    private readonly graph: Graph,
    private readonly packages: readonly Package[],
  ) {
    const { index } = graph;
    const owners = new Map(packages.flatMap((each) => each.files.map((file) => [file, each] as const)));
    for (const [file, from] of owners) {
      const { imported, used } = targetsBeyond(index, file);
      const links = getOrAdd(this.links, from, () => new Map());
      for (const key of [...imported, ...used]) {
        const to = owners.get(index.catalog.fileOf(key));
        if (to && to !== from) getOrAdd(links, to, () => ({ from, to, references: 0, file })).references++;
      }
      this.imports.set(file, new Set(imported.map((key) => index.catalog.fileOf(key))));
      for (const key of new Set(used))
        if (owners.has(index.catalog.fileOf(key))) this.userCounts.set(key, (this.userCounts.get(key) ?? 0) + 1);
    }
  }

  /** The heaviest first. */
  from(user: Package): Dependency[] {
    return [...(this.links.get(user)?.values() ?? [])].sort(
      (a, b) => b.references - a.references || compareText(a.to.folder, b.to.folder),
    );
  }

  /** Each goes round through its lightest link, which is the easiest one to cut. */
  packageCycles(): (Cycle<Package> & { lightest: Dependency })[] {
    const successorsOf = (user: Package): Iterable<Package> => this.links.get(user)?.keys() ?? [];
    return largestFirst(tanglesAmong(this.packages, successorsOf)).map((tangle) => {
      const members = this.packages.filter((each) => tangle.includes(each));
      const inside = members.flatMap((each) => this.from(each)).filter(({ to }) => members.includes(to));
      const lightest = inside.reduce((least, each) => (each.references < least.references ? each : least));
      return { members, lightest, path: [lightest.from, ...shortestPath(lightest.to, lightest.from, successorsOf)] };
    });
  }

  importCycles(among: readonly IndexedFile[]): Cycle<IndexedFile>[] {
    const successorsOf = (file: IndexedFile): Iterable<IndexedFile> => this.imports.get(file) ?? [];
    return largestFirst(tanglesAmong(among, successorsOf)).map((members) => {
      const first = at(
        members.sort((a, b) => compareText(a.path, b.path)),
        0,
      );
      return { members, path: shortestPath(first, first, successorsOf) };
    });
  }

  /** The symbols that the most other files use. Fields and modules would only repeat their owners and members. */
  hubs(): Hub[] {
    const hubs: Hub[] = [];
    for (const [key, files] of [...this.userCounts].sort(([, a], [, b]) => b - a)) {
      if (hubs.length >= MAX_HUBS) break;
      const symbol = this.graph.index.symbol(key);
      if (symbol.kind !== 'Module' && symbol.kind !== 'Field') hubs.push({ symbol, files });
    }
    return hubs.sort((a, b) => b.files - a.files || compareText(a.symbol.id, b.symbol.id));
  }
}

function largestFirst<Node>(tangles: Node[][]): Node[][] {
  return tangles.sort((a, b) => b.length - a.length);
}
