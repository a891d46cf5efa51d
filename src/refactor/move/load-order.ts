// Refuses a move after which a module could be read before it has finished loading.
// Any module may be the first to load, so a read is at risk whenever its provider leads back to the reader.
import { getOrAdd } from '../../model/collections.ts';
import { refusal } from '../../model/edit-plan.ts';
import type { ProjectView } from '../../model/linking.ts';
import type { Loading, Mover } from '../../model/moving.ts';
import type { Workbench } from '../engine/verify.ts';
import { draftedView, viewOf } from './context.ts';

class LoadGraph {
  private readonly loadings = new Map<string, Loading>();
  private readonly reaches = new Map<string, Map<string, string | undefined>>();

  constructor(
    private readonly mover: Mover,
    private readonly project: ProjectView,
  ) {}

  of(path: string): Loading {
    return getOrAdd(this.loadings, path, () => this.mover.loadingOf?.(path, this.project) ?? { loads: [], needs: [] });
  }

  /** Each file that loading `start` loads, with the one that loads it. */
  reach(start: string): Map<string, string | undefined> {
    return getOrAdd(this.reaches, start, () => {
      const loaders = new Map<string, string | undefined>([[start, undefined]]);
      for (const path of loaders.keys())
        for (const next of this.of(path).loads) if (!loaders.has(next)) loaders.set(next, path);
      return loaders;
    });
  }

  route(from: string, to: string): string[] {
    const route: string[] = [];
    for (let path: string | undefined = to; path !== undefined; path = this.reach(from).get(path)) route.unshift(path);
    return route;
  }

  risksOf(path: string): Loading['needs'] {
    return this.of(path).needs.filter(({ from }) => from !== path && this.reach(from).has(path));
  }
}

/** Returns the steps that are left to do. */
export function checkLoadOrder(bench: Workbench, mover: Mover, gainers: readonly [from: string, to: string]): string[] {
  if (!mover.loadingOf) return [];
  const before = new LoadGraph(mover, viewOf(bench));
  const after = new LoadGraph(mover, draftedView(bench));
  // Every new import leads into or out of one of the `gainers`, so a new cycle passes through one.
  for (const path of new Set(gainers.flatMap((each) => [...after.reach(each).keys()]))) {
    bench.graph.signal.throwIfAborted();
    const risk = after
      .risksOf(path)
      .find(({ name, from }) => !before.risksOf(path).some((old) => old.name === name && old.from === from));
    if (!risk) continue;
    const cycle = [path, ...after.route(risk.from, path)];
    throw refusal(
      'import_cycle',
      `${path} would need \`${risk.name}\` while it loads, in the import cycle ${cycle.join(' -> ')}. Move what both sides use to a file of its own first.`,
      { cycle, name: risk.name },
    );
  }
  return lostEffects(bench, before, after, ...gainers);
}

/** An importer that took only the moved symbol no longer loads the old file, nor what that imports for its effects. */
function lostEffects({ plan }: Workbench, before: LoadGraph, after: LoadGraph, from: string, to: string): string[] {
  const effects = before.of(from).effects ?? [];
  const lost = effects.filter((each) => !after.of(to).effects?.includes(each));
  if (lost.length === 0) return [];
  const importer = [...plan.files.keys()].find(
    (path) => path !== to && before.of(path).loads.includes(from) && !after.reach(path).has(from),
  );
  return importer === undefined
    ? []
    : [
        `Import ${lost.join(', ')} in ${to} if the moved code needs that: ${importer} no longer loads ${from}, which does.`,
      ];
}
